"""HDBSCAN: clusters of differing densities. The method is in lessons/hdbscan.py.

>>> hdbscan([[0], [1], [2], [6], [10], [11], [13]], 3).labels
[0, 0, 0, -1, 1, 1, 1]

Any min_points copies of an item make an infinitely dense spot, so coarsely rounded data needs a
min_points above its usual copies.
"""

from dataclasses import dataclass

from ..core.labels import NOISE
from ..core.options import as_integer
from ..core.results import ByRow, Result
from ..dissimilarity.metrics import Metric
from ..lessons import hdbscan as lesson
from ..neighbors.space import Data, as_space
from ..neighbors.spanning import spanning_tree


@dataclass(frozen=True, repr=False)
class HDBSCAN(Result):
    """The result of hdbscan. Noise has probability 0."""

    labels: ByRow[int]
    probabilities: ByRow[float]


def hdbscan(
    data: Data, min_cluster_size: int = 5, *, min_points: int | None = None,
    metric: Metric = "euclidean",
) -> HDBSCAN:  # fmt: skip
    """Clusters of differing densities, and noise. min_points defaults to min_cluster_size."""
    size = as_integer(min_cluster_size, "min_cluster_size", least=2)
    least = size if min_points is None else as_integer(min_points, "min_points")
    space = as_space(data, metric)
    if len(space) < max(least, 2 * size):
        return HDBSCAN([NOISE] * len(space), [0.0] * len(space))

    def tree_edges(*_: object) -> lesson.Edges:
        return spanning_tree(space, space.k_distances(least))

    edges = lesson.mutual_reachability if space.is_small else tree_edges
    return HDBSCAN(*lesson.hdbscan(space.items, size, least, space.measure.formula, edges))
