"""HDBSCAN: DBSCAN at every eps at once, keeping the clusters that last longest.

DBSCAN links the points that have min_points neighbours within a radius eps. No single eps suits
both a tight cluster and a loose one, so look at them all.

1. A point's core distance is the distance to its min_points-th nearest point, itself being the
   first. It is the least eps at which the point is a core point.
2. Join every two points by an edge whose length is their mutual reachability,
   max(core distance of a, core distance of b, d(a, b)). It is the least eps at which DBSCAN links
   them as core points.
3. Add the edges from the shortest up, noting each time that two components become one. This is
   single linkage. The tree that it builds holds DBSCAN's clusters of core points for every eps.
4. Condense the tree, from the top down. The root cluster holds all the points. Lower eps, and cut
   the longest edges of a cluster, all those of equal length together. It falls into pieces. The
   points of a piece smaller than min_cluster_size leave the cluster at this eps. If one piece is
   large enough, it goes on as the same cluster. If none is, the cluster ends. If several are, the
   cluster ends too, their points all leave it, and each piece is born as a child cluster.
5. Measure density by 1/eps. A cluster's stability is the sum, over the points it was born with, of
   (the density at which the point leaves it) - (the density at which the cluster was born).
6. Select from the bottom up. Keep a cluster if its stability is at least the total stability of
   the clusters kept so far inside it, and drop those. The root is never kept.

Every point that a kept cluster was born with gets its label, however early it left. The rest are
noise, -1. A point's probability is min(1, a / b), where a is the density at which it left its
deepest cluster, kept or not, and b is the density at which its kept cluster ends. Noise has 0.

>>> hdbscan([[0], [1], [2], [6], [10], [11], [13]], min_cluster_size=3, min_points=3)
([0, 0, 0, -1, 1, 1, 1], [1.0, 1.0, 1.0, 0.0, 1.0, 1.0, 1.0])

Cost: n^2 distances and edges as written here. The n - 1 edges of a minimum spanning tree give the
same tree in step 3, in linear memory.
Conventions: labels count from 0 in the order of the points. min_cluster_size is at least 2, and
min_points at most n. With no split, everything is noise. A point with both min_points and
min_cluster_size copies leaves only at eps = 0, so its cluster's stability is infinite. For the
probabilities, such a cluster ends at the least eps above 0 at which a point left it, if any did.
Distances below 1e-290 may overflow the stabilities, so the library magnifies them first.
Source: Campello, Moulavi and Sander, "Density-based clustering based on hierarchical density
estimates" (2013).
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import dist, fsum, inf
from typing import Any

NOISE = -1
Distance = Callable[[Any, Any], float]
Edges = Iterable[tuple[int, int, float]]


@dataclass(eq=False)
class Component:
    """A node of the single-linkage tree: two halves that join at eps, or else one point."""

    point: int
    size: int = 1
    eps: float = -inf
    halves: tuple[Component, ...] = ()


@dataclass(eq=False)
class Cluster:
    """A node of the condensed tree."""

    component: Component  # all that it is born with
    birth: float
    end: float = 0.0
    shed: dict[int, float] = field(default_factory=dict)  # each point of a small piece, and its eps
    children: list[Cluster] = field(default_factory=list)


def mutual_reachability(points: Sequence[Any], min_points: int, distance: Distance) -> Edges:
    """Steps 1 and 2: the two ends and the length of each edge."""
    core = [sorted(distance(x, y) for y in points)[min_points - 1] for x in points]
    for a, b in combinations(range(len(points)), 2):
        yield a, b, max(core[a], core[b], distance(points[a], points[b]))


def single_linkage(n: int, edges: Edges) -> Iterator[tuple[int, int, Component]]:
    """Step 3: yield the ends of each edge that joins two components, and the new component.

    A component is known by one of its points, to which `leader` leads from the rest.
    """
    components, leader = [Component(p) for p in range(n)], list(range(n))

    def find(p: int) -> int:
        while leader[p] != p:
            leader[p] = leader[leader[p]]  # a shortcut for next time
            p = leader[p]
        return p

    for p, q, eps in sorted(edges, key=lambda edge: edge[2]):
        a, b = find(p), find(q)
        if a != b:
            halves, leader[b] = (components[a], components[b]), a
            components[a] = Component(a, halves[0].size + halves[1].size, eps, halves)
            yield p, q, components[a]


def pieces(component: Component, eps: float) -> Iterator[Component]:
    """What is left when all edges of length eps or more are cut. At 0, that is single points."""
    waiting = [component]
    for part in waiting:  # the list grows as we go along it
        if part.halves and part.eps >= eps:
            waiting += part.halves
        else:
            yield part


def condense(root: Component, min_cluster_size: int) -> Iterator[Cluster]:
    """Step 4: yield each cluster as it ends, parents first."""
    clusters = [Cluster(root, birth=inf)]
    for cluster in clusters:  # the list grows as we go along it
        large = [cluster.component]
        while len(large) == 1:
            cluster.end = eps = large[0].eps
            parts = list(pieces(large[0], eps))
            large = [part for part in parts if part.size >= min_cluster_size]
            for part in parts:
                if part.size < min_cluster_size:
                    for single in pieces(part, 0):
                        cluster.shed[single.point] = eps
        cluster.children = [Cluster(part, birth=cluster.end) for part in large]
        clusters += cluster.children
        yield cluster


def stability(cluster: Cluster) -> float:
    """Step 5."""
    leaving = [(1, eps) for eps in cluster.shed.values()]
    leaving += [(child.component.size, cluster.end) for child in cluster.children]
    return fsum(count * (1 / eps - 1 / cluster.birth) if eps else inf for count, eps in leaving)


def select(clusters: list[Cluster]) -> list[Cluster]:
    """Step 6."""
    kept: dict[Cluster, list[Cluster]] = {}  # the best choice within each cluster
    score: dict[Cluster, float] = {}  # and its summed stability
    for cluster in reversed(clusters):
        kept[cluster] = [inner for child in cluster.children for inner in kept.pop(child)]
        score[cluster] = fsum(score[child] for child in cluster.children)
        if cluster is not clusters[0] and not stability(cluster) < score[cluster]:
            kept[cluster], score[cluster] = [cluster], stability(cluster)
    return kept[clusters[0]]


def hdbscan(
    points: Sequence[Any], min_cluster_size: int, min_points: int, distance: Distance = dist,
    edges: Callable[..., Edges] = mutual_reachability,
    select: Callable[[list[Cluster]], list[Cluster]] = select,
) -> tuple[list[int], list[float]]:  # fmt: skip
    """The label and the probability of each point."""
    joined = [c for _, _, c in single_linkage(len(points), edges(points, min_points, distance))]
    clusters = list(condense(joined[-1] if joined else Component(0), min_cluster_size))
    leaves_at = {p: eps for cluster in clusters for p, eps in cluster.shed.items()}
    members = {c: sorted(part.point for part in pieces(c.component, 0)) for c in select(clusters)}
    labels, probabilities = [NOISE] * len(points), [0.0] * len(points)
    for label, cluster in enumerate(sorted(members, key=members.__getitem__)):
        end = cluster.end or min(filter(None, cluster.shed.values()), default=0.0)
        for p in members[cluster]:
            labels[p], probabilities[p] = label, end / leaves_at[p] if leaves_at[p] > end else 1.0
    return labels, probabilities
