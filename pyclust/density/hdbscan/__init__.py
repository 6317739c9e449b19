"""HDBSCAN: clusters of differing densities. The method is explained in lessons/hdbscan.py.

>>> result = hdbscan([[0], [1], [2], [6], [10], [11], [13]], 3)
>>> result.labels, result.predict([[2.5], [-9], [12], [40]])
([0, 0, 0, -1, 1, 1, 1], [0, -1, 1, -1])

The lesson's steps 1 and 2 make an edge for every pair. The library finds only the edges of a
minimum spanning tree, with neighbors/spanning/, which is where lists or arrays are chosen. It
condenses that tree by a faster algorithm, and the lesson's own code then selects the clusters.

    cores.py       the core distances and the spanning tree, with the option `copies`
    dendrogram.py  from the spanning tree to the condensed tree
    condensed.py   the selection from that tree, with the options `min_eps` and `allow_single`
    attach.py      the labels of new items
    stages.py      both trees as they grow, for hdbscan_steps
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from math import inf
from typing import Any, NamedTuple

from ...core.labels import NOISE
from ...core.options import as_amount, as_choice, as_flag, as_integer
from ...core.results import ByRow, Edges, Inputs, Predicting, Records
from ...core.traces import Traces, traced
from ...dissimilarity.metrics import Metric
from ...neighbors.inputs import DEFAULT, Data, as_space
from ...neighbors.new_items import inputs_of, new_items, to_nearest_member
from ...neighbors.space import Space
from ...neighbors.spanning import check_spanning
from .attach import FittedRows, attach
from .condensed import CondensedCluster, Selection, SelectionOptions
from .cores import cores_and_tree
from .stages import Stage, growing_stages, tables


@dataclass(frozen=True, repr=False)
class HDBSCAN(Predicting):
    """The result of hdbscan. Noise has probability 0.

    spanning_tree has n - 1 edges, shortest first: two rows, and their mutual reachability. Lengths
    often tie, so it is one of several such trees, which all give the same condensed_tree. Both are
    empty if there are fewer rows than min_points or min_cluster_size.
    """

    labels: ByRow[int]
    probabilities: ByRow[float]
    spanning_tree: Edges = field(compare=False)
    condensed_tree: Records[CondensedCluster]
    _fitted: FittedRows = field(compare=False)

    center_word = "nearest row in a cluster"
    has_noise = True

    def predict(self, items: Iterable[Any]) -> list[int]:
        """The cluster that each item would join, or NOISE. A fitted row gets its own label."""
        return attach(self._fitted, self.labels, self._prepared(items))

    def distances(self, rows: Iterable[Any], *, labels: Iterable[int] | None = None) -> list[float]:
        """From each row to the nearest fitted row in a cluster, or infinity if there is none.

        With `labels`, only the row's own cluster is searched, unless its label is NOISE.
        """
        if labels is not None:
            return super().distances(rows, labels=labels)
        items = self._prepared(rows)
        return self._measured(items, [NOISE] * len(items))

    @property
    def inputs(self) -> Inputs:
        return inputs_of(self._fitted.rows)

    @property
    def cluster_count(self) -> int:
        return len(self._fitted.reaches)

    def state(self) -> dict[str, Any]:
        return {"fitted": self._fitted}

    @classmethod
    def from_state(cls, *, fitted: FittedRows, **fields: Any) -> "HDBSCAN":
        """The result with this state and these public fields."""
        return cls(**fields, _fitted=fitted)

    def _prepared(self, rows: Iterable[Any]) -> list[Any]:
        return new_items(rows, self._fitted.rows)

    def _measured(self, items: list[Any], labels: list[int]) -> list[float]:
        return to_nearest_member(items, labels, self._fitted.rows, self.labels)


@traced
class HDBSCANStep(NamedTuple):
    """Both trees so far, and the clusters, in one of three stages.

    "spanning"    eps rises, and the edges up to it have been added. The clusters are the components
                  that have min_cluster_size rows.
    "condensing"  eps falls, and the clusters that split at it or above have done so. The clusters
                  are the leaves so far, with all the rows that they were born with.
    "selecting"   the result. eps is min_eps.
    """

    stage: str
    eps: float
    spanning_tree: Edges
    condensed_tree: Records[CondensedCluster]
    labels: ByRow[int]
    core_distances: ByRow[float]
    min_points: int
    min_cluster_size: int
    is_euclidean: bool
    traces: Traces


def hdbscan(
    data: Data,
    min_cluster_size: int = 5,
    *,
    min_points: int | None = None,
    metric: Metric = DEFAULT,
    copies: str = "spread",
    min_eps: float = 0,
    allow_single: bool = False,
    xp: Any = None,
) -> HDBSCAN:
    """Clusters of differing densities, and noise. min_points defaults to min_cluster_size.

    Clusters that are within min_eps of each other stay together. allow_single lets all be one.
    """
    options = _checked_options(min_eps, allow_single)
    return _fit(as_space(data, metric, xp), min_cluster_size, min_points, copies, options)


def hdbscan_steps(
    data: Data,
    min_cluster_size: int = 5,
    *,
    min_points: int | None = None,
    metric: Metric = DEFAULT,
    copies: str = "spread",
    min_eps: float = 0,
    allow_single: bool = False,
    xp: Any = None,
) -> Iterator[HDBSCANStep]:
    """The lesson's stages. Each is shown at a dozen values of eps at most, however many rows."""
    options = _checked_options(min_eps, allow_single)
    space = as_space(data, metric, xp)
    result = _fit(space, min_cluster_size, min_points, copies, options)
    return _each_stage(space, result, int(min_cluster_size), options.min_eps)


