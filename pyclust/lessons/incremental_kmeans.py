"""Incremental k-means: taking new points in, without the old ones.

A mean can be kept up to date from its count alone. If a cluster of n points takes in b new ones,

    new mean = mean + (mean of the new points - mean) * b / (n + b)

So for each batch of new points, give each to its nearest centre, and then move the centres by
that formula. With one point in a batch this is MacQueen's original k-means. With more it is
mini-batch k-means, and the order within a batch does not matter, though that of the batches does.

The sum of squared errors (SSE) can be kept up too. By Pythagoras, n points cost

    their SSE about their mean + n * |centre - mean|^2

so moving a centre changes only the second term. To that we add the new points' own errors.

>>> start = [Cluster((0.5,), 2, (0.0,)), Cluster((10.5,), 2, (0.0,))]  # of 0, 1 and 10, 11
>>> for labels, clusters, sse in incremental_kmeans(start, 1.0, [[(2,)], [(9,), (12,)]]):
...     print(labels, [(cluster.center, cluster.size) for cluster in clusters], sse)
[0] [((1.0,), 3), ((10.5,), 2)] 2.5
[1, 1] [((1.0,), 3), ((10.5,), 4)] 7.0

A centre is rounded to a float. On timestamps, a late point's pull on a large cluster is less than
that rounding, and would be lost every time. So a cluster also keeps the offset from its centre to
its true mean, in which such pulls add up.

An old point is gone, so it can never change clusters, and no cluster is ever born. If the data
drift, or a new group appears, the answer falls behind what kmeans.py would find on all the points.

Cost: k distances for each new point, and memory for k clusters however many points have passed.
Conventions: ties go to the lowest-numbered centre. A centre that wins no point stays put.
Source: MacQueen (1967); Sculley, "Web-scale k-means clustering" (2010).
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import repeat
from math import dist, fsum
from operator import mul, sub
from typing import Any, NamedTuple

Point = Sequence[float]
Points = Sequence[Point]


class Cluster(NamedTuple):
    """All that is kept of some points. Their mean is center + offset."""

    center: Point
    size: float
    offset: Point


def assign(points: Points, centers: Points) -> Sequence[int]:
    """Label each point with its nearest centre."""
    rows = ([dist(point, center) for center in centers] for point in points)
    return [distances.index(min(distances)) for distances in rows]


def summarize(
    points: Points, labels: Sequence[int], centers: Points, weights: Sequence[float] = ()
) -> list[Cluster]:
    """The points with each label, as a cluster. fsum gives the same sum in any order."""
    members: list[list[int]] = [[] for _ in centers]
    for i, label in enumerate(labels):
        members[label].append(i)
    clusters = []
    for center, rows in zip(centers, members):
        size = fsum(weights[i] for i in rows) if weights else len(rows)
        shares = [weights[i] / size for i in rows] if weights and size else []
        offset = [0.0] * len(center)
        for u, column in enumerate(zip(*(points[i] for i in rows)) if size else ()):
            gaps = map(sub, column, repeat(center[u]))
            offset[u] = fsum(map(mul, shares, gaps)) if weights else fsum(gaps) / size
        clusters.append(Cluster(center, size, tuple(offset)))
    return clusters


def take_in(old: Cluster, new: Cluster) -> Cluster:
    """The cluster of the points of both, which have the same centre so far."""
    if not new.size:
        return old
    size = old.size + new.size
    shift = [a + (b - a) / (size / new.size) for a, b in zip(old.offset, new.offset)]
    center = tuple(x + step for x, step in zip(old.center, shift))
    moved = map(sub, center, old.center)  # which is the shift, but for rounding
    return Cluster(center, size, tuple(map(sub, shift, moved)))


def cost_of_moving(cluster: Cluster, center: Point) -> float:
    """How much its SSE grows at a new centre: size * (|move - offset|^2 - |offset|^2)."""
    moves = map(sub, center, cluster.center)
    return cluster.size * fsum(move * (move - 2 * gap) for move, gap in zip(moves, cluster.offset))


def sse_of(points: Points, labels: Sequence[int], centers: Points) -> float:
    """The SSE of points that are still at hand."""
    gaps = [gap for point, j in zip(points, labels) for gap in map(sub, point, centers[j])]
    return fsum(map(mul, gaps, gaps))


def incremental_kmeans(
    clusters: list[Cluster], sse: float, batches: Iterable[Any],
    assign: Callable[..., Sequence[int]] = assign,
    summarize: Callable[..., list[Cluster]] = summarize, sse_of: Callable[..., float] = sse_of,
) -> Iterator[tuple[Sequence[int], list[Cluster], float]]:  # fmt: skip
    """Yield each batch's labels, the clusters that took it in, and the SSE of all points so far."""
    for points in batches:
        centers = [cluster.center for cluster in clusters]
        labels = assign(points, centers)
        grown = list(map(take_in, clusters, summarize(points, labels, centers)))
        centers = [cluster.center for cluster in grown]
        sse += fsum(map(cost_of_moving, clusters, centers)) + sse_of(points, labels, centers)
        clusters = grown
        yield labels, clusters, sse
