"""The k nearest neighbours on arrays.

The arrays only draw up a shortlist for each row. The list code's formula then measures those few,
so distances and ties come out just as they do on lists.

The array standard has no way to the k least of a row but to sort it all. So we fold a block in half
again and again, keeping the lesser of each pair, and sort what is left. Each value there belongs to
a different column, so the k nearest can be no farther than the kth of those.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..neighbors.search import Found
from .products import SLACK, Blocks, distance_blocks
from .standard import Array, to_list

if TYPE_CHECKING:
    from .space import ArraySpace

LISTED = 12  # neighbours are listed for each row at least, which spares spanning.py most searches
TIES = 200  # candidates for a row, on average, beyond those that are wanted


class TooManyTies(Exception):
    """The shortlists would fill the memory, as when most rows share nothing. Lists must do."""


def k_nearest(space: ArraySpace, k: int) -> Iterator[tuple[int, Found]]:
    items = space.items
    for row, found in enumerate(listed(space, k)):
        limit = found[min(k, len(found)) - 1][0] * SLACK
        others = [other for distance, other in found if distance <= limit]
        distances = space.measure.distances(items[row], [items[other] for other in others])
        yield row, sorted(zip(distances, others))[:k]


def listed(space: ArraySpace, k: int) -> list[Found]:
    """For each row, k or more of its nearest in order, with the arrays' distances."""
    if space.listed[0] < k:
        blocks = distance_blocks(space, space.points, space.points, upper=True)
        space.listed = (k := max(k, LISTED)), shortlists(space, blocks, k, upper=True)
    return space.listed[1]


def shortlists(space: ArraySpace, blocks: Blocks, k: int, upper: bool) -> list[Found]:
    """For each row of the blocks, the entries that may be among its k least finite ones.

    With `upper`, each block above the diagonal also stands for its mirror image.
    """
    strips: dict[int, _Strip] = defaultdict(lambda: _Strip(space, k))
    for rows, columns, block in blocks:
        strips[rows.start].add(block, columns.start)
        if upper and rows != columns:
            strips[columns.start].add(block, rows.start, mirrored=True)
    return [found for start in sorted(strips) for found in strips[start].lists()]


class _Strip:
    """For some rows, the k least values so far, and the row, column and value of each candidate."""

    def __init__(self, space: ArraySpace, k: int) -> None:
        self.space, self.k = space, k
        self.least: Array = None
        self.found = [space.integers([]), space.integers([]), space.floats([])]

    def add(self, block: Array, start: int, mirrored: bool = False) -> None:
        xp, k, width = self.space.xp, self.k, block.shape[1]
        folded = block.T if mirrored else block
        while (half := folded.shape[1] // 2) >= 2 * k:
            folded = xp.minimum(folded[:, :half], folded[:, half : 2 * half])
        if self.least is None:
            self.least = self.space.floats([[1e307] * k] * folded.shape[0])
        self.least = xp.sort(xp.concat([self.least, folded], axis=1), axis=1, stable=False)[:, :k]
        limits = self.least[:, k - 1] * SLACK
        (cells,) = xp.nonzero(xp.reshape(block <= (limits if mirrored else limits[:, None]), (-1,)))
        i, j = (cells % width, cells // width) if mirrored else (cells // width, cells % width)
        new = i, j + start, xp.take(xp.reshape(block, (-1,)), cells)
        i, j, values = map(xp.concat, zip(self.found, new))
        kept = values <= xp.take(limits, i)
        self.found = [i[kept], j[kept], values[kept]]
        if self.found[0].shape[0] > (4 * k + TIES) * limits.shape[0]:
            raise TooManyTies

    def lists(self) -> list[Found]:
        lists: list[Found] = [[] for _ in range(self.least.shape[0])]
        for row, column, value in zip(*map(to_list, self.found)):
            lists[row].append((value, column))
        return list(map(sorted, lists))
