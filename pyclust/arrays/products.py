"""Blocks of distances, fast and right.

With two more columns, one matrix product gives every squared distance of a block:

    (x, |x|^2, 1) . (-2y, 1, |y|^2) = |x - y|^2

Its error is at most a few ulps of |x|^2 + |y|^2 for each column. We measure x and y from one of the
points, which keeps that small as a rule, and keeps whole numbers exact. An entry that is still too
close to the value that matters (0 for a distance, eps^2 for a neighbour) is redone by subtraction.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import isqrt
from typing import TYPE_CHECKING, Any

from .standard import EPSILON, Array, spans

if TYPE_CHECKING:
    from .space import ArraySpace

Blocks = Iterator[tuple[slice, slice, Array]]
ACCURACY = 4e-10  # the most that a squared distance may be off, as a share of itself


def distance_blocks(space: ArraySpace, xs: Array, ys: Array, upper: bool = False) -> Blocks:
    """The distances from xs[rows] to ys[columns]. `upper` skips the blocks below the diagonal."""
    xp = space.xp
    for rows, columns, squares, error in _products(space, xs, ys, 0.0, upper):
        if xp.min(squares) > error / ACCURACY:
            yield rows, columns, xp.sqrt(squares)
        else:
            block, doubtful = xp.sqrt(xp.abs(squares)), squares <= error / ACCURACY
            yield rows, columns, redone(space, block, doubtful, xs[rows, :], ys[columns, :], xp.abs)


def neighbor_blocks(space: ArraySpace, xs: Array, ys: Array, eps: float) -> Blocks:
    """Whether xs[rows] and ys[columns] are within eps."""
    xp, limit = space.xp, min(eps * eps, 1e305)
    for rows, columns, excess, worst in _products(space, xs, ys, limit, False):
        error = worst + 4 * EPSILON * limit
        inside, perhaps = excess < -error, excess <= error
        if xp.any(doubtful := inside != perhaps):
            ends = xs[rows, :], ys[columns, :]
            inside = redone(space, inside, doubtful, *ends, lambda distances: distances <= eps)
        yield rows, columns, inside


def _products(
    space: ArraySpace, xs: Array, ys: Array, less: float, upper: bool
) -> Iterator[tuple[slice, slice, Array, float]]:
    """Blocks of squared distances less a constant, with the most that each may be off."""
    xp, side = space.xp, isqrt(space.budget // 2)
    x, y = xs - xs[0, :], ys - xs[0, :]
    x2, y2 = xp.vecdot(x, x)[:, None], xp.vecdot(y, y)[:, None]
    left = xp.concat([x, x2 - less, xp.ones_like(x2)], axis=1)
    right = xp.concat([-2.0 * y, xp.ones_like(y2), y2], axis=1)
    width = side if upper else max(side, space.budget // 2 // xs.shape[0])
    strips = [(part, float(xp.max(y2[part, :]))) for part in spans(ys.shape[0], width)]
    for rows in spans(xs.shape[0], side):
        x_most = float(xp.max(x2[rows, :]))
        for columns, y_most in strips:
            if not upper or columns.start >= rows.start:
                error = product_error(space.d, x_most + y_most)
                yield rows, columns, left[rows, :] @ right[columns, :].T, error


def product_error(d: int, squares: float) -> float:
    """The most that the product can be off, given |x|^2 + |y|^2. Tiny squares vanish altogether."""
    return 2 * (d + 6) * EPSILON * squares + 1e-290


def redone(
    space: ArraySpace, block: Array, doubtful: Array, xs: Array, ys: Array, then: Callable[..., Any]
) -> Array:
    """The block, with then(distance) in its doubtful entries."""
    xp, mask = space.xp, space.xp.reshape(doubtful, (-1,))
    (cells,), width = xp.nonzero(mask), ys.shape[0]
    parts = (cells[part] for part in spans(cells.shape[0], space.budget // space.d))
    gaps = (xp.take(xs, at // width, axis=0) - xp.take(ys, at % width, axis=0) for at in parts)
    if not (lengths := list(map(space.lengths, gaps))):
        return block
    flat = space.put(xp.reshape(block, (-1,)), mask, then(xp.concat(lengths)))
    return xp.reshape(flat, block.shape)
