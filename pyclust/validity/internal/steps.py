"""The one place where each internal index picks its steps: on arrays with xp=, or else on lists.

The array code is imported inside the branches, so that a call on lists loads none of it.
"""

from collections.abc import Hashable, Sequence

from ...lessons.dunn import separation_and_diameter
from ...neighbors.inputs import in_an_array, on_arrays
from ...neighbors.space import Space
from .centroids import calinski_harabasz_on_lists, davies_bouldin_on_lists, sse_on_lists
from .silhouette_blocks import silhouette_sums_on_lists


def silhouette_sums_of(
    space: Space, sizes: list[int], shares: list[float] | None
) -> tuple[list[float], list[float]]:
    """For each item, its summed distance to its own cluster, and the silhouette's b.

    The items must be listed cluster by cluster, and `sizes` gives the size of each cluster.
    If the items have weights, `shares` gives each one's share of its cluster's weight. A distance
    to an item is then multiplied by that item's share.
    """
    if on_arrays(space):
        from .array_pairs import silhouette_sums_on_arrays

        return silhouette_sums_on_arrays(space, sizes, shares)
    if space.source and in_an_array(space.source):
        from .array_square import silhouette_sums_in_square

        return silhouette_sums_in_square(space.source, space.items, sizes, shares)
    return silhouette_sums_on_lists(space, sizes, shares)


def separation_and_diameter_of(space: Space, labels: Sequence[Hashable]) -> tuple[float, float]:
    """The two distances of Dunn's index."""
    if on_arrays(space):
        from .array_pairs import separation_and_diameter_on_arrays

        return separation_and_diameter_on_arrays(space, labels)
    return separation_and_diameter(space.items, labels, space.measure.formula)


def sse_of(space: Space, labels: Sequence[Hashable]) -> float:
    """The sum of squared errors."""
    if on_arrays(space):
        from .array_centroids import sse_on_arrays

        return sse_on_arrays(space, labels)
    return sse_on_lists(space.items, labels)


def calinski_harabasz_of(space: Space, labels: Sequence[Hashable]) -> float:
    """The Calinski-Harabasz index. If arrays cannot give it precisely, it is found on lists."""
    if on_arrays(space):
        from .array_centroids import calinski_harabasz_on_arrays

        score = calinski_harabasz_on_arrays(space, labels)
        if score is not None:
            return score
    return calinski_harabasz_on_lists(space.items, labels)


def davies_bouldin_of(space: Space, labels: Sequence[Hashable], scatter: str) -> float:
    """The Davies-Bouldin index. If arrays cannot give it precisely, it is found on lists."""
    if on_arrays(space):
        from .array_centroids import davies_bouldin_on_arrays

        score = davies_bouldin_on_arrays(space, labels, scatter)
        if score is not None:
            return score
    return davies_bouldin_on_lists(space.items, labels, scatter)
