"""The walk of lessons/optics.py on arrays, in which most visits need only the nearest neighbours.

A visited point p offers each other point q the reachability max(core(p), d(p, q)). The walk nearly
always goes on by an offer to a near neighbour. So p makes those offers at once, and puts off its
offers to the far points. We know a bound that all the offers that were put off exceed. While the
least reachability is within that bound, they cannot change the next visit.

When it is not, the arrays measure from all the points that were visited since the last time. That
gives each unvisited point a bound of its own. The points with the lowest bounds then get their best
offers, until the next visit is certain again.

Every offer is measured by the formula of the list code, so the ties fall as they do on lists.

Copies of a row get the same offers. So in this file a point is a distinct item, and it stays
unvisited until its last copy has been visited.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from math import inf

from ...arrays.nearest import is_among, measured
from ...arrays.products import SLACK, distance_blocks
from ...arrays.shortlists import Block, shortlists
from ...arrays.space import ArraySpace
from ...arrays.standard import Array, to_list
from ...lessons.optics import Visit

# This many points get their far offers together. With fewer, the walk would stop more often. With
# more, many of them would get offers that a near neighbour is about to beat.
BATCH = 32


class ArrayWalk:
    """The state of a walk. To start one may raise TooManyTies.

    A core distance above max_eps must be given as infinite.
    """

    def __init__(self, space: ArraySpace, core_distances: list[float], max_eps: float) -> None:
        first_rows, places = space.first_copies
        n = len(first_rows)
        self.max_eps = max_eps
        self.first_rows = first_rows
        self.cores = [core_distances[row] for row in first_rows]
        self.neighbors = space.distinct().neighbors_to_spare(1)
        self.starts: list[int] = to_list(self.neighbors.starts)
        self.far = FarOffers(space.distinct(), self.cores, self.neighbors.reaches)

        self.unvisited_rows: list[list[int]] = [[] for _ in range(n)]  # with the lowest row last
        for row in reversed(range(len(places))):
            self.unvisited_rows[places[row]].append(row)
        self.reachability = [inf] * n
        self.predecessors: list[int | None] = [None] * n
        self.turns = [0] * n  # For each visited point, how many visits came before its first.
        # The entries are (reachability, row, point). An entry stays when it gets out of date.
        self.heap = [(inf, row, p) for p, row in enumerate(first_rows)]

    def visits(self) -> Iterator[Visit]:
        """Make the walk."""
        for turn in range(sum(map(len, self.unvisited_rows))):
            while self.far.bound < min(self._least_reachability(), self.max_eps):
                for p, q, distance in self.far.next_offers():
                    self._offer(p, q, max(self.cores[p], distance))
            reachability, row, p = heappop(self.heap)
            before = self.predecessors[p]
            yield Visit(row, reachability, None if before is None else self.first_rows[before])

            rows = self.unvisited_rows[p]
            rows.pop()
            if rows:
                heappush(self.heap, (reachability, rows[-1], p))
            else:
                self.far.finished.append(p)
            if row == self.first_rows[p] and self.cores[p] < inf:
                self.turns[p] = turn
                self._offer_to_neighbors(p)
                self.far.put_off(p)

    def _least_reachability(self) -> float:
        """Drop the old entries from the top of the heap, and read the one that is left there."""
        while True:
            reachability, row, p = self.heap[0]
            rows = self.unvisited_rows[p]
            if rows and rows[-1] == row:
                return reachability
            heappop(self.heap)

    def _offer_to_neighbors(self, p: int) -> None:
        links = self.neighbors.links
        cells = slice(self.starts[p], self.starts[p + 1])
        core = self.cores[p]
        reachability = self.reachability
        for q, distance in zip(to_list(links.others[cells]), to_list(links.lengths[cells])):
            if core < reachability[q] and distance < reachability[q] and self.unvisited_rows[q]:
                self._offer(p, q, max(core, distance))

    def _offer(self, p: int, q: int, reachability: float) -> None:
        """Let q take the offer if it is its best. Of equal offers, the earliest visitor's is."""
        if reachability > self.max_eps:
            return
        rival = self.predecessors[q]
        is_earlier = rival is not None and self.turns[p] < self.turns[rival]
        if reachability < self.reachability[q]:
            self.reachability[q] = reachability
            self.predecessors[q] = p
            heappush(self.heap, (reachability, self.unvisited_rows[q][-1], q))
        elif reachability == self.reachability[q] and is_earlier:
            self.predecessors[q] = p


class FarOffers:
    """The offers that have been put off. All of them are above `bound`."""

    def __init__(self, space: ArraySpace, cores: list[float], reaches: Array) -> None:
        self.space = space
        self.cores = space.floats(cores)
        self.reaches = reaches  # Each point puts off its offers to those that are beyond its reach.
        self.listed_reaches: list[float] = to_list(reaches)
        self.bound = inf
        # These points have had their first visit, or their last, since the arrays were updated.
        self.new_visitors: list[int] = []
        self.finished: list[int] = []
        self.visitors = space.integers([])
        self.unvisited = space.count_to(space.n)
        self.bounds = space.floats([inf] * space.n)  # for each of the unvisited

    def put_off(self, p: int) -> None:
        """Note that p has made its offers only to its nearest neighbours."""
        self.new_visitors.append(p)
        self.bound = min(self.bound, self.listed_reaches[p])

    def next_offers(self) -> Iterator[tuple[int, int, float]]:
        """Raise the bound. Return p, q and their distance, for the offers that are now due."""
        xp = self.space.xp
        if self.new_visitors or self.finished:
            self._update()
            self.bound = float(xp.min(self.bounds))
            return iter(())
        lowest = xp.argsort(self.bounds, stable=False)[: min(BATCH, self.bounds.shape[0])]
        batch = xp.take(self.unvisited, lowest)
        is_done = is_among(self.space, self.unvisited, batch)
        self.bounds = xp.where(is_done, self.space.floats(inf), self.bounds)
        self.bound = float(xp.min(self.bounds))
        best = measured(self.space, *shortlists(self.space, self._offer_blocks(batch), 1))
        return zip(to_list(best.others), to_list(best.rows), to_list(best.lengths))

    def _update(self) -> None:
        """Remove the finished points, and lower the bounds of the others for the new visitors."""
        space = self.space
        xp = space.xp
        is_kept = ~is_among(space, self.unvisited, space.integers(self.finished))
        self.unvisited = self.unvisited[is_kept]
        self.bounds = self.bounds[is_kept]
        self.finished = []
        if not self.new_visitors:
            return
        new = space.integers(self.new_visitors)
        self.visitors = xp.concat([self.visitors, new])
        self.new_visitors = []

        reaches = xp.take(self.reaches, new)[:, None]
        blocks = distance_blocks(space, space.rows(new), space.rows(self.unvisited))
        for down, across, distances in blocks:
            # The arrays' distances may be a little too long, but the reaches are exact.
            least = xp.min(xp.maximum(distances * (1 / SLACK), reaches[down, :]), axis=0)
            lowered = xp.minimum(self.bounds[across], least)
            parts = [self.bounds[: across.start], lowered, self.bounds[across.stop :]]
            self.bounds = xp.concat(parts)

    def _offer_blocks(self, batch: Array) -> Iterator[Block]:
        """The offers of all the visitors to these points."""
        space = self.space
        cores = space.xp.take(self.cores, self.visitors)
        blocks = distance_blocks(space, space.rows(batch), space.rows(self.visitors))
        for down, across, distances in blocks:
            offers = space.xp.maximum(distances, cores[across])
            yield Block(batch[down], self.visitors[across], offers)
