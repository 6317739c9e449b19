"""The built-in dissimilarities, on arrays.

Those that are Euclidean after a map (see Chords in dissimilarity/measure.py) use the matrix product
of products.py. So do the binary ones. The others are added up a column at a time, for a block of
pairs at once. Edit distance and the caller's own functions have no form here.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import compress, count
from math import inf, log, pi
from typing import TYPE_CHECKING, Any, NamedTuple

from ..dissimilarity.measure import Measure
from ..lessons.gower import Column
from ..lessons.haversine import EARTH_RADIUS
from .standard import Array, to_list

if TYPE_CHECKING:
    from .space import ArraySpace


class ByProduct(NamedTuple):
    """A dissimilarity that follows from a squared Euclidean distance."""

    of_squares: Callable[[Any, Array], Array]  # takes xp first
    paired: Callable[[ArraySpace, Array, Array], Array]  # from row i to row i, by subtraction
    first_column: int = 0  # those before it are for `paired` alone
    most: float = inf  # beyond this square, `of_squares` magnifies rounding


class ByBlocks(NamedTuple):
    """Any other."""

    block: Callable[[ArraySpace, Array, Array], Array]  # from every row to every row
    exceeds_gaps: bool = False  # it is never less than the gap in any one column


Formula = ByProduct | ByBlocks


def _squares(space: ArraySpace, xs: Array, ys: Array) -> Array:
    return space.xp.vecdot(gaps := xs - ys, gaps)


def _arc(xp: Any, squares: Array) -> Array:
    half_chord = xp.sqrt(squares) / 2
    return 2 * EARTH_RADIUS * xp.asin(xp.minimum(half_chord, xp.ones_like(half_chord)))


def _haversine(space: ArraySpace, xs: Array, ys: Array) -> Array:
    """The formula of lessons/haversine.py. The first two columns are the degrees."""
    xp, north, other = space.xp, xs[:, 0], ys[:, 0]

    def sine(degrees: Array) -> Array:
        return xp.sin(degrees * (pi / 180))

    root_cosines = xp.sqrt(sine(90 - xp.abs(north)) * sine(90 - xp.abs(other)))
    gap = xp.abs((gap := xs[:, 1] - ys[:, 1]) - 360 * xp.round(gap / 360))
    half_sine = xp.hypot(sine((north - other) / 2), root_cosines * sine(gap / 2))
    half_cosine = xp.hypot(sine((north + other) / 2), root_cosines * sine(90 - gap / 2))
    return 2 * EARTH_RADIUS * xp.atan2(half_sine, half_cosine)


STRAIGHT = ByProduct(lambda xp, squares: xp.sqrt(squares), lambda s, xs, ys: s.lengths(xs - ys))
SQUARED = ByProduct(lambda _, squares: squares, _squares)
BY_ANGLE = ByProduct(lambda _, squares: squares * 0.5, lambda *pairs: _squares(*pairs) * 0.5)
ON_GLOBE = ByProduct(_arc, _haversine, first_column=2, most=4 - 1e-6)


def _columns(xs: Array, ys: Array) -> Iterator[tuple[Array, Array]]:
    """Each column of xs upright, and of ys lying flat. Adding 0 puts its values side by side."""
    return ((xs[:, u : u + 1], ys[:, u] + 0.0) for u in range(xs.shape[1]))


def _total(terms: Iterator[Array]) -> Array:
    total = next(terms)
    for term in terms:
        total += term
    return total


def _gaps(xs: Array, ys: Array) -> Iterator[Array]:
    return (abs(a - b) for a, b in _columns(xs, ys))


def _chebyshev(space: ArraySpace, xs: Array, ys: Array) -> Array:
    return reduce(space.xp.maximum, _gaps(xs, ys))


def _divided(xp: Any, above: Array, below: Array) -> Array:
    """above / below, where 0 / 0 is 0."""
    return above / xp.where(below > 0, below, xp.ones_like(below))


def _minkowski(p: float, weights: list[float], space: ArraySpace, xs: Array, ys: Array) -> Array:
    largest = _chebyshev(space, xs, ys)
    shares = (_divided(space.xp, gap, largest) for gap in _gaps(xs, ys))
    return largest * _total(w * share**p for w, share in zip(weights, shares)) ** (1 / p)


def _canberra(space: ArraySpace, xs: Array, ys: Array) -> Array:
    return _total(_divided(space.xp, abs(a - b), abs(a) + abs(b)) for a, b in _columns(xs, ys))


def _hamming(space: ArraySpace, xs: Array, ys: Array) -> Array:
    return _total(space.xp.astype(a != b, xs.dtype) for a, b in _columns(xs, ys))


def _binary(symmetric: bool, space: ArraySpace, xs: Array, ys: Array) -> Array:
    xp, both = space.xp, xs @ ys.T  # counts, so there is no rounding
    either = xp.sum(xs, axis=1, keepdims=True) + xp.sum(ys, axis=1) - both
    return (either - both) / space.d if symmetric else _divided(xp, either - both, either)


def _gower(columns: Sequence[Column], space: ArraySpace, xs: Array, ys: Array) -> Array:
    """The rule of lessons/gower.py. A row holds its values, and then 1 for each that is known."""
    xp, d = space.xp, len(columns)
    x, x_known, y, y_known = xs[:, :d], xs[:, d:], ys[:, :d], ys[:, d:]
    if xp.any(incomparable := x_known @ y_known.T == 0):  # the list code refuses them by name
        i, j = (int(places[0]) for places in xp.nonzero(incomparable))
        space.between(space.row_of(xs[i, :]), space.row_of(ys[j, :]))
    is_full = to_list(xp.all(x_known > 0, axis=0) & xp.all(y_known > 0, axis=0))

    def terms() -> Iterator[Array]:
        pairs = zip(columns, is_full, _columns(x, y), _columns(x_known, y_known))
        for column, full, (a, b), (a_known, b_known) in pairs:
            span = column.range
            term = xp.astype(a != b, a.dtype) if span is None else abs(a - b) / (span or inf)
            term = term if full else term * a_known * b_known
            yield term if column.weight == 1 else column.weight * term

    # A column counts if x has the trait and y is known, or if x lacks it and y has it.
    weights = space.floats([column.weight for column in columns])
    asymmetric = space.floats([column.asymmetric for column in columns])
    x_lacks, y_lacks = x_known * asymmetric * (1 - x), y_known * asymmetric * (1 - y)
    counted = ((x_known - x_lacks) * weights) @ y_known.T
    counted += (x_lacks * weights) @ (y_known - y_lacks).T
    return _divided(xp, _total(terms()), counted)


def formula_for(measure: Measure, items: list[Any]) -> tuple[Formula, list[Any]] | None:
    """The formula, and a row of numbers for each prepared item. None if lists must do the work."""
    match measure.name:
        case "euclidean":
            return STRAIGHT, items
        case "squared_euclidean":
            return SQUARED, items
        case "cosine_distance" | "correlation_distance" | "spearman_distance":
            return BY_ANGLE, [unit for unit, _ in items]
        case "haversine" if measure.chords:
            return ON_GLOBE, [place + measure.chords.point(place) for place in items]
        case "manhattan":
            return ByBlocks(lambda _, xs, ys: _total(_gaps(xs, ys)), exceeds_gaps=True), items
        case "chebyshev":
            return ByBlocks(_chebyshev, exceeds_gaps=True), items
        case "canberra":
            return ByBlocks(_canberra), items
        case "minkowski":
            return _for_minkowski(items, *measure.settings)
        case "symmetric_binary" | "asymmetric_binary":
            rows = [list(format(bits.ones, f"0{bits.length}b").encode()) for bits in items]
            block = partial(_binary, measure.name == "symmetric_binary")
            return ByBlocks(block), [[digit & 1 for digit in row] for row in rows]
        case "hamming" if rows := _numbered(items):
            return ByBlocks(_hamming), rows
        case "simple_matching" if rows := _numbered(items):
            return ByBlocks(lambda space, xs, ys: _hamming(space, xs, ys) / space.d), rows
        case "gower":
            table = [item[0].compared for item in items]
            rows = [[x or 0 for x in row] + [x is not None for x in row] for row in table]
            return ByBlocks(partial(_gower, measure.settings)), rows
    return None


def _for_minkowski(
    items: list[Any], p: float, weights: Sequence[float]
) -> tuple[Formula, list[Any]] | None:
    weights = weights or [1.0] * len(items[0])
    rows, weights = [list(compress(item, weights)) for item in items], [w for w in weights if w]
    if max(-log(min(weights)), log(sum(weights))) > 300 * min(p, 2):  # the root is out of range
        return None
    return ByBlocks(_chebyshev if p == inf else partial(_minkowski, p, weights)), rows


def _numbered(items: list[Sequence[Any]]) -> list[Any]:
    """The sequences with a number for each letter. No rows if that cannot be done."""
    numbers: dict[Any, int] = defaultdict(count().__next__)
    try:
        return [[numbers[letter] for letter in item] for item in items if item]
    except TypeError:  # letters that cannot be hashed
        return []
