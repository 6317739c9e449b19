"""The small cases of the validity indices, as a family's name and a call's arguments."""

from itertools import product
from math import fsum

from ...core.labels import members
from ..families import SCALES, PointSet, RandomData, one_column, point_sets, scaled
from ..precision import exact, mean_of
from ..terms import Terms
from .partition_cases import MANY_POINTS
from .task import Inputs

PARTITIONS_OF_THREE = ([0, 0, 0], [0, 0, 1], [0, 1, 0], [0, 1, 1], [0, 1, 2])
BRANCH_COLUMNS = 23  # a cluster with branches needs a column for each point but its first


def for_internal(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        ks = (2, 3, 4) if len(points) < MANY_POINTS else (12,)
        for k in ks:
            centers = rng.distinct_points(points, k)
            labels = [_nearest(point, centers) for point in points]
            if k == 3:  # a poor clustering, which may put copies of a point in different clusters
                labels = [rng.below(3) if rng.share() < 0.3 else label for label in labels]
            # Libraries have conventions for equal means, so all such cases are in one family.
            name = "equal means" if _has_equal_means(points, labels) else family
            yield name, [points, _without_gaps(labels)]
    points = rng.grid(12, 2, 9)
    yield "singletons", [points, [0, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4]]
    yield "gaps in labels", [points, [7, 2, 40] * 4]
    yield "equal means", [one_column([-1, 1, -5, 5]), [0, 0, 1, 1]]
    yield "smallest", [one_column([0, 1, 10, 11]), [0, 0, 1, 1]]

    # Each point is on an axis of its own, so all distances are equal, and the silhouette is 0.
    on_axes = [[1.0 if u == i else 0.0 for u in range(4)] for i in range(4)]
    yield "ties", [on_axes, [0, 1, 1, 0]]


def _nearest(point: list[float], centers: PointSet) -> int:
    """The first nearest centre. With math.dist, a tie could depend on the version of Python."""
    squares = []
    for center in centers:
        squares.append(fsum((a - b) * (a - b) for a, b in zip(point, center)))
    return squares.index(min(squares))


def _has_equal_means(points: PointSet, labels: list[int]) -> bool:
    clusters = [exact(points[i] for i in rows) for rows in members(labels).values()]
    means = {tuple(mean_of(cluster)) for cluster in clusters}
    return len(means) < len(clusters)


def _without_gaps(labels: list[int]) -> list[int]:
    """The same clusters, numbered 0, 1, 2 and so on in the order of their labels."""
    in_use = sorted(set(labels))
    return [in_use.index(label) for label in labels]


def for_dbcv(rng: RandomData, terms: Terms) -> Inputs:
    """DBCV needs a unique minimum spanning tree. A short, nearly evenly spaced line has one."""
    huge = 1e12 if terms.precision.is_double else 1e6  # its cube must fit in a float
    units_and_offsets = {
        "plain": (1.0, 0.0),
        "tiny units": (1e-6, 0.0),
        "huge units": (huge, 0.0),
        "large offsets": (1.0, SCALES[terms.precision.name].far),
    }
    for family, (unit, offset) in units_and_offsets.items():
        for columns, apart in [(1, 7), (2, 7), (2, 2), (3, 7), (1, 0.3), (2, 0.3), (3, 1)]:
            points, labels = _three_short_lines(rng, columns, apart)
            yield family, [scaled(points, unit, offset), labels]
    interleaved = one_column([0, 1, 10, 11.5, 2, 3, 12, 13.5])
    yield "split clusters", [interleaved, [0, 0, 0, 0, 1, 1, 1, 1]]
    # One core distance is both the sparseness and the separation of the outer cluster.
    one_inside_another = one_column([0, 4, 8, 12, 5, 5.5, 6, 6.5])
    yield "ties", [one_inside_another, [0, 0, 0, 0, 1, 1, 1, 1]]

    # No row is in order, and the first in any order may be in the middle of its cluster.
    for _ in range(6):
        yield "bends", _in_random_order(rng, [_bend(rng, 0), _bend(rng, 6)])
    for sizes in [(5, 6), (6, 5, 7), (8, 8), (7, 9, 6, 5), (12, 6), (24, 5), (24, 24), (24, 24)]:
        clusters = [_branches(rng, size, start=2 * j) for j, size in enumerate(sizes)]
        yield "branches", _in_random_order(rng, clusters)


def _in_random_order(rng: RandomData, clusters: list[PointSet]) -> list[object]:
    """The points of these clusters and their labels, with the rows shuffled."""
    rows = [(point, label) for label, cluster in enumerate(clusters) for point in cluster]
    rows = rng.shuffled(rows)
    return [[point for point, _ in rows], [label for _, label in rows]]


def _bend(rng: RandomData, start: float) -> PointSet:
    """Four or five points in the shape of a wide "<", whose corner is at x = start."""
    steps = range(-1 - rng.below(2), 3)
    return [[start + abs(step) / 4, step + rng.below(17) / 64] for step in steps]


def _branches(rng: RandomData, n: int, start: float) -> PointSet:
    """A cluster whose tree has branches. Each new point is one step from one of the last two.

    Each step is along an axis of its own, and is from 1 to 1.125 long. So two points that no step
    joins are at least sqrt(2) apart. In so many columns every core distance is less than that, and
    the steps are the only minimum spanning tree.
    """
    points = [[start] + [0.0] * (BRANCH_COLUMNS - 1)]
    for axis in rng.sample(BRANCH_COLUMNS, n - 1):
        parent = points[-1] if rng.share() < 0.75 else rng.choice(points[-2:])
        point = list(parent)
        point[axis] += rng.choice([-1, 1]) * (1 + rng.below(33) / 256)
        points.append(point)
    return points


def _three_short_lines(rng: RandomData, columns: int, apart: float) -> tuple[PointSet, list[int]]:
    """Points and labels. Each line is sparser than the last. With a small `apart` they overlap."""
    points = []
    labels = []
    for j, size in enumerate([4, 5, 4]):
        start = (apart + j / 2) * j
        spacing = 1 + j / 2
        for i in range(size):
            along = start + spacing * i + rng.below(9) / 64
            across = j * apart / 7 + rng.below(9) / 64
            points.append([along] + [across] * (columns - 1))
            labels.append(j)
    return points, labels


def for_cophenetic(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        yield family, [_random_tree(rng, len(points)), points]

    # A random tree has a correlation near 0. These have one that is near 1, or far below 0.
    line = one_column([0, 1, 10, 12, 40])
    yield "close fit", [[[0, 1, 1.0, 2], [2, 3, 2.0, 2], [5, 6, 9.0, 4], [4, 7, 28.0, 5]], line]
    yield "close fit", [[[0, 1, 28.0, 2], [2, 3, 27.0, 2], [5, 6, 20.0, 4], [4, 7, 1.0, 5]], line]
    triangle = [[0.0, 0.0], [10.0, 0.0], [5.0, 12.0]]  # its sides are 10, 13 and 13
    yield "close fit", [[[0, 1, 10.0, 2], [2, 3, 13.0, 3]], triangle]


def _random_tree(rng: RandomData, n: int) -> list[list[float]]:
    """SciPy's rows for random merges of n points. The heights mostly rise, but not always."""
    sizes = dict.fromkeys(range(n), 1)  # of the clusters that are not yet merged, by node
    merges = []
    for step in range(n - 1):
        nodes = list(sizes)
        a, b = sorted(nodes[i] for i in rng.sample(len(nodes), 2))
        size = sizes.pop(a) + sizes.pop(b)
        sizes[n + step] = size
        root = step + 3 * rng.share()
        height = root * root / 64
        merges.append([a, b, height, size])
    return merges


def for_external(rng: RandomData, terms: Terms) -> Inputs:
    for n, k, classes in [(6, 2, 2), (12, 3, 2), (15, 2, 4), (30, 4, 4), (40, 6, 3)]:
        labels = _random_labels(rng, n, k)
        yield "plain", [labels, _random_labels(rng, n, classes)]
        mostly_alike = [label % classes if rng.share() < 0.8 else 0 for label in labels]
        yield "plain", [labels, mostly_alike]
        renamed = [k - 1 - label for label in labels]
        yield "identical", [labels, renamed]

        # One cluster is split in two, and all the others are the same.
        split = [k if label == labels[0] and i % 2 else label for i, label in enumerate(labels)]
        yield "nested", [labels, _without_gaps(split)]
        yield "nested", [_without_gaps(split), labels]

        all_alone = list(range(n))
        yield "singletons", [all_alone, labels]
        yield "singletons", [labels, all_alone]
        alone_but_for_one_pair = [*range(1, n - 1), 0, 0]
        yield "singletons", [labels, alone_but_for_one_pair]
        yield "one cluster", [[0] * n, labels]
        yield "one cluster", [labels, [0] * n]

        # These names also catch code that joins two labels as text: 1 and 11 look like 11 and 1.
        cluster_names = [1, 11, 111, 7, 12, 50]
        class_names = [11, 1, 2, 21]
        named_labels = [cluster_names[label] for label in labels]
        named_reference = [class_names[label] for label in _random_labels(rng, n, classes)]
        yield "gaps in labels", [named_labels, named_reference]

    yield "independent", [[i % 3 for i in range(18)], [i // 6 for i in range(18)]]
    for labels, reference in product(PARTITIONS_OF_THREE, repeat=2):
        yield "smallest", [labels, reference]
    yield "nested", [[0, 0, 1, 1], [0, 0, 1, 2]]  # they differ in just one pair
    yield "nested", [[0, 0, 1, 2], [0, 0, 1, 1]]
    yield "many points", [_random_labels(rng, 100, 14), _random_labels(rng, 100, 12)]
    yield "many points", [_random_labels(rng, 100, 2), _random_labels(rng, 100, 2)]


def _random_labels(rng: RandomData, n: int, k: int) -> list[int]:
    """n labels from 0 to k - 1, for clusters of unequal size."""
    return [rng.uneven_below(k) for _ in range(n)]
