"""Internal indices that measure from the clusters' means.

All three ask how far points lie from their own mean, and two of them set that against how far
the means lie from each other. Like k-means, they favour round clusters.

    SSE                 W = sum over points of |x - mean of its cluster|^2          lower is better
    Calinski-Harabasz   (B / (k - 1)) / (W / (n - k)), where
                        B = sum over clusters of size * |mean - overall mean|^2     higher is better
    Davies-Bouldin      mean over clusters i of the largest, over j, of
                        (scatter i + scatter j) / |mean i - mean j|                 lower is better

The scatter of a cluster is the mean distance to its "centroid", as Davies and Bouldin have it, or
the mean "pairwise" distance between its points, as in Zhou's book.

>>> points, labels = [[0], [2], [10], [12]], [0, 0, 1, 1]
>>> sse(points, labels), calinski_harabasz(points, labels), davies_bouldin(points, labels)
(4.0, 50.0, 0.2)

Cost: a few passes over the points, and k^2 distances for Davies-Bouldin. Its "pairwise" scatter
needs every distance within a cluster.
Conventions: two clusters with the same mean make Davies-Bouldin infinite. Clusters with no
scatter at all make Calinski-Harabasz infinite, unless they coincide.
Source: Zhou, section 9.2; Calinski and Harabasz (1974); Davies and Bouldin (1979).
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, starmap
from math import comb, dist, fsum, hypot, inf, sqrt

Points = Sequence[Sequence[float]]
Labels = Sequence[Hashable]


class Cluster:
    """Some points and their mean.

    A float cannot hold the mean of timestamps finely enough, so each column's is kept in two parts:
    the rounded mean, and the remainder.
    """

    def __init__(self, points: Points) -> None:
        self.points, size = points, len(points)
        self.columns = [[point[u] for point in points] for u in range(len(points[0]))]
        means = [xs[0] if xs.count(xs[0]) == size else fsum(xs) / size for xs in self.columns]
        self.mean = [(m, fsum(xs + [-m] * size) / size) for xs, m in zip(self.columns, means)]

    def errors(self) -> Iterator[list[float]]:
        """For each column, every value less the mean."""
        for column, (rounded, remainder) in zip(self.columns, self.mean):
            yield [x - rounded - remainder for x in column]

    def distance(self, other: "Cluster") -> float:
        """Between the two means."""
        return hypot(*[(a - b) + (r - s) for (a, r), (b, s) in zip(self.mean, other.mean)])

    def scatter(self, kind: str) -> float:
        if kind == "centroid":
            return fsum(map(hypot, *self.errors())) / len(self.points)
        pairs = comb(len(self.points), 2)
        return fsum(starmap(dist, combinations(self.points, 2))) / pairs if pairs else 0.0


def clusters_of(points: Points, labels: Labels) -> list[Cluster]:
    members = defaultdict(list)
    for point, label in zip(points, labels):
        members[label].append(point)
    return [Cluster(own) for own in members.values()]


def sse(points: Points, labels: Labels) -> float:
    """The sum of squared errors, which k-means tries to lower. It falls as k grows."""
    clusters = clusters_of(points, labels)
    return fsum([x * x for cluster in clusters for column in cluster.errors() for x in column])


def root_sse(clusters: list[Cluster]) -> float:
    """The square root of the SSE. hypot finds it without squaring, which would lose tiny units."""
    return hypot(*[hypot(*column) for cluster in clusters for column in cluster.errors()])


def calinski_harabasz(points: Points, labels: Labels) -> float:
    """The variance between clusters over the variance within them."""
    clusters, whole = clusters_of(points, labels), Cluster(points)
    n, k, root_w = len(points), len(clusters), root_sse(clusters)
    root_b = hypot(*[sqrt(len(cluster.points)) * cluster.distance(whole) for cluster in clusters])
    if root_w == 0:
        return inf if root_b else 0.0
    return (root_b / root_w) * (root_b / root_w) * (n - k) / (k - 1)


def davies_bouldin(points: Points, labels: Labels, scatter: str = "centroid") -> float:
    """How much each cluster overlaps its worst neighbour, on average."""
    clusters = clusters_of(points, labels)
    scatters = [cluster.scatter(scatter) for cluster in clusters]
    largest = [0.0] * len(clusters)
    for i, j in combinations(range(len(clusters)), 2):
        apart = clusters[i].distance(clusters[j])
        overlap = (scatters[i] + scatters[j]) / apart if apart else inf
        largest[i], largest[j] = max(largest[i], overlap), max(largest[j], overlap)
    return fsum(overlap / len(clusters) for overlap in largest)
