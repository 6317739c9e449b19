"""A space: the items of one call, checked once, together with their metric.

Methods ask a Space their few questions, and so accept points, strings or anything else that a
metric understands with no code of their own for it. With xp=, the space is the subclass in
arrays/space.py, which answers the same questions on the caller's arrays.

>>> space = as_space([[0], [1], [3], [9]], "euclidean")
>>> sorted(space.radius_search(2).within(space.items[1]))
[(0.0, 1), (1.0, 0), (2.0, 2)]
>>> dict(space.k_nearest(2))[3]
[(0.0, 3), (6.0, 2)]
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain, compress
from math import hypot, inf, sqrt
from operator import getitem, mul, sub
from typing import Any

from ..core.checks import (
    Header,
    Point,
    Points,
    Where,
    as_items,
    as_list,
    as_points,
    as_weights,
    columns_of,
    row_at,
)  # fmt: skip
from ..core.errors import InputError
from ..core.labels import members
from ..core.order import RowOrder
from ..dissimilarity.distances import euclidean
from ..dissimilarity.matrix import DistanceMatrix, check_size
from ..dissimilarity.measure import Measure
from ..dissimilarity.metrics import EUCLIDEAN, Metric, as_measure
from ..lessons import em, k_distances, kmeans, scaling
from ..lessons.mahalanobis import dot
from .search import Found, RadiusSearch, k_nearest

Data = Iterable[Any] | DistanceMatrix

SMALL = 12  # this many items can be worked by hand, and the lessons then run with no acceleration


class Space:
    """Prepared items, and the measure that compares them."""

    weights: list[float] | None = None  # of the rows, unless they are all 1
    source: DistanceMatrix | None = None  # where the distances are looked up, if they are
    library = ""  # the name of the array namespace, if there is one

    def __init__(
        self, items: list[Any], measure: Measure, header: Header, example: Sequence[Any] = ()
    ) -> None:
        self.items, self.measure, self.header = items, measure, header
        self.example = example  # an item as the user gave it, which new items must resemble

    def __len__(self) -> int:
        return len(self.items)

    @property
    def is_small(self) -> bool:
        return len(self) <= SMALL

    # Rows

    def subset(self, rows: Sequence[int]) -> "Space":
        """The same space with only these rows, in this order."""
        part = Space([self.items[row] for row in rows], self.measure, self.header, self.example)
        part.source = self.source
        return part

    @cached_property
    def order(self) -> RowOrder:
        return RowOrder(self._keys())

    def sorted(self) -> tuple["Space", RowOrder]:
        """The same space in sorted-row order, and the way back."""
        return self.subset(self.order.rows), self.order

    def sorted_rows(self, places: list[int]) -> list[int]:
        """The rows at these places in sorted order."""
        return [self.order.rows[place] for place in places]

    def originals(self) -> list[int]:
        """For each item, the first row that holds a copy of it."""
        keys = list(map(self.source.fingerprint, self.items)) if self.source else self._keys()
        first: dict[Any, int] = {}
        try:
            return list(map(first.setdefault, keys, range(len(keys))))
        except TypeError:  # items that cannot be hashed count as all different
            return list(range(len(keys)))

    def count_distinct(self, enough: int) -> int:
        """The number of distinct items that have weight. Counting may stop at `enough`."""
        rows = list(compress(range(len(self)), self.weights)) if self.weights else range(len(self))
        first = len(set(self.subset(rows[: 9 * enough]).originals()))
        return first if first >= enough else len(set(self.subset(rows).originals()))

    def thinned(self, most: int) -> tuple[list[int], list[int]]:
        """Rows with at most `most` copies of an item, and where among them each row has a copy."""
        originals = self.originals()
        if originals == list(range(len(self))) or max(Counter(originals).values()) <= most:
            return list(range(len(self))), list(range(len(self)))
        rows = sorted(row for copies in members(originals).values() for row in copies[:most])
        places = {row: place for place, row in enumerate(rows)}
        return rows, [places[original] for original in originals]

    def _keys(self) -> list[Any]:
        """What each item is sorted and recognised by."""
        return list(map(self.measure.key, self.items)) if self.measure.key else self.items

    # Distances and neighbours

    def between(self, i: int, j: int) -> float:
        return self.measure.formula(self.items[i], self.items[j])

    def distances(self, item: Any, others: Sequence[Any] | None = None) -> list[float]:
        """From one prepared item to others: by default, to all the items."""
        return list(self.measure.distances(item, self.items if others is None else others))

    def matrix(self) -> DistanceMatrix:
        """All the distances, each measured once."""
        if self.source and self.items == list(range(len(self.source))):
            return self.source
        rows = (self.measure.distances(item, self.items[:i]) for i, item in enumerate(self.items))
        return DistanceMatrix.from_lower(len(self), rows)

    def radius_search(self, eps: float) -> RadiusSearch:
        return RadiusSearch(self.items, self.measure, eps)

    def k_nearest(self, k: int) -> Iterator[tuple[int, Found]]:
        """Each row with its k nearest, among which it counts itself. Ties go to the lowest rows.

        The rows come in the order that suits the search.
        """
        rows, places = self.thinned(k)  # further copies of an item could never be chosen
        copies = members(places)
        for place, found in k_nearest(self.subset(rows).items, self.measure, k):
            found = found if len(rows) == len(self) else [(d, rows[i]) for d, i in found]
            yield from ((row, found) for row in copies.get(place, ()))

    def k_distances(self, k: int) -> list[float]:
        """From each item to its kth nearest, itself being the first. Infinite if k > n."""
        if k > len(self):
            return [inf] * len(self)
        if self.is_small:
            return k_distances.k_distances(self.items, k, self.measure.formula)
        distances = {row: float(found[-1][0]) for row, found in self.k_nearest(k)}
        return [distances[row] for row in range(len(self))]

    # Centres and moments, for points under Euclidean distance

    def nearest(self, centers: kmeans.Points) -> Sequence[int]:
        """The first nearest centre to each point."""
        return kmeans.assign(self.items, centers)

    def root_sse(self, labels: Sequence[int], centers: kmeans.Points) -> float:
        """The square root of the SSE, which unlike the SSE cannot vanish in tiny units."""
        errors = map(self.measure.formula, self.items, map(centers.__getitem__, labels))
        return hypot(*(map(mul, map(sqrt, self.weights), errors) if self.weights else errors))

    def sse(self, labels: Sequence[int], centers: kmeans.Points) -> float:
        own = chain.from_iterable(map(centers.__getitem__, labels))
        gaps = list(map(sub, chain.from_iterable(self.items), own))
        weights = (w for w in self.weights or () for _ in range(self.header.width))
        return dot(gaps, list(map(mul, weights, gaps)) if self.weights else gaps)

    def bounds(self) -> list[tuple[float, float]]:
        """The lowest and highest value of each column."""
        return [(min(column), max(column)) for column in columns_of(self.items)]

    def variances(self) -> list[float]:
        return [scaling.center_and_spread(xs, "std")[1] ** 2 for xs in columns_of(self.items)]

    def moments(self, labels: Sequence[int], k: int) -> list[em.Component]:
        """Each cluster's share of the rows, mean and covariance."""
        ranked = self.order.arrange(labels)
        weights = [[float(label == j) for label in ranked] for j in range(k)]
        return em.m_step(columns_of(self.order.arrange(self.items)), weights)

    def divided(self, units: Sequence[float]) -> "Space":
        """The space with each column divided by its unit."""
        columns = ([x / unit for x in xs] for xs, unit in zip(columns_of(self.items), units))
        return Space(list(zip(*columns)), self.measure, self.header)

    # New items

    def for_prediction(self, rows: Sequence[int]) -> "Space":
        """Just these rows, as plain data. For a matrix, a new item will be its row of distances."""
        matrix, items = self.source, [self.items[row] for row in rows]
        measure = Measure(partial(_distance_rows, len(matrix)), getitem) if matrix else self.measure
        return Space(items, measure, self.header, self.example)

    def prepare(self, items: Iterable[Any]) -> list[Any]:
        """Check and prepare new items, to be measured against the old."""
        Header.of(items, self.header.width).check(self.header, "items")
        skip, together = len(self.example), [*self.example, *as_items(items, "items")]
        return self.measure.prepare(
            together, "items", lambda i: row_at(i - skip) if i >= skip else "the fitted data"
        )[skip:]