def _checked_options(min_eps: float, allow_single: bool) -> SelectionOptions:
    return SelectionOptions(
        min_eps=as_amount(min_eps, "min_eps", zero=True, infinite=True),
        allow_single=as_flag(allow_single, "allow_single"),
    )


def _fit(
    space: Space,
    min_cluster_size: int,
    min_points: int | None,
    copies: str,
    options: SelectionOptions,
) -> HDBSCAN:
    min_cluster_size = as_integer(min_cluster_size, "min_cluster_size", least=2)
    min_points = min_cluster_size if min_points is None else as_integer(min_points, "min_points")
    copies = as_choice(copies, "copies", ("spread", "keep"))
    check_spanning(space, "dbscan")
    n = len(space)
    rows = space.for_prediction(range(n))
    if n < max(min_points, min_cluster_size):
        fitted = FittedRows(rows, [inf] * n, min_points, reaches=[])
        return HDBSCAN([NOISE] * n, [0.0] * n, [], [], fitted)
    cores, edges = cores_and_tree(space, min_points, copies)
    selection = Selection(edges, min_cluster_size, options)
    fitted = FittedRows(rows, cores, min_points, selection.reaches())
    return HDBSCAN(selection.labels, selection.probabilities, edges, selection.table(), fitted)


def _each_stage(
    space: Space, result: HDBSCAN, min_cluster_size: int, min_eps: float
) -> Iterator[HDBSCANStep]:
    edges = result.spanning_tree
    table = result.condensed_tree
    cores = result._fitted.cores
    last = Stage("selecting", min_eps, len(edges), len(table), result.labels)
    stages = chain(growing_stages(edges, min_cluster_size), [last])
    for number, stage in enumerate(stages):
        yield HDBSCANStep(
            stage=stage.name,
            eps=stage.eps,
            spanning_tree=edges[: stage.edge_count],
            condensed_tree=table[: stage.cluster_count],
            labels=stage.labels,
            core_distances=cores,
            min_points=result._fitted.min_points,
            min_cluster_size=min_cluster_size,
            is_euclidean=space.is_euclidean,
            traces=tables(space, cores) if number == 0 else [],
        )
