"""The task kmedoids: f(points, medoids) gives the rows at which a search from those medoids ends.

Any k rows that no single swap improves are legal. A stored answer is the only such set of rows.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb, fsum, inf
from operator import mul
from typing import Any

from ..families import PointSet, RandomData, point_sets
from ..medoids import Items, verify_kmedoids
from ..terms import Terms
from .kmeans import lattice
from .task import Inputs, Large, Task, Unique

MOST_STEPS = 1_000_000  # in a search of every set of medoids


def for_kmedoids(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        for k in (1, 2, 4) if len(points) < 50 else (3,):
            yield family, [points, rng.distinct_rows(points, k)]
    if terms.metric in ("cosine", "haversine"):  # which need more than one column
        return
    crowded = [[float(i if i < 13 else 10 * i * i)] for i in range(25)]
    yield "slow convergence", [crowded, list(range(13))]  # 12 of the medoids must move
    middle_last = [[float(x)] for x in sorted(range(100), key=lambda x: -abs(x - 49.5))]
    yield "many points", [middle_last, [0]]
    if terms.precision.is_double:
        yield "near ties", [[[0.0], [1.0], [1 + 1.5e-8], [1 + 3e-8], [2.0]], [1]]


def large_for_kmedoids(rng: RandomData, terms: Terms) -> Iterator[Large]:
    for n in 110, 330, 1150, 4400:
        # The best medoids are among the last rows, and every row has a say in which they are.
        sides = [[4.0 * (41 * i // (n - 41)), 8.0 - 16 * (i % 2)] for i in range(n - 41)]
        points, how = _placed(sides + [[4.0 * i, 0.0] for i in range(41)], terms)
        about = f"{n - 41:,} rows at x = 0, 4, ... 160 in order, and y = 8 and -8 in turn; then"
        about += f" one at each x with y = 0{how}; 2 medoids"
        yield Large("many rows", about, [points, [0, n - 42]])
    for k in 10, 30, 90, 270:
        points, how = _placed([[x + i, y] for x, y in lattice(k, 10) for i in range(3)], terms)
        medoids = [3 * j + (0 < j < k - 2) for j in range(k)]
        about = f"{k} copies of 0, 1, 2 on a lattice{how}; a medoid in each, 3 of them off centre"
        yield Large("many clusters", about, [points, medoids])


def _placed(points: PointSet, terms: Terms) -> tuple[PointSet, str]:
    """Points of the plane as input for the metric, and the words for that."""
    if terms.metric == "haversine":
        return [[y / 8, x / 8] for x, y in points], ", in eighths of a degree"
    if terms.metric == "cosine":
        return [[x - 80, y, 100.0] for x, y in points], ", as (x - 80, y, 100)"
    return points, ""


def _medoids_differ(terms: Terms, points: Any, medoids: Any, weights: Any = None) -> bool:
    return len(points) > len(medoids) == len({tuple(points[row]) for row in medoids})


def _judge(answer: Any, terms: Terms, points: Any, medoids: Any, weights: Any = None) -> None:
    items, alternating = Items(terms.space(points), weights), "alternating" in terms.variants
    verify_kmedoids(answer, terms.precision, items, None, len(medoids), alternating)


def _unique(terms: Terms, points: Any, medoids: Any, weights: Any = None) -> Unique | None:
    """Try every set of medoids. Two sets are one swap apart if they share all but one item."""
    items, k = Items(terms.space(points), weights), len(medoids)
    n = len(items.rows)
    if comb(n, k) * n > MOST_STEPS or (k > 1 and "alternating" in terms.variants):
        return None
    distances = {row: items.distances(row) for row in items.rows}
    costs = {
        rows: fsum(map(mul, items.weights, map(min, zip(*map(distances.__getitem__, rows)))))
        for rows in combinations(items.rows, k)
    }
    least: dict[tuple[int, ...], float] = {}
    for rows, cost in costs.items():
        for rest in combinations(rows, k - 1):
            least[rest] = min(cost, least.get(rest, inf))
    share = 1 - 2 * float(terms.precision.rtol)
    best, *others = (
        rows for rows, cost in costs.items()
        if all(least[rest] >= share * cost for rest in combinations(rows, k - 1))
    )  # fmt: skip
    has_copies = any(len(items.copies[row]) > 1 for row in best)
    return None if others or has_copies else Unique(sorted(best))


KMEDOIDS = Task(
    ("points", "medoids"), for_kmedoids, large_for_kmedoids, _medoids_differ, _judge, _unique,
    variants=("alternating",), takes_metric=True, takes_weights=True,
)  # fmt: skip
