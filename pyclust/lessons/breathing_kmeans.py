"""Breathing k-means: getting out of a local optimum without starting again.

When Lloyd's loop ends badly, most centres are usually right. A few share a group that needs only
one, while elsewhere one centre serves two groups. A restart throws the good away with the bad.
Breathing keeps the good, and carries only the spare centres across:

    breathe in    add m centres where the error is large, and run k-means with all k + m
    breathe out   take m centres away where they are missed least, and run k-means with k

A breath that lowers the sum of squared errors (SSE) is kept. After one that does not, we try again
with a smaller m, which is called the depth, until m reaches 0. We also stop early if even the most
new centres gain far less than it would cost to lose any old one.

To take a centre away, we merge two clusters. If their sizes are p and q and their means a and b,
the SSE rises by Ward's cost, so we merge the pair for which that is least:

    p q / (p + q) * |a - b|^2

Here 0 and 1 have a centre each, while the four other points share one. Lloyd's loop is stuck.

>>> xs = [0, 1, 10, 11, 20, 21]
>>> def kmeans(centers):  # one round will do here
...     labels = [min((abs(x - c), j) for j, (c,) in enumerate(centers))[1] for x in xs]
...     groups = [[x for x, i in zip(xs, labels) if i == j] for j in range(len(centers))]
...     means = [(sum(group) / len(group),) for group in groups]
...     sse = sum((x - means[j][0]) ** 2 for x, j in zip(xs, labels))
...     return Solution(means, labels, list(map(len, groups)), sqrt(sse))
>>> def draw(solution, m):  # the m points with the largest errors
...     return sorted(zip(xs), key=lambda x: min(dist(x, c) for c in solution.centers))[-m:]
>>> for solution in breathing_kmeans([(0,), (1,), (15,)], kmeans, draw, depths=[1]):
...     print(sorted(solution.centers), round(solution.root_sse**2, 1))
[(0.0,), (1.0,), (15.5,)] 101.0
[(0.5,), (10.5,), (20.5,)] 1.5

Cost: two runs of k-means and about k^2 / 2 distances a breath.
Conventions: a gain of under 0.1% counts as a failure. The library goes through the depths up to
three times, and breathes on a sample if there are many points.
The paper adds centres beside those with the largest errors, and deletes the least useful. Here the
new ones are drawn as in kmeans_plus_plus.py, which also finds a small group far from any centre.
Source: Fritzke, "Breathing k-means" (2020); the cost of a merge is Ward's (1963).
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import combinations
from math import dist, sqrt
from typing import NamedTuple

Point = Sequence[float]
Points = Sequence[Point]


class Solution(NamedTuple):
    """What a run of k-means ends with. Squares would vanish in tiny units, so we compare roots."""

    centers: Points
    labels: Sequence[int]
    sizes: Sequence[float]
    root_sse: float


def root_cost(a: Point, p: float, b: Point, q: float) -> float:
    """The square root of Ward's cost. An empty cluster costs nothing."""
    return sqrt(p / (p + q) * q) * dist(a, b) if p and q else 0.0


def breathe_out(solution: Solution, k: int) -> Points:
    """Merge the cheapest pair of clusters until there are k, and return their means."""
    clusters = dict(enumerate(zip(solution.centers, solution.sizes)))
    heap = [(root_cost(*clusters[i], *clusters[j]), i, j) for i, j in combinations(clusters, 2)]
    heapify(heap)
    while len(clusters) > k:
        _, i, j = heappop(heap)
        if i in clusters and j in clusters:  # neither has been merged since
            number = max(clusters) + 1
            (a, p), (b, q) = clusters.pop(i), clusters.pop(j)
            mean = tuple(x + q / (p + q) * (y - x) for x, y in zip(a, b)) if q else a
            for h, other in clusters.items():
                heappush(heap, (root_cost(mean, p + q, *other), h, number))
            clusters[number] = mean, p + q
    return [mean for mean, _ in clusters.values()]


def is_hopeless(before: Solution, breathed_in: Solution) -> bool:
    """Does every merge of two old clusters cost over three times what the new centres gained?"""
    gain = max(0.0, 1 - (breathed_in.root_sse / before.root_sse) ** 2)  # as a share of the SSE
    pairs = combinations(zip(before.centers, before.sizes), 2)
    return all(root_cost(*a, *b) > sqrt(3 * gain) * before.root_sse for a, b in pairs)


def breathing_kmeans(
    centers: Points,
    kmeans: Callable[[Points], Solution],
    draw: Callable[[Solution, int], Points],
    depths: Sequence[int] = (5, 4, 3, 2, 1),
) -> Iterator[Solution]:
    """Yield each solution that is the best so far. `draw` picks m points with large errors."""
    best = kmeans(centers)
    yield best
    for m in depths:
        while best.root_sse > 0:
            breathed_in = kmeans([*best.centers, *draw(best, m)])
            if m == depths[0] and is_hopeless(best, breathed_in):
                return
            tried = kmeans(breathe_out(breathed_in, len(centers)))
            ratio = tried.root_sse / best.root_sse
            if ratio < 1 - 1e-9:  # lower by more than rounding
                best = tried
                yield best
            if ratio > sqrt(0.999):
                break
