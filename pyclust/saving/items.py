"""The fitted items that `predict` measures to, and their metric.

A file holds each item as its metric compares it: a point, a unit vector, a row of codes. What only
makes that faster, such as bits packed into an integer, is made again on loading.
"""

from collections.abc import Callable
from functools import partial
from math import isclose
from operator import getitem
from typing import Any, NamedTuple

from ..core.checks import Header, row_at
from ..core.errors import InputError, brief
from ..dissimilarity.distances import minkowski_measure, with_opposites
from ..dissimilarity.gower import Gower
from ..dissimilarity.measure import Fitted, Measure
from ..dissimilarity.metrics import EUCLIDEAN, NAMED, _named_items, as_measure, own_measure
from ..neighbors.space import Space, _distance_rows
from .agreement import require

BY_ANGLE = ("cosine_distance", "correlation_distance", "spearman_distance")
BINARY = ("symmetric_binary", "asymmetric_binary")
SEQUENCES = ("hamming", "simple_matching", "edit_distance")
FITTED = "a fitted row"  # in a message


class Minkowski(NamedTuple):
    p: float
    weights: list[float]


class Precomputed(NamedTuple):
    size: int  # of the matrix


class OwnMetric(NamedTuple):
    """A function is never saved, but a few of its values are, so that it can be recognised."""

    distances: list[float]  # from the first item to the next few


class Items(NamedTuple):
    metric: Any  # a name, a fitted metric, or one of the three above
    header: Header
    length: int | None  # that a new item must have, unless the metric sees to that
    items: list[Any]

    @classmethod
    def of(cls, space: Space) -> "Items":
        metric, items, length = _metric_of(space), space.items, None
        if isinstance(metric, OwnMetric):
            items = [item for item, _ in items]
        elif isinstance(metric, Gower):
            items = [list(packed[0].codes) for packed in items]
        elif metric in BY_ANGLE:
            items = [list(unit) for unit, _ in items]
        elif metric in BINARY:
            items = [list(map(int, f"{row.ones:0{row.length}b}")) for row in items]
        else:
            items = [list(item) if isinstance(item, tuple) else item for item in items]
        if isinstance(metric, str | Minkowski) and metric != "edit_distance":
            length = len((items or space.example)[0])
        return cls(metric, space.header, length, items)

    def build(self, _: Any) -> Space:
        metric, header, length, items = self
        require(length is None or all(len(item) == length for item in items), "items' lengths")
        if isinstance(metric, OwnMetric):  # whose measure is set by give_metric
            return Space([(item, FITTED) for item in items], EUCLIDEAN, header)
        if isinstance(metric, Precomputed):
            require(all(type(i) is int and 0 <= i < metric.size for i in items), "rows and matrix")
            return Space(items, Measure(partial(_distance_rows, metric.size), getitem), header)
        if isinstance(metric, Gower):
            require(all(len(row) == len(metric.kinds) for row in items), "items and columns")
            items = metric._packed(list(map(tuple, items)), lambda _: FITTED)
            return Space(items, metric.measure, header)
        if isinstance(metric, Minkowski):
            measure = minkowski_measure(Header(length or 0), *metric)
        else:
            require(isinstance(metric, Fitted) or hasattr(NAMED.get(metric), "measure"), "metric")
            measure = as_measure(metric, ())
        # New items are held to the example's length. Every metric that has a length takes this one.
        example: list[Any] = [(1.0,) + (0.0,) * (length - 1)] if length else []
        if items and metric in BINARY + SEQUENCES:
            items = measure.prepare(items, "the saved items", row_at)
            example = items[:1] if metric in SEQUENCES else example
        elif items:
            require({type(x) for item in items for x in item} <= {int, float}, "items and metric")
            items = list(map(tuple, items))
            require(len(set(map(len, items))) == 1, "items' lengths")
        items = with_opposites(items) if metric in BY_ANGLE else items
        return Space(items, measure, header, example)


def _metric_of(space: Space) -> Any:
    measure = space.measure
    prepare: Any = measure.prepare
    if isinstance(owner := getattr(prepare, "__self__", None), Fitted):
        return owner
    if prepare is _named_items:
        return OwnMetric(_first_distances(space))
    if measure.formula is getitem:
        return Precomputed(*prepare.args)
    if measure.name == "minkowski":
        return Minkowski(*measure.settings)
    if measure.name not in NAMED:
        raise InputError("this result's metric cannot be saved: pass it as a plain function")
    return measure.name


def _first_distances(space: Space) -> list[float]:
    return [space.between(0, i) for i in range(1, min(len(space), 4))]


def give_metric(
    waiting: list[tuple[Space, OwnMetric]], metric: Callable[[Any, Any], float] | None, name: str
) -> None:
    """Put the caller's function where it was, if it is needed and seems to be the same."""
    if metric is not None and not waiting:
        raise InputError(f"{name} needs no function of yours: leave out metric")
    for space, saved in waiting:
        if not callable(metric):
            fault = f"{name} was fitted with a function of your own, which a file cannot hold"
            raise InputError(f"{fault}: pass that function as metric, not {brief(metric)}")
        space.measure = own_measure(metric)
        for now, then in zip(_first_distances(space), saved.distances):
            if not isclose(now, then, rel_tol=1e-6, abs_tol=1e-6 * max(saved.distances)):
                raise InputError(
                    f"metric is not the function that {name} was fitted with: it puts two fitted "
                    f"items {now:g} apart, and they were {then:g} apart"
                )
