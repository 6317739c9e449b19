"""BIRCH, for data that is too large for a table of distances. The method is in lessons/birch.py.

>>> birch([[x % 7 + 100 * (x % 3)] for x in range(2100)], 3).centers
[(3.0,), (103.0,), (203.0,)]

Cost: the points are summed up as at most max(500, 4k) features, and then take 2 n k distances.
"""

from dataclasses import dataclass
from functools import reduce
from math import dist

from ..core.checks import Point, Points
from ..core.labels import first_appearance, groups, renumber
from ..core.options import as_amount, as_k
from ..core.results import Centers
from ..dissimilarity.matrix import DistanceMatrix, check_size
from ..lessons.agnes import scipy_rows
from ..lessons.birch import Feature, summarize, union
from ..lessons.kmeans import lloyd
from ..lessons.linkages import ward_factor
from ..neighbors.inputs import point_space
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


def birch(points: Points, k: int, *, threshold: float | None = None) -> Birch:
    """k clusters from a few passes over the points."""
    space = point_space(points)
    k = as_k(k, space.count_distinct)
    start = 0.0 if threshold is None else as_amount(threshold, "threshold", zero=True)
    check_size(min(most := max(500, 4 * k), len(space)))
    features, radius = summarize(space.items, start, most)
    if len(features) < k and start:  # the threshold was too wide to leave k
        features, radius = summarize(space.items, 0.0, most)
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
