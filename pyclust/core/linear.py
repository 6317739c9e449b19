"""Small linear algebra on lists: enough for a few dozen columns, and no more."""

from math import hypot
from typing import TypeVar

from ..lessons.mahalanobis import Matrix, dot
from .draws import Draws

T = TypeVar("T")


def gram(vectors: Matrix) -> list[list[float]]:
    """The dot product of every two vectors. For centred columns: n times their covariance."""
    return mirrored([[dot(u, v) for v in vectors[: i + 1]] for i, u in enumerate(vectors)])


def mirrored(lower: list[list[T]]) -> list[list[T]]:
    """The symmetric matrix that has this lower triangle."""
    return [row + [later[i] for later in lower[i + 1 :]] for i, row in enumerate(lower)]


def principal_axes(columns: Matrix, count: int, rounds: int = 500) -> list[list[float]]:
    """The perpendicular directions along which centred columns vary most, as unit vectors.

    Multiplying a vector by the covariance matrix again and again turns it towards the widest
    direction (power iteration). Keeping it clear of the axes already found gives the next.
    An axis is all 0 if no variance is left for it.

    >>> [round(x, 6) for x in principal_axes([[-3, 0, 3], [-4, 0, 4]], 1)[0]]
    [0.6, 0.8]
    """
    size = max(hypot(*column) for column in columns) or 1.0
    columns = [[x / size for x in column] for column in columns]
    rows = list(zip(*columns))
    factors: list[Matrix] = [gram(columns)] if len(columns) <= len(rows) else [rows, columns]
    axes: list[list[float]] = []
    draws = Draws(0)
    for _ in range(count):
        axis = draws.shares(len(columns))
        for _ in range(rounds):
            previous = axis
            for factor in factors:
                axis = [dot(row, axis) for row in factor]
            axis = _perpendicular(axis, axes)
            if abs(dot(axis, previous) - 1) < 1e-15 or not any(axis):
                break
        sign = -1 if max(axis, key=abs) < 0 else 1
        axes.append([sign * x for x in axis])
    return axes


def _perpendicular(vector: list[float], axes: Matrix) -> list[float]:
    """The unit vector along the part of `vector` that is clear of the axes, or zeros."""
    before = hypot(*vector)
    for axis in [*axes, *axes]:  # the second pass removes what rounding left of the first
        along = dot(vector, axis)
        vector = [x - along * a for x, a in zip(vector, axis)]
    length = hypot(*vector)
    return [x / length if length > 1e-14 * before else 0.0 for x in vector]
