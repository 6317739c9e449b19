"""Choosing eps when none is given.

The knee of the k-distances (lessons/k_distances.py) tends to be a little small, so that the thin
parts of a cluster come off as fragments. So we widen it by a tenth at a time, until two more tenths
leave the labels as good as unchanged. We stop short of where nearly all rows are one cluster.
"""

from collections import Counter
from decimal import Context, Decimal
from functools import cache
from typing import Any

from .. import NOISE, InputError, adjusted_rand, dbscan, k_distances, knee
from ..core.options import as_integer

WIDENINGS = 6
STABLE = 0.95  # an adjusted Rand index


def choose_eps(data: Any, min_points: int, metric: Any, xp: Any) -> float:
    k = max(2, as_integer(min_points, "min_points"))
    distances = k_distances(data, k, metric=metric, xp=xp)
    if not any(distances):
        raise InputError("every row has copies, so the k-distances have no knee: pass --eps")
    start = knee(distances) or min(filter(None, distances))
    radii = [_just_above(start * 1.1**i) for i in range(WIDENINGS + 2)]
    labels = cache(lambda i: dbscan(data, radii[i], min_points, metric=metric, xp=xp).labels)
    agreement = {}
    for i in range(WIDENINGS):
        sizes = Counter(label for label in labels(i + 1) if label != NOISE).values()
        if len(sizes) < 2 or max(sizes) > 0.9 * len(distances):
            break
        agreement[radii[i]] = adjusted_rand(labels(i), labels(i + 2))
        if agreement[radii[i]] >= STABLE:
            break
    return max(agreement, key=agreement.__getitem__, default=radii[0])


def _just_above(distance: float) -> float:
    """The next number of four digits. At the very distance of a pair, rounding would decide."""
    return float(Context(prec=4).next_plus(Decimal(f"{distance:.10g}")))
