"""The dissimilarity matrix: every distance between n items, worked out once.

Methods that look at each distance many times start from one. It takes 8 n^2 bytes, which is
200 MB for 5,000 items and 3.2 GB for 20,000, so there is a limit on n (see limits.py).

>>> d = DistanceMatrix([[0, 3], [3, 0]])
>>> len(d), d[0, 1], d.tolist()
(2, 3.0, [[0.0, 3.0], [3.0, 0.0]])
"""

from array import array
from collections.abc import Iterable, Sequence, Sized
from operator import index
from typing import Any

from .. import limits
from ..core.checks import Points, as_items, as_points, row_at
from ..core.errors import InputError

# What 32-bit floats may be off by, as a share of a typical distance. They hold seven digits, but
# 1 - cosine and |x|^2 - 2 x.y + |y|^2 lose some by cancellation, and most where the result is 0.
ROUNDING, ON_DIAGONAL = 1e-4, 2e-3


class DistanceMatrix:
    """A square of distances. It can stand for the data in any call that takes a metric.

    The square must be symmetric, with 0 on the diagonal and nothing negative, up to rounding.
    """

    __iter__ = None  # its rows are not points

    def __init__(self, square: Points) -> None:
        rows = as_items(square, "square")  # an array is converted a row at a time
        self._allocate(n := len(rows))
        for i in range(n):
            (row,) = as_points([rows[i]], "square", lambda _: row_at(i))  # noqa: B023
            if len(row) != n:
                raise InputError(row_at(i), f" has {len(row)} columns, but the square has {n} rows")
            self._cells[i * n : (i + 1) * n] = array("d", row)
        slack = self._slack()
        for i in range(n):
            self._mirror(i, self._checked_row(i, slack))

    @classmethod
    def from_lower(cls, size: int, rows: Iterable[Iterable[float]]) -> "DistanceMatrix":
        """From each item's distances to the items before it, which are trusted."""
        matrix = cls.__new__(cls)
        matrix._allocate(size)
        for i, row in enumerate(rows):
            matrix._mirror(i, row)
        return matrix

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, pair: tuple[int, int]) -> float:
        if not isinstance(pair, tuple):
            raise TypeError("index a DistanceMatrix as d[i, j], or take d.tolist()")
        i, j = (range(self._size)[index(number)] for number in pair)
        return self.between(i, j)

    def __repr__(self) -> str:
        return f"DistanceMatrix of {self._size}"

    def row(self, i: int) -> "memoryview[float]":
        """The distances from item i, as a read-only view."""
        cells: memoryview[Any] = memoryview(self._cells)
        return cells[i * self._size : (i + 1) * self._size].toreadonly()

    def rows(self) -> list[Sequence[float]]:
        """A read-only view of every row."""
        return list(map(self.row, range(self._size)))

    def copy_rows(self) -> "list[array[float]]":
        """Every row, in an array that the caller may change."""
        return [array("d", self.row(i).tobytes()) for i in range(self._size)]

    def between(self, i: int, j: int) -> float:
        """The same as d[i, j], unchecked."""
        return self._cells[i * self._size + j]

    def distances(self, i: int, others: Sequence[int]) -> Iterable[float]:
        """From item i to some others."""
        return map(self.row(i).__getitem__, others)

    def subset(self, rows: Sequence[int]) -> "DistanceMatrix":
        """The distances between these items."""
        lower = (self.distances(row, rows[:i]) for i, row in enumerate(rows))
        return DistanceMatrix.from_lower(len(rows), lower)

    def fingerprint(self, i: int) -> int:
        """A number that is the same for items that no distance tells apart."""
        return hash(self.row(i).tobytes())

    def tolist(self) -> list[list[float]]:
        """The square, as lists."""
        return list(map(list, self.rows()))

    def _allocate(self, size: int) -> None:
        check_size(size)
        self._size, self._cells = size, array("d", [0.0]) * size**2

    def _mirror(self, i: int, distances: Iterable[float]) -> None:
        """Write row i up to the diagonal, and column i down to it."""
        n, row = self._size, array("d", distances if isinstance(distances, Sized) else [*distances])
        row.append(0.0)
        self._cells[i * n : i * n + i + 1] = self._cells[i : i * n + i + 1 : n] = row

    def _slack(self) -> float:
        """How far rounding may have moved a distance. The diagonal, which should be 0, shows it."""
        n = self._size
        # A median of medians, so that one far item cannot hide a fault among the others.
        rows = ((*self.row(i)[:i], *self.row(i)[i + 1 :]) for i in range(0, n, 1 + n // 9))
        typical = _positive_median(map(_positive_median, rows))
        errors = list(map(abs, self._cells[:: n + 1]))
        for i, error in enumerate(errors):
            if error > ON_DIAGONAL * typical:
                raise InputError(f"row {i}, column {i} is {self[i, i]}, but the diagonal must be 0")
        return max(ROUNDING * typical, 2 * max(errors))

    def _checked_row(self, i: int, slack: float) -> Iterable[float]:
        """Row i up to the diagonal, averaged with column i."""
        n = self._size
        row, column = self._cells[i * n : i * n + i], self._cells[i : i * n : n]
        if row == column and min(row, default=0) >= 0:
            return row
        for j, (a, b) in enumerate(zip(row, column)):
            if min(a, b) < -slack:
                raise InputError(f"the distance of rows {j} and {i} is negative: {min(a, b)}")
            if abs(a - b) > max(slack, ROUNDING * a):
                raise InputError(f"the square is not symmetric: [{i}, {j}] is {a}, [{j}, {i}] {b}")
        return [max(0.0, (a + b) / 2) for a, b in zip(row, column)]


def _positive_median(values: Iterable[float]) -> float:
    positive = sorted(x for x in values if x > 0) or [0.0]
    return positive[(len(positive) - 1) // 2]


def check_size(size: int) -> None:
    """Refuse a matrix past the limit, before any memory is taken."""
    if size == 0:
        raise InputError("square is empty")
    if size > limits.matrix_items:
        raise InputError(
            f"all distances between {size:,} items would take {8 * size**2 / 1e9:.3g} GB, and "
            f"pyclust.limits.matrix_items is {limits.matrix_items:,}: raise it, or use a method "
            "that scales, such as clara, kmeans, birch or dbscan"
        )
