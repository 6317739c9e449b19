"""The test cases for the validity indices."""

from math import dist

from ..families import RandomData, point_sets, scaled
from ..terms import Terms
from .task import Inputs


def for_internal(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        for k in (2, 3, 4) if len(points) < 50 else (12,):
            centers = [points[row] for row in rng.distinct_rows(points, k)]
            labels = [centers.index(min(centers, key=lambda c: dist(c, p))) for p in points]
            if k == 3:  # a poor clustering, with copies of a point in different clusters
                labels = [rng.below(3) if rng.share() < 0.3 else label for label in labels]
            names = sorted(set(labels))
            yield family, [points, list(map(names.index, labels))]
    points = rng.grid(12, 2, 9)
    yield "singletons", [points, [0, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4]]
    yield "gaps in labels", [points, [[7, 2, 40][i % 3] for i in range(12)]]
    yield "equal means", [[[-1.0], [1.0], [-5.0], [5.0]], [0, 0, 1, 1]]


def for_dbcv(rng: RandomData, terms: Terms) -> Inputs:
    """DBCV needs a unique minimum spanning tree. A short, nearly evenly spaced line has one."""
    far = 1.7e9 if terms.precision.is_double else 3e4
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


def for_cophenetic(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        sizes, merges = dict.fromkeys(range(len(points)), 1), []
        for node in range(len(points), 2 * len(points) - 1):  # any tree will do
            a, b = sorted(list(sizes)[i] for i in rng.sample(len(sizes), 2))
            sizes[node] = sizes.pop(a) + sizes.pop(b)
            merges.append([a, b, (node - len(points) + 3 * rng.share()) ** 2 / 64, sizes[node]])
        yield family, [merges, points]


def for_external(rng: RandomData, terms: Terms) -> Inputs:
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
