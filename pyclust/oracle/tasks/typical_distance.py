"""A length that suits a set of points, from which a case takes its gamma or its bandwidth.

>>> typical_distance([[0, 0], [0, 0], [3, 4], [30, 40]], quantile=0.1)
5.0
"""

from itertools import combinations
from math import fsum, sqrt

from ..families import PointSet


def typical_distance(points: PointSet, quantile: float) -> float:
    """The distance that this share of the pairs are within. Pairs of copies are left out.

    math.dist is not used, because its last digit depends on the version of Python.
    """
    squares = []
    for x, y in combinations(points, 2):
        if x != y:
            squares.append(fsum((a - b) * (a - b) for a, b in zip(x, y)))
    squares.sort()
    return sqrt(squares[int(quantile * len(squares))])
