"""Distances in floats, for the checks that read every pair of thousands of points.

Decimals would take minutes there. These formulas subtract before they square, so they are good to
nearly the last bit of a float, which is far more than is asked of the code under test.

>>> square_of([[0, 0], [3, 4]], "manhattan")
[[0.0, 7.0], [7.0, 0.0]]
"""

from collections.abc import Callable
from decimal import Decimal
from itertools import repeat
from math import atan2, cos, dist, fsum, hypot, radians, sin
from operator import sub
from typing import Any

from .exact_distances import EARTH_RADIUS
from .precision import Precision

Distance = Callable[[Any, Any], float]
DIAMETER = 2 * float(EARTH_RADIUS)

# The cosine and the haversine are measured between vectors of length 1.
FORMULAS: dict[str, Distance] = {
    "euclidean": dist,
    "manhattan": lambda x, y: fsum(map(abs, map(sub, x, y))),
    "chebyshev": lambda x, y: max(map(abs, map(sub, x, y))),
    "cosine": lambda u, v: dist(u, v) ** 2 / 2,
    "haversine": lambda u, v: DIAMETER * atan2(dist(u, v), dist(u, (-v[0], -v[1], -v[2]))),
}


def measured(points: Any, metric: str) -> tuple[list[Any], Distance]:
    """A hashable item for each row, and the distance between two such items."""
    if metric == "precomputed":
        return list(range(len(points))), lambda i, j: points[i][j]
    if metric == "cosine":
        points = [[x / hypot(*point) for x in point] for point in points]
    elif metric == "haversine":
        angles = (map(radians, place) for place in points)
        points = [[cos(lat) * cos(lon), cos(lat) * sin(lon), sin(lat)] for lat, lon in angles]
    return [tuple(map(float, point)) for point in points], FORMULAS[metric]


def square_of(points: Any, metric: str) -> list[list[float]]:
    """The square matrix of all the distances."""
    items, distance = measured(points, metric)
    return [list(map(distance, repeat(x), items)) for x in items]


def distance_error(metric: str, precision: Precision) -> Decimal:
    """How far a right program's distance may be off, however small the distance is.

    1 - cos is a difference of numbers near 1, and the haversine starts from rounded angles.
    """
    scale = EARTH_RADIUS if metric == "haversine" else metric in ("cosine", "cosine_distance")
    return 16 * precision.epsilon * scale
