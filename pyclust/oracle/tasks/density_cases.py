"""What the tasks dbscan, hdbscan and optics share.

Their hand-made and large cases are drawn on a strip of the plane, long in x and narrow in y, which
makes them quick to judge. Under the haversine the strip is laid along the date line, and under the
cosine it is wrapped around the origin.
"""

from collections.abc import Iterator
from math import cos, radians, sin
from typing import NamedTuple

from ..exact_distances import EARTH_RADIUS
from ..families import PointSet, RandomData, one_column
from ..nearby import Nearby
from ..terms import ANGULAR_METRICS, Terms

# The most rows in a large case, under the metrics that are slow to judge.
MOST_ROWS = {"precomputed": 400, "cosine": 1600, "haversine": 1600}

# What each metric adds to the description of a large case.
ABOUT_LAYOUT = {
    "cosine": ", on a strip that is wrapped around the origin",
    "haversine": ", on a strip that is laid along the date line",
    "precomputed": ", as a square of distances",
}

STRIP_DEGREES = 20  # of latitude, that the strip covers under the haversine

# The last bit of a cosine or of a distance differs between platforms. We keep only so many digits
# of such a number, so that a case is the same everywhere.
KEPT_DIGITS = 10

# A search for neighbours is often limited to 16, 32 or 64 of them, with or without the point
# itself. A group of each of these sizes fills such a search, so that it sees nothing outside.
GROUP_SIZES = (17, 33, 65)

# The points in the second run of a long chain. It is short so that the first is long: the tree of
# a chain of 1,250 points is then deeper than Python's limit on recursion.
SHORT_RUN = 50


class LargeSet(NamedTuple):
    """The points of a large case, and a min_points that suits them."""

    family: str
    about: str
    points: PointSet
    min_points: int


def nearby_of(terms: Terms, points: PointSet) -> Nearby:
    return Nearby(terms.space(points), terms.precision)


def needed(terms: Terms, min_points: int) -> int:
    """How many neighbours make a point core, if it counts as one of them."""
    if "excludes_self" in terms.variants:
        return min_points + 1
    return min_points


def min_points_for(terms: Terms, neighbors: int) -> int:
    """The min_points at which a core point needs so many neighbours, counting itself."""
    if "excludes_self" in terms.variants:
        return neighbors - 1
    return neighbors


def is_refusal(answer: object) -> bool:
    """Has the code refused its input on purpose? An exception such as IndexError is a crash.

    A program in another language reports all its errors in one way, and we make each a ValueError.
    """
    return isinstance(answer, ValueError)


def portable(value: float) -> float:
    """The value, rounded to the significant digits that are the same on every platform."""
    return float(f"{value:.{KEPT_DIGITS}g}")


def laid_out(terms: Terms, points: PointSet) -> PointSet:
    """Points of the strip, in the form that the metric needs. A point with no y has y = 0."""
    if terms.metric not in ANGULAR_METRICS:
        return points
    length = _strip_length(points)
    laid = []
    for row, point in enumerate(points):
        along = point[0] / length
        across = point[1] / length if len(point) > 1 else 0.0
        if terms.metric == "cosine":
            stretch = 1 + row % 3  # the vectors' lengths differ, which must not matter
            direction = [portable(cos(along)), portable(sin(along)), across]
            laid.append([stretch * x for x in direction])
        else:
            east_of_date_line = STRIP_DEGREES * (across - 0.25 / length)  # which is at y = 0.25
            laid.append([STRIP_DEGREES * along, east_of_date_line % 360 - 180])
    return laid


def laid_out_eps(terms: Terms, points: PointSet, eps: float) -> float:
    """About what a short distance on the strip becomes when these points are laid out."""
    if terms.metric == "cosine":
        angle = eps / _strip_length(points)
        return portable(2 * sin(angle / 2) ** 2)  # this is 1 - cos, with no loss of digits
    if terms.metric == "haversine":
        return radians(STRIP_DEGREES * eps / _strip_length(points)) * float(EARTH_RADIUS)
    return eps


def _strip_length(points: PointSet) -> float:
    """Somewhat more than the largest x, so that the angles are small even for a few points."""
    return max(abs(point[0]) for point in points) + 20


def groups_on_line(rng: RandomData, left_ends: list[float], size: int, width: float) -> PointSet:
    """A group of `size` random points to the right of each left end, with the rows in order."""
    line = []
    for left in left_ends:
        line += [round(left + width * share, 4) for share in rng.shares(size)]
    return one_column(line)


