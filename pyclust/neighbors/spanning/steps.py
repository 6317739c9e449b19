"""The one place that picks how a minimum spanning tree is built."""

from collections.abc import Sequence
from contextlib import suppress
from math import dist

from ..inputs import on_arrays
from ..kdtree import KDTree, chords_of
from ..leaf_order import InLeafOrder
from ..space import Space
from .boruvka import Edge, boruvka
from .lists import Nearest, TreeSearch, k_distances_and_nearest
from .prim import prim

# A k-d tree is faster than measuring every pair from about ROWS * 2^columns items.
ROWS = 128
# The other formulas take longer than math.dist, so for them the tree helps at fewer items.
SLOWER_FORMULA = 4


def tree_of_distinct(space: Space, cores: Sequence[float], nearest: Nearest) -> list[Edge]:
    """The edges in any order, for items with no copies among them. `nearest` may be empty."""
    if on_arrays(space):
        from ...arrays.shortlists import TooManyTies  # here, so that lists load no array code
        from .arrays import ArraySearch

        with suppress(TooManyTies):
            return boruvka(len(space), ArraySearch(space, cores))
    if not suits_kd_tree(space, len(space)):
        return prim(space, cores)
    tree = space.tree if isinstance(space, InLeafOrder) else KDTree(space.items, space.measure)
    if not nearest:
        _, nearest = k_distances_and_nearest(space, 1)
    return boruvka(len(space), TreeSearch(tree, cores, nearest))


def searches_kd_tree(space: Space) -> bool:
    """Will the spanning tree of this space be found with a k-d tree?"""
    if space.is_on_arrays:
        return False
    return suits_kd_tree(space, len(space.first_copies.rows))


def suits_kd_tree(space: Space, size: int) -> bool:
    """Would a k-d tree on this many of the items be faster than measuring every pair?"""
    chords = chords_of(space.measure)
    if chords is None:
        return False
    (first,) = space.subset([0]).items  # on arrays, space.items would make a list of every row
    columns = len(chords.point(first))
    rows = ROWS if space.measure.formula is dist else ROWS // SLOWER_FORMULA
    enough: int = rows * 2**columns
    return size >= enough
