"""Spaces on arrays under the metrics other than Euclidean distance.

As a rule the list code checks and prepares the items, which takes one pass, and only the pairs are
done on arrays. But the cosine is mostly used on long rows, for which that pass would take longer
than all the pairs. So its unit vectors are found on arrays too.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

from ..core.checks import Header, Point
from ..core.order import RowOrder
from ..dissimilarity.distances import cosine_distance, euclidean, with_opposites
from ..neighbors.space import Space
from .formulas import BY_ANGLE, Formula, formula_for
from .inputs import array_space
from .space import ArraySpace
from .standard import Array, real_array, spans


def space_for(data: Any, metric: Any, xp: Any, on_lists: Callable[[], Space]) -> Space:
    """The space on arrays, if the metric has a form there. If not, the one on lists."""
    if metric in ("euclidean", euclidean):
        return array_space(data, xp, None, None)
    array = real_array(data, xp)
    if array is not None and metric in ("cosine", "cosine_distance", cosine_distance):
        space = array_space(array, xp, None, None)
        if xp.all(xp.any(space.points != 0, axis=1)):  # or else the list code names the zero row
            parts = spans(space.n, space.budget // 16 // space.d)
            units = xp.concat([_unit_vectors(xp, space.points[part, :]) for part in parts])
            return Directions(units, xp, Header.of(data, 0))
    lists = on_lists()
    if not (found := formula_for(lists.measure, lists.items)):
        return lists
    formula, rows = found
    device = None if array is None else array.device
    return Prepared(xp.asarray(rows, dtype=xp.float64, device=device), xp, lists, formula)


class Prepared(ArraySpace):
    """A space on lists, together with a row of numbers for each of its items."""

    def __init__(self, points: Array, xp: Any, lists: Space, formula: Formula) -> None:
        super().__init__(points, xp, lists.header)
        self.lists, self.formula = lists, formula
        self.items, self.measure, self.example = lists.items, lists.measure, lists.example

    def subset(self, rows: Sequence[int]) -> "Prepared":
        points = self.rows(self.integers(rows))
        return Prepared(points, self.xp, self.lists.subset(rows), self.formula)

    @cached_property
    def order(self) -> RowOrder:
        return self.lists.order

    def sorted_rows(self, places: list[int]) -> list[int]:
        return self.lists.sorted_rows(places)

    def originals(self) -> list[int]:
        return self.lists.originals()

    def count_distinct(self, enough: int) -> int:
        return self.lists.count_distinct(enough)

    def for_prediction(self, rows: Sequence[int]) -> Space:
        return self.lists.for_prediction(rows)


class Directions(ArraySpace):
    """Unit vectors, under the cosine."""

    measure, formula = vars(cosine_distance)["measure"], BY_ANGLE
    as_items: Callable[[Iterable[Point]], list[Any]] = staticmethod(with_opposites)


def _unit_vectors(xp: Any, rows: Array) -> Array:
    """The unit vectors of lessons/cosine.py, to the last bit, on which a small angle depends.

    Its math.hypot rounds only once. To match it, we split each number into a coarse part, whose
    square is exact, and a small rest. Then one step of Newton's method corrects the root.
    """
    shape = rows / xp.max(xp.abs(rows), axis=1, keepdims=True)
    coarse = xp.round(shape * 2.0**18) * 2.0**-18
    exact, rest = xp.vecdot(coarse, coarse), xp.vecdot(shape - coarse, shape + coarse)
    root = xp.sqrt(exact + rest)
    coarse = xp.round(root * 2.0**18) * 2.0**-18
    shortfall = (exact - coarse * coarse) + (rest - (root - coarse) * (root + coarse))
    return shape / (root + shortfall / (2 * root))[:, None]
