"""Distances between points.

Most belong to one family, Minkowski's, which takes the gap in each column and combines them:

    d(x, y) = (sum over columns u of w_u |x_u - y_u|^p) ^ (1/p)

The weights w_u are usually all 1. The larger p is, the more the largest gap decides: p = 1 adds
the gaps, p = 2 is the straight line, and p = infinity keeps only the largest.

>>> x, y = (1, 2), (4, 6)
>>> manhattan(x, y), euclidean(x, y), chebyshev(x, y), minkowski((0, 0), (300, 400), p=200)
(7.0, 5.0, 4.0, 400.0)

A dissimilarity d is a metric if, for all x, y and z (Zhou, 9.14 to 9.17):

    d(x, y) >= 0
    d(x, y) = 0 exactly when x = y
    d(x, y) = d(y, x)
    d(x, z) <= d(x, y) + d(y, z)       the triangle inequality

Every formula here subtracts first. The tempting |x|^2 - 2 x.y + |y|^2 subtracts last, and for two
timestamps the answer drowns in the rounding of the squares.

Cost: one pass over the columns.
Source: Zhou, section 9.3; Han, Kamber and Pei, section 2.4.4.
"""

from collections.abc import Sequence
from math import fsum, hypot, inf, sqrt
from operator import sub

Point = Sequence[float]


def euclidean(x: Point, y: Point) -> float:
    """The straight-line distance, sqrt(sum of (x_u - y_u)^2), which math.dist also gives."""
    return hypot(*map(sub, x, y))


def squared_euclidean(x: Point, y: Point) -> float:
    """The sum of squared gaps. Not a metric: from 0 to 2 is 4, but by way of 1 it is 1 + 1."""
    return fsum([gap * gap for gap in map(sub, x, y)])


def manhattan(x: Point, y: Point) -> float:
    """The sum of the gaps, as when walking round city blocks. A metric."""
    return fsum(map(abs, map(sub, x, y)))


def chebyshev(x: Point, y: Point) -> float:
    """The largest gap. A metric."""
    return float(max(map(abs, map(sub, x, y))))


def minkowski(x: Point, y: Point, p: float, weights: Sequence[float] = ()) -> float:
    """The general formula. A metric if p >= 1 and no weight is 0."""
    terms = [(w, abs(a - b)) for w, a, b in zip(weights or [1] * len(x), x, y) if w]
    largest = max([gap for _, gap in terms])
    if p == inf or largest == 0:
        return largest
    if p == 1:  # these two need no powers, which would add rounding
        return fsum([w * gap for w, gap in terms])
    if p == 2:
        return hypot(*[sqrt(w) * gap for w, gap in terms])
    # 400^200 overflows and 0.004^200 vanishes. As shares of the largest gap, neither does.
    return float(largest * fsum([w * (gap / largest) ** p for w, gap in terms]) ** (1 / p))


def canberra(x: Point, y: Point) -> float:
    """The sum of |x_u - y_u| / (|x_u| + |y_u|), in which two zeros add nothing. A metric.

    Each gap counts in proportion to the size of its values, which suits counts.

    >>> canberra((1, 0, 100), (3, 0, 300))
    1.0
    """
    return fsum([abs(a - b) / (abs(a) + abs(b)) for a, b in zip(x, y) if a != b])
