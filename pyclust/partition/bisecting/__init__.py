"""Bisecting k-means: k clusters, by splitting the one with the largest SSE again and again.

It suits a user who wants nested clusters of a table that is too large for a tree of all its rows.
For the lowest sum of squared errors (SSE), use kmeans.

>>> result = bisecting_kmeans([(0,), (2,), (20,), (22,), (30,), (32,)], 3)
>>> result.labels, result.centers, result.sse, result.predict([(13,), (14,)])
([0, 0, 1, 1, 2, 2], [(1.0,), (21.0,), (31.0,)], 6.0, [0, 1])

Conventions: with one seed, the clusters for k are those for k - 1 with one of them divided.
A weight of 3 counts as three copies of the row.

The method is in lessons/bisecting_kmeans.py. On lists the library runs that lesson's `divide`.
The loop here is its own: it measures each cluster only once, works in any units, and
makes each split with the library's k-means and its default start.

    steps    picks the steps that touch every point: those of lists or of arrays
    lists    those steps on lists
    arrays   those steps on arrays
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import dist, fsum, sqrt
from typing import Any, NamedTuple

from ...core.checks import Header, Point, Points
from ...core.labels import first_appearance, renumber
from ...core.options import as_integer, as_k
from ...core.results import ByRow, Centers, Inputs, Predicting
from ...lessons.bisecting_kmeans import Split
from ...neighbors.inputs import point_space
from ...neighbors.new_items import new_points
from ...neighbors.space import Space
from ..kmeans.loop import first_lowest
from ..kmeans.starts import default_run
from ..kmeans.steps import rounds_on
from .steps import steps_for

# In effect no limit. A split must run to its end, so that its centres are the means of its halves.
MOST_ROUNDS = 10**6


@dataclass(frozen=True, repr=False)
class BisectingKMeans(Predicting):
    """The result of bisecting_kmeans."""

    labels: ByRow[int]
    centers: Centers[Point]
    sse: float
    _splits: list[Split] = field(compare=False)
    _numbering: list[int] = field(compare=False)  # the splits' clusters, in the result's order
    _header: Header = field(compare=False)
    _library: str = field(compare=False)

    def predict(self, points: Points) -> list[int]:
        """Where the splits send each point, which is not always to its nearest centre."""
        space = new_points(points, self._header, self._library)
        steps = steps_for(space)
        labels: Sequence[int] = [0] * len(space)
        for split in self._splits:
            labels = steps.divide(labels, split)
        return renumber(labels, self._numbering)

    @property
    def inputs(self) -> Inputs:
        return Inputs("euclidean", self._header)

    @property
    def cluster_count(self) -> int:
        return len(self.centers)

    def state(self) -> dict[str, Any]:
        return {
            "splits": self._splits,
            "numbering": self._numbering,
            "header": self._header,
            "library": self._library,
        }

    @classmethod
    def from_state(
        cls,
        *,
        splits: list[Split],
        numbering: list[int],
        header: Header,
        library: str,
        **fields: Any,
    ) -> "BisectingKMeans":
        """The result with this state and these public fields."""
        return cls(**fields, _splits=splits, _numbering=numbering, _header=header, _library=library)

    def _prepared(self, rows: Points) -> list[Point]:
        return new_points(rows, self._header).items

    def _measured(self, items: list[Point], labels: list[int]) -> list[float]:
        return [dist(point, self.centers[j]) for point, j in zip(items, labels)]


class BisectingStep(NamedTuple):
    """The clusters after a split. `halves` are the two that it made, under this step's labels."""

    labels: ByRow[int]
    centers: Centers[Point]
    sse: float
    halves: list[int]
    errors: list[float]  # each cluster's SSE, by which the next to split is chosen


