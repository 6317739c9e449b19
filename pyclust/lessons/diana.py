"""DIANA, divisive analysis: build a tree of clusters from the top down.

Start with one cluster. Split the one with the largest diameter in two, and repeat until every item
is alone. A cluster of m items has 2^(m-1) - 1 possible splits, so we need a rule of thumb. There
are two:

Splinter. The item that is on average farthest from the rest starts a splinter group. Others follow
it, the one with the most to gain first, for as long as any has a positive

    gain = (mean distance to the others who stay) - (mean distance to the splinter group)

Farthest pair. The two items that are farthest apart become poles, and each item joins the nearer.

Here d[i][j] is the distance between items i and j.

>>> xs = [0, 2, 7, 8]
>>> list(diana([[abs(a - b) for b in xs] for a in xs]))
[([0, 1], [2, 3], 8.0), ([0], [1], 2.0), ([2], [3], 1.0)]

Cost: n^2 memory. With running sums for the gains, m^2 steps split m items: n^2 in all if the
splits are even, and n^3 at worst.
Conventions: a split's height is the diameter of the cluster before it. Ties go to the first item.
Source: Macnaughton-Smith and others (1964); Kaufman and Rousseeuw, Finding Groups in Data, ch. 6.
"""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from math import fsum
from operator import itemgetter

Square = Sequence[Sequence[float]]
Halves = tuple[list[int], list[int]]


def diameter(d: Square, cluster: list[int]) -> float:
    """The largest distance within a cluster of two or more."""
    within = itemgetter(*cluster)  # picks the cluster's entries out of a row of d
    return float(max(max(within(d[i])) for i in cluster))


def gains(d: Square, stay: list[int], gone: list[int]) -> list[float]:
    """The gain of each item that has stayed so far."""
    return [
        fsum(d[i][j] for j in stay) / (len(stay) - 1)
        - fsum(d[i][j] for j in gone) / (len(gone) or 1)
        for i in stay
    ]


def splinter(d: Square, cluster: list[int], gains: Callable[..., list[float]] = gains) -> Halves:
    """Those who stay, and those who go."""
    stay, gone, rounding = cluster.copy(), list[int](), 0.0
    while len(stay) > 1:
        scores = gains(d, stay, gone)
        rounding = rounding or 1e-12 * max(scores)  # gains that differ by less than this tie
        least = max(scores) - rounding
        if gone and least <= 0:
            break
        gone.append(stay.pop(next(i for i, score in enumerate(scores) if score >= least)))
    return stay, sorted(gone)


def farthest_pair(d: Square, cluster: list[int]) -> Halves:
    """Those nearer to one pole, and those nearer to the other."""
    within = itemgetter(*cluster)
    a = max(cluster, key=lambda i: max(within(d[i])))
    b = max(cluster, key=lambda i: d[a][i])
    return [i for i in cluster if d[a][i] <= d[b][i]], [i for i in cluster if d[a][i] > d[b][i]]


def diana(
    d: Square, split: Callable[[Square, list[int]], Halves] = splinter
) -> Iterator[tuple[list[int], list[int], float]]:
    """Yield the two halves and the height of each split."""
    whole = list(range(len(d)))
    waiting = [(-diameter(d, whole), whole)] if len(d) > 1 else []  # a heap, the widest on top
    while waiting:
        minus_diameter, cluster = heappop(waiting)
        if minus_diameter < 0:
            left, right = sorted(split(d, cluster))
        else:  # nothing but copies, so any split will do
            left, right = cluster[: len(cluster) // 2], cluster[len(cluster) // 2 :]
        yield left, right, -minus_diameter
        for half in left, right:
            if len(half) > 1:
                heappush(waiting, (-diameter(d, half), half))
