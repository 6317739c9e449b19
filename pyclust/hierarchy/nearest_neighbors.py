"""AGNES's closest pair from remembered nearest neighbours.

The lesson reads the whole table for each merge, but a merge changes only one row of it. Let each
cluster remember the closest pair that it is part of, and keep these in a heap. A later merge may
take that pair away or push it apart. The memory is then too low, which is harmless: when it reaches
the top we see that it no longer holds, and look again. A merged cluster looks afresh, which covers
every distance that has changed.

The pairs are always those of the lesson's closest_pair, ties included.

Cost: a few searches of one row for each merge, as a rule; n of them at worst.
Source: Muellner, "Modern hierarchical, agglomerative clustering algorithms" (2011).
"""

from heapq import heappop, heappush
from math import inf
from operator import itemgetter

from ..lessons.agnes import Square


class NearestNeighbors:
    """One run's memory. Its closest_pair expects the pair that it last gave to have been merged."""

    def __init__(self) -> None:
        self.heap: list[tuple[float, int, int, int]] = []  # distance, the pair, whose memory it is
        self.latest: dict[int, tuple[float, int, int, int]] = {}  # for each cluster that is left
        self.merged: list[int] = []

    def closest_pair(self, d: Square, names: list[int]) -> tuple[int, int]:
        those_left = itemgetter(*names)

        def look(name: int) -> None:
            d[name][name] = inf  # no cluster is its own neighbour
            row = those_left(d[name])
            other = names[row.index(distance := min(row))]
            self.latest[name] = distance, min(name, other), max(name, other), name
            heappush(self.heap, self.latest[name])

        for name in self.merged or names:
            look(name)
        while True:
            distance, a, b, name = entry = heappop(self.heap)
            if self.latest.get(name) is not entry:
                continue
            if a in self.latest and b in self.latest and d[a][b] == distance:
                del self.latest[b]
                self.merged = [a]
                return a, b
            look(name)
