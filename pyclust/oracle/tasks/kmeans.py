"""The task kmeans: f(points, centers) gives the labels at which k-means ends from those centres.

Any fixed point with k clusters is legal, if its SSE is no higher than at the start. A stored answer
is that of Lloyd's algorithm, where it meets no near tie. Hartigan's and MacQueen's may differ.
"""

from collections.abc import Callable, Iterator
from itertools import repeat
from math import dist, fsum, isqrt
from typing import Any

from ...core.labels import as_labels, members, renumber
from ..families import PointSet, RandomData, point_sets
from ..partitions import Weighted, nearest_centers, verify_count, verify_kmeans
from ..precision import exact
from ..terms import Terms
from ..verdict import Illegal, reading_answer, shown
from .task import Inputs, Large, Task, Unique

MOST_ROUNDS = 90  # that a k-means case may need: many libraries stop at 100
SIZES = (389, 1531, 6007, 19997)  # primes, so that blocks of any size leave some rows over
LINE = "50 points at i + i^2 / 400"


def for_kmeans(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        for k in (2, 3, 4, 5) if len(points) < 50 else (1, 3, 7, 12):
            yield family, [points, [points[row] for row in rng.distinct_rows(points, k)]]
    # Centres that start at one end of a line spread along it by a point or two a round. The far
    # point makes their moves look small beside the whole, which fools a relative tolerance. With
    # two far points in one cluster, the changes in the SSE look small too.
    line = [[i + i * i / 400] for i in range(99)]
    for k in 4, 5, 6, 8, 10, 12, 16:
        yield "slow convergence", [line, line[:k]]
        yield "slow convergence", [[*line, [1e5]], [*line[:k], [1e5]]]
        yield "slow convergence", [[*line[:98], [1e7], [1.1e7]], [*line[:k], [1.05e7]]]
    yield "duplicates", [[[2.0], [2.0], [2.0], [5.0], [6.0], [8.0]], [[2.0], [8.0]]]
    for nudge in (2e-8, 1e-6) if terms.precision.is_double else (2e-3,):
        yield "near ties", [[[-1.0], [1.0], [2 - nudge]], [[0.0], [3.5]]]
    islands = [[x * 100.0 + i] for x in range(12) for i in range(3)]
    yield "good start", [islands, islands[::3]]


def large_for_kmeans(rng: RandomData, terms: Terms) -> Iterator[Large]:
    for n in SIZES:
        # The rows are in order and close together, so any error in a mean moves a boundary.
        points = [[round(x, 3)] for x in sorted(i + rng.share() for i in range(n))]
        about = f"{n:,} rising numbers, one from each of 0 to 1, 1 to 2, and so on; 2 centres"
        yield Large("many rows", about, [points, [points[n // 5], points[n // 2]]])
    for k in 24, 80, 300, 700:
        points = [[x + step, y] for x, y in lattice(k // 2, 50) for step in (0, 1, 10, 11)]
        about = f"{k // 2} copies of 0, 1, 10, 11 on a lattice, shuffled; centres at each 0 and 1"
        yield Large("many clusters", about, [rng.shuffled(points), points[::4] + points[1::4]])
    for n in SIZES:
        points = line_and_crowd(n)
        about = f"{LINE}, with centres at the first 4; a crowd of {n - 50:,} with its own centre"
        yield Large("few points move", about, [points, [*points[:4], points[-1]]])


def lattice(count: int, spacing: float) -> PointSet:
    """The first places of a square grid."""
    side = isqrt(count - 1) + 1
    return [[float(i % side * spacing), float(i // side * spacing)] for i in range(count)]


def line_and_crowd(n: int) -> PointSet:
    """A line along which the boundaries creep, and then copies of one point, which never move."""
    return [[i + i * i / 400] for i in range(50)] + [[-64.0]] * (n - 50)


def _lloyd(
    terms: Terms, points: Any, centers: Any, weights: Any, pick: Callable[[list[int]], int]
) -> list[list[int]]:
    """Each round's labels, with near ties settled by `pick`.

    There are none if a cluster might become empty, or if it takes too many rounds.
    """
    error = float(2 * terms.precision.mean_error(exact(points)))
    factor, weights = 1 + float(terms.precision.rtol), weights or [1] * len(points)
    rounds: list[list[int]] = []
    for _ in range(MOST_ROUNDS):
        rows = [list(map(dist, repeat(point), centers)) for point in points]
        limits = [min(row) * factor + error for row in rows]
        near = [[j for j, d in enumerate(row) if d <= most] for row, most in zip(rows, limits)]
        if len({js[0] for js in near if len(js) == 1}) < len(centers):
            return []
        if [labels := list(map(pick, near))] == rounds[-1:]:
            return rounds
        rounds.append(labels)
        centers = [
            [fsum(weights[i] * points[i][u] for i in own) / size for u in range(len(points[0]))]
            for own in members(labels).values()
            for size in [sum(weights[i] for i in own)]
        ]
    return []


def _lloyd_keeps_k(terms: Terms, points: Any, centers: Any, weights: Any = None) -> bool:
    runs = (_lloyd(terms, points, centers, weights, pick) for pick in (min, max))
    return len(points) > len(centers) and all(runs)


def _unique(terms: Terms, points: Any, centers: Any, weights: Any = None) -> Unique | None:
    """Code with a tolerance may stop at any round, so then the first must be the last."""
    rounds, others = (_lloyd(terms, points, centers, weights, pick) for pick in (min, max))
    if not rounds or rounds != others or ("tolerance" in terms.variants and len(rounds) > 1):
        return None
    return Unique(renumber(rounds[-1]))


def _judge(answer: Any, terms: Terms, points: Any, centers: Any, weights: Any = None) -> None:
    data = Weighted.of(points, weights)
    with reading_answer():
        labels = as_labels(answer, len(points))
    verify_count(labels, len(centers))
    means = verify_kmeans(labels, terms.precision, data, terms.variants.get("tolerance", 0.0))
    start = data.sse(map(exact(centers).__getitem__, nearest_centers(points, centers)))
    if (end := data.sse(map(means.__getitem__, labels))) > start * (1 + terms.precision.rtol):
        at_start = f"at the given centres it was only {shown(start)}"
        raise Illegal(f"the SSE is {shown(end)}, but {at_start}")


KMEANS = Task(
    ("points", "centers"), for_kmeans, large_for_kmeans, _lloyd_keeps_k, _judge, _unique,
    variants=("tolerance",), takes_weights=True,
)  # fmt: skip
