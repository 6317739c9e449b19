"""The subjects for k-means and k-medoids."""

from random import Random
from types import ModuleType

from odd_inputs import odd_points
from subject import Subject

from pyclust.oracle.families import PointSet, RandomData


def call_kmeans(lesson: ModuleType, points: PointSet, centers: PointSet) -> object:
    return lesson.kmeans(points, centers)


def call_own_start(lesson: ModuleType, seeding: ModuleType, points: PointSet, k: int) -> object:
    centers = seeding.kmeans_plus_plus(points, k, Random(0).random)
    return lesson.kmeans(points, centers)


def call_kmedoids(lesson: ModuleType, points: PointSet, medoids: list[int]) -> object:
    return lesson.kmedoids(points, medoids)


def random_k(rng: RandomData) -> int:
    return 1 + rng.below(rng.choice([3, 6, 6, 20]))


def random_kmeans(rng: RandomData) -> list[object]:
    """Half of the starts are not at points."""
    points = odd_points(rng)
    centers = rng.distinct_points(points, random_k(rng))
    if rng.share() < 0.5:
        other = rng.choice(points)
        centers = [[x + (y - x) / 4 for x, y in zip(center, other)] for center in centers]
    return [points, centers]


def random_own_start(rng: RandomData) -> list[object]:
    return [odd_points(rng), random_k(rng)]


def random_kmedoids(rng: RandomData) -> list[object]:
    points = odd_points(rng, most_rows=30)
    return [points, rng.distinct_rows(points, random_k(rng))]


SUBJECTS = [
    Subject("kmeans", ("kmeans",), call_kmeans, random_kmeans),
    # Most mutants of the seeding are legal, and each would spend seconds on 260 centres.
    Subject(
        "kmeans_own_start",
        ("kmeans", "kmeans_plus_plus"),
        call_own_start,
        random_own_start,
        most_rows=200,
    ),
    Subject("kmedoids", ("pam",), call_kmedoids, random_kmedoids),
]
