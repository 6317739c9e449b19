"""The one place that picks how AGNES finds its merges: on lists or arrays, and by which loop."""

from collections.abc import Iterable

from ...dissimilarity.matrix import DistanceMatrix
from ...neighbors.inputs import in_an_array, on_arrays
from ...neighbors.space import Space
from ...neighbors.spanning import Edge
from .closest_pairs import Table, merge_closest_pairs
from .lists import HausdorffTable, LanceWilliamsTable
from .single_linkage import single_linkage
from .ties import never_falling

REDUCIBLE = ("complete", "average", "weighted", "ward")  # array_rounds.py explains the word


def merges_of(space: Space, linkage: str) -> Iterable[Edge]:
    """The two names and the height of each merge."""
    if linkage == "single":
        return single_linkage(space)
    if linkage not in REDUCIBLE:
        return merge_closest_pairs(_table_for(space, linkage))
    merges = _in_rounds(space, linkage) or merge_closest_pairs(_table_for(space, linkage))
    return never_falling(merges)


def _in_rounds(space: Space, linkage: str) -> list[Edge] | None:
    """The merges by the loop in array_rounds.py, or None if that cannot find them."""
    if on_arrays(space):
        from ...arrays.matrix import can_assign  # imported here, so that lists load no array code
        from .array_round_table import merges_of_points
        from .array_ward import merges_by_means

        if can_assign(space):
            return merges_by_means(space) if linkage == "ward" else merges_of_points(space, linkage)
    if space.source and in_an_array(space.source) and linkage != "ward":
        from ...arrays.matrix import can_assign  # imported here, so that lists load no array code
        from .array_round_table import merges_of_matrix

        if can_assign(space.source.space):
            return merges_of_matrix(space.source, space.originals(), linkage)
    return None


def _table_for(space: Space, linkage: str) -> Table:
    """The table on arrays if the distances are in one that can be changed, or else on lists."""
    matrix = space.matrix()
    if in_an_array(matrix) and linkage != "hausdorff":
        from ...arrays.matrix import can_assign  # imported here, so that lists load no array code
        from .arrays import ArrayTable

        if can_assign(matrix.space):
            is_the_callers = space.source is not None
            return ArrayTable(matrix, linkage, overwrite=not is_the_callers)
    return table_on_lists(matrix, linkage)


def table_on_lists(matrix: DistanceMatrix, linkage: str) -> Table:
    """The table for any linkage."""
    if linkage == "hausdorff":
        return HausdorffTable(matrix)
    return LanceWilliamsTable(matrix, linkage)
