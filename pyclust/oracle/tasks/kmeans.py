"""The task kmeans: f(points, centers) gives the labels at which k-means ends from those centres.

Any fixed point with k clusters is legal, if its sum of squared errors (SSE) is no higher than at
the start. A stored answer is that of Lloyd's algorithm, where it meets no near tie. Hartigan's and
MacQueen's algorithms may end elsewhere.
"""

from collections.abc import Callable, Iterator
from math import dist, fsum
from typing import Any

from ...core.labels import as_labels, members, renumber
from ..families import PointSet, RandomData, one_column, point_sets
from ..partitions import Weighted, nearest_centers, verify_count, verify_kmeans
from ..precision import exact
from ..terms import Terms
from ..verdict import Illegal, reading_answer, shown
from .partition_cases import (
    ABOUT_LINE,
    MANY_POINTS,
    SIZES,
    lattice,
    line_and_crowd,
    widening_line,
)
from .task import LINEAR, Inputs, Large, Task, Unique, Weights

MOST_ROUNDS = 90  # that a small case may need. Many libraries stop at 100


def _inputs(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        ks = (2, 3, 4, 5) if len(points) < MANY_POINTS else (1, 3, 7, 12)
        for k in ks:
            yield family, [points, rng.distinct_points(points, k)]

    # Centres that start at one end of a line spread along it by a point or two a round. A far
    # point makes their moves look small beside the whole, which misleads a relative tolerance.
    # With two far points in one cluster, the changes in the SSE look small too.
    line = widening_line(99)
    with_far_point = [*line, [1e5]]
    with_far_pair = [*line[:98], [1e7], [1.1e7]]
    for k in (4, 5, 6, 8, 10, 12, 16):
        yield "slow convergence", [line, line[:k]]
        yield "slow convergence", [with_far_point, [*line[:k], [1e5]]]
        yield "slow convergence", [with_far_pair, [*line[:k], [1.05e7]]]

    yield "duplicates", [one_column([2, 2, 2, 5, 6, 8]), one_column([2, 8])]

    # After one round the middle point is only just nearer to the second centre, and must move.
    nudges = (2e-8, 1e-6) if terms.precision.is_double else (2e-3,)
    for nudge in nudges:
        yield "near ties", [one_column([-1, 1, 2 - nudge]), one_column([0, 3.5])]

    # Each of 12 groups starts with a centre. Code that ignores the centres seldom does as well.
    groups = one_column([100 * (i // 3) + i % 3 for i in range(36)])
    yield "good start", [groups, groups[::3]]


def _large(rng: RandomData, terms: Terms) -> Iterator[Large]:
    for n in SIZES:
        # The rows are in order and close together, so any error in a mean moves a boundary.
        points = [[round(i + rng.share(), 3)] for i in range(n)]
        centers = [points[n // 5], points[n // 2]]
        about = f"{n:,} rising numbers, one from each of 0 to 1, 1 to 2, and so on; 2 centres"
        yield Large("many rows", about, [points, centers])

    for k in (24, 80, 300, 700):
        points = []
        for x, y in lattice(k // 2, spacing=50):
            points += [[x + step, y] for step in (0, 1, 10, 11)]
        centers = points[0::4] + points[1::4]
        about = f"{k // 2} copies of 0, 1, 10, 11 on a lattice, shuffled; centres at each 0 and 1"
        yield Large("many clusters", about, [rng.shuffled(points), centers])

    for n in SIZES:
        points = line_and_crowd(n)
        centers = [*points[:4], points[-1]]
        about = (
            f"{ABOUT_LINE}, with centres at the first 4; a crowd of {n - 50:,} with its own centre"
        )
        yield Large("few points move", about, [points, centers])


def _lloyd(
    terms: Terms,
    points: PointSet,
    centers: PointSet,
    weights: Weights,
    break_tie: Callable[[list[int]], int],
) -> list[list[int]] | None:
    """The labels in each round of Lloyd's algorithm. `break_tie` picks one of the nearest centres.

    The result is None if a cluster might become empty, or if it takes too many rounds.
    """
    weights = weights or [1] * len(points)
    rtol = float(terms.precision.rtol)
    error = float(2 * terms.precision.mean_error(exact(points)))  # of two stored means
    rounds: list[list[int]] = []
    for _ in range(MOST_ROUNDS):
        candidates = [_nearly_nearest(point, centers, rtol, error) for point in points]
        sure_of_a_point = {nearest[0] for nearest in candidates if len(nearest) == 1}
        if len(sure_of_a_point) < len(centers):
            return None
        labels = [break_tie(nearest) for nearest in candidates]
        if rounds and labels == rounds[-1]:
            return rounds
        rounds.append(labels)
        centers = [_weighted_mean(points, weights, rows) for rows in members(labels).values()]
    return None


def _nearly_nearest(point: list[float], centers: PointSet, rtol: float, error: float) -> list[int]:
    """The centres that right code might find to be the nearest, given how it rounds."""
    distances = [dist(point, center) for center in centers]
    limit = min(distances) * (1 + rtol) + error
    return [j for j, distance in enumerate(distances) if distance <= limit]


def _weighted_mean(points: PointSet, weights: list[float], rows: list[int]) -> list[float]:
    total_weight = sum(weights[i] for i in rows)
    columns = range(len(points[0]))
    return [fsum(weights[i] * points[i][u] for i in rows) / total_weight for u in columns]


def _is_well_defined(
    terms: Terms, points: PointSet, centers: PointSet, weights: Weights = None
) -> bool:
    """Does Lloyd's algorithm keep k clusters, whether ties go to the first centre or the last?"""
    if len(points) <= len(centers):
        return False
    return all(_lloyd(terms, points, centers, weights, break_tie) for break_tie in (min, max))


def _judge(
    answer: Any, terms: Terms, points: PointSet, centers: PointSet, weights: Weights = None
) -> None:
    data = Weighted.of(points, weights)
    with reading_answer():
        labels = as_labels(answer, len(points))
    verify_count(labels, len(centers))
    means = verify_kmeans(labels, terms.precision, data, terms.number("tolerance"))

    exact_centers = exact(centers)
    start = data.sse(exact_centers[j] for j in nearest_centers(points, centers))
    end = data.sse(means[label] for label in labels)
    if end > start * (1 + terms.precision.rtol):
        at_start = f"at the given centres it was only {shown(start)}"
        raise Illegal(f"the SSE is {shown(end)}, but {at_start}")


def _unique(
    terms: Terms, points: PointSet, centers: PointSet, weights: Weights = None
) -> Unique | None:
    """Lloyd's labels, if ties make no difference in any round."""
    rounds = _lloyd(terms, points, centers, weights, break_tie=min)
    if rounds is None or rounds != _lloyd(terms, points, centers, weights, break_tie=max):
        return None
    if "tolerance" in terms.variants and len(rounds) > 1:
        return None  # code with a tolerance may stop after any of the rounds
    return Unique(renumber(rounds[-1]))


KMEANS = Task(
    parameters=("points", "centers"),
    inputs=_inputs,
    large=_large,
    is_well_defined=_is_well_defined,
    judge=_judge,
    unique=_unique,
    variants=("tolerance",),
    takes_weights=True,
    medium_rows=LINEAR,
)
