"""A case: the arguments for one call, with the terms on which its answer is judged, as JSON data.

Every case has the keys version, task, precision and family, and one key for each of the task's
parameters. It has metric, weights and variants if they were asked for. A large case also has
about, which describes it in words.

>>> case = {"version": 3, "task": "dbscan", "precision": "float64", "family": "boundaries"}
>>> case |= {"points": [[0.0], [1.0]], "eps": 1.0, "min_points": 2}
>>> Call.of(case).arguments
[[[0.0], [1.0]], 1.0, 2]
>>> widened(case, 2)["points"]
[[0.0, 0.0], [1.0, 0.0]]
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..core.errors import InputError
from .precision import many_digits
from .tasks import TASKS
from .tasks.task import Task
from .terms import VERSION, Terms, as_terms

Case = dict[str, Any]


class Call(NamedTuple):
    """The parts of a case, in the form in which the task's own functions take them."""

    task: Task
    terms: Terms
    arguments: list[object]

    @classmethod
    def of(cls, case: Case) -> "Call":
        """Read a case. It may come from a file, so it may have any shape."""
        try:
            if case["version"] in range(1, VERSION + 1) and case["family"]:
                task = TASKS[case["task"]]
                arguments = [case[name] for name in parameters_of(case)]
                metric = case.get("metric", "euclidean")
                variants = case.get("variants", {})
                terms = as_terms(case["precision"], metric, variants, case["version"])
                return cls(task, terms, arguments)
        except (KeyError, TypeError, IndexError):
            pass
        raise InputError(f"case must be one that cases or conform gave, in version 1 to {VERSION}")


def parameters_of(case: Case) -> list[str]:
    """The names of the arguments, in the order in which they are passed."""
    parameters = list(TASKS[case["task"]].parameters)
    if "weights" in case:
        parameters.append("weights")
    return parameters


def is_large(case: Case) -> bool:
    """A large case is described in words, and is never shrunk."""
    return "about" in case


def size_of(case: Case) -> int:
    """The number of rows, or the length of a vector or a string."""
    return longest_of(Call.of(case).arguments)


def longest_of(arguments: Sequence[object]) -> int:
    """The length of the longest list or string among the arguments."""
    return max(len(value) for value in arguments if isinstance(value, list | str))


def is_well_defined(case: Case) -> bool:
    """Does the definition of the task say what the answer to this case may be?"""
    task, terms, arguments = Call.of(case)
    try:
        with many_digits():
            if terms.metric != "euclidean":
                # This refuses what the metric cannot measure, such as the cosine of a zero vector.
                terms.space(case["points"])
            return fits_column_limits(case) and task.is_well_defined(terms, *arguments)
    except InputError:
        return False


def fits_column_limits(case: Case) -> bool:
    """Is the case within the limits that the variants min_columns and max_columns declare?"""
    if case.get("metric") == "precomputed":
        return True
    if "x" in case:
        columns = len(case["x"])
    elif "points" in case:
        columns = len(case["points"][0])
    else:
        return True
    variants = case.get("variants", {})
    least: int = variants.get("min_columns", 0)
    most: int = variants.get("max_columns", columns)
    return least <= columns <= most


def names_of_point_sets(case: Case) -> list[str]:
    """The arguments that are lists of points. They must all have the same columns."""
    return [name for name in ("points", "centers") if name in case]


def widened(case: Case, columns: int) -> Case:
    """The case with columns of zeros added, so that it has at least this many.

    Zeros change no distance. Places, a square of distances and a pair x and y stay as they are.
    """
    if case.get("metric") in ("haversine", "precomputed") or "x" in case:
        return case
    wider = dict(case)
    for name in names_of_point_sets(case):
        wider[name] = [point + [0.0] * (columns - len(point)) for point in case[name]]
    return wider
