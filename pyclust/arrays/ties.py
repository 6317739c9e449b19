"""Where distances tie, the list code has the last word.

Data with few decimals has many distances that are equal on paper, and in floats differ in the last
bits or not at all. Arrays round differently from the list code, so they would break those ties
another way, and AGNES or DIANA would build another tree. It would be as good a tree, but the answer
should not depend on which library worked it out.

So we look for ties: in a small table among all the distances, and in a large one among the nearest
neighbours of some rows. If there are any, and the arrays do not round exactly as the list code
does, the list code measures every pair. The merges and splits are still done on the array.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..neighbors.space import Space
from .matrix import ArrayMatrix, matrix_of, stacked
from .standard import Array, to_list

if TYPE_CHECKING:
    from .space import ArraySpace

CELLS, NEAREST = 2**16, 16  # the distances that are sorted, and how many of each row's are compared


def matrix_for_trees(space: ArraySpace) -> ArrayMatrix:
    """All the distances, such that their ties fall as on lists."""
    matrix, xp = matrix_of(space), space.xp
    distinct = list(dict.fromkeys(space.originals()))
    rows = distinct[:: len(distinct) ** 2 // CELLS + 1]
    sample = xp.take(matrix.square, space.integers(rows), axis=0)
    if not _has_ties(xp, xp.take(sample, space.integers(distinct), axis=1)):
        return matrix
    if to_list(sample) == [space.distances(space.items[row]) for row in rows]:
        return matrix
    del matrix  # to make room
    plain = Space.matrix(space)
    square = (space.floats(plain.row(i))[None, :] for i in range(len(space)))
    return ArrayMatrix(stacked(space, len(space), square), space)


def _has_ties(xp: Any, rows: Array) -> bool:
    count, width = rows.shape
    if count == width > 1:  # the whole square: skip the diagonal, and the mirror image of each pair
        ranked = xp.sort(xp.reshape(rows, (1, -1)), axis=1, stable=False)[:, count::2]
    else:
        ranked = xp.sort(rows, axis=1, stable=False)[:, : min(width, NEAREST)]
    return bool(xp.any(ranked[:, 1:] <= (1 + 1e-11) * ranked[:, :-1]))
