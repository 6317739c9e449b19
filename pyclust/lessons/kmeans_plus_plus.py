"""k-means++: where to start k-means.

Lloyd's loop cannot carry a centre across empty space, so two centres that start in one group
usually stay there, and another group goes without. k-means++ spreads them out from the start. It
picks the first centre at random, and each later one from the points with

    chance of x  ~  weight of x * D(x)^2

where D(x) is the distance from x to the nearest centre so far. Far groups are likely to be
picked, but a lone outlier is not sure to be. The greedy form draws a few candidates each time
and keeps the one that leaves the smallest SSE, the sum of weight * D(x)^2.

"Random" seeding is the books' rule: any point that is not yet a centre is as likely as any
other. That is the same recipe with D(x)^0 and one candidate.

>>> from random import Random
>>> list(kmeans_plus_plus([(0,), (1,), (50,), (51,)], 2, Random(0).random))
[(51,), (1,)]

Cost: n * k distances for each candidate.
Conventions: the library draws 2 + ln k candidates, rounded down, as scikit-learn does.
Source: Arthur and Vassilvitskii, "k-means++: the advantages of careful seeding" (2007).
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, repeat
from math import dist, hypot, inf, sqrt
from operator import mul
from typing import Any


def chances(nearest: Sequence[float], weights: Sequence[float], power: int) -> list[float]:
    """weight * D(x)^power for each point x, up to a common factor. A centre has no chance."""
    if power:
        largest = max(nearest)  # as shares of this, tiny distances do not vanish when squared
        squares = [w * (d / largest) * (d / largest) for w, d in zip(weights, nearest)]
        if any(squares):
            return squares
    return [w if d > 0 else 0.0 for w, d in zip(weights, nearest)]


def draw(chances: Sequence[float], count: int, random: Callable[[], float]) -> list[int]:
    """Lay the chances end to end, and see in which of them each random share of the way falls."""
    ends = list(accumulate(chances))
    last = ends.index(ends[-1])  # the last index with a chance, in case a product rounds up
    return [bisect_right(ends, random() * ends[-1], hi=last) for _ in range(count)]


def first_lowest(costs: Sequence[float]) -> int:
    """The index of the lowest cost. Costs that differ only by rounding tie, and the first wins."""
    limit = min(costs) + 1e-12 * abs(min(costs))
    return next(i for i, cost in enumerate(costs) if cost <= limit)


def kmeans_plus_plus(
    points: Sequence[Any], k: int, random: Callable[[], float], candidates: int = 1,
    power: int = 2, weights: Sequence[float] = (), distance: Callable[[Any, Any], float] = dist,
) -> Iterator[Any]:  # fmt: skip
    """Yield k distinct points. `random` gives uniform numbers from 0 to 1, and power is 2 or 0."""
    roots, weights = [sqrt(w) for w in weights], weights or [1.0] * len(points)
    nearest = [inf] * len(points)  # D(x)
    for j in range(k):
        odds = chances(nearest, weights, power) if j else weights
        drawn = [points[i] for i in draw(odds, candidates if j else 1, random)]
        outcomes = []  # for each candidate, what D(x) would become
        for center in drawn:
            to_center = map(distance, points, repeat(center))
            outcomes.append([a if a < b else b for a, b in zip(to_center, nearest)])
        root_sses = [hypot(*(map(mul, roots, ds) if roots else ds)) for ds in outcomes]
        best = first_lowest(root_sses)
        nearest = outcomes[best]
        yield drawn[best]
