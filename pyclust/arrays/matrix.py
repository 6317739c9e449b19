"""The DistanceMatrix of dissimilarity/matrix.py, in one square array.

AGNES, DIANA and PAM have steps for the whole array. To every other method it is a DistanceMatrix
like any other: a row is brought from the device when it is first asked for.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, Any

from ..dissimilarity.matrix import DistanceMatrix, check_size
from .products import distance_blocks
from .standard import Array, spans, to_list

if TYPE_CHECKING:
    from .space import ArraySpace


class ArrayMatrix(DistanceMatrix):
    """A trusted square, on the device of some space."""

    def __init__(self, square: Array, space: ArraySpace) -> None:
        self.square, self.space, self._size = square, space, int(square.shape[0])
        self._rows: dict[int, memoryview[float]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle is a plain matrix, which needs no array library."""
        lower = [row[:i] for i, row in enumerate(self.copy_rows())]
        return DistanceMatrix.from_lower, (len(self), lower)

    def row(self, i: int) -> memoryview[float]:
        if i not in self._rows:
            row = self.square[i, :]
            try:
                cells = memoryview(row).cast("B").cast("d")
            except (TypeError, BufferError):  # its memory cannot be shared
                cells = memoryview(array("d", to_list(row)))
            self._rows[i] = cells.toreadonly()
        return self._rows[i]

    def between(self, i: int, j: int) -> float:
        return self.row(i)[j]

    def subset(self, rows: Sequence[int]) -> ArrayMatrix:
        return ArrayMatrix(part_of(self.space, self.square, self.space.integers(rows)), self.space)

    def fingerprint(self, i: int) -> int:
        return super().fingerprint(i) if self._zeros[i] > 1 else i  # a copy would be 0 away

    @cached_property
    def _zeros(self) -> list[int]:
        xp, blocks = self.space.xp, (self.square[p, :] for p in strips(self.space, len(self)))
        return [n for b in blocks for n in to_list(xp.sum(xp.astype(b == 0, xp.int32), axis=1))]


def strips(space: ArraySpace, count: int, width: int = 0) -> Iterator[slice]:
    """Some rows of a square at a time: so few that several passes find them in the cache."""
    return spans(count, space.budget // 8 // (width or count))


def part_of(space: ArraySpace, square: Array, rows: Array) -> Array:
    """A new square, with these rows and the same columns."""
    take, parts = space.xp.take, strips(space, rows.shape[0], square.shape[1])
    blocks = (take(take(square, rows[part], axis=0), rows, axis=1) for part in parts)
    return stacked(space, rows.shape[0], blocks)


def stacked(space: ArraySpace, size: int, blocks: Iterator[Array]) -> Array:
    """The square that has these strips of rows. Unlike concat, this need not hold them all."""
    if not can_assign(space):
        return space.xp.concat(list(blocks))
    square, top = space.xp.empty((size, size), dtype=space.xp.float64, device=space.device), 0
    for block in blocks:
        square[top : top + block.shape[0], :] = block
        top += block.shape[0]
    return square


def can_assign(space: ArraySpace) -> bool:
    """JAX's arrays cannot be changed."""
    try:
        space.floats([0.0])[0] = 1.0
    except TypeError:
        return False
    return True


def distances_between(space: ArraySpace, xs: Array, ys: Array) -> Array:
    """The blocks of distances, joined."""
    xp, by_rows = space.xp, groupby(distance_blocks(space, xs, ys), key=lambda found: found[0])
    return xp.concat([xp.concat([block for *_, block in row], axis=1) for _, row in by_rows])


def matrix_of(space: ArraySpace) -> ArrayMatrix:
    """All the distances.

    Rounding depends on where in a block a pair falls. So each pair is measured once, which makes
    the square symmetric, and each distinct item once, which gives its copies the same row.
    """
    check_size(len(space))
    xp, originals = space.xp, space.originals()
    places = {row: place for place, row in enumerate(dict.fromkeys(originals))}
    points = space.rows(space.integers(list(places)))
    if can_assign(space):
        square = xp.empty((len(places),) * 2, dtype=xp.float64, device=space.device)
        for rows, columns, block in distance_blocks(space, points, points, upper=True):
            if rows == columns:
                square[rows, rows] = xp.minimum(block, block.T)
            else:
                square[rows, columns] = block
                square[columns, rows] = square[rows, columns].T
    else:
        square = distances_between(space, points, points)
        square = xp.minimum(square, square.T)
    matrix = ArrayMatrix(square, space)
    return matrix if len(places) == len(space) else matrix.subset([places[i] for i in originals])
