"""The one step of DBSCAN that has a form for lists and a form for arrays."""

from collections.abc import Sequence

from ...neighbors.inputs import on_arrays
from ...neighbors.space import Space
from .lists import CoreClusters, core_clusters_on_lists


def core_clusters(
    space: Space, eps: float, min_weight: float, weights: Sequence[float]
) -> CoreClusters:
    """Find the core items and their clusters: on arrays if the caller passed xp=.

    With many points in up to three columns, and hundreds of neighbours for each, we use lists even
    then. Their grid of cells then finds whole cells to be core, and measures very few pairs.
    """
    if on_arrays(space):
        from .arrays import core_clusters_on_arrays, is_dense  # here, so lists load no array code

        if not (space.suits_cells and is_dense(space, eps)):
            return core_clusters_on_arrays(space, eps, min_weight, weights)
    return core_clusters_on_lists(space, eps, min_weight, weights)
