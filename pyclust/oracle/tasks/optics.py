"""The task optics: f(points, min_points) gives the order of the walk, and reachabilities by row.

A walk may start anywhere, so no answer is unique as it stands. The printed answers are for code
that starts at row 0, and are those of the walks that then meet no tie. All have a min_points of 2,
since with more, the nearest neighbours of row 0 tie at its core distance.
"""

from collections.abc import Iterator
from typing import Any

from ..families import PointSet, RandomData, point_sets
from ..reachability import only_walk, verify_optics
from ..terms import Terms
from . import density_cases as shared
from .task import Inputs, Large, Task, Unique


def _inputs(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        for min_points in 2, 3, 4, 6:
            yield family, [points, min_points]


def _large(rng: RandomData, terms: Terms) -> Iterator[Large]:
    for family, about, points, min_points in shared.large_sets(rng, terms):
        yield Large(family, about, [points, min_points])


def _is_well_defined(terms: Terms, points: PointSet, min_points: int) -> bool:
    return min_points > 1 and len(points) >= shared.needed(terms, min_points)


def _judge(answer: Any, terms: Terms, points: PointSet, min_points: int) -> None:
    verify_optics(answer, shared.nearby_of(terms, points), shared.needed(terms, min_points))


def _unique(terms: Terms, points: PointSet, min_points: int) -> Unique | None:
    nearby = shared.nearby_of(terms, points)
    walk = only_walk(nearby, shared.needed(terms, min_points))
    if not walk or nearby.least_error > nearby.rtol * min(walk[1]):  # no share of it would do
        return None
    return Unique(list(walk), nearby.rtol * (2 if nearby.least_error else 1))


OPTICS = Task(
    ("points", "min_points"), _inputs, _large, _is_well_defined, _judge, _unique,
    ("excludes_self",), takes_metric=True,
)  # fmt: skip
