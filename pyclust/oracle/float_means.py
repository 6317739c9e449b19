"""Weighted means in floats, for the checks that need thousands of them.

Decimals would be too slow there. A mean from here is off by about two ulps of the coordinates,
which is less than the error that is allowed to the code under test.

>>> weighted_mean([[0.0, 1.0], [4.0, 1.0]], [3.0, 1.0])
(1.0, 1.0)
"""

from collections.abc import Sequence
from math import fsum
from operator import mul

from ..core.checks import Point
from .precision import Precision, exact, many_digits

FloatRows = Sequence[Sequence[float]]


def weighted_mean(points: FloatRows, weights: Sequence[float]) -> Point:
    """The weights must not all be 0."""
    total_weight = fsum(weights)
    return tuple(fsum(map(mul, weights, column)) / total_weight for column in zip(*points))


def plain_mean(points: FloatRows) -> Point:
    return tuple(fsum(column) / len(points) for column in zip(*points))


def mean_error(points: FloatRows, precision: Precision) -> float:
    """How far rounding may move a mean of these points, in the code under test."""
    with many_digits():
        return float(precision.mean_error(exact(points)))
