"""Sparse matrices on arrays, which the array standard does not have.

We pad the rows to one length with zeros, and keep a table of their values and one of their columns.
A product then takes the block's rows at those columns, and adds them up by one batch of small
matrix products. Rows of similar length share a table, so that a few long ones do not make all the
others long.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ...arrays.space import ArraySpace
from ...arrays.standard import Array, spans

# A product with one table makes a temporary array. To stay in the cache, that should have at most
# this share of the space's budget of cells.
BUDGET_SHARE = 0.25
# Each table is this many times as wide as the one before. With less, there would be many tables,
# and each takes several calls to the library. With more, much of a table would be padding.
WIDENING = 1.5
# Rows go to a wider table if that adds at most this many cells, which cost less than those calls.
FREE_PADDING = 2000


class Entries(NamedTuple):
    """The entries of a matrix that are not 0, in three arrays of one length."""

    rows: Array
    columns: Array
    values: Array

    def at(self, space: ArraySpace, places: Array) -> "Entries":
        """The entries at these places."""
        return Entries(*[space.xp.take(array, places) for array in self])


class Padding:
    """The layout of the tables. `rows` is sorted, and gives the row of each entry."""

    def __init__(self, space: ArraySpace, rows: Array, size: int) -> None:
        xp = space.xp
        self.space = space
        bounds = xp.searchsorted(rows, space.count_to(size + 1))
        lengths = bounds[1:] - bounds[:-1]
        by_length = xp.argsort(lengths, stable=False)
        self.place_of_row = xp.argsort(by_length, stable=False)

        starts = xp.take(bounds, by_length)
        lengths = xp.take(lengths, by_length)
        past_the_end = space.integers(rows.shape[0])
        self.tables = []  # Each cell has the number of its entry.
        for part, width in self._parts(lengths):
            offsets = space.count_to(width)
            is_entry = offsets < lengths[part, None]
            self.tables.append(xp.where(is_entry, starts[part, None] + offsets, past_the_end))

    def _parts(self, lengths: Array) -> Iterator[tuple[slice, int]]:
        """The rows of each table, among these sorted lengths, and its width."""
        xp = self.space.xp
        start = 0
        while start < lengths.shape[0]:
            shortest = int(lengths[start])
            rows_left = lengths.shape[0] - start
            longest = max(int(WIDENING * shortest), shortest + FREE_PADDING // rows_left)
            stop = int(xp.searchsorted(lengths, self.space.integers([longest + 1]))[0])
            yield slice(start, stop), max(1, int(lengths[stop - 1]))
            start = stop

    def padded(self, values: Array) -> list[Array]:
        """The tables, filled with one value for each entry, and with 0 as the padding."""
        xp = self.space.xp
        values = xp.concat([values, xp.zeros(1, dtype=values.dtype, device=values.device)])
        filled = []
        for table in self.tables:
            filled.append(xp.reshape(xp.take(values, xp.reshape(table, (-1,))), table.shape))
        return filled

    def by_row(self, parts: list[Array]) -> Array:
        """Results for the rows of each table in turn, put back in the matrix's order."""
        xp = self.space.xp
        return xp.take(xp.concat(parts), self.place_of_row, axis=0)

    def sums(self, values: Array) -> Array:
        """The sum of each row's values."""
        return self.by_row([self.space.xp.sum(table, axis=1) for table in self.padded(values)])

    def maxima(self, values: Array) -> Array:
        """The greatest of each row's values, which must not be negative."""
        return self.by_row([self.space.xp.max(table, axis=1) for table in self.padded(values)])


class Sparse:
    """A sparse matrix. To call it is to multiply it by a block, whose columns are the vectors."""

    def __init__(self, padding: Padding, columns: Array, values: Array) -> None:
        self.padding = padding
        self.tables = list(zip(padding.padded(columns), padding.padded(values)))

    def __call__(self, block: Array) -> Array:
        space = self.padding.space
        xp = space.xp
        count = block.shape[1]
        parts = []
        for columns, values in self.tables:
            height, width = values.shape
            for part in spans(height, int(BUDGET_SHARE * space.budget) // (width * count)):
                taken = xp.take(block, xp.reshape(columns[part, :], (-1,)), axis=0)
                parts.append(values[part, None, :] @ xp.reshape(taken, (-1, width, count)))
                del taken  # Its memory is in the cache, and the next part can use it again.
        return self.padding.by_row(parts)[:, 0, :]


def added_up(space: ArraySpace, entries: Entries, size: int) -> Entries:
    """The entries of a square matrix in order, with those that are in one place added up."""
    xp = space.xp
    rows, columns, values = entries
    if rows.shape[0] == 0:
        return entries
    places = rows * size + columns
    order = xp.argsort(places, stable=False)
    places = xp.take(places, order)
    is_first = places != xp.concat([space.integers([-1]), places[:-1]])
    distinct = places[is_first]
    numbers = xp.cumulative_sum(xp.astype(is_first, xp.int64)) - 1
    sums = Padding(space, numbers, distinct.shape[0]).sums(xp.take(values, order))
    return Entries(distinct // size, distinct % size, sums)
