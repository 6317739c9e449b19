"""Graphs on arrays: the Nearest and the Links of steps.py, which says what each method does.

A graph is three arrays, with an entry for each end of each link.
"""

from collections.abc import Callable
from contextlib import suppress
from itertools import chain, pairwise
from statistics import median

from ... import limits
from ...arrays.nearest import Links, by_row_and_length
from ...arrays.shortlists import TooManyTies
from ...arrays.space import ArraySpace
from ...arrays.standard import Array, to_list
from ...lessons.spectral import FAINTEST
from ...neighbors.graph import Graph, nearest_with_ties
from .array_sparse import Entries, Padding, Sparse, added_up
from .lists import Vector

# A link is as faint as can be if the reach at one end is below this share of its length. We do not
# divide by such a reach, since that could overflow.
TINY_SHARE = 1e-100


class ArrayLinks:
    """The entries are in order of row, and within a row, in order of column."""

    def __init__(self, space: ArraySpace, entries: Entries, size: int) -> None:
        """The given entries may be in any order, and those in one place are added up."""
        self.space = space
        self.size = size
        self.entries = added_up(space, entries, size)
        self.padding = Padding(space, self.entries.rows, size)

    def as_dicts(self) -> Graph:
        weights: Graph = [{} for _ in range(self.size)]
        for i, j, weight in zip(*map(to_list, self.entries)):
            weights[i][j] = weight
        return weights

    def degrees(self) -> list[float]:
        return list(to_list(self.padding.sums(self.entries.values)))

    def strong_neighbors(self, share: float) -> list[list[int]]:
        xp = self.space.xp
        rows, columns, weights = self.entries
        (strong,) = xp.nonzero(weights >= xp.take(share * self.padding.maxima(weights), rows))
        neighbors = to_list(xp.take(columns, strong))
        bounds = xp.searchsorted(xp.take(rows, strong), self.space.count_to(self.size + 1))
        return [neighbors[start:stop] for start, stop in pairwise(to_list(bounds))]

    def merged(self, groups: list[int]) -> "ArrayLinks":
        xp = self.space.xp
        group_array = self.space.integers(groups)
        rows = xp.take(group_array, self.entries.rows)
        columns = xp.take(group_array, self.entries.columns)
        (between,) = xp.nonzero(rows != columns)
        entries = Entries(rows, columns, self.entries.values).at(self.space, between)
        return ArrayLinks(self.space, entries, max(groups) + 1)

    def laplacian(self, roots: Vector) -> Callable[[Array], Array]:
        xp = self.space.xp
        rows, columns, weights = self.entries
        root_array = self.space.floats(roots)
        values = weights / (xp.take(root_array, rows) * xp.take(root_array, columns))
        off_diagonal = Sparse(self.padding, columns, values)
        return lambda block: block - off_diagonal(block)


class ArrayNearest:
    """Row i[x] chose row j[x], which is d[x] away. They come row by row, the nearest first."""

    def __init__(self, space: ArraySpace, k: int) -> None:
        self.space = space
        self.i, self.j, self.d = _search(space, k)
        bounds = space.xp.searchsorted(self.i, space.count_to(len(space) + 1))
        self.starts = bounds[:-1]
        self.stops = bounds[1:]

    def typical_distance(self) -> float:
        xp = self.space.xp
        lower_middles = xp.take(self.d, (self.starts + self.stops - 1) // 2)
        upper_middles = xp.take(self.d, (self.starts + self.stops) // 2)
        return float(median(to_list((lower_middles + upper_middles) / 2)))

    def links(self, copies: list[int], full: float) -> ArrayLinks:
        xp = self.space.xp
        size = len(copies)
        if size == 1:
            return ArrayLinks(self.space, Entries(self.i, self.j, self.d), size)
        copy_array = self.space.floats(copies)
        own_copies = xp.take(copy_array, self.i)
        other_copies = xp.take(copy_array, self.j)
        weights = self._weights()
        is_kept = (weights > FAINTEST) | (own_copies + self._nearer(other_copies) <= full)

        # Each end that chose the other gives the link half its weight.
        halves = (weights / 2 * (own_copies * other_copies))[is_kept]
        i, j = self.i[is_kept], self.j[is_kept]
        both_ways = Entries(xp.concat([i, j]), xp.concat([j, i]), xp.concat([halves, halves]))
        return ArrayLinks(self.space, both_ways, size)

    def _weights(self) -> Array:
        """The lesson's link_weight for each choice."""
        xp = self.space.xp
        d = self.d
        reach = xp.take(d, self.stops - 1)
        reach_i = xp.take(reach, self.i)
        reach_j = xp.take(reach, self.j)
        ones = xp.ones_like(d)
        is_too_far = (d > 0) & (reach_j <= TINY_SHARE * d)
        ratio_i = d / xp.where(d > 0, reach_i, ones)
        ratio_j = d / xp.where((d == 0) | is_too_far, ones, reach_j)
        weights = xp.where(is_too_far, xp.zeros_like(d), xp.exp(-3 * ratio_i * ratio_j))
        return xp.maximum(weights, FAINTEST * ones)

    def _nearer(self, amounts: Array) -> Array:
        """For each choice, the sum of the amounts of those that the same row made nearer."""
        xp = self.space.xp
        differs = (self.i[1:] != self.i[:-1]) | (self.d[1:] != self.d[:-1])
        # Choices that tie are a run. We number the runs, and find the first choice in each.
        runs = xp.cumulative_sum(xp.astype(differs, xp.int64), include_initial=True)
        first_of_run = xp.searchsorted(runs, runs)
        first_of_row = xp.take(self.starts, self.i)
        before = xp.cumulative_sum(amounts, include_initial=True)
        return xp.take(before, first_of_run) - xp.take(before, first_of_row)


def _search(space: ArraySpace, k: int) -> Links:
    """The k nearest others of each row, with all that tie for the last place."""
    if len(space) * k <= limits.graph_links:
        with suppress(TooManyTies):
            found = space.neighbors(k + 1).links  # A row is among its own neighbours there.
            found = found.where(found.rows != found.others)
            if found.rows.shape[0] <= limits.graph_links:
                return found
    # This search copes with any number of ties, and it refuses a graph that is too large.
    return by_row_and_length(space, Links(*entries_of(space, nearest_with_ties(space, k))))


def entries_of(space: ArraySpace, graph: Graph) -> Entries:
    """The numbers in a graph of dicts, as arrays."""
    rows = chain.from_iterable([i] * len(own) for i, own in enumerate(graph))
    columns = chain.from_iterable(graph)
    values = chain.from_iterable(own.values() for own in graph)
    return Entries(
        space.integers(list(rows)), space.integers(list(columns)), space.floats(list(values))
    )
