"""Borůvka's minimum spanning tree, on a k-d tree.

The shortest edge that leaves a set of items is in a minimum spanning tree: a tree without it could
swap it for its own edge out of that set, and be no longer. So start with each item as a component.
In each round, find the shortest edge out of each component, and add those edges. A round about
halves the number of components. Equal edges can form a cycle, and the last one is then left out.

An edge's length is max(core of a, core of b, d(a, b)), the mutual reachability of HDBSCAN. With
core distances of 0 it is the distance. Three things make the shortest edges cheap to find:

1. Each item's few nearest neighbours are found once. Its other edges are no shorter than its core
   distance, nor than the way to the last of those, which is a lower bound. If its component knows
   an edge that short already, the item need not search.
2. A search skips the branches that lie wholly in its own component, or are too far off to improve.
3. The largest component does not search at all. The others will come to it.

>>> from ..dissimilarity.metrics import EUCLIDEAN
>>> only_itself = [[(0.0, row)] for row in range(3)]
>>> boruvka(KDTree([(0,), (7,), (2,)], EUCLIDEAN), [0.0, 0.0, 0.0], nearest=only_itself)
[(1, 2, 5.0), (2, 0, 2.0)]

Cost: about log n rounds, each about linear in n when the columns are few.
Source: Borůvka (1926); March, Ram and Gray, "Fast Euclidean minimum spanning tree" (2010); McInnes
and Healy, "Accelerated hierarchical density based clustering" (2017).
"""

from collections import Counter
from collections.abc import Sequence
from itertools import repeat
from math import dist, inf

from ..core.labels import members
from .components import Components
from .kdtree import KDTree
from .search import Found

Edge = tuple[int, int, float]  # two rows, and its length
MIXED = -1  # the owner of a node whose rows are in several components


def boruvka(tree: KDTree, cores: Sequence[float], nearest: Sequence[Found]) -> list[Edge]:
    """The edges of a minimum spanning tree, given each row's few nearest neighbours."""
    bounds = [max(core, found[-1][0]) for core, found in zip(cores, nearest)]
    rows = [row for leaf in tree.leaves for row in tree.rows[leaf]]  # close ones together: faster
    known = [(a, b, max(cores[a], cores[b], d)) for a in rows for d, b in nearest[a] if a != b]
    search, edges = _Search(tree, cores, bounds), list[Edge]()
    parts = Components(len(cores))
    names = parts.labels  # of each row's component
    while len(parts.members) > 1:
        known = [edge for edge in known if names[edge[0]] != names[edge[1]]]
        edges += [(a, b, d) for a, b, d in search.shortest_edges(names, known) if parts.join(a, b)]
    return edges


class _Search:
    """The search for the shortest edge out of each component."""

    def __init__(self, tree: KDTree, cores: Sequence[float], bounds: list[float]) -> None:
        self.tree, self.cores, self.bounds = tree, cores, bounds
        self.least_cores = [min(map(cores.__getitem__, rows)) for rows in tree.rows]

    def shortest_edges(self, names: list[int], known: list[Edge]) -> list[Edge]:
        """One round: an edge for each component but the largest."""
        tree, sizes = self.tree, Counter(names)
        best: dict[int, Edge] = dict.fromkeys(sizes, (0, 0, inf))
        for edge in known:
            if edge[2] < best[names[edge[0]]][2]:
                best[names[edge[0]]] = edge
        del best[max(sizes, key=sizes.__getitem__)]
        self.names, self.owners = names, self._owners(names)
        for leaf in tree.leaves:
            rows = [
                row for row in tree.rows[leaf]
                if names[row] in best and self.bounds[row] < best[names[row]][2]
            ]  # fmt: skip
            for name, places in members([names[row] for row in rows]).items():
                best[name] = self._improved(best[name], [rows[i] for i in places], name)
        return list(best.values())

    def _owners(self, names: list[int]) -> list[int]:
        """For each node, the component that holds all its rows."""
        tree, owners = self.tree, [MIXED] * len(self.tree.rows)
        for node, children in reversed(list(enumerate(tree.children))):
            inside = {owners[c] for c in children} or {names[row] for row in tree.rows[node]}
            owners[node] = inside.pop() if len(inside) == 1 else MIXED
        return owners

    def _improved(self, best: Edge, rows: list[int], name: int) -> Edge:
        """The shortest edge out of a component from these rows of it, if that beats `best`."""
        tree, cores, points = self.tree, self.cores, self.tree.points
        reach = tree.reach(best[2])

        def is_wanted(gap: float, node: int) -> bool:
            return gap <= reach and self.owners[node] != name and self.least_cores[node] < best[2]

        for _, leaf in tree.nearest_first(rows, is_wanted):
            others = [b for b in tree.rows[leaf] if self.names[b] != name and cores[b] < best[2]]
            targets = [points[b] for b in others]
            for a in rows if others else ():
                if min(chords := list(map(dist, repeat(points[a]), targets))) <= reach:
                    for chord, b in zip(chords, others):
                        if chord <= reach:
                            distance = tree.measure.formula(tree.items[a], tree.items[b])
                            if (length := max(cores[a], cores[b], distance)) < best[2]:
                                best, reach = (a, b, length), tree.reach(length)
            if not (rows := [a for a in rows if self.bounds[a] < best[2]]):
                break
        return best
