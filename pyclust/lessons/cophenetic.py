"""The cophenetic correlation: how faithful is a tree to the distances it was built from?

A tree implies a distance for every pair: the height at which the two first meet. The index is
Pearson's correlation between those heights and the real distances. It is a way to choose among
linkages; near 1, the dendrogram can be read as a map of the data.

The tree comes as SciPy's rows: the n items are nodes 0 to n - 1, and merge i makes node n + i.

>>> merges = [(0, 1, 1.0, 2), (2, 3, 1.0, 2), (4, 5, 10.0, 4)]
>>> round(cophenetic_correlation(merges, [[0], [1], [10], [11]]), 3)
0.991

There are too many pairs to keep. But those that meet at one merge share a height, so for a batch of
them it is enough to keep the count, the mean distance, and the scatter about that mean.

Cost: each of the n(n-1)/2 distances once.
Conventions: if the distances and the heights are both constant the score is 1; if only one is, 0.
Source: Sokal and Rohlf, "The comparison of dendrograms by objective methods" (1962).
"""

from collections.abc import Callable, Iterator, Sequence
from math import dist, fsum, hypot, sqrt
from typing import Any

Distance = Callable[[Any, Any], float]
Merges = Sequence[Sequence[Any]]


def batches(
    merges: Merges, points: Sequence[Any], distance: Distance
) -> Iterator[tuple[int, float, float, float]]:
    """The count, height, mean distance and scatter of the pairs from an item across a merge."""
    members = {node: [point] for node, point in enumerate(points)}
    for node, (left, right, height, _) in enumerate(merges, len(points)):
        few, many = sorted([members.pop(left), members.pop(right)], key=len)
        for x in few:
            ds = [distance(x, y) for y in many]
            mean = ds[0] if ds.count(ds[0]) == len(ds) else fsum(ds) / len(ds)
            yield len(ds), height, mean, hypot(*[d - mean for d in ds])
        members[node] = few + many


def deviations(values: Sequence[float], counts: Sequence[int]) -> list[float]:
    """Each batch's value less the overall mean, weighted so that its square counts for them all."""
    low = min(values)  # measured from here, equal values give exactly 0
    mean = fsum(count * (value - low) for value, count in zip(values, counts)) / sum(counts)
    return [(value - low - mean) * sqrt(count) for value, count in zip(values, counts)]


def cophenetic_correlation(
    merges: Merges, points: Sequence[Any], distance: Distance = dist
) -> float:
    """From -1 to 1. Higher is better."""
    counts, heights, means, scatters = zip(*batches(merges, points, distance))
    xs, ys = deviations(heights, counts), deviations(means, counts)
    length_x, length_y = hypot(*xs), hypot(*ys, *scatters)
    if length_x == 0 or length_y == 0:
        return float(length_x == length_y)
    return max(-1.0, min(1.0, fsum((x / length_x) * (y / length_y) for x, y in zip(xs, ys))))
