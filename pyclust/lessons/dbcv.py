"""DBCV, density-based clustering validation: an internal index for clusters of any shape.

The silhouette marks down a long, winding cluster, since its ends are far apart. DBCV asks instead
whether the thinnest place inside a cluster is still denser than the gap to its neighbours.

1. A point's core distance, from the other points of its cluster, in d columns, is
   (mean of (1 / distance)^d) ^ (-1/d). It is small where the cluster is dense.
2. Two points' mutual reachability is the largest of their distance and their core distances.
3. Span each cluster with a minimum tree under mutual reachability, and prune the leaves, which are
   the cluster's stragglers. Its sparseness is the longest edge that is left.
4. Its separation is the least mutual reachability from its inner points to another cluster's.
5. It scores (separation - sparseness) / the larger of the two. DBCV is the mean, weighted by size.

>>> round(dbcv([[0], [1], [2], [3], [50], [51], [52], [53]], [0, 0, 0, 0, 1, 1, 1, 1]), 3)
0.976

Cost: n^2 distances, in linear memory.
Conventions: copies of a point add nothing to its mean in step 1. A tree too small to prune is kept
whole. A lone point is noise: it scores 0 and separates nothing. Many edges have the length of one
core distance, and of those we take the nearest, so that the tree does not depend on where it was
begun. The authors' code takes the first, and uses squared distances throughout.
Source: Moulavi and others, "Density-based clustering validation" (2014).
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import combinations
from math import dist, fsum, inf
from typing import NamedTuple

Point = tuple[float, ...]
Distance = Callable[[Point, Point], float]


class Interior(NamedTuple):
    """What is left of a cluster after step 3."""

    points: list[tuple[Point, float]]  # each with its core distance
    sparseness: float


def core_distance(point: Point, cluster: list[Point], distance: Distance) -> float:
    """Step 1, worked as shares of the nearest distance so that the powers stay in range."""
    distances = [d for other in cluster if (d := distance(point, other))]
    if not distances:
        return 0.0
    nearest, power = min(distances), len(point)
    density = fsum([(nearest / d) ** power for d in distances]) / (len(cluster) - 1)
    return float(nearest * density ** (-1 / power))


def spanning_tree(
    cluster: list[Point], cores: list[float], distance: Distance
) -> Iterator[tuple[int, int, float]]:
    """Prim's algorithm: again and again, take in the outside point that has the shortest edge."""
    # For each outside point, the mutual reachability and the distance of its best edge so far.
    shortest = dict.fromkeys(range(1, len(cluster)), (inf, inf))
    source, newest = {}, 0
    while shortest:
        for i, best in shortest.items():
            d = distance(cluster[newest], cluster[i])
            if d <= best[0] and (edge := (max(d, cores[newest], cores[i]), d)) < best:
                shortest[i], source[i] = edge, newest
        newest = min(shortest, key=shortest.__getitem__)
        yield source[newest], newest, shortest.pop(newest)[0]


def interior(cluster: list[Point], distance: Distance) -> Interior:
    """Step 3."""
    cores = [core_distance(point, cluster, distance) for point in cluster]
    edges = list(spanning_tree(cluster, cores, distance))
    degrees = Counter(end for a, b, _ in edges for end in (a, b))
    inner = [i for i, degree in degrees.items() if degree > 1] or range(len(cluster))
    kept = [(a, b, length) for a, b, length in edges if degrees[a] > 1 and degrees[b] > 1] or edges
    sparseness = max((length for _, _, length in kept), default=0.0)
    return Interior([(cluster[i], cores[i]) for i in inner], sparseness)


def separation(a: Interior, b: Interior, distance: Distance) -> float:
    """Step 4, for one pair of clusters."""
    least = inf
    for point, core in a.points:
        for other, its_core in b.points:
            if (d := distance(point, other)) < least:
                least = min(least, max(d, core, its_core))
    return least


def dbcv(
    points: Sequence[Sequence[float]], labels: Sequence[Hashable], distance: Distance = dist
) -> float:
    """From -1 to 1. Higher is better."""
    members = defaultdict(list)
    for point, label in zip(points, labels):
        members[label].append(tuple(point))
    clusters = [sorted(cluster) for cluster in members.values() if len(cluster) > 1]
    interiors = [interior(cluster, distance) for cluster in clusters]
    separations = [inf] * len(interiors)
    for i, j in combinations(range(len(interiors)), 2):
        gap = separation(interiors[i], interiors[j], distance)
        separations[i], separations[j] = min(separations[i], gap), min(separations[j], gap)
    scores = [
        len(cluster) * ((gap - sparseness) / max(gap, sparseness))
        for cluster, (_, sparseness), gap in zip(clusters, interiors, separations)
        if gap != sparseness and len(clusters) > 1
    ]
    return fsum(scores) / len(points)