def _distance_rows(size: int, rows: Any, name: str, where: Where) -> list[Point]:
    points = as_points(rows, name, where)
    if len(points[0]) != size or min(map(min, points)) < 0:
        raise InputError(f"each new item must be a row of its distances to the {size} fitted ones")
    return points


def point_space(
    points: Points, xp: Any = None, weights: Any = None, like: Header | None = None
) -> Space:
    """Checked points under Euclidean distance, with the columns of `like` if that is given."""
    if xp is not None:
        from ..arrays import array_space  # the one place that loads arrays/

        return array_space(points, xp, weights, like)
    items = as_points(points, like=like)
    space = Space(items, EUCLIDEAN, Header.of(points, len(items[0])), items[:1])
    if weights is not None and set(checked := as_weights(weights, len(items), "rows")) != {1}:
        space.weights = checked
    return space


def as_space(data: Data, metric: Metric, xp: Any = None, *, all_pairs: bool = False) -> Space:
    """Check the data against the metric, and prepare it. all_pairs applies the matrix limit."""
    if isinstance(data, DistanceMatrix):
        if metric != "euclidean":
            raise InputError("a DistanceMatrix holds its distances already: leave out metric")
        measure = Measure(as_points, data.between, bulk=data.distances)
        space = Space(list(range(len(data))), measure, Header(0))  # an item is its row number
        space.source = data
        return space
    if xp is not None and metric in ("euclidean", euclidean):  # the only one done on arrays
        return point_space(data, xp)
    given = as_list(data, "data")
    if all_pairs:
        check_size(len(given))
    source = data if hasattr(data, "shape") else given  # a frame still has its columns' names
    measure = as_measure(metric, source)
    try:
        items = measure.prepare(source, "data", row_at)
    except InputError as error:
        if measure is EUCLIDEAN and error.column is not None and "beyond" not in str(error):
            raise InputError(*error.parts, " (metric='gower' takes categories and gaps)") from None
        raise
    return Space(items, measure, Header.of(data, 0), given[:1])


def pairwise(items: Data, *, metric: Metric = "euclidean", xp: Any = None) -> DistanceMatrix:
    """The distance between every two items.

    >>> pairwise(["flaw", "lawn", "flow"], metric="edit_distance").tolist()
    [[0.0, 2.0, 1.0], [2.0, 0.0, 3.0], [1.0, 3.0, 0.0]]
    """
    return as_space(items, metric, xp, all_pairs=True).matrix()
