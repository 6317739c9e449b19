"""The Space of neighbors/space.py, for points in one array of float64.

A method asks this space the same questions as any other, and the docstrings of Space say what they
mean. A question that has no answer here is answered on lists, which are then made from the array.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, cast

from ..core.checks import Header
from ..core.order import RowOrder
from ..dissimilarity.matrix import DistanceMatrix
from ..lessons.em import Component, Matrix, Vector
from ..lessons.kmeans import Points
from ..neighbors.diagonal import variances_of
from ..neighbors.search import Found
from ..neighbors.space import Space
from .centers import Centered, Labels, labels_and_slack
from .formulas import ByProduct
from .leaves import Leaves
from .matrix import matrix_of
from .moments import moments
from .nearest import Neighbors, Scan
from .points import ArrayPoints
from .ranking import count_runs, sorted_order
from .repeats import originals_by_sums
from .shortlists import TooManyTies
from .standard import Array, to_list
from .stored import Stored
from .ties import matrix_for_ties

# The cells in a block. With fewer, the fixed cost of each call to the library would dominate. With
# more, a block would not fit in the cache of a CPU, or would take much of the memory of a GPU.
CPU_CELLS = 2**19
GPU_CELLS = 2**27

# For this many points in two columns, the arrays measure every pair about as fast as the list code
# searches. With more points the list code is faster, because it skips nearly every pair.
CPU_BREAK_EVEN = 5000
GPU_BREAK_EVEN = 200_000
# With more columns than this, the list code's grid has too many cells around each point.
MOST_GRID_COLUMNS = 3
# With more columns than this, the leaves of a k-d tree skip too few pairs to repay their cost.
MOST_LEAF_COLUMNS = 16
# With this many neighbours beyond the kth, the spanning tree and the walk of OPTICS find most of
# their steps in the lists, and seldom need another pass over the arrays.
SPARE_NEIGHBORS = 5

# To find that there are enough distinct rows, we first look at this many times as many rows. That
# usually spares a sort of all the rows. It is not tried for more than MOST_COUNTED_IN_A_SET, since
# to make so many tuples would be slower than the sort.
ROWS_PER_DISTINCT = 4
MOST_COUNTED_IN_A_SET = 1000


class ArraySpace(ArrayPoints):
    """Points on a device, with the answers to the questions of a Space."""

    _neighbors: Neighbors | None = None  # the longest lists that have been asked for

    def __init__(self, points: Array, xp: Any, header: Header) -> None:
        # The standard cannot say what kind a device is, so we look at its name.
        self.is_on_gpu = re.search("cuda|gpu|tpu|xpu", str(points.device).lower()) is not None
        super().__init__(points, xp, header, budget=GPU_CELLS if self.is_on_gpu else CPU_CELLS)

    # Rows

    def subset(self, rows: Sequence[int]) -> "ArraySpace":
        return type(self)(self.rows(self.integers(rows)), self.xp, self.header)

    def distinct(self) -> "ArraySpace":
        return cast(ArraySpace, super().distinct())

    def weighted(self, weights: Array | Sequence[float] | None) -> "ArraySpace":
        if weights is not None:
            self.set_weights(weights)
        return self

    def listed_weights(self) -> list[float] | None:
        return None if self.row_weights is None else to_list(self.row_weights)

    @cached_property
    def ranking(self) -> Array:
        """The numbers of the rows in sorted order, as an array."""
        return sorted_order(self)

    @cached_property
    def order(self) -> RowOrder:
        places = self.xp.argsort(self.ranking)  # To sort by these is to sort by the rows.
        return RowOrder(to_list(places))

    def sorted_rows(self, places: list[int]) -> list[int]:
        return list(to_list(self.xp.take(self.ranking, self.integers(places))))

    def originals(self) -> list[int]:
        originals = originals_by_sums(self)
        return super().originals() if originals is None else list(to_list(originals))

    def count_distinct(self, enough: int) -> int:
        xp = self.xp
        if enough <= MOST_COUNTED_IN_A_SET:
            rows = self.count_to(self.n) if self.shares is None else xp.nonzero(self.shares)[0]
            first_rows = rows[: min(rows.shape[0], ROWS_PER_DISTINCT * enough)]
            if len(set(self.pick(first_rows))) >= enough:
                return enough
        order = self.ranking
        if self.shares is not None:
            order = order[xp.take(self.shares, order) > 0]
        return count_runs(self, order, self.d)

    def for_prediction(self, rows: Sequence[int]) -> Space:
        return Stored(self.subset(rows))

    # Distances and neighbours

    def matrix(self) -> DistanceMatrix:
        return matrix_of(self)

    def matrix_for_ties(self) -> DistanceMatrix:
        return matrix_for_ties(self)

    @cached_property
    def index(self) -> Leaves | Scan:
        """What gives the blocks in which we look for near rows."""
        has_few_columns = 0 < self._euclidean_columns() <= MOST_LEAF_COLUMNS
        prefers_large_blocks = self.is_on_gpu and len(self) < GPU_BREAK_EVEN
        return Leaves(self) if has_few_columns and not prefers_large_blocks else Scan(self)

    def neighbors(self, k: int) -> Neighbors:
        """Each row's k nearest or more. They are kept, so a call with no greater k costs nothing.

        It may raise TooManyTies. Copies tie, so there should be few of any row.
        """
        if self._neighbors is None or self._neighbors.count < min(k, self.n):
            self._neighbors = Neighbors(self, self.index, k)
        return self._neighbors

    def neighbors_to_spare(self, k: int) -> Neighbors:
        """The same with a few more, for a search that goes on to use the lists."""
        return self.neighbors(k + SPARE_NEIGHBORS)

    @property
    def suits_cells(self) -> bool:
        """Does the list code's grid of cells find the points within a radius faster than arrays?"""
        columns = self._euclidean_columns()
        return 0 < columns <= MOST_GRID_COLUMNS and len(self) >= self._break_even()

    def _break_even(self) -> int:
        return GPU_BREAK_EVEN if self.is_on_gpu else CPU_BREAK_EVEN

    def _euclidean_columns(self) -> int:
        """The number of Euclidean coordinates of a point, or 0 if the formula has none."""
        if isinstance(self.formula, ByProduct):
            return int(self.d - self.formula.first_column)
        return 0

    def k_distances(self, k: int) -> list[float]:
        if k > len(self):
            return super().k_distances(k)
        # Only the distinct rows search, and the spanning tree can then use the same lists.
        xp = self.xp
        places = self.integers(self.first_copies.places)
        try:
            neighbors = self.distinct().neighbors_to_spare(k)
        except TooManyTies:
            return super().k_distances(k)
        starts = xp.searchsorted(xp.sort(places), self.count_to(len(self.distinct()) + 1))
        distances = neighbors.k_distances(k, copies=starts[1:] - starts[:-1])
        return list(to_list(xp.take(distances, places)))

    def _k_nearest(self, k: int) -> Iterator[tuple[int, Found]]:
        try:
            return self.neighbors(k).k_nearest(k)
        except TooManyTies:
            return super()._k_nearest(k)

    # Centres and moments, for points under Euclidean distance

    @cached_property
    def centered(self) -> Centered:
        """The points in the form that finds their nearest centres."""
        return Centered(self)

    def on_device(self, labels: Sequence[int]) -> Array:
        """The labels as an array."""
        return labels.array if isinstance(labels, Labels) else self.integers(labels)

    def nearest(self, centers: Points) -> Labels:
        labels, _ = labels_and_slack(self.centered, self.floats(centers), rows=None)
        return Labels(self.xp, labels)

    def root_sse(self, labels: Sequence[int], centers: Points) -> float:
        errors = self.errors(self.on_device(labels), centers)
        if self.row_weights is not None:
            errors = errors * self.xp.sqrt(self.row_weights)
        as_one_row = errors[None, :]
        return float(self.lengths(as_one_row)[0])

    def sse(self, labels: Sequence[int], centers: Points) -> float:
        root = self.root_sse(labels, centers)
        return root * root

    def bounds(self) -> list[tuple[float, float]]:
        lowest = to_list(self.xp.min(self.columns, axis=1))
        highest = to_list(self.xp.max(self.columns, axis=1))
        return list(zip(lowest, highest))

    def variances(self) -> list[float]:
        if self.shares is not None:
            (whole,) = self.moments([0] * self.n, 1, diagonal=True)
            return variances_of(whole.covariance)
        # We measure from the first point, so that a constant column has a variance of exactly 0.
        gaps = self.columns - self.columns[:, :1]
        return list(to_list(self.xp.var(gaps, axis=1)))

    def moments(self, labels: Sequence[int], k: int, diagonal: bool) -> list[Component]:
        label_array = self.on_device(labels)

        def weigh(part: slice, gaps: Array) -> tuple[Array, Array]:
            """A row belongs wholly to its own cluster, and it has no amount to add up."""
            return self.indicator(label_array[part], k), self.floats(0.0)

        origins = self.rows(self.integers([0] * k))  # the first point, for every cluster
        components, _ = moments(self, weigh, origins, diagonal)
        return components

    def divided(self, units: Sequence[float]) -> "ArraySpace":
        points = self.points / self.floats(units)
        return ArraySpace(points, self.xp, self.header).weighted(self.row_weights)

    def projected(self, origin: Vector, axes: Matrix) -> "ArraySpace":
        points = (self.points - self.floats(origin)) @ self.floats(axes).T
        return ArraySpace(points, self.xp, Header(len(axes))).weighted(self.row_weights)
