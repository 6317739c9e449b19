"""A space: the items of one call, checked once, together with their metric.

A method asks its Space a few questions, such as which items are near to this one. So it accepts
points, strings or anything else that a metric understands, and needs no code of its own for them.

This file lists those questions. The longer answers are in the files beside it. With xp=, the space
is the subclass in arrays/space.py, which answers the same questions on the caller's arrays.

>>> from .inputs import as_space
>>> space = as_space([[0], [1], [3], [9]], "euclidean")
>>> sorted(space.radius_search(2).within(space.items[1]))
[(0.0, 1), (1.0, 0), (2.0, 2)]
>>> dict(space.k_nearest(2))[3]
[(0.0, 3), (6.0, 2)]
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from math import dist, fsum, inf
from operator import getitem
from typing import Any

from .. import limits
from ..core.checks import Header, Point, Where, as_items, as_points, columns_of, row_at
from ..core.errors import InputError, Place
from ..core.labels import members
from ..core.order import RowOrder
from ..dissimilarity.matrix import DistanceMatrix
from ..dissimilarity.measure import Measure
from ..lessons.em import Component, Matrix, Vector
from ..lessons.kmeans import Points, assign
from .coordinates import (
    cluster_moments,
    column_variances,
    divide_columns,
    project,
    root_of_squared_errors,
    sum_of_squared_errors,
)
from .diagonal import variances_of
from .nearest import k_distances, k_nearest
from .repeats import Thinned, originals_of, thin
from .search import Found, RadiusSearch

# To find some number of distinct items, we first look at only this many times as many rows. That
# is nearly always enough, and it saves a pass over a large table.
FIRST_LOOK = 9


class Space:
    """Prepared items, and the measure that compares them. An item's index is called its row."""

    weights: list[float] | None = None  # of the rows, unless they are all 1
    source: DistanceMatrix | None = None  # if the user gave distances; an item is then an index
    library = ""  # the name of the array namespace, if there is one
    is_on_arrays = False  # true of the subclasses in arrays/ that hold their points in an array

    def __init__(
        self, items: list[Any], measure: Measure, header: Header, example: Sequence[Any] = ()
    ) -> None:
        self.items = items
        self.measure = measure
        self.header = header
        self.example = example  # empty, or one item as the user gave it; new items must be like it

    def __len__(self) -> int:
        return len(self.items)

    @property
    def is_euclidean(self) -> bool:
        """Is the measure the Euclidean distance between the rows as they were given, unscaled?"""
        return self.measure.formula is dist and self.measure.prepare is as_points

    # Rows

    def subset(self, rows: Sequence[int]) -> "Space":
        """The same space with only these rows, in this order, and with no weights."""
        items = [self.items[row] for row in rows]
        part = Space(items, self.measure, self.header, self.example)
        part.source = self.source
        return part

    def weighted(self, weights: list[float] | None) -> "Space":
        """Give this space some weights that are already checked, and return it."""
        self.weights = weights
        return self

    def listed_weights(self) -> list[float] | None:
        """The weights as a list, even if the space keeps them in an array."""
        return self.weights

    @cached_property
    def order(self) -> RowOrder:
        """The sorted order of the rows."""
        return RowOrder(self._keys())

    def sorted(self) -> tuple["Space", RowOrder]:
        """The same space in sorted order, and the order, which can also undo the sorting."""
        return self.subset(self.order.rows), self.order

    def sorted_rows(self, places: list[int]) -> list[int]:
        """The rows at these places in sorted order."""
        return [self.order.rows[place] for place in places]

    def originals(self) -> list[int]:
        """For each row, the first row that holds the same item."""
        if self.source:
            return originals_of([self.source.fingerprint(item) for item in self.items])
        return originals_of(self._keys())

    def count_distinct(self, enough: int) -> int:
        """The number of distinct items whose weight is not 0. Counting may stop at `enough`."""
        rows: Sequence[int] = range(len(self))
        if self.weights:
            rows = [row for row in rows if self.weights[row]]
        first_rows = rows[: FIRST_LOOK * enough]
        count = len(set(self.subset(first_rows).originals()))
        if count >= enough:
            return count
        return len(set(self.subset(rows).originals()))

    def thinned(self, most: int) -> Thinned:
        """The rows that are left if we keep only the first `most` rows of each item."""
        return thin(self.originals(), most)

    @cached_property
    def first_copies(self) -> Thinned:
        """The first row of each item."""
        return self.thinned(1)

    def distinct(self) -> "Space":
        """The space of `first_copies`. It is always the same one, so searches can share it."""
        has_copies = len(self.first_copies.rows) < len(self)
        return self._without_copies if has_copies else self

    @cached_property
    def _without_copies(self) -> "Space":
        return self.subset(self.first_copies.rows)

    def _keys(self) -> list[Any]:
        """What each item is sorted and recognised by."""
        if self.measure.key:
            return [self.measure.key(item) for item in self.items]
        return self.items

    # Distances and neighbours

    def between(self, i: int, j: int) -> float:
        """The distance between two rows."""
        return self.measure.formula(self.items[i], self.items[j])

    def distances(self, item: Any, others: Sequence[Any] | None = None) -> list[float]:
        """The distances from one prepared item to others: by default, to all the items."""
        if others is None:
            others = self.items
        return list(self.measure.distances(item, others))

    def matrix(self) -> DistanceMatrix:
        """All the distances, each measured once."""
        if self.source and self.items == list(range(len(self.source))):
            return self.source
        items = self.items
        lower_triangle = (self.measure.distances(item, items[:i]) for i, item in enumerate(items))
        return DistanceMatrix.from_lower(len(self), lower_triangle)

    def matrix_for_ties(self) -> DistanceMatrix:
        """The same, for a method whose answer depends on exactly which distances are equal."""
        return self.matrix()

    def radius_search(self, eps: float) -> RadiusSearch:
        """An index of the items, for finding those within eps of any item."""
        self._check_search()
        return RadiusSearch(self.items, self.measure, eps)

    def k_nearest(self, k: int) -> Iterator[tuple[int, Found]]:
        """Each row with its k nearest, among which it counts itself. Ties go to the lowest rows.

        The rows come in the order that suits the search.
        """
        kept_rows, places = self.thinned(k)  # further rows of an item could never be chosen
        if len(kept_rows) == len(self):
            yield from self._k_nearest(k)
            return
        rows_at = members(places)
        for place, found in self.subset(kept_rows)._k_nearest(k):
            neighbors = [(distance, kept_rows[other]) for distance, other in found]
            for row in rows_at.get(place, ()):
                yield row, neighbors

    def k_distances(self, k: int) -> list[float]:
        """From each item to its kth nearest, itself being the first. Infinite if k > n."""
        if k > len(self):
            return [inf] * len(self)
        kept_rows, places = self.thinned(k)
        if len(kept_rows) == len(self):
            return self._k_distances(k)
        distances = self.subset(kept_rows)._k_distances(k)
        return [distances[place] for place in places]

    def _k_nearest(self, k: int) -> Iterator[tuple[int, Found]]:
        """The search itself, with no thinning. A subclass may have its own."""
        self._check_search()
        return k_nearest(self.items, self.measure, k)

    def _k_distances(self, k: int) -> list[float]:
        """The same for the k-distances."""
        self._check_search()
        return k_distances(self.items, self.measure, k)

    def _check_search(self) -> None:
        has_index = self.measure.is_metric or self.measure.chords
        if not has_index:
            check_pairs(len(self), "xp=numpy, or a true metric")

    # Centres and moments, for points under Euclidean distance

    def nearest(self, centers: Points) -> Sequence[int]:
        """The nearest centre to each point. A tie goes to the first."""
        return assign(self.items, centers)

    def sse(self, labels: Sequence[int], centers: Points) -> float:
        """The weighted sum of the squared distances from the points to their centres."""
        return sum_of_squared_errors(self.items, self.weights, labels, centers)

    def root_sse(self, labels: Sequence[int], centers: Points) -> float:
        """The square root of the SSE. Unlike the SSE, it does not round to 0 in tiny units."""
        own_centers = [centers[label] for label in labels]
        errors = list(map(self.measure.formula, self.items, own_centers))
        return root_of_squared_errors(errors, self.weights)

    def bounds(self) -> list[tuple[float, float]]:
        """The lowest and highest value of each column."""
        return [(min(column), max(column)) for column in columns_of(self.items)]

    def variances(self) -> list[float]:
        """The weighted variance of each column."""
        if not self.weights:
            return column_variances(self.items)
        (whole,) = self.moments([0] * len(self), 1, diagonal=True)
        return variances_of(whole.covariance)

    def moments(self, labels: Sequence[int], k: int, diagonal: bool) -> list[Component]:
        """Each cluster's share of the weight, mean and covariance, or only its variances."""
        # We work in sorted order, so that the rounding does not depend on the order of the rows.
        arrange = self.order.arrange
        weights = over_mean(arrange(self.weights)) if self.weights else [1.0] * len(self)
        return cluster_moments(arrange(self.items), weights, arrange(labels), k, diagonal)

    def divided(self, units: Sequence[float]) -> "Space":
        """The space with each column divided by its unit."""
        points = divide_columns(self.items, units)
        return Space(points, self.measure, self.header).weighted(self.weights)

    def projected(self, origin: Vector, axes: Matrix) -> "Space":
        """The space whose columns are the dot products of x - origin with each axis."""
        points = project(self.items, origin, axes)
        return Space(points, self.measure, Header(len(axes))).weighted(self.weights)

    # New items

    def for_prediction(self, rows: Sequence[int]) -> "Space":
        """Only these rows, as plain data that a result can keep."""
        measure = self.measure
        if self.source:
            # A new item will be a row of distances, and a fitted item is an index into that row.
            measure = Measure(prepare=partial(distance_rows, len(self.source)), formula=getitem)
        return Space([self.items[row] for row in rows], measure, self.header, self.example)

    def prepare(self, items: Iterable[Any]) -> list[Any]:
        """Check and prepare new items, so that they can be measured against the fitted ones."""
        Header.of(items, self.header.width).check(self.header, "items")
        # With the example in front, the measure's own checks compare the new items with it.
        together = [*self.example, *as_items(items, "items")]
        first_new = len(self.example)

        def where(i: int) -> str | Place:
            return row_at(i - first_new) if i >= first_new else "the fitted data"

        return self.measure.prepare(together, "items", where)[first_new:]


def over_mean(weights: list[float]) -> list[float]:
    """The weights divided by their mean, so that they add up to the number of rows."""
    total = fsum(weights)
    n = len(weights)
    return [weight / total * n for weight in weights]


def check_pairs(size: int, way_out: str) -> None:
    """Refuse to measure every pair of too many items. The message suggests `way_out`."""
    if size > limits.all_pairs_items:
        raise InputError(
            f"this would measure every pair of {size:,} items, and pyclust.limits.all_pairs_items "
            f"is {limits.all_pairs_items:,}: raise it, or use a sample, or {way_out}"
        )


def distance_rows(size: int, rows: Any, name: str, where: Where) -> list[Point]:
    """Check new items that are each a row of distances to the `size` items of a matrix."""
    points = as_points(rows, name, where)
    has_negative = any(min(point) < 0 for point in points)
    if len(points[0]) != size or has_negative:
        raise InputError(f"each new item must be a row of its distances to the {size} fitted ones")
    return points
