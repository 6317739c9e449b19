"""Single linkage from a minimum spanning tree, with no table of distances.

The tree's edges, shortest first, are the merges (neighbors/spanning.py). Only their order within
one height is left open. The lesson merges the pair with the lowest names, so at each height the
lowest cluster of a group takes in the lowest that it touches, again and again. The tree does not
list every pair that touches, so where three or more clusters meet at one height we measure again.

The merges are always the lesson's, ties included.

Cost: no pair of items is measured more than once again, since it is then in one cluster.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import compress, groupby
from operator import itemgetter

from ..lessons.constrained_kmeans import components_of
from ..neighbors.space import Space
from ..neighbors.spanning import Edge, spanning_tree


def single_linkage(space: Space) -> Iterator[Edge]:
    """The two names and the height of each merge."""
    clusters = [[row] for row in range(len(space))]  # the one that holds each row, its name first
    for height, edges in groupby(spanning_tree(space), key=itemgetter(2)):
        pairs = [(clusters[a][0], clusters[b][0]) for a, b, _ in edges]
        names = sorted({name for pair in pairs for name in pair})
        places = {name: place for place, name in enumerate(names)}
        for group in components_of(len(names), [(places[a], places[b]) for a, b in pairs]):
            parts = [clusters[names[place]] for place in group]
            lowest = parts[0][0]
            for part in parts[1:] if len(parts) == 2 else _in_order(space, parts, height):
                yield lowest, part[0], height
            *rest, largest = sorted(parts, key=len)
            for row in (row for part in rest for row in part):
                largest.append(row)
                clusters[row] = largest
            place = largest.index(lowest)
            largest[0], largest[place] = lowest, largest[0]


def _in_order(space: Space, parts: list[list[int]], height: float) -> list[list[int]]:
    """The other parts, in the order in which the first takes them in."""
    owners = [i for i, part in enumerate(parts) if i for _ in part]  # of the untouched items
    items = [space.items[row] for part in parts[1:] for row in part]
    touched, order = [0], []
    while touched:
        order.append(parts[heappop(touched)])
        for row in order[-1] if items else ():
            close = [d <= height for d in space.measure.distances(space.items[row], items)]
            if found := set(compress(owners, close)):
                untouched = [i not in found for i in owners]
                owners, items = list(compress(owners, untouched)), list(compress(items, untouched))
                for i in found:
                    heappush(touched, i)
    return order[1:]
