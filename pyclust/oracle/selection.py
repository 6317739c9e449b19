"""Choosing which of a task's cases to run: how large they may be, and of which families.

No clock takes part in the choice, so the same options give the same cases on every machine.

>>> families_of("euclidean")[-1], families_of("euclidean", size="small")[0]
('long vectors', 'plain')
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from math import inf

from ..core.errors import InputError
from ..core.options import as_choice
from .case import Case
from .generation import CaseMaker
from .terms import as_names

SIZES = ("small", "medium", "large")


def families_of(
    task: str,
    *,
    size: str = "medium",
    precision: str = "float64",
    linkages: Iterable[str] | None = None,
    metric: str = "euclidean",
    weights: bool = False,
    variants: Iterable[str] = (),
    rtol: float | None = None,
    seed: int = 0,
) -> list[str]:
    """The families that conform runs with these options, in order. Each can be given as `only`."""
    maker = CaseMaker(task, precision, linkages, metric, weights, variants, seed, rtol)
    return Selection(maker, size).families


class Selection:
    """The cases of one run. A case is the same whichever others are chosen with it."""

    def __init__(
        self,
        maker: CaseMaker,
        size: str,
        only: Iterable[str] | None = None,
        skip: Iterable[str] = (),
    ) -> None:
        self.maker = maker
        self.size = as_choice(size, "size", SIZES)
        self.only = None if only is None else self.known_names(only, "only")
        self.skip = self.known_names(skip, "skip")
        self.small = maker.small(self._is_chosen)
        self.small_families = list(dict.fromkeys(case["family"] for case in self.small))
        self._refuse_if_incomplete()

    def known_names(self, names: Iterable[str], option: str) -> list[str]:
        """The names as a list. One that is not a family of the task is refused."""
        listed = as_names(names, option)
        for name in listed:
            if name not in self.maker.small_families:  # the large ones are slower to find
                families = [*self.maker.small_families, *self.maker.large_families]
                as_choice(name, f"a family in {option}", families)
        return listed

    def cases(self) -> Iterator[Case]:
        """The small cases, and then the large ones."""
        yield from self.small
        yield from self._large()

    @cached_property
    def families(self) -> list[str]:
        """The families that have a case in this run."""
        return list(dict.fromkeys(case["family"] for case in self.cases()))

    def _is_chosen(self, family: str) -> bool:
        if family in self.skip:
            return False
        return self.only is None or family in self.only

    def _large(self) -> Iterator[Case]:
        if self.size == "small":
            return iter([])
        most_rows = self.maker.task.medium_rows if self.size == "medium" else inf
        return self.maker.large(self._is_chosen, most_rows)

    def _refuse_if_incomplete(self) -> None:
        """A run with nothing in it would pass, whatever the function does."""
        for family in self.only or []:
            if family in self.small_families or family in self.skip:
                continue
            if family not in self.families:
                raise InputError(f"the family {family} has no case with these options and size")
        if not self.small and not self.families:
            raise InputError("skip leaves no case" if self.skip else "these options leave no case")
