"""The internal validity indices, straight from their definitions.

Each takes the clusters as lists of points. Most also take `error`, how far a stored mean or a
distance may be from the true one, and give the value that results if every such error pushes the
index the same way. So the true value is at an error of 0, and an acceptable answer lies between the
values at -error and +error.

Copies of a point are measured once, and the indices that read every pair of points take their
distances in floats. That makes thousands of points affordable.

>>> dunn([[(0,), (2,)], [(10,)]], dist, [0.0, 1.0])
[4.0, 9.0]

Where an index is undefined, its function raises an ArithmeticError.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import combinations, product, repeat
from math import dist, fsum
from statistics import correlation
from typing import Any

from .exact_distances import euclidean
from .precision import INFINITY, ZERO, Matrix, Vector, average, mean_of, total
from .rounded_distances import Distance

Clusters = list[Matrix]


def silhouette(clusters: list[list[Any]], distance: Distance, errors: list[float]) -> list[float]:
    """The value at each of the errors."""
    distinct = list(dict.fromkeys(x for own in clusters for x in own))
    row_of = {x: list(map(distance, repeat(x), distinct)) for x in distinct}.__getitem__
    # For each cluster, the mean distance to it from each of the distinct points.
    means = [[fsum(column) / len(own) for column in zip(*map(row_of, own))] for own in clusters]
    to_clusters, scores = dict(zip(distinct, zip(*means))), []
    for j, own in enumerate(clusters):
        for x, copies in Counter(own).items() if len(own) > 1 else ():  # a lone point scores 0
            to = to_clusters[x]
            a, b = to[j] * len(own) / (len(own) - 1), min(to[:j] + to[j + 1 :])
            pushed = [(max(a - error, 0), max(b + error, 0)) for error in errors]
            scores.append([copies * (far - near) / max(near, far) for near, far in pushed])
    return [fsum(column) / sum(map(len, clusters)) for column in zip(*scores)]


def dunn(clusters: list[list[Any]], distance: Distance, errors: list[float]) -> list[float]:
    """The value at each of the errors."""
    earlier, between, within = list[Any](), list[float](), list[float]()
    for own in map(set, clusters):
        between += [min(map(distance, repeat(x), earlier)) for x in own if earlier]
        within += [max(map(distance, repeat(x), own)) for x in own]
        earlier += own
    return [max(min(between) + error, 0) / max(max(within) - error, 0) for error in errors]


def _residuals(points: Matrix) -> list[tuple[Decimal, int]]:
    """Each distinct point's distance from the mean, and the number of its copies."""
    mean = mean_of(points)
    return [(euclidean(list(x), mean), copies) for x, copies in Counter(map(tuple, points)).items()]


def sse(clusters: Clusters, error: Decimal) -> Decimal:
    residuals = (pair for own in clusters for pair in _residuals(own))
    return total(copies * max(residual + error, ZERO) ** 2 for residual, copies in residuals)


def calinski_harabasz(clusters: Clusters, error: Decimal) -> Decimal:
    grand_mean = mean_of([x for own in clusters for x in own])
    n, k = sum(map(len, clusters)), len(clusters)
    offsets = [max(euclidean(mean_of(own), grand_mean) + 2 * error, ZERO) for own in clusters]
    between = total(len(own) * offset**2 for own, offset in zip(clusters, offsets))
    return between / (k - 1) / (sse(clusters, -error) / (n - k))


def davies_bouldin(clusters: Clusters, error: Decimal) -> Decimal:
    scatters = [total(r * copies for r, copies in _residuals(own)) / len(own) for own in clusters]
    worst = [-INFINITY] * len(clusters)
    for i, j, apart in _gaps(tuple(tuple(mean_of(own)) for own in clusters)):
        if apart == 0 and scatters[i] + scatters[j] > 0:
            return INFINITY
        overlap = (scatters[i] + scatters[j] + 2 * error) / max(apart - 2 * error, ZERO)
        worst[i], worst[j] = max(worst[i], overlap), max(worst[j], overlap)
    return average(worst)


@lru_cache(maxsize=1)  # they are the same at each error
def _gaps(means: Sequence[Vector]) -> list[tuple[int, int, Decimal]]:
    return [(i, j, euclidean(x, y)) for (i, x), (j, y) in combinations(enumerate(means), 2)]


def dbcv(clusters: Clusters) -> Decimal:
    trees = list(map(_internal_nodes, clusters))
    nodes = [[(tuple(map(float, x)), float(core)) for x, core in tree[0]] for tree in trees]
    scores = []
    for own, inside, (_, sparseness) in zip(clusters, nodes, trees):
        outside = [node for other in nodes if other is not inside for node in other]
        least = min(max(dist(x, y), p, q) for (x, p), (y, q) in product(inside, outside))
        separation = Decimal.from_float(least)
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
    leaves = [[tuple(map(float, x))] for x in points]
    heights, distances = list[float](), list[float]()
    for left, right, height, _ in merges:
        xs, ys = sorted((leaves[int(left)], leaves[int(right)]), key=len)
        leaves.append(xs + ys)
        heights += [float(height)] * (len(xs) * len(ys))
        for x in xs:
            distances += map(dist, repeat(x), ys)
    if min(heights, default=0) == max(heights, default=0) or min(distances) == max(distances):
        raise ArithmeticError("a constant has no correlation")
    return Decimal.from_float(correlation(heights, distances))


_FUNCTIONS = (silhouette, dunn, sse, calinski_harabasz, davies_bouldin, dbcv)
INTERNAL: dict[str, Callable[..., Any]] = {f.__name__: f for f in _FUNCTIONS}
