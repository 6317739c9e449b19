"""Mahalanobis distance: Euclidean distance with the units and the correlations taken out.

If two columns measure much the same thing, Euclidean distance counts that thing twice. With S
the covariance matrix of the data,

    d(x, y) = sqrt((x - y)' S^-1 (x - y))

counts a step along the data's long axis as short, and the same step across it as long. Write
S = L L', with L lower triangular (Cholesky). Then d is the length of the z that solves
L z = x - y, so no inverse is needed. It is also the plain distance between L^-1 x and L^-1 y, so
for many distances each point need be transformed only once.

>>> points = [(2, 2), (-2, -2), (1, -1), (-1, 1)]
>>> round(mahalanobis(points, (0, 0), (1, 1)), 3), round(mahalanobis(points, (0, 0), (1, -1)), 3)
(0.612, 1.225)

It is a metric.

Cost: n d^2 steps for S, then d^2 for each z.
Conventions: the covariance divides by n - 1. A constant or redundant column is an error.
Source: Mahalanobis (1936).
"""

from collections.abc import Sequence
from math import fsum, hypot, sqrt
from operator import mul, sub

Vector = Sequence[float]
Matrix = Sequence[Vector]


class Singular(ArithmeticError):
    """A matrix has no inverse. The argument is the first column that shows it."""


def dot(x: Vector, y: Vector) -> float:
    """The sum of products."""
    return fsum(map(mul, x, y))


def covariance(points: Matrix) -> Matrix:
    """S, as far as its diagonal. The rest is the mirror image."""
    columns: Matrix = list(zip(*points))
    for _ in range(2):  # the second pass takes off what rounding left of the means
        means = [fsum(column) / len(column) for column in columns]
        columns = [[x - mean for x in column] for column, mean in zip(columns, means)]
    divisor = max(len(points) - 1, 1)
    return [[dot(a, b) / divisor for b in columns[: u + 1]] for u, a in enumerate(columns)]


def solve_lower(lower: Matrix, target: Vector) -> list[float]:
    """The z for which L z = target, found from the top row down."""
    z: list[float] = []
    for row, value in zip(lower, target):
        z.append((value - dot(row, z)) / row[-1])
    return z


def cholesky(matrix: Matrix) -> list[list[float]]:
    """The lower triangle L for which L L' is the matrix: its square root, in a sense.

    >>> cholesky([[4, 2], [2, 10]])
    [[2.0], [1.0, 3.0]]
    """
    lower: list[list[float]] = []
    doubts: list[float] = []  # for each column, the share of its `rest` that may be rounding
    for u, row in enumerate(matrix):
        left = solve_lower(lower, row)
        rest = row[u] - dot(left, left)  # the variance that earlier columns do not explain
        rounding = max([1e-14 * abs(row[u]), *(x * x * doubt for x, doubt in zip(left, doubts))])
        if not rest > rounding:
            raise Singular(u)
        doubts.append(rounding / rest)
        lower.append([*left, sqrt(rest)])
    return lower


def mahalanobis(points: Matrix, x: Vector, y: Vector, lower: Matrix = ()) -> float:
    """d(x, y) under the covariance of the points. Pass L as `lower` if it is known already."""
    return hypot(*solve_lower(lower or cholesky(covariance(points)), list(map(sub, x, y))))
