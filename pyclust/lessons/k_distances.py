"""k-distances: choosing DBSCAN's eps.

A point's k-distance is the least eps at which it is a core point: the distance to its kth nearest
point, where k is min_points. Sort them and draw them. The curve is low and flat for points in
clusters, and turns sharply upwards where the noise begins. That knee is a good eps.

>>> distances = k_distances([[0], [1], [2], [3], [4], [20], [50]], 2)
>>> distances, knee(distances)
([1.0, 1.0, 1.0, 1.0, 1.0, 16.0, 30.0], 1.0)

If there is no clear knee, the clusters differ in density and no one eps fits. Try HDBSCAN.

Cost: n^2 distances as written here.
Conventions: a point is its own first neighbour, so R's kNNdist needs k = min_points - 1.
Source: Ester, Kriegel, Sander and Xu (1996), section 4.2.
"""

from collections.abc import Callable, Iterable, Sequence
from math import dist
from typing import Any


def k_distances(
    points: Sequence[Any], k: int, distance: Callable[[Any, Any], float] = dist
) -> list[float]:
    """From each point to its kth nearest."""
    return [float(sorted(distance(x, y) for y in points)[k - 1]) for x in points]


def knee(values: Iterable[float]) -> float:
    """The value where the sorted curve lies farthest below the line between its ends.

    Only the upper half is searched, since most points should not be noise.
    """
    ys = sorted(values)
    slope = (ys[-1] - ys[0]) / max(len(ys) - 1, 1)
    return ys[max(range(len(ys) // 2, len(ys)), key=lambda i: slope * i - (ys[i] - ys[0]))]
