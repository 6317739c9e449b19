"""Touching dense cells. The method is in lessons/dense_grid.py."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from math import inf
from typing import Any, NamedTuple

from ..core.checks import Point, Points
from ..core.errors import InputError
from ..core.options import as_amount, as_integer
from ..core.results import ByRow, Location, Result
from ..lessons import dense_grid as lesson
from ..neighbors.inputs import point_space


@dataclass(frozen=True, repr=False)
class DenseGrid(Result):
    """The result of dense_grid. cells[i] are cluster i's cells, counted from `origin`."""

    labels: ByRow[int]
    cells: list[list[lesson.Cell]]
    origin: Location


class DenseGridStep(NamedTuple):
    """The state after one more cluster is joined. Rows that are in none yet are NOISE.

    The fields after `cells` describe the grid, and are the same in every step.
    """

    labels: ByRow[int]
    cells: list[list[lesson.Cell]]
    cell_of_each: ByRow[lesson.Cell]
    dense: list[lesson.Cell]
    origin: Location
    cell_size: float
    min_points: int


def dense_grid(points: Points, cell_size: float, min_points: int) -> DenseGrid:
    """Clusters of touching cells that hold at least min_points each."""
    items, size, min_points, origin = _checked(points, cell_size, min_points)
    return DenseGrid(*lesson.dense_grid(items, size, min_points), origin)


def dense_grid_steps(points: Points, cell_size: float, min_points: int) -> Iterator[DenseGridStep]:
    """The clusters of dense_grid, as they are joined one by one."""
    items, size, min_points, origin = _checked(points, cell_size, min_points)
    cells = lesson.cell_of_each(items, size)
    dense = lesson.dense_cells(cells, min_points)
    grid = cells, dense, origin, size, min_points
    states = accumulate([cluster] for cluster in lesson.join_cells(dense))
    return (DenseGridStep(lesson.label(cells, so_far), so_far, *grid) for so_far in states)


def _checked(points: Points, cell_size: Any, min_points: Any) -> tuple[Any, float, int, Point]:
    """The arguments, and the grid's origin."""
    space, size = point_space(points), as_amount(cell_size, "cell_size")
    bounds, min_points = space.bounds(), as_integer(min_points, "min_points")
    if any((high - low) / size == inf for low, high in bounds):
        raise InputError(f"cell_size is {size}, too small to count cells across the data")
    return space.items, size, min_points, tuple(low for low, _ in bounds)
