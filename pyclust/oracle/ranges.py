"""For a task whose answer is a number: the true value, and the range of acceptable answers.

An answer may differ from the value by rtol times the value. The range is wider where a correct
program may differ by more:

    a stored mean may be off by a few units in the last place of the coordinates
    a score such as 1 - cos, or (b - a) / b, is a difference of numbers near 1
    the Earth's radius is 6371 km in some libraries and 6371.0088 km in others

Where a positive number is divided by 0, infinity is right, and so is an exception. NaN is not.
"""

from decimal import Decimal
from functools import lru_cache
from json import dumps, loads
from typing import Any

from ..core.errors import brief
from ..core.labels import members
from . import exact_distances as distances, internal
from .external import EXTERNAL
from .precision import INFINITY, ZERO, Precision, average, length, many_digits, total
from .verdict import Illegal, shown

_WITH_PARAMETERS = (distances.minkowski, distances.gower, distances.mahalanobis, distances.vdm)
DEFINITIONS: dict[str, Any] = {**distances.DISTANCES, **EXTERNAL, **internal.INTERNAL}
DEFINITIONS |= {f.__name__: f for f in (*_WITH_PARAMETERS, internal.cophenetic_correlation)}
NEAR_ONE = {  # the scores that may be computed as a difference of numbers near 1
    *(*EXTERNAL, "silhouette", "dbcv", "cophenetic_correlation"),
    *("gower", "vdm", "simple_matching", "symmetric_binary", "asymmetric_binary"),
    *("cosine_similarity", "cosine_distance", "correlation_distance"),
}

Range = tuple[Decimal, Decimal, Decimal]  # the least acceptable answer, the true one, the greatest


def range_for(name: str, precision: Precision, arguments: Any) -> Range | None:
    """The range, or None if the value is undefined for these arguments."""
    return _range(name, precision, dumps(arguments))


@lru_cache(maxsize=256)  # a range is needed once to choose a case, and again to judge its answer
def _range(name: str, precision: Precision, text: str) -> Range | None:
    arguments = loads(text, parse_float=lambda digits: Decimal.from_float(float(digits)))
    try:
        with many_digits():
            low, value, high = _bounds(name, precision, arguments)
            if value == INFINITY:
                return value, value, value
            margin = precision.rtol * abs(value)
            margin += precision.rtol / 100 + 64 * precision.epsilon if name in NEAR_ONE else 0
            return low - margin, value, high + margin
    except ArithmeticError:
        return None


def _bounds(name: str, precision: Precision, arguments: list[Any]) -> list[Decimal]:
    """The least, the true and the greatest value, given the errors in stored numbers."""
    if name in internal.INTERNAL:
        points, labels = arguments
        clusters = [[points[i] for i in rows] for rows in members(labels).values()]
        if not (1 if name == "sse" else 2) <= len(clusters) < len(points):
            raise ArithmeticError("too few clusters, or too many")
        index, error = DEFINITIONS[name], precision.mean_error(points)
        if name in ("silhouette", "dunn", "dbcv"):  # these need no mean
            return [index(clusters)] * 3
        return [index(clusters, sign * error) for sign in (-1, 0, 1)]
    if name == "canberra" and any(a == b == 0 for a, b in zip(*arguments)):
        raise ArithmeticError("a term is 0/0")
    value, error = DEFINITIONS[name](*arguments), ZERO
    if name == "haversine":
        error = value * Decimal("2e-6") + 16 * precision.epsilon * distances.EARTH_RADIUS
    elif name == "correlation_distance":
        error = total(_relative_error([[x] for x in row], precision) for row in arguments)
    elif name == "mahalanobis":
        error = max(value, Decimal(1)) * _relative_error(arguments[0], precision)
    return [value - error, value, value + error]


def _relative_error(points: Any, precision: Precision) -> Decimal:
    """The error in a column's stored mean over that column's spread, for the worst column."""
    errors = [4 * precision.mean_error([[x] for x in column]) for column in zip(*points)]
    spreads = [length(x - average(column) for x in column) for column in zip(*points)]
    return max(error / spread for error, spread in zip(errors, spreads))


def verify_number(name: str, answer: Any, precision: Precision, *arguments: Any) -> None:
    """Raise Illegal unless the answer is in range. An exception stands for a refusal."""
    low, value, high = range_for(name, precision, arguments) or (-INFINITY, ZERO, INFINITY)
    try:
        number = answer.item() if hasattr(answer, "item") else answer
        given = float(number) if not isinstance(number, str | bytes | bool) else None
    except Exception:
        given = None
    given = None if given != given else given  # NaN
    refuses = isinstance(answer, BaseException)
    if value == INFINITY and (refuses or (given is not None and given > 1 / precision.rtol)):
        return
    if given is None or not low <= Decimal(given) <= high:
        said = brief(answer) if given is None else shown(given)
        raise Illegal(f"the answer is {said}, but the definition gives {shown(value)}")
