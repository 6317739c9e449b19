"""Neighbour search by cells, for Euclidean distance in up to three columns.

Lay a grid over the points, with cells whose diagonal is eps. Then all the points of one cell are
neighbours of each other, and no neighbour is more than two cells away along any axis. Only the
occupied cells are stored. There are 5^d cells to look at, which is why d must be small.

Where the points are sparse, nearly all those cells are empty and the rest hold one point. Cells
whose side is eps then serve better: no neighbour is more than one cell away, which makes 3^d.

Cost: one pass to build. At constant density, a search takes the same time whatever n is.
Source: Gunawan, "A faster algorithm for DBSCAN" (2013).
"""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, product
from math import floor, hypot, prod, sqrt
from operator import mul
from typing import Any

from ..core.checks import Point, columns_of
from ..dissimilarity.measure import Measure
from ..dissimilarity.metrics import EUCLIDEAN

# Cells are made a millionth too small, or too wide. Across at most 2^28 of them, rounding is less.
SHRINK, MOST = 1 - 1e-6, 2**28
CROWD = 10  # the points are sparse if, on average, a point's wide cell holds no more than this


class Cells:
    """The occupied cells of the grid. A cell's key is its position, as one whole number."""

    def __init__(self, points: list[Point], eps: float) -> None:
        columns = columns_of(points)
        self.lows, self.highs = list(map(min, columns)), list(map(max, columns))
        keys = self._lay_grid(columns, eps / SHRINK)
        sizes = Counter(keys).values()
        self.is_sparse = sum(map(mul, sizes, sizes)) <= CROWD * len(points)
        if not self.is_sparse:
            keys = self._lay_grid(columns, SHRINK * eps / sqrt(len(columns)))
        key_of, along = keys.__getitem__, range(-1, 2) if self.is_sparse else range(-2, 3)
        ranked = sorted(range(len(points)), key=key_of)
        self.buckets: list[Sequence[int]] = [tuple(rows) for _, rows in groupby(ranked, key_of)]
        self.keys = [key_of(rows[0]) for rows in self.buckets]
        self.numbers = {key: number for number, key in enumerate(self.keys)}
        steps = sorted(product(along, repeat=len(columns)), key=lambda step: hypot(*step))
        self.offsets = [sum(map(mul, step, self.strides)) for step in steps]

    @staticmethod
    def suit(items: list[Any], measure: Measure, eps: float) -> bool:
        """Can cells serve this search?"""
        if measure.formula is not EUCLIDEAN.formula or len(items[0]) > 3:
            return False
        widest = max(max(xs) - min(xs) for xs in columns_of(items))
        return 1e-300 < eps < 1e300 and widest < MOST * eps / 2

    def is_tight(self, bucket: int) -> bool:
        return not self.is_sparse

    def around(self, bucket: int) -> list[int]:
        return self._around(self.keys[bucket])

    def near(self, item: Point) -> list[int]:
        far_off = any(abs(x - low) > 2 * MOST * self.side for x, low in zip(item, self.lows))
        return [] if far_off else self._around(self._keys([(x,) for x in item])[0])

    def reaching(self, items: list[Point], bucket: int) -> list[Point]:
        return items

    def _lay_grid(self, columns: list[Point], side: float) -> list[int]:
        """The key of each point, in a grid with this side."""
        counts = [floor((high - low) / side) + 6 for low, high in zip(self.lows, self.highs)]
        self.side, self.strides = side, [prod(counts[:u]) for u in range(len(columns))]
        return self._keys(columns)

    def _keys(self, columns: list[Point]) -> list[int]:
        keys, side = [0] * len(columns[0]), self.side
        for xs, low, stride in zip(columns, self.lows, self.strides):
            keys = [key + floor((x - low) / side) * stride for key, x in zip(keys, xs)]
        return keys

    def _around(self, key: int) -> list[int]:
        numbers = self.numbers
        return [numbers[key + offset] for offset in self.offsets if key + offset in numbers]
