"""The minimum spanning tree, which gives single linkage and HDBSCAN with no table of distances.

Single linkage always merges across the shortest gap between two clusters. That is Kruskal's way
to build a minimum spanning tree: the shortest network of edges that connects all items. So any
way of building that tree gives the merges, once its edges are sorted by length.

Prim's way needs the least memory. Grow the tree from one item. For each item outside, remember
its shortest edge into the tree. Take in the item whose edge is shortest, and see whether it
offers the others a shorter one.

>>> from .inputs import as_space
>>> spanning_tree(as_space([[0], [7], [2]], "euclidean"))
[(0, 2, 2.0), (2, 1, 5.0)]

Cost: each of the n(n-1)/2 distances once, in memory that grows only with n.
Source: Prim (1957); Gower and Ross, "Minimum spanning trees and single linkage" (1969).
"""

from collections.abc import Sequence
from functools import singledispatch
from itertools import compress, count
from math import inf
from operator import itemgetter, lt

from .space import Space

Edge = tuple[int, int, float]  # two rows, and its length


@singledispatch
def spanning_tree(space: Space, cores: Sequence[float] = ()) -> list[Edge]:
    """The edges, shortest first. Given core distances, a length is the mutual reachability."""
    cores = cores or [0.0] * len(space)
    originals = list(enumerate(space.originals()))  # a copy just hangs on to its original
    edges = [(first, row, cores[row]) for row, first in originals if row != first]
    newest, *outside = (row for row, first in originals if row == first)
    items = [space.items[row] for row in outside]
    shortest, source = [inf] * len(outside), [0] * len(outside)
    while outside:
        distances = space.distances(space.items[newest], items)
        for i in compress(count(), map(lt, distances, shortest)):
            length = max(distances[i], cores[newest], cores[outside[i]])
            if length < shortest[i]:
                shortest[i], source[i] = length, newest
        i = shortest.index(min(shortest))
        newest, _ = outside.pop(i), items.pop(i)
        edges.append((source.pop(i), newest, float(shortest.pop(i))))
    return sorted(edges, key=itemgetter(2))
