"""AGNES's table of distances between clusters, on lists, for the loop in closest_pairs.py.

The formulas of Lance and Williams are the lesson's, operation for operation, so they give the same
floats. They are written again here for a whole row at a time, because a call for each cell would
take longer than its arithmetic.
"""

from array import array
from collections.abc import Sequence
from math import frexp, inf, sqrt
from operator import itemgetter

from ...dissimilarity.matrix import DistanceMatrix
from ...lessons.agnes import share_of_b
from .ties import TIED

OF_MEANS = ("centroid", "median", "ward")  # the linkages whose formulas square the distances

# Floats run from about 2^-1074 to 2^1024. With the largest distance near 2^400, its square can
# still be multiplied by a cluster's size, and the squares of much smaller distances do not vanish.
LARGEST_EXPONENT = 400
MOST_DOUBLINGS = 1000  # so that the scale itself is a float


def scale_for_squares(largest: float) -> float:
    """What to multiply the distances by. It is a power of two, so it changes no digits."""
    _, exponent = frexp(largest)
    return 2.0 ** min(LARGEST_EXPONENT - exponent, MOST_DOUBLINGS)


class ListTable:
    """What the tables for all linkages share. A cluster's name is also its row and its column."""

    def __init__(self, matrix: DistanceMatrix) -> None:
        self.n = len(matrix)
        self.scale = 1.0
        self.d = matrix.copy_rows()
        self.names = list(range(self.n))  # of the clusters that are left
        self.pick_remaining = itemgetter(*self.names)  # takes their cells from a row, at C speed

    def between(self, a: int, b: int) -> float:
        return self.d[a][b]

    def nearest(self, name: int) -> tuple[float, int]:
        self.d[name][name] = inf  # no cluster is its own neighbour
        distances = self.pick_remaining(self.d[name])
        least = min(distances)
        place = distances.index(least)
        limit = TIED * least
        if place > 0 and min(distances[:place]) <= limit:  # a lower name is tied with it
            place = next(i for i, distance in enumerate(distances) if distance <= limit)
        return distances[place], self.names[place]

    def merge(self, a: int, b: int) -> None:
        self.names.remove(b)
        self.pick_remaining = itemgetter(*self.names)
        others = self.names.copy()
        others.remove(a)
        d = self.d
        row = d[a]
        for c, distance in zip(others, self.join(a, b, others)):
            row[c] = distance
            d[c][a] = distance

    def join(self, a: int, b: int, others: list[int]) -> list[float]:
        """Note that a and b are merged, and return the distance from their union to each other."""
        raise NotImplementedError


class LanceWilliamsTable(ListTable):
    """The table for every linkage but Hausdorff's. Give `sizes` if the items are clusters."""

    def __init__(self, matrix: DistanceMatrix, linkage: str, sizes: Sequence[int] = ()) -> None:
        super().__init__(matrix)
        self.linkage = linkage
        # Python multiplies two floats faster than a float and an integer.
        self.sizes = [float(size) for size in sizes] if sizes else [1.0] * self.n
        if linkage in OF_MEANS:
            scale = scale_for_squares(max(max(row) for row in self.d))
            for row in self.d:
                row[:] = array("d", [distance * scale for distance in row])
            self.scale = scale

    def join(self, a: int, b: int, others: list[int]) -> list[float]:
        distances = self._lance_williams(a, b, others)
        self.sizes[a] += self.sizes[b]
        return distances

    def _lance_williams(self, a: int, b: int, others: list[int]) -> list[float]:
        """The letters x, y, g and s are those of lessons/agnes.py."""
        from_a, from_b = self.d[a], self.d[b]
        xs = [from_a[c] for c in others]
        ys = [from_b[c] for c in others]
        g = from_a[b]
        sizes = self.sizes
        size_a, size_b = sizes[a], sizes[b]
        s = share_of_b(self.linkage, size_a, size_b)
        if self.linkage == "single":
            return [x if x < y else y for x, y in zip(xs, ys)]
        if self.linkage == "complete":
            return [x if x > y else y for x, y in zip(xs, ys)]
        if self.linkage in ("average", "weighted"):
            return [x + s * (y - x) for x, y in zip(xs, ys)]
        if self.linkage in ("centroid", "median"):
            last_term = s * (1 - s) * g * g
            return [sqrt((1 - s) * x * x + s * y * y - last_term) for x, y in zip(xs, ys)]
        g_squared = g * g
        size_of_union = size_a + size_b
        distances = []
        for x, y, c in zip(xs, ys, others):
            size = sizes[c]
            extra = (size_a + size) * (x * x - g_squared) + (size_b + size) * (y * y - g_squared)
            distances.append(sqrt(g_squared + extra / (size_of_union + size)))
        return distances


class HausdorffTable(ListTable):
    """Hausdorff linkage has no formula of Lance and Williams, so it must keep track of the items.

    The distance between A and B is max(h(A, B), h(B, A)), where h(A, B) is the greatest distance
    from an item of A to its nearest item of B.
    """

    def __init__(self, matrix: DistanceMatrix) -> None:
        super().__init__(matrix)
        self.members = [[item] for item in range(self.n)]
        self.to_cluster = matrix.rows()  # [c][i] is from item i to its nearest item of cluster c
        self.h = matrix.copy_rows()

    def join(self, a: int, b: int, others: list[int]) -> list[float]:
        h = self.h
        self.members[a] += self.members[b]
        to_union = array("d", map(min, self.to_cluster[a], self.to_cluster[b]))
        self.to_cluster[a] = to_union
        for c in others:
            h[a][c] = max(h[a][c], h[b][c])
            from_members = map(to_union.__getitem__, self.members[c])
            h[c][a] = max(from_members)
        return [max(h[a][c], h[c][a]) for c in others]
