"""Making a failing case small, so that a person can see the fault.

Try a simpler case, and keep it if it is well defined and still fails. Then start again from that
one. A simpler case has fewer rows, fewer centres, smaller settings, fewer columns, or rounder
numbers. Large parts are dropped first, and single rows last.
"""

from collections.abc import Callable, Iterator

from .case import Case, names_of_point_sets
from .families import PointSet
from .precision import PRECISIONS, Precision

# The arguments that have an entry for every row.
BY_ROW = ("points", "categories", "labels", "reference", "values", "groups", "weights")

# The settings that may be lowered, and the least value that each may have.
LEAST_SETTINGS = {"min_points": 1, "min_cluster_size": 2, "k": 1}

# Each try calls the code under test and judges its answer, so the number of tries is limited.
MOST_TRIES = 400


def shrink(case: Case, fails: Callable[[Case], bool]) -> Case:
    """The simplest failing case that a bounded search finds."""
    candidates = _simpler_cases(case)
    for _ in range(MOST_TRIES):
        simpler = next(candidates, None)
        if simpler is None:
            break
        if fails(simpler):
            case = simpler
            candidates = _simpler_cases(case)
    return case


def _simpler_cases(case: Case) -> Iterator[Case]:
    """The cases that are one step simpler than this one, in the order in which we try them."""
    if "merges" in case or "rows" in case:
        return  # the arguments refer to each other, so none of them can be changed alone
    if "x" in case and "points" not in case:
        yield from _with_shorter_pair(case)
    else:
        yield from _with_fewer_rows(case)
    yield from _with_fewer_centers(case)
    yield from _with_lower_setting(case)
    if "points" in case and "x" not in case and case.get("metric") != "precomputed":
        yield from _with_fewer_columns(case)
        yield from _with_rounder_numbers(case)


def _subsets(count: int) -> Iterator[list[int]]:
    """What is left of range(count) without each half, each quarter, and so on down to each one.

    >>> list(_subsets(4))
    [[2, 3], [0, 1], [1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]]
    """
    dropped = count // 2
    while dropped > 0:
        for start in range(0, count, dropped):
            yield [*range(start), *range(start + dropped, count)]
        dropped //= 2


def _with_shorter_pair(case: Case) -> Iterator[Case]:
    """For a distance. Each string is shortened alone, and two vectors lose the same columns."""
    if isinstance(case["x"], str):
        for name in ("x", "y"):
            text = case[name]
            for kept in _subsets(len(text)):
                yield case | {name: "".join(text[i] for i in kept)}
    elif case["task"] != "haversine":  # a place needs both of its numbers
        for kept in _subsets(len(case["x"])):
            yield case | {"x": [case["x"][u] for u in kept], "y": [case["y"][u] for u in kept]}


def _with_fewer_rows(case: Case) -> Iterator[Case]:
    """The rows of the medoids are never dropped, but they get new numbers."""
    names = [name for name in BY_ROW if name in case]
    medoids = case.get("medoids", [])
    for kept in _subsets(len(case[names[0]])):
        if any(medoid not in kept for medoid in medoids):
            continue
        simpler = dict(case)
        for name in names:
            simpler[name] = [case[name][row] for row in kept]
        if case.get("metric") == "precomputed":
            simpler["points"] = _only_columns(simpler["points"], kept)
        if medoids:
            simpler["medoids"] = [kept.index(medoid) for medoid in medoids]
        yield simpler


def _with_fewer_centers(case: Case) -> Iterator[Case]:
    for name in ("centers", "medoids"):
        if name in case:
            for kept in _subsets(len(case[name])):
                yield case | {name: [case[name][j] for j in kept]}


def _with_lower_setting(case: Case) -> Iterator[Case]:
    for name, least in LEAST_SETTINGS.items():
        if name in case and case[name] > least:
            yield case | {name: case[name] - 1}


def _with_fewer_columns(case: Case) -> Iterator[Case]:
    names = names_of_point_sets(case)
    for kept in _subsets(len(case["points"][0])):
        yield case | {name: _only_columns(case[name], kept) for name in names}


def _with_rounder_numbers(case: Case) -> Iterator[Case]:
    """First whole numbers, and then numbers with one decimal."""
    names = names_of_point_sets(case)
    precision = PRECISIONS[case["precision"]]
    for digits in (0, 1):
        simpler = case | {name: _rounded(case[name], digits, precision) for name in names}
        if simpler != case:
            yield simpler


def _only_columns(rows: PointSet, kept: list[int]) -> PointSet:
    return [[row[u] for u in kept] for row in rows]


def _rounded(rows: PointSet, digits: int, precision: Precision) -> PointSet:
    return [[precision.stored(round(x, digits)) for x in row] for row in rows]
