"""DBSCAN's neighbours on arrays. It stands in for density/buckets.py.

The points are sorted along their widest column, so a strip of them need be measured only against
those within eps along it. One pass counts every point's neighbours, and keeps the lists that are
short. Only a frontier point with a long list has to be measured again.
"""

from collections.abc import Iterator
from itertools import accumulate, compress, pairwise
from math import isqrt

from ..density import buckets
from ..neighbors.cells import Cells
from .products import distance_blocks, neighbor_blocks
from .space import ArraySpace
from .standard import Array, spans, to_list

SHORT = 16  # a core point's neighbours are kept if it has at most this many
SLACK = 1 + 1e-8  # more than a distance from the product can be off
FEW = 5000  # with more points than this, the lists' cells beat any arrays where they can be used


@buckets.core_clusters.register
def core_clusters(
    space: ArraySpace, eps: float, min_points: int
) -> tuple[list[list[int]], buckets.Sparse]:
    if space.n >= FEW and Cells.suit(space.items, space.measure, eps):
        return buckets.core_clusters.dispatch(object)(space, eps, min_points)
    strips = Strips(space, eps, min_points)
    clusters = list(buckets.grow(strips.core, strips.claim))
    sparse = {row: strips.lists.get(row, []) for row in range(space.n) if not strips.is_core[row]}
    if unlisted := [row for row, near in sparse.items() if not near]:
        for cluster in clusters:
            for i, j in _nearest_within(space, unlisted, cluster, eps):
                sparse[i].append(j)
    return clusters, sparse.items()


def _nearest_within(
    space: ArraySpace, rows: list[int], others: list[int], eps: float
) -> Iterator[tuple[int, int]]:
    """Pairs that include each row with its nearest of the others, if that is within eps."""
    xp, xs, ys = space.xp, space.subset(rows).points, space.subset(others).points
    for down, across, block in distance_blocks(space, xs, ys):
        close = (block <= xp.min(block, axis=1, keepdims=True) * SLACK) & (block <= eps * SLACK)
        for i, j in zip(*map(to_list, xp.nonzero(close))):
            yield rows[down.start + i], others[across.start + j]


class Strips:
    """The short lists of neighbours, and which of the core points are in no cluster yet."""

    def __init__(self, space: ArraySpace, eps: float, min_points: int) -> None:
        xp, self.space, self.points, self.eps = space.xp, space, space.points, eps
        self.lists: dict[int, list[int]] = {}
        spread = xp.max(self.points, axis=0) - xp.min(self.points, axis=0)
        self.keys = self.points[:, int(xp.argmax(spread))]
        self.order = xp.argsort(self.keys)
        counts = self._list_the_short(max(min(min_points - 1, buckets.LONG), SHORT))
        self.is_core = [counts[row] >= min_points for row in range(space.n)]
        self.core = list(compress(range(space.n), self.is_core))
        self.unclaimed = set(self.core)
        self.targets = space.integers(self.core)  # the unclaimed, and some that are so no more

    def claim(self, frontier: list[int]) -> list[int]:
        """Claim the unclaimed core neighbours of these rows."""
        space, xp = self.space, self.space.xp
        found = {other for row in frontier for other in self.lists.get(row, ())}
        unlisted = [row for row in frontier if row not in self.lists]
        if unlisted and self.targets.shape[0]:
            sources, targets = space.rows(space.integers(unlisted)), space.rows(self.targets)
            hits: dict[int, Array] = {}
            for _, columns, inside in neighbor_blocks(space, sources, targets, self.eps):
                hits[columns.start] = hits.get(columns.start, False) | xp.any(inside, axis=0)
            hit = xp.concat(list(hits.values()))
            found.update(to_list(self.targets[hit]))
            self.targets = self.targets[~hit]
        reached = found & self.unclaimed
        self.unclaimed -= reached
        return sorted(reached)

    def _list_the_short(self, most: int) -> dict[int, int]:
        """Fill `lists`, and count the neighbours of every row."""
        counted: dict[int, int] = {}
        space, xp, order = self.space, self.space.xp, self.order
        points, keys = xp.take(self.points, order, axis=0), xp.take(self.keys, order)
        reach = self.eps * (1 + 1e-9)
        starts = to_list(xp.searchsorted(keys, keys - reach))
        stops = to_list(xp.searchsorted(keys, keys + reach, side="right"))
        for strip in spans(len(starts), isqrt(space.budget // 2) // 2):
            window = slice(starts[strip.start], stops[strip.stop - 1])
            blocks = neighbor_blocks(space, points[strip, :], points[window, :], self.eps)
            inside = xp.concat([block for *_, block in blocks], axis=1)
            counts = xp.sum(xp.astype(inside, xp.uint8), axis=1, dtype=xp.int32)
            counted.update(zip(to_list(order[strip]), to_list(counts)))
            short = counts <= most
            (cells,) = xp.nonzero(xp.reshape(inside[short], (-1,)))
            neighbors = to_list(xp.take(order[window], cells % inside.shape[1]))
            ends = pairwise([0, *accumulate(to_list(counts[short]))])
            self.lists.update(zip(to_list(order[strip][short]), (neighbors[a:b] for a, b in ends)))
        return counted
