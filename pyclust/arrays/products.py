"""Blocks of distances, fast and right.

With two more columns, one matrix product gives every squared distance of a block:

    (x, |x|^2, 1) . (-2y, 1, |y|^2) = |x - y|^2

Its error is at most a few ulps of |x|^2 + |y|^2 for each column. We measure x and y from one of the
points, which keeps that small as a rule, and keeps whole numbers exact. An entry that is still too
close to the value that matters (0 for a distance, eps^2 for a neighbour) is redone by subtraction.

Even that differs from the list code in the last bits. So where a distance all but ties with eps,
the list code's formula has the last word. The same goes for the formulas that use no product.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from math import inf, isqrt
from typing import TYPE_CHECKING, Any

from .formulas import ByBlocks, ByProduct
from .standard import EPSILON, Array, spans, to_list

if TYPE_CHECKING:
    from .space import ArraySpace

Blocks = Iterator[tuple[slice, slice, Array]]
ACCURACY = 4e-10  # the most that a squared distance may be off, as a share of itself
SLACK = 1 + 1e-8  # two distances that are within this factor of each other may be in either order
WIDE = 128  # columns. Longer rows are costly to copy, so they are moved only if they lie far out


def distance_blocks(space: ArraySpace, xs: Array, ys: Array, upper: bool = False) -> Blocks:
    """The distances from xs[rows] to ys[columns]. `upper` skips the blocks below the diagonal."""
    xp, formula = space.xp, space.formula
    if isinstance(formula, ByBlocks):
        for rows, columns in _tiles(space, xs, ys, upper):
            x, y = xs[rows, :], ys[columns, :]
            parts = spans(x.shape[0], space.budget // 16 // y.shape[0])  # for the sake of the cache
            yield rows, columns, xp.concat([formula.block(space, x[part, :], y) for part in parts])
        return
    for rows, columns, squares, error in _products(space, formula, xs, ys, upper):
        least = max(error / ACCURACY, (2 * space.chords.error / ACCURACY) ** 2)
        has_far = formula.most < inf and xp.max(squares) > formula.most
        if xp.min(squares) > least and not has_far:
            yield rows, columns, formula.of_squares(xp, squares)
            continue
        doubtful = (squares <= least) | (squares > formula.most) if has_far else squares <= least
        block = formula.of_squares(xp, xp.abs(squares))
        yield rows, columns, redone(space, block, doubtful, xs[rows, :], ys[columns, :], xp.abs)


def neighbor_blocks(space: ArraySpace, rows: slice, others: slice, eps: float) -> Iterator[Array]:
    """Whether each of the rows is within eps of each of the others, from left to right."""
    xp, formula, xs, ys = space.xp, space.formula, space.points[rows, :], space.points[others, :]
    if isinstance(formula, ByProduct):
        chord, margin = min(space.chords.length(eps), 1e153), space.chords.error
        low, high = max(chord - margin, 0.0) ** 2 / SLACK, (chord + margin) ** 2 * SLACK
        rough = _products(space, formula, xs, ys, False)
    else:
        low, high = eps / SLACK, eps * SLACK
        rough = ((*tile, 0.0) for tile in distance_blocks(space, xs, ys))
    for down, across, block, error in rough:
        inside, perhaps = block < low - error, block <= high + error
        if xp.any(doubtful := inside != perhaps):
            corner = rows.start + down.start, others.start + across.start
            inside = _replaced(space, inside, doubtful, partial(_within, space, eps, *corner))
        yield inside


def _within(space: ArraySpace, eps: float, top: int, left: int, i: Array, j: Array) -> Array:
    """Whether each row top + i is within eps of row left + j."""
    xp, formula, i, j = space.xp, space.formula, top + i, left + j
    inside, tied = i < 0, i >= 0
    if isinstance(formula, ByProduct):
        distances = _paired(space, space.points, space.points, i, j)
        inside = distances < eps / SLACK
        tied = ~inside & (distances <= eps * SLACK)
    verdicts = [d <= eps for d in map(space.between, to_list(i[tied]), to_list(j[tied]))]
    return space.put(inside, tied, xp.asarray(verdicts, dtype=xp.bool, device=space.device))


def _paired(space: ArraySpace, xs: Array, ys: Array, i: Array, j: Array) -> Array:
    assert isinstance(space.formula, ByProduct)
    return space.formula.paired(space, space.xp.take(xs, i, axis=0), space.xp.take(ys, j, axis=0))


def _tiles(space: ArraySpace, xs: Array, ys: Array, upper: bool) -> Iterator[tuple[slice, slice]]:
    side = isqrt(space.budget // 2)
    width = side if upper else max(side, space.budget // 2 // xs.shape[0])
    for rows in spans(xs.shape[0], side):
        for columns in spans(ys.shape[0], width):
            if not upper or columns.start >= rows.start:
                yield rows, columns


def _products(
    space: ArraySpace, formula: ByProduct, xs: Array, ys: Array, upper: bool
) -> Iterator[tuple[slice, slice, Array, float]]:
    """Blocks of squared distances, with the most that each may be off."""
    xp, x, y = space.xp, xs[:, formula.first_column :], ys[:, formula.first_column :]
    first, gap = x[0, :], x[0, :] - y[y.shape[0] - 1, :]
    if space.d <= WIDE or xp.vecdot(first, first) > 16 * xp.vecdot(gap, gap):
        x, y = x - first, y - first
    x2, y2, x = xp.vecdot(x, x)[:, None], xp.vecdot(y, y)[:, None], -2.0 * x
    if space.d <= WIDE:
        x = xp.concat([x, x2, xp.ones_like(x2)], axis=1)
        y = xp.concat([y, xp.ones_like(y2), y2], axis=1)
    for rows, columns in _tiles(space, xs, ys, upper):
        block = x[rows, :] @ y[columns, :].T
        if space.d > WIDE:
            block += x2[rows, :]
            block += y2[columns, 0]
        largest = float(xp.max(x2[rows, :]) + xp.max(y2[columns, :]))
        yield rows, columns, block, product_error(space.d, largest)


def product_error(d: int, squares: float) -> float:
    """The most that the product can be off, given |x|^2 + |y|^2. Tiny squares vanish altogether."""
    return 2 * (d + 6) * EPSILON * squares + 1e-290


def redone(
    space: ArraySpace, block: Array, doubtful: Array, xs: Array, ys: Array, then: Callable[..., Any]
) -> Array:
    """The block, with then(distance) in its doubtful entries."""
    return _replaced(space, block, doubtful, lambda i, j: then(_paired(space, xs, ys, i, j)))


def _replaced(space: ArraySpace, block: Array, doubtful: Array, exact: Callable[..., Any]) -> Array:
    """The block, with exact(rows, columns) in its doubtful entries."""
    xp, mask = space.xp, space.xp.reshape(doubtful, (-1,))
    (cells,), width = xp.nonzero(mask), block.shape[1]
    parts = (cells[part] for part in spans(cells.shape[0], space.budget // space.d))
    if not (values := [exact(at // width, at % width) for at in parts]):
        return block
    return xp.reshape(space.put(xp.reshape(block, (-1,)), mask, xp.concat(values)), block.shape)
