"""The internal indices, straight from their definitions.

Each takes the clusters as lists of points. Those that measure from a mean also take `drift`, how
far off a stored mean may be, and give the value with every error working one way. So the true
value is at drift 0, and a fair answer lies between those at -drift and +drift.

>>> dunn([[[Decimal(0)], [Decimal(2)]], [[Decimal(10)]]], ZERO)
Decimal('4')

A definition that does not settle some input raises an ArithmeticError there.
"""

from collections import Counter
from decimal import Decimal
from itertools import combinations, product

from .exact_distances import correlation_distance, euclidean
from .precision import INFINITY, ZERO, Vector, average, mean_of, total

Clusters = list[list[Vector]]


def silhouette(clusters: Clusters, drift: Decimal) -> Decimal:
    scores = []
    for own in clusters:
        for x in own:
            b = min(
                average(euclidean(x, y) for y in other) for other in clusters if other is not own
            )
            a = total(euclidean(x, y) for y in own) / (len(own) - 1) if own[1:] else None
            scores.append(ZERO if a is None else (b - a) / max(a, b))
    return average(scores)


def dunn(clusters: Clusters, drift: Decimal) -> Decimal:
    gap = min(euclidean(x, y) for a, b in combinations(clusters, 2) for x, y in product(a, b))
    return gap / max(euclidean(x, y) for own in clusters for x, y in product(own, own))


def sse(clusters: Clusters, drift: Decimal) -> Decimal:
    means = map(mean_of, clusters)
    errors = (euclidean(x, m) for own, m in zip(clusters, means) for x in own)
    return total(max(error + drift, ZERO) ** 2 for error in errors)


def calinski_harabasz(clusters: Clusters, drift: Decimal) -> Decimal:
    middle = mean_of([x for own in clusters for x in own])
    n, k = sum(map(len, clusters)), len(clusters)
    between = total(
        len(own) * max(euclidean(mean_of(own), middle) + 2 * drift, ZERO) ** 2 for own in clusters
    )
    return between / (k - 1) / (sse(clusters, -drift) / (n - k))


def davies_bouldin(clusters: Clusters, drift: Decimal) -> Decimal:
    means = list(map(mean_of, clusters))
    scatters = [average(euclidean(x, m) for x in own) for own, m in zip(clusters, means)]

    def overlap(i: int, j: int) -> Decimal:
        if (apart := euclidean(means[i], means[j])) == 0 and scatters[i] + scatters[j] > 0:
            return INFINITY
        return (scatters[i] + scatters[j] + 2 * drift) / max(apart - 2 * drift, ZERO)

    everyone = range(len(clusters))
    return average(max(overlap(i, j) for j in everyone if j != i) for i in everyone)


def dbcv(clusters: Clusters, drift: Decimal) -> Decimal:
    spines = list(map(_spine, clusters))
    scores = []
    for own, (inner, sparseness) in zip(clusters, spines):
        others = [pair for spine in spines if spine[0] is not inner for pair in spine[0]]
        separation = min(max(euclidean(x, y), p, q) for (x, p), (y, q) in product(inner, others))
        scores += [(separation - sparseness) / max(separation, sparseness)] * len(own)
    return average(scores)


def _spine(points: list[Vector]) -> tuple[list[tuple[Vector, Decimal]], Decimal]:
    """A cluster's inner points with their core distances, and its longest inner edge (Kruskal)."""
    power, rows = len(points[0]), range(len(points))
    crowding = [average(1 / euclidean(x, y) ** power for y in points if y is not x) for x in points]
    cores = [value ** (Decimal(-1) / power) for value in crowding]
    lengths = (
        (max(euclidean(points[i], points[j]), cores[i], cores[j]), i, j)
        for i, j in combinations(rows, 2)
    )
    joined, tree = {(i, i): ZERO for i in rows}, []  # the length at which two points were joined
    for length, i, j in sorted(lengths):
        if (i, j) not in joined:
            sides = [[a for a, b in joined if b == end] for end in (i, j)]
            joined |= {pair: length for a, b in product(*sides) for pair in ((a, b), (b, a))}
            tree.append((length, i, j))
        elif length <= joined[i, j] * Decimal("1.001"):
            raise ArithmeticError("another tree is as short")
    degrees = Counter(end for _, *ends in tree for end in ends)
    edges = [length for length, i, j in tree if degrees[i] > 1 and degrees[j] > 1]
    if not edges:
        raise ArithmeticError("the tree has no inner edge")
    return [(points[i], cores[i]) for i in rows if degrees[i] > 1], max(edges)


def cophenetic_correlation(merges: list[Vector], points: list[Vector]) -> Decimal:
    leaves, heights, distances = [[x] for x in points], [], []
    for left, right, height, _ in merges:
        leaves.append(leaves[int(left)] + leaves[int(right)])
        for x, y in product(leaves[int(left)], leaves[int(right)]):
            heights.append(height)
            distances.append(euclidean(x, y))
    return 1 - correlation_distance(heights, distances)


INTERNAL = {f.__name__: f for f in (silhouette, dunn, sse, calinski_harabasz, davies_bouldin, dbcv)}
