"""The test cases for the clustering methods and the validity indices.

Each function takes the sets of points in families.py, adds initial centres, labels or parameters,
and yields a family's name with the arguments for one call. Some families belong to one task:
"boundaries" and "bridges" to DBSCAN, "slow convergence" to k-means, and so on.
"""

from collections.abc import Iterator
from itertools import combinations
from math import dist
from typing import Any

from .families import PointSet, RandomData, point_sets, scaled
from .precision import Precision

Inputs = Iterator[tuple[str, list[Any]]]


def _distinct_rows(rng: RandomData, points: PointSet, k: int) -> list[int]:
    """Up to k rows that hold different points."""
    distinct = list({tuple(point): row for row, point in enumerate(points)}.values())
    return [distinct[i] for i in rng.sample(len(distinct), min(k, len(distinct)))]


def for_kmeans(rng: RandomData, precision: Precision) -> Inputs:
    for family, points in point_sets(rng, precision):
        for k in (2, 3, 4, 5) if len(points) < 50 else (1, 3, 7, 12):
            yield family, [points, [points[row] for row in _distinct_rows(rng, points, k)]]
    # Centres that start at one end of a line spread along it by a point or two a round. The far
    # point makes their moves look small beside the whole, which fools a relative tolerance. With
    # two far points in one cluster, the changes in the SSE look small too.
    line = [[i + i * i / 400] for i in range(99)]
    for k in 4, 5, 6, 8, 10, 12, 16:
        yield "slow convergence", [line, line[:k]]
        yield "slow convergence", [[*line, [1e5]], [*line[:k], [1e5]]]
        yield "slow convergence", [[*line[:98], [1e7], [1.1e7]], [*line[:k], [1.05e7]]]
    yield "duplicates", [[[2.0], [2.0], [2.0], [5.0], [6.0], [8.0]], [[2.0], [8.0]]]
    for nudge in (2e-8, 1e-6) if precision.is_double else (2e-3,):
        yield "near ties", [[[-1.0], [1.0], [2 - nudge]], [[0.0], [3.5]]]
    islands = [[x * 100.0 + i] for x in range(12) for i in range(3)]
    yield "good start", [islands, islands[::3]]


def for_kmedoids(rng: RandomData, precision: Precision) -> Inputs:
    for family, points in point_sets(rng, precision):
        for k in (1, 2, 4) if len(points) < 50 else (3,):
            yield family, [points, _distinct_rows(rng, points, k)]
    crowded = [[float(i if i < 13 else 10 * i * i)] for i in range(25)]
    yield "slow convergence", [crowded, list(range(13))]  # 12 of the medoids must move
    middle_last = [[float(x)] for x in sorted(range(100), key=lambda x: -abs(x - 49.5))]
    yield "many points", [middle_last, [0]]
    if precision.is_double:
        yield "near ties", [[[0.0], [1.0], [1 + 1.5e-8], [1 + 3e-8], [2.0]], [1]]


