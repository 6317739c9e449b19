"""The k nearest neighbours of every item."""

from collections.abc import Iterator
from itertools import tee
from math import inf
from typing import Any

from ..dissimilarity.measure import Measure
from .balls import Balls
from .search import Found


def k_nearest(items: list[Any], measure: Measure, k: int) -> Iterator[tuple[int, Found]]:
    """Each row with its k nearest. Buckets are tried nearest first, until none can be closer."""
    balls = Balls(items, measure, inf)
    contents = [[items[row] for row in rows] for rows in balls.buckets]
    for own, rows in enumerate(balls.buckets):  # a bucket's items share one walk of the tree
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


def k_distances(items: list[Any], measure: Measure, k: int) -> list[float]:
    """From each item to its kth nearest."""
    distances = {row: float(found[-1][0]) for row, found in k_nearest(items, measure, k)}
    return [distances[row] for row in range(len(items))]
