"""The k nearest neighbours of every item.

Try the leaves of a tree nearest first, and keep the k nearest items so far. Once the next leaf is
farther off than the kth of them, nothing can improve. The items of one leaf have much the same
neighbours, so they share one walk of the tree. That is a k-d tree (kdtree.py) for Euclidean
distance in few columns and for measures that have chords, and otherwise a ball tree (balls.py).

>>> from ..dissimilarity.metrics import EUCLIDEAN
>>> k_distances([(0,), (1,), (3,), (9,)], EUCLIDEAN, 2)
[1.0, 1.0, 2.0, 6.0]

Cost: about n (k + log n) in few columns. In many, it comes close to all n^2 distances.
Source: Friedman, Bentley and Finkel, "An algorithm for finding best matches in logarithmic expected
time" (1977).
"""

from bisect import bisect
from collections.abc import Iterator
from itertools import repeat, tee
from math import dist, inf
from typing import Any

from ..dissimilarity.measure import Measure
from .balls import Balls
from .kdtree import LEAF, KDTree
from .search import Found

COLUMNS = 16  # in more, a ball tree does as well for Euclidean distance


def k_nearest(items: list[Any], measure: Measure, k: int) -> Iterator[tuple[int, Found]]:
    """Each row with its k nearest. Ties go to the lowest rows."""
    if measure.chords or (measure.formula is dist and len(items[0]) <= COLUMNS):
        return in_kd_tree(KDTree(items, measure), k)
    return _in_balls(items, measure, k)


def k_distances(items: list[Any], measure: Measure, k: int) -> list[float]:
    """From each item to its kth nearest."""
    distances = {row: float(found[-1][0]) for row, found in k_nearest(items, measure, k)}
    return [distances[row] for row in range(len(items))]


def in_kd_tree(tree: KDTree, k: int) -> Iterator[tuple[int, Found]]:
    """Chords find the candidates, and the measure ranks them."""
    for leaf in tree.leaves:
        for row, found in _shortest_chords(tree, leaf, min(k, len(tree.items))).items():
            if tree.measure.formula is not dist:
                rows = [other for _, other in found]
                others = [tree.items[other] for other in rows]
                found = sorted(zip(tree.measure.distances(tree.items[row], others), rows))
            yield row, found[:k]


def _shortest_chords(tree: KDTree, leaf: int, k: int) -> dict[int, Found]:
    """For each row of a leaf, its k shortest chords and any that nearly tie with them.

    Candidates come in growing batches, sorted by distance from the leaf's centre c. Whatever is
    within r of x is within d(x, c) + r of c, so each row needs only a batch's beginning.
    """
    points, own = tree.points, tree.rows[leaf]
    center = tuple([sum(xs) / len(own) for xs in zip(*[points[row] for row in own])])
    found: dict[int, Found] = {row: [] for row in own}
    reaches = dict.fromkeys(own, inf)  # how far off a row's neighbours can be
    farthest, size = inf, 2 * k + LEAF // 2
    walk = tree.nearest_first(own, lambda gap, _: gap <= farthest)
    for gap, first in walk:
        rows = list(tree.rows[first])
        while len(rows) < size and (step := next(walk, None)):
            rows += tree.rows[step[1]]
        from_center = {row: dist(center, points[row]) for row in rows}
        rows.sort(key=from_center.__getitem__)
        batch = [points[row] for row in rows]
        for row, reach in reaches.items():
            if reach < gap:
                continue
            limit = tree.widened(dist(points[row], center) + reach)
            end = bisect(rows, limit, key=from_center.__getitem__)
            chords = list(map(dist, repeat(points[row], end), batch))
            if reach == inf:
                reach = tree.widened(sorted(chords)[k - 1])
            if close := [(chord, other) for chord, other in zip(chords, rows) if chord <= reach]:
                ranked = sorted(found[row] + close)
                reaches[row] = reach = tree.widened(ranked[k - 1][0])
                found[row] = ranked[: bisect(ranked, (reach, inf))]
        farthest, size = max(reaches.values()), 4 * size
    return found


def _in_balls(items: list[Any], measure: Measure, k: int) -> Iterator[tuple[int, Found]]:
    """The triangle inequality rules buckets out, if the measure obeys it."""
    balls = Balls(items, measure, inf)
    contents = [[items[row] for row in rows] for rows in balls.buckets]
    for own, rows in enumerate(balls.buckets):
        walks = tee(balls.nearest_first(balls.centers[own], balls.radii[own]), len(rows))
        for row, item, walk in zip(rows, contents[own], walks):
            found, worst = Found(), inf
            for lower_bound, bucket in walk:
                if lower_bound > worst:
                    break
                if balls.lower_bound(item, bucket) <= worst:
                    distances = list(measure.distances(item, contents[bucket]))
                    if min(distances) <= worst:
                        found += [p for p in zip(distances, balls.buckets[bucket]) if p[0] <= worst]
                        found = sorted(found)[:k]
                        worst = found[-1][0] if len(found) == k else inf
            yield row, found
