"""CLARA: k-medoids for data too large to hold all its distances.

A fair sample has much the same clusters as the whole. So run PAM (pam.py) on a sample, and measure
the cost of its medoids on all the data: the summed distance from each item to the nearest medoid.
Repeat with new samples, each of which includes the best medoids so far, and keep the best.

>>> points = [(0,), (1,), (2,), (3,), (9,)]
>>> def pam(sample, k):  # for k = 1 and sorted points on a line, the medoid is the middle one
...     return [len(sample) // 2]
>>> list(clara(points, 1, pam, samples=[[0, 3, 4], [1, 2], [0, 1]]))
[([3], 12.0), ([2], 11.0), ([2], 11.0)]

It can only choose medoids that were sampled, so it may miss a cluster that is tiny. Data that
fits in one sample gets exactly PAM's answer.

Cost: PAM on each sample, plus n * k distances to judge it.
Conventions: the library draws 5 samples, of 200 + 10 k items. The book's 40 + 2 k suited the
machines of its day.
Source: Kaufman and Rousseeuw, Finding Groups in Data, chapter 3; Han, Kamber and Pei, 10.2.2.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import dist, fsum, inf
from typing import Any

Distance = Callable[[Any, Any], float]


def cost(points: Sequence[Any], medoids: list[int], distance: Distance) -> float:
    """The summed distance from each of all the points to its nearest medoid."""
    return fsum(min(distance(points[medoid], x) for medoid in medoids) for x in points)


def clara(
    points: Sequence[Any], k: int, pam: Callable[[list[Any], int], list[int]],
    samples: Iterable[list[int]], distance: Distance = dist, cost: Callable[..., float] = cost,
) -> Iterator[tuple[list[int], float]]:  # fmt: skip
    """After each sample of indices, yield the best medoids so far and their cost."""
    best, lowest = list[int](), inf
    for drawn in samples:
        sample = sorted({*drawn, *best})
        medoids = [sample[i] for i in pam([points[row] for row in sample], k)]
        if (total := cost(points, medoids, distance)) < lowest:
            best, lowest = medoids, total
        yield best, lowest
