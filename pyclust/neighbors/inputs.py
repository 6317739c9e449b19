"""From what a user passes as data, metric and xp to a Space, or to an error that says why not.

A method that needs coordinates calls point_space, and one that takes any metric calls as_space.
With xp=, the work is passed on to arrays/, which a call without xp= never loads.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol, TypeGuard

from ..core.checks import Header, Points, as_list, as_points, as_weights, row_at
from ..core.errors import InputError
from ..dissimilarity.lookalikes import (
    FOR_SIMILARITIES,
    NOT_COORDINATES,
    compares_its_rows,
    has_unlinked_pairs,
)
from ..dissimilarity.matrix import DistanceMatrix, check_size
from ..dissimilarity.measure import Measure
from ..dissimilarity.metrics import EUCLIDEAN, Metric, as_measure
from .space import Space, check_pairs

if TYPE_CHECKING:
    from ..arrays.matrix import ArrayMatrix
    from ..arrays.space import ArraySpace

Data = Points | DistanceMatrix


class _Default(str):
    """A name that the caller did not give, which `is` can tell from one that they did."""


DEFAULT: Metric = _Default("euclidean")


class Coordinates(list[Any]):
    """Rows that the user has declared to be points, even if they form a symmetric square."""


def point_space(
    points: Points,
    xp: Any = None,
    weights: Iterable[float] | None = None,
    like: Header | None = None,
) -> Space:
    """Checked points under Euclidean distance. `like` gives the columns that new ones must have."""
    if xp is None:
        space = _points_on_lists(points, weights, like)
    else:
        xp = _arrays().working_namespace(xp, points)
        space = _arrays().array_space(points, xp, weights, like)
    if like is None and not isinstance(points, Coordinates) and _is_square_of_comparisons(space):
        raise InputError(NOT_COORDINATES)
    return space


def as_space(
    data: Data, metric: Metric, xp: Any = None, *, all_pairs: bool = False, way_out: str = ""
) -> Space:
    """Check the data against the metric, and prepare it.

    A method that stores all the distances passes `all_pairs`, which applies the limit on a matrix.
    A method that measures every pair passes `way_out`, which applies the limit on doing that on
    lists. Its text is what the error suggests instead.
    """
    if xp is not None:
        xp = _arrays().working_namespace(xp, data)
    if isinstance(data, DistanceMatrix) or metric == "precomputed":
        return _space_of_distances(data, metric, xp)

    if xp is None:
        space = _items_on_lists(data, metric, all_pairs, way_out)
    else:
        # The limit on measuring every pair must wait until we know that lists will do the work.
        on_lists = partial(_items_on_lists, data, metric, all_pairs, way_out="")
        space = _arrays().space_for(data, metric, xp, on_lists)
        if all_pairs:
            check_size(len(space))
        if way_out and not on_arrays(space):
            check_pairs(len(space), way_out)
    if metric is DEFAULT and not isinstance(data, Coordinates) and _is_square_of_comparisons(space):
        raise InputError(
            "data looks like a square of distances, similarities or links. For distances, pass "
            f"metric='precomputed'. For the others, {FOR_SIMILARITIES}. If the rows are points, "
            "pass metric='euclidean'"
        )
    return space


def pairwise(items: Data, *, metric: Metric = DEFAULT, xp: Any = None) -> DistanceMatrix:
    """The distance between every two items.

    >>> pairwise(["flaw", "lawn", "flow"], metric="edit_distance").tolist()
    [[0.0, 2.0, 1.0], [2.0, 0.0, 3.0], [1.0, 3.0, 0.0]]
    """
    return as_space(items, metric, xp, all_pairs=True).matrix()


def on_arrays(space: Space) -> TypeGuard["ArraySpace"]:
    """Are the points in an array of the caller's library? A method asks this to pick its steps."""
    return space.is_on_arrays


def in_an_array(matrix: DistanceMatrix) -> TypeGuard["ArrayMatrix"]:
    """The same question for a matrix of distances."""
    return matrix.is_in_an_array


def _points_on_lists(points: Points, weights: Iterable[float] | None, like: Header | None) -> Space:
    items = as_points(points, like=like)
    space = Space(items, EUCLIDEAN, Header.of(points, len(items[0])), example=items[:1])
    if weights is not None:
        checked = as_weights(weights, len(items), "rows")
        if set(checked) != {1}:  # Weights that are all 1 would only make the steps slower.
            space.weights = checked
    return space


def _items_on_lists(data: Points, metric: Metric, all_pairs: bool, way_out: str) -> Space:
    """The limits are checked first, since to prepare too many items could take long."""
    given = as_list(data, "data")
    if all_pairs:
        check_size(len(given))
    if way_out:
        check_pairs(len(given), way_out)

    # An iterator has now been used up. Other data is read again, so a frame keeps its column names.
    rows = given if isinstance(data, Iterator) else data
    measure = as_measure(metric, rows)
    try:
        items = measure.prepare(rows, "data", row_at)
    except InputError as error:
        # Gower's distance would take a bad cell, unless that is a number beyond the limit.
        if measure is EUCLIDEAN and error.column is not None and "beyond" not in str(error):
            raise InputError(*error.parts, " (metric='gower' takes categories and gaps)") from None
        raise
    width = len(items[0]) if measure is EUCLIDEAN else 0  # Other prepared items are not points.
    return Space(items, measure, Header.of(data, width), example=given[:1])


def _space_of_distances(data: Data, metric: Metric, xp: Any) -> Space:
    """The space in which an item is a row number, and a distance is looked up in a matrix."""
    if xp is not None:
        matrix = _arrays().array_matrix(data, xp)
    elif isinstance(data, DistanceMatrix):
        matrix = data
    else:
        matrix = DistanceMatrix(data)
    if metric not in ("euclidean", "precomputed"):
        raise InputError("a DistanceMatrix holds its distances already: leave out metric")
    if not isinstance(data, DistanceMatrix):
        _check_not_links(matrix)
    measure = Measure(as_points, matrix.between, bulk=matrix.distances)
    space = Space(list(range(len(matrix))), measure, Header(0))
    space.source = matrix
    return space


def _check_not_links(matrix: DistanceMatrix) -> None:
    if has_unlinked_pairs(len(matrix), matrix.row):
        raise InputError(
            "this square has many 0s between rows that differ, as a table of links has: "
            f"{FOR_SIMILARITIES}, or if 0 means alike, pass DistanceMatrix(square)"
        )


def _is_square_of_comparisons(space: Space) -> bool:
    """Do these points look like distances or similarities that the caller passed by mistake?"""
    if len(space) != space.header.width:
        return False
    return compares_its_rows(len(space), lambda row: space.subset([row]).items[0])


class _ArrayCode(Protocol):
    """The functions of arrays/__init__.py."""

    def working_namespace(self, xp: Any, data: object) -> Any:
        """The checked namespace, which is the one to give to the other functions."""

    def array_space(
        self, points: Points, xp: Any, weights: Iterable[float] | None, like: Header | None
    ) -> Space:
        """Checked points under Euclidean distance."""

    def space_for(
        self, data: Points, metric: Metric, xp: Any, on_lists: Callable[[], Space]
    ) -> Space:
        """Checked items under any metric."""

    def array_matrix(self, given: Data, xp: Any) -> DistanceMatrix:
        """Checked distances."""


def _arrays() -> _ArrayCode:
    """Load the array code. In a one-file copy, vendor/ puts a function that raises in its place."""
    from .. import arrays

    return arrays
