"""k-medoids by PAM, partitioning around medoids.

A mean needs coordinates, and one outlier can drag it anywhere. A medoid is one of the items
themselves, so any dissimilarity will do. We want the k medoids that make this small:

    cost = sum over items of the distance to the nearest medoid

PAM has two phases. BUILD adds medoids one at a time, each the item that lowers the cost most.
SWAP then tries every medoid against every other item, makes the best exchange, and repeats until
none helps. The books' simpler variant takes the first helpful swap, trying them in random order.
At the end, each item belongs to its nearest medoid.

Here d[i][j] is the distance between items i and j, and a medoid is given by its index.

>>> xs = [0, 1, 2, 10, 11, 12]
>>> d = [[abs(a - b) for b in xs] for a in xs]
>>> list(swap_until_stable(d, build(d, 2)))
[[2, 4], [1, 4]]

Cost: k n^2 steps for BUILD, and k^2 n^2 for each swap.
Conventions: distances are not squared. Of equally good choices, the first item wins, and then the
first medoid. To weigh the items, multiply each d[i][j] by the weight of item j.
Source: Kaufman and Rousseeuw, Finding Groups in Data, chapter 2; Han, Kamber and Pei, 10.2.2.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from math import dist, fsum
from typing import Any

Square = Sequence[Sequence[float]]


def cost(d: Square, medoids: list[int]) -> float:
    """The summed distance from each item to its nearest medoid."""
    return fsum(map(min, zip(*[d[medoid] for medoid in medoids])))


def build(d: Square, k: int) -> list[int]:
    """BUILD: choose k medoids greedily."""
    medoids: list[int] = []
    for _ in range(k):
        choices = [medoids + [item] for item in range(len(d)) if item not in medoids]
        medoids = min(choices, key=lambda choice: cost(d, choice))
    return medoids


def swapped(medoids: list[int], j: int, item: int) -> list[int]:
    """The medoids with the item in place of the jth."""
    return medoids[:j] + [item] + medoids[j + 1 :]


def best_swap(d: Square, medoids: list[int]) -> list[int]:
    """The medoids after the best swap, or as they are if none lowers the cost."""
    others = [item for item in range(len(d)) if item not in medoids]
    choices = [swapped(medoids, j, item) for item in others for j in range(len(medoids))]
    return min([medoids] + choices, key=lambda choice: cost(d, choice))


def swap_until_stable(
    d: Square, medoids: list[int], swap: Callable[[Square, list[int]], list[int]] = best_swap
) -> Iterator[list[int]]:
    """SWAP: yield the medoids at the start and after each swap. The cost falls, so this ends."""
    while True:
        yield medoids
        better = swap(d, medoids)
        if better == medoids:
            return
        medoids = better


def kmedoids(
    points: Sequence[Any], medoids: list[int], distance: Callable[[Any, Any], float] = dist
) -> list[int]:
    """The medoids at which SWAP ends, from the given ones."""
    d = [[distance(x, y) for y in points] for x in points]
    return list(swap_until_stable(d, medoids))[-1]
