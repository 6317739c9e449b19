"""The task dbscan."""

from itertools import combinations
from math import dist
from typing import Any

from ..density import verify_dbscan
from ..families import RandomData, point_sets, scaled
from ..terms import Terms
from .task import Inputs, Task, never_unique, nothing_large


def for_dbscan(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        rows = [sorted(dist(p, q) for q in points) for p in points]
        distances = sorted({dist(p, q) for p, q in combinations(points, 2)})
        for min_points in 1, 2, 3, 4, 5:  # eps is halfway from a k-distance to the next distance
            k_distances = sorted(row[: max(min_points, 2)][-1] for row in rows)
            typical = k_distances[rng.below(len(points) * 3 // 4 + 1)]
            above = next((d for d in distances if d > typical), 2 * typical)
            yield family, [points, (typical + above) / 2, min_points]
    nudge = 5e-9 if terms.precision.is_double else 1e-3
    for unit in 1.0, 0.25, 8.0:
        yield "boundaries", [scaled([[0.0], [1.0], [2.0], [4.0]], unit), unit, 3]
        diagonal = [[0.0, 0.0], [3.0, 4.0], [6.0, 8.0], [7.0, 8.0]]
        yield "boundaries", [scaled(diagonal, unit), 5 * unit, 3]
        yield "boundaries", [scaled(rng.grid(24, 2, 7), unit), unit, 3]
        yield "boundaries", [scaled(rng.grid(24, 2, 9), unit, -4 * unit), 2 * unit, 4]
        for side in 1 + nudge, 1 - nudge:
            yield "boundaries", [[[0.0], [unit]], unit * side, 2]
    bridge = [[float(x)] for x in (-2, -1, 0, 1, 4, 7, 9, 10)]
    border_first = [bridge[4], *bridge[:4], *bridge[5:]]
    for points in bridge, bridge[::-1], border_first, rng.shuffled(bridge):
        yield "bridges", [points, 3.5, 4]
    yield "chains", [rng.shuffled([[float(i)] for i in range(100)]), 1.5, 3]
    yield "many points", [rng.blobs(100, 2, 2), 64.0, 80]
    yield "many points", [[[10.0 * (i // 2) + i % 2] for i in range(100)], 1.5, 2]
    clumps = [[j + i / 128] for j in (0, 1) for i in range(50)]  # linked only by distant neighbours
    yield "many points", [clumps, 0.625, 3]
    yield "smallest", [rng.blobs(3, 2), 64.0, 4]


def _has_pair_and_eps(terms: Terms, points: Any, eps: float, min_points: int) -> bool:
    return len(points) > 1 and eps > 0


def _judge_dbscan(answer: Any, terms: Terms, points: Any, *settings: Any) -> None:
    verify_dbscan(answer, terms.precision, terms.space(points), *settings)


DBSCAN = Task(
    ("points", "eps", "min_points"), for_dbscan, nothing_large, _has_pair_and_eps, _judge_dbscan,
    never_unique, takes_metric=True,
)  # fmt: skip
