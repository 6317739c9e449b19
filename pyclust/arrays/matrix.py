"""The DistanceMatrix of dissimilarity/matrix.py, in one square array.

AGNES, DIANA, PAM and affinity propagation have steps that work on the whole array. To every other
method this is an ordinary DistanceMatrix: a row is fetched from the device when it is first read.
"""

from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property

from ..dissimilarity.matrix import DistanceMatrix, check_size
from .points import ArrayPoints
from .products import distance_blocks
from .standard import Array, spans, to_list


class ArrayMatrix(DistanceMatrix):
    """A square of distances that needs no checks. It is on the same device as `space`."""

    is_in_an_array = True

    def __init__(self, square: Array, space: ArrayPoints) -> None:
        self.square = square
        self.space = space
        self._size = int(square.shape[0])
        self._fetched_rows: dict[int, memoryview[float]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """A copy or a pickle is a plain matrix, which needs no array library."""
        lower = [row[:i] for i, row in enumerate(self.copy_rows())]
        return DistanceMatrix.from_lower, (len(self), lower)

    def row(self, i: int) -> "memoryview[float]":
        if i not in self._fetched_rows:
            row = self.square[i, :]
            try:
                cells = memoryview(row).cast("B").cast("d")  # One side of a cast must be bytes.
            except (TypeError, BufferError):  # Its memory cannot be shared, so we copy it.
                cells = memoryview(array("d", to_list(row)))
            self._fetched_rows[i] = cells.toreadonly()
        return self._fetched_rows[i]

    def between(self, i: int, j: int) -> float:
        return self.row(i)[j]

    def subset(self, rows: Sequence[int]) -> "ArrayMatrix":
        square = part_of(self.space, self.square, self.space.integers(rows))
        return ArrayMatrix(square, self.space)

    def fingerprint(self, i: int) -> int:
        if self._zero_counts[i] > 1:
            return super().fingerprint(i)
        return i  # A copy would be at distance 0. So this item has none, and we fetch no row.

    @cached_property
    def _zero_counts(self) -> list[int]:
        """The number of zeros in each row, with the one on the diagonal."""
        xp = self.space.xp
        counts: list[int] = []
        for strip in strips(self.space, len(self)):
            is_zero = xp.astype(self.square[strip, :] == 0, xp.int32)
            counts += to_list(xp.sum(is_zero, axis=1))
        return counts


def matrix_of(space: ArrayPoints) -> ArrayMatrix:
    """The distances between all the points.

    The rounding of a distance depends on where its pair is in a block. So each distinct item is
    measured only once, and then its copies get exactly the same row.
    """
    check_size(len(space))
    originals = space.originals()
    distinct = list(dict.fromkeys(originals))
    if len(distinct) == len(space):
        return matrix_of_rows(space, distinct)
    place_of = {row: place for place, row in enumerate(distinct)}
    places = [place_of[original] for original in originals]
    if not can_assign(space):
        return matrix_of_rows(space, distinct).subset(places)
    square = _empty_square(space, len(space))
    _measure_into(square, space, space.rows(space.integers(distinct)))
    _spread_to_copies(square, space, space.integers(places))
    return ArrayMatrix(square, space)


def matrix_of_rows(space: ArrayPoints, rows: Sequence[int]) -> ArrayMatrix:
    """The distances between these rows, of which none is a copy of another."""
    points = space.rows(space.integers(rows))
    if can_assign(space):
        square = _empty_square(space, len(rows))
        _measure_into(square, space, points)
    else:
        both_ways = distances_between(space, points, points)
        square = space.xp.minimum(both_ways, both_ways.T)
    return ArrayMatrix(square, space)


def _measure_into(square: Array, space: ArrayPoints, points: Array) -> None:
    """Write the distances between these points into the top left corner of the square.

    The value at [i, j] is exactly the same as that at [j, i].
    """
    xp = space.xp
    for rows, columns, block in distance_blocks(space, points, points, upper=True):
        square[rows, columns] = block
        # The square is quicker to transpose than the block, whose width may be a power of two.
        written = square[rows, columns]
        if rows == columns:  # A block on the diagonal has each pair twice.
            square[rows, columns] = xp.minimum(written, written.T)
        else:
            square[columns, rows] = written.T


def _spread_to_copies(square: Array, space: ArrayPoints, places: Array) -> None:
    """Fill the square from its top left corner, so that [i, j] gets [places[i], places[j]].

    The corner holds the distances between the distinct items, and places[i] is the row of item i
    in that corner. It is never greater than i. So if we fill the last rows first, we never
    overwrite a row that is still needed, and we need no second square.
    """
    xp = space.xp
    for strip in reversed(list(strips(space, len(space)))):
        sources = xp.take(square, places[strip], axis=0)
        square[strip, :] = xp.take(sources, places, axis=1)


def distances_between(space: ArrayPoints, xs: Array, ys: Array) -> Array:
    """The distances from every row of xs to every row of ys, in one array."""
    xp = space.xp
    joined_strips = []
    blocks_of_strip = []
    for _, columns, block in distance_blocks(space, xs, ys):
        blocks_of_strip.append(block)
        if columns.stop == ys.shape[0]:
            joined_strips.append(xp.concat(blocks_of_strip, axis=1))
            blocks_of_strip = []
    return xp.concat(joined_strips)


def strips(space: ArrayPoints, count: int, width: int = 0) -> Iterator[slice]:
    """Slices of `count` rows with `width` cells each. By default, the rows are those of a square.

    A strip has so few rows that it stays in the cache for several passes.
    """
    return spans(count, space.budget // 8 // (width or count))


def part_of(space: ArrayPoints, square: Array, rows: Array) -> Array:
    """A new square, with these rows and the same columns."""

    def blocks() -> Iterator[Array]:
        for strip in strips(space, rows.shape[0], square.shape[1]):
            whole_rows = space.xp.take(square, rows[strip], axis=0)
            yield space.xp.take(whole_rows, rows, axis=1)

    return stacked(space, rows.shape[0], blocks())


def stacked(space: ArrayPoints, size: int, blocks: Iterator[Array]) -> Array:
    """The square that has these strips of rows. Unlike concat, this need not hold them all."""
    if not can_assign(space):
        return space.xp.concat(list(blocks))
    square = _empty_square(space, size)
    top = 0
    for block in blocks:
        bottom = top + block.shape[0]
        square[top:bottom, :] = block
        top = bottom
    return square


def _empty_square(space: ArrayPoints, size: int) -> Array:
    return space.xp.empty((size, size), dtype=space.xp.float64, device=space.device)


def can_assign(space: ArrayPoints) -> bool:
    """Can the library's arrays be changed? Those of JAX cannot."""
    sample = space.floats([0.0])
    try:
        sample[0] = 1.0
    except TypeError:
        return False
    return True
