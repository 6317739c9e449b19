"""The subject for Gaussian mixtures."""

from random import Random
from types import ModuleType

from subject import Subject

from pyclust.lessons.kmeans import kmeans
from pyclust.lessons.kmeans_plus_plus import kmeans_plus_plus
from pyclust.oracle.families import PointSet, RandomData

TOL = 1e-3  # for each point, as in scikit-learn. A smaller one makes the mutants slow to run.


def call_em(lesson: ModuleType, points: PointSet, k: int) -> object:
    """The lesson leaves the start to its caller. We start from the clusters of k-means."""
    labels = kmeans(points, kmeans_plus_plus(points, k, Random(0).random, candidates=8))
    responsibilities = [[float(label == j) for j in range(k)] for label in labels]
    start = lesson.m_step(points, responsibilities)
    *_, (mixture, _) = lesson.em(points, start, TOL * len(points))
    return list(zip(*mixture))


def random_mixture(rng: RandomData) -> list[object]:
    """Groups that may overlap, in columns that have different units, offsets and correlations."""
    k = 1 + rng.below(4)
    columns = 1 + rng.below(4)
    points = rng.blobs(k * (25 + 5 * columns), columns, groups=k)
    for u in range(columns):
        unit = rng.choice([1e-20, 1e-3, 1.0, 1.0, -1.0, 1e4, 1e20])
        offset = rng.choice([0.0, 0.0, -50.0, 1e7])
        tilt = rng.choice([0.0, 1.0, -8.0])
        for point in points:
            following = point[u + 1] if u + 1 < columns else 0.0
            point[u] = unit * (offset + point[u] + tilt * following)
    return [points, k]


SUBJECTS = [Subject("gaussian_mixture", ("em",), call_em, random_mixture, random_count=20)]
