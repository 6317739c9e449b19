"""The task kmeans."""

from math import dist, fsum
from typing import Any

from ...core.labels import as_labels, members
from ..exact_distances import squared_euclidean
from ..families import RandomData, point_sets
from ..internal import sse
from ..partitions import verify_kmeans
from ..precision import ZERO, exact, many_digits, total
from ..terms import Terms
from ..verdict import Illegal, reading_answer, shown
from .task import Inputs, Task, never_unique, nothing_large

MOST_ROUNDS = 90  # that a k-means case may need: many libraries stop at 100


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


def _lloyd_keeps_k(terms: Terms, points: Any, centers: Any) -> bool:
    """Does Lloyd's algorithm end in time with no empty cluster, however it breaks near ties?"""
    if len(points) <= len(centers):
        return False
    with many_digits():
        error = float(2 * terms.precision.mean_error(exact(points)))
    for pick in min, max:
        means, previous = centers, None
        for _ in range(MOST_ROUNDS):
            rows = [[dist(point, mean) for mean in means] for point in points]
            limits = [min(row) * (1 + float(terms.precision.rtol)) + error for row in rows]
            near = [[j for j, d in enumerate(row) if d <= most] for row, most in zip(rows, limits)]
            if len({js[0] for js in near if len(js) == 1}) < len(centers):
                return False
            if (labels := list(map(pick, near))) == previous:
                break
            previous, parts = labels, [[points[i] for i in own] for own in members(labels).values()]
            means = [[fsum(xs) / len(xs) for xs in zip(*part)] for part in parts]
        else:
            return False
    return True


def _judge_kmeans(answer: Any, terms: Terms, points: Any, centers: Any) -> None:
    """Accept any fixed point that has k clusters, and an SSE no higher than at the start."""
    decimals = exact(points)
    with reading_answer():
        labels = as_labels(answer, len(decimals))
    verify_kmeans(labels, terms.precision, decimals, None, len(centers), converged=True)
    start = total(min(squared_euclidean(x, center) for center in exact(centers)) for x in decimals)
    end = sse([[decimals[i] for i in rows] for rows in members(labels).values()], ZERO)
    if end > start * (1 + terms.precision.rtol):
        at_start = f"at the given centres it was only {shown(start)}"
        raise Illegal(f"the SSE is {shown(end)}, but {at_start}")


KMEANS = Task(
    ("points", "centers"), for_kmeans, nothing_large, _lloyd_keeps_k, _judge_kmeans,
    never_unique,
)  # fmt: skip
