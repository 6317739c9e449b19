"""A k-d tree: an index for Euclidean distance, and for what is Euclidean after a map.

Put the points in the smallest box that holds them. Cut it across the middle of its longest side,
and treat each half likewise, until the groups are small. These are the leaves. Nothing in one box
is nearer to anything in another than the gap between the boxes, so one gap can rule out a branch.

A dissimilarity such as the cosine grows with the chord between two mapped points (see Chords in
dissimilarity/measure.py). The tree then holds those points. Gaps and chords only rule items out,
with a margin for rounding. The dissimilarity itself decides the rest.

>>> from ..dissimilarity.metrics import EUCLIDEAN
>>> tree = KDTree([(x, 0) for x in range(100)], EUCLIDEAN)
>>> [len(tree.rows[leaf]) for leaf in tree.leaves], tree.near(0, 3) == list(range(25))
([25, 25, 25, 25], True)

Cost: a sort at each of about log n levels. A search then visits about log n nodes in few columns,
but the number grows exponentially with the columns, until it is all of them.
Source: Friedman, Bentley and Finkel, "An algorithm for finding best matches in logarithmic expected
time" (1977).
"""

from array import array
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from math import dist, hypot
from operator import neg, sub
from typing import Any

from ..core.checks import Point, columns_of
from ..dissimilarity.measure import Chords, Measure

LEAF = 32
MARGIN = 1 + 1e-9  # for rounding in the distances
_NO_MAP = Chords(tuple, float, 1e-320)  # the very smallest floats have few digits


def chords_of(measure: Measure) -> Chords | None:
    """The map under which a k-d tree can serve this measure, if there is one."""
    return _NO_MAP if measure.formula is dist else measure.chords


class KDTree:
    """Node 0 is the root, and children come after their parents."""

    def __init__(self, items: list[Any], measure: Measure) -> None:
        self.items, self.measure, self.chords = items, measure, chords_of(measure) or _NO_MAP
        self.points = list(map(self.chords.point, items))
        self.rows: list[Sequence[int]] = [list(range(len(items)))]  # of each node
        self.children: list[tuple[int, ...]] = []
        columns = [array("d", column) for column in columns_of(self.points)]  # compact, so faster
        for rows in self.rows:  # the list grows as we go along it
            self.children.append((len(self.rows), len(self.rows) + 1) if len(rows) > LEAF else ())
            self.rows += self._halves(rows, columns) if self.children[-1] else ()
        self.leaves = [node for node, children in enumerate(self.children) if not children]
        self.boxes: list[Point] = [()] * len(self.rows)
        for node, children in reversed(list(enumerate(self.children))):
            if children:
                self.boxes[node] = tuple(map(min, *[self.boxes[child] for child in children]))
            else:
                lows, highs = self._corners(self.rows[node])
                self.boxes[node] = (*lows, *map(neg, highs))

    def widened(self, chord: float) -> float:
        """The longest chord that rounding could mistake for this one."""
        return MARGIN * chord + 2 * self.chords.error

    def reach(self, distance: float) -> float:
        """The longest chord between items that are within this distance."""
        return self.widened(self.chords.length(distance))

    def nearest_first(
        self, rows: Sequence[int], is_wanted: Callable[[float, int], bool]
    ) -> Iterator[tuple[float, int]]:
        """Each leaf, with its gap from the box round these rows. Unwanted branches are skipped.

        Along an axis, the gap is one box's low less the other's high, where that is positive. A
        node's box is kept as (lows, -highs), so that one subtraction tries both ways round.
        """
        lows, highs = self._corners(rows)
        own, waiting = (*highs, *map(neg, lows)), [(0.0, 0)]
        while waiting:
            gap, node = heappop(waiting)
            if is_wanted(gap, node):
                if not self.children[node]:
                    yield gap, node
                for child in self.children[node]:
                    gaps = [x for x in map(sub, self.boxes[child], own) if x > 0.0]
                    heappush(waiting, (hypot(*gaps), child))

    def near(self, row: int, eps: float) -> list[int]:
        """The rows that may be within eps of this one."""
        reach = self.reach(eps)
        leaves = self.nearest_first([row], lambda gap, _: gap <= reach)
        return [other for _, leaf in leaves for other in self.rows[leaf]]

    def _corners(self, rows: Sequence[int]) -> tuple[list[float], list[float]]:
        columns = list(zip(*[self.points[row] for row in rows]))
        return list(map(min, columns)), list(map(max, columns))

    def _halves(self, rows: Sequence[int], columns: Sequence[Sequence[float]]) -> list[list[int]]:
        """A sample shows where to cut. Each side gets an eighth or more, so the tree is shallow."""
        lows, highs = self._corners(rows[:: len(rows) // LEAF])
        sides = list(map(sub, highs, lows))
        axis, least = sides.index(max(sides)), len(rows) // 8
        ranked = sorted(rows, key=(along := columns[axis].__getitem__))
        cut = bisect(ranked, lows[axis] + sides[axis] / 2, least, len(rows) - least, key=along)
        return [ranked[:cut], ranked[cut:]]
