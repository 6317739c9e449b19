"""Exact distances between the items of one check.

A named metric is worked out from its definition. A DistanceMatrix, a fitted metric or a user's
own function has no other definition, so its values are taken to be exact.
"""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from math import gcd
from typing import Any

from ..core.checks import as_list, as_points
from ..core.linear import mirrored
from ..dissimilarity.metrics import NAMED, Metric
from ..neighbors.inputs import Data, as_space
from .exact_distances import DISTANCES
from .precision import ZERO, Precision, exact

NOT_NUMERIC = ("hamming", "edit_distance", "simple_matching")
POWERS = {"euclidean": 2, "squared_euclidean": 2, "manhattan": 1, "chebyshev": 1}


class ExactSpace:
    """`name` is the metric's, if it is in DISTANCES. `points` are numeric items, as decimals."""

    def __init__(self, data: Data, metric: Metric, all_pairs: bool = False) -> None:
        rows: Any = as_list(data, "data") if isinstance(data, Iterator) else data  # read twice
        self.floats = as_space(rows, metric, all_pairs=all_pairs)
        function: Any = NAMED.get(metric) if isinstance(metric, str) else metric
        known = any(function is named for named in NAMED.values()) and not self.floats.source
        self.name = function.__name__ if known and function.__name__ in DISTANCES else ""
        is_numeric = self.name and self.name not in NOT_NUMERIC
        self.points = exact(as_points(rows)) if is_numeric else []

    def __len__(self) -> int:
        return len(self.floats)

    def between(self, i: int, j: int) -> Decimal:
        """The distance between two items."""
        items = self.points or self.floats.items
        if i == j or (self.name and items[i] == items[j]):
            return ZERO
        if self.name:
            return DISTANCES[self.name](items[i], items[j])
        return Decimal(self.floats.measure.formula(items[i], items[j]))

    def matrix(self) -> list[list[Decimal]]:
        """The square matrix of all the distances."""
        return mirrored([[self.between(i, j) for j in range(i + 1)] for i in range(len(self))])

    def is_exact(self, i: int, j: int, precision: Precision) -> bool:
        """Would floats give this distance with no rounding, whatever the order of the sum?"""
        if self.name not in POWERS:
            return self.name in ("", "hamming", "edit_distance")
        gaps = [abs(Fraction(a) - Fraction(b)) for a, b in zip(self.points[i], self.points[j])]
        terms = [gap ** POWERS[self.name] for gap in gaps]
        denominator = max(term.denominator for term in terms)
        integers = [int(term * denominator) for term in terms]
        lowest_bit = gcd(*integers) & -gcd(*integers)
        return sum(integers) <= lowest_bit << precision.bits
