"""The task fuzzy_cmeans: f(points, k, m) gives [centers, memberships], from a start of its own.

The memberships have a row for each point, and a column for each centre. A poor start is bad luck
and no fault, so any fixed point is legal, unless it has equal centres that the data would push
apart. memberships.py has the exact rule.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import dist
from typing import Any

from ...core.checks import Header, as_list, as_points
from ..families import PointSet, RandomData, one_column, point_sets
from ..float_means import FloatRows, mean_error, plain_mean, weighted_mean
from ..memberships import Fit, membership_range, memberships_for, stopping_slack, verify_fuzzy
from ..terms import Terms
from ..verdict import Illegal, reading_answer, shown
from .partition_cases import MANY_POINTS, SIZES, lattice, widening_line
from .stored_places import rounded_to, rtol_of_places, short_rtol
from .task import QUADRATIC, Inputs, Large, Task, Unique

# With m = 2, the power 2 / (m - 1) equals m, which hides some wrong formulas.
FUZZIFIERS = (1.25, 1.5, 2.5, 3.0, 4.0)

# A unique answer for k = 2 is looked for only among this many points, and with this many rounds.
MOST_POINTS_ON_LINE = 8
ROUNDS = 60

# Small memberships change much when a centre moves. If they may be off by a larger share than this,
# a stored answer would show little.
LARGEST_STORED_RTOL = 0.15

# A stored answer is rounded by at most this share, so that it is itself still legal.
STORED_ERROR = 1e-7


def _inputs(rng: RandomData, terms: Terms) -> Inputs:
    # With a lower m, the textbook's powers of a distance would overflow in tiny units.
    for family, points in point_sets(rng, terms):
        ks = (2, 3) if len(points) < MANY_POINTS else (1, 2, 6)
        for k in ks:
            yield family, [points, k, 2.0]

    for m in FUZZIFIERS:
        yield "fuzzifier", [rng.blobs(12, 1), 2, m]
        yield "fuzzifier", [rng.blobs(20, 2), 3, m]
    # Here a low m keeps the centres apart, where m = 2 may not.
    yield "many columns", [rng.blobs(16, 20, groups=4), 4, 1.25]

    # At the fixed point some distance is 0, so the formula for the memberships divides by 0.
    for m in (1.5, 2.0, 3.0):
        yield "point on a centre", [one_column([1, 2, 3]), 1, m]
        yield "point on a centre", [one_column([1, 1, 5, 5]), 2, m]
        yield "point on a centre", [rng.shuffled([[1.0, 2.0], [5.0, 2.0], [3.0, 9.0]] * 3), 3, m]
        yield "point on a centre", [one_column([1, 2, 3, 11, 12, 13, 21, 22, 23]), 3, m]

    # Nearly any k rows hold two copies of one point, and centres that start together stay together.
    for k in (2, 3, 4):
        yield "duplicates", [rng.shuffled(rng.blobs(6, 2) + [[4.0, 4.0]] * 24), k, 2.0]

    for k in (3, 5, 7):
        yield "slow convergence", [widening_line(40), k, 2.0]

    for m in (1.5, 2.0, 3.0):
        for values in ([10, 14, 20, 24], [31, 30, 26, 25, 20, 15]):
            yield "two groups", [one_column(values), 2, m]


def _large(rng: RandomData, terms: Terms) -> Iterator[Large]:
    """The groups are clear, so that no start needs many rounds."""
    for n in SIZES:
        points = []
        for i in range(n):
            corner = 0 if 3 * i < 2 * n else 30
            points.append([float(corner + rng.below(9)), float(10 * i // n)])
        about = f"{n:,} rows in two clear groups, of which the second is the last third; k = 2"
        yield Large("many rows", about + ", m = 2", [points, 2, 2.0])
    for k, size in ((10, 6), (18, 12), (36, 24)):
        points = [[x + rng.below(9), y + rng.below(9)] for x, y in lattice(k, spacing=50) * size]
        about = f"{k} groups of {size} points on a lattice, shuffled; k = {k}, m = 1.5"
        yield Large("many clusters", about, [rng.shuffled(points), k, 1.5])


def _is_well_defined(terms: Terms, points: PointSet, k: int, m: float) -> bool:
    distinct = {tuple(point) for point in points}
    return m > 1 and len(points) > k and len(distinct) >= k and all(points)


def _judge(answer: Any, terms: Terms, points: PointSet, k: int, m: float) -> None:
    with reading_answer():
        parts = as_list(answer, "the answer")
    if len(parts) != 2:
        raise Illegal(f"the answer has {len(parts)} parts, but must be [centers, memberships]")
    with reading_answer():
        centers = as_points(parts[0], "centers", "centre {}".format, Header(len(points[0])))
        memberships = as_points(parts[1], "memberships", "membership row {}".format)
    if len(centers) != k:
        raise Illegal(f"there are {len(centers)} centres, but k is {k}")
    if len(memberships) != len(points) or len(memberships[0]) != k:
        raise Illegal(
            f"memberships has {len(memberships)} rows of {len(memberships[0])}, "
            f"but needs {len(points)} rows of {k}: one row for each point"
        )
    for i, row in enumerate(memberships):
        if min(row) < 0:
            raise Illegal(f"point {i} has the negative membership {shown(min(row))}")
    verify_fuzzy(Fit(points, m, centers, memberships), terms.precision, terms.number("tolerance"))


def _unique(terms: Terms, points: PointSet, k: int, m: float) -> Unique | None:
    if k == 1:
        centers = [plain_mean(points)]
        rtol = rtol_of_places(centers, mean_error(points, terms.precision), points)
        rtol = max(rtol, float(terms.precision.rtol))
        if rtol > LARGEST_STORED_RTOL:
            return None
        return Unique([centers, [[1.0]] * len(points)], short_rtol(rtol))
    is_on_a_line = all(point[1:] == points[0][1:] for point in points)
    if k == 2 and is_on_a_line and len(points) <= MOST_POINTS_ON_LINE:
        return _only_pair_of_centers(terms, points, m)
    return None


def _only_pair_of_centers(terms: Terms, points: PointSet, m: float) -> Unique | None:
    """The answer for k = 2 on a line, if runs from every cut of the line all end at one place."""
    # A run may stop up to the slack short of its next place, which is itself short of the end.
    slack = mean_error(points, terms.precision)
    slack += 2 * stopping_slack(points, terms.number("tolerance"))
    ordered = sorted(points)
    ends = []
    for cut in range(1, len(points)):
        start = [plain_mean(ordered[:cut]), plain_mean(ordered[cut:])]
        ends.append(sorted(_after_many_rounds(points, start, m)))
    for one_end, other_end in pairwise(ends):
        if max(map(dist, one_end, other_end)) > slack / ROUNDS:
            return None

    # Cluster 0 is that of the first point.
    centers = sorted(ends[0], key=lambda center: dist(center, points[0]))
    rtol = rtol_of_places(centers, slack, points)
    memberships = []
    for point in points:
        distances = [dist(point, center) for center in centers]
        memberships.append(memberships_for(distances, m))
        for j, expected in enumerate(memberships[-1]):
            lowest, highest = membership_range(distances, j, m, slack)
            if lowest == 0:
                return None
            rtol = max(rtol, highest / expected - 1, 1 - lowest / expected)
    if rtol > LARGEST_STORED_RTOL:
        return None
    smallest = min(map(min, memberships))
    answer = [
        rounded_to(centers, STORED_ERROR * dist(*centers)),
        rounded_to(memberships, STORED_ERROR * smallest),
    ]
    return Unique(answer, short_rtol(rtol))


def _after_many_rounds(points: PointSet, centers: FloatRows, m: float) -> list[tuple[float, ...]]:
    for _ in range(ROUNDS):
        rows = [memberships_for([dist(point, c) for c in centers], m) for point in points]
        fit = Fit(points, m, centers, rows)
        means = [weighted_mean(points, fit.weights(j)) for j in range(len(centers))]
        centers = means
    return means


FUZZY_CMEANS = Task(
    parameters=("points", "k", "m"),
    inputs=_inputs,
    large=_large,
    is_well_defined=_is_well_defined,
    judge=_judge,
    unique=_unique,
    variants=("tolerance",),
    medium_rows=QUADRATIC,
)
