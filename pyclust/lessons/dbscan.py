"""DBSCAN: clusters grow outwards through dense regions.

The neighbourhood of a point is every point within distance eps of it, itself included. The distance
is Euclidean unless you pass another. A point is a core point if its neighbourhood holds at least
min_points. Three definitions build on that:

    q is directly density-reachable from p if p is a core point and q is in its neighbourhood.
    q is density-reachable from p if a chain of such steps leads from p to q.
    p and q are density-connected if both are density-reachable from some one point.

A cluster is everything that is density-reachable from some core point, so any two of its points
are density-connected. To find the clusters:

1. Find all the core points.
2. Take the lowest-numbered core point that is in no cluster yet. It is the seed of a new cluster,
   and starts a queue.
3. Take a point from the queue. If it is a core point, then those of its neighbours that are in no
   cluster yet join the cluster and the queue. When the queue is empty, go back to step 2.

A member that is not a core point is a border point. The cluster never spreads on from it, which is
why a thin bridge does not unite two clusters. A point that no cluster reaches is noise, labelled
-1. Clusters are labelled 0, 1, 2, ... as they are found.

>>> dbscan([[0], [1], [2], [3], [9], [20], [21], [22]], eps=1, min_points=3)
[0, 0, 0, 0, -1, 1, 1, 1]

Cost: 2 n^2 distances as written here, in memory that grows only with n.
Conventions: a distance of exactly eps is inside, and copies of a point all count. A border point
that two clusters reach stays with the one found first. That is the library's border="first"; by
default it gives the point to the cluster of its nearest core point. If the points have weights,
which must be above 0, a point of weight 3 counts as three copies.
Source: Ester, Kriegel, Sander and Xu (1996); Zhou, section 9.5.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from math import dist
from typing import Any

NOISE = -1
Distance = Callable[[Any, Any], float]


def neighborhood(points: Sequence[Any], p: int, eps: float, distance: Distance) -> list[int]:
    """The indices of the points within eps of point p."""
    return [q for q, other in enumerate(points) if distance(points[p], other) <= eps]


def count(indices: Sequence[int], weights: Sequence[float]) -> float:
    """How many points these stand for."""
    return sum([weights[q] for q in indices]) if weights else len(indices)


def find_clusters(
    points: Sequence[Any], eps: float, min_points: float, distance: Distance = dist,
    weights: Sequence[float] = (), first: Sequence[int] = (),
    neighborhood: Callable[..., list[int]] = neighborhood,
) -> Iterator[list[int]]:  # fmt: skip
    """Yield the indices in each cluster, its seed first. Seeds in `first` go before the rest."""
    everyone = list(range(len(points)))
    neighborhoods = (neighborhood(points, p, eps, distance) for p in everyone)
    is_core = [count(neighbors, weights) >= min_points for neighbors in neighborhoods]
    unvisited = set(everyone)
    for seed in list(first) + everyone:
        if is_core[seed] and seed in unvisited:
            unvisited.remove(seed)
            queue = [seed]
            for p in queue:  # the list grows as we go along it, and ends as the whole cluster
                if is_core[p]:
                    reached = [q for q in neighborhood(points, p, eps, distance) if q in unvisited]
                    unvisited.difference_update(reached)
                    queue.extend(reached)
            yield queue


def dbscan(
    points: Sequence[Any], eps: float, min_points: float, distance: Distance = dist,
    weights: Sequence[float] = (),
) -> list[int]:  # fmt: skip
    """The label of each point."""
    labels = [NOISE] * len(points)
    for label, cluster in enumerate(find_clusters(points, eps, min_points, distance, weights)):
        for p in cluster:
            labels[p] = label
    return labels
