"""Are these centres and memberships a legal answer for fuzzy c-means?

Fuzzy c-means repeats two updates. Here d(i, j) is the distance from point i to centre j.

    memberships   u(i, j) is proportional to (1 / d(i, j))^(2 / (m - 1)), and a row adds up to 1
    centres       centre j is the mean of the points, in which point i has the weight u(i, j)^m

The answer must be a fixed point of both. But a run only approaches a fixed point, so we ask this:

1. Both updates nearly hold. A centre may be off by sqrt(T) times the spread of the data, where T
   is the tolerance, and the spread is the root of the mean squared distance to the mean. That
   covers a limit of T on the objective's relative gain, or on the change in the memberships.
2. One of the two holds up to rounding, because the run made that update last.
3. No two centres lie together where the data would push them apart (see `growth_of_gap`). Equal
   centres stay equal for ever, so k copies of the overall mean are a fixed point of any data.

>>> memberships_for([1.0, 2.0], m=2)
[0.8, 0.2]
>>> memberships_for([0.0, 3.0], m=2)
[1.0, 0.0]
"""

from collections.abc import Sequence
from itertools import combinations
from math import dist, fsum, hypot, sqrt
from operator import mul
from typing import NamedTuple

from ..core.checks import Point
from .float_means import FloatRows, mean_error, plain_mean, weighted_mean
from .precision import Precision
from .verdict import Illegal, shown

# The tolerance T, unless a larger one is declared. It lets a centre be off by about 0.5% of the
# spread, so that the usual limits for stopping pass.
USUAL_TOLERANCE = 3e-5

# Rule 2 allows this relative error even if rtol is smaller. Much code adds a tiny number to each
# distance so that it never divides by 0, and on ordinary data that does no harm.
LEAST_RTOL = 1e-6

TOGETHER = 1e-4  # two centres lie together if their gap is below this share of a cluster's radius

# If a gap grows more slowly than this in a round, a run may well stop before it has opened.
CLEAR_GROWTH = 1.5
POWER_ITERATIONS = 20  # with too few, the growth is underestimated, which fails no right answer


class Fit(NamedTuple):
    """The points, the fuzzifier m, and the answer that is judged."""

    points: FloatRows
    m: float
    centers: FloatRows
    memberships: FloatRows  # a row for each point

    def weights(self, j: int) -> list[float]:
        return [row[j] ** self.m for row in self.memberships]

    def radius(self, j: int) -> float:
        """The weighted mean of the distances from the points to centre j."""
        weights = self.weights(j)
        distances = [dist(point, self.centers[j]) for point in self.points]
        return fsum(map(mul, weights, distances)) / fsum(weights)


def memberships_for(distances: Sequence[float], m: float) -> list[float]:
    """The memberships of a point that is at these distances from the centres."""
    nearest = min(distances)
    if nearest == 0:
        closeness = [1.0 if d == 0 else 0.0 for d in distances]
    else:
        closeness = [(nearest / d) ** (2 / (m - 1)) for d in distances]
    total = fsum(closeness)
    return [share / total for share in closeness]


def membership_range(
    distances: Sequence[float], j: int, m: float, slack: float
) -> tuple[float, float]:
    """The lowest and the highest membership of cluster j, if each centre may be off by slack."""
    shorter = [max(0.0, d - slack) for d in distances]
    longer = [d + slack for d in distances]
    at_worst = [*shorter[:j], longer[j], *shorter[j + 1 :]]
    at_best = [*longer[:j], shorter[j], *longer[j + 1 :]]
    return memberships_for(at_worst, m)[j], memberships_for(at_best, m)[j]


def stopping_slack(points: FloatRows, tolerance: float) -> float:
    """How far a centre may be off because the run has stopped."""
    mean = plain_mean(points)
    variance = fsum(dist(point, mean) ** 2 for point in points) / len(points)
    return sqrt(max(tolerance, USUAL_TOLERANCE) * variance)


def verify_fuzzy(fit: Fit, precision: Precision, tolerance: float) -> None:
    """Raise Illegal unless the three rules hold. No membership may be negative."""
    rtol = max(float(precision.rtol), LEAST_RTOL)
    _verify_shares(fit, rtol)
    tolerance = max(tolerance, USUAL_TOLERANCE)
    rounding = mean_error(fit.points, precision)
    slack = rounding + stopping_slack(fit.points, tolerance)

    # A run that stops when no membership changes by more than T leaves each off by that much.
    if fault := _fault_in_memberships(fit, slack, margin=rtol + tolerance):
        raise Illegal(fault)
    if fault := _fault_in_centers(fit, slack, rtol, margin=tolerance):
        raise Illegal(fault)

    in_memberships = _fault_in_memberships(fit, rounding, margin=rtol)
    in_centers = _fault_in_centers(fit, rounding, rtol, margin=0)
    if in_memberships and in_centers:
        raise Illegal(f"neither update was the last: {in_memberships}, and {in_centers}")

    _verify_apart(fit)


