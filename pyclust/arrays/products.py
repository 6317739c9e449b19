"""Blocks of distances and of neighbours, from a matrix product whose error is bounded.

If we add two columns to each point, one matrix product gives every squared distance of a block:

    (x, |x|^2, 1) . (-2y, 1, |y|^2) = |x - y|^2

For each column, its error is at most a few units in the last place of |x|^2 + |y|^2. We take one
of the points as the origin. That usually keeps the error small, and it keeps whole numbers exact.
An entry may still be too close to the value that matters, which is 0 for a distance and eps^2 for
a neighbour. We call such an entry doubtful, and measure its pair again by subtraction.

Even subtraction differs from the list code in the last bits. So if a distance is almost equal to
eps, the list code's formula decides. The same holds for the formulas that use no product.
"""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf, isqrt
from typing import NamedTuple

from .formulas import ByBlocks, ByProduct
from .points import ArrayPoints
from .standard import EPSILON, Array, spans, to_list

# The most that a squared distance may be wrong, as a share of itself. It keeps the distances within
# the 1e-9 that we promise. With a smaller value, more pairs would be measured again.
ACCURACY = 4e-10
# Two distances that are within this factor of each other may be in either order in the list code.
SLACK = 1 + 1e-8
# Rows with more columns than this are slow to copy. So they do not get the two extra columns, and
# they are moved to a new origin only if they are far from the old one.
WIDE = 128
# A point is far from the origin if its squared length is this many times a typical squared gap.
FAR = 16
# Squares below this lose their digits or become 0, so no error bound may be smaller.
LEAST_ERROR = 1e-290
# No two points are this far apart, and the square of a much longer chord would overflow.
LONGEST_CHORD = 1e153

# Each entry is (rows, columns, block), and the block is for the pairs of xs[rows] and ys[columns].
Blocks = Iterator[tuple[slice, slice, Array]]


class _RoughBlock(NamedTuple):
    """Values for the pairs of xs[rows] and ys[columns], and the most that each may be wrong."""

    rows: slice
    columns: slice
    values: Array
    error: float


# Distances


def distance_blocks(space: ArrayPoints, xs: Array, ys: Array, upper: bool = False) -> Blocks:
    """The distances from xs to ys, from left to right and then from top to bottom.

    With `upper`, the blocks are square, and those below the diagonal are left out.
    """
    if isinstance(space.formula, ByProduct):
        return _distances_by_product(space, space.formula, xs, ys, upper)
    return _distances_by_blocks(space, space.formula, xs, ys, upper)


def _distances_by_product(
    space: ArrayPoints, formula: ByProduct, xs: Array, ys: Array, upper: bool
) -> Blocks:
    xp = space.xp
    # An error e in a chord c is an error of 2e / c in its square, as a share of that square.
    least_for_chords = (2 * space.chords.error / ACCURACY) ** 2
    largest = formula.largest_square
    for rows, columns, squares, error in _squared_distances(space, formula, xs, ys, upper):
        least = max(error / ACCURACY, least_for_chords)  # Only a larger square is accurate.
        has_too_large = largest < inf and xp.max(squares) > largest
        if xp.min(squares) > least and not has_too_large:
            yield rows, columns, formula.of_squares(xp, squares)
            continue
        is_doubtful = squares <= least
        if has_too_large:
            is_doubtful = is_doubtful | (squares > largest)
        block = formula.of_squares(xp, xp.abs(squares))  # Rounding can make a square negative.
        yield rows, columns, redone(space, block, is_doubtful, xs[rows, :], ys[columns, :], xp.abs)


