"""From blocks of rough values, the few entries of each row that may be among its k least.

The array standard can find the k least values of a row only by sorting the whole row, which is
slow. So we fold a block first: we compare its left half with its right half, and keep the lesser
value of each pair. We repeat that while enough columns are left, and sort only those. Each value
that is left came from a different column, so the k least are no greater than the kth of them.
Every entry of the block up to that limit is a candidate.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from .points import ArrayPoints
from .products import SLACK
from .standard import Array

# A block is folded to no fewer than this many columns for each of the k. With fewer, the least
# values would often hide each other, and the limit would let in many more than k candidates.
COLUMNS_PER_NEIGHBOR = 4
# Folding makes the limit loose, so a row may have a few times k candidates. Ties add more. If the
# average row has more than CANDIDATES_PER_NEIGHBOR * k + MOST_TIES, the lists could fill memory.
CANDIDATES_PER_NEIGHBOR = 4
MOST_TIES = 200
# The limit before k values have been seen. It is finite, so no infinite entry is ever a candidate.
FIRST_LIMIT = 1e307


class TooManyTies(Exception):
    """Hundreds of rows are equally near, as when most share nothing. The list code must search."""


class Block(NamedTuple):
    """A value for each pair of rows[i] and others[j], which grows with their distance.

    Two values of row i may be in the wrong order only if the greater is at most
    SLACK * the lesser + margins[i]. If two blocks share a row, they have the same `rows`.
    """

    rows: Array
    others: Array
    values: Array
    margins: Array | float = 0.0
    has_mirror_image: bool = False  # If so, it also stands for the block of `others` and `rows`.


def shortlists(space: ArrayPoints, blocks: Iterable[Block], k: int) -> tuple[Array, Array]:
    """The row and the other of each entry that may be among its row's k least finite ones."""
    xp = space.xp
    strips: dict[int, _Strip] = {}  # by their first rows
    room = (CANDIDATES_PER_NEIGHBOR * k + MOST_TIES) * space.n

    def strip_of(rows: Array) -> _Strip:
        first = int(rows[0])
        if first not in strips:
            strips[first] = _Strip(xp, rows, k)
        return strips[first]

    for block in blocks:
        room -= strip_of(block.rows).add(block, mirrored=False)
        if block.has_mirror_image:
            room -= strip_of(block.others).add(block, mirrored=True)
        if room < 0:
            raise TooManyTies
    rows = [xp.take(strip.rows, strip.places) for strip in strips.values()]
    others = [strip.others for strip in strips.values()]
    return xp.concat([space.integers([]), *rows]), xp.concat([space.integers([]), *others])


def folded(xp: Any, values: Array, k: int) -> Array:
    """The block after folding. It keeps k columns or more, if it had so many."""
    while values.shape[1] // 2 >= COLUMNS_PER_NEIGHBOR * k:
        half = values.shape[1] // 2
        values = xp.minimum(values[:, :half], values[:, half : 2 * half])
    return values


class _Strip:
    """The candidates of some rows, from the blocks that have been added so far."""

    def __init__(self, xp: Any, rows: Array, k: int) -> None:
        self.xp = xp
        self.rows = rows
        self.k = k
        self.least: Array = None  # each row's k least values after folding, in order
        # These three arrays have one entry for each candidate. A place is an index into `rows`.
        self.places: Array = None
        self.others: Array = None
        self.values: Array = None

    def add(self, block: Block, mirrored: bool) -> int:
        """Take the candidates from a block or its mirror image. Return how many more there are."""
        xp = self.xp
        limits = self._kth_least(block.values.T if mirrored else block.values)
        limits = limits * SLACK + block.margins

        # The block itself is searched, since to flatten its transpose would copy it.
        is_candidate = block.values <= (limits[None, :] if mirrored else limits[:, None])
        (cells,) = xp.nonzero(xp.reshape(is_candidate, (-1,)))
        values = xp.take(xp.reshape(block.values, (-1,)), cells)
        down = cells // block.values.shape[1]
        across = cells - down * block.values.shape[1]
        places = across if mirrored else down
        others = xp.take(block.rows, down) if mirrored else xp.take(block.others, across)

        count_before = 0
        if self.places is not None:
            count_before = self.places.shape[0]
            is_kept = self.values <= xp.take(limits, self.places)  # The limits may have fallen.
            places = xp.concat([self.places[is_kept], places])
            others = xp.concat([self.others[is_kept], others])
            values = xp.concat([self.values[is_kept], values])
        self.places = places
        self.others = others
        self.values = values
        return int(places.shape[0] - count_before)

    def _kth_least(self, values: Array) -> Array:
        """Fold the values into `least`. Return the greatest value that each row may still need."""
        xp = self.xp
        values = folded(xp, values, self.k)
        if self.least is None:
            shape = (values.shape[0], self.k)
            self.least = xp.full(shape, FIRST_LIMIT, dtype=values.dtype, device=values.device)
        together = xp.concat([self.least, values], axis=1)
        self.least = xp.sort(together, axis=1, stable=False)[:, : self.k]
        return self.least[:, self.k - 1]
