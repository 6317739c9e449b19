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

Cost: n^2 memory. As written, each move in a cluster of m items takes m^2 steps. The library keeps
running sums, and takes about n^2 log n in all.
Conventions: a split's height is the diameter of the cluster before it. Ties go to the first item.
Source: Macnaughton-Smith and others (1964); Kaufman and Rousseeuw, Finding Groups in Data, ch. 6.
"""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import combinations
from math import fsum

Square = Sequence[Sequence[float]]
Halves = tuple[list[int], list[int]]
Poles = Callable[[Square, list[int]], tuple[int, int]]


def poles(d: Square, cluster: list[int]) -> tuple[int, int]:
    """The two items of a cluster that are farthest apart. Their distance is its diameter."""
    return max(combinations(cluster, 2), key=lambda pair: d[pair[0]][pair[1]])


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


def farthest_pair(d: Square, cluster: list[int], poles: Poles = poles) -> Halves:
    """Those nearer to one pole, and those nearer to the other."""
    a, b = poles(d, cluster)
    return [i for i in cluster if d[a][i] <= d[b][i]], [i for i in cluster if d[a][i] > d[b][i]]


def diana(
    d: Square, split: Callable[[Square, list[int]], Halves] = splinter, poles: Poles = poles
) -> Iterator[tuple[list[int], list[int], float]]:
    """Yield the two halves and the height of each split."""
    waiting: list[tuple[float, list[int]]] = []  # a heap, with the widest cluster on top

    def wait(cluster: list[int]) -> None:
        if len(cluster) > 1:
            a, b = poles(d, cluster)
            heappush(waiting, (-float(d[a][b]), cluster))

    wait(list(range(len(d))))
    while waiting:
        minus_diameter, cluster = heappop(waiting)
        if minus_diameter < 0:
            left, right = sorted(split(d, cluster))
        else:  # nothing but copies, so any split will do
            left, right = cluster[: len(cluster) // 2], cluster[len(cluster) // 2 :]
        yield left, right, -minus_diameter
        wait(left)
        wait(right)
