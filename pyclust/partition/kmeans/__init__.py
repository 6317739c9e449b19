"""k-means: k clusters of points, each gathered round its mean.

It suits round, well-separated groups of similar spread, in columns that share a scale. It looks
for the clusters with the lowest sum of squared errors (SSE).

>>> result = kmeans([(0, 7), (1, 7), (10, 7), (11, 7)], 2)
>>> result.labels, result.centers, result.sse, result.predict([(9, 9)])
([0, 0, 1, 1], [(0.5, 7.0), (10.5, 7.0)], 1.0, [1])

Conventions: the SSE is about the centres as returned. A weight of 3 counts as three copies of the
row. Every row ends at its nearest centre, even in a run that max_iter stops; the centres are then
the means of the round before.

The method is taught in five lessons: kmeans, kmeans_plus_plus, breathing_kmeans, kmeans_on_a_line
and incremental_kmeans. The library has its own form of each, which is faster, takes weights and
works in any units. Tests hold each form to its lesson. Of the lessons' own code, the library runs
only kmeans.assign (to predict, on lists), kmeans.farthest (to choose among a few rows) and
kmeans_plus_plus.draw (on lists).

    loop            Lloyd's loop, over steps that an object supplies
    starts          picks where the run starts, with the help of the next six
    merging         copies of a row become one row with a weight
    one_column      the exact optimum, if only one column varies
    restarts        the best of several runs, or the one run from given centres
    search          the default start: breathing with short runs, on a sample if need be
    breathing       the breaths of that search
    two_centers     the default start for k = 2: the best of many short runs
    incremental     the arithmetic of KMeans.update
    steps           picks the steps that touch every point: those of lists or of arrays
    lists           those steps on lists, with the help of the next three
    hamerly         the assignment step, with most distances skipped
    running_means   the update step, with most additions skipped
    seeding         k-means++ and random starts
    arrays          the steps on arrays, with the files whose names start with array_
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from math import dist
from typing import Annotated, Any, NamedTuple

from ...core.checks import Point, Points
from ...core.errors import InputError
from ...core.labels import first_appearance, renumber
from ...core.results import ByRow, Centers
from ...core.traces import MOST_ROWS, Trace, Traces, each_row, traced
from ...neighbors.inputs import point_space
from ...neighbors.space import Space
from ..nearest_center import NearestCenter, Predictor
from .incremental import Cluster, centers_of, cost_of_moving
from .loop import Round, Run
from .starts import MOST_ROUNDS, kept_run, replay
from .steps import steps_for


@dataclass(frozen=True, repr=False)
class KMeans(NearestCenter):
    """The result of kmeans."""

    centers: Centers[Point]
    sse: float
    iterations: int
    converged: bool
    _clusters: list[Cluster] = field(compare=False, kw_only=True)  # in the run's order

    @classmethod
    def of(cls, run: Run, space: Space, given: bool = False) -> "KMeans":
        """The result of a run. If its start was given, the clusters keep their numbers."""
        numbering = _numbering(run, given)
        predictor = Predictor(run.centers, numbering, space.header, space.library)
        return cls(
            labels=renumber(run.labels, numbering),
            centers=predictor.renumbered(),
            sse=space.sse(run.labels, run.centers),
            iterations=run.iterations,
            converged=run.converged,
            _predictor=predictor,
            _clusters=steps_for(space).summarize(run.labels, run.centers),
        )

    @property
    def sizes(self) -> list[float]:
        """The rows in each cluster, or their total weight, over the fit and every update."""
        return [float(self._clusters[j].size) for j in self._predictor.numbering]

    def update(self, points: Points, *, weights: Iterable[float] | None = None) -> "KMeans":
        """A new result whose centres have taken these rows in (lessons/incremental_kmeans.py).

        Its labels are those of the new rows alone, as this result predicts them, and the clusters
        keep their numbers. No row ever changes clusters. A centre that takes rows in moves to the
        mean of all its rows so far, and the SSE is that of all rows so far about the new centres.
        iterations and converged still describe the fit. No constraint binds the new rows. A weight
        of 3 counts as three copies of the row.

        >>> later = kmeans([(0,), (1,), (10,), (11,)], 2).update([(12,), (2,)])
        >>> later.labels, later.centers, later.sizes, later.sse
        ([1, 0], [(1.0,), (11.0,)], [3.0, 3.0], 4.0)
        """
        space = self._predictor.space(points, weights)
        batch = steps_for(space).take_batch(self._clusters)
        centers = centers_of(batch.clusters)
        predictor = self._predictor._replace(centers=centers)
        rise = cost_of_moving(self._clusters, centers) + batch.sse
        return replace(
            self,
            labels=renumber(batch.labels, predictor.numbering),
            centers=predictor.renumbered(),
            sse=self.sse + rise,
            _predictor=predictor,
            _clusters=batch.clusters,
        )

    def state(self) -> dict[str, Any]:
        return {"predictor": self._predictor, "clusters": self._clusters}

    @classmethod
    def from_state(cls, *, predictor: Predictor, **fields: Any) -> "KMeans":
        """The result with this state and these public fields. A cluster may be a plain tuple."""
        clusters = [Cluster(*cluster) for cluster in fields.pop("clusters")]
        return cls(**fields, _predictor=predictor, _clusters=clusters)


@traced
class KMeansStep(NamedTuple):
    """One round, as a book prints it: the clusters, their new means, and the SSE about those."""

    labels: ByRow[int]
    centers: Centers[Point]
    sse: float
    before: Annotated[list[Point], "points"]  # the centres that the points were assigned to
    traces: Traces

    @classmethod
    def of(cls, space: Space, numbering: list[int], found: Round) -> "KMeansStep":
        """From a round of the loop, with the clusters renumbered."""
        labels = renumber(found.labels, numbering)
        before = [tuple(found.centers[j]) for j in numbering]
        centers = [tuple(found.means[j]) for j in numbering]
        traces = []
        if len(space) <= MOST_ROWS:
            traces.append(_table_of_distances(space, before, labels))
        return cls(labels, centers, space.sse(found.labels, found.means), before, traces)


def kmeans(
    points: Points,
    k: int,
    *,
    init: str | Points = "kmeans++",
    restarts: int | None = None,
    max_iter: int = MOST_ROUNDS,
    weights: Iterable[float] | None = None,
    seed: int = 0,
    xp: Any = None,
    metric: None = None,
) -> KMeans:
    """Split the points into k clusters with a low sum of squared errors.

    init is "kmeans++", "random" or the k starting centres. Given centres, there is one run, and
    label i belongs to init[i]. restarts=N keeps the best of N plain runs. Without it, "random" has
    10, and "kmeans++" searches for a good start: exactly in one column, and otherwise by breathing
    or, for k = 2, by many short runs. xp is an array namespace, such as numpy, to do the bulk
    steps. metric is there only to say why there is none.
    """
    _refuse_metric(metric)
    space = point_space(points, xp, weights)
    run = kept_run(space, k, init, restarts, max_iter, seed)
    return KMeans.of(run, space, given=not isinstance(init, str))


def kmeans_steps(
    points: Points,
    k: int,
    *,
    init: str | Points = "kmeans++",
    restarts: int | None = None,
    max_iter: int = MOST_ROUNDS,
    weights: Iterable[float] | None = None,
    seed: int = 0,
    xp: Any = None,
    metric: None = None,
) -> Iterator[KMeansStep]:
    """Each round of the run that kmeans keeps, with its clusters numbered the same way.

    After the default start, few rounds are left. To watch a whole run, pass restarts=1.
    """
    _refuse_metric(metric)
    space = point_space(points, xp, weights)
    run = kept_run(space, k, init, restarts, max_iter, seed)
    numbering = _numbering(run, given=not isinstance(init, str))
    replayed = islice(replay(space, run, init), run.iterations)
    return (KMeansStep.of(space, numbering, found) for found in replayed)


def _numbering(run: Run, given: bool) -> list[int]:
    """The run's clusters, in the order that the result gives them."""
    if given:
        return list(range(len(run.centers)))
    return first_appearance(run.labels)


def _table_of_distances(space: Space, centers: list[Point], labels: list[int]) -> Trace:
    """Each row's distance to each centre, and the cluster that it joins."""
    headings = [f"centre {j}" for j in range(len(centers))]
    headings.append("cluster")
    cells = []
    for point, label in zip(space.items, labels):
        distances = [dist(point, center) for center in centers]
        cells.append([*distances, label])
    return Trace("Distances to the centres", each_row(len(labels)), headings, cells)


def _refuse_metric(metric: object) -> None:
    if metric is not None:
        raise InputError(
            "k-means takes no metric, since a mean is the best centre only for Euclidean distance: "
            "use kmedoids for any metric, or for cosine pass the rows through unit_length first"
        )
