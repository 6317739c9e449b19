"""k-distances: choosing DBSCAN's eps.

DBSCAN (dbscan.py) grows clusters from core points. A point is a core point if at least min_points
points, itself included, lie within a radius eps of it. A point with no core point within eps is
noise. If eps is too small, most points are noise. If it is too large, the clusters run together.
The distances in the data can suggest a value in between.

The k-distance of a point is the distance to its kth nearest point, where the point itself counts as
the first. With k = min_points, it is the least eps at which the point is a core point. So it is
small for a point inside a cluster, and large for noise.

Sort the k-distances of the n points into y[0] <= y[1] <= ... <= y[n - 1], and draw them. This is
the k-distance graph. It is low and flat for the points in clusters, and it turns sharply upwards
where the noise begins. The value at that knee, or elbow, is a first guess for eps.

To find the knee without a picture, draw a straight line between the two ends of the curve. The knee
is at the position i where the curve lies farthest below the line:

    slope  = (y[n - 1] - y[0]) / (n - 1)
    gap(i) = slope * i - (y[i] - y[0])

Take five points close together and two outliers, with k = 2:

    i            0    1    2    3    4    5    6
    y[i]         1    1    1    1    1   16   31
    the line     1    6   11   16   21   26   31
    gap(i)       0    5   10   15   20   10    0

The largest gap is at i = 4, so eps = y[4] = 1. With that eps, the two outliers are noise.

>>> distances = k_distances([[0], [1], [2], [3], [4], [20], [51]], k=2)
>>> distances
[1.0, 1.0, 1.0, 1.0, 1.0, 16.0, 31.0]
>>> knee(distances)
1.0

The rule fails when the clusters differ in density. The curve then has several knees or no clear
one, and no single eps is right. Below, the knee suits the tight group, and would make noise of the
whole loose group at 20, 30 and 40. See hdbscan.py for such data.

>>> knee(k_distances([[0], [1], [2], [3], [4], [20], [30], [40]], k=2))
1.0

Cost: n^2 distances, and a sort for each point.
Conventions: k is from 1 to n, and all the copies of a point count. R's kNNdist does not count the
point itself, so it needs k = min_points - 1. Most points should not be noise, so we look for the
knee only in the upper half, where i >= n // 2. Of equal gaps, the first wins.
Source: Ester, Kriegel, Sander and Xu (1996), section 4.2, where the user picks the knee by eye.
"""

from collections.abc import Callable, Iterable, Sequence
from math import dist
from typing import Any

Distance = Callable[[Any, Any], float]


def k_distances(points: Sequence[Any], k: int, distance: Distance = dist) -> list[float]:
    """The distance from each point to its kth nearest point, itself being the first."""
    if not 1 <= k <= len(points):
        raise ValueError("k must be from 1 to the number of points")
    result = []
    for point in points:
        nearest_first = sorted(distance(point, other) for other in points)
        result.append(float(nearest_first[k - 1]))
    return result


def knee(values: Iterable[float]) -> float:
    """The value at the knee of the sorted values. A single value is its own knee."""
    y = sorted(values)
    n = len(y)
    if n == 1:
        return y[0]
    slope = (y[n - 1] - y[0]) / (n - 1)

    def gap(i: int) -> float:
        return slope * i - (y[i] - y[0])

    upper_half = range(n // 2, n)
    return y[max(upper_half, key=gap)]
