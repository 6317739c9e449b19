"""The steps of k-means on arrays. BulkSteps, in steps.py, says what each one does.

Sums by cluster are products with a matrix of 0s and 1s, which has a row for each cluster and a
column for each point. The points are taken in blocks, so that this matrix is never large.
"""

from collections.abc import Callable, Sequence

from ...arrays.centers import Labels
from ...arrays.space import ArraySpace
from ...arrays.standard import Array, spans, to_list
from ...core.draws import Draws
from ...lessons.kmeans import Point, Points
from .array_hamerly import Hamerly
from .array_means import RunningMeans
from .array_merging import merged_on_arrays
from .array_pairs import halves_after
from .array_seeding import draw_centers, farthest_row, row_drawer
from .array_table import TableLloyd, is_small
from .breathing import Lloyd, Part, Solution
from .incremental import Batch, Cluster, centers_of, take_in

SMALLER_BLOCKS = 8  # summarize holds several arrays at once, and they should stay in the cache.


class ArrayLloyd:
    """The steps of one run of Lloyd's loop, for a table that is not small."""

    def __init__(self, space: ArraySpace, k: int) -> None:
        self.space = space
        self.search = Hamerly(space)
        self.means = RunningMeans(space, k)

    def assign(self, centers: Points) -> Labels:
        return Labels(self.space.xp, self.search.assign(centers))

    def update(self, labels: Sequence[int]) -> dict[int, Point]:
        return self.means.update(self.space.on_device(labels))

    def farthest(self, centers: Points) -> Point:
        return farthest_row(self.space, Labels(self.space.xp, self.search.labels), centers)

    def solution(self, labels: Sequence[int], means: Points) -> Solution:
        sizes = ArraySteps(self.space).sizes(labels, len(means))
        return Solution(means, labels, sizes, self.space.root_sse(labels, means))


class ArraySteps:
    """Everything that k-means does to all the points of one space."""

    def __init__(self, space: ArraySpace) -> None:
        self.space = space

    def merged(self) -> ArraySpace:
        return merged_on_arrays(self.space)

    def for_one_run(self, k: int) -> Lloyd:
        if is_small(self.space, k):
            return TableLloyd(self.space, k)
        return ArrayLloyd(self.space, k)

    def draw_centers(self, k: int, draws: Draws, candidates: int, by_distance: bool) -> Points:
        return draw_centers(self.space, k, draws, candidates, by_distance)

    def sizes(self, labels: Sequence[int], k: int) -> list[float]:
        space = self.space
        label_array = space.on_device(labels)
        weights = self._weights()
        totals = space.floats(0.0)
        for part in spans(space.n, space.budget // k):
            totals = totals + space.indicator(label_array[part], k) @ weights[part]
        return list(to_list(totals))

    def sample(self, found: Solution, shares: list[float]) -> ArraySpace:
        space = self.space
        xp = space.xp
        chances = self._chances(found, by_size=True)
        rows = row_drawer(space, chances)(shares)
        new_weights = xp.take(self._weights(), rows) / sum(found.sizes) / xp.take(chances, rows)
        return ArraySpace(space.rows(rows), xp, space.header).weighted(new_weights)

    def row_drawer(self, found: Solution, by_size: bool) -> Callable[[list[float]], Points]:
        draw_rows = row_drawer(self.space, self._chances(found, by_size))
        return lambda shares: self.space.pick(draw_rows(shares))

    def _chances(self, found: Solution, by_size: bool) -> Array:
        """The chance of each row, up to a common factor."""
        space = self.space
        xp = space.xp
        weights = self._weights()
        labels = space.on_device(found.labels)

        # Where a divisor is 0, so is what it divides, and 1 can take its place.
        root_sse = found.root_sse or 1.0
        chances = (xp.sqrt(weights) * space.errors(labels, found.centers) / root_sse) ** 2
        if by_size:
            sizes = space.floats([size or 1.0 for size in found.sizes])
            share_of_cluster = 1 / len(found.centers)
            chances = chances + share_of_cluster * weights / xp.take(sizes, labels)
        return chances

    def halves_after(self, pairs: list[Points], rounds: int) -> list[list[Part]]:
        return halves_after(self.space, pairs, rounds)

    def summarize(self, labels: Sequence[int], centers: Points) -> list[Cluster]:
        space = self.space
        xp = space.xp
        k = len(centers)
        label_array = space.on_device(labels)
        center_array = space.floats(centers)

        gap_sums = space.floats(0.0)
        sizes = space.floats(0.0)
        for part in spans(space.n, space.budget // SMALLER_BLOCKS // max(k, space.d)):
            members = space.indicator(label_array[part], k)
            if space.shares is not None:
                members = members * space.shares[part]
            gaps = space.points[part, :] - xp.take(center_array, label_array[part], axis=0)
            gap_sums = gap_sums + members @ gaps
            sizes = sizes + xp.sum(members, axis=1)

        offsets = gap_sums / xp.where(sizes > 0, sizes, xp.ones_like(sizes))[:, None]
        sizes = sizes * space.weight_of_a_share
        summaries = zip(centers, to_list(sizes), to_list(offsets))
        return [Cluster(center, size, tuple(offset)) for center, size, offset in summaries]

    def take_batch(self, clusters: list[Cluster]) -> Batch:
        space = self.space
        xp = space.xp
        centers = centers_of(clusters)
        labels = space.nearest(centers)

        # We add the rows up in sorted order, so that the sums are always rounded alike.
        order = space.ranking
        weights = None
        if space.row_weights is not None:  # Copies may differ in weight, so that is sorted by too.
            order = xp.take(order, xp.argsort(xp.take(space.row_weights, order), stable=True))
            weights = xp.take(space.row_weights, order)
        sorted_space = ArraySpace(space.rows(order), xp, space.header).weighted(weights)
        sorted_labels = Labels(xp, xp.take(labels.array, order))
        grown = take_in(clusters, ArraySteps(sorted_space).summarize(sorted_labels, centers))
        return Batch(labels, grown, sorted_space.sse(sorted_labels, centers_of(grown)))

    def _weights(self) -> Array:
        """The weight of each row."""
        if self.space.row_weights is None:
            return self.space.xp.ones_like(self.space.squares)
        return self.space.row_weights
