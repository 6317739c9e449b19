"""Borůvka's algorithm for a minimum spanning tree.

Take any set of items. The shortest edge that leaves the set is in a minimum spanning tree: a tree
without that edge could exchange one of its own edges out of the set for it, and be no longer.

So start with each item as a component of its own. In each round, find the shortest edge out of each
component, and add those edges. Equal edges can form a cycle, and the last of them is then left out.
A round about halves the number of components.

The largest component need not search, since the others will find the edges that lead to it.

Nearly all the work is in finding the shortest edges. lists.py finds them with a k-d tree, and
arrays.py with blocks of distances.

Cost: about log n rounds.
Source: Borůvka (1926).
"""

from typing import Protocol

from ..components import Components

Edge = tuple[int, int, float]  # two rows, and the length of the edge between them


class EdgeSearch(Protocol):
    """The search that each round makes."""

    def shortest_edges(self, components: Components) -> list[Edge]:
        """The shortest edge out of each of many components, such as all but the largest."""


def boruvka(n: int, search: EdgeSearch) -> list[Edge]:
    """The edges of a minimum spanning tree on n items."""
    components = Components(n)
    tree = []
    while len(components.members) > 1:
        for a, b, length in search.shortest_edges(components):
            if components.join(a, b):
                tree.append((a, b, length))
    return tree