def bisecting_kmeans(
    points: Points, k: int, *, weights: Iterable[float] | None = None, seed: int = 0, xp: Any = None
) -> BisectingKMeans:
    """Split the points into k clusters, by k - 1 runs of k-means with two centres."""
    space = point_space(points, xp, weights)
    clusters = _Clusters(space, k, seed)
    while not clusters.are_enough():
        clusters.split_one()
    last = clusters.step()
    return BisectingKMeans(
        labels=last.labels,
        centers=last.centers,
        sse=last.sse,
        _splits=clusters.splits,
        _numbering=first_appearance(clusters.labels),
        _header=space.header,
        _library=space.library,
    )


def bisecting_kmeans_steps(
    points: Points, k: int, *, weights: Iterable[float] | None = None, seed: int = 0, xp: Any = None
) -> Iterator[BisectingStep]:
    """The clusters for 1, 2, ... k. The first step is before any split, and has no halves."""
    # This is outside the generator, so that bad input is refused at the call.
    clusters = _Clusters(point_space(points, xp, weights), k, seed)

    def steps() -> Iterator[BisectingStep]:
        yield clusters.step()
        while not clusters.are_enough():
            clusters.split_one()
            yield clusters.step()

    return steps()


class _Clusters:
    """The clusters so far. They are numbered in the order in which the splits made them."""

    def __init__(self, space: Space, k: int, seed: int) -> None:
        self.seed = as_integer(seed, "seed", least=0)
        self.k = as_k(k, space.count_distinct)
        self.space = space
        self.steps = steps_for(space)
        self.labels: Sequence[int] = [0] * len(space)
        self.splits: list[Split] = []
        # The splits work on the distinct rows in sorted order, so none has to merge or to sort.
        distinct = self.steps.distinct_rows()
        # Merging divides the weights by their common factor, and so divides each SSE by it too.
        self.common_factor = _total_weight(space) / _total_weight(distinct)
        # The next three are by cluster. The first cluster is split whatever its SSE, so its mean
        # and its SSE are worked out only if they are to be shown.
        self.members = {0: distinct}
        self.centers: dict[int, Sequence[float]] = {}
        self.root_sses = {0: 0.0}

    def are_enough(self) -> bool:
        return len(self.members) == self.k

    def split_one(self) -> None:
        """Split the first cluster with the largest SSE."""
        new = len(self.members)
        old = first_lowest([-self.root_sses[j] for j in range(new)])
        parent = self.members[old]
        run = default_run(parent, 2, MOST_ROUNDS, self.seed)
        split = Split(old, new, run.centers)
        self.splits.append(split)
        self.labels = self.steps.divide(self.labels, split)
        for side, j in enumerate((old, new)):
            self.members[j] = steps_for(parent).members(run.labels, side)
            self.centers[j] = run.centers[side]
            self.root_sses[j] = steps_for(self.members[j]).root_sse(self.centers[j])

    def step(self) -> BisectingStep:
        """The clusters as the caller sees them, numbered by their first rows."""
        if not self.splits:
            return _before_any_split(self.space)
        numbering = first_appearance(self.labels)
        centers = [self.centers[j] for j in range(len(numbering))]
        roots = [self.root_sses[j] * sqrt(self.common_factor) for j in numbering]
        last = self.splits[-1]
        return BisectingStep(
            labels=renumber(self.labels, numbering),
            centers=[tuple(centers[j]) for j in numbering],
            sse=self.space.sse(self.labels, centers),
            halves=sorted([numbering.index(last.old), numbering.index(last.new)]),
            errors=[root * root for root in roots],
        )


def _total_weight(space: Space) -> float:
    weights = space.listed_weights()
    return len(space) if weights is None else fsum(weights)


def _before_any_split(space: Space) -> BisectingStep:
    """All the points in one cluster. Their mean is what one round of k-means with k = 1 gives."""
    rounds = rounds_on(space)
    first_row = space.subset([0]).items
    (mean,) = next(rounds(first_row)).means
    labels = [0] * len(space)
    sse = space.sse(labels, [mean])
    return BisectingStep(labels, [tuple(mean)], sse, halves=[], errors=[sse])
