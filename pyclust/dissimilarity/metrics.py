"""From whatever a user passes as `metric` to a Measure: a name, a fitted metric or a function."""

from collections.abc import Callable, Iterable
from functools import partial
from math import dist
from typing import Any

from .. import limits
from ..core.checks import Header, Where, as_items, as_points
from ..core.errors import InputError, Place
from ..core.options import as_amount, as_choice
from . import distances
from .gower import Gower
from .measure import Measure
from .scaling import Mahalanobis

Metric = str | Callable[[Any, Any], float]

NAMED: dict[str, Any] = {
    "euclidean": distances.euclidean,
    "squared_euclidean": distances.squared_euclidean,
    "manhattan": distances.manhattan,
    "chebyshev": distances.chebyshev,
    "canberra": distances.canberra,
    "haversine": distances.haversine,
    "cosine_distance": distances.cosine_distance,
    "correlation_distance": distances.correlation_distance,
    "spearman_distance": distances.spearman_distance,
    "hamming": distances.hamming,
    "edit_distance": distances.edit_distance,
    "symmetric_binary": distances.symmetric_binary,
    "asymmetric_binary": distances.asymmetric_binary,
    "simple_matching": distances.simple_matching,
}
NAMED |= {name: NAMED[f"{name}_distance"] for name in ("cosine", "correlation", "spearman")}
NAMED |= {"gower": Gower, "mahalanobis": Mahalanobis}

EUCLIDEAN = Measure(as_points, dist, is_metric=True, name="euclidean")  # math.dist saves a call


def as_measure(metric: Any, data: Iterable[Any]) -> Measure:
    """The measure for a metric. One that learns from data is fitted to `data`."""
    if metric == "minkowski" or metric is distances.minkowski:
        raise InputError("metric minkowski needs its p: pass functools.partial(minkowski, p=3)")
    if metric == "cosine_similarity" or metric is distances.cosine_similarity:
        raise InputError("metric must be a dissimilarity, not cosine_similarity: use 'cosine'")
    function = metric if callable(metric) else NAMED[as_choice(metric, "metric", NAMED)]
    if function is Gower or function is Mahalanobis:
        function = function(data)
    if getattr(function, "func", None) is distances.minkowski and "p" in function.keywords:
        header = Header.of(data, len(as_points(data, "data")[0]))
        return distances.minkowski_measure(header, **function.keywords)
    if function is distances.euclidean:
        return EUCLIDEAN
    if isinstance(measure := getattr(function, "measure", None), Measure):
        return measure
    return own_measure(function)


def own_measure(function: Callable[[Any, Any], float]) -> Measure:
    """The measure for the caller's own function. A prepared item is the item and its name."""
    return Measure(_named_items, partial(_call_checked, function), _plain)


def _named_items(items: Any, name: str, where: Where) -> list[tuple[Any, str | Place]]:
    return [(item, where(i)) for i, item in enumerate(as_items(items, name))]


def _call_checked(function: Callable[[Any, Any], float], x: Any, y: Any) -> float:
    value = 0.0 if x is y else function(x[0], y[0])  # an item is always its own neighbour
    if type(value) is float and 0 <= value <= limits.coordinate:
        return value
    return as_amount(value, f"the metric's value for {x[1]} and {y[1]}", zero=True)


def _plain(named: tuple[Any, str]) -> Any:
    """The item in a form that can be sorted and hashed, if it is a row or a set."""
    item = named[0].tolist() if hasattr(named[0], "tolist") else named[0]
    return tuple(item) if type(item) is list else frozenset(item) if type(item) is set else item
