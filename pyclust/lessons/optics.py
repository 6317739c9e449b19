"""OPTICS: one walk through the data that holds DBSCAN's answer for every eps.

A point's core distance is the least eps at which it is a core point: the distance to the
min_points-th nearest point, counting itself (k_distances.py). So the least eps at which a cluster
could spread from p to q is

    reachability of q from p = max(core distance of p, d(p, q))

Walk through the points, always going to the one that is most easily reached from any point so far.
The walk uses up a dense region before it leaves it. Drawn in that order, the reachabilities form
valleys, which are clusters, and a level line across them is DBSCAN at that eps. To pick out valleys
at different heights, see steep_areas.py.

>>> points, core_distances = [[0], [10], [1], [11], [50]], [1, 1, 1, 1, 39]  # for min_points = 2
>>> walk = list(optics(points, core_distances))
>>> walk
[(0, inf, None), (2, 1.0, 0), (1, 9.0, 2), (3, 1.0, 1), (4, 39.0, 3)]
>>> cut(walk, core_distances, eps=2)
[0, 1, 0, 1, -1]

Cost: n^2 distances in linear memory. With a max_eps and an index, about one for each close pair.
Conventions: the walk starts at point 0, and ties go to the lowest index, as in scikit-learn. A cut
agrees with DBSCAN on core points; a border point that the walk met before its cluster is noise.
Source: Ankerst, Breunig, Kriegel and Sander (1999); Han, Kamber and Pei, section 10.4.2.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from math import dist, inf
from typing import Any

NOISE = -1
Distance = Callable[[Any, Any], float]
Found = Iterable[tuple[float, int]]


def neighbors(point: Any, unvisited: dict[int, Any], max_eps: float, distance: Distance) -> Found:
    """The distance and the index of each unvisited point within max_eps."""
    return [(d, q) for q, other in unvisited.items() if (d := distance(point, other)) <= max_eps]


def optics(
    points: Sequence[Any], core_distances: Sequence[float], max_eps: float = inf,
    distance: Distance = dist, neighbors: Callable[..., Found] = neighbors,
) -> Iterator[tuple[int, float, int | None]]:  # fmt: skip
    """Yield the index of each point in turn, with its reachability and its predecessor."""
    best = [inf] * len(points)  # each point's least reachability so far
    predecessors: dict[int, int] = {}  # and the point that first offered it
    unvisited = dict(enumerate(points))
    queue = [(inf, p) for p in unvisited]  # a heap
    while unvisited:
        reachability, p = heappop(queue)
        if p not in unvisited:  # it was queued again, lower, and has had its turn
            continue
        point, core = unvisited.pop(p), core_distances[p]
        yield p, reachability, predecessors.get(p)
        if core > max_eps or core == inf:
            continue
        for d, q in neighbors(point, unvisited, max_eps, distance):
            if d < best[q] and core < best[q] and q in unvisited:
                best[q], predecessors[q] = float(max(core, d)), p
                heappush(queue, (best[q], q))
        if len(queue) > 4 * len(points):  # clear out the stale entries
            heapify(queue := [(best[q], q) for q in unvisited])


def cut(
    walk: Sequence[tuple[int, float, int | None]], core_distances: Sequence[float], eps: float
) -> list[int]:
    """The labels at one eps, numbered along the walk."""
    labels, label, count = [NOISE] * len(walk), NOISE, 0
    for p, reachability, _ in walk:
        if reachability > eps or reachability == inf:  # a peak: it starts a valley, or is noise
            is_core = core_distances[p] <= eps and core_distances[p] < inf
            label = count if is_core else NOISE
            count += is_core
        labels[p] = label
    return labels
