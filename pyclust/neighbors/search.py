"""Radius search: which items are within some distance of this one?

Measuring to every item makes n^2 distances in all. It is better to build a spatial index, which
sorts the items into buckets of close ones, and to rule out whole buckets unmeasured:

    cells (cells.py)   Euclidean distance in up to three columns
    balls (balls.py)   any metric that obeys the triangle inequality
    a plain scan       anything else: no bucket can be ruled out

An index only rules buckets out. Measured distances decide the rest, so all give the same answer.
Each has `buckets`, which lists their rows, and answers four questions about a distance eps:

    is_tight(bucket)          is everything in it surely within eps of everything else in it?
    around(bucket)            which buckets may hold a neighbour of one of its items, nearest first?
    near(item)                which buckets may hold a neighbour of this item?
    reaching(items, bucket)   which of these items may have a neighbour in the bucket?
"""

from collections.abc import Iterator, Sequence
from itertools import chain, compress, islice, repeat
from operator import le
from typing import Any

from ..dissimilarity.measure import Measure
from .balls import Balls
from .cells import Cells

Found = list[tuple[float, int]]  # neighbours: the distance and the row of each


class RadiusSearch:
    """Some items, indexed for searches within eps."""

    def __init__(self, items: list[Any], measure: Measure, eps: float) -> None:
        self.measure, self.eps = measure, eps
        suit = Cells.suit(items, measure, eps)
        self.index = Cells(items, eps) if suit else Balls(items, measure, eps)
        # Tuples, here and in the cells, since the garbage collector keeps revisiting lists.
        self.items = [tuple(map(items.__getitem__, rows)) for rows in self.index.buckets]

    def within(self, item: Any) -> Found:
        """The neighbours of any item."""
        rows, others = self._gather(list(self.index.near(item)))
        measured = zip(self.measure.distances(item, others), rows)
        return [pair for pair in measured if pair[0] <= self.eps]

    def some(self, bucket: int, enough: int) -> Iterator[Sequence[int]]:
        """For each item of a bucket, the rows of its neighbours, but no more than enough."""
        index, around = self.index, self.index.around(bucket)
        if isinstance(index, Balls):  # each item can rule out more, and is likely to stop early
            for item in self.items[bucket]:
                near = index.near(item, around)
                parts = (self._inside(item, index.buckets[b], self.items[b]) for b in near)
                yield tuple(islice(chain.from_iterable(parts), enough))
        else:
            rows, others = self._gather(around)
            for item in self.items[bucket]:
                yield tuple(islice(self._inside(item, rows, others), enough))

    def _gather(self, buckets: list[int]) -> tuple[list[int], list[Any]]:
        rows: list[int] = []
        items: list[Any] = []
        for bucket in buckets:
            rows += self.index.buckets[bucket]
            items += self.items[bucket]
        return rows, items

    def _inside(self, item: Any, rows: Sequence[int], others: Sequence[Any]) -> Iterator[int]:
        return compress(rows, map(le, self.measure.distances(item, others), repeat(self.eps)))
