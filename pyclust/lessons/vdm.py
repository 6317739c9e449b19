"""The value difference metric (VDM): a distance between categories, learnt from groups.

Matching calls all unequal categories equally different. But if rows come in known groups, such
as ripe and unripe melons, two colours that split between the groups in the same proportions are
for our purpose alike. Call those proportions the profile of a value. Then

    VDM_p(a, b) = sum over groups i of |share of a in i - share of b in i|^p

>>> colors, ripe = ["green", "green", "dark", "dark", "pale"], [1, 0, 1, 0, 0]
>>> vdm(colors, ripe, "green", "dark"), vdm(colors, ripe, "green", "pale")
(0.0, 0.5)

MinkovDM adds the numeric columns and takes one root at the end:

    (sum over numeric u of |x_u - y_u|^p + sum over categorical u of VDM_p(x_u, y_u)) ^ (1/p)

That is Minkowski's distance once every category is replaced by its profile, and so we compute it.
It is not quite a metric: unequal values can be 0 apart.

>>> coordinates((0.7, "pale"), {1: profiles(colors, ripe)})
(0.7, 0.0, 1.0)

Cost: one pass over the table to fit; then columns * groups steps a pair.
Conventions: numbers are not scaled. Missing values and unseen categories are errors.
Source: Stanfill and Waltz (1986); Zhou, section 9.3.
"""

from collections import Counter
from collections.abc import Sequence
from math import fsum
from typing import Any

Profiles = dict[Any, list[float]]


def profiles(values: Sequence[Any], groups: Sequence[Any]) -> Profiles:
    """For each value, the share of its rows that falls in each group."""
    counts, names = Counter(zip(values, groups)), dict.fromkeys(groups)
    return {a: [counts[a, i] / total for i in names] for a, total in Counter(values).items()}


def vdm(values: Sequence[Any], groups: Sequence[Any], a: Any, b: Any, p: float = 2) -> float:
    """VDM_p(a, b) for one column of values. No root is taken."""
    shares = profiles(values, groups)
    return fsum(abs(s - t) ** p for s, t in zip(shares[a], shares[b]))


def coordinates(row: Sequence[Any], categorical: dict[int, Profiles]) -> tuple[float, ...]:
    """The row with a profile in place of each category, given the profiles of those columns."""
    point: list[float] = []
    for u, value in enumerate(row):
        point += categorical[u][value] if u in categorical else [value]
    return tuple(point)