def for_dbscan(rng: RandomData, precision: Precision) -> Inputs:
    for family, points in point_sets(rng, precision):
        rows = [sorted(dist(p, q) for q in points) for p in points]
        distances = sorted({dist(p, q) for p, q in combinations(points, 2)})
        for min_points in 1, 2, 3, 4, 5:  # eps is halfway from a k-distance to the next distance
            k_distances = sorted(row[: max(min_points, 2)][-1] for row in rows)
            typical = k_distances[rng.below(len(points) * 3 // 4 + 1)]
            above = next((d for d in distances if d > typical), 2 * typical)
            yield family, [points, (typical + above) / 2, min_points]
    nudge = 5e-9 if precision.is_double else 1e-3
    for unit in 1.0, 0.25, 8.0:
        yield "boundaries", [scaled([[0.0], [1.0], [2.0], [4.0]], unit), unit, 3]
        diagonal = [[0.0, 0.0], [3.0, 4.0], [6.0, 8.0], [7.0, 8.0]]
        yield "boundaries", [scaled(diagonal, unit), 5 * unit, 3]
        yield "boundaries", [scaled(rng.grid(24, 2, 7), unit), unit, 3]
        yield "boundaries", [scaled(rng.grid(24, 2, 9), unit, -4 * unit), 2 * unit, 4]
        for side in 1 + nudge, 1 - nudge:
            yield "boundaries", [[[0.0], [unit]], unit * side, 2]
    bridge = [[float(x)] for x in (-2, -1, 0, 1, 4, 7, 9, 10)]
    border_first = [bridge[4], *bridge[:4], *bridge[5:]]
    for points in bridge, bridge[::-1], border_first, rng.shuffled(bridge):
        yield "bridges", [points, 3.5, 4]
    yield "chains", [rng.shuffled([[float(i)] for i in range(100)]), 1.5, 3]
    yield "many points", [rng.blobs(100, 2, 2), 64.0, 80]
    yield "many points", [[[10.0 * (i // 2) + i % 2] for i in range(100)], 1.5, 2]
    clumps = [[j + i / 128] for j in (0, 1) for i in range(50)]  # linked only by distant neighbours
    yield "many points", [clumps, 0.625, 3]
    yield "smallest", [rng.blobs(3, 2), 64.0, 4]


def for_linkage(rng: RandomData, precision: Precision, linkages: list[str]) -> Inputs:
    for family, points in point_sets(rng, precision):
        for linkage in linkages:  # few points: the naive algorithm is cubic, and means are slow
            yield family, [points[: 66 if linkage in ("single", "average") else 24], linkage]
    for linkage in linkages:
        yield "inversions", [[[0.0, 0.0], [10.0, 0.0], [5.0, 9.0], [40.0, 0.0]], linkage]


def for_internal(rng: RandomData, precision: Precision) -> Inputs:
    for family, points in point_sets(rng, precision):
        for k in (2, 3, 4) if len(points) < 50 else (12,):
            centers = [points[row] for row in _distinct_rows(rng, points, k)]
            labels = [centers.index(min(centers, key=lambda c: dist(c, p))) for p in points]
            if k == 3:  # a poor clustering, with copies of a point in different clusters
                labels = [rng.below(3) if rng.share() < 0.3 else label for label in labels]
            names = sorted(set(labels))
            yield family, [points, list(map(names.index, labels))]
    points = rng.grid(12, 2, 9)
    yield "singletons", [points, [0, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4]]
    yield "gaps in labels", [points, [[7, 2, 40][i % 3] for i in range(12)]]
    yield "equal means", [[[-1.0], [1.0], [-5.0], [5.0]], [0, 0, 1, 1]]


def for_dbcv(rng: RandomData, precision: Precision) -> Inputs:
    """DBCV needs a unique minimum spanning tree. A short, nearly evenly spaced line has one."""
    far = 1.7e9 if precision.is_double else 3e4
    units = {"plain": 1, "tiny units": 1e-6, "huge units": 1e6, "large offsets": 1}
    steps = [(j, i) for j in range(3) for i in range(4 + j % 2)]  # point i of cluster j
    for family, unit in units.items():
        offset = far if family == "large offsets" else 0
        for width, apart in (1, 7), (2, 7), (2, 2), (3, 7), (1, 0.3), (2, 0.3), (3, 1):
            rows = [
                [(apart + j / 2) * j + (1 + j / 2) * i + rng.below(9) / 64]
                + [j * apart / 7 + rng.below(9) / 64] * (width - 1)
                for j, i in steps
            ]
            yield family, [scaled(rows, unit, offset), [j for j, _ in steps]]
    interleaved = [[x] for x in (0.0, 1.0, 10.0, 11.5, 2.0, 3.0, 12.0, 13.5)]
    yield "split clusters", [interleaved, [0] * 4 + [1] * 4]


def for_cophenetic(rng: RandomData, precision: Precision) -> Inputs:
    for family, points in point_sets(rng, precision):
        sizes, merges = dict.fromkeys(range(len(points)), 1), []
        for node in range(len(points), 2 * len(points) - 1):  # any tree will do
            a, b = sorted(list(sizes)[i] for i in rng.sample(len(sizes), 2))
            sizes[node] = sizes.pop(a) + sizes.pop(b)
            merges.append([a, b, (node - len(points) + 3 * rng.share()) ** 2 / 64, sizes[node]])
        yield family, [merges, points]


def for_external(rng: RandomData, precision: Precision) -> Inputs:
    def random_labels(n: int, k: int) -> list[int]:
        return [min(rng.below(k + 1), k - 1) for _ in range(n)]

    for n, k, classes in (6, 2, 2), (12, 3, 2), (15, 2, 4), (30, 4, 4), (40, 6, 3):
        labels = random_labels(n, k)
        yield "plain", [labels, random_labels(n, classes)]
        yield "plain", [labels, [j % classes if rng.share() < 0.8 else 0 for j in labels]]
        yield "identical", [labels, [k - 1 - j for j in labels]]
        yield "singletons", [list(range(n)), labels]
        yield "singletons", [labels, [*range(1, n - 1), 0, 0]]
        yield "one cluster", [[0] * n, labels]
        yield "one cluster", [labels, [0] * n]
        reference = [[11, 1, 2, 21][j] for j in random_labels(n, classes)]
        yield "gaps in labels", [[[1, 11, 111, 7, 12, 50][j] for j in labels], reference]
    yield "independent", [[i % 3 for i in range(18)], [i // 6 for i in range(18)]]
    yield "smallest", [[0, 0, 1], [0, 1, 1]]
    yield "many points", [random_labels(100, 14), random_labels(100, 12)]
    yield "many points", [random_labels(100, 2), random_labels(100, 2)]
