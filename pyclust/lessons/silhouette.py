"""The silhouette: is each item nearer to its own cluster than to the next one?

    a = the item's mean distance to the other members of its cluster
    b = its mean distance to the members of another cluster, for the nearest such cluster
    s = (b - a) / max(a, b)

s is near 1 for an item that is well placed, near 0 for one between two clusters, and negative
for one that would be better off next door. The index is the mean of s. As a rule of thumb,
over 0.5 is clear structure and under 0.25 is little or none.

>>> silhouette_samples([[0], [2], [10]], [0, 0, 1])
[0.8, 0.75, 0.0]

Cost: n^2 distances, in memory that grows only with n.
Conventions: an item alone in its cluster scores 0, and so does one with a = b = 0.
Source: Rousseeuw, "Silhouettes" (1987); Han, Kamber and Pei, section 10.6.3.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import dist, fsum
from typing import Any

Distance = Callable[[Any, Any], float]


def mean_distances(
    points: Sequence[Any], labels: Sequence[Any], distance: Distance
) -> Iterator[tuple[float | None, float]]:
    """a and b for each item. One that is alone has no a."""
    clusters: dict[Any, list[Any]] = {label: [] for label in labels}
    for point, label in zip(points, labels):
        clusters[label].append(point)
    for point, own in zip(points, labels):
        totals = {j: fsum(distance(point, other) for other in clusters[j]) for j in clusters}
        companions = len(clusters[own]) - 1
        a = totals[own] / companions if companions else None
        b = min(totals[j] / len(clusters[j]) for j in clusters if j != own)
        yield a, b


def silhouette_samples(
    points: Sequence[Any], labels: Sequence[Any], distance: Distance = dist,
    mean_distances: Callable[..., Iterable[tuple[float | None, float]]] = mean_distances,
) -> list[float]:  # fmt: skip
    """s for each item."""
    means = mean_distances(points, labels, distance)
    return [0.0 if a is None or a == b else (b - a) / max(a, b) for a, b in means]


def silhouette(points: Sequence[Any], labels: Sequence[Any], **options: Any) -> float:
    """The mean of s, from -1 to 1. It takes the same options."""
    return fsum(silhouette_samples(points, labels, **options)) / len(points)
