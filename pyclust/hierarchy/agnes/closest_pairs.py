"""AGNES's loop, which finds the closest pair from remembered nearest neighbours.

The lesson reads the whole table for each merge, but a merge changes only one row and column of it.
So let each cluster remember the closest pair that it is part of, and keep these pairs in a heap.

A later merge may remove a cluster of a remembered pair, or move the two apart. The remembered
distance is then too low, which is harmless. When the pair reaches the top of the heap we see that
it no longer holds, and its owner searches again. A cluster that has just been made always searches,
and its search covers every distance that has changed.

The pairs are those of the lesson's closest_pair, except that rounding breaks no tie (see ties.py).

Cost: a few searches of one row for each merge, as a rule; n of them at worst.
Source: Muellner, "Modern hierarchical, agglomerative clustering algorithms" (2011).
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple, Protocol

from ...neighbors.spanning import Edge
from .ties import Levels


class Table(Protocol):
    """The distances between the clusters that are left, each named after its lowest item."""

    n: int  # the number of items
    scale: float  # the table holds each distance multiplied by this

    def between(self, a: int, b: int) -> float:
        """The distance between two different clusters."""

    def nearest(self, name: int) -> tuple[float, int]:
        """The distance from a cluster to its nearest, and its name: the lowest, if several tie.

        A cluster that has never been merged may look only at higher names, since each pair need
        only be seen from one end.
        """

    def merge(self, a: int, b: int) -> None:
        """Replace two clusters by their union, which takes the lower name, a."""


class _Pair(NamedTuple):
    """What a cluster remembers. The order of the fields gives the lesson's rule for ties."""

    level: float  # the same for all pairs whose distances are tied
    lower: int
    higher: int
    distance: float
    owner: int  # the one of the two that remembers it


def merge_closest_pairs(table: Table) -> Iterator[Edge]:
    """Merge until one cluster is left. After each merge, yield its two names and its height."""
    heap: list[_Pair] = []
    remembered: dict[int, _Pair] = {}  # for each cluster that is left
    levels = Levels()

    def search(name: int) -> None:
        distance, other = table.nearest(name)
        pair = _Pair(levels.of(distance), min(name, other), max(name, other), distance, name)
        remembered[name] = pair
        heappush(heap, pair)

    if table.n > 1:
        for name in range(table.n):
            search(name)
    while len(remembered) > 1:
        pair = heappop(heap)
        _, a, b, distance, owner = pair
        if remembered.get(owner) is not pair:  # its owner has gone, or has searched again since
            continue
        still_holds = a in remembered and b in remembered and table.between(a, b) == distance
        if not still_holds:
            search(owner)
            continue
        table.merge(a, b)
        del remembered[b]
        if len(remembered) > 1:
            search(a)
        yield a, b, distance / table.scale