def _distances_by_blocks(
    space: ArrayPoints, formula: ByBlocks, xs: Array, ys: Array, upper: bool
) -> Blocks:
    for rows, columns in _tiles(space, xs, ys, upper):
        x = xs[rows, :]
        y = ys[columns, :]
        # The formula makes several arrays for each column. Thin strips keep those in the cache.
        strips = spans(x.shape[0], space.budget // 16 // y.shape[0])
        block = space.xp.concat([formula.block(space, x[strip, :], y) for strip in strips])
        yield rows, columns, block


def _tiles(space: ArrayPoints, xs: Array, ys: Array, upper: bool) -> Iterator[tuple[slice, slice]]:
    """The rows and the columns of each block."""
    cells = space.budget // 2
    height = isqrt(cells)
    width = height if upper else max(height, cells // xs.shape[0])  # Few rows allow wide blocks.
    for rows in spans(xs.shape[0], height):
        for columns in spans(ys.shape[0], width):
            if not upper or columns.start >= rows.start:
                yield rows, columns


# The matrix product


def _squared_distances(
    space: ArrayPoints, formula: ByProduct, xs: Array, ys: Array, upper: bool
) -> Iterator[_RoughBlock]:
    """The squared Euclidean distances from xs to ys, as the product gives them."""
    xp = space.xp
    x, y = _near_origin(space, xs[:, formula.first_column :], ys[:, formula.first_column :])
    x_squares = xp.vecdot(x, x)[:, None]
    y_squares = xp.vecdot(y, y)[:, None]
    x = -2.0 * x
    has_extra_columns = space.d <= WIDE
    if has_extra_columns:
        x = xp.concat([x, x_squares, xp.ones_like(x_squares)], axis=1)
        y = xp.concat([y, xp.ones_like(y_squares), y_squares], axis=1)
    for rows, columns in _tiles(space, xs, ys, upper):
        block = x[rows, :] @ y[columns, :].T
        if not has_extra_columns:
            block += x_squares[rows, :]
            block += y_squares[columns, 0]
        largest_sum = float(xp.max(x_squares[rows, :]) + xp.max(y_squares[columns, :]))
        yield _RoughBlock(rows, columns, block, product_error(space.d, largest_sum))


def _near_origin(space: ArrayPoints, x: Array, y: Array) -> tuple[Array, Array]:
    """The points with the first of x as their origin, unless they are wide and near 0 already."""
    first = x[0, :]
    if space.d > WIDE:
        typical_gap = first - y[y.shape[0] - 1, :]
        if space.xp.vecdot(first, first) <= FAR * space.xp.vecdot(typical_gap, typical_gap):
            return x, y
    return x - first, y - first


def product_error(d: int, squares: Array | float) -> Array:
    """The most that the product can be wrong, for d columns and |x|^2 + |y|^2 = `squares`."""
    return 2 * (d + 6) * EPSILON * squares + LEAST_ERROR


# Doubtful entries


def redone(
    space: ArrayPoints,
    block: Array,
    doubtful: Array,
    xs: Array,
    ys: Array,
    then: Callable[[Array], Array],
) -> Array:
    """The block, with each doubtful pair of xs and ys measured again by subtraction.

    The new entry is then(distance), since a block may hold something else, such as squares.
    """

    def measured(i: Array, j: Array) -> Array:
        return then(_by_subtraction(space, xs, ys, i, j))

    return _replaced(space, block, doubtful, measured)


def _by_subtraction(space: ArrayPoints, xs: Array, ys: Array, i: Array, j: Array) -> Array:
    """The distance from xs[i[0]] to ys[j[0]], from xs[i[1]] to ys[j[1]], and so on."""
    assert isinstance(space.formula, ByProduct)
    return space.formula.paired(space, space.xp.take(xs, i, axis=0), space.xp.take(ys, j, axis=0))


def _replaced(
    space: ArrayPoints, block: Array, doubtful: Array, exact: Callable[[Array, Array], Array]
) -> Array:
    """The block with new doubtful entries. `exact` gives those, from their rows and columns."""
    xp = space.xp
    width = block.shape[1]
    flat_mask = xp.reshape(doubtful, (-1,))
    (cells,) = xp.nonzero(flat_mask)
    if cells.shape[0] == 0:
        return block
    values = []
    for part in spans(cells.shape[0], space.budget // space.d):
        values.append(exact(cells[part] // width, cells[part] % width))
    flat_block = space.put(xp.reshape(block, (-1,)), flat_mask, xp.concat(values))
    return xp.reshape(flat_block, block.shape)


# Neighbours


def neighbor_blocks(space: ArrayPoints, rows: Array, others: Array, eps: float) -> Iterator[Array]:
    """Whether each of the rows is within eps of each of the others, from left to right."""
    xs = space.rows(rows)
    ys = space.rows(others)
    # A value below `low` is surely within eps, and a value above `high` is surely not.
    if isinstance(space.formula, ByProduct):
        chord = min(space.chords.length(eps), LONGEST_CHORD)
        low = max(chord - space.chords.error, 0.0) ** 2 / SLACK
        high = (chord + space.chords.error) ** 2 * SLACK
        blocks = _squared_distances(space, space.formula, xs, ys, upper=False)
    else:
        low = eps / SLACK
        high = eps * SLACK
        blocks = (_RoughBlock(*block, error=0.0) for block in distance_blocks(space, xs, ys))

    for block in blocks:
        is_within = block.values < low - block.error
        may_be_within = block.values <= high + block.error
        is_doubtful = is_within != may_be_within
        if space.xp.any(is_doubtful):
            decide = partial(_are_within, space, eps, rows[block.rows], others[block.columns])
            is_within = _replaced(space, is_within, is_doubtful, decide)
        yield is_within


def _are_within(
    space: ArrayPoints, eps: float, rows: Array, others: Array, i: Array, j: Array
) -> Array:
    """For each doubtful pair of i and j, whether point rows[i] is within eps of point others[j]."""
    i = space.xp.take(rows, i)
    j = space.xp.take(others, j)
    if not isinstance(space.formula, ByProduct):
        return _are_within_on_lists(space, eps, i, j)
    distances = _by_subtraction(space, space.points, space.points, i, j)
    is_within = distances < eps / SLACK
    is_tied = ~is_within & (distances <= eps * SLACK)
    return space.put(is_within, is_tied, _are_within_on_lists(space, eps, i[is_tied], j[is_tied]))


def _are_within_on_lists(space: ArrayPoints, eps: float, i: Array, j: Array) -> Array:
    """For each pair of i and j, whether the list code finds those two points within eps."""
    verdicts = [space.between(a, b) <= eps for a, b in zip(to_list(i), to_list(j))]
    return space.xp.asarray(verdicts, dtype=space.xp.bool, device=space.device)
