"""The public functions of two items. Each checks them, and then calls its lesson.

The lessons are minkowski.py, haversine.py, cosine.py, edit_distance.py and binary.py. A function's
`measure` is what the methods use. For most that is the lesson's formula again, but the cosine
finds each unit vector only once, and rows of 0s and 1s are packed into integers.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial, wraps
from math import cos, pi, radians, sin, sqrt
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from ..core.checks import (
    PAIR,
    Header,
    Point,
    Points,
    Where,
    as_list,
    as_points,
    as_row,
    as_weights,
    by_column,
    column_at,
    is_missing,
    row_at,
)  # fmt: skip
from ..core.containers import to_scalars
from ..core.errors import InputError
from ..core.options import as_amount
from ..lessons import binary, cosine, edit_distance as edits, haversine as globe, minkowski as norms
from .edit_bits import edits_by_bits
from .measure import Chords, Measure, Prepare

T = TypeVar("T")


def _public(
    formula: Callable[[Any, Any], T], check: Prepare, is_metric: bool, faster: Measure | None = None
) -> Callable[..., T]:
    @wraps(formula)
    def checked(x: Any, y: Any) -> T:
        return formula(*check([x, y], "x and y", PAIR))

    plain: Any = formula
    measure = faster or Measure(check, plain)
    vars(checked)["measure"] = measure._replace(is_metric=is_metric, name=formula.__name__)
    checked.__module__ = __name__  # where pickle will look for it
    return checked


euclidean = _public(norms.euclidean, as_points, True)
_SQUARED = Measure(as_points, norms.squared_euclidean, chords=Chords(tuple, sqrt, 1e-160))
squared_euclidean = _public(norms.squared_euclidean, as_points, False, _SQUARED)
manhattan = _public(norms.manhattan, as_points, True)
chebyshev = _public(norms.chebyshev, as_points, True)
canberra = _public(norms.canberra, as_points, True)


def minkowski(
    x: Iterable[float], y: Iterable[float], p: float, *, weights: Iterable[float] | None = None
) -> float:
    """(sum of w_u |x_u - y_u|^p) ^ (1/p). A metric if p >= 1 and no weight is 0."""
    a, b = as_points([x, y], "x and y", PAIR)
    return minkowski_measure(Header.of([x, y], len(a)), p, weights).formula(a, b)


def minkowski_measure(header: Header, p: float, weights: Iterable[float] | None = None) -> Measure:
    """The same for many points, with the options checked once."""
    shares = as_weights(by_column(weights, header, "weights", 1), header.width, "columns")
    power = as_amount(p, "p", infinite=True)
    measure = Measure(as_points, partial(minkowski_formula, power, shares), is_metric=power >= 1)
    return measure._replace(name="minkowski", settings=(power, shares))


def minkowski_formula(p: float, weights: Sequence[float], x: Point, y: Point) -> float:
    try:
        return norms.minkowski(x, y, p, weights)
    except OverflowError:
        raise InputError(f"p is {p}, so small that the distance overflows: raise p") from None


def _as_places(places: Any, name: str, where: Where) -> list[Point]:
    points = as_points(places, name, where)
    for i, point in enumerate(points):
        if len(point) != 2 or abs(point[0]) > 90 or abs(point[1]) > 360:
            raise InputError(where(i), f" is {point}, not a (latitude, longitude) in degrees")
    return points


def _on_sphere(place: Point) -> Point:
    latitude, longitude = map(radians, place)
    return cos(latitude) * cos(longitude), cos(latitude) * sin(longitude), sin(latitude)


def _chord_of_arc(kilometres: float) -> float:
    return 2 * sin(min(kilometres / globe.EARTH_RADIUS, pi) / 2)


_ON_GLOBE = Measure(_as_places, globe.haversine, chords=Chords(_on_sphere, _chord_of_arc, 1e-14))
haversine = _public(globe.haversine, _as_places, True, _ON_GLOBE)


def _as_vectors(rows: Any, name: str, where: Where, centered: bool = False) -> list[Point]:
    """Points that have a direction, or that will have one once they are centred."""
    points = as_points(rows, name, where)
    fault = "constant, so it has no correlation" if centered else "a zero vector, with no direction"
    for i, point in enumerate(points):
        if not any(cosine.centered(point) if centered else point):
            raise InputError(where(i), f" is {fault}: leave it out, or use another metric")
    return points


def _directions(rows: Any, name: str, where: Where, centered: bool = False) -> list[Any]:
    """The unit vector of each row, and its opposite."""
    vectors: Sequence[cosine.Vector] = _as_vectors(rows, name, where, centered)
    vectors = list(map(cosine.centered, vectors)) if centered else vectors
    return with_opposites(map(cosine.unit_vector, vectors))


def with_opposites(units: Iterable[Point]) -> list[Any]:
    return [(unit, tuple([-x for x in unit])) for unit in units]


def _one_minus_cosine(x: tuple[Point, Point], y: tuple[Point, Point]) -> float:
    return cosine.one_minus_cosine(x[0], y[0], y[1])


def _one_minus_cosines(x: tuple[Point, Point], others: Sequence[Any]) -> list[float]:
    return [cosine.one_minus_cosine(x[0], v, minus_v) for v, minus_v in others]


def unit_length(points: Points) -> list[Point]:
    """Each row divided by its length. k-means on these rows groups them by angle.

    >>> unit_length([(3, 4), (0, -2)])
    [(0.6, 0.8), (0.0, -1.0)]
    """
    return list(map(cosine.unit_vector, _as_vectors(points, "points", row_at)))


def _chord_of_angle(one_minus_cosine: float) -> float:
    return sqrt(2 * one_minus_cosine)


_UNIT_CHORDS = Chords(itemgetter(0), _chord_of_angle, 1e-160)
_BY_ANGLE = Measure(_directions, _one_minus_cosine, bulk=_one_minus_cosines, chords=_UNIT_CHORDS)
_BY_PROFILE = _BY_ANGLE._replace(prepare=partial(_directions, centered=True))
cosine_similarity = _public(cosine.cosine_similarity, _as_vectors, False)
cosine_distance = _public(cosine.cosine_distance, _as_vectors, False, _BY_ANGLE)
correlation_distance = _public(
    cosine.correlation_distance, partial(_as_vectors, centered=True), False, _BY_PROFILE
)


def _rank_directions(rows: Any, name: str, where: Where) -> list[Any]:
    return _directions(map(cosine.ranks, as_points(rows, name, where)), name, where, centered=True)


_BY_RANK = _BY_ANGLE._replace(prepare=_rank_directions)
spearman_distance = _public(
    cosine.spearman_distance, partial(_as_vectors, centered=True), False, _BY_RANK
)


def _as_sequences(items: Any, name: str, where: Where) -> list[Sequence[Any]]:
    """Strings, or tuples with no missing value."""
    sequences: list[Sequence[Any]] = []
    for i, item in enumerate(as_list(items, name)):
        if not isinstance(item, str | bytes):
            item = tuple(to_scalars(as_row(item, where(i)), where(i)))
            if any(gaps := list(map(is_missing, item))):
                column = column_at(gaps.index(True))
                raise InputError(where(i), ", ", column, " is missing: fill it in")
        sequences.append(item)
    return sequences


def _as_aligned(items: Any, name: str, where: Where) -> list[Sequence[Any]]:
    """Sequences of one length."""
    sequences = _as_sequences(items, name, where)
    for i, length in enumerate(map(len, sequences)):
        if length != len(sequences[0]):
            rest = f" has {len(sequences[0])}; edit_distance takes sequences of different lengths"
            raise InputError(where(i), f" has length {length}, but ", where(0), rest)
    return sequences


def _edit_distance(x: Sequence[Any], y: Sequence[Any]) -> int:
    try:
        return edits_by_bits(x, y)
    except TypeError:  # letters that cannot be hashed
        return edits.edit_distance(x, y)


def edit_distance(x: Any, y: Any) -> int:
    """The fewest insertions, deletions and substitutions that turn x into y."""
    return _edit_distance(*_as_sequences([x, y], "x and y", PAIR))


_BY_EDITS = Measure(_as_sequences, _edit_distance, is_metric=True, name="edit_distance")
vars(edit_distance)["measure"] = _BY_EDITS
hamming = _public(edits.hamming, _as_aligned, True)
simple_matching = _public(binary.simple_matching, _as_aligned, True)


class _Bits(NamedTuple):
    """A row of 0s and 1s as the binary digits of one integer, so that ^ compares it whole."""

    ones: int
    length: int

    def symmetric(self, other: "_Bits") -> float:
        return (self.ones ^ other.ones).bit_count() / self.length

    def asymmetric(self, other: "_Bits") -> float:
        return (self.ones ^ other.ones).bit_count() / ((self.ones | other.ones).bit_count() or 1)


def _as_binary(rows: Any, name: str, where: Where) -> list[Point]:
    points = as_points(rows, name, where)
    for i, point in enumerate(points):
        if others := set(point) - {0, 1}:
            u = min(map(point.index, others))
            raise InputError(where(i), ", ", column_at(u), f" is {point[u]:g}, but must be 0 or 1")
    return points


def _as_bits(rows: Any, name: str, where: Where) -> list[_Bits]:
    points = _as_binary(rows, name, where)
    return [_Bits(int("".join("1" if x else "0" for x in row), 2), len(row)) for row in points]


_SYMMETRIC, _ASYMMETRIC = Measure(_as_bits, _Bits.symmetric), Measure(_as_bits, _Bits.asymmetric)
symmetric_binary = _public(binary.symmetric_binary, _as_binary, True, _SYMMETRIC)
asymmetric_binary = _public(binary.asymmetric_binary, _as_binary, True, _ASYMMETRIC)


def binary_counts(x: Iterable[float], y: Iterable[float]) -> binary.BinaryCounts:
    """How many columns are 1 in both rows, only in x, only in y, and in neither."""
    return binary.binary_counts(*_as_binary([x, y], "x and y", PAIR))
