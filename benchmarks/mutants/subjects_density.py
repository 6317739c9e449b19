"""The subjects for DBSCAN, HDBSCAN and OPTICS."""

from math import dist, inf
from types import ModuleType

from odd_inputs import odd_points
from subject import Subject

from pyclust.oracle.families import PointSet, RandomData


def call_dbscan(lesson: ModuleType, points: PointSet, eps: float, min_points: int) -> object:
    return lesson.dbscan(points, eps, min_points)


def call_hdbscan(
    lesson: ModuleType, points: PointSet, min_cluster_size: int, min_points: int
) -> object:
    labels, _ = lesson.hdbscan(points, min_cluster_size, min_points)
    return labels


def call_optics(lesson: ModuleType, cores: ModuleType, points: PointSet, min_points: int) -> object:
    core_distances = cores.k_distances(points, min_points)
    order = []
    reachability = [inf] * len(points)
    for visit in lesson.optics(points, core_distances):
        order.append(visit.point)
        reachability[visit.point] = visit.reachability
    return [order, reachability]


def random_count(rng: RandomData) -> int:
    return 1 + rng.below(rng.choice([3, 6, 6, 25]))


def random_dbscan(rng: RandomData) -> list[object]:
    """eps is the distance of some pair, or a share of it."""
    points = odd_points(rng)
    distance = dist(rng.choice(points), rng.choice(points))
    return [points, distance * rng.choice([1, 1, 0.5, rng.share()]), random_count(rng)]


def random_hdbscan(rng: RandomData) -> list[object]:
    return [odd_points(rng), 1 + random_count(rng), random_count(rng)]


def random_optics(rng: RandomData) -> list[object]:
    return [odd_points(rng), 1 + random_count(rng)]


SUBJECTS = [
    Subject("dbscan", ("dbscan",), call_dbscan, random_dbscan),
    Subject("hdbscan", ("hdbscan",), call_hdbscan, random_hdbscan, random_count=600),
    Subject("optics", ("optics", "k_distances"), call_optics, random_optics),
]
