"""The subjects whose answer is one number: the validity indices and the distances."""

from collections.abc import Callable, Sequence
from types import ModuleType

from odd_inputs import odd_points
from subject import Subject

from pyclust.oracle.families import PointSet, RandomData

Table = list[list[object]]


def subjects_in(
    lesson: str, tasks: list[str], random_input: Callable[[RandomData], Sequence[object]]
) -> list[Subject]:
    """The subjects for tasks that the lesson answers by a function of the same name."""
    return [Subject(task, (lesson,), _caller_of(task), random_input) for task in tasks]


def _caller_of(name: str) -> Callable[..., object]:
    return lambda lesson, *arguments: getattr(lesson, name)(*arguments)


def call_gower(lesson: ModuleType, rows: Table, x: list[object], y: list[object]) -> object:
    return lesson.gower(x, y, lesson.columns_of(rows))


# Random inputs for the indices


def odd_labels(rng: RandomData, n: int) -> list[int]:
    """n labels, for a few clusters or for nearly as many as there are rows."""
    k = 1 + rng.below(rng.choice([3, 6, n]))
    labels = [int(k * share * share) for share in rng.shares(n)]
    return sorted(labels) if rng.share() < 0.3 else labels


def random_clustering(rng: RandomData) -> list[object]:
    points = odd_points(rng)
    return [points, odd_labels(rng, len(points))]


def random_dense_clusters(rng: RandomData) -> list[object]:
    """Most random clusters have several minimum spanning trees, so these are thin.

    A cluster of more than six points seldom has just one, unless there are many columns.
    """
    columns = rng.choice([1, 2, 3, 4, 12, 30])
    most_rows = 6 if columns < 12 else 22
    points = []
    labels = []
    for label in range(2 + rng.below(3)):
        place = [10 * share for share in rng.shares(columns)]
        direction = [share - 0.5 for share in rng.shares(columns)]
        for _ in range(4 + rng.below(most_rows - 3)):
            place = [round(x + step + rng.share() / 20, 3) for x, step in zip(place, direction)]
            points.append(place)
            labels.append(label)
    order = rng.shuffled(range(len(points)))
    return [[points[i] for i in order], [labels[i] for i in order]]


