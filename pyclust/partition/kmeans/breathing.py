"""Breathing, as the library does it. The method is in lessons/breathing_kmeans.py.

This differs from the lesson in five ways:

- The runs of k-means and the new centres come from an object, so the points may be in an array.
- A cluster's size is its total weight, which may be 0.
- The merges wait in a heap, so a breath measures each pair of centres once.
- It compares the square roots of costs, because in units of 1e-200 the costs themselves would be 0.
  Roots are rounded differently, so of two equally cheap merges it may make the other one.
- It stops early if even the deepest breath shows that no centre is worth moving.
"""

from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import combinations
from math import dist, sqrt
from typing import NamedTuple, Protocol

from ...lessons.kmeans import Point, Points
from .loop import Steps

# These two are the lesson's, as ratios of the new root of the SSE to the old one.
IS_LOWER = 1 - 1e-9  # A smaller fall may be only rounding.
IS_WORTH_REPEATING = sqrt(0.999)  # After a gain of less than 0.1%, the next depth is tried.

# We give up if every merge costs more than this many times what the new centres gained. Without
# this, well-separated groups that were found at once would still get every breath.
HOPELESS = 3


class Solution(NamedTuple):
    """What a run of k-means ends with."""

    centers: Points
    labels: Sequence[int]
    sizes: Sequence[float]
    root_sse: float


class Lloyd(Steps, Protocol):
    """The steps of one run of k-means, which can also say how good the run is."""

    def solution(self, labels: Sequence[int], means: Points) -> Solution:
        """The labels and means of the last update, with the sizes and the SSE that they give."""


class Runs(Protocol):
    """What breathing asks of the points."""

    def solve(self, centers: Points) -> Solution:
        """Run k-means from these centres."""

    def new_centers(self, best: Solution, m: int) -> Points:
        """m points whose errors are large."""


def breathe(runs: Runs, start: Points, depths: Sequence[int]) -> Iterator[Solution]:
    """Yield each solution that is the best so far. Each depth is repeated for as long as it gains.

    The first depth must be the largest.
    """
    k = len(start)
    best = runs.solve(start)
    yield best
    for m in depths:
        while best.root_sse > 0:
            larger = runs.solve([*best.centers, *runs.new_centers(best, m)])
            if m == depths[0] and _is_hopeless(best, larger):
                return
            tried = runs.solve(breathe_out(larger, k))
            ratio = tried.root_sse / best.root_sse
            if ratio < IS_LOWER:
                best = tried
                yield best
            if ratio > IS_WORTH_REPEATING:
                break


class Part(NamedTuple):
    """A cluster's mean and its total weight."""

    center: Point
    size: float


def breathe_out(solution: Solution, k: int) -> Points:
    """Merge the cheapest pair of clusters until there are k, and return their means."""
    clusters = dict(enumerate(_clusters_of(solution)))
    heap = [(root_cost(clusters[i], clusters[j]), i, j) for i, j in combinations(clusters, 2)]
    heapify(heap)
    next_number = len(clusters)
    while len(clusters) > k:
        _, i, j = heappop(heap)
        if i not in clusters or j not in clusters:
            continue  # One of the two has been merged already.
        merged = _merge(clusters.pop(i), clusters.pop(j))
        for number, other in clusters.items():
            heappush(heap, (root_cost(merged, other), number, next_number))
        clusters[next_number] = merged
        next_number += 1
    return [cluster.center for cluster in clusters.values()]


def _clusters_of(solution: Solution) -> list[Part]:
    return [Part(center, size) for center, size in zip(solution.centers, solution.sizes)]


def root_cost(first: Part, second: Part) -> float:
    """The square root of Ward's cost. To merge an empty cluster costs nothing."""
    a, p = first
    b, q = second
    if p == 0 or q == 0:
        return 0.0
    return sqrt(p / (p + q) * q) * dist(a, b)


def _merge(first: Part, second: Part) -> Part:
    a, p = first
    b, q = second
    if q == 0:
        return first
    center = tuple(x + q / (p + q) * (y - x) for x, y in zip(a, b))
    return Part(center, p + q)


def _is_hopeless(before: Solution, larger: Solution) -> bool:
    """Does every merge of two old clusters cost far more than all the new centres gained?"""
    gain = max(0.0, 1 - (larger.root_sse / before.root_sse) ** 2)  # as a share of the SSE
    limit = sqrt(HOPELESS * gain) * before.root_sse
    pairs = combinations(_clusters_of(before), 2)
    return all(root_cost(first, second) > limit for first, second in pairs)
