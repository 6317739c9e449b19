"""--assign: each new row's label, how far it is from its cluster, and whether to trust the label.

A method labels any row, however unlike the fitted ones. So a row is marked as far outside them if

    its distance is over twice that of every fitted row with its label, and twice the usual one, or
    one of its numbers lies outside the fitted range by more than that range's width.
"""

from collections.abc import Callable
from math import dist, inf
from statistics import median
from typing import Any, NamedTuple

from .. import NOISE
from ..core.labels import members
from ..core.results import central_rows
from ..dissimilarity.schema import fit_schema
from ..lessons.kprototypes import KPrototypes
from ..lessons.mahalanobis import Singular, cholesky, mahalanobis
from ..neighbors.balls import Balls
from ..neighbors.inputs import as_space
from ..partition.mixed_points import MixedPoints
from .features import Features
from .fitting import Fit
from .selection import Selection

Distances = Callable[[list[Any], list[int]], list[float]]  # from some items and their labels


class Assigned(NamedTuple):
    """The new rows, and for each of them what was found."""

    table: Selection
    labels: list[int]
    distances: list[float]
    far: list[bool]
    unseen: list[dict[str, Any]]  # the categories that no fitted row has, by column
    meaning: str  # of the distances


def assign(fit: Fit, fitted: Selection, new: Selection) -> Assigned:
    """Label the new rows, and compare them with the fitted ones."""
    features = fit.features
    labels = fit.result.predict(items := features.of(new))
    meaning, measure = _distances(fit)
    distances, limits = measure(items, labels), _limits(fit, features.of(fitted), measure)
    beyond = _out_of_range(features, fitted, new)
    far = [out or d > limits.get(j, limits[None]) for out, d, j in zip(beyond, distances, labels)]
    return Assigned(new, labels, distances, far, _unseen(features, new), meaning)


def _limits(fit: Fit, items: list[Any], measure: Distances) -> dict[int | None, float]:
    """The distance past which a row is far: for each label, and under None for any other."""
    eps = fit.options.get("eps")  # DBSCAN's own clusters lie within it, so only noise is measured
    if edges := getattr(fit.result, "spanning_tree", None):  # HDBSCAN's, within their longest edge
        inner = (length for a, b, length in edges if fit.labels[a] == fit.labels[b] != NOISE)
        eps = max(inner, default=0.0) or None
    rows = [row for row, label in enumerate(fit.labels) if eps is None or label == NOISE]
    labels = [fit.labels[row] for row in rows]
    own = measure([items[row] for row in rows], labels) if rows else []
    usual = eps or median(own)
    limits = {j: 2 * max(usual, *(own[i] for i in part)) for j, part in members(labels).items()}
    return limits | {None: 2 * usual}


def _out_of_range(features: Features, fitted: Selection, new: Selection) -> list[bool]:
    """One wild number can hide among many columns, so each is also looked at alone."""
    ranges = {}
    if features.metric_name not in ("haversine", "precomputed"):
        for u, codes in enumerate(zip(*features.schema.encode(fitted.rows))):
            if span := features.schema.scales[u].span:
                known = [code for code in codes if code is not None]
                ranges[u] = min(known) - span, max(known) + span
    return [
        any(row[u] is not None and not low <= row[u] <= high for u, (low, high) in ranges.items())
        for row in features.schema.encode(new.rows)
    ]


def _unseen(features: Features, new: Selection) -> list[dict[str, Any]]:
    scales = [] if features.are_strings else features.schema.scales
    seen = {u: {None, *features.columns[u]} for u, scale in enumerate(scales) if scale.span is None}
    return [{new.names[u]: row[u] for u in seen if row[u] not in seen[u]} for row in new.rows]


def _distances(fit: Fit) -> tuple[str, Distances]:
    """What the method's own distance from a cluster is called, and how to measure it."""
    result, features = fit.result, fit.features
    if hasattr(result, "covariances"):
        return "Mahalanobis distance to the component's mean", _to_component(result)
    if hasattr(result, "gamma"):
        return "root of the cost to the prototype", _to_prototype(features, result)
    name = features.metric_name.replace("gower", "Gower")
    name += f" distance{' in km' * (name == 'haversine')}"
    word, rows = central_rows(result)
    if rows:
        return f"{name} to the {word}", _to_nearest(features, rows)
    if hasattr(result, "core"):
        return f"{name} to the nearest core row", _to_nearest(features, result.core)
    if hasattr(result, "spanning_tree"):
        clustered = [row for row, label in enumerate(fit.labels) if label != NOISE]
        return f"{name} to the nearest row in a cluster", _to_nearest(features, clustered)
    centers = getattr(result, "prototypes", None) or result.centers
    return f"{name} to the centre", lambda xs, js: [dist(x, centers[j]) for x, j in zip(xs, js)]


def _to_component(mixture: Any) -> Distances:
    """Noise has no mean, so it is measured to the nearest component."""
    try:
        parts = list(zip(mixture.means, map(cholesky, mixture.covariances)))
    except Singular:  # variances too small for a float
        return lambda points, _: [inf] * len(points)

    def distance(point: Any, label: int) -> float:
        own = parts if label == NOISE else [parts[label]]
        return min(mahalanobis([], point, mean, lower) for mean, lower in own)

    return lambda points, labels: list(map(distance, points, labels))


def _to_prototype(features: Features, result: Any) -> Distances:
    coding = MixedPoints(*fit_schema(features.data, features.metric.kinds), result.gamma)
    cost, centers = KPrototypes(coding.split, coding.root_gamma), coding.encode(result.prototypes)
    return lambda xs, js: [cost.root_cost(x, centers[j]) for x, j in zip(coding.encode(xs), js)]


def _to_nearest(features: Features, rows: list[int]) -> Distances:
    """To the nearest of these fitted rows. Buckets are tried until none can be closer."""
    if not rows:
        return lambda items, _: [inf] * len(items)
    space = as_space(features.data, features.metric).for_prediction(rows)
    balls = Balls(space.items, space.measure, inf)

    def distance(item: Any) -> float:
        least = inf
        for lower_bound, bucket in balls.nearest_first(item, 0.0):
            if lower_bound >= least:
                break
            others = [space.items[i] for i in balls.buckets[bucket]]
            least = min(least, *space.distances(item, others))
        return float(least)

    return lambda items, _: list(map(distance, space.prepare(items)))
