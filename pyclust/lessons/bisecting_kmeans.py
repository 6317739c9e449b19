"""Bisecting k-means: split one cluster in two, again and again.

Start with all the points in one cluster. Until there are k clusters:

    choose   the cluster with the largest sum of squared errors (SSE) about its centre
    split    it by k-means with two centres, which leaves all the other clusters alone

Two centres are much easier to place than k, and each split looks only at its own cluster. The
splits form a tree, so the clusters for k are those for k - 1 with one of them divided. The price
is that a split is never undone: if an early one cuts through a group, that group stays cut. So
the SSE is usually higher than that of k-means.

A point may also end up nearer to the centre of another cluster than to its own. That is why
`predict` does not look for the nearest centre. It sends a new point through the same splits.

`two_means` is any function that gives two centres for some points, such as the best of a few runs
of kmeans.py. This one only suits a line: it takes the means on each side of the middle.

>>> def two_means(points):
...     middle = (min(points)[0] + max(points)[0]) / 2
...     sides = [x for x, in points if x <= middle], [x for x, in points if x > middle]
...     return [(sum(side) / len(side),) for side in sides]
>>> points, splits = [(0,), (2,), (20,), (22,), (30,), (32,)], []
>>> for labels, split in bisecting_kmeans(points, 3, two_means):
...     splits.append(split)
...     print(labels, split)
[0, 0, 1, 1, 1, 1] Split(old=0, new=1, centers=[(1.0,), (26.0,)])
[0, 0, 1, 1, 2, 2] Split(old=1, new=2, centers=[(21.0,), (31.0,)])
>>> predict([(13,), (14,)], splits)  # 13 is nearer to 21 than to 1, but not nearer to 26
[0, 1]

Cost: about log2(k) runs of 2-means over all the points if the splits are even, and k at worst.
Conventions: ties go to the lowest-numbered cluster, and to the first of two centres. The paper
splits the cluster with the most points; we go by the SSE, as scikit-learn does by default.
Source: Steinbach, Karypis and Kumar, "A comparison of document clustering techniques" (2000).
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from math import dist, hypot
from typing import Any, NamedTuple

Point = Sequence[float]
Points = Sequence[Point]


class Split(NamedTuple):
    """The points of cluster `old` that are nearer to the second centre become cluster `new`."""

    old: int
    new: int
    centers: Points


def divide(points: Points, labels: Sequence[int], split: Split) -> Sequence[int]:
    """The labels after a split."""
    old, new, (first, second) = split
    return [
        new if label == old and dist(point, second) < dist(point, first) else label
        for point, label in zip(points, labels)
    ]


def members(points: Points, labels: Sequence[int], j: int) -> Points:
    """The points of cluster j."""
    return [point for point, label in zip(points, labels) if label == j]


def root_sse(cluster: Points, center: Point) -> float:
    """The square root of the SSE, which unlike the SSE cannot vanish in tiny units."""
    return hypot(*(dist(point, center) for point in cluster))


def bisecting_kmeans(
    points: Any, k: int, two_means: Callable[[Any], Points], divide: Callable[..., Any] = divide,
    members: Callable[..., Any] = members, root_sse: Callable[..., float] = root_sse,
) -> Iterator[tuple[Sequence[int], Split]]:  # fmt: skip
    """Yield the labels after each split, and that split. There must be k distinct points."""
    labels, clusters, errors = [0] * len(points), {0: points}, {0: 0.0}
    for new in range(1, k):
        nearly_largest = max(errors.values()) * (1 - 1e-12)  # rounding must not break a tie
        old = min(j for j, error in errors.items() if error >= nearly_largest)
        split = Split(old, new, two_means(clusters[old]))
        labels = divide(points, labels, split)
        yield labels, split
        for j, center in zip((old, new), split.centers):
            clusters[j] = members(points, labels, j)
            errors[j] = root_sse(clusters[j], center)


def predict(
    points: Any, splits: Sequence[Split], divide: Callable[..., Any] = divide
) -> Sequence[int]:
    """The cluster in which each point ends up after all the splits."""
    labels = [0] * len(points)
    for split in splits:
        labels = divide(points, labels, split)
    return labels
