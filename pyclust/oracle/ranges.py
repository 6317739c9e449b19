"""For a task whose answer is a number: the true value, and the range of acceptable answers.

An answer may differ from the value by rtol times the value. The range is wider where a correct
program may differ by more:

    a stored mean may be off by a few units in the last place of the coordinates
    a score such as 1 - cos, or (b - a) / b, is a difference of numbers near 1
    the Earth's radius is 6371 km in some libraries and 6371.0088 km in others
    a sum of n terms, added one by one, may be off by n units in its last place

Where a positive number is divided by 0, infinity is right, and so is an exception. NaN is not.
"""

from decimal import Decimal
from functools import cache, lru_cache
from json import dumps, loads
from typing import Any

from ..core.errors import brief
from ..core.labels import members
from . import exact_distances as distances, internal
from .external import EXTERNAL
from .precision import INFINITY, ZERO, Precision, length, many_digits, mean_of, total
from .rounded_distances import distance_error, measured
from .terms import Terms
from .verdict import Illegal, shown

_WITH_PARAMETERS = (distances.minkowski, distances.gower, distances.mahalanobis, distances.vdm)
DEFINITIONS: dict[str, Any] = {**distances.DISTANCES, **EXTERNAL, **internal.INTERNAL}
DEFINITIONS |= {f.__name__: f for f in (*_WITH_PARAMETERS, internal.cophenetic_correlation)}
NEAR_ONE = {  # the scores that may be computed as a difference of numbers near 1
    *(*EXTERNAL, "silhouette", "dbcv", "cophenetic_correlation"),
    *("gower", "vdm", "simple_matching", "symmetric_binary", "asymmetric_binary"),
    *("cosine_similarity", "cosine_distance", "correlation_distance"),
}
TAKE_A_METRIC = ("silhouette", "dunn")
COUNTED = {  # the scores that need no sum of a float for each row or column
    *(*EXTERNAL, "dunn", "chebyshev", "hamming", "edit_distance", "gower", "vdm"),
    *("simple_matching", "symmetric_binary", "asymmetric_binary"),
}

Range = tuple[Decimal, Decimal, Decimal]  # the least acceptable answer, the true one, the greatest


def range_for(name: str, terms: Terms, arguments: Any) -> Range | None:
    """The range, or None if the value is undefined for these arguments."""
    return _range(name, terms.precision, terms.metric, dumps(arguments))


@lru_cache(maxsize=256)  # a range is needed once to choose a case, and again to judge its answer
def _range(name: str, precision: Precision, metric: str, text: str) -> Range | None:
    as_decimal = cache(lambda digits: Decimal.from_float(float(digits)))
    arguments = loads(text, parse_float=float if name in TAKE_A_METRIC else as_decimal)
    try:
        with many_digits():
            if name in internal.INTERNAL:
                low, value, high = _index_bounds(name, precision, metric, *arguments)
            else:
                low, value, high = _bounds(name, precision, arguments)
            if value == INFINITY:
                return value, value, value
            rtol = max(precision.rtol, _longest_sum(name, len(arguments[0])) * precision.epsilon)
            margin = rtol * abs(value)
            margin += rtol / 100 + 64 * precision.epsilon if name in NEAR_ONE else 0
            return low - margin, value, high + margin
    except ArithmeticError:
        return None


def _longest_sum(name: str, n: int) -> int:
    if name == "cophenetic_correlation":  # it has a term for each pair
        return n * n // 2
    return 0 if name in COUNTED else n


def _index_bounds(
    name: str, precision: Precision, metric: str, points: Any, labels: Any
) -> list[Decimal]:
    """The least, the true and the greatest value of an internal index."""
    index, parts = DEFINITIONS[name], members(labels).values()
    if not (1 if name == "sse" else 2) <= len(parts) < len(points):
        raise ArithmeticError("too few clusters, or too many")
    if name in TAKE_A_METRIC:
        items, distance = measured(points, metric)
        errors = [sign * float(distance_error(metric, precision)) for sign in (-1, 0, 1)]
        values = index([[items[i] for i in rows] for rows in parts], distance, errors)
        return list(map(Decimal.from_float, values))
    clusters = [[points[i] for i in rows] for rows in parts]
    if name == "dbcv":  # which needs no mean
        return [index(clusters)] * 3
    error = precision.mean_error(points)
    return [index(clusters, sign * error) for sign in (-1, 0, 1)]


def _bounds(name: str, precision: Precision, arguments: list[Any]) -> list[Decimal]:
    """The least, the true and the greatest value, given the errors in stored numbers."""
    if name == "canberra" and any(a == b == 0 for a, b in zip(*arguments)):
        raise ArithmeticError("a term is 0/0")
    value, error = DEFINITIONS[name](*arguments), ZERO
    if name == "haversine":
        error = value * Decimal("2e-6") + distance_error(name, precision)
    elif name == "correlation_distance":
        error = total(_relative_error([[x] for x in row], precision) for row in arguments)
    elif name == "mahalanobis":
        error = max(value, Decimal(1)) * _relative_error(arguments[0], precision)
    return [value - error, value, value + error]


def _relative_error(points: Any, precision: Precision) -> Decimal:
    """The error in a column's stored mean over that column's spread, for the worst column."""
    errors = [4 * precision.mean_error([[x] for x in column]) for column in zip(*points)]
    spreads = [length(x - m for x in xs) for xs, m in zip(zip(*points), mean_of(points))]
    return max(error / spread for error, spread in zip(errors, spreads))


def verify_number(name: str, answer: Any, terms: Terms, *arguments: Any) -> None:
    """Raise Illegal unless the answer is in range. An exception stands for a refusal."""
    low, value, high = range_for(name, terms, arguments) or (-INFINITY, ZERO, INFINITY)
    try:
        number = answer.item() if hasattr(answer, "item") else answer
        given = float(number) if not isinstance(number, str | bytes | bool) else None
    except Exception:
        given = None
    given = None if given != given else given  # NaN
    refuses = isinstance(answer, BaseException)
    if value == INFINITY and (refuses or (given is not None and given > 1 / terms.precision.rtol)):
        return
    if given is None or not low <= Decimal(given) <= high:
        said = brief(answer) if given is None else shown(given)
        raise Illegal(f"the answer is {said}, but the definition gives {shown(value)}")
