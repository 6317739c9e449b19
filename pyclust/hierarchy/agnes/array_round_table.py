"""Complete, average and weighted linkage for array_rounds.py, from a table of distances.

A union takes over the row and the column of its lower part. Its higher part keeps its row and
column for a while, but counts as infinitely far. When only half of the clusters are left, the table
is cut down to those.

Cost: about n^2 cells are written, and a few times as many are read.
"""

from math import inf

from ...arrays.matrix import ArrayMatrix, matrix_of_rows, part_of, strips
from ...arrays.points import ArrayPoints
from ...arrays.standard import Array, to_list
from ...lessons.agnes import average_distance
from ...neighbors.spanning import Edge
from .array_rounds import Pairs, merge_in_rounds
from .array_search import first_of_the_least, two_least
from .ties import TIED

# The table is cut down when it has this many rows for each cluster that is left. Cutting it more
# often spends the time on copying. Cutting it less often spends it on cells that mean nothing.
ROWS_PER_CLUSTER = 2


def merges_of_points(space: ArrayPoints, linkage: str) -> list[Edge] | None:
    """The merges, or None if the loop gives up."""

    def table_of(names: list[int], sizes: list[int]) -> RoundTable:
        return RoundTable(matrix_of_rows(space, names), linkage, sizes)

    return merge_in_rounds(space.originals(), table_of)


def merges_of_matrix(matrix: ArrayMatrix, originals: list[int], linkage: str) -> list[Edge] | None:
    """The same for the caller's own matrix, which is not changed."""

    def table_of(names: list[int], sizes: list[int]) -> RoundTable:
        return RoundTable(matrix.subset(names), linkage, sizes)

    return merge_in_rounds(originals, table_of)


class RoundTable:
    """The distances between the clusters that are left. The matrix is overwritten."""

    def __init__(self, matrix: ArrayMatrix, linkage: str, sizes: list[int]) -> None:
        self.space = matrix.space
        self.xp = matrix.space.xp
        self.linkage = linkage
        self.sizes = self.space.floats(sizes)  # by place
        self._start(matrix.square)

    def _start(self, d: Array) -> None:
        """Start from a table in which every row belongs to a cluster."""
        self.d = d
        self.width = d.shape[0]
        self.rows = self.space.count_to(self.width)  # of each cluster in the table, by its place
        self.penalties = self.xp.zeros_like(self.sizes)  # by row; infinite for those that are gone

    def search(self, places: Array) -> tuple[Array, Array]:
        xp = self.xp
        rows = xp.take(self.rows, places)
        nearest = []
        distances = []
        for strip in strips(self.space, rows.shape[0], self.width):
            block = xp.take(self.d, rows[strip], axis=0)
            block += self.penalties
            found = two_least(self.space, block, rows[strip])
            has_tie = found.second <= TIED * found.least
            if xp.any(has_tie):
                found.nearest[has_tie] = first_of_the_least(self.space, found.block[has_tie])
            nearest.append(found.nearest)
            distances.append(found.least)
        return xp.searchsorted(self.rows, xp.concat(nearest)), xp.concat(distances)

    def merge(self, pairs: Pairs) -> Array:
        xp = self.xp
        a, b = xp.take(self.rows, pairs.a), xp.take(self.rows, pairs.b)
        heights = xp.take(xp.reshape(self.d, (-1,)), self.width * a + b)
        sizes_b = xp.take(self.sizes, pairs.b)
        self.sizes[pairs.is_a] += sizes_b
        if self.linkage == "weighted":
            shares = xp.full_like(sizes_b, 0.5)
        else:
            shares = sizes_b / self.sizes[pairs.is_a]
        for strip in strips(self.space, a.shape[0], self.width):
            self._merge_rows(a[strip], b[strip], shares[strip])

        self.sizes = xp.take(self.sizes, pairs.kept)
        self.rows = xp.take(self.rows, pairs.kept)
        if ROWS_PER_CLUSTER * self.rows.shape[0] <= self.width:
            self._start(part_of(self.space, self.d, self.rows))
        return heights

    def _merge_rows(self, a: Array, b: Array, shares: Array) -> None:
        """Merge row b[i] into row a[i], and the columns likewise. `shares` has the lesson's s."""
        xp = self.xp
        d = self.d
        unions = self._joined(xp.take(d, a, axis=0), xp.take(d, b, axis=0), shares[:, None])
        # Those rows have the distances to the two parts of each other union, and not yet to it.
        among_unions = self._joined(xp.take(unions, a, axis=1), xp.take(unions, b, axis=1), shares)
        rows = to_list(a)
        is_union = xp.zeros_like(self.penalties, dtype=xp.bool)
        for row in rows:
            is_union[row] = True
        columns = unions.T  # The array standard can assign by a mask to rows only.
        columns[is_union] = among_unions.T

        for i, (kept, gone) in enumerate(zip(rows, to_list(b))):
            distances = columns[:, i]
            d[kept, :] = distances
            d[:, kept] = distances
            self.penalties[gone] = inf

    def _joined(self, x: Array, y: Array, s: Array) -> Array:
        """The distances from unions, given those from their two parts, x and y."""
        if self.linkage == "complete":
            return self.xp.maximum(x, y)
        return average_distance(x, y, s)
