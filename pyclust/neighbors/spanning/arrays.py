"""The search of Borůvka's algorithm (boruvka.py) on arrays.

Measuring every pair in every round would be slow. So we keep some known edges, which at first are
those from each row to its nearest neighbours. Each row also has a bound: none of its other edges
out of its component is shorter than that.

A component is decided if its shortest known edge is no longer than the bound of any of its rows.
That edge is then its shortest of all. While many components are decided, only they give edges.
After that, the rows whose bounds are too low search for edges that are shorter than the known ones.

The arrays only choose the candidates. The formula of the list code then measures those few, so the
lengths are exactly the same as on lists.
"""

from collections.abc import Iterator, Sequence
from math import inf

from ...arrays.nearest import Links, is_among, measured
from ...arrays.shortlists import Block, shortlists
from ...arrays.space import ArraySpace
from ...arrays.standard import Array, to_list
from ..components import Components
from .boruvka import Edge

# The rows search when less than this share of the components are decided. With a larger share more
# rows would search, and with a smaller one there would be more rounds.
LEAST_DECIDED = 0.25
# If more than MANY_ROWS must search, one in SAMPLE_EVERY searches first. That finds short edges
# between far clusters, without which every row of one would be measured to most of the other.
MANY_ROWS = 1000
SAMPLE_EVERY = 32


class ArraySearch:
    """Finds the shortest edges out of the components. It may raise TooManyTies."""

    def __init__(self, space: ArraySpace, cores: Sequence[float]) -> None:
        self.space = space
        self.xp = space.xp
        self.cores = space.floats(cores)
        self.core_values = space.index.values_of(self.cores)  # in the units of the index's blocks
        self.labels = space.count_to(space.n)  # the component of each row, in this round
        neighbors = space.neighbors_to_spare(1)
        self.bounds = self.xp.maximum(neighbors.reaches, self.cores)
        # The known edges, shortest first. Each serves the component of its row, not of its other.
        self.edges = Links(space.integers([]), space.integers([]), space.floats([]))
        self._add_edges(neighbors.links)

    def shortest_edges(self, components: Components) -> list[Edge]:
        """The shortest edge out of each component that is decided, after a search if few are."""
        xp = self.xp
        self.labels = self.space.integers(components.labels)
        self.edges = self.edges.where(self._leaves_component(self.edges.rows, self.edges.others))
        exits = self._shortest_known(self.labels)
        may_improve = self.bounds < self._lengths_by_row(exits, self.labels)
        decided = self._without(exits, self.labels[may_improve])
        if decided.rows.shape[0] < LEAST_DECIDED * len(components.members):
            largest = max(components.members, key=lambda label: len(components.members[label]))
            order = self.space.index.order
            self._search(order[xp.take(may_improve & (self.labels != largest), order)])
            decided = self._without(
                self._shortest_known(self.labels), self.space.integers([largest])
            )
        return list(zip(to_list(decided.rows), to_list(decided.others), to_list(decided.lengths)))

    def _leaves_component(self, rows: Array, others: Array) -> Array:
        return self.xp.take(self.labels, rows) != self.xp.take(self.labels, others)

    def _add_edges(self, links: Links) -> None:
        """Add the edge of each link that leaves a component."""
        xp = self.xp
        links = links.where(self._leaves_component(links.rows, links.others))
        cores = xp.maximum(xp.take(self.cores, links.rows), xp.take(self.cores, links.others))
        lengths = xp.concat([self.edges.lengths, xp.maximum(links.lengths, cores)])
        rows = xp.concat([self.edges.rows, links.rows])
        others = xp.concat([self.edges.others, links.others])
        self.edges = Links(rows, others, lengths).at(self.space, xp.argsort(lengths, stable=False))

    def _shortest_known(self, groups: Array) -> Links:
        """The first known edge of each group of rows that has any, in the order of the groups."""
        xp = self.xp
        count = self.edges.rows.shape[0]
        if count == 0:
            return self.edges
        # One whole number holds an edge's group and its place, so one sort orders them by both.
        keys = xp.take(groups, self.edges.rows) * count + self.space.count_to(count)
        keys = xp.sort(keys, stable=False)
        owners = keys // count
        first_keys = xp.concat([keys[:1], keys[1:][owners[1:] != owners[:-1]]])
        return self.edges.at(self.space, first_keys % count)

    def _lengths_by_row(self, exits: Links, groups: Array) -> Array:
        """For each row, the length of its group's edge, or infinity if that has none."""
        xp = self.xp
        # A last entry, which is for no group, keeps every place within the arrays.
        owners = xp.concat([xp.take(groups, exits.rows), self.space.integers([self.space.n])])
        infinity = self.space.floats([inf])
        places = xp.searchsorted(owners, groups)
        lengths = xp.take(xp.concat([exits.lengths, infinity]), places)
        return xp.where(xp.take(owners, places) == groups, lengths, infinity)

    def _least_by_row(self, groups: Array) -> Array:
        """For each row, the length of the shortest known edge of its group."""
        return self._lengths_by_row(self._shortest_known(groups), groups)

    def _without(self, exits: Links, labels: Array) -> Links:
        """The edges of the components that have none of these labels."""
        own_labels = self.xp.take(self.labels, exits.rows)
        return exits.where(~is_among(self.space, own_labels, labels))

    def _search(self, rows: Array) -> None:
        """Let these rows look for shorter edges, so that their components are decided."""
        if self.xp.any(self._least_by_row(self.labels) == inf):
            self._link_along_order()
        if rows.shape[0] > MANY_ROWS and self.space.index.skips_pairs:
            self._search_from(rows[::SAMPLE_EVERY])
        self._search_from(rows)

    def _link_along_order(self) -> None:
        """Give every component some edge, so that its rows need not search with no limit.

        Rows that follow each other in the index's order are likely to be close.
        """
        xp = self.xp
        order = self.space.index.order
        is_step = self._leaves_component(order[:-1], order[1:])
        before = order[:-1][is_step]
        after = order[1:][is_step]
        ends = xp.concat([before, after])
        self._add_edges(measured(self.space, ends, xp.concat([after, before])))

    def _search_from(self, rows: Array) -> None:
        """Add the shortest edge of each row, if it is shorter than that of the row's component."""
        space = self.space
        xp = self.xp
        to_beat = self._least_by_row(self.labels)
        rows = rows[xp.take(self.bounds < to_beat, rows)]
        if rows.shape[0] == 0:
            return
        blocks = self._edge_blocks(rows, xp.take(to_beat, rows))
        self._add_edges(measured(space, *shortlists(space, blocks, 1)))

        every_row = space.count_to(space.n)
        new_bounds = self._least_by_row(every_row)
        if space.index.skips_pairs:  # Then it has not looked beyond the length to beat.
            new_bounds = xp.minimum(new_bounds, to_beat)
        self.bounds = xp.where(is_among(space, every_row, rows), new_bounds, self.bounds)

    def _edge_blocks(self, rows: Array, distances: Array) -> Iterator[Block]:
        """Blocks of the edges within these distances. Inside a component, they are infinite."""
        xp = self.xp
        infinity = self.space.floats(inf)
        for block in self.space.index.blocks_between(rows, distances, self.labels):
            values = xp.maximum(block.values, xp.take(self.core_values, block.others))
            values = xp.maximum(values, xp.take(self.core_values, block.rows)[:, None])
            own_labels = xp.take(self.labels, block.rows)[:, None]
            is_inside = own_labels == xp.take(self.labels, block.others)
            yield block._replace(values=xp.where(is_inside, infinity, values))
