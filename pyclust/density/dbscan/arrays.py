"""The clusters of DBSCAN's core items on arrays, with each pair measured once.

The points are cut into strips (array_strips.py). A strip needs to be measured only against itself
and the near points that follow it. This completes the counts of neighbours for the strip, and adds
to the counts of the later points.

Two neighbours that both have min_points neighbours by now are core, and can be linked. Any other
pair of neighbours is kept until the counts are final. There are few such pairs: fewer than
min_points for each point.

With a large min_points or small weights, even those pairs could fill the memory. Then we keep none.
We count in one pass, link in a second, and find the neighbours of the border points in a third.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from ...arrays.components import connected
from ...arrays.products import neighbor_blocks
from ...arrays.space import ArraySpace
from ...arrays.standard import Array, to_list
from .array_strips import Strips, Table
from .lists import MOST_KEPT, CoreClusters

# To make some links takes a few passes over all the points. So we wait until there are this many
# pairs for each point. To wait longer would list more pairs that are connected already.
PAIRS_PER_POINT = 4
# In a dense region most links join points that other links connect too. So we first make a sample,
# with this many links for each point. The rest then need no sort if their points are connected.
SAMPLED_PER_POINT = 2
# With more neighbours than this for the average point, the list code's cells are faster. We find
# that average from SAMPLE_SIZE points.
DENSE = 300
SAMPLE_SIZE = 32


class Pairs(NamedTuple):
    """Pairs of neighbouring points: left[i] with right[i]."""

    left: Array
    right: Array

    def where(self, mask: Array) -> "Pairs":
        return Pairs(self.left[mask], self.right[mask])


def core_clusters_on_arrays(
    space: ArraySpace, eps: float, min_weight: float, weights: Sequence[float]
) -> CoreClusters:
    """An item is core if its neighbours weigh min_weight. If `weights` is empty, each weighs 1."""
    strips = Strips(space, eps)
    sweep = Sweep(strips, min_weight, weights)
    pairs_fit = min_weight <= MOST_KEPT * min(weights, default=1)
    others = sweep.in_one_pass() if pairs_fit else sweep.in_three_passes()
    is_core = sweep.is_core()
    clusters: dict[int, list[int]] = defaultdict(list)
    for place, label in zip(to_list(strips.order[is_core]), to_list(sweep.labels[is_core])):
        clusters[label].append(place)
    places: list[int] = to_list(strips.order)
    others_by_place = ((places[p], [places[q] for q in near]) for p, near in others)
    return CoreClusters(list(clusters.values()), others_by_place)


def is_dense(space: ArraySpace, eps: float) -> bool:
    """Does the average point have very many neighbours?"""
    rows = space.count_to(space.n)
    sample = rows[:: ceil(space.n / SAMPLE_SIZE)]
    count = 0
    for block in neighbor_blocks(space, sample, rows, eps):
        count += int(space.xp.sum(space.xp.astype(block, space.xp.int32)))
    return bool(count > DENSE * sample.shape[0])


class Sweep:
    """Counts the neighbours of the points, and links the core points into components.

    Both ways to do that return the points that are not core, with their core neighbours. They may
    leave out a point that has none.
    """

    def __init__(self, strips: Strips, min_weight: float, weights: Sequence[float]) -> None:
        space = strips.space
        xp = space.xp
        self.strips = strips
        self.space = space
        self.min_weight = min_weight
        self.labels = space.count_to(space.n)  # the component of each point
        self.weights = xp.take(space.floats(weights), strips.order) if weights else None
        self.counts = xp.zeros_like(self.weights if weights else self.labels)
        self.waiting: list[Pairs] = []  # pairs that have not been tried as links yet
        self.kept: list[Pairs] = []  # pairs that were not both core when they were tried

    def is_core(self) -> Array:
        """Whether each point is core, by the counts so far."""
        return self.counts >= self.min_weight

    def in_one_pass(self) -> Iterator[tuple[int, list[int]]]:
        """Link as we count, and keep the pairs that cannot be linked yet."""
        xp = self.space.xp
        for table in self._tables():
            self._count(table)
            self._add_pairs(table)
        self.waiting += self.kept
        self.kept = []
        self._link_waiting()

        (pairs,) = self.kept
        is_core = self.is_core()
        core_neighbors: dict[int, list[int]] = defaultdict(list)
        for turned in pairs, Pairs(pairs.right, pairs.left):
            to_core = turned.where(xp.take(is_core, turned.right))
            for p, q in zip(to_list(to_core.left), to_list(to_core.right)):
                core_neighbors[p].append(q)
        return iter(core_neighbors.items())

    def in_three_passes(self) -> Iterator[tuple[int, list[int]]]:
        """Keep no pairs. The third pass runs as the caller takes the points that are not core."""
        for table in self._tables():
            self._count(table)
        is_core = self.is_core()
        for table in self._tables():
            to_core = table.are_neighbors & self.space.xp.take(is_core, table.others)
            self._add_pairs(table._replace(are_neighbors=to_core & is_core[table.strip, None]))
        self._link_waiting()
        return self._measure_borders()

    def _tables(self) -> Iterator[Table]:
        return map(self.strips.table, range(len(self.strips.slices)))

    def _measure_borders(self) -> Iterator[tuple[int, list[int]]]:
        """Each point that is not core, with enough of its core neighbours to decide its cluster.

        If they are all in one cluster then one of them is enough, unless the point may be 0 away
        from another, which matters to the rule "noise". That cannot happen under a measure for
        which items that are 0 apart have the same neighbours: the point would then be core itself.
        """
        xp = self.space.xp
        measure = self.space.measure
        one_is_enough = measure.is_metric or measure.chords is not None
        is_core = self.is_core()
        for number, strip in enumerate(self.strips.slices):
            rows = to_list(xp.nonzero(~is_core[strip])[0])
            if not rows:
                continue
            table = self.strips.table(number, with_earlier=True)
            to_core = table.are_neighbors & xp.take(is_core, table.others)
            for row in rows:
                near = table.others[to_core[row, :]]
                clusters = xp.take(self.labels, near)
                if one_is_enough and near.shape[0] > 0 and xp.all(clusters == clusters[0]):
                    near = near[:1]
                yield strip.start + row, to_list(near)

    def _count(self, table: Table) -> None:
        """Add a table to the counts. Its columns start with the strip's own points."""
        space = self.space
        xp = space.xp
        strip, others, are_neighbors = table
        ones = xp.astype(are_neighbors, xp.uint8)
        if self.weights is None:
            by_row = xp.sum(ones, axis=1, dtype=xp.int32)
            by_column = xp.sum(ones, axis=0, dtype=xp.int32)
        else:
            ones = xp.astype(ones, xp.float64)
            by_row = ones @ xp.take(self.weights, others)
            by_column = self.weights[strip] @ ones
        # The rows count for the strip's own points, and the columns for the later points.
        added = xp.concat([by_row, by_column[by_row.shape[0] :]])
        self.counts = space.put_at(self.counts, others, xp.take(self.counts, others) + added)

    def _add_pairs(self, table: Table) -> None:
        """List the pairs of a table whose points are not in one component yet."""
        xp = self.space.xp
        strip, others, are_neighbors = table
        is_unconnected = self.labels[strip, None] != xp.take(self.labels, others)
        (cells,) = xp.nonzero(xp.reshape(are_neighbors & is_unconnected, (-1,)))
        down = cells // others.shape[0]
        across = cells - down * others.shape[0]
        self.waiting.append(Pairs(strip.start + down, xp.take(others, across)))
        count = sum(pairs.left.shape[0] for pairs in self.waiting)
        if count > PAIRS_PER_POINT * self.space.n:
            self._link_waiting()

    def _link_waiting(self) -> None:
        """Link the waiting pairs whose points are both core so far, and keep the others."""
        space = self.space
        xp = space.xp
        left = xp.concat([space.integers([]), *[pairs.left for pairs in self.waiting]])
        right = xp.concat([space.integers([]), *[pairs.right for pairs in self.waiting]])
        self.waiting = []
        is_core = self.is_core()
        both_core = xp.take(is_core, left) & xp.take(is_core, right)
        self.kept.append(Pairs(left, right).where(~both_core))
        left, right = Pairs(left, right).where(both_core)
        step = left.shape[0] // (SAMPLED_PER_POINT * space.n)
        if step > 1:
            self.labels = connected(space, self.labels, left[::step], right[::step])
        self.labels = connected(space, self.labels, left, right)
