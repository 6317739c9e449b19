"""The rows of an array in sorted order, as core/order.py sorts the rows of a list.

Rows are compared by their first column, then by their second, and so on. Equal rows keep their
order. The standard can only sort by one key. But a stable sort keeps equal keys in the order that
they had, so we sort by the last column first and by the first column last.

To sort by every column would be slow, and the first few columns usually decide the whole order.
So we sort by the first column alone. Only the rows that tie with another are sorted again, by more
columns, and they go back into the places that they held.
"""

from .points import ArrayPoints
from .standard import Array, spans

# Each new try uses this many times as many columns. With less, a wide table needs many tries.
GROWTH = 4


def sorted_order(space: ArrayPoints) -> Array:
    """The numbers of the rows, from the least row to the greatest."""
    xp = space.xp
    # An unstable sort is quicker. The rows whose order it may change are sorted again below.
    order = xp.argsort(space.points[:, 0], stable=False)
    first_column = xp.take(space.points[:, 0], order)
    is_tied = _in_a_tie(space, first_column[1:] == first_column[:-1])
    if not xp.any(is_tied):
        return order
    tied_rows = xp.sort(order[is_tied], stable=False)
    return space.put(order, is_tied, _sorted_rows(space, tied_rows, GROWTH))


def _sorted_rows(space: ArrayPoints, rows: Array, width: int) -> Array:
    """These rows in sorted order. We first try whether `width` columns decide it."""
    xp = space.xp
    order = rows
    for u in reversed(range(min(width, space.d))):
        keys = xp.take(space.points[:, u], order) + 0.0  # Adding 0 makes -0.0 sort as 0.0.
        order = xp.take(order, xp.argsort(keys, stable=True))
    if width >= space.d:
        return order

    ties = _equals_next(space, order, width)
    is_tied = _in_a_tie(space, ties)
    tied_rows = order[is_tied]
    if tied_rows.shape[0] == 0:
        return order
    copies = _equals_next(space, tied_rows, space.d)
    if xp.nonzero(copies)[0].shape == xp.nonzero(ties)[0].shape:
        return order  # The rows that still tie are equal in every column.
    return space.put(order, is_tied, _sorted_rows(space, tied_rows, GROWTH * width))


def _in_a_tie(space: ArrayPoints, ties: Array) -> Array:
    """For each row, does it tie with a neighbour? `ties` says which rows tie with the next one."""
    xp = space.xp
    no = xp.zeros(1, dtype=xp.bool, device=space.device)
    return xp.concat([ties, no]) | xp.concat([no, ties])


def _equals_next(space: ArrayPoints, rows: Array, width: int) -> Array:
    """For each of two or more rows but the last, are its first columns those of the next row?"""
    xp = space.xp
    pieces = []
    for part in spans(rows.shape[0] - 1, space.budget // space.d):
        block = space.rows(rows[part.start : part.stop + 1])[:, :width]
        pieces.append(xp.all(block[1:, :] == block[:-1, :], axis=1))
    return xp.concat(pieces)


def count_runs(space: ArrayPoints, order: Array, width: int) -> int:
    """The number of runs of equal rows in this order, if only the first `width` columns count.

    In sorted order, that is the number of distinct rows.
    """
    xp = space.xp
    first_column = xp.take(space.points[:, 0], order)
    ties = first_column[1:] == first_column[:-1]
    earlier = order[:-1][ties]
    later = order[1:][ties]

    # A row starts a run unless it ties in the first column. Only such ties need the other columns.
    count: int = order.shape[0] - later.shape[0]
    for part in spans(later.shape[0], space.budget // space.d):
        differs = space.rows(earlier[part])[:, :width] != space.rows(later[part])[:, :width]
        (starts,) = xp.nonzero(xp.any(differs, axis=1))
        count += starts.shape[0]
    return count
