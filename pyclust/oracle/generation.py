"""Making the cases of one task, on the terms that the caller declares.

A task gives only arguments. Here they are put into the form that case.py describes, and adapted to
the precision, the metric, the weights and the variants. The same seed always gives the same cases.

>>> case = cases("dbscan", variants="max_columns=2")[0]
>>> case["version"], case["family"], case["variants"], case["min_points"]
(3, 'plain', {'max_columns': 2}, 1)
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from math import fsum, inf, sqrt

from ..core.errors import InputError
from ..core.options import as_choice, as_integer
from .case import Call, Case, fits_column_limits, is_well_defined, longest_of, widened
from .families import PointSet, RandomData
from .forests import OF_MEANS
from .precision import Precision, many_digits
from .tasks import TASKS
from .tasks.task import Large
from .terms import VERSION, as_names, as_terms, with_rtol
from .trees import LINKAGES

ALIASES = {"cosine": "cosine_distance", "correlation": "correlation_distance"}
VARIANTS_OF_ANY_TASK = ("rtol", "min_columns", "max_columns", "changes_input")
WEIGHTS = (1, 1, 1, 2, 3, 7)  # each row's weight is drawn from these

# The most rows in a square of precomputed distances. A larger one is too slow to copy and to send.
MOST_ROWS_IN_SQUARE = 1200


def cases(
    task: str,
    *,
    precision: str = "float64",
    linkages: Iterable[str] | None = None,
    metric: str = "euclidean",
    weights: bool = False,
    variants: Iterable[str] = (),
    rtol: float | None = None,
    seed: int = 0,
    large: bool = False,
    answers: bool = False,
) -> list[Case]:
    """The inputs for a task. With `large`, the large cases follow the small ones.

    With `answers`, only the cases that have just one right answer are kept. Each then has that
    `answer`, and an `rtol` that says how far each number in it may be off.
    """
    maker = CaseMaker(task, precision, linkages, metric, weights, variants, seed, rtol)
    found = maker.small()
    if large:
        found.extend(maker.large())
    if answers:
        return _with_unique_answers(found)
    return found


def _any_family(family: str) -> bool:
    return True


class CaseMaker:
    """Checks the caller's options, and makes the cases of one task under them."""

    def __init__(
        self,
        task: str,
        precision: str,
        linkages: Iterable[str] | None,
        metric: str,
        weights: bool,
        variants: Iterable[str],
        seed: int,
        rtol: float | None = None,
    ) -> None:
        as_choice(task, "task", [*TASKS, *ALIASES])
        self.name = ALIASES.get(task, task)
        self.task = TASKS[self.name]
        self.terms = as_terms(precision, metric, with_rtol(variants, rtol))
        # Near ties are built from the usual rtol. A declared one changes only how they are judged.
        self.usual_terms = self.terms._replace(precision=as_terms(precision, metric, ()).precision)
        self.has_weights = weights
        self.seed = as_integer(seed, "seed", least=0)
        if metric != "euclidean" and not self.task.takes_metric:
            others = [name for name in TASKS if TASKS[name].takes_metric]
            raise InputError(f"{task} takes no metric: {', '.join(others)} do")
        if weights and not self.task.takes_weights:
            others = [name for name in TASKS if TASKS[name].takes_weights]
            raise InputError(f"{task} takes no weights: {', '.join(others)} do")
        for name in self.terms.variants:
            as_choice(name, f"a variant of {task}", [*self.task.variants, *VARIANTS_OF_ANY_TASK])
        self.linkages = _chosen_linkages(linkages, metric)

    def small(self, is_chosen: Callable[[str], bool] = _any_family) -> list[Case]:
        """The small cases that are well defined, of the chosen families."""
        found = []
        for number, (family, arguments) in enumerate(self._small_inputs):
            if not is_chosen(family):
                continue
            case = self._case(number, family, arguments)
            if case is not None and is_well_defined(case):
                found.append(case)
        return found

    def large(
        self, is_chosen: Callable[[str], bool] = _any_family, most_rows: float = inf
    ) -> Iterator[Case]:
        """The large cases of the chosen families, each made only when it is asked for."""
        for number, (family, about, arguments) in enumerate(self.large_inputs):
            if not is_chosen(family) or longest_of(arguments) > most_rows:
                continue
            case = self._case(number, family, arguments)
            if case is not None:
                yield case | {"about": about}

    @cached_property
    def small_families(self) -> list[str]:
        return list(dict.fromkeys(family for family, _ in self._small_inputs))

    @cached_property
    def large_families(self) -> list[str]:
        return list(dict.fromkeys(large.family for large in self.large_inputs))

    @cached_property
    def _small_inputs(self) -> list[tuple[str, Sequence[object]]]:
        with many_digits():
            return list(self.task.inputs(RandomData(self.seed), self.usual_terms))

    @cached_property
    def large_inputs(self) -> list[Large]:
        with many_digits():
            return list(self.task.large(RandomData(self.seed), self.usual_terms))

    def _case(self, number: int, family: str, arguments: Sequence[object]) -> Case | None:
        """The case with these arguments, or None if the caller's options leave it out."""
        precision, metric, variants, _ = self.terms
        case: Case = {
            "version": VERSION,
            "task": self.name,
            "precision": precision.name,
            "family": family,
        }
        case.update(zip(self.task.parameters, arguments))
        if "linkage" in case and case["linkage"] not in self.linkages:
            return None
        if metric == "precomputed":
            if len(case["points"]) > MOST_ROWS_IN_SQUARE:
                return None
            case["points"] = _square_of_distances(case["points"])
        if metric != "euclidean":
            case["metric"] = metric
        if self.has_weights:
            # Each case has a stream of its own, so it does not depend on which others are made.
            rng = RandomData(self.seed + number)
            case["weights"] = [rng.choice(WEIGHTS) for _ in case["points"]]
        if "min_columns" in variants:
            case = widened(case, int(variants["min_columns"]))
        case = _rounded_copy(case, precision)
        if variants:
            case["variants"] = dict(variants)
        return case if fits_column_limits(case) else None


