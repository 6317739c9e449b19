"""AGNES's loop for arrays, which makes many merges in each round.

A linkage is reducible if the union of two clusters is never nearer to a third than the nearer of
them was. Complete, average, weighted and Ward linkage are. Then two clusters that are each other's
nearest neighbour stay so until AGNES merges them, and we may merge all such reciprocal pairs at
once. Afterwards only the unions, and the clusters whose neighbour has gone into one, must search
again. At the end the merges are sorted by height.

Of equally near neighbours, a cluster takes the one with the lowest name. Under these four linkages,
a union is as near as its nearer part only if both parts are equally near. It has the name of one of
them, so it cannot win a tie that both of them lost. Therefore the merges are the same as those of
closest_pairs.py, ties included.

Cost: as a rule, a few dozen rounds, and two or three searches for each merge. Some data allows only
one merge in a round, as evenly spaced points on a line do. We then give up.
Source: Murtagh, "A survey of recent advances in hierarchical clustering algorithms" (1983).
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

from ...arrays.points import ArrayPoints
from ...arrays.products import SLACK
from ...arrays.standard import Array, to_list
from ...neighbors.spanning import Edge
from .ties import Levels

# We give up when the rounds have cost more than their merges would have cost one at a time. These
# costs are in searches of one row. The allowance lets the first few dozen rounds merge little.
COST_OF_ROUND = 20
COST_OF_SINGLE_MERGE = 10
ALLOWANCE = 1000


class GiveUp(Exception):
    """Rounds do not suit this data, which must be merged one pair at a time."""


class Pairs(NamedTuple):
    """The merges of a round, as places. The cluster at b[i] joins the one at a[i]."""

    a: Array  # sorted, and each is lower than its partner
    b: Array
    is_a: Array  # for each place, whether it is in a
    kept: Array  # all the places but those in b, sorted


class Clusters(Protocol):
    """The clusters that are left, in the order of their names. Each has a place in that order."""

    space: ArrayPoints  # for its library and its device

    def search(self, places: Array) -> tuple[Array, Array]:
        """For the clusters at these places: the place of each one's nearest, and its distance.

        Of tied neighbours it gives the lowest place. The distance need not be accurate.
        """

    def merge(self, pairs: Pairs) -> Array:
        """Merge the pairs, and return the heights. Those kept get the places 0, 1, 2, and so on."""


def merge_in_rounds(
    originals: list[int], clusters_of: Callable[[list[int], list[int]], Clusters]
) -> list[Edge] | None:
    """The two names and the height of each merge, in order, or None if we give up.

    `originals` has the first copy of each item. Copies merge first, since they would take a round
    each. `clusters_of` takes the names and the sizes of the clusters that are then left.
    """
    copies = sorted((first, row, 0.0) for row, first in enumerate(originals) if first != row)
    sizes = Counter(originals)
    if len(sizes) == 1:
        return copies
    names = list(sizes)
    try:
        clusters = clusters_of(names, list(sizes.values()))
        merges = _in_order(_Rounds(clusters, names).all_merges(), len(originals))
    except GiveUp:
        return None
    _, _, least_height = merges[0]
    if copies and least_height == 0:
        return None  # Items that differ are 0 apart, so the copies may not be the first to merge.
    return copies + merges


def _in_order(merges: list[Edge], n: int) -> list[Edge]:
    """Merges of n items, sorted by their heights, and by their names where those are tied."""
    levels = Levels()
    last_keys = [(0.0, 0, 0)] * n  # for each name, the key of the merge that made its cluster
    keys = []
    for a, b, height in merges:
        # Nearly tied heights must not put a merge before those that made its two clusters.
        key = max((levels.of(height), a, b), last_keys[a], last_keys[b])
        last_keys[a] = key
        keys.append(key)
    order = sorted(range(len(merges)), key=keys.__getitem__)
    return [merges[i] for i in order]


class _Rounds:
    """What each cluster knows of its nearest neighbour. The arrays are in the order of places."""

    def __init__(self, clusters: Clusters, names: list[int]) -> None:
        self.clusters = clusters
        self.space = clusters.space
        self.xp = clusters.space.xp
        self.names = self.space.integers(names)
        self.places = self.space.count_to(len(names))
        # `nearest` has the place of each one's nearest neighbour, or its own if it must search.
        # `bounds` has the distance that each found in its last search. The next cannot be less.
        self.nearest, self.bounds = clusters.search(self.places)

    def all_merges(self) -> list[Edge]:
        """The merges in the order in which the rounds make them."""
        merges = list(self._merge_reciprocal_pairs())
        cost = 0
        while self.places.shape[0] > 1:
            cost += COST_OF_ROUND + self._search()
            merges += self._merge_reciprocal_pairs()
            if cost > ALLOWANCE + COST_OF_SINGLE_MERGE * len(merges):
                raise GiveUp
        return merges

    def _search(self) -> int:
        """Let clusters that have no neighbour search for one, and return how many did.

        A cluster with a high bound is not about to merge, and would only lose its neighbour again.
        So while there are many clusters, only those in the lowest third of the bounds search.
        """
        xp = self.xp
        count = self.places.shape[0]
        will_search = self.nearest == self.places
        if count**2 > self.space.budget:
            limit = xp.sort(self.bounds, stable=False)[count // 3]
            will_search = will_search & (self.bounds <= SLACK * limit)
        searchers = self.places[will_search]
        if searchers.shape[0] > 0:
            nearest, distances = self.clusters.search(searchers)
            self.nearest[will_search] = nearest
            self.bounds[will_search] = distances
        return int(searchers.shape[0])

    def _merge_reciprocal_pairs(self) -> Iterable[Edge]:
        """Merge all the pairs that are each other's nearest, and return those merges."""
        xp = self.xp
        places = self.places
        nearest = self.nearest
        is_paired = (xp.take(nearest, nearest) == places) & (nearest != places)
        is_lower = is_paired & (places < nearest)
        a, b = places[is_lower], nearest[is_lower]
        if a.shape[0] == 0:
            return []
        kept = places[is_lower | ~is_paired]
        heights = self.clusters.merge(Pairs(a, b, is_lower, kept))
        names_a, names_b = xp.take(self.names, a), xp.take(self.names, b)

        has_lost_neighbor = xp.take(is_paired, nearest)
        nearest = xp.where(has_lost_neighbor, places, nearest)
        self.nearest = xp.searchsorted(kept, xp.take(nearest, kept))  # as one of the new places
        self.bounds = xp.take(self.bounds, kept)
        self.names = xp.take(self.names, kept)
        self.places = places[: kept.shape[0]]
        return zip(to_list(names_a), to_list(names_b), to_list(heights))
