"""The task hdbscan: f(points, min_cluster_size, min_points) gives labels, with -1 for noise.

Clusters are selected by stability (excess of mass), and the root is never one. No case has so many
copies of a point that a stability is infinite, for libraries choose differently there.
"""

from collections.abc import Iterator
from typing import Any

from ..density_tree import DensityTree
from ..families import PointSet, RandomData, point_sets, scaled
from ..stability import only_labels, verify_hdbscan
from ..terms import Terms
from . import density_cases as shared
from .task import Inputs, Large, Task, Unique

SETTINGS = (2, 1), (2, 2), (3, 2), (2, 3), (3, 3), (4, 3), (5, 5)  # min_cluster_size, min_points


def _inputs(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        for size, min_points in SETTINGS:
            if 2 * size <= len(points) or size == 2:  # with fewer points, all is plainly noise
                yield family, [points, size, min_points]
    for points, size, min_points in _nested(rng):
        yield "nested", [shared.laid_out(terms, points)[0], size, min_points]
    # Two groups and a lone point, which ties with one group but must not join the other.
    across = [[2.0, 1.0], [4.0, 2.0], [2.0, 2.0], [1.0, 1.0], [0.0, 0.0], [4.0, 3.0], [3.0, 3.0]]
    for points in across, across[::-1]:
        yield "ties", [shared.laid_out(terms, points)[0], 2, 2]
    # Two pairs with a gap g between them are born at eps 8. Together they have a stability of
    # 4/g - 4/8, and apart one of 4 - 4/g. So they are kept together up to g = 16/9.
    nudge = 1000 * float(terms.precision.rtol)
    for gap in 16 / 9 * (1 - nudge), 16 / 9 * (1 + nudge):
        line = [[x] for x in (-9.0, -8.0, 0.0, 1.0, 1 + gap, 2 + gap)]
        yield "near ties", [shared.laid_out(terms, line)[0], 2, 1]
        if terms.metric not in ("cosine", "haversine"):  # here all stabilities are tiny
            yield "huge units", [scaled(line, 2.0 ** (terms.precision.bits - 3)), 2, 1]


def _nested(rng: RandomData) -> Iterator[tuple[PointSet, int, int]]:
    """Groups of groups on a line, with gaps at which either level may be the more stable."""
    for size, min_points in SETTINGS * 3:
        line = [0.0]
        for i in range(1, 8 * (size + 1)):
            level = sum(i % ((size + 1) * groups) == 0 for groups in (1, 2, 4))
            line.append(round(line[-1] + (0.5 + rng.share()) * (1 + level * min_points), 3))
        yield rng.shuffled([[x] for x in line]), size, min_points


def _large(rng: RandomData, terms: Terms) -> Iterator[Large]:
    for family, about, points, min_points in shared.large_sets(rng, terms):
        yield Large(family, about, [points, min_points + 1, min_points])


def _tree(terms: Terms, points: PointSet, min_cluster_size: int, min_points: int) -> DensityTree:
    nearby = shared.nearby_of(terms, points)
    return DensityTree(nearby, min_cluster_size, shared.needed(terms, min_points))


def _is_well_defined(terms: Terms, points: PointSet, size: int, min_points: int) -> bool:
    has_enough = len(points) >= max(size, shared.needed(terms, min_points))
    return has_enough and _tree(terms, points, size, min_points).is_finite


def _judge(answer: Any, terms: Terms, *arguments: Any) -> None:
    verify_hdbscan(answer, _tree(terms, *arguments))


def _unique(terms: Terms, *arguments: Any) -> Unique | None:
    labels = only_labels(_tree(terms, *arguments))
    return None if labels is None else Unique(labels)


HDBSCAN = Task(
    ("points", "min_cluster_size", "min_points"), _inputs, _large, _is_well_defined, _judge,
    _unique, ("excludes_self",), takes_metric=True,
)  # fmt: skip
