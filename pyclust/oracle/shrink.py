"""Making a failing case small, so that a person can see the fault.

Try a simpler case, and keep it if it is well defined and still fails. A simpler case has fewer
rows (we drop halves first and single rows last), fewer centres, fewer columns, or rounder numbers.
"""

from collections.abc import Callable, Iterator

from .case import Case
from .precision import PRECISIONS

BY_ROW = ("points", "labels", "reference", "values", "groups", "weights")  # an entry for every row
MOST_TRIES = 400


def shrink(case: Case, fails: Callable[[Case], bool]) -> Case:
    """The simplest failing case that a bounded search finds."""
    tries = iter(range(MOST_TRIES))
    while True:
        candidates = (simpler for simpler in _simpler(case) if simpler != case)
        better = next((simpler for simpler, _ in zip(candidates, tries) if fails(simpler)), None)
        if better is None:
            return case
        case = better


def _simpler(case: Case) -> Iterator[Case]:
    if "merges" in case or "rows" in case:  # their parts refer to each other
        return
    if "x" in case and "points" not in case:
        yield from _shorter_pairs(case)
    else:
        count = len(next(case[name] for name in BY_ROW if name in case))
        for rows in _subsets(count):
            if set(case.get("medoids", [])) <= set(rows):
                yield _with_rows(case, rows)
    for name in {"centers", "medoids"} & set(case):
        for kept in _subsets(len(case[name])):
            yield case | {name: [case[name][j] for j in kept]}
    for name, least in ("min_points", 1), ("min_cluster_size", 2), ("k", 1):
        if case.get(name, least) > least:
            yield case | {name: case[name] - 1}
    if "points" in case and "x" not in case and case.get("metric") != "precomputed":
        names = [name for name in ("points", "centers") if name in case]
        for kept in _subsets(len(case["points"][0])):
            yield case | {name: [[row[u] for u in kept] for row in case[name]] for name in names}
        for digits in 0, 1:
            yield case | {name: _rounded(case[name], digits, case["precision"]) for name in names}


def _rounded(rows: list[list[float]], digits: int, precision: str) -> list[list[float]]:
    return [[PRECISIONS[precision].stored(round(x, digits)) for x in row] for row in rows]


def _subsets(count: int) -> Iterator[list[int]]:
    """What is left of range(count) without each half, each quarter, and so on down to each one."""
    size = count // 2
    while size:
        yield from ([*range(start), *range(start + size, count)] for start in range(0, count, size))
        size //= 2


def _with_rows(case: Case, rows: list[int]) -> Case:
    simpler = case | {name: [case[name][row] for row in rows] for name in BY_ROW if name in case}
    if case.get("metric") == "precomputed":
        simpler["points"] = [[row[j] for j in rows] for row in simpler["points"]]
    if "medoids" in case:
        simpler["medoids"] = list(map(rows.index, case["medoids"]))
    return simpler


def _shorter_pairs(case: Case) -> Iterator[Case]:
    if isinstance(case["x"], str):
        for name in "xy":
            for kept in _subsets(len(case[name])):
                yield case | {name: "".join(case[name][i] for i in kept)}
    elif case["task"] != "haversine":
        for kept in _subsets(len(case["x"])):
            yield case | {name: [case[name][u] for u in kept] for name in "xy"}
