"""The clusters at one moment of agglomerative clustering, and the distances between them.

Every linkage is a minimum, a maximum or a mean over the pairs of items across two clusters. That
holds for the distance between two means too: with M(A, B) the mean squared distance across,

    |mean A - mean B|^2 = M(A, B) - M(A, A) / 2 - M(B, B) / 2

In weighted and median linkage, the two halves of a merge count equally in these means.

>>> forest = Table([[0, 2, 7], [2, 0, 5], [7, 5, 0]], "average")
>>> forest.merge(0, 1, 3)
>>> forest.closest()
(6.0, 2, 3)
"""

from abc import ABC, abstractmethod
from decimal import Decimal
from heapq import heappop, heappush
from itertools import pairwise
from math import sqrt
from typing import Any

OF_MEANS = ("centroid", "median", "ward")
Number = Any  # all decimals, or all floats


class Forest(ABC):
    """The clusters by node number. Each keeps its distances to the older ones that it may join."""

    def __init__(self, n: int, linkage: str) -> None:
        self.linkage, self.items = linkage, {i: [i] for i in range(n)}
        self.older: dict[int, dict[int, Number]] = {}
        self.heap: list[tuple[Number, int, int]] = []  # each cluster with its nearest older one

    @abstractmethod
    def distance(self, a: int, b: int) -> Number:
        """The distance between two clusters."""

    @abstractmethod
    def _join(self, a: int, b: int, new: int, m: int, n: int) -> list[int]:
        """Make a cluster of a and b, with weights m and n, and list those that it may join."""

    def merge(self, a: int, b: int, new: int) -> None:
        xs, ys = self.items.pop(a), self.items.pop(b)
        m, n = (1, 1) if self.linkage in ("weighted", "median") else (len(xs), len(ys))
        others = self._join(a, b, new, m, n)
        self.items[new] = xs + ys
        del self.older[a], self.older[b]
        self._note(new, {c: self.distance(c, new) for c in others})

    def closest(self) -> tuple[Number, int, int]:
        """The least distance, and the two clusters that have it."""
        while True:
            _, a, b = self.heap[0]
            if a in self.items and a in self.older.get(b, ()):
                return self.heap[0]
            heappop(self.heap)
            if b in self.items:
                self._note(b, {c: d for c, d in self.older[b].items() if c in self.items})

    def forget(self, a: int, b: int) -> None:
        """Leave this pair out of `closest` from now on."""
        del self.older[b][a]

    def _note(self, node: int, distances: dict[int, Number]) -> None:
        self.older[node] = distances
        if distances:
            nearest = min(distances, key=distances.__getitem__)
            heappush(self.heap, (distances[nearest], nearest, node))

    def _ward(self, a: int, b: int, square: Number) -> Number:
        """Ward's distance, from the squared distance between the means."""
        m, n = len(self.items[a]), len(self.items[b])
        return _root(square * 2 * m * n / (m + n))


class Table(Forest):
    """For any distances d. `across` holds the minimum, maximum or mean over the pairs across."""

    def __init__(self, d: list[list[Number]], linkage: str) -> None:
        super().__init__(len(d), linkage)
        squares = [[x * x for x in row] for row in d] if linkage in OF_MEANS else d
        self.d, self.across = d, {i: dict(enumerate(row)) for i, row in enumerate(squares)}
        for i, row in enumerate(d):
            self._note(i, dict(enumerate(row[:i])))

    def distance(self, a: int, b: int) -> Number:
        across = self.across
        if self.linkage == "hausdorff":
            directions = (self.items[a], self.items[b]), (self.items[b], self.items[a])
            return max(min([self.d[i][j] for j in to]) for start, to in directions for i in start)
        if self.linkage not in OF_MEANS:
            return across[b][a]
        square = abs(across[b][a] - across[a][a] / 2 - across[b][b] / 2)  # a 0 may round below 0
        return self._ward(a, b, square) if self.linkage == "ward" else _root(square)

    def _join(self, a: int, b: int, new: int, m: int, n: int) -> list[int]:
        extremes: dict[str, Any] = {"single": min, "complete": max}
        combined = extremes.get(self.linkage, lambda x, y: (m * x + n * y) / (m + n))
        row_a, row_b = self.across.pop(a), self.across.pop(b)
        row = self.across[new] = {c: combined(row_a[c], row_b[c]) for c in (a, b, *self.items)}
        row[new] = combined(row[a], row[b])
        for c in self.items:
            self.across[c][new] = row[c]
        return list(self.items)


class Line(Forest):
    """For distinct points on a line, where n log n steps are enough.

    If B lies between A and C, then under every linkage it is nearer to one of them than they are to
    each other. So only neighbours merge, and each cluster is a stretch of the line. Its ends and
    its mean then give its distance from any other.
    """

    def __init__(self, xs: list[Decimal], linkage: str) -> None:
        super().__init__(len(xs), linkage)
        self.stretches = {i: (x, x, x) for i, x in enumerate(xs)}  # the low end, high end and mean
        self.neighbors = {i: set[int]() for i in self.items}
        for i, j in pairwise(sorted(self.items, key=xs.__getitem__)):
            self.neighbors[i].add(j)
            self.neighbors[j].add(i)
        for i in self.items:
            self._note(i, {j: abs(xs[i] - xs[j]) for j in self.neighbors[i] if j < i})

    def distance(self, a: int, b: int) -> Number:
        left, right = sorted((self.stretches[a], self.stretches[b]))
        if self.linkage == "single":
            return right[0] - left[1]
        if self.linkage == "complete":
            return right[1] - left[0]
        if self.linkage == "hausdorff":
            return max(right[0] - left[0], right[1] - left[1])
        gap = right[2] - left[2]
        return self._ward(a, b, gap * gap) if self.linkage == "ward" else gap

    def _join(self, a: int, b: int, new: int, m: int, n: int) -> list[int]:
        lows, highs, (x, y) = zip(self.stretches.pop(a), self.stretches.pop(b))
        self.stretches[new] = min(lows), max(highs), (m * x + n * y) / (m + n)
        self.neighbors[new] = (self.neighbors.pop(a) | self.neighbors.pop(b)) - {a, b}
        for c in self.neighbors[new]:
            self.neighbors[c] = self.neighbors[c] - {a, b} | {new}
        return list(self.neighbors[new])


def _root(square: Number) -> Number:
    return square.sqrt() if isinstance(square, Decimal) else sqrt(square)