def random_labellings(rng: RandomData) -> list[object]:
    """The reference may be unrelated to the labels, or may join or split their clusters."""
    n = 2 + rng.below(rng.choice([4, 12, 80]))
    labels = odd_labels(rng, n)
    unrelated = odd_labels(rng, n)
    joined = [label // 2 for label in labels]
    split = [2 * label + rng.below(2) for label in labels]
    return [labels, rng.choice([unrelated, unrelated, joined, split])]


def random_tree_and_points(rng: RandomData) -> list[object]:
    """The heights are in no order, and some are equal."""
    points = odd_points(rng, most_rows=25)
    unit = rng.choice([1.0, 1.0, 2.0**-40, 2.0**40])
    sizes = dict.fromkeys(range(len(points)), 1)
    merges: PointSet = []
    while len(sizes) > 1:
        a, b = rng.shuffled(list(sizes))[:2]
        node = len(points) + len(merges)
        sizes[node] = sizes.pop(a) + sizes.pop(b)
        merges.append([a, b, unit * rng.below(8), sizes[node]])
    return [merges, points]


# Random inputs for the distances


def random_vectors(rng: RandomData) -> list[object]:
    """Two rows of some points, or two of their columns."""
    points = odd_points(rng)
    if len(points[0]) > 1 and rng.share() < 0.5:
        points = [list(column) for column in zip(*points)]
    return [points[0], points[1]]


def random_minkowski(rng: RandomData) -> list[object]:
    return [*random_vectors(rng), 1 + rng.below(rng.choice([4, 40])) / 4]


def random_places(rng: RandomData) -> list[object]:
    step = rng.choice([0.01, 1.0, 15.0, 90.0])
    places = []
    for _ in range(2):
        latitude = -90 + step * rng.below(1 + int(180 / step))
        longitude = -180 + step * rng.below(1 + int(360 / step))
        places.append([latitude, longitude])
    return [*places]


def random_bits(rng: RandomData) -> list[object]:
    width = 1 + rng.below(rng.choice([3, 40]))
    return [rng.bits(width, rng.share()), rng.bits(width, rng.share())]


def random_categories(rng: RandomData) -> list[object]:
    width = 1 + rng.below(rng.choice([3, 40]))
    return [odd_labels(rng, width), odd_labels(rng, width)]


def random_strings(rng: RandomData) -> list[object]:
    alphabet = rng.choice(["a", "ab", "abcdefghij"])
    return [rng.text(rng.below(rng.choice([4, 30])), alphabet) for _ in range(2)]


def random_table(rng: RandomData) -> list[object]:
    """Each column is of numbers or of categories, and any cell may be missing."""
    points = odd_points(rng)
    is_category = rng.bits(len(points[0]), rng.share())
    share_missing = rng.choice([0, 0.1, 0.4])
    rows = []
    for point in points:
        cells = [str(x) if flag else x for x, flag in zip(point, is_category)]
        rows.append([None if rng.share() < share_missing else cell for cell in cells])
    return [rows, rng.choice(rows), rng.choice(rows)]


def random_mahalanobis(rng: RandomData) -> list[object]:
    """There are enough rows, in a few columns, that the covariance is far from singular."""
    columns = rng.choice([1, 2, 3, 6, 18])
    units = [rng.choice([1.0, 1.0, 2.0**-40, 2.0**40]) for _ in range(columns)]
    points = []
    for _ in range(2 * columns + 3 + rng.below(20)):
        common = 5 * rng.share()
        points.append([unit * round(common + rng.share(), 3) for unit in units])
    origin = [0.0] * columns
    return [points, rng.choice(points), rng.choice([origin, *points[:3]])]


def random_vdm(rng: RandomData) -> list[object]:
    n = 2 + rng.below(rng.choice([5, 80]))
    values = [f"v{label}" for label in odd_labels(rng, n)]
    return [values, odd_labels(rng, n), rng.choice(values), rng.choice(values)]


BY_CENTROIDS = ["sse", "calinski_harabasz", "davies_bouldin"]
BY_PAIR_COUNTING = ["jaccard_index", "fowlkes_mallows", "rand_index", "adjusted_rand"]
BY_INFORMATION = ["mutual_info", "normalized_mutual_info", "v_measure", "adjusted_mutual_info"]
NORMS = ["euclidean", "squared_euclidean", "manhattan", "chebyshev", "canberra"]
ANGLES = ["cosine_similarity", "cosine_distance", "correlation_distance"]

SUBJECTS = [
    *subjects_in("silhouette", ["silhouette"], random_clustering),
    *subjects_in("dunn", ["dunn"], random_clustering),
    *subjects_in("centroid_indices", BY_CENTROIDS, random_clustering),
    *subjects_in("dbcv", ["dbcv"], random_dense_clusters),
    *subjects_in("cophenetic", ["cophenetic_correlation"], random_tree_and_points),
    *subjects_in("pair_counting", BY_PAIR_COUNTING, random_labellings),
    *subjects_in("information", ["purity", *BY_INFORMATION], random_labellings),
    *subjects_in("minkowski", NORMS, random_vectors),
    *subjects_in("minkowski", ["minkowski"], random_minkowski),
    *subjects_in("cosine", ANGLES, random_vectors),
    *subjects_in("haversine", ["haversine"], random_places),
    *subjects_in("binary", ["symmetric_binary", "asymmetric_binary"], random_bits),
    *subjects_in("binary", ["simple_matching"], random_categories),
    *subjects_in("edit_distance", ["hamming"], random_categories),
    *subjects_in("edit_distance", ["edit_distance"], random_strings),
    Subject("gower", ("gower",), call_gower, random_table),
    *subjects_in("mahalanobis", ["mahalanobis"], random_mahalanobis),
    *subjects_in("vdm", ["vdm"], random_vdm),
]
