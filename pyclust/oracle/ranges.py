"""For a task whose answer is a number: the true value, and the range of acceptable answers.

An answer may differ from the value by rtol times the value. The range is wider where a correct
program may differ by more:

    a stored mean may be off by a few units in the last place (ulps) of the coordinates
    a score such as 1 - cos, or (b - a) / b, is a difference of numbers near 1
    the Earth's radius is 6371 km in some libraries and 6371.0088 km in others
    a sum of n terms, added one by one, may be off by n units in its last place

Where a positive number is divided by 0, infinity is right, and so is an exception. NaN is not.
"""

import json
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from itertools import chain
from math import isnan
from typing import Any, NamedTuple

from ..core.checks import as_column
from ..core.errors import brief
from ..core.labels import members
from .density_validity import dbcv
from .exact_distances import DISTANCES, gower, mahalanobis, minkowski, vdm
from .external import EXTERNAL
from .internal import FROM_MEANS, FROM_PAIRS, INTERNAL, cophenetic_correlation, silhouette_widths
from .precision import INFINITY, ZERO, Precision, average, length, many_digits
from .rounded_distances import distance_error, measured
from .terms import Terms
from .verdict import Illegal, reading_answer, shown

# The definitions that take a task's arguments as they are. Those in INTERNAL take clusters.
DEFINITIONS: dict[str, Callable[..., Decimal]] = {
    **DISTANCES,
    **EXTERNAL,
    "minkowski": minkowski,
    "gower": gower,
    "mahalanobis": mahalanobis,
    "vdm": vdm,
    "cophenetic_correlation": cophenetic_correlation,
}
TAKE_A_METRIC = tuple(FROM_PAIRS)

# The scores that may be computed as a difference of numbers near 1. Their error does not shrink
# with the score, so rtol alone would fail a right program on a score near 0. They may also be off
# by a hundredth of rtol, and by some ulps of 1.
NEAR_ONE = {
    *EXTERNAL,
    "silhouette",
    "dbcv",
    "cophenetic_correlation",
    "gower",
    "vdm",
    "simple_matching",
    "symmetric_binary",
    "asymmetric_binary",
    "cosine_similarity",
    "cosine_distance",
    "correlation_distance",
}
NEAR_ONE_SHARE_OF_RTOL = Decimal("0.01")
NEAR_ONE_ULPS = 64

# The scores that need no sum of a float for each row or column.
WITHOUT_A_LONG_SUM = {
    *EXTERNAL,
    "dunn",
    "chebyshev",
    "hamming",
    "edit_distance",
    "gower",
    "vdm",
    "simple_matching",
    "symmetric_binary",
    "asymmetric_binary",
}

EARTH_RADIUS_RTOL = Decimal("2e-6")  # a radius of 6371 km is 1.4e-6 below ours

# A mean that is off by some share of its column's spread may change a correlation or a Mahalanobis
# distance by a few times that share. Without this allowance, right code would fail on timestamps.
CENTERING_FACTOR = 4


class Range(NamedTuple):
    low: Decimal  # the least acceptable answer
    value: Decimal  # the true one
    high: Decimal  # the greatest acceptable answer


# Judging an answer


def verify_number(name: str, answer: object, terms: Terms, *arguments: object) -> None:
    """Raise Illegal unless the answer is in range. An exception stands for a refusal."""
    accepted = range_for(name, terms, arguments)
    if accepted is None:  # the value is undefined, so any number will do
        accepted = Range(-INFINITY, ZERO, INFINITY)
    number = _as_float(answer)

    if accepted.value == INFINITY:
        # A divisor that is truly 0 may be rounded to a tiny number, which gives a huge answer.
        is_huge = number is not None and number > 1 / terms.precision.rtol
        if is_huge or isinstance(answer, BaseException):
            return
    if number is None or not accepted.low <= Decimal(number) <= accepted.high:
        given = brief(answer) if number is None else shown(number)
        raise Illegal(f"the answer is {given}, but the definition gives {shown(accepted.value)}")


def _as_float(answer: Any) -> float | None:
    """The answer as a float, or None if it is NaN or is no number."""
    try:
        value = answer.item() if hasattr(answer, "item") else answer  # as from NumPy
        if isinstance(value, str | bytes | bool):
            return None
        number = float(value)
    except Exception:  # an answer can be an object whose own methods fail
        return None
    return None if isnan(number) else number


# Finding the range


def range_for(name: str, terms: Terms, arguments: Sequence[object]) -> Range | None:
    """The range, or None if the value is undefined for these arguments."""
    # Lists cannot be the key of a cache, so the arguments are passed as JSON text.
    return _range(name, terms.precision, terms.metric, json.dumps(arguments))


@lru_cache(maxsize=256)  # a range is needed once to choose a case, and again to judge its answer
def _range(name: str, precision: Precision, metric: str, text: str) -> Range | None:
    if name in TAKE_A_METRIC:  # these work in floats
        arguments = json.loads(text)
    else:  # a number that occurs many times is converted once
        arguments = json.loads(text, parse_float=cache(_as_decimal))
    try:
        with many_digits():
            if name in INTERNAL:
                bounds = _bounds_of_index(name, precision, metric, *arguments)
            else:
                bounds = _bounds(name, precision, arguments)
            if bounds.value == INFINITY:
                return Range(INFINITY, INFINITY, INFINITY)
            margin = _margin(name, precision, bounds.value, n=len(arguments[0]))
            return Range(bounds.low - margin, bounds.value, bounds.high + margin)
    except ArithmeticError:
        return None


