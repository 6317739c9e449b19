"""A matrix on arrays whose tied distances are rounded exactly as they are on lists.

Data with few decimals has many distances that are equal in exact arithmetic. As floats, they differ
in the last bits or not at all. Arrays round differently from the list code, so they would break
those ties in another way. DIANA would then build another tree, and affinity propagation might
choose other exemplars. But the answer should not depend on which library worked it out.

So we look for ties: in a small table among all the distances, and in a large one among the nearest
neighbours of some rows. If there are any, and the arrays do not round exactly as the list code
does, the list code measures every pair. The method itself still runs on the array.

AGNES does not need this, since it counts nearly equal distances as tied.
"""

from array import array
from typing import Any

from ..neighbors.space import Space
from .matrix import ArrayMatrix, matrix_of, stacked
from .points import ArrayPoints
from .standard import Array, to_list

# We sort about this many distances, which is all of them for a table of fewer than 256 distinct
# rows. To sort a whole large square would take longer than to build its tree.
SAMPLED_CELLS = 2**16
# In a large table, only this many of each sampled row's least distances are compared. Among all its
# distances, two would often be nearly equal by chance.
NEAREST = 16
# Two distances within this factor of each other count as tied, since rounding could reorder them.
TIED = 1 + 1e-11


def matrix_for_ties(space: ArrayPoints) -> ArrayMatrix:
    """All the distances, such that their ties are broken as they are on lists."""
    matrix = matrix_of(space)
    if not _rounding_may_matter(space, matrix):
        return matrix
    del matrix  # This frees its memory for the two squares below.
    on_lists = Space.matrix(space)
    # Each row is copied, because PyTorch warns if it is given memory that is read-only.
    copies = (array("d", on_lists.row(i).tobytes()) for i in range(len(space)))
    rows = (space.floats(copy)[None, :] for copy in copies)
    return ArrayMatrix(stacked(space, len(space), rows), space)


def _rounding_may_matter(space: ArrayPoints, matrix: ArrayMatrix) -> bool:
    """Does a sample of the rows have ties, and also differ from what the list code gives?"""
    xp = space.xp
    distinct = list(dict.fromkeys(space.originals()))
    step = len(distinct) ** 2 // SAMPLED_CELLS + 1
    sampled_rows = distinct[::step]
    sample = xp.take(matrix.square, space.integers(sampled_rows), axis=0)
    # Copies are left out. Their distances are exactly equal, on arrays as on lists.
    if not _has_ties(xp, xp.take(sample, space.integers(distinct), axis=1)):
        return False
    on_lists = [space.distances(space.items[row]) for row in sampled_rows]
    return bool(to_list(sample) != on_lists)


def _has_ties(xp: Any, rows: Array) -> bool:
    """Are there ties in these rows of a square, which may be all of its rows?"""
    count, width = rows.shape
    if count == width and count > 1:
        # In the sorted square, the diagonal's zeros come first, and then every pair comes twice.
        all_cells = xp.sort(xp.reshape(rows, (1, -1)), axis=1, stable=False)
        ascending = all_cells[:, count::2]
    else:
        ascending = xp.sort(rows, axis=1, stable=False)[:, : min(width, NEAREST)]
    return bool(xp.any(ascending[:, 1:] <= TIED * ascending[:, :-1]))
