"""The minimum spanning tree, which gives single linkage and HDBSCAN with no table of distances.

A minimum spanning tree is the shortest network of edges that connects all the items. Single linkage
always merges across the shortest gap between two clusters, and that is Kruskal's algorithm for such
a tree. So any way of building the tree gives the merges, once its edges are sorted by length.

HDBSCAN gives each item a core distance. The length of an edge is then the mutual reachability,
max(d(a, b), core of a, core of b).

>>> from ..inputs import as_space
>>> spanning_tree(as_space([[0], [7], [2]], "euclidean"))
[(0, 2, 2.0), (2, 1, 5.0)]

If some edges are equal there may be several such trees, and the algorithms here may give different
ones. The sorted lengths are always the same, and so are the clusters at each height.

Source: Gower and Ross, "Minimum spanning trees and single linkage cluster analysis" (1969).

The lessons agnes.py and hdbscan.py look at every pair, and no part of them runs here. The files:

steps     picks one of the ways below
prim      Prim's algorithm, which serves any measure and measures every pair
boruvka   Borůvka's algorithm, which needs a search for the shortest edge out of each component
lists     that search with a k-d tree, which skips most pairs
arrays    that search on the caller's arrays
"""

from collections.abc import Callable, Sequence
from operator import itemgetter

from ... import limits
from ..leaf_order import InLeafOrder
from ..space import Space, check_pairs
from .boruvka import Edge as Edge
from .lists import Nearest, k_distances_and_nearest
from .steps import searches_kd_tree, suits_kd_tree as suits_kd_tree, tree_of_distinct


def spanning_tree(space: Space, cores: Sequence[float] = (), nearest: Nearest = ()) -> list[Edge]:
    """The edges, shortest first. With no core distances, a length is just the distance.

    If the few nearest rows of each item are known already, passing them saves a search.
    """
    if not cores:
        cores = [0.0] * len(space)

    # No edge of a copy is shorter than the one to its original, so the copies need no search.
    distinct_rows, places = space.first_copies
    if len(distinct_rows) == len(space):
        edges = [(a, b, float(length)) for a, b, length in tree_of_distinct(space, cores, nearest)]
        return sorted(edges, key=itemgetter(2))

    edges = []
    for row, place in enumerate(places):
        if row != distinct_rows[place]:
            edges.append((distinct_rows[place], row, cores[row]))
    cores = [cores[row] for row in distinct_rows]
    if nearest:
        nearest = [[places[other] for other in nearest[row]] for row in distinct_rows]
    for a, b, length in tree_of_distinct(space.distinct(), cores, nearest):
        edges.append((distinct_rows[a], distinct_rows[b], float(length)))
    return sorted(edges, key=itemgetter(2))


def reachability_tree(
    space: Space, k: int, adjusted: Callable[[Space, list[float]], list[float]]
) -> tuple[list[float], list[Edge]]:
    """The core distances, and a minimum spanning tree under them.

    `adjusted` makes the core distances from each item's distance to its kth nearest.
    """
    if not searches_kd_tree(space):
        cores = adjusted(space, space.k_distances(k))
        return cores, spanning_tree(space, cores)

    # One k-d tree, and one search of it, serve both the core distances and the spanning tree.
    in_order = InLeafOrder(space)
    k_distances, nearest = k_distances_and_nearest(in_order, k)
    cores = adjusted(in_order, k_distances)
    edges = spanning_tree(in_order, cores, nearest)

    old_rows = in_order.old_rows
    old_cores = [0.0] * len(space)
    for old_row, core in zip(old_rows, cores):
        old_cores[old_row] = core
    return old_cores, [(old_rows[a], old_rows[b], length) for a, b, length in edges]


def check_spanning(space: Space, way_out: str) -> None:
    """Refuse too many items, if Prim's algorithm would have to measure every pair of them."""
    if len(space) <= limits.all_pairs_items or space.is_on_arrays or space.source:
        return
    distinct = len(space.first_copies.rows)
    if not suits_kd_tree(space, distinct):
        check_pairs(distinct, way_out)
