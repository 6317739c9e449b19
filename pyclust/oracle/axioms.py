"""Is this function a metric, on these items?

>>> check_metric(lambda x, y: (x - y) ** 2, [0, 1, 2]).reason
'the triangle inequality fails: d(0, 2) = 4, but d(0, 1) + d(1, 2) = 1 + 1 (items by position)'
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from operator import add
from typing import Any

from ..core.checks import as_items, as_number
from ..core.options import as_amount, as_choice
from ..dissimilarity.metrics import NAMED, Metric
from .verdict import Illegal, Verdict, reading_answer, shown


def check_metric(distance: Metric, items: Iterable[Any], *, rtol: float = 1e-9) -> Verdict:
    """Check the four axioms on every pair and triple of the items. `distance` may be a name."""
    items = as_items(items, "items", ordered=False)
    rtol = as_amount(rtol, "rtol", zero=True)
    function = distance if callable(distance) else NAMED[as_choice(distance, "distance", NAMED)]
    function = function(items) if isinstance(function, type) else function  # "gower" is fitted
    rows = range(len(items))
    try:
        d = [[_distance(function, items, i, j) for j in rows] for i in rows]
    except Illegal as fault:
        return Verdict(False, str(fault))
    violation = next(_violations(d, items, rtol), None)
    return Verdict(False, f"{violation} (items by position)") if violation else Verdict(True)


def _distance(function: Any, items: list[Any], i: int, j: int) -> float:
    try:
        value = function(items[i], items[j])
    except Exception as error:
        raise Illegal(f"d({i}, {j}) raised {error!r}") from None
    with reading_answer():
        return as_number(value, f"d({i}, {j})")


def _violations(d: list[list[float]], items: list[Any], rtol: float) -> Iterator[str]:
    """Each way in which the matrix of distances breaks an axiom."""
    rows = range(len(d))
    for i in rows:
        same = [_equal(items[i], other) for other in items]
        negligible = rtol * min((abs(d[i][j]) for j in rows if not same[j]), default=0.0)
        for j in rows:
            if d[i][j] < -negligible:
                yield f"d({i}, {j}) is negative: {shown(d[i][j])}"
            if same[j] != (d[i][j] <= negligible):
                relation = "equal" if same[j] else "not equal"
                yield f"d({i}, {j}) is {shown(d[i][j])}, but the items are {relation}"
            d[i][j] *= not same[j]  # from here on, equal items are exactly 0 apart
    for i, j in combinations(rows, 2):
        if abs(d[i][j] - d[j][i]) > rtol * d[i][j]:
            there, back = shown(d[i][j]), shown(d[j][i])
            yield f"it is not symmetric: d({i}, {j}) = {there}, but d({j}, {i}) = {back}"
    for i, k in combinations(rows, 2):
        detours = list(map(add, d[i], d[k]))
        if d[i][k] - min(detours) > (rtol + 1e-15) * d[i][k]:
            j = detours.index(min(detours))
            direct = f"d({i}, {k}) = {shown(d[i][k])}"
            detour = f"d({i}, {j}) + d({j}, {k}) = {shown(d[i][j])} + {shown(d[k][j])}"
            yield f"the triangle inequality fails: {direct}, but {detour}"


def _equal(x: Any, y: Any) -> bool:
    a, b = (
        v.tolist() if hasattr(v, "tolist") else list(v) if type(v) is tuple else v for v in (x, y)
    )
    try:
        return bool(a == b)
    except ValueError:  # items that hold arrays
        return repr(a) == repr(b)