def _as_decimal(digits: str) -> Decimal:
    """The exact value of the float that these digits stand for."""
    return Decimal.from_float(float(digits))


def _margin(name: str, precision: Precision, value: Decimal, n: int) -> Decimal:
    """How far the program's own arithmetic may move an answer, with n rows or columns."""
    if name == "cophenetic_correlation":
        terms_in_sum = n * n // 2  # it has a term for each pair
    elif name in WITHOUT_A_LONG_SUM:
        terms_in_sum = 0
    else:
        terms_in_sum = n
    rtol = max(precision.rtol, terms_in_sum * precision.epsilon)
    margin = rtol * abs(value)
    if name in NEAR_ONE:
        margin += NEAR_ONE_SHARE_OF_RTOL * rtol + NEAR_ONE_ULPS * precision.epsilon
    return margin


def _bounds_of_index(
    name: str, precision: Precision, metric: str, points: list[Any], labels: list[int]
) -> Range:
    """The least, true and greatest value of an internal index, given the errors in its parts.

    The points are floats for an index that takes a metric, and decimals for any other.
    """
    rows_by_cluster = list(members(labels).values())
    fewest_clusters = 1 if name == "sse" else 2
    if not fewest_clusters <= len(rows_by_cluster) < len(points):
        raise ArithmeticError("too few clusters, or too many")

    if name in FROM_PAIRS:
        items, distance = measured(points, metric)
        item_clusters = [[items[i] for i in rows] for rows in rows_by_cluster]
        in_distance = float(distance_error(metric, precision))
        values = FROM_PAIRS[name](item_clusters, distance, [-in_distance, 0.0, in_distance])
        return Range(*map(Decimal.from_float, values))

    clusters = [[points[i] for i in rows] for rows in rows_by_cluster]
    if name in FROM_MEANS:
        index = FROM_MEANS[name]
        in_mean = precision.mean_error(points)
        return Range(index(clusters, -in_mean), index(clusters, ZERO), index(clusters, in_mean))

    value = dbcv(clusters)  # it needs no mean
    return Range(value, value, value)


def _bounds(name: str, precision: Precision, arguments: list[Any]) -> Range:
    """The least, true and greatest value of any other number, given the errors in its parts."""
    if name == "canberra":
        x, y = arguments
        if any(a == 0 and b == 0 for a, b in zip(x, y)):
            raise ArithmeticError("a term is 0/0")

    value = DEFINITIONS[name](*arguments)
    if name == "haversine":
        error = value * EARTH_RADIUS_RTOL + distance_error(name, precision)
    elif name == "correlation_distance":
        x, y = arguments
        error = _centering_error(x, precision) + _centering_error(y, precision)
    elif name == "mahalanobis":
        points = arguments[0]
        worst = max(_centering_error(column, precision) for column in zip(*points))
        error = max(value, Decimal(1)) * worst
    else:
        error = ZERO
    return Range(value - error, value, value + error)


def _centering_error(values: Sequence[Decimal], precision: Precision) -> Decimal:
    """The error from subtracting a stored mean from these values, as a share of their spread."""
    error = CENTERING_FACTOR * precision.mean_error([[x] for x in values])
    mean = average(values)
    spread = length(x - mean for x in values)
    return error / spread


# The silhouette of each row


def verify_widths(answer: object, accepted: list[Range]) -> None:
    """Raise Illegal unless the answer has a number for each row, in the range of that row."""
    with reading_answer():
        widths = as_column(answer, "the answer")
    if len(widths) != len(accepted):
        raise Illegal(f"the answer has {len(widths)} numbers, but there are {len(accepted)} rows")
    for row, (width, (low, value, high)) in enumerate(zip(widths, accepted)):
        number = _as_float(width)
        if number is None or not low <= Decimal(number) <= high:
            given = brief(width) if number is None else shown(number)
            raise Illegal(f"row {row} has {given}, but the definition gives {shown(value)}")


def ranges_of_widths(terms: Terms, points: list[Any], labels: list[int]) -> list[Range] | None:
    """The range of each row's silhouette width, or None if one of the widths is undefined.

    The errors in a and b do not cancel here as they do in a mean over the rows. Each is a sum of
    up to n distances, so a width may be off by n ulps of 1 more than the silhouette may.
    """
    n = len(points)
    rows_by_cluster = list(members(labels).values())
    if not 2 <= len(rows_by_cluster) < n:
        return None
    precision = terms.precision
    items, distance = measured(points, terms.metric)
    clusters = [[items[i] for i in rows] for rows in rows_by_cluster]
    in_distance = float(distance_error(terms.metric, precision))
    try:
        by_point = silhouette_widths(clusters, distance, [-in_distance, 0.0, in_distance])
    except ArithmeticError:
        return None

    range_of_row = {}
    for row, widths in zip(chain.from_iterable(rows_by_cluster), by_point):
        low, value, high = map(Decimal.from_float, widths)
        margin = _margin("silhouette", precision, value, n) + n * precision.epsilon
        range_of_row[row] = Range(low - margin, value, high + margin)
    return [range_of_row[row] for row in range(n)]
