"""Radius search: which items are within some distance of this one?

Measuring to every item makes n^2 distances in all. It is better to build a spatial index, which
sorts the items into buckets of close ones, and to rule out whole buckets unmeasured:

    cells (cells.py)   Euclidean distance in up to three columns
    balls (balls.py)   any metric that obeys the triangle inequality
    a plain scan       anything else: no bucket can be ruled out

The cosine, correlation, haversine and squared Euclidean distance grow with the Euclidean distance
after a map (see Chords in dissimilarity/measure.py), so for them the mapped points are indexed.

An index only rules buckets out. Measured distances decide the rest, so all give the same answer.
Each has `buckets`, which lists their rows, and answers four questions about a distance eps:

    is_tight(bucket)          is everything in it surely within eps of everything else in it?
    around(bucket)            which buckets may hold a neighbour of one of its items, nearest first?
    near(item)                which buckets may hold a neighbour of this item?
    reaching(items, bucket)   which of these items may have a neighbour in the bucket?
"""

from collections.abc import Iterator, Sequence
from itertools import chain, compress, repeat
from math import dist
from operator import le
from typing import Any

from ..dissimilarity.measure import Measure
from ..dissimilarity.metrics import EUCLIDEAN
from .balls import MARGIN, Balls
from .cells import Cells

Found = list[tuple[float, int]]  # neighbours: the distance and the row of each


class RadiusSearch:
    """Some items, indexed for searches within eps.

    `points` are what the index holds and `rough` measures: the items, or their images under the
    map. A rough distance up to `sure` is within eps, and one beyond `most` is not.
    """

    def __init__(self, items: list[Any], measure: Measure, eps: float) -> None:
        self.items, self.measure, self.eps = items, measure, eps
        self.points, self.rough, self.sure, self.most, radius = items, measure, eps, eps, eps
        if chords := measure.chords:
            points, chord = list(map(chords.point, items)), chords.length(eps)
            # Each index has a margin for rounding, which must cover that of the map too.
            if chord > chords.error * (1e8 if Cells.suit(points, EUCLIDEAN, chord) else 1e11):
                self.points, self.rough, radius = points, EUCLIDEAN, chord
                self.sure, self.most = chord / MARGIN - chords.error, chord * MARGIN + chords.error
        suit = Cells.suit(self.points, self.rough, radius)
        self.index = Cells(self.points, radius) if suit else Balls(self.points, self.rough, radius)
        # Tuples, here and in the cells, since the garbage collector keeps revisiting lists.
        self.contents = [tuple(map(self.points.__getitem__, rows)) for rows in self.index.buckets]

    def within(self, item: Any) -> Found:
        """The neighbours of any item."""
        chords = None if self.rough is self.measure else self.measure.chords
        point = chords.point(item) if chords else item
        rows, others = self._gather(list(self.index.near(point)))
        if chords:
            rows = [row for row, other in zip(rows, others) if dist(point, other) <= self.most]
            others = [self.items[row] for row in rows]
        measured = zip(self.measure.distances(item, others), rows)
        return [pair for pair in measured if pair[0] <= self.eps]

    def each(self, bucket: int) -> Iterator[Iterator[int]]:
        """For each item of a bucket in turn, the rows of its neighbours, measured as asked for."""
        index, around = self.index, self.index.around(bucket)
        if isinstance(index, Balls):  # each item can rule out more, and is likely to stop early
            for row in index.buckets[bucket]:
                near = index.near(self.points[row], around)
                parts = (self._inside(row, index.buckets[b], self.contents[b]) for b in near)
                yield chain.from_iterable(parts)
        else:
            rows, others = self._gather(around)
            for row in index.buckets[bucket]:
                yield self._inside(row, rows, others)

    def touches(self, row: int, rows: list[int], points: list[Any]) -> bool:
        """Is the row within eps of any of these rows? `points` has those of them that may be."""
        least = min(self.rough.distances(self.points[row], points))
        if self.sure < least <= self.most:
            return any(self._are_neighbors(row, other) for other in rows)
        return least <= self.sure

    def _gather(self, buckets: list[int]) -> tuple[list[int], list[Any]]:
        rows: list[int] = []
        points: list[Any] = []
        for bucket in buckets:
            rows += self.index.buckets[bucket]
            points += self.contents[bucket]
        return rows, points

    def _inside(self, row: int, rows: Sequence[int], points: Sequence[Any]) -> Iterator[int]:
        distances, sure, most = self.rough.distances(self.points[row], points), self.sure, self.most
        if sure == most:
            return compress(rows, map(le, distances, repeat(most)))
        return (
            other
            for other, distance in zip(rows, distances)
            if distance <= most and (distance <= sure or self._are_neighbors(row, other))
        )

    def _are_neighbors(self, row: int, other: int) -> bool:
        return self.measure.formula(self.items[row], self.items[other]) <= self.eps
