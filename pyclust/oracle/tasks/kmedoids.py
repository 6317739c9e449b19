"""The task kmedoids."""

from typing import Any

from ..families import RandomData, point_sets
from ..partitions import verify_kmedoids
from ..terms import Terms
from .task import Inputs, Task, never_unique, nothing_large


def for_kmedoids(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        for k in (1, 2, 4) if len(points) < 50 else (3,):
            yield family, [points, rng.distinct_rows(points, k)]
    crowded = [[float(i if i < 13 else 10 * i * i)] for i in range(25)]
    yield "slow convergence", [crowded, list(range(13))]  # 12 of the medoids must move
    middle_last = [[float(x)] for x in sorted(range(100), key=lambda x: -abs(x - 49.5))]
    yield "many points", [middle_last, [0]]
    if terms.precision.is_double:
        yield "near ties", [[[0.0], [1.0], [1 + 1.5e-8], [1 + 3e-8], [2.0]], [1]]


def _medoids_differ(terms: Terms, points: Any, medoids: Any) -> bool:
    return len(points) > len(medoids) == len({tuple(points[row]) for row in medoids})


def _judge_kmedoids(answer: Any, terms: Terms, points: Any, medoids: Any) -> None:
    verify_kmedoids(answer, terms.precision, terms.space(points), None, len(medoids))


KMEDOIDS = Task(
    ("points", "medoids"), for_kmedoids, nothing_large, _medoids_differ, _judge_kmedoids,
    never_unique, takes_metric=True,
)  # fmt: skip
