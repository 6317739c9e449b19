"""BIRCH, for data that is too large for a table of distances. The method is in lessons/birch.py.

>>> birch([[x % 7 + 100 * (x % 3)] for x in range(2100)], 3).centers
[(3.0,), (103.0,), (203.0,)]

Cost: the points are summed up as at most max(500, 4k) features, and then take 2 n k distances.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import starmap
from math import dist
from typing import Annotated, Any, NamedTuple

from ..core.checks import Point, Points
from ..core.labels import NOISE, first_appearance, groups, renumber
from ..core.options import as_amount, as_k
from ..core.results import ByRow, Centers
from ..dissimilarity.matrix import DistanceMatrix, check_size
from ..lessons.agnes import scipy_rows
from ..lessons.birch import Feature, scan, union
from ..lessons.kmeans import lloyd
from ..lessons.linkages import ward_factor
from ..neighbors.inputs import point_space
from ..neighbors.space import Space
from ..partition.kmeans import NearestCenter, Predictor
from ..partition.restarts import accelerated, one_run
from .agnes import merges
from .tree import Tree


@dataclass(frozen=True, repr=False)
class Birch(NearestCenter):
    """The result of birch. The points were summed up as `features` groups, within `threshold`."""

    centers: Centers[Point]
    threshold: float
    features: int


class BirchStep(NamedTuple):
    """The clusters that BIRCH would give if the data ended here. Rows not yet read are NOISE."""

    labels: ByRow[int]
    centers: Centers[Point]
    threshold: float
    features: int
    feature_sizes: list[int]
    feature_means: Annotated[list[Point], "points"]
    feature_radii: list[float]


def birch(points: Points, k: int, *, threshold: float | None = None) -> Birch:
    """k clusters from a few passes over the points."""
    space = point_space(points)
    k = as_k(k, space.count_distinct)
    return _finish(space, k, *_summaries(space, k, threshold)[-1])


def birch_steps(points: Points, k: int, *, threshold: float | None = None) -> Iterator[BirchStep]:
    """The state each time that the tree gets too full, and at the end.

    The tree holds 500 features, so a smaller table has only the last step.
    """
    space = point_space(points)
    k = as_k(k, space.count_distinct)

    def step(features: list[Feature], radius: float) -> BirchStep:
        read = space.subset(range(sum(feature.size for feature in features)))
        found = _finish(read, k, features, radius)
        labels = found.labels + [NOISE] * (len(space) - len(read))
        sizes, means, radii, _ = map(list, zip(*features))
        return BirchStep(labels, found.centers, radius, len(features), sizes, means, radii)

    return starmap(step, _summaries(space, k, threshold))


def _summaries(space: Space, k: int, threshold: Any) -> list[tuple[list[Feature], float]]:
    start = 0.0 if threshold is None else as_amount(threshold, "threshold", zero=True)
    check_size(min(most := max(500, 4 * k), len(space)))
    found = list(scan(space.items, start, most))
    if len(found[-1][0]) < k and start:  # the threshold was too wide to leave k
        found = list(scan(space.items, 0.0, most))
    return found


def _finish(space: Space, k: int, features: list[Feature], radius: float) -> Birch:
    k = min(k, space.count_distinct(k))  # the rows that a step has read may be too few
    means = cluster_features(features, k)
    means += [means[0]] * (k - len(means))  # with too few features, k-means will part these
    run = one_run(accelerated(space, lloyd), means, max_iter=1)
    predictor = Predictor(run.centers, first_appearance(run.labels), space.header)
    labels = renumber(run.labels)
    return Birch(labels, predictor.renumbered(), radius, len(features), _predictor=predictor)


def cluster_features(features: list[Feature], k: int) -> list[Point]:
    """The means of Ward's k clusters of features, or of each feature if there are fewer."""
    distances = (
        [dist(a.mean, b.mean) * ward_factor(a.size, b.size) for b in features[:i]]
        for i, a in enumerate(features)
    )
    matrix = DistanceMatrix.from_lower(n := len(features), distances)
    tree = Tree(scipy_rows(n, merges(matrix, "ward", [feature.size for feature in features])))
    clusters = groups(tree.cut(k=min(k, n)))
    return [reduce(union, [features[i] for i in rows]).mean for rows in clusters]
