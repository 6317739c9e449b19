"""The steps of k-means on lists. BulkSteps, in steps.py, says what each one does."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import compress, repeat
from math import dist, fsum, sqrt
from operator import gt, mul, sub

from ...core.draws import Draws
from ...lessons.kmeans import Point, Points
from ...lessons.kmeans_plus_plus import draw
from ...neighbors.space import Space
from .breathing import Part, Solution
from .hamerly import Hamerly
from .incremental import Batch, Cluster, centers_of, take_in
from .merging import merged_on_lists
from .running_means import RunningMeans
from .seeding import Seeding


class ListLloyd:
    """The steps of one run of Lloyd's loop."""

    def __init__(self, space: Space, means: RunningMeans) -> None:
        self.space = space
        self.points = space.items
        self.weights = space.weights
        self.search = Hamerly(space.items)
        self.means = means

    def assign(self, centers: Points) -> list[int]:
        return self.search.assign(centers)

    def update(self, labels: Sequence[int]) -> dict[int, Point]:
        return self.means.update(labels)

    def farthest(self, centers: Points) -> Point:
        """Of points that are equally far, this takes the first in sorted order."""
        points = self.points
        errors = self.search.errors()
        if self.weights:
            # A centre on a row of weight 0 would still have an empty cluster.
            points = list(compress(points, self.weights))
            errors = list(compress(errors, self.weights))
        largest = max(errors)
        return min(tuple(point) for point, error in zip(points, errors) if error == largest)

    def solution(self, labels: Sequence[int], means: Points) -> Solution:
        sizes = ListSteps(self.space).sizes(labels, len(means))
        return Solution(means, labels, sizes, self.space.root_sse(labels, means))


class ListSteps:
    """Everything that k-means does to all the points of one space."""

    def __init__(self, space: Space) -> None:
        self.space = space

    @cached_property
    def _means(self) -> RunningMeans:
        """The runs share these sums, since it is slow to set them up. Any labels may follow any."""
        return RunningMeans(self.space.items, self.space.weights)

    @cached_property
    def _seeding(self) -> Seeding:
        space = self.space
        weights = space.order.arrange(space.weights) if space.weights else None
        return Seeding(space.order.arrange(space.items), weights, space.measure.formula)

    def merged(self) -> Space:
        return merged_on_lists(self.space)

    def for_one_run(self, k: int) -> ListLloyd:
        return ListLloyd(self.space, self._means)

    def draw_centers(self, k: int, draws: Draws, candidates: int, by_distance: bool) -> Points:
        return self._seeding.draw_centers(k, draws, candidates, by_distance)

    def sizes(self, labels: Sequence[int], k: int) -> list[float]:
        totals = [0.0] * k
        for label, weight in zip(labels, self.space.weights or repeat(1.0)):
            totals[label] += weight
        return totals

    def sample(self, found: Solution, shares: list[float]) -> Space:
        space = self.space
        weights = space.weights or [1.0] * len(space)
        chances = _sampling_chances(space.items, weights, found, by_size=True)
        places = draw(space.order.arrange(chances), shares)
        rows = space.sorted_rows(places)
        total = sum(found.sizes)
        return space.subset(rows).weighted([weights[row] / total / chances[row] for row in rows])

    def row_drawer(self, found: Solution, by_size: bool) -> Callable[[list[float]], Points]:
        space = self.space
        weights = space.weights or [1.0] * len(space)
        chances = space.order.arrange(_sampling_chances(space.items, weights, found, by_size))

        def rows_at(shares: list[float]) -> Points:
            return [space.items[row] for row in space.sorted_rows(draw(chances, shares))]

        return rows_at

    def halves_after(self, pairs: list[Points], rounds: int) -> list[list[Part]]:
        return [self._halves(pair, rounds) for pair in pairs]

    def _halves(self, centers: Points, rounds: int) -> list[Part]:
        """Hamerly's bounds would not pay in so few rounds, with only two centres."""
        points = self.space.items
        for _ in range(rounds):
            to_first = map(dist, points, repeat(centers[0]))
            to_second = map(dist, points, repeat(centers[1]))
            labels = list(map(gt, to_first, to_second))  # True counts as 1.
            mean_of = self._means.update(labels)
            means = [mean_of.get(j, center) for j, center in enumerate(centers)]
            if means == centers:
                break
            centers = means
        return list(map(Part, centers, self.sizes(labels, 2)))

    def summarize(self, labels: Sequence[int], centers: Points) -> list[Cluster]:
        rows_of: list[list[int]] = [[] for _ in centers]
        for row, label in enumerate(labels):
            rows_of[label].append(row)

        clusters = []
        for center, rows in zip(centers, rows_of):
            points = [self.space.items[row] for row in rows]
            if self.space.weights:
                weights = [self.space.weights[row] for row in rows]
                clusters.append(_weighted_cluster(points, weights, center))
            else:
                clusters.append(_cluster(points, center))
        return clusters

    def take_batch(self, clusters: list[Cluster]) -> Batch:
        centers = centers_of(clusters)
        labels = self.space.nearest(centers)
        grown = take_in(clusters, self.summarize(labels, centers))
        return Batch(labels, grown, _sse(self.space, labels, centers_of(grown)))


def _sampling_chances(
    points: Points, weights: list[float], found: Solution, by_size: bool
) -> list[float]:
    """The chance of each point, up to a common factor."""
    share_of_cluster = 1 / len(found.centers) if by_size else 0.0
    root_sse = found.root_sse or 1.0  # If the SSE is 0 then so is every error, and any unit serves.
    chances = []
    for point, weight, j in zip(points, weights, found.labels):
        if weight == 0:  # Its cluster's size may be 0 too.
            chances.append(0.0)
            continue
        size_term = share_of_cluster * weight / found.sizes[j]
        error_term = (sqrt(weight) * dist(point, found.centers[j]) / root_sse) ** 2
        chances.append(size_term + error_term)
    return chances


# The next three functions add with fsum, which gives the same sum in any order of the rows.


def _cluster(points: Points, center: Point) -> Cluster:
    """What is kept of these points, which have this centre."""
    if not points:
        return Cluster(center, 0, (0.0,) * len(center))
    offset = []
    for middle, column in zip(center, zip(*points)):
        gaps = map(sub, column, repeat(middle))
        offset.append(fsum(gaps) / len(points))
    return Cluster(center, len(points), tuple(offset))


def _weighted_cluster(points: Points, weights: list[float], center: Point) -> Cluster:
    """The same for points that have weights."""
    size = fsum(weights)
    if size == 0:
        return Cluster(center, size, (0.0,) * len(center))
    shares = [weight / size for weight in weights]
    offset = []
    for middle, column in zip(center, zip(*points)):
        gaps = map(sub, column, repeat(middle))
        offset.append(fsum(map(mul, shares, gaps)))
    return Cluster(center, size, tuple(offset))


def _sse(space: Space, labels: Sequence[int], centers: Points) -> float:
    terms: list[float] = []
    for point, weight, label in zip(space.items, space.weights or repeat(1.0), labels):
        gaps = map(sub, point, centers[label])
        terms.extend([weight * gap * gap for gap in gaps])
    return fsum(terms)
