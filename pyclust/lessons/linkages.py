"""Linkage: from distances between items to a distance between clusters.

    single      the least distance across      follows any shape, but chains through stray points
    complete    the greatest                   compact clusters of like width
    average     the mean                       a compromise, and the default
    hausdorff   how far any item is from the other cluster, at worst
    centroid    the distance between the means
    ward        sqrt(2 * the rise in SSE)      round clusters of like size, as in k-means
    weighted    like average, but the two halves of a merge count equally, whatever their sizes
    median      like centroid, in that same way

The last two depend on how each cluster was built, so only agnes.py can work them out.

>>> a, b = [[0], [2]], [[5], [11]]
>>> [linkage(a, b) for linkage in (single, complete, average, hausdorff, centroid)]
[3.0, 11.0, 7.0, 9.0, 7.0]

Centroid, median and Ward linkage speak of means, so they need Euclidean distance. Centroid, median
and Hausdorff can make a merge that is lower than the one before it: an inversion.

Cost: |a| * |b| distances, or one pass for those that use the means.
Conventions: Ward's heights are SciPy's, and R's "ward.D2".
Source: Zhou, section 9.6; Han, Kamber and Pei, section 10.3.2; Ward (1963).
"""

from collections.abc import Callable, Sequence
from math import dist, fsum, sqrt
from typing import Any

Cluster = Sequence[Any]
Distance = Callable[[Any, Any], float]


def single(a: Cluster, b: Cluster, distance: Distance = dist) -> float:
    return min(distance(x, y) for x in a for y in b)


def complete(a: Cluster, b: Cluster, distance: Distance = dist) -> float:
    return max(distance(x, y) for x in a for y in b)


def average(a: Cluster, b: Cluster, distance: Distance = dist) -> float:
    return fsum(distance(x, y) for x in a for y in b) / (len(a) * len(b))


def hausdorff(a: Cluster, b: Cluster, distance: Distance = dist) -> float:
    from_a = max(single([x], b, distance) for x in a)
    from_b = max(single(a, [y], distance) for y in b)
    return max(from_a, from_b)


def centroid(a: Cluster, b: Cluster) -> float:
    """The means are measured from one of the points, so that timestamps lose nothing."""

    def mean(cluster: Cluster) -> list[float]:
        return [fsum(x - o for x in xs) / len(xs) for xs, o in zip(zip(*cluster), a[0])]

    return dist(mean(a), mean(b))


def ward_factor(size_a: int, size_b: int) -> float:
    """Ward's distance over the distance between the means. It is 1 for two single points."""
    return sqrt(2 * size_a * size_b / (size_a + size_b))


def ward(a: Cluster, b: Cluster) -> float:
    return ward_factor(len(a), len(b)) * centroid(a, b)
