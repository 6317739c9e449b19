"""Points in one array on a device, and the small operations that every array step uses.

The files that find distances, neighbours, centres and moments take an ArrayPoints. ArraySpace, in
space.py, is the subclass that uses those files to answer a method's questions.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from ..core.checks import Header, Point
from ..dissimilarity.measure import Chords
from ..dissimilarity.metrics import EUCLIDEAN
from ..lessons.kmeans import Points
from ..neighbors.space import Space
from .formulas import STRAIGHT, Formula
from .standard import Array, spans, to_list, unit_for

# A squared length below this may have lost digits, since the smallest full float is about 1e-308.
TINY_SQUARE = 1e-280
# Such a row is first multiplied by this, which is about 4e180. A power of two adds no rounding.
ENLARGEMENT = 2.0**600


class ArrayPoints(Space):
    """n points in d columns, as one array of float64.

    `budget` is about how many cells a block may have. A step that would need a larger array works
    on one block after another.
    """

    is_on_arrays = True
    measure = EUCLIDEAN
    formula: Formula = STRAIGHT  # the form that the measure has on arrays

    # Both of these are None if the rows have no weights.
    row_weights: Array = None
    shares: Array = None  # the weights scaled to below 1, so that products with them stay in range
    weight_of_a_share = 1.0  # A row's weight is its share times this.

    def __init__(self, points: Array, xp: Any, header: Header, budget: int) -> None:
        self.points = points
        self.xp = xp
        self.header = header
        self.budget = budget
        self.device = points.device
        self.n, self.d = points.shape
        self.library = getattr(xp, "__name__", "")
        self.example = [(1.0,) * self.d]  # New items need only have the same number of columns.

    def __len__(self) -> int:
        return int(self.n)

    def set_weights(self, weights: object) -> None:
        """Give the rows these checked weights, which may be a list or an array."""
        self.row_weights = self.floats(weights)
        self.weight_of_a_share = unit_for(self.row_weights, self.xp)
        self.shares = self.row_weights / self.weight_of_a_share

    @property
    def chords(self) -> Chords:
        """The measure's chords. Under Euclidean distance, a distance is its own chord."""
        return self.measure.chords or Chords(point=tuple, length=float)

    # Other forms of the points, which are made when they are first needed

    @cached_property
    def items(self) -> list[Any]:  # type: ignore[override]
        """The points as prepared items, for whatever the list code must do."""
        return self.items_from(map(tuple, to_list(self.points)))

    @staticmethod
    def items_from(rows: Iterable[Point]) -> list[Any]:
        """The measure's prepared items, from rows of `points`."""
        return list(rows)

    @cached_property
    def squares(self) -> Array:
        """Each row's squared length."""
        blocks = (self.points[part, :] for part in spans(self.n, self.budget // self.d))
        return self.xp.concat([self.xp.vecdot(block, block) for block in blocks])

    @cached_property
    def columns(self) -> Array:
        """The transpose of the points, of shape (d, n), with each column together in memory."""
        flat_copy = self.xp.reshape(self.points.T, (-1,))
        return self.xp.reshape(flat_copy, (self.d, self.n))

    # New arrays on the device

    def floats(self, values: object) -> Array:
        return self.xp.asarray(values, dtype=self.xp.float64, device=self.device)

    def integers(self, values: object) -> Array:
        return self.xp.asarray(values, dtype=self.xp.int64, device=self.device)

    def count_to(self, stop: int) -> Array:
        """range(stop), as an array."""
        return self.xp.arange(stop, dtype=self.xp.int64, device=self.device)

    def indicator(self, labels: Array, k: int) -> Array:
        """k rows of 0s and 1s, where row j has a 1 for each point with the label j.

        The standard has no bincount, so we sum by cluster with a product by this matrix.
        """
        return self.xp.astype(self.count_to(k)[:, None] == labels, self.xp.float64)

    # Rows of the points

    def rows(self, numbers: Array) -> Array:
        """The rows with these numbers, as an array."""
        return self.xp.take(self.points, numbers, axis=0)

    def pick(self, numbers: Array) -> list[Point]:
        """The rows with these numbers, as tuples."""
        return list(map(tuple, to_list(self.rows(numbers))))

    def row_of(self, point: Array) -> int:
        """The number of the first row that equals this point."""
        (equal_rows,) = self.xp.nonzero(self.xp.all(self.points == point, axis=1))
        return int(equal_rows[0])

    # Small operations

    def put_rows(self, array: Array, rows: Array, mask: Array, values: Array) -> Array:
        """The same as `put`, if `rows` are the places where the mask is true.

        Writing by row numbers is quicker than by a mask, but the array standard does not have it.
        """
        try:
            array[rows] = values
        except (IndexError, TypeError):
            return self.put(array, mask, values)
        return array

    def put_at(self, array: Array, places: Array, values: Array) -> Array:
        """The same as `put`, at these places. They must be in ascending order."""
        try:
            array[places] = values
        except (IndexError, TypeError):
            every_place = self.count_to(array.shape[0])
            before = self.xp.searchsorted(places, every_place)
            mask = self.xp.searchsorted(places, every_place, side="right") > before
            return self.put(array, mask, values)
        return array

    def put(self, array: Array, mask: Array, values: Array) -> Array:
        """The array, with the values in turn at the places where the mask is true.

        This changes the array if the library allows that, and otherwise it makes a new one.
        """
        xp = self.xp
        try:
            array[mask] = values
        except TypeError:  # JAX's arrays cannot be changed.
            # The running count numbers the true places from 1, so one filler precedes the values.
            counts = xp.cumulative_sum(xp.astype(mask, xp.int64))
            padded_values = xp.concat([array[:1], values])
            return xp.where(mask, xp.take(padded_values, counts), array)
        return array

    def lengths(self, gaps: Array) -> Array:
        """The Euclidean length of each row, even if its square is too small for a float."""
        xp = self.xp
        squares = xp.vecdot(gaps, gaps)
        is_tiny = squares < TINY_SQUARE
        if not xp.any(is_tiny):
            return xp.sqrt(squares)
        # The other rows are set to 0, since they could overflow if they were enlarged.
        enlarged = xp.where(is_tiny[..., None], gaps, xp.zeros_like(gaps)) * ENLARGEMENT
        tiny_lengths = xp.sqrt(xp.vecdot(enlarged, enlarged)) / ENLARGEMENT
        return xp.where(is_tiny, tiny_lengths, xp.sqrt(squares))

    def errors(self, labels: Array, centers: Points) -> Array:
        """Each point's distance from its own centre."""
        center_array = self.floats(centers)
        errors = []
        # The blocks are small, so that the several arrays of a block stay in the cache together.
        for part in spans(self.n, self.budget // 8 // self.d):
            gaps = self.points[part, :] - self.xp.take(center_array, labels[part], axis=0)
            errors.append(self.lengths(gaps))
        return self.xp.concat(errors)
