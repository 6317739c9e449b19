"""OPTICS: DBSCAN's answer for every eps. The method is in lessons/optics.py.

>>> result = optics([[0], [10], [1], [11], [50]], 2)
>>> result.order, result.reachability, result.cut(2)
([0, 2, 1, 3, 4], [inf, 9.0, 1.0, 1.0, 39.0], [0, 1, 0, 1, -1])
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import singledispatch
from math import inf
from typing import Any

from ..core.errors import InputError
from ..core.labels import renumber
from ..core.options import as_amount, as_integer
from ..core.results import ByRow, Result, RowIndices
from ..dissimilarity.metrics import Metric
from ..lessons import optics as lesson
from ..neighbors.inputs import DEFAULT, Data, as_space
from ..neighbors.space import Space


@dataclass(frozen=True, repr=False)
class OPTICS(Result):
    """The result of optics. The distances are infinite where they are undefined."""

    order: RowIndices
    reachability: ByRow[float]
    core_distances: ByRow[float]
    max_eps: float

    def cut(self, eps: float) -> list[int]:
        """The labels at one eps."""
        if as_amount(eps, "eps", infinite=True) > self.max_eps:
            raise InputError(f"eps is {eps}, but the walk looked no farther than {self.max_eps}")
        visits = [(row, self.reachability[row]) for row in self.order]
        return renumber(lesson.cut(visits, self.core_distances, eps))


def optics(
    data: Data, min_points: int, *, metric: Metric = DEFAULT, max_eps: float = inf, xp: Any = None
) -> OPTICS:
    """Order the rows so that clusters of every density up to max_eps show as valleys."""
    max_eps = as_amount(max_eps, "max_eps", infinite=True)
    space = as_space(data, metric, xp, way_out="a max_eps, or dbscan" if max_eps == inf else "")
    distances = space.k_distances(as_integer(min_points, "min_points"))
    cores = [distance if distance <= max_eps else inf for distance in distances]
    visits = dict(walk(space, cores, max_eps))
    return OPTICS(list(visits), [visits[row] for row in range(len(space))], cores, max_eps)


@singledispatch
def walk(space: Space, cores: list[float], max_eps: float) -> Iterator[tuple[int, float]]:
    """The lesson's walk, with a faster way to the neighbours. See arrays/optics.py too."""
    search = space.radius_search(max_eps) if max_eps < inf else None

    def in_bulk(item: Any, unvisited: dict[int, Any], *_: object) -> lesson.Found:
        if search:
            return search.within(item)
        return zip(space.measure.distances(item, [*unvisited.values()]), unvisited)

    neighbors = lesson.neighbors if space.is_small else in_bulk
    return lesson.optics(space.items, cores, max_eps, space.measure.formula, neighbors)
