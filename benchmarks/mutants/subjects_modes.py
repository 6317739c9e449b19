"""The subjects for fuzzy c-means, k-modes, k-prototypes and mean shift."""

from math import dist
from random import Random
from types import ModuleType

from odd_inputs import odd_points
from subject import Subject

from pyclust.oracle.families import PointSet, RandomData

Table = list[list[int]]


def starting_rows(rows: list[tuple[float, ...]], k: int, columns: int) -> list[tuple[float, ...]]:
    """k rows that differ in their first columns."""
    distinct = {row[:columns]: row for row in rows}
    return Random(0).sample(list(distinct.values()), k)


def call_fuzzy_cmeans(lesson: ModuleType, points: PointSet, k: int, m: float) -> object:
    start = starting_rows([tuple(point) for point in points], k, len(points[0]))
    for _, after in lesson.fuzzy_cmeans(points, start, m):
        centers = after
    return centers, lesson.memberships(points, centers, m)


def call_kprototypes(
    lesson: ModuleType, points: PointSet, categories: Table, k: int, gamma: float
) -> object:
    rows = [(*point, *cells) for point, cells in zip(points, categories)]
    numbers = len(points[0])
    start = starting_rows(rows, k, len(rows[0]) if gamma else numbers)
    labels, _ = list(lesson.kprototypes(rows, start, numbers, gamma))[-1]
    return labels


def call_kmodes(lesson: ModuleType, categories: Table, k: int) -> object:
    return call_kprototypes(lesson, [[] for _ in categories], categories, k, gamma=1)


def call_flat(lesson: ModuleType, points: PointSet, bandwidth: float) -> object:
    labels, modes = lesson.mean_shift(points, bandwidth, lesson.flat)
    return modes, labels


def call_gaussian(lesson: ModuleType, points: PointSet, bandwidth: float) -> object:
    labels, modes = lesson.mean_shift(points, bandwidth, lesson.gaussian)
    return modes, labels


def odd_table(rng: RandomData, n: int) -> Table:
    """Each column has its own number of values, and the low values are the more common."""
    by_column = []
    for _ in range(rng.choice([1, 2, 3, 8])):
        count = 2 + rng.below(8)
        by_column.append([3 * min(rng.below(count), rng.below(count)) for _ in range(n)])
    return [list(row) for row in zip(*by_column)]


def some_distance(rng: RandomData, points: PointSet) -> float:
    return dist(rng.choice(points), rng.choice(points)) or 1.0


def random_fuzzy_cmeans(rng: RandomData) -> list[object]:
    return [odd_points(rng, most_rows=24), 1 + rng.below(5), rng.choice([1.1, 1.7, 2.0, 2.0, 5.0])]


def random_kmodes(rng: RandomData) -> list[object]:
    return [odd_table(rng, 2 + rng.below(60)), 1 + rng.below(9)]


def random_kprototypes(rng: RandomData) -> list[object]:
    points = odd_points(rng)
    gamma = rng.share() * some_distance(rng, points) ** 2
    return [points, odd_table(rng, len(points)), 1 + rng.below(9), gamma]


def random_mean_shift(rng: RandomData) -> list[object]:
    points = odd_points(rng, most_rows=24)
    return [points, rng.choice([0.2, 0.5, 1.0]) * some_distance(rng, points)]


GAUSSIAN = {"variants": "gaussian_kernel"}

SUBJECTS = [
    Subject("fuzzy_cmeans", ("fuzzy_cmeans",), call_fuzzy_cmeans, random_fuzzy_cmeans),
    Subject("kmodes", ("kprototypes",), call_kmodes, random_kmodes),
    Subject("kprototypes", ("kprototypes",), call_kprototypes, random_kprototypes),
    Subject("mean_shift", ("mean_shift",), call_flat, random_mean_shift),
    Subject("mean_shift", ("mean_shift",), call_gaussian, random_mean_shift, 100, GAUSSIAN),
]
