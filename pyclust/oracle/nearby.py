"""Who is near whom: the distances that the checks of DBSCAN, OPTICS and HDBSCAN need.

Measuring every pair of 20,000 points would take minutes. But two points are at least as far apart
as they are in any one column. So we sort the rows by their widest column, and measure only those
in a window around each. A metric that has no such bound gets a window of all the rows.

These distances are floats. They are good to about 15 digits, and the code under test is allowed
an error in the ninth, so only a distance that may be exactly eps needs decimals.

>>> from .precision import as_precision
>>> nearby = Nearby(ExactSpace([[0], [9], [1], [3]], "euclidean"), as_precision("float64"))
>>> list(nearby.window(2, radius=2)), nearby.core_distances(2)
([(0, 1.0), (2, 0.0), (3, 2.0)], [1.0, 6.0, 1.0, 2.0])
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import hypot, inf, sqrt

from .exact_distances import EARTH_RADIUS
from .exact_space import ExactSpace
from .precision import Precision

# These work with angles, whose rounding error is a share of a whole turn and not of the distance.
SCALES = {"cosine_distance": 1.0, "correlation_distance": 1.0, "haversine": float(EARTH_RADIUS)}


class Nearby:
    """The rows of a space, in the order of one column."""

    def __init__(self, space: ExactSpace, precision: Precision) -> None:
        self.space, self.precision = space, precision
        self.rtol = max(float(precision.rtol), 1e-12)
        self.least_error = 8 * 2.0 ** (1 - precision.bits) * SCALES.get(space.name, 0.0)
        self.column, self.width = _bound(space)
        self.rows = sorted(range(len(space)), key=self.column.__getitem__)
        self.keys, self.items = sorted(self.column), [space.floats.items[p] for p in self.rows]

    def __len__(self) -> int:
        return len(self.rows)

    def low(self, distance: float) -> float:
        """The least that the code under test may take this distance to be."""
        return max(0.0, distance * (1 - self.rtol) - self.least_error)

    def high(self, distance: float) -> float:
        """The most that the code under test may take this distance to be."""
        return distance * (1 + self.rtol) + self.least_error

    def between(self, p: int, q: int) -> float:
        floats = self.space.floats
        return 0.0 if p == q else floats.measure.formula(floats.items[p], floats.items[q])

    def window(self, p: int, radius: float) -> Iterator[tuple[int, float]]:
        """Rows and their distances from p: all that are within the radius, and some more."""
        key, width = self.column[p], self.width(radius) * (1 + 1e-9)
        part = slice(bisect_left(self.keys, key - width), bisect_right(self.keys, key + width))
        return zip(self.rows[part], self._distances(p, part))

    def core_distances(self, min_points: int) -> list[float]:
        """From each row to its min_points-th nearest, itself being the first."""
        cores = [inf] * len(self)
        for place, p in enumerate(self.rows if min_points <= len(self) else ()):
            beside = slice(max(0, place - 2 * min_points), place + 2 * min_points)
            enough = sorted(self._distances(p, beside))[min_points - 1]
            cores[p] = sorted([d for _, d in self.window(p, enough) if d <= enough])[min_points - 1]
        return cores

    def _distances(self, p: int, part: slice) -> list[float]:
        floats = self.space.floats
        return list(floats.measure.distances(floats.items[p], self.items[part]))


def _bound(space: ExactSpace) -> tuple[list[float], Callable[[float], float]]:
    """A number for each row, and how far apart those can be for two rows within some distance."""
    points = [list(map(float, point)) for point in space.points]
    if space.name == "haversine":  # a degree of latitude is over 111 km
        return [latitude for latitude, _ in points], lambda km: km / 111 + 1e-12
    if space.name == "cosine_distance":  # it is half the squared distance between unit vectors
        units = [[x / length for x in point] for point in points if (length := hypot(*point))]
        return _widest(units), lambda distance: sqrt(2 * distance) + 1e-12
    if space.name in ("euclidean", "manhattan", "chebyshev"):
        return _widest(points), lambda distance: distance
    return [0.0] * len(space), lambda _: inf


def _widest(points: list[list[float]]) -> list[float]:
    return list(max(zip(*points), key=lambda column: max(column) - min(column)))


class Frontier:
    """How easily each row is reached from the rows visited so far, as in Prim's algorithm.

    To go from p to q costs max(leaving[p], entering[q], d(p, q)). `best[q]` is the least such
    cost, from `source[q]`. Costs above the radius may be overlooked.
    """

    def __init__(
        self, nearby: Nearby, leaving: list[float], entering: list[float], radius: float
    ) -> None:
        self.nearby, self.leaving, self.entering, self.radius = nearby, leaving, entering, radius
        self.best, self.source = [inf] * len(nearby), [0] * len(nearby)
        self.heap = [(inf, q) for q in range(len(nearby))]

    def visit(self, p: int) -> None:
        best = self.best
        best[p] = -inf  # which nothing can improve on
        for q, distance in self.nearby.window(p, self.radius):
            if distance < best[q]:
                cost = max(self.leaving[p], self.entering[q], distance)
                if cost < best[q]:
                    best[q], self.source[q] = cost, p
                    heappush(self.heap, (cost, q))
        if len(self.heap) > 8 * len(best):  # clear out the stale entries
            self.heap = sorted((cost, q) for q, cost in enumerate(best) if cost >= 0)

    def easiest(self) -> int:
        """The first of the unvisited rows that cost least."""
        while self.best[self.heap[0][1]] < 0:
            heappop(self.heap)
        return self.heap[0][1]


def linking_radius(nearby: Nearby, cores: list[float]) -> float:
    """A cost at which all rows can be reached: that of going through them in the column's order."""
    return max([*cores, *map(nearby.between, nearby.rows, nearby.rows[1:])])