def _chosen_linkages(linkages: Iterable[str] | None, metric: str) -> list[str]:
    """The default is SciPy's seven linkages, or the four of them that suit another metric."""
    if linkages is not None:
        return [as_choice(name, "linkage", LINKAGES) for name in as_names(linkages, "linkages")]
    in_scipy = [name for name in LINKAGES if name != "hausdorff"]
    if metric == "euclidean":
        return in_scipy
    return [name for name in in_scipy if name not in OF_MEANS]


def _square_of_distances(points: PointSet) -> list[list[float]]:
    return [[_distance(x, y) for y in points] for x in points]


def _distance(x: list[float], y: list[float]) -> float:
    """The same float on every machine. The last digit of math.dist depends on Python's version."""
    return sqrt(fsum((a - b) * (a - b) for a, b in zip(x, y)))


def _rounded_copy(case: Case, precision: Precision) -> Case:
    """A copy in which every float is one that the code under test can hold.

    Going through JSON finds every float, however deep it lies. It also copies every list, so that
    no two cases share one.
    """
    text = json.dumps(case)
    copy: Case = json.loads(text, parse_float=lambda digits: precision.stored(float(digits)))
    return copy


def _with_unique_answers(found: list[Case]) -> list[Case]:
    """The cases that have just one right answer, each with that answer and its tolerance."""
    answered = []
    for case in found:
        task, terms, arguments = Call.of(case)
        with many_digits():
            unique = task.unique(terms, *arguments)
        if unique is not None:
            answered.append(case | {"answer": _fit_for_json(unique.answer), "rtol": unique.rtol})
    return answered


def _fit_for_json(answer: object) -> object:
    """JSON has no tuples and no infinity, so they become lists and a string."""
    if isinstance(answer, list | tuple):
        return [_fit_for_json(part) for part in answer]
    return "Infinity" if answer == inf else answer