def _verify_shares(fit: Fit, rtol: float) -> None:
    for i, row in enumerate(fit.memberships):
        if abs(fsum(row) - 1) > rtol * len(row):
            raise Illegal(f"the memberships of point {i} add up to {shown(fsum(row))}, not to 1")
    for j in range(len(fit.centers)):
        if not any(fit.weights(j)):
            raise Illegal(f"cluster {j} has no weight, and so no mean")


def _fault_in_memberships(fit: Fit, slack: float, margin: float) -> str | None:
    """The first membership that is off by more than margin, if each centre may be off by slack."""
    for i, (point, row) in enumerate(zip(fit.points, fit.memberships)):
        distances = [dist(point, center) for center in fit.centers]
        for j, expected in enumerate(memberships_for(distances, fit.m)):
            if abs(row[j] - expected) <= margin:
                continue
            lowest, highest = membership_range(distances, j, fit.m, slack)
            if not lowest - margin <= row[j] <= highest + margin:
                return (
                    f"point {i} has the membership {shown(row[j])} of cluster {j}, "
                    f"but the centres give {shown(expected)}"
                )
    return None


def _fault_in_centers(fit: Fit, slack: float, rtol: float, margin: float) -> str | None:
    """The first centre that is too far from its mean, if each membership may be off by margin."""
    for j, center in enumerate(fit.centers):
        offset = dist(center, weighted_mean(fit.points, fit.weights(j)))
        if offset > slack + rtol * fit.radius(j) + _greatest_shift(fit, j, margin):
            return f"centre {j} is {shown(offset)} from the mean that its memberships give"
    return None


def _greatest_shift(fit: Fit, j: int, margin: float) -> float:
    """How far the mean of cluster j can move if each of its memberships changes by margin.

    That is far if all its memberships are small. But a mean always stays among the points.
    """
    pulls = []
    for point, row in zip(fit.points, fit.memberships):
        extra_weight = (row[j] + margin) ** fit.m - row[j] ** fit.m
        pulls.append(extra_weight * dist(point, fit.centers[j]))
    width = 2 * max(dist(point, fit.points[0]) for point in fit.points)
    return min(fsum(pulls) / fsum(fit.weights(j)), width)


def _verify_apart(fit: Fit) -> None:
    radii = [fit.radius(j) for j in range(len(fit.centers))]
    for j, h in combinations(range(len(fit.centers)), 2):
        if dist(fit.centers[j], fit.centers[h]) < TOGETHER * radii[j]:
            growth = growth_of_gap(fit, j)
            if growth > CLEAR_GROWTH:
                raise Illegal(
                    f"centres {j} and {h} lie together, but any small gap between them "
                    f"would grow by a factor of {growth:.2g} in each round"
                )


def growth_of_gap(fit: Fit, j: int) -> float:
    """The factor by which a round widens a small gap between centre j and a copy of it.

    Let e(i) be the vector of length 1 from the centre towards point i. To first order, a round
    turns the gap g into 2m / (m - 1) times the weighted mean of (e(i) . g) * e(i). Repeating that
    finds the direction in which the gap grows most. This is power iteration.

    In one column the factor is 2m / (m - 1), so the centres always part. In many columns the e(i)
    point in many directions, the factor can be below 1, and right code gives equal centres.

    >>> growth_of_gap(Fit([[0], [2]], 2, [[1], [1]], [[0.5, 0.5], [0.5, 0.5]]), 0)
    4.0
    """
    weights = fit.weights(j)
    directions = [_direction(fit.centers[j], point) for point in fit.points]
    origin = [0.0] * len(fit.centers[j])
    pulls = [weight * hypot(*e) for weight, e in zip(weights, directions)]
    gap = directions[pulls.index(max(pulls))]
    for _ in range(POWER_ITERATIONS):
        projections = []
        for e in directions:
            along = fsum(map(mul, e, gap))
            projections.append([along * x for x in e])
        widened = weighted_mean(projections, weights)
        gap = _direction(origin, widened)
    return 2 * fit.m / (fit.m - 1) * hypot(*widened)


def _direction(start: Sequence[float], end: Sequence[float]) -> Point:
    """The vector of length 1 from start towards end, or zeros if the two are equal."""
    length = dist(start, end) or 1.0
    return tuple((b - a) / length for a, b in zip(start, end))
