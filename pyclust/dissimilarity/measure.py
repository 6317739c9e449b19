"""A dissimilarity in two parts: prepare each item once, then apply a bare formula to any pair.

A user who calls manhattan(x, y) wants x and y checked. A method that needs a million distances
wants each row checked once. A Measure serves both from one formula.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from typing import Any, NamedTuple

from ..core.checks import PAIR, Point, Where

Prepare = Callable[[Any, str, Where], list[Any]]  # (items, their name, how to name one) -> items


class Chords(NamedTuple):
    """A dissimilarity that is an increasing function of Euclidean distance, after a map.

    The cosine is one of unit vectors, and haversine one of points on a sphere. Such a dissimilarity
    can use whatever serves Euclidean distance: the grid, the trees and the matrix product. Chords
    only rule candidates out, and the dissimilarity itself decides those within the margin.
    """

    point: Callable[[Any], Point]  # from a prepared item
    length: Callable[[float], float]  # from a dissimilarity to the chord that has it
    error: float = 0.0  # the most that the map's rounding can add to a chord or take from it


class Measure(NamedTuple):
    """How to prepare items, and the formula for two prepared ones."""

    prepare: Prepare
    formula: Callable[[Any, Any], float]
    key: Callable[[Any], Any] | None = None  # what to sort a prepared item by, if not itself
    bulk: Callable[[Any, Sequence[Any]], Iterable[float]] | None = None  # a faster way to many
    is_metric: bool = False  # a search may rely on the triangle inequality
    chords: Chords | None = None
    name: str = ""  # of a built-in formula, by which arrays/ knows it
    settings: Sequence[Any] = ()  # of that formula, such as Minkowski's p and weights

    def distances(self, item: Any, others: Sequence[Any]) -> Iterable[float]:
        """From one prepared item to many."""
        return self.bulk(item, others) if self.bulk else map(self.formula, repeat(item), others)


class Fitted:
    """A dissimilarity that learns from data, such as Gower's. It is called like a function."""

    measure: Measure

    def __call__(self, x: Any, y: Any) -> float:
        return self.measure.formula(*self.measure.prepare([x, y], "x and y", PAIR))
