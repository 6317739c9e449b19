"""k-means by Lloyd's loop.

We want k centres that make the sum of squared errors small:

    SSE = sum over points x of |x - center of x's cluster|^2

Choosing clusters and centres together is hard, but either is easy once the other is fixed. So,
from k given centres, take turns at two steps until an assignment repeats the one before it:

    assign   given the centres, each point does best at the nearest one
    update   given the clusters, each centre does best at its cluster's mean

Neither step can raise the SSE, and there are only so many partitions, so the loop comes to rest:
at a local optimum, not always the best one. Each round of `lloyd` yields the centres that it
assigned to, the labels and the new means. `kmeans` returns the last round's labels.

>>> for centers, labels, means in lloyd([(0,), (1,), (10,), (11,)], [(0,), (1,)]):
...     print(labels, means)
[0, 1, 1, 1] [(0.0,), (7.333333333333333,)]
[0, 0, 1, 1] [(0.5,), (10.5,)]
[0, 0, 1, 1] [(0.5,), (10.5,)]

Why no other distance? The mean is the best centre for squared Euclidean distance, but not for
Manhattan distance, say. There the update step could raise the cost, and the loop need never end.
For another distance use k-medoids (pam.py); for angles, first scale each point to length 1.

A centre may win no point. It then moves onto the point that is farthest from all k centres, the
empty one included, and the round starts again from the assignment, without being counted. Of
several empty clusters only the lowest-numbered is mended each time. So there are always k clusters.
There must be k distinct points, or this would never end.

Cost: n * k distances a round.
Conventions: ties go to the lowest-numbered centre or point. The round that changes nothing counts.
The library adds a choice of start (kmeans_plus_plus.py), restarts and weights.
Source: Lloyd (1957); Zhou, section 9.4.1; Han, Kamber and Pei, section 10.2.1.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from math import dist, inf
from statistics import mean
from typing import Any

Point = Sequence[float]
Points = Sequence[Point]


def assign(points: Points, centers: Points) -> list[int]:
    """Step 1: label each point with its nearest centre."""
    labels = []
    for point in points:
        distances = [dist(point, center) for center in centers]
        labels.append(distances.index(min(distances)))
    return labels


def update(points: Points, labels: Sequence[int]) -> dict[int, Point]:
    """Step 2: the mean of each cluster that has points. statistics.mean adds without rounding."""
    means: dict[int, Point] = {}
    for j in set(labels):
        cluster = [point for point, label in zip(points, labels) if label == j]
        means[j] = tuple(float(mean(column)) for column in zip(*cluster))
    return means


def farthest(points: Points, centers: Points) -> Point:
    """The point that is farthest from its nearest centre."""
    return max(points, key=lambda point: min(dist(point, center) for center in centers))


def lloyd(
    points: Points,
    centers: Points,
    assign: Callable[[Points, Points], Sequence[int]] = assign,
    update: Callable[[Points, Sequence[int]], dict[int, Point]] = update,
    farthest: Callable[[Points, Points], Point] = farthest,
) -> Iterator[tuple[Points, Sequence[int], Points]]:
    """Yield each round's centres, labels and new means. Faster steps can be passed in."""
    clusters, previous = range(len(centers)), None
    while True:
        labels = assign(points, centers)
        means = update(points, labels)
        if empty := [j for j in clusters if j not in means]:
            centers = [farthest(points, centers) if j == empty[0] else centers[j] for j in clusters]
            continue
        moved = [means[j] for j in clusters]
        yield centers, labels, moved
        if labels == previous:
            return
        centers, previous = moved, labels


def kmeans(points: Points, centers: Points, max_rounds: float = inf, **steps: Any) -> Sequence[int]:
    """The labels when the loop ends. Label j belongs to the centre that started at centers[j]."""
    for count, (_, labels, _) in enumerate(lloyd(points, centers, **steps), 1):
        if count >= max_rounds:
            return labels
    return labels
