"""The kinds of attribute, as the library takes them. The rules are in lessons/attributes.py.

Each kind's fit() looks at a column's known values and returns a Scale for it. Dates count in days.

>>> ordinal_scores(["best", "fair", "good"], levels=["fair", "good", "best"])
[1.0, 0.0, 0.5]
>>> one_hot(["red", "blue", "red"])
[(0, 1), (1, 0), (0, 1)]
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from ..core.cells import as_category, as_levels, as_quantity, as_values, levels_of
from ..core.errors import InputError, brief
from ..core.options import as_amount, as_choice
from ..lessons import attributes
from ..lessons.gower import column_of


class Scale(NamedTuple):
    """How to read the values of one column."""

    code: Callable[[Any], Any]  # a place on the line, or the number of a category
    span: float | None = None  # of the line; None for categories
    skips_absence: bool = False
    categories: int = 2  # how many have a number
    levels: Sequence[Any] = ()  # the categories or the ranked values, in order
    bounds: Sequence[float] = ()  # the least and the greatest value, if they are quantities


def _line(place: Callable[[Any], float], values: list[Any]) -> Scale:
    """The scale that puts these quantities at those places."""
    known = list(map(as_quantity, values))
    bounds = (min(known), max(known)) if known else ()
    return Scale(place, column_of(list(map(place, known))).range, bounds=bounds)


@dataclass(frozen=True)
class Interval:
    """Numbers whose differences mean the same all along the scale."""

    def fit(self, values: list[Any]) -> Scale:
        return _line(as_quantity, values)


@dataclass(frozen=True)
class Ratio:
    """Numbers that grow by factors. Take the "log", take the "rank", or treat as "interval"."""

    treatment: str = "log"

    def __post_init__(self) -> None:
        as_choice(self.treatment, "Ratio's treatment", ("log", "rank", "interval"))

    def fit(self, values: list[Any]) -> Scale:
        known = sorted(set(map(as_quantity, values)))
        if self.treatment == "log" and known:
            return _line(partial(_logarithm, known[0]), values)
        if self.treatment == "rank" and len(known) > 1:
            return _line(partial(_rank, known), values)._replace(levels=known)
        return _line(as_quantity, values)


def _logarithm(least: float, value: Any) -> float:
    x = as_quantity(value)
    as_amount(min(x, least), "a value whose logarithm is taken")
    return attributes.logarithm(x, least)


def _rank(known: list[float], value: Any) -> float:
    return attributes.rank(as_quantity(value), known)


@dataclass(frozen=True)
class Ordinal:
    """States in order. `levels` lists them from low to high; the default is sorted order."""

    levels: Sequence[Any] | None = None

    def fit(self, values: list[Any]) -> Scale:
        levels = levels_of(values, ordered=True) if self.levels is None else as_levels(self.levels)
        score = partial(_look_up, attributes.ordinal_scores(levels))
        for value in values:
            score(value)  # which refuses one that is not a level
        return Scale(score, 1.0, levels=levels)


@dataclass(frozen=True)
class Nominal:
    """Categories with no order."""

    def fit(self, values: list[Any]) -> Scale:
        return numbered(levels_of(values))


def numbered(levels: Sequence[Any]) -> Scale:
    """The scale that numbers these categories from 0."""
    numbers = {level: number for number, level in enumerate(levels)}
    return Scale(partial(_number, numbers), categories=len(numbers), levels=levels)


def _number(numbers: dict[Any, int], value: Any) -> Any:
    """A category's number. An unseen one gets a code that equals only itself."""
    return numbers.get(as_category(value), (value,))


@dataclass(frozen=True)
class Binary:
    """Any two states, which count alike."""

    def fit(self, values: list[Any]) -> Scale:
        if len(levels := levels_of(values)) > 2:
            raise InputError(f"Binary takes two states, not {brief(levels)}: use Nominal")
        return Nominal().fit(values)


@dataclass(frozen=True)
class Asymmetric:
    """Two states, of which only the `present` one is evidence of likeness."""

    present: Any = 1

    def fit(self, values: list[Any]) -> Scale:
        levels = levels_of(values)
        absent = [level for level in levels if level != self.present]
        if len(absent) > 1 or (self.present == 1 and absent and isinstance(absent[0], str)):
            raise InputError(
                f"Asymmetric takes {self.present!r} for present and one other state, but the "
                f"column holds {brief(levels)}: say which state is present"
            )
        return Scale(self._is_present, skips_absence=True, levels=levels)

    def _is_present(self, value: Any) -> int:
        return int(as_category(value) == self.present)


Kind = Interval | Ratio | Ordinal | Nominal | Binary | Asymmetric


def ordinal_scores(
    values: Iterable[Any], *, levels: Sequence[Any] | None = None
) -> list[float | None]:
    """Each value's rank, scaled to run from 0 to 1. A missing value stays None."""
    cells = as_values(values)
    scale = Ordinal(levels).fit([cell for cell in cells if cell is not None])
    return [None if cell is None else scale.code(cell) for cell in cells]


def one_hot(values: Iterable[Any], *, levels: Sequence[Any] | None = None) -> list[tuple[int, ...]]:
    """A 0/1 column for each level, in sorted order by default. A missing value is all 0."""
    cells = as_values(values)
    known = [cell for cell in cells if cell is not None]
    states = levels_of(known) if levels is None else as_levels(levels)
    numbers = {level: number for number, level in enumerate(states)}
    own = [None if cell is None else _look_up(numbers, cell) for cell in cells]
    return [attributes.one_hot(number, range(len(states))) for number in own]


def _look_up(levels: dict[Any, Any], value: Any) -> Any:
    if as_category(value) not in levels:
        raise InputError(f"{brief(value)} is not one of the levels {brief(list(levels))}")
    return levels[value]
