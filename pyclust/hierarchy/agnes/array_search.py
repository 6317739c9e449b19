"""The least cell in each row of a block of distances, for array_round_table.py and array_ward.py.

Most rows have no tie for the least. So we first find each row's two least cells, which is quick.
Only a row in which those two are close needs more work.
"""

from math import inf
from typing import NamedTuple

from ...arrays.points import ArrayPoints
from ...arrays.standard import Array, to_list
from .ties import TIED


class TwoLeast(NamedTuple):
    """For each row of a block: the column of its least cell, that cell, and the next least."""

    nearest: Array
    least: Array
    second: Array
    block: Array  # the block, in which each cluster is now infinitely far from itself


def two_least(space: ArrayPoints, block: Array, own_columns: Array) -> TwoLeast:
    """Search each row but for its own column. The block may be overwritten."""
    xp = space.xp
    count, width = block.shape
    # The array standard can pick one cell from each row only if the rows are laid end to end.
    cells = xp.reshape(block, (-1,))
    starts = width * space.count_to(count)
    infinities = xp.full_like(block[:, 0], inf)
    _put(cells, starts + own_columns, infinities)

    nearest = xp.argmin(xp.reshape(cells, block.shape), axis=1)
    least_cells = starts + nearest
    least = xp.take(cells, least_cells)
    _put(cells, least_cells, infinities)
    second = xp.min(xp.reshape(cells, block.shape), axis=1)
    _put(cells, least_cells, least)
    return TwoLeast(nearest, least, second, xp.reshape(cells, block.shape))


def first_of_the_least(space: ArrayPoints, block: Array) -> Array:
    """For each row, the first column that is tied with its least cell."""
    xp = space.xp
    is_tied = block <= TIED * xp.min(block, axis=1, keepdims=True)
    return xp.argmax(xp.astype(is_tied, xp.int8), axis=1)


def _put(cells: Array, places: Array, values: Array) -> None:
    """Write values[i] at places[i]. The standard has no single step for that, but NumPy has."""
    try:
        cells[places] = values
    except IndexError:
        for place, value in zip(to_list(places), to_list(values)):
            cells[place] = value
