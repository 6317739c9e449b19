"""For a task whose answer is a number: the true value, and the range that a fair answer lies in.

The range is rtol of the value, and wider where an honest formula loses more:

    a stored mean may be off by a few ulps of the coordinates
    a score such as 1 - cos, or (b - a) / b, is a difference of numbers near 1
    the Earth's radius is 6371 km to some and 6371.0088 to others

Where a positive number is divided by 0, infinity is right, and so is a refusal to answer.
"""

from decimal import Decimal
from functools import lru_cache
from json import dumps, loads
from typing import Any, NamedTuple

from ..core.errors import brief
from ..core.labels import members
from . import exact_distances as distances, internal
from .external import EXTERNAL
from .precision import INFINITY, ZERO, Precision, average, length, many_digits
from .verdict import Illegal, shown

DEFINITIONS: dict[str, Any] = {
    **distances.DISTANCES,
    **{
        f.__name__: f
        for f in (distances.minkowski, distances.gower, distances.mahalanobis, distances.vdm)
    },
    **EXTERNAL,
    "cophenetic_correlation": internal.cophenetic_correlation,
}
NEAR_ONE = {
    *EXTERNAL,
    *("silhouette", "dbcv", "cophenetic_correlation", "gower", "vdm", "simple_matching"),
    *(
        "cosine_similarity",
        "cosine_distance",
        "correlation_distance",
        "symmetric_binary",
        "asymmetric_binary",
    ),
}


class Range(NamedTuple):
    low: Decimal
    value: Decimal
    high: Decimal


def range_for(name: str, precision: Precision, arguments: Any) -> Range | None:
    """The range, or None if the definition does not settle the case."""
    return _range(name, precision, dumps(arguments))


@lru_cache(maxsize=256)  # a case is first tested for fairness, and then judged
def _range(name: str, precision: Precision, text: str) -> Range | None:
    arguments = loads(text, parse_float=lambda digits: Decimal(float(digits)))
    try:
        with many_digits():
            low, value, high = _spread(name, precision, arguments)
            if value == INFINITY:
                return Range(value, value, value)
            room = precision.rtol * abs(value)
            room += precision.rtol / 100 + 64 * precision.epsilon if name in NEAR_ONE else 0
            return Range(low - room, value, high + room)
    except ArithmeticError:
        return None


def _spread(name: str, precision: Precision, arguments: list[Any]) -> list[Decimal]:
    """The least, the true and the greatest value, given what the other side must store."""
    if name in internal.INTERNAL:
        points, labels = arguments
        clusters = [[points[i] for i in rows] for rows in members(labels).values()]
        if not (name != "sse") < len(clusters) < len(points):
            raise ArithmeticError("too few clusters, or too many")
        index, drift = internal.INTERNAL[name], precision.mean_error(points)
        if name in ("silhouette", "dunn", "dbcv"):  # these need no mean
            return [index(clusters, ZERO)] * 3
        return [index(clusters, sign * drift) for sign in (-1, 0, 1)]
    if name == "canberra" and any(a == b == 0 for a, b in zip(*arguments)):
        raise ArithmeticError("a term is 0/0")
    value, off = DEFINITIONS[name](*arguments), ZERO
    if name == "haversine":
        off = value * Decimal("2e-6") + 16 * precision.epsilon * distances.EARTH_RADIUS
    elif name == "correlation_distance":
        off = sum((_blur([[x] for x in row], precision) for row in arguments), ZERO)
    elif name == "mahalanobis":
        off = max(value, Decimal(1)) * _blur(arguments[0], precision)
    return [value - off, value, value + off]


def _blur(points: Any, precision: Precision) -> Decimal:
    """The drift of a stored mean, as a share of its column's spread, at worst."""
    return max(
        4
        * precision.mean_error([[x] for x in column])
        / length(x - average(column) for x in column)
        for column in zip(*points)
    )


def verify_number(name: str, answer: Any, precision: Precision, *arguments: Any) -> None:
    """Raises Illegal unless the answer is in range. An exception stands for a refusal."""
    low, value, high = range_for(name, precision, arguments) or Range(-INFINITY, ZERO, INFINITY)
    try:
        number = answer.item() if hasattr(answer, "item") else answer
        given = float(number) if not isinstance(number, str | bytes | bool) else None
    except Exception:
        given = None
    refuses = answer is None or isinstance(answer, BaseException) or given != given
    if value == INFINITY and (refuses or (given is not None and given > 1 / precision.rtol)):
        return
    if given is None or refuses or not low <= Decimal(given) <= high:
        said = brief(answer) if given is None else shown(given)
        raise Illegal(f"the answer is {said}, but the definition gives {shown(value)}")
