"""The task optics: f(points, min_points) gives the order of the walk, and reachabilities by row.

A walk may start anywhere, so no answer is unique as it stands. The printed answers are for code
that starts at row 0, and are those of the walks that then meet no tie. All have a min_points of 2,
since with more, the nearest neighbours of row 0 tie at its core distance.

With fewer points than min_points no point is core, so every reachability is infinite. Some
libraries refuse such input, as scikit-learn does, and that is legal too. A crash is not.
"""

from collections.abc import Iterator

from ..families import PointSet, RandomData, point_sets
from ..reachability import only_walk, verify_optics
from ..terms import Terms
from .density_cases import (
    GROUP_SIZES,
    few_points,
    is_refusal,
    large_sets,
    min_points_for,
    nearby_of,
    needed,
    two_dense_groups,
    with_copies,
)
from .task import QUADRATIC, Inputs, Large, Task, Unique


def _inputs(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        for min_points in (2, 3, 4, 6):
            if needed(terms, min_points) <= len(points):
                yield family, [points, min_points]

    for points in few_points(rng, terms):
        n = len(points)
        yield "smallest", [points, min_points_for(terms, n)]
        for neighbors in (n + 1, 3 * n):
            yield "too few points", [points, min_points_for(terms, neighbors)]

    # A search that is limited to one group misses the step to the other. With the second setting,
    # it also misses the neighbour that gives the core distance.
    for size in GROUP_SIZES:
        points = two_dense_groups(rng, terms, size)
        yield "dense groups", [points, 3]
        yield "dense groups", [points, min_points_for(terms, size + 1)]

    yield "duplicates", [with_copies(rng, terms, {3: 5}), 3]
    yield "duplicates", [with_copies(rng, terms, {0: 45, 1: 1, 5: 45}), 3]


def _large(rng: RandomData, terms: Terms) -> Iterator[Large]:
    for family, about, points, min_points in large_sets(rng, terms):
        yield Large(family, about, [points, min_points])


def _is_well_defined(terms: Terms, points: PointSet, min_points: int) -> bool:
    least_points = 2 if terms.version >= 3 else needed(terms, min_points)
    return min_points > 1 and len(points) >= least_points


def _judge(answer: object, terms: Terms, points: PointSet, min_points: int) -> None:
    has_too_few = len(points) < needed(terms, min_points)
    if terms.version >= 3 and has_too_few and is_refusal(answer):
        return
    verify_optics(answer, nearby_of(terms, points), needed(terms, min_points))


def _unique(terms: Terms, points: PointSet, min_points: int) -> Unique | None:
    nearby = nearby_of(terms, points)
    walk = only_walk(nearby, needed(terms, min_points))
    if walk is None:
        return None
    order, reachability = walk
    if nearby.least_error == 0:
        return Unique([order, reachability], nearby.rtol)
    # An angle may also be off by a fixed amount. A second rtol must cover that in every distance.
    if nearby.least_error > nearby.rtol * min(reachability):
        return None
    return Unique([order, reachability], 2 * nearby.rtol)


OPTICS = Task(
    parameters=("points", "min_points"),
    inputs=_inputs,
    large=_large,
    is_well_defined=_is_well_defined,
    judge=_judge,
    unique=_unique,
    variants=("excludes_self",),
    takes_metric=True,
    medium_rows=QUADRATIC,
)
