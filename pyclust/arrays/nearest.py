"""The k nearest neighbours on arrays.

The arrays only draw up a shortlist for each row. The list code's formula then measures those few,
so distances and ties come out just as they do on lists.

The array standard has no way to the k least of a row but to sort it all. So we fold a block in half
again and again, keeping the lesser of each pair, and sort what is left. Each value there belongs to
a different column, so the k nearest can be no farther than the kth of those.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING

from ..neighbors.search import Found
from .products import SLACK, Blocks, distance_blocks
from .standard import Array, to_list

if TYPE_CHECKING:
    from .space import ArraySpace


def k_nearest(space: ArraySpace, k: int) -> Iterator[tuple[int, Found]]:
    blocks, items = distance_blocks(space, space.points, space.points), space.items
    for row, others in enumerate(shortlists(space, blocks, k)):
        distances = space.measure.distances(items[row], [items[other] for other in others])
        yield row, sorted(zip(distances, others))[:k]


def shortlists(space: ArraySpace, blocks: Blocks, k: int) -> Iterator[list[int]]:
    """For each row of the blocks, the columns that may be among its k least finite entries."""
    xp = space.xp
    for rows, strip in groupby(blocks, itemgetter(0)):
        least, found = space.floats([[1e307] * k] * (rows.stop - rows.start)), []
        for _, columns, block in strip:
            least = xp.concat([least, _folded(space, block, 4 * k)], axis=1)
            least = xp.sort(least, axis=1, stable=False)[:, :k]
            (cells,) = xp.nonzero(xp.reshape(block <= least[:, k - 1 :] * SLACK, (-1,)))
            values, width = xp.take(xp.reshape(block, (-1,)), cells), block.shape[1]
            found.append((cells // width, cells % width + columns.start, values))
        i, j, values = map(xp.concat, zip(*found))
        kept = values <= xp.take(least[:, k - 1], i) * SLACK
        lists: list[list[int]] = [[] for _ in range(rows.start, rows.stop)]
        for row, column in zip(to_list(i[kept]), to_list(j[kept])):
            lists[row].append(column)
        yield from lists


def _folded(space: ArraySpace, block: Array, width: int) -> Array:
    while (half := block.shape[1] // 2) >= width:
        block = space.xp.minimum(block[:, :half], block[:, half : 2 * half])
    return block
