"""The internal validity indices, straight from their definitions. DBCV is in density_validity.py.

Each takes the clusters as lists of points. Most also take `error`, how far a stored mean or a
distance may be from the true one, and give the value that results if every such error pushes the
index the same way. So the true value is at an error of 0, and an acceptable answer lies between the
values at -error and +error.

Copies of a point are measured once, and the indices that read every pair of points take their
distances in floats. That makes thousands of points affordable. Those indices take a list of errors,
and give the value at each, so that they read the pairs only once.

>>> dunn([[(0,), (2,)], [(10,)]], dist, errors=[0.0, 1.0])
[4.0, 9.0]

Where an index is undefined, its function raises an ArithmeticError.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import chain, combinations, repeat
from math import dist, fsum
from statistics import correlation
from typing import TypeVar

from .density_validity import dbcv
from .exact_distances import euclidean
from .precision import INFINITY, ZERO, Matrix, average, mean_of, total

Clusters = list[Matrix]
Item = TypeVar("Item", bound=Hashable)


# The indices that read every pair of points


def silhouette(
    clusters: list[list[Item]], distance: Callable[[Item, Item], float], errors: list[float]
) -> list[float]:
    """The mean of the points' silhouette widths."""
    by_point = silhouette_widths(clusters, distance, errors)
    return [fsum(widths) / len(widths) for widths in zip(*by_point)]


def silhouette_widths(
    clusters: list[list[Item]], distance: Callable[[Item, Item], float], errors: list[float]
) -> list[list[float]]:
    """For each point, cluster by cluster, its width (b - a) / max(a, b) at each of the errors.

    Here a is its mean distance to the other points of its cluster, and b is its mean distance to
    the points of the nearest other cluster. A point that is alone in a cluster has the width 0.
    """
    to_clusters = _mean_distances(clusters, distance)
    by_point = []
    for j, own in enumerate(clusters):
        if len(own) == 1:
            by_point.append([0.0] * len(errors))
            continue
        for x in own:
            means = to_clusters[x]
            a = means[j] * len(own) / (len(own) - 1)  # this takes the point itself out of the mean
            b = min(means[:j] + means[j + 1 :])
            by_point.append([_width(a, b, error) for error in errors])
    return by_point


def _width(a: float, b: float, error: float) -> float:
    """The silhouette width, if a is too small by the error and b is too large by it."""
    a = max(a - error, 0)
    b = max(b + error, 0)
    return (b - a) / max(a, b)


def _mean_distances(
    clusters: list[list[Item]], distance: Callable[[Item, Item], float]
) -> dict[Item, tuple[float, ...]]:
    """For each distinct point, its mean distance to the points of each cluster."""
    distinct = list(dict.fromkeys(chain.from_iterable(clusters)))
    to_distinct = {x: list(map(distance, repeat(x), distinct)) for x in distinct}
    by_cluster = []
    for own in clusters:
        rows = [to_distinct[x] for x in own]
        by_cluster.append([fsum(column) / len(own) for column in zip(*rows)])
    by_point = zip(*by_cluster)
    return dict(zip(distinct, by_point))


def dunn(
    clusters: list[list[Item]], distance: Callable[[Item, Item], float], errors: list[float]
) -> list[float]:
    """The least distance between two clusters, over the greatest distance within one."""
    between = []
    within = []
    earlier: list[Item] = []  # the distinct points of the clusters before this one
    for cluster in clusters:
        own = set(cluster)
        for x in own:
            to_own = map(distance, repeat(x), own)
            within.append(max(to_own))
            if earlier:
                to_earlier = map(distance, repeat(x), earlier)
                between.append(min(to_earlier))
        earlier.extend(own)
    separation = min(between)
    diameter = max(within)
    return [max(separation + error, 0) / max(diameter - error, 0) for error in errors]


def cophenetic_correlation(merges: Matrix, points: Matrix) -> Decimal:
    """The correlation, over all pairs, of their distance and the height at which they are joined.

    `merges` is a SciPy linkage matrix.
    """
    leaves = [[tuple(map(float, x))] for x in points]  # the points under each node
    heights: list[float] = []
    distances: list[float] = []
    for left, right, height, _ in merges:
        # The outer loop is over the smaller half, which is quicker.
        smaller, larger = sorted([leaves[int(left)], leaves[int(right)]], key=len)
        leaves.append(smaller + larger)
        heights.extend([float(height)] * (len(smaller) * len(larger)))
        for x in smaller:
            distances.extend(map(dist, repeat(x), larger))
    if not heights or min(heights) == max(heights) or min(distances) == max(distances):
        raise ArithmeticError("a constant has no correlation")
    return Decimal.from_float(correlation(heights, distances))


# The indices that measure from the clusters' means


def sse(clusters: Clusters, error: Decimal) -> Decimal:
    """The sum of the squared distances from the points to the means of their clusters."""
    result = ZERO
    for own in clusters:
        for residual, copies in _residuals(own):
            result += copies * max(residual + error, ZERO) ** 2
    return result


def calinski_harabasz(clusters: Clusters, error: Decimal) -> Decimal:
    """(between / (k - 1)) / (within / (n - k)), of the sums of squares of k clusters."""
    points = list(chain.from_iterable(clusters))
    n = len(points)
    k = len(clusters)
    grand_mean = mean_of(points)
    between = ZERO
    for own in clusters:
        offset = euclidean(mean_of(own), grand_mean) + 2 * error  # each of two means may be off
        between += len(own) * max(offset, ZERO) ** 2
    within = sse(clusters, -error)
    return between / (k - 1) / (within / (n - k))


def davies_bouldin(clusters: Clusters, error: Decimal) -> Decimal:
    """The mean, over the clusters, of each one's largest overlap with another.

    The overlap of two clusters is the sum of their scatters, over the distance between their means.
    """
    scatters = [_scatter(own) for own in clusters]
    means = tuple(tuple(mean_of(own)) for own in clusters)  # as tuples, which can be cached
    largest = [-INFINITY] * len(clusters)
    for (i, j), gap in _gaps(means).items():
        both_scatters = scatters[i] + scatters[j]
        if gap == 0 and both_scatters > 0:
            return INFINITY
        overlap = (both_scatters + 2 * error) / max(gap - 2 * error, ZERO)
        largest[i] = max(largest[i], overlap)
        largest[j] = max(largest[j], overlap)
    return average(largest)


def _residuals(points: Matrix) -> list[tuple[Decimal, int]]:
    """Each distinct point's distance from the mean, and the number of its copies."""
    mean = mean_of(points)
    counts = Counter(map(tuple, points))
    return [(euclidean(x, mean), copies) for x, copies in counts.items()]


def _scatter(points: Matrix) -> Decimal:
    """The mean distance of the points from their mean."""
    return total(residual * copies for residual, copies in _residuals(points)) / len(points)


@lru_cache(maxsize=1)  # they are the same at each error
def _gaps(means: Sequence[Sequence[Decimal]]) -> dict[tuple[int, int], Decimal]:
    """The distance between every two means."""
    pairs = combinations(range(len(means)), 2)
    return {(i, j): euclidean(means[i], means[j]) for i, j in pairs}


# The indices of labelled points, by the arguments that they take.
FROM_PAIRS = {"silhouette": silhouette, "dunn": dunn}
FROM_MEANS = {"sse": sse, "calinski_harabasz": calinski_harabasz, "davies_bouldin": davies_bouldin}
INTERNAL: dict[str, Callable[..., object]] = {**FROM_PAIRS, **FROM_MEANS, "dbcv": dbcv}
