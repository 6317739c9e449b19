"""HDBSCAN: clusters of differing densities. The method is in lessons/hdbscan.py.

>>> hdbscan([[0], [1], [2], [6], [10], [11], [13]], 3).labels
[0, 0, 0, -1, 1, 1, 1]

In the paper, min_points copies of an item have a core distance of 0. Their density is infinite,
and the tiny cluster that holds them beats every larger one. But copies mostly come from rounding,
which hides some spread. So we take that core distance to be 3/4 of the way to the nearest different
item: denser than any link to another, but only just. copies="keep" gives the paper's answer.
"""

from dataclasses import dataclass
from typing import Any

from ..core.labels import NOISE
from ..core.options import as_choice, as_integer
from ..core.results import ByRow, Result
from ..dissimilarity.metrics import Metric
from ..lessons import hdbscan as lesson
from ..neighbors.inputs import DEFAULT, Data, as_space
from ..neighbors.space import Space
from ..neighbors.spanning import check_spanning, core_distances, spanning_tree


@dataclass(frozen=True, repr=False)
class HDBSCAN(Result):
    """The result of hdbscan. Noise has probability 0."""

    labels: ByRow[int]
    probabilities: ByRow[float]


def hdbscan(
    data: Data, min_cluster_size: int = 5, *, min_points: int | None = None,
    metric: Metric = DEFAULT, copies: str = "spread", xp: Any = None,
) -> HDBSCAN:  # fmt: skip
    """Clusters of differing densities, and noise. min_points defaults to min_cluster_size."""
    size = as_integer(min_cluster_size, "min_cluster_size", least=2)
    least = size if min_points is None else as_integer(min_points, "min_points")
    spread = as_choice(copies, "copies", ("spread", "keep")) == "spread"
    space = as_space(data, metric, xp)
    check_spanning(space, "dbscan")
    if len(space) < max(least, 2 * size):
        return HDBSCAN([NOISE] * len(space), [0.0] * len(space))

    def tree_edges(*_: object) -> lesson.Edges:
        cores, nearest = core_distances(space, least)
        return spanning_tree(space, _spread(space, cores, least) if spread else cores, nearest)

    is_plain = space.is_small and not (spread and 0 in space.k_distances(2))
    edges = lesson.mutual_reachability if is_plain else tree_edges
    return HDBSCAN(*lesson.hdbscan(range(len(space)), size, least, space.between, edges))


def _spread(space: Space, cores: list[float], min_points: int) -> list[float]:
    """The core distances, with none left at 0 for an item that has copies."""
    originals = space.originals()
    to_copy = cores if min_points > 1 else space.k_distances(2)
    distinct = list(dict.fromkeys(originals))
    found = {}
    for place, nearest in space.subset(distinct).k_nearest(2) if 0 in to_copy else ():
        row = distinct[place]
        if to_copy[row] == 0:  # under some metrics, distinct items can be 0 apart too
            others = [nearest[-1][0]] if nearest[-1][0] else space.distances(space.items[row])
            found[row] = 0.75 * min(filter(None, others), default=0.0)
    return [found.get(original, core) for original, core in zip(originals, cores)]
