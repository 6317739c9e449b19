"""Touching dense cells. The method is in lessons/dense_grid.py."""

from dataclasses import dataclass
from math import inf

from ..core.checks import Points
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


def dense_grid(points: Points, cell_size: float, min_points: int) -> DenseGrid:
    """Clusters of touching cells that hold at least min_points each."""
    space, size = point_space(points), as_amount(cell_size, "cell_size")
    bounds, min_points = space.bounds(), as_integer(min_points, "min_points")
    if any((high - low) / size == inf for low, high in bounds):
        raise InputError(f"cell_size is {size}, too small to count cells across the data")
    labels, cells = lesson.dense_grid(space.items, size, min_points)
    return DenseGrid(labels, cells, tuple(low for low, _ in bounds))
