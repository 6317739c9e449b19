"""Is this function a metric, on these items?

>>> check_metric(lambda x, y: (x - y) ** 2, [0, 1, 2]).reason
'the triangle inequality fails: d(0, 2) = 4, but d(0, 1) + d(1, 2) = 1 + 1 (items by position)'
"""

from collections.abc import Iterable
from itertools import combinations
from operator import add
from typing import Any

from ..core.checks import as_items, as_number
from ..core.options import as_amount, as_choice
from ..dissimilarity.metrics import NAMED, Metric
from .verdict import Illegal, Verdict, reading_answer, shown, verdict_of


def check_metric(distance: Metric, items: Iterable[Any], *, rtol: float = 1e-9) -> Verdict:
    """The four axioms, on every pair and triple of the items. distance may be a metric's name."""
    things, rtol = as_items(items, "items"), as_amount(rtol, "rtol", zero=True)
    function = distance if callable(distance) else NAMED[as_choice(distance, "distance", NAMED)]
    function = function(things) if isinstance(function, type) else function  # "gower" is fitted
    try:
        d = [
            [_measured(function, things, i, j) for j in range(len(things))]
            for i in range(len(things))
        ]
        return verdict_of(_verify, d, things, rtol)
    except Illegal as fault:
        return Verdict(False, str(fault))


def _measured(function: Any, things: list[Any], i: int, j: int) -> float:
    try:
        value = function(things[i], things[j])
    except Exception as error:
        raise Illegal(f"d({i}, {j}) raised {error!r}") from None
    with reading_answer():
        return as_number(value, f"d({i}, {j})")


def _verify(d: list[list[float]], things: list[Any], rtol: float) -> None:
    def fail(message: str) -> Illegal:
        return Illegal(f"{message} (items by position)")

    everyone = range(len(d))
    for i in everyone:
        same = [_equal(things[i], other) for other in things]
        nothing = rtol * min((abs(x) for x, equal in zip(d[i], same) if not equal), default=0.0)
        for j in everyone:
            if d[i][j] < -nothing:
                raise fail(f"d({i}, {j}) is negative: {shown(d[i][j])}")
            if same[j] != (d[i][j] <= nothing):
                verdict = "equal" if same[j] else "not equal"
                raise fail(f"d({i}, {j}) is {shown(d[i][j])}, but the items are {verdict}")
            d[i][j] *= not same[j]
    for i, j in combinations(everyone, 2):
        if abs(d[i][j] - d[j][i]) > rtol * d[i][j]:
            raise fail(
                f"it is not symmetric: d({i}, {j}) = {shown(d[i][j])}, "
                f"but d({j}, {i}) = {shown(d[j][i])}"
            )
    for i, k in combinations(everyone, 2):
        detours = list(map(add, d[i], d[k]))
        if d[i][k] - min(detours) > (rtol + 1e-15) * d[i][k]:
            j = detours.index(min(detours))
            raise fail(
                f"the triangle inequality fails: d({i}, {k}) = {shown(d[i][k])}, "
                f"but d({i}, {j}) + d({j}, {k}) = {shown(d[i][j])} + {shown(d[k][j])}"
            )


def _equal(x: Any, y: Any) -> bool:
    a, b = (
        v.tolist() if hasattr(v, "tolist") else list(v) if type(v) is tuple else v for v in (x, y)
    )
    try:
        return bool(a == b)
    except ValueError:  # items that hold arrays
        return repr(a) == repr(b)
