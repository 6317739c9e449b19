"""Neighbour search by a ball tree, for any metric.

Split the items between two that are far apart, and each half again, until the groups are small.
Give each group a central item c and the radius r that covers it. By the triangle inequality,
nothing in the group is nearer to an item x than

    d(x, c) - r

so one distance can rule out a whole branch. The leaves are the buckets.

Without the triangle inequality nothing can be ruled out, and the search is a plain scan. In many
columns it comes close to one anyway, except between far clusters.

Cost: about n log n distances to build.
Source: Omohundro, "Five balltree construction algorithms" (1989).
"""

from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import compress, repeat, takewhile
from math import hypot, inf
from operator import le, sub
from typing import Any, NamedTuple

from ..dissimilarity.measure import Measure

LEAF = 32
MARGIN = 1 + 1e-9  # for rounding in the distances


class Ball(NamedTuple):
    """A node of the tree: two children, or else a bucket."""

    center: Any
    radius: float
    children: tuple[int, ...]
    bucket: int


class Balls:
    """The tree. `centers` and `radii` are those of the buckets."""

    def __init__(self, items: list[Any], measure: Measure, eps: float) -> None:
        self.measure, self.eps, self.prunes = measure, eps, measure.is_metric
        self.nodes: list[Ball] = []
        self.known: dict[int, list[int]] = {}  # the answers of around
        self.buckets: list[Sequence[int]] = []
        if self.prunes:
            self._build(items)
        else:
            rows = list(range(len(items)))
            self.buckets = [rows[start : start + 4 * LEAF] for start in rows[:: 4 * LEAF]]
        leaves = [node for node in self.nodes if not node.children]
        self.centers = [leaf.center for leaf in leaves] or [None] * len(self.buckets)
        self.radii = [leaf.radius for leaf in leaves] or [inf] * len(self.buckets)
        self.reaches = [MARGIN * (radius + eps) for radius in self.radii]

    def nearest_first(self, item: Any, slack: float) -> Iterator[tuple[float, int]]:
        """Each bucket, with the least that it can be from anything within `slack` of the item."""
        if not self.prunes:
            yield from zip(repeat(-inf), range(len(self.buckets)))
            return
        nodes, distance, waiting = self.nodes, self.measure.formula, [(-inf, 0)]
        while waiting:
            gap, number = heappop(waiting)
            if not (children := nodes[number].children):
                yield gap, nodes[number].bucket
            for child in children:
                center, radius, _, _ = nodes[child]
                heappush(waiting, (distance(item, center) / MARGIN - radius - slack, child))

    def lower_bound(self, item: Any, bucket: int) -> float:
        """The least that a bucket can be from the item."""
        if not self.prunes:
            return -inf
        return self.measure.formula(item, self.centers[bucket]) / MARGIN - self.radii[bucket]

    def is_tight(self, bucket: int) -> bool:
        return 2 * MARGIN * self.radii[bucket] < self.eps

    def around(self, bucket: int) -> list[int]:
        found = self.known.get(bucket) or self._within_eps(self.centers[bucket], self.radii[bucket])
        if len(found) <= 16 * LEAF:  # so that memory stays in proportion to n
            self.known[bucket] = found
        return found

    def near(self, item: Any, among: list[int] | None = None) -> Iterable[int]:
        if among is None or not self.prunes:
            return among or self._within_eps(item, 0.0)
        distances = map(self.measure.formula, repeat(item), map(self.centers.__getitem__, among))
        return compress(among, map(le, distances, map(self.reaches.__getitem__, among)))

    def reaching(self, items: list[Any], bucket: int) -> list[Any]:
        if not self.prunes:
            return items
        distances, reach = self.measure.distances(self.centers[bucket], items), self.reaches[bucket]
        return [item for item, distance in zip(items, distances) if distance <= reach]

    def _within_eps(self, item: Any, slack: float) -> list[int]:
        close = takewhile(lambda pair: pair[0] <= self.eps, self.nearest_first(item, slack))
        return [bucket for _, bucket in close]

    def _build(self, items: list[Any]) -> None:
        groups = [list(range(len(items)))]  # the rows of each node
        for number, rows in enumerate(groups):  # the list grows as we go along it
            part = [items[row] for row in rows]
            from_a, from_b = _from_poles(part, self.measure)
            reach = list(map(hypot, from_a, from_b))
            center = part[reach.index(min(reach))]  # the item most nearly between the poles
            children = (len(groups), len(groups) + 1) if len(rows) > LEAF else ()
            radius = max(self.measure.distances(center, part))
            self.nodes.append(Ball(center, radius, children, len(self.buckets)))
            groups[number] = []
            if children:
                groups += _halves(rows, list(map(sub, from_a, from_b)))
            else:
                self.buckets.append(rows)


def _from_poles(items: list[Any], measure: Measure) -> tuple[list[float], list[float]]:
    """The distances of all the items from two of them that are far apart."""
    before = after = list(measure.distances(items[0], items))
    for _ in range(2):
        before, after = after, list(measure.distances(items[after.index(max(after))], items))
    return before, after


def _halves(rows: list[int], differences: list[float]) -> list[list[int]]:
    """The rows nearer to each pole, but at least an eighth to each, so that the tree is shallow."""
    ranked = [rows[i] for i in sorted(range(len(rows)), key=differences.__getitem__)]
    least = len(rows) // 8
    cut = min(max(sum([x < 0 for x in differences]), least), len(rows) - least)
    return [ranked[:cut], ranked[cut:]]
