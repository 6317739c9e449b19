"""AGNES's table on arrays, for the loop in closest_pairs.py. A merge works on whole rows.

The lesson's formulas are plain arithmetic, so they take a whole row in the place of one distance.
This serves centroid and median linkage, and the others where the loop in array_rounds.py does not.

A cluster that has been merged away keeps its row and column for a while, but counts as infinitely
far. When only a third of the clusters are left, the table is cut down to those.
"""

from math import inf

from ...arrays.matrix import ArrayMatrix, part_of
from ...arrays.standard import Array
from ...lessons.agnes import (
    average_distance,
    share_of_b,
    squared_centroid_distance,
    squared_ward_distance,
)
from .lists import OF_MEANS, scale_for_squares
from .ties import TIED

# The table is cut down when it has this many rows for each cluster that is left. Cutting it more
# often spends the time on copying. Cutting it less often spends it on cells that mean nothing.
ROWS_PER_CLUSTER = 3


class ArrayTable:
    """The distances between clusters. Each has a name, and a place, which is its row and column.

    `overwrite` says that the matrix is not needed afterwards, which saves a copy.
    """

    def __init__(self, matrix: ArrayMatrix, linkage: str, overwrite: bool) -> None:
        self.space = matrix.space
        self.xp = matrix.space.xp
        self.linkage = linkage
        self.n = len(matrix)
        self.scale = 1.0
        self.unions: set[int] = set()  # the names that have been given to a merged cluster
        d = matrix.square if overwrite else self.xp.asarray(matrix.square, copy=True)
        if linkage in OF_MEANS:
            self.scale = scale_for_squares(float(self.xp.max(d)))
            d *= self.scale
        self._start(d, self.space.floats([1.0] * self.n), list(range(self.n)))

    def _start(self, d: Array, sizes: Array, names: list[int]) -> None:
        """Start from a table in which every row belongs to a cluster."""
        self.d = d
        self.sizes = sizes
        self.names = names  # by place
        self.places = {name: place for place, name in enumerate(names)}  # of those that are left
        self.penalties = self.xp.zeros_like(sizes)  # infinite at the places of those that are gone

    def between(self, a: int, b: int) -> float:
        return float(self.d[self.places[a], self.places[b]])

    def nearest(self, name: int) -> tuple[float, int]:
        """A single item looks only at higher names. The other pairs are seen from the other end."""
        place = self.places[name]
        is_last = place + 1 == len(self.names)
        if not self.unions and not is_last:  # nothing has gone yet, so the row needs no copy
            start = place + 1
            row = self.d[place, start:]
        else:
            start = 0 if name in self.unions else place
            row = self._to_others(place, start)
        found = int(self.xp.argmin(row))
        (tied,) = self.xp.nonzero(row[:found] <= TIED * float(row[found]))
        if tied.shape[0] > 0:
            found = int(tied[0])
        return float(row[found]), self.names[start + found]

    def _to_others(self, place: int, start: int = 0) -> Array:
        """A copy of a row, from `start` on, with infinity for itself and for all that are gone."""
        row = self.d[place, start:] + self.penalties[start:]
        row[place - start] = inf
        return row

    def merge(self, a: int, b: int) -> None:
        kept = self.places[a]
        gone = self.places.pop(b)
        self.penalties[gone] = inf
        self.unions.add(a)
        distances = self._lance_williams(kept, gone)
        self.d[kept, :] = distances
        self.d[:, kept] = distances
        self.sizes[kept] += self.sizes[gone]
        if ROWS_PER_CLUSTER * len(self.places) <= len(self.names):
            remaining = self.space.integers(list(self.places.values()))
            smaller = part_of(self.space, self.d, remaining)
            self._start(smaller, self.xp.take(self.sizes, remaining), list(self.places))

    def _lance_williams(self, a: int, b: int) -> Array:
        """The distance from the union of the clusters at places a and b to each cluster."""
        xp = self.xp
        # In a formula with a root, the cells that mean nothing could give a negative number to
        # sqrt. So there they are made infinite.
        x = self._to_others(a) if self.linkage in OF_MEANS else self.d[a, :]
        y = self.d[b, :]
        if self.linkage == "complete":
            return xp.maximum(x, y)
        size_a, size_b = float(self.sizes[a]), float(self.sizes[b])
        s = share_of_b(self.linkage, size_a, size_b)
        if self.linkage in ("average", "weighted"):
            return average_distance(x, y, s)
        g = float(y[a])
        if self.linkage in ("centroid", "median"):
            return xp.sqrt(squared_centroid_distance(x, y, g, s))
        return xp.sqrt(squared_ward_distance(x, y, g, size_a, size_b, self.sizes))
