"""The internal validity indices, straight from their definitions.

Each takes the clusters as lists of points. Those that measure from a mean also take `error`, how
far a stored mean may be from the true one, and give the value that results if every such error
pushes the index the same way. So the true value is at an error of 0, and an acceptable answer lies
between the values at -error and +error.

>>> dunn([[[Decimal(0)], [Decimal(2)]], [[Decimal(10)]]])
Decimal('4')

Where an index is undefined, its function raises an ArithmeticError.
"""

from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from itertools import combinations, product

from .exact_distances import correlation_distance, euclidean
from .precision import INFINITY, ZERO, Matrix, Vector, average, mean_of, total

Clusters = list[Matrix]


def silhouette(clusters: Clusters) -> Decimal:
    scores = []
    for own in clusters:
        others = [other for other in clusters if other is not own]
        for x in own:
            b = min(average(euclidean(x, y) for y in other) for other in others)
            a = total(euclidean(x, y) for y in own) / (len(own) - 1) if own[1:] else None
            scores.append(ZERO if a is None else (b - a) / max(a, b))
    return average(scores)


def dunn(clusters: Clusters) -> Decimal:
    between = [euclidean(x, y) for a, b in combinations(clusters, 2) for x, y in product(a, b)]
    within = [euclidean(x, y) for own in clusters for x, y in product(own, own)]
    return min(between) / max(within)


def sse(clusters: Clusters, error: Decimal) -> Decimal:
    means = map(mean_of, clusters)
    residuals = (euclidean(x, mean) for own, mean in zip(clusters, means) for x in own)
    return total(max(residual + error, ZERO) ** 2 for residual in residuals)


def calinski_harabasz(clusters: Clusters, error: Decimal) -> Decimal:
    grand_mean = mean_of([x for own in clusters for x in own])
    n, k = sum(map(len, clusters)), len(clusters)
    offsets = [max(euclidean(mean_of(own), grand_mean) + 2 * error, ZERO) for own in clusters]
    between = total(len(own) * offset**2 for own, offset in zip(clusters, offsets))
    return between / (k - 1) / (sse(clusters, -error) / (n - k))


def davies_bouldin(clusters: Clusters, error: Decimal) -> Decimal:
    means = list(map(mean_of, clusters))
    scatters = [average(euclidean(x, m) for x in own) for own, m in zip(clusters, means)]

    def overlap(i: int, j: int) -> Decimal:
        if (apart := euclidean(means[i], means[j])) == 0 and scatters[i] + scatters[j] > 0:
            return INFINITY
        return (scatters[i] + scatters[j] + 2 * error) / max(apart - 2 * error, ZERO)

    indices = range(len(clusters))
    return average(max(overlap(i, j) for j in indices if j != i) for i in indices)


def dbcv(clusters: Clusters) -> Decimal:
    trees = list(map(_internal_nodes, clusters))
    scores = []
    for own, (nodes, sparseness) in zip(clusters, trees):
        others = [pair for tree in trees if tree[0] is not nodes for pair in tree[0]]
        separation = min(max(euclidean(x, y), p, q) for (x, p), (y, q) in product(nodes, others))
        scores += [(separation - sparseness) / max(separation, sparseness)] * len(own)
    return average(scores)


def _internal_nodes(points: Matrix) -> tuple[list[tuple[Vector, Decimal]], Decimal]:
    """The internal nodes of a cluster's minimum spanning tree, and its longest internal edge.

    Each node comes with its core distance. The tree is found by Kruskal's algorithm.
    """
    power, rows = len(points[0]), range(len(points))
    density = [average(1 / euclidean(x, y) ** power for y in points if y is not x) for x in points]
    cores = [value ** (Decimal(-1) / power) for value in density]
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
            raise ArithmeticError("the minimum spanning tree is not unique")
    degrees = Counter(end for _, *ends in tree for end in ends)
    edges = [length for length, i, j in tree if degrees[i] > 1 and degrees[j] > 1]
    if not edges:
        raise ArithmeticError("the tree has no internal edge")
    return [(points[i], cores[i]) for i in rows if degrees[i] > 1], max(edges)


def cophenetic_correlation(merges: Matrix, points: Matrix) -> Decimal:
    leaves, heights, distances = [[x] for x in points], [], []
    for left, right, height, _ in merges:
        leaves.append(leaves[int(left)] + leaves[int(right)])
        for x, y in product(leaves[int(left)], leaves[int(right)]):
            heights.append(height)
            distances.append(euclidean(x, y))
    return 1 - correlation_distance(heights, distances)


_FUNCTIONS = (silhouette, dunn, sse, calinski_harabasz, davies_bouldin, dbcv)
INTERNAL: dict[str, Callable[..., Decimal]] = {f.__name__: f for f in _FUNCTIONS}
