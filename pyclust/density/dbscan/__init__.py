"""DBSCAN: clusters of any shape, and noise. The method is explained in lessons/dbscan.py.

>>> result = dbscan([[0], [1], [2], [10], [11], [12], [50]], eps=1.5, min_points=3)
>>> result.labels, result.core, result.predict([[2.4], [2.6]])
([0, 0, 0, 1, 1, 1, -1], [1, 4], [0, -1])

The definition leaves one thing open: a border item may touch two clusters. There are three rules.

    "nearest"   it joins its nearest core neighbour, so the order of the rows does not matter
    "first"     it joins the cluster that was started first: the books' and scikit-learn's rule
    "noise"     every border item is noise (DBSCAN*, on which HDBSCAN is built)

With weights, a row is core if the weights in its neighbourhood add up to min_points, so a weight of
3 is three copies, and two rows of weight 0.5 count as one. A weight of 0 is no copy at all: such a
row is never core and joins no two clusters, and it gets the label that `predict` would give it.

>>> dbscan([[0], [1], [2], [3]], eps=1, min_points=3, weights=[3, 0, 2.5, 0.5]).labels
[0, 0, 1, 1]

`dbscan` first finds the clusters of the core items, and then labels the other items. It runs the
lesson's `find_clusters` only for sparse points in up to three columns, and otherwise a faster
algorithm. `dbscan_steps` also runs the lesson's `grow_cluster`, to show the queue.

    problem.py        the checked arguments, with needless copies left out
    steps.py          the choice between lists and arrays
    lists.py          the clusters of the core items, on lists
    arrays.py         the same, on arrays
    array_strips.py   the tables of neighbours that arrays.py reads
    borders.py        the rule for border items, and the label of every row
    visits.py         the turns of the queue and the tables, for dbscan_steps
    radius.py         k_distances and knee, which suggest an eps
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...core.labels import NOISE, first_appearance, members, renumber
from ...core.results import ByRow, Inputs, Predicting, Records, RowIndex, RowIndices
from ...core.traces import Traces, traced
from ...dissimilarity.metrics import Metric
from ...neighbors.inputs import DEFAULT, Data, as_space
from ...neighbors.new_items import inputs_of, new_items, to_nearest_member
from .borders import Borders, label_rows
from .problem import Problem, checked_problem
from .radius import k_distances as k_distances, knee as knee
from .steps import core_clusters
from .visits import Replay, Visit


@dataclass(frozen=True, repr=False)
class DBSCAN(Predicting):
    """The result of dbscan. `core` lists the core rows."""

    labels: ByRow[int]
    core: RowIndices
    _borders: Borders = field(compare=False)
    _numbering: list[int] = field(compare=False)  # for each label, its number in _borders

    center_word = "nearest core row"
    has_noise = True

    def predict(self, items: Iterable[Any]) -> list[int]:
        """The cluster that each item would join as a border item, or NOISE.

        Under border="noise", only a copy of a core item joins.
        """
        borders = self._borders
        prepared = self._prepared(items)
        if not self.core:
            return [NOISE] * len(prepared)
        search = borders.core.radius_search(borders.eps)
        clusters = [borders.cluster(search.within(item)) for item in prepared]
        return renumber(clusters, self._numbering)

    def distances(self, rows: Iterable[Any], *, labels: Iterable[int] | None = None) -> list[float]:
        """From each row to the nearest core row, or infinity if there is none.

        With `labels`, only the row's own cluster is searched, unless its label is NOISE.
        """
        if labels is not None:
            return super().distances(rows, labels=labels)
        items = self._prepared(rows)
        return self._measured(items, [NOISE] * len(items))

    @property
    def inputs(self) -> Inputs:
        return inputs_of(self._borders.core)

    @property
    def cluster_count(self) -> int:
        return len(self._numbering)

    def state(self) -> dict[str, Any]:
        return {"borders": self._borders, "numbering": self._numbering}

    @classmethod
    def from_state(cls, *, borders: Borders, numbering: list[int], **fields: Any) -> "DBSCAN":
        """The result with this state and these public fields."""
        return cls(**fields, _borders=borders, _numbering=numbering)

    def _prepared(self, rows: Iterable[Any]) -> list[Any]:
        return new_items(rows, self._borders.core)

    def _measured(self, items: list[Any], labels: list[int]) -> list[float]:
        core_labels = renumber(self._borders.clusters, self._numbering)
        return to_nearest_member(items, labels, self._borders.core, core_labels)


@traced
class DBSCANStep(NamedTuple):
    """One cluster: the core row that it grew from, all its rows, and the labels so far.

    `visits` are its turns of the queue. The fields after that are the same in every step, except
    for the traces, which only the first step has.
    """

    seed: RowIndex
    rows: RowIndices
    labels: ByRow[int]
    visits: Records[Visit]
    core: RowIndices
    eps: float
    min_points: int
    is_euclidean: bool
    traces: Traces


def dbscan(
    data: Data,
    eps: float,
    min_points: int,
    *,
    metric: Metric = DEFAULT,
    border: str = "nearest",
    order: Iterable[int] | None = None,
    weights: Iterable[float] | None = None,
    xp: Any = None,
) -> DBSCAN:
    """Find the regions where items have min_points neighbours within eps.

    Clusters are started from the rows in `order`, and then in row order.
    """
    space = as_space(data, metric, xp)
    return _fit(checked_problem(space, eps, min_points, border, order, weights))


def dbscan_steps(
    data: Data,
    eps: float,
    min_points: int,
    *,
    metric: Metric = DEFAULT,
    border: str = "nearest",
    order: Iterable[int] | None = None,
    weights: Iterable[float] | None = None,
    xp: Any = None,
) -> Iterator[DBSCANStep]:
    """Each cluster as the lesson grows it, with the border items that the rule gives it."""
    space = as_space(data, metric, xp)
    problem = checked_problem(space, eps, min_points, border, order, weights)
    result = _fit(problem)
    replay = Replay(problem, result.labels, result.core)
    return _each_cluster(problem, result, replay, int(min_points))


def _fit(problem: Problem) -> DBSCAN:
    found = core_clusters(problem.space, problem.eps, problem.min_weight, problem.weights)
    clusters, core_rows, borders = label_rows(problem, found)
    numbering = first_appearance(clusters)
    return DBSCAN(renumber(clusters, numbering), core_rows, borders, numbering)


def _each_cluster(
    problem: Problem, result: DBSCAN, replay: Replay, min_points: int
) -> Iterator[DBSCANStep]:
    rows_by_label = members(result.labels)
    labels = [NOISE] * len(result.labels)
    for number, visits in enumerate(replay.clusters()):
        seed = visits[0].row
        label = result.labels[seed]
        for row in rows_by_label[label]:
            labels[row] = label
        yield DBSCANStep(
            seed=seed,
            rows=rows_by_label[label],
            labels=labels.copy(),
            visits=visits,
            core=result.core,
            eps=problem.eps,
            min_points=min_points,
            is_euclidean=problem.all_rows.is_euclidean,
            traces=replay.tables() if number == 0 else [],
        )
