"""The Dunn index: the narrowest gap between clusters, over the widest cluster.

    Dunn = (least distance between items of different clusters: the separation)
         / (greatest distance between items of one cluster: the diameter)

Above 1, every cluster is farther from the others than it is wide. Just two pairs of items decide
the index, so one outlier can ruin it.

>>> dunn([[0], [2], [10], [11]], [0, 0, 1, 1])
4.0

Cost: each of the n(n-1)/2 distances once, in memory that grows only with n.
Conventions: clusters with no width score infinity, unless two of them touch, which scores 0.
Source: Dunn (1974); Zhou, section 9.2.
"""

from collections.abc import Callable, Hashable, Sequence
from itertools import combinations
from math import dist, inf
from typing import Any

Distance = Callable[[Any, Any], float]


def extremes(
    points: Sequence[Any], labels: Sequence[Hashable], distance: Distance
) -> tuple[float, float]:
    """The separation and the diameter."""
    separation, diameter = inf, 0.0
    for (x, i), (y, j) in combinations(zip(points, labels), 2):
        d = distance(x, y)
        if i != j and d < separation:
            separation = d
        elif i == j and d > diameter:
            diameter = d
    return separation, diameter


def dunn(
    points: Sequence[Any], labels: Sequence[Hashable], distance: Distance = dist,
    extremes: Callable[..., tuple[float, float]] = extremes,
) -> float:  # fmt: skip
    """The index, 0 or more. Higher is better."""
    separation, diameter = extremes(points, labels, distance)
    if diameter == 0:
        return inf if separation else 0.0
    return separation / diameter
