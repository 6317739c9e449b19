"""Cases: the arguments for one call, with the terms on which its answer is judged, as JSON data.

>>> case = cases("dbscan", variants="max_columns=2")[0]
>>> case["version"], case["family"], case["variants"], case["min_points"]
(2, 'plain', {'max_columns': 2}, 1)
"""

import json
from collections.abc import Iterable, Iterator
from math import dist
from typing import Any, NamedTuple

from ..core.errors import InputError
from ..core.options import as_choice, as_integer
from .families import RandomData
from .forests import OF_MEANS
from .precision import many_digits
from .tasks import TASKS
from .tasks.task import Task
from .terms import Terms, as_names, as_terms
from .trees import LINKAGES

Case = dict[str, Any]

VERSION = 2  # of the format. A case of version 1 is one with no metric, weights or variants
ALIASES = {"cosine": "cosine_distance", "correlation": "correlation_distance"}
FOR_ANY_TASK = ("min_columns", "max_columns", "changes_input")
MOST_IN_SQUARE = 1200  # rows of precomputed distances


class Call(NamedTuple):
    """A case, unpacked."""

    task: Task
    terms: Terms
    arguments: list[Any]

    @classmethod
    def of(cls, case: Any) -> "Call":
        try:
            if case["version"] in (1, VERSION) and case["family"]:
                settings = case.get("metric", "euclidean"), case.get("variants", {})
                arguments = [case[name] for name in parameters_of(case)]
                return cls(TASKS[case["task"]], as_terms(case["precision"], *settings), arguments)
        except (KeyError, TypeError, IndexError):
            pass
        raise InputError(f"case must be one that cases or conform gave, in version 1 to {VERSION}")


def parameters_of(case: Case) -> list[str]:
    return [*TASKS[case["task"]].parameters, *["weights"] * ("weights" in case)]


def cases(
    task: str, *, precision: str = "float64", linkages: Iterable[str] | None = None,
    metric: str = "euclidean", weights: bool = False, variants: Iterable[str] = (), seed: int = 0,
    large: bool = False, answers: bool = False,
) -> list[Case]:  # fmt: skip
    """The inputs for a task. With `answers`, only those that have one right answer, and that."""
    source = Cases(task, precision, linkages, metric, weights, variants, seed)
    found = [*source.small(), *(source.large() if large else ())]
    return list(filter(None, map(_with_answer, found))) if answers else found


class Cases:
    """The cases of one task, on one set of terms."""

    def __init__(
        self, task: str, precision: str, linkages: Iterable[str] | None, metric: str,
        weights: bool, variants: Iterable[str], seed: int,
    ) -> None:  # fmt: skip
        self.name = ALIASES.get(task := as_choice(task, "task", [*TASKS, *ALIASES]), task)
        self.task, self.terms = TASKS[self.name], as_terms(precision, metric, variants)
        self.weights, self.seed = weights, as_integer(seed, "seed", least=0)
        if metric != "euclidean" and not self.task.takes_metric:
            raise InputError(f"{task} takes no metric: {_tasks_that('takes_metric')} do")
        if weights and not self.task.takes_weights:
            raise InputError(f"{task} takes no weights: {_tasks_that('takes_weights')} do")
        for name in self.terms.variants:
            as_choice(name, f"a variant of {task}", [*self.task.variants, *FOR_ANY_TASK])
        usual = [x for x in LINKAGES[:-1] if metric == "euclidean" or x not in OF_MEANS]
        chosen = usual if linkages is None else as_names(linkages, "linkages")
        self.linkages = [as_choice(linkage, "linkage", LINKAGES) for linkage in chosen]

    def small(self) -> list[Case]:
        with many_digits():
            inputs = list(self.task.inputs(rng := RandomData(self.seed), self.terms))
        found = (self._case(rng, family, arguments) for family, arguments in inputs)
        return [case for case in found if case and is_well_defined(case)]

    def large(self) -> Iterator[Case]:
        for family, about, arguments in self.task.large(rng := RandomData(self.seed), self.terms):
            if case := self._case(rng, family, arguments):
                yield case | {"about": about}

    def _case(self, rng: RandomData, family: str, arguments: list[Any]) -> Case | None:
        """The case, or None if it is of no use on these terms."""
        floats, metric, variants = self.terms
        case: Case = {"version": VERSION, "task": self.name, "precision": floats.name}
        case |= {"family": family} | dict(zip(self.task.parameters, arguments))
        if case.get("linkage", "") not in ("", *self.linkages):
            return None
        if metric == "precomputed":
            if len(points := case["points"]) > MOST_IN_SQUARE:
                return None
            case["points"] = [[dist(x, y) for y in points] for x in points]
        if metric != "euclidean":
            case["metric"] = metric
        if self.weights:
            case["weights"] = [(1, 1, 1, 2, 3, 7)[rng.below(6)] for _ in case["points"]]
        if variants:
            case = widened(case, variants.get("min_columns", 0)) | {"variants": variants}
        # This is a deep copy too, so that no two cases share a list.
        case = json.loads(json.dumps(case), parse_float=lambda text: floats.stored(float(text)))
        return case | ({"variants": dict(variants)} if variants else {}) if _fits(case) else None


def is_well_defined(case: Case) -> bool:
    task, terms, arguments = Call.of(case)
    try:
        with many_digits():
            if terms.metric != "euclidean":
                terms.space(case["points"])  # such as a zero vector under the cosine
            return _fits(case) and bool(task.is_well_defined(terms, *arguments))
    except InputError:
        return False


def widened(case: Case, columns: int) -> Case:
    """The case with columns of zeros added, to make that many. They change no distance."""
    if ("metric" in case and case["metric"] in ("haversine", "precomputed")) or "x" in case:
        return case
    names = {"points", "centers"} & set(case)
    return case | {name: [x + [0.0] * (columns - len(x)) for x in case[name]] for name in names}


def size_of(case: Case) -> int:
    """The number of rows, or the length of a vector."""
    return max(len(value) for value in Call.of(case).arguments if isinstance(value, list | str))


def _fits(case: Case) -> bool:
    """Is the case within the declared limits on columns?"""
    limits = case.get("variants", {})
    row = case["x"] if "x" in case else case["points"][0] if "points" in case else None
    if row is None or case.get("metric") == "precomputed":
        return True
    return bool(limits.get("min_columns", 0) <= len(row) <= limits.get("max_columns", len(row)))


def _with_answer(case: Case) -> Case | None:
    task, terms, arguments = Call.of(case)
    with many_digits():
        unique = task.unique(terms, *arguments)
    return unique and case | {"answer": spelled_out(unique.answer), "rtol": unique.rtol}


def spelled_out(answer: Any) -> Any:
    """JSON has no infinity, so it is written as a string."""
    if isinstance(answer, list | tuple):
        return list(map(spelled_out, answer))
    return "Infinity" if answer == float("inf") else answer


def _tasks_that(field: str) -> str:
    return ", ".join(name for name, task in TASKS.items() if getattr(task, field))
