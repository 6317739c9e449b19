"""The task linkage: f(points, linkage) gives SciPy's rows for agglomerative clustering.

The cases cover every linkage, and the caller chooses among them.
"""

from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate
from math import cos, sin

from ..families import PointSet, RandomData, one_column, placed, point_sets
from ..forests import OF_MEANS, Forest, Line, Table
from ..precision import ZERO, Matrix, exact
from ..terms import Terms
from ..trees import LINKAGES, Slack, verify_linkage
from .task import CUBIC, Inputs, Large, Task, Unique
from .tree_cases import MOST_EXACT, about_scattered, all_copies, distances, scattered, unique_tree

ON_A_LINE = ("euclidean", "manhattan", "chebyshev")  # the metrics that are |x - y| in one column

# The textbook's algorithm takes n^3 steps, so a small case has few points. Two of the linkages
# get somewhat more than 64, to catch code that works in blocks.
MOST_POINTS = 24
MOST_POINTS_BY_LINKAGE = {"single": 66, "average": 66}


def _inputs(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        for linkage in _linkages(terms):
            most = MOST_POINTS_BY_LINKAGE.get(linkage, MOST_POINTS)
            yield family, [points[:most], linkage]
    for linkage in _linkages(terms):
        yield "duplicates", [all_copies(terms), linkage]
    # The mean of the first two points is nearer to the third than they are to each other. So under
    # centroid and median linkage, the second merge is lower than the first.
    triangle = placed([[0.0, 0.0], [10.0, 0.0], [5.0, 9.0], [40.0, 0.0]], terms.metric)
    for linkage in _linkages(terms):
        yield "inversions", [triangle, linkage]


def _linkages(terms: Terms) -> list[str]:
    """Those that suit the metric. Means need Euclidean distances, as the precomputed ones are."""
    if terms.metric in ("euclidean", "precomputed"):
        return list(LINKAGES)
    return [linkage for linkage in LINKAGES if linkage not in OF_MEANS]


def _large(rng: RandomData, terms: Terms) -> Iterator[Large]:
    """Thousands of points can be judged in good time only if they lie on a line."""
    points = scattered(rng, terms, 300)
    for linkage in _linkages(terms):
        yield Large("many rows", about_scattered(300), [points, linkage])

    if terms.metric in ON_A_LINE:
        for n in (1100, 4300):
            gaps = [1 + 30 * share**4 + rng.share() for share in rng.shares(n)]
            points = rng.shuffled([[round(x, 7)] for x in accumulate(gaps)])
            about = f"{n:,} points on a line, with gaps from 1 to 32, and the rows shuffled"
            for linkage in LINKAGES:
                yield Large("many rows", about, [points, linkage])

    chain_sizes = (300, 1100, 4300) if terms.metric in ON_A_LINE else (300, 1100)
    for n in chain_sizes:
        about = f"{n:,} points in a row, each gap a little narrower than the one before"
        yield Large("long chain", about, [_chain(n, terms.metric), "single"])


def _chain(n: int, metric: str) -> PointSet:
    """Under single linkage, one cluster takes in these points one by one, from the last."""
    gaps = range(n + 100, 100, -1)
    xs = list(accumulate(gaps))
    end = xs[-1]
    if metric == "cosine":  # on an arc of 3 radians, which is less than half a turn
        angles = [3 * x / end for x in xs]
        # The last digit of a cosine differs between platforms, so it is rounded away.
        return [[round(cos(angle), 9), round(sin(angle), 9)] for angle in angles]
    if metric == "haversine":  # on 170 degrees of the equator
        return [[0.0, 170 * x / end] for x in xs]
    return one_column(xs)


def _start(terms: Terms, points: PointSet, linkage: str) -> tuple[Forest, Slack]:
    """The clusters before the first merge, and what a right program's rounding depends on."""
    decimals = exact(points) if terms.metric in ON_A_LINE else []
    slack = Slack(terms.precision, terms.metric, decimals)
    if len(decimals) > MOST_EXACT and _are_distinct_on_first_axis(decimals):
        return Line([point[0] for point in decimals], linkage), slack
    return Table(distances(terms, points), linkage), slack


def _are_distinct_on_first_axis(points: Matrix) -> bool:
    """Do the points all differ in the first column, and have only zeros in the others?"""
    if any(any(point[1:]) for point in points):
        return False
    return len({point[0] for point in points}) == len(points)


def _is_well_defined(terms: Terms, points: PointSet, linkage: str) -> bool:
    return len(points) > 1


def _judge(answer: object, terms: Terms, points: PointSet, linkage: str) -> None:
    forest, slack = _start(terms, points, linkage)
    verify_linkage(answer, forest, slack)


def _unique(terms: Terms, points: PointSet, linkage: str) -> Unique | None:
    """The tree, if at each merge the next closest pair is clearly farther apart."""
    forest, slack = _start(terms, points, linkage)
    error_from_means = _most_error_from_means(slack, linkage)
    n = len(points)
    merges: list[list[float]] = []
    errors = []
    for new in range(n, 2 * n - 1):
        distance, a, b = forest.closest()
        height = Decimal(distance)
        forest.forget(a, b)
        if len(forest.items) > 2:
            next_distance, _, _ = forest.closest()
            next_height = Decimal(next_distance)
            if next_height - height <= slack.in_distance(next_height) + error_from_means:
                return None
        errors.append(slack.in_distance(height) + slack.in_means(forest, a, b))
        forest.merge(a, b, new)
        merges.append([a, b, float(height), len(forest.items[new])])
    return unique_tree(merges, errors)


def _most_error_from_means(slack: Slack, linkage: str) -> Decimal:
    """How far stored means may move the difference of any two distances between clusters.

    Two distances involve four means. Ward's linkage multiplies a distance by at most sqrt(n).
    """
    if linkage not in OF_MEANS or not slack.points:
        return ZERO
    factor = Decimal(len(slack.points)).sqrt() if linkage == "ward" else 1
    return 4 * factor * slack.precision.mean_error(slack.points)


LINKAGE = Task(
    parameters=("points", "linkage"),
    inputs=_inputs,
    large=_large,
    is_well_defined=_is_well_defined,
    judge=_judge,
    unique=_unique,
    takes_metric=True,
    medium_rows=CUBIC,
)
