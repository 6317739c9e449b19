"""The subjects for building a tree, for cutting it, and for the silhouette of each row."""

from math import dist
from types import ModuleType

from odd_inputs import odd_points
from subject import Subject

from pyclust.lessons import agnes
from pyclust.oracle.families import PointSet, RandomData

IN_SCIPY = ("single", "complete", "average", "weighted", "centroid", "median", "ward")
BETWEEN_CLUSTERS = ("single", "complete", "average", "hausdorff", "centroid", "ward")


def call_agnes(lesson: ModuleType, points: PointSet, linkage: str) -> object:
    return lesson.linkage(points, linkage)


def call_linkages(lesson: ModuleType, points: PointSet, linkage: str) -> object:
    """Merge as the lesson agnes does, but measure each new cluster from its points."""
    between = getattr(lesson, linkage)
    clusters = {i: [point] for i, point in enumerate(points)}
    d = [[between([x], [y]) for y in points] for x in points]
    merges = []
    while len(clusters) > 1:
        a, b = agnes.closest_pair(d, list(clusters))
        merges.append((a, b, d[a][b]))
        clusters[a] += clusters.pop(b)
        for c in clusters.keys() - {a}:
            d[a][c] = between(clusters[a], clusters[c])
            d[c][a] = d[a][c]
    return agnes.scipy_rows(len(points), merges)


def call_diana(lesson: ModuleType, points: PointSet) -> object:
    d = [[dist(x, y) for y in points] for x in points]
    splits = [(left[0], right[0], height) for left, right, height in lesson.diana(d)]
    return agnes.scipy_rows(len(points), reversed(splits))


def call_cut_tree(module: ModuleType, merges: list[list[float]], k: int) -> object:
    return module.Tree(merges).cut(k=k)


def call_cut_at_height(module: ModuleType, merges: list[list[float]], height: float) -> object:
    return module.Tree(merges).cut(height=height)


def call_silhouette_samples(lesson: ModuleType, points: PointSet, labels: list[int]) -> object:
    return lesson.silhouette_samples(points, labels)


def random_for_agnes(rng: RandomData) -> list[object]:
    return [odd_points(rng), rng.choice(IN_SCIPY)]


def random_for_linkages(rng: RandomData) -> list[object]:
    return [odd_points(rng), rng.choice(BETWEEN_CLUSTERS)]


def random_for_diana(rng: RandomData) -> list[object]:
    return [odd_points(rng)]


def random_for_cut_tree(rng: RandomData) -> list[object]:
    points = odd_points(rng)
    return [agnes.linkage(points, rng.choice(IN_SCIPY)), 1 + rng.below(len(points))]


def random_for_cut_at_height(rng: RandomData) -> list[object]:
    merges = agnes.linkage(odd_points(rng), rng.choice(IN_SCIPY))
    _, _, height, _ = rng.choice(merges)
    return [merges, height * rng.choice([0, 0.9, 1, 1, 1.1, 10])]


def random_labelled_points(rng: RandomData) -> list[object]:
    points = odd_points(rng)
    k = 2 + rng.below(rng.choice([2, 10]))
    return [points, [rng.below(k) for _ in points]]


SUBJECTS = [
    Subject("linkage", ("agnes",), call_agnes, random_for_agnes),
    Subject(
        "linkage",
        ("linkages",),
        call_linkages,
        random_for_linkages,
        options={"linkages": BETWEEN_CLUSTERS},
    ),
    Subject("diana", ("diana",), call_diana, random_for_diana),
    # No lesson cuts a tree, so the library's own code is mutated.
    Subject("cut_tree", ("hierarchy.tree",), call_cut_tree, random_for_cut_tree),
    Subject("cut_at_height", ("hierarchy.tree",), call_cut_at_height, random_for_cut_at_height),
    Subject("silhouette_samples", ("silhouette",), call_silhouette_samples, random_labelled_points),
]
