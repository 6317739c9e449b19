"""Fuzzy c-means: every point belongs to every cluster, by degrees.

k-means gives a point that lies between two clusters wholly to one of them. Here point i has a
membership u_ij of each cluster j, and its memberships add up to 1. With d_ij the distance from
point i to centre j, we want to lower the objective

    J = sum over points i and clusters j of u_ij^m * d_ij^2

The fuzzifier m is above 1. Near 1 this is k-means, and as m grows the memberships even out
towards 1/k. As in k-means, either half of the problem is easy once the other is fixed:

    memberships   u_ij ~ (1 / d_ij)^(2 / (m - 1)), scaled so that a point's add up to 1
    centres       centre j = the mean of all the points, with weights u_ij^m

Each is the best answer to its half, so J never rises. The loop ends when no centre would move by
more than tol times its cluster's radius, the weighted mean distance of the points from it.

>>> points = [(3, 3), (4, 10), (9, 6), (14, 8), (18, 11), (21, 7)]
>>> centers, moved = next(fuzzy_cmeans(points, points[:2]))
>>> [round(row[0], 2) for row in memberships(points, centers, 2)]
[1.0, 0.0, 0.48, 0.42, 0.41, 0.47]
>>> [[round(x, 1) for x in center] for center in moved]
[[8.4, 5.1], [10.5, 9.0]]

The powers are too much for floats: for m = 1.001 a distance is raised to -2000, and for m = 1000
a membership of 1/3 has the weight 1e-477. So we work with logarithms, and since only ratios
matter, we divide by the largest term before we leave them.

In many columns a point is about as far from one centre as from another, and with m = 2 all the
centres may drift together to the mean of the data. A lower m, such as 1.2, keeps them apart.

Cost: n * k distances and weights a round.
Conventions: a point that lies on a centre belongs to it alone, or equally to all that lie there.
Centres that start together stay together. The round that moves nothing counts.
The library starts from the centres of k-means.
Source: Dunn (1973); Bezdek (1981); Han, Kamber and Pei, section 11.1.1.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from math import dist, exp, fsum, inf, log
from operator import mul

Point = Sequence[float]
Points = Sequence[Point]


def log_ratio(near: float, far: float) -> float:
    """log(near / far), where 0 / 0 counts as 1, and the ratio may be too small for a float."""
    if near == 0:
        return -inf if far else 0.0
    return log(near / far) if near / far else log(near) - log(far)


def log_memberships(point: Point, centers: Points, m: float) -> list[float]:
    """Step 1, for one point: log u for each cluster."""
    distances = [dist(point, center) for center in centers]
    nearest = min(distances)
    terms = [2 / (m - 1) * log_ratio(nearest, d) for d in distances]
    total = log(sum(map(exp, terms)))
    return [term - total for term in terms]


def memberships(points: Points, centers: Points, m: float) -> list[list[float]]:
    """A row for each point, with its membership of each cluster."""
    return [list(map(exp, log_memberships(point, centers, m))) for point in points]


def weighted_mean(points: Points, weights: list[float]) -> Point:
    """Measured from the heaviest point, so that timestamps keep their last digits."""
    origin, total = points[weights.index(max(weights))], sum(weights)
    return tuple(
        start + sum(w * (x - start) for w, x in zip(weights, column)) / total
        for start, column in zip(origin, zip(*points))
    )


def update(points: Points, centers: Points, m: float) -> tuple[Points, list[float]]:
    """Steps 1 and 2: each cluster's new centre, and its radius about the old one."""
    means, radii = [], []
    by_cluster = zip(*(log_memberships(point, centers, m) for point in points))
    for center, logs in zip(centers, by_cluster):
        largest = max(logs)
        weights = [exp(m * (log_u - largest)) for log_u in logs]
        means.append(weighted_mean(points, weights))
        radii.append(sum(map(mul, weights, (dist(x, center) for x in points))) / sum(weights))
    return means, radii


def objective(points: Points, memberships: Points, centers: Points, m: float) -> float:
    """J."""
    rows = zip(points, memberships)
    return fsum(u**m * dist(x, center) ** 2 for x, row in rows for u, center in zip(row, centers))


def fuzzy_cmeans(
    points: Points, centers: Points, m: float = 2, tol: float = 1e-6,
    update: Callable[[Points, Points, float], tuple[Points, list[float]]] = update,
) -> Iterator[tuple[Points, Points]]:  # fmt: skip
    """Yield the centres before and after each round. There must be k distinct points."""
    while True:
        means, radii = update(points, centers, m)
        if all(dist(old, new) <= tol * radius for old, new, radius in zip(centers, means, radii)):
            yield centers, centers
            return
        yield centers, means
        centers = means