def two_dense_groups(rng: RandomData, terms: Terms, size: int) -> PointSet:
    """Two groups of this size, far apart, laid out and shuffled."""
    points = groups_on_line(rng, [0, 12], size, width=4)
    return laid_out(terms, rng.shuffled(points))


def with_copies(rng: RandomData, terms: Terms, counts: dict[float, int]) -> PointSet:
    """So many exact copies of each point of a line, laid out and shuffled."""
    originals = laid_out(terms, one_column(list(counts)))
    points = []
    for point, count in zip(originals, counts.values()):
        points += [point] * count
    return rng.shuffled(points)


def few_points(rng: RandomData, terms: Terms) -> list[PointSet]:
    """Sets of 2, 5 and 8 points, for settings that ask for more points than there are."""
    lines = [[0, 1], [0, 1, 3, 10, 12], [0, 1, 3, 7, 20, 22, 25, 31]]
    return [laid_out(terms, rng.shuffled(one_column(line))) for line in lines]


def suits(terms: Terms, n: int) -> bool:
    """May a large case have n rows? In float32, cosines cannot tell so many directions apart."""
    if terms.metric == "cosine" and not terms.precision.is_double:
        return False
    return n <= MOST_ROWS.get(terms.metric, n)


def sizes(terms: Terms, ladder: tuple[int, ...]) -> list[int]:
    """The sizes in the ladder that suit the terms."""
    return [n for n in ladder if suits(terms, n)]


def described(terms: Terms, about: str) -> str:
    """The description of a case on the strip, with how the metric lays it out."""
    return about + ABOUT_LAYOUT.get(terms.metric, "")


def large_sets(rng: RandomData, terms: Terms) -> Iterator[LargeSet]:
    """The large cases of hdbscan and optics, which need no eps."""

    def case(family: str, about: str, points: PointSet, min_points: int) -> LargeSet:
        return LargeSet(family, described(terms, about), laid_out(terms, points), min_points)

    for n in sizes(terms, (400, 1200, 4500)):
        about = f"{n // 4:,} groups of 4 random points in unit squares, 4 to 5 apart, shuffled"
        left_edges = [4.5 * j + rng.share() / 2 for j in range(n // 4)]
        points = _in_unit_squares(rng, left_edges, counts=[4] * len(left_edges))
        yield case("many clusters", about, points, min_points=3)
    for n in sizes(terms, (390, 1100, 4200)):
        yield case("many rows", about_uniform(n), uniform(rng, n), min_points=4)
    for n in sizes(terms, (400, 1250, 5000)):
        about = (
            f"{n:,} points in order on a line: two runs, of {n - SHORT_RUN:,} and {SHORT_RUN}, "
            "that are 3 apart, with gaps that grow from 1 at the outer end of each to 2"
        )
        long_run = _growing_gaps(n - SHORT_RUN)
        short_run = _growing_gaps(SHORT_RUN)
        far_end = long_run[-1] + 3 + short_run[-1]
        line = long_run + [far_end - x for x in reversed(short_run)]
        points = [[x, 0.0] for x in line]
        yield case("long chain", about, points, min_points=2)
    for counts, min_points in [([270, 130], 100), ([300, 280, 200], 260)]:
        if suits(terms, sum(counts)):
            yield case("many neighbours", about_clumps(counts), clumps(rng, counts), min_points)


def _growing_gaps(n: int) -> list[float]:
    """n places on a line, from 0, with gaps that grow evenly from 1 to 2."""
    return [i + i * i / (2 * n) for i in range(n)]


def uniform(rng: RandomData, n: int) -> PointSet:
    """n random points, with one in each unit of area on average."""
    return [[n / 4 * rng.share(), 4 * rng.share()] for _ in range(n)]


def about_uniform(n: int) -> str:
    return f"{n:,} uniform random points in a rectangle of {n / 4:g} by 4"


def clumps(rng: RandomData, counts: list[int]) -> PointSet:
    """Dense groups of these sizes. A count of neighbours in them may not fit in a byte."""
    left_edges = [4.0 * j for j in range(len(counts))]
    return _in_unit_squares(rng, left_edges, counts)


def about_clumps(counts: list[int]) -> str:
    listed = ", ".join(map(str, counts))
    return f"groups of {listed} random points in unit squares that are 4 apart, shuffled"


def _in_unit_squares(rng: RandomData, left_edges: list[float], counts: list[int]) -> PointSet:
    """So many random points in each of a row of unit squares, shuffled."""
    points = []
    for left, count in zip(left_edges, counts):
        for _ in range(count):
            points.append([left + rng.share(), rng.share()])
    return rng.shuffled(points)
