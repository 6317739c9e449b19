"""Every distance, straight from its definition, on decimals.

>>> euclidean([Decimal(0), Decimal(0)], [Decimal(3), Decimal(4)])
Decimal('5')

Where a distance is undefined, as the cosine is for a zero vector, it raises an ArithmeticError.
"""

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import lru_cache
from math import atan2
from typing import Any

from .precision import Matrix, Vector, average, length, many_digits, mean_of, total

PI = Decimal("3.14159265358979323846264338327950288419716939937510582097494")
EARTH_RADIUS = Decimal("6371.0088")


def squared_euclidean(x: Vector, y: Vector) -> Decimal:
    return total((a - b) * (a - b) for a, b in zip(x, y))


def euclidean(x: Vector, y: Vector) -> Decimal:
    return squared_euclidean(x, y).sqrt()


def manhattan(x: Vector, y: Vector) -> Decimal:
    return total(abs(a - b) for a, b in zip(x, y))


def chebyshev(x: Vector, y: Vector) -> Decimal:
    return max(abs(a - b) for a, b in zip(x, y))


def minkowski(x: Vector, y: Vector, p: Decimal) -> Decimal:
    return total(abs(a - b) ** p for a, b in zip(x, y)) ** (1 / p)


def canberra(x: Vector, y: Vector) -> Decimal:
    return total(abs(a - b) / (abs(a) + abs(b)) for a, b in zip(x, y) if a or b)


def cosine_similarity(x: Vector, y: Vector) -> Decimal:
    return total(a * b for a, b in zip(x, y)) / (length(x) * length(y))


def cosine_distance(x: Vector, y: Vector) -> Decimal:
    return abs(round(1 - cosine_similarity(x, y), 50))  # so that parallel vectors are 0 apart


def correlation_distance(x: Vector, y: Vector) -> Decimal:
    mean_x, mean_y = average(x), average(y)
    return cosine_distance([a - mean_x for a in x], [b - mean_y for b in y])


def haversine(x: Vector, y: Vector) -> Decimal:
    """From the angle between two unit vectors. Only atan2 is in floats, and it loses little."""
    u, v = (
        [_sine(90 - lat) * _sine(90 - lon), _sine(90 - lat) * _sine(lon), _sine(lat)]
        for lat, lon in (x, y)
    )
    chord, other_chord = round(euclidean(u, v), 45), euclidean(u, [-c for c in v])
    return 2 * Decimal(atan2(chord, other_chord)) * EARTH_RADIUS


@lru_cache(maxsize=4096)  # each place is measured from many others
def _sine(degrees: Decimal) -> Decimal:
    """Taylor's series."""
    with many_digits():
        angle = term = result = degrees * PI / 180
        for n in range(3, 120, 2):
            term *= -angle * angle / (n * (n - 1))
            result += term
    return result


def hamming(x: Sequence[Any], y: Sequence[Any]) -> Decimal:
    return Decimal(len([a for a, b in zip(x, y) if a != b]))


def simple_matching(x: Sequence[Any], y: Sequence[Any]) -> Decimal:
    return hamming(x, y) / len(x)


def asymmetric_binary(x: Vector, y: Vector) -> Decimal:
    return hamming(x, y) / len([a for a, b in zip(x, y) if a or b])


def edit_distance(x: Sequence[Any], y: Sequence[Any]) -> Decimal:
    """edits[i][j] is the distance between the first i items of x and the first j of y."""
    edits = [[i + j for j in range(len(y) + 1)] for i in range(len(x) + 1)]  # right if i or j is 0
    for i, a in enumerate(x):
        for j, b in enumerate(y):
            change = edits[i][j] + (a != b)
            edits[i + 1][j + 1] = min(change, edits[i][j + 1] + 1, edits[i + 1][j] + 1)
    return Decimal(edits[-1][-1])


def gower(rows: list[list[Any]], x: list[Any], y: list[Any]) -> Decimal:
    """For numbers, strings and None, with the ranges of `rows`."""
    terms = []
    for column, a, b in zip(zip(*rows), x, y):
        if isinstance(a, str) and b is not None:
            terms.append(Decimal(a != b))
        elif a is not None and b is not None:
            known = [cell for cell in column if cell is not None]
            terms.append(abs(a - b) / (max(known) - min(known)))
    return average(terms)


def mahalanobis(points: Matrix, x: Vector, y: Vector) -> Decimal:
    """With the covariance of `points`, divided by n - 1."""
    difference = [a - b for a, b in zip(x, y)]
    scatter = scatter_matrix(points, [Decimal(1)] * len(points), mean_of(points))
    inverse, _ = inverted([[cell / (len(points) - 1) for cell in row] for row in scatter])
    return quadratic_form(inverse, difference).sqrt()


def vdm(values: list[Any], groups: list[Any], a: Any, b: Any) -> Decimal:
    """The value difference metric, with p = 2."""
    pairs = list(zip(values, groups))
    given_a, given_b = (
        [Decimal(pairs.count((value, group))) / values.count(value) for group in set(groups)]
        for value in (a, b)
    )
    return squared_euclidean(given_a, given_b)


def scatter_matrix(points: Matrix, weights: Vector, center: Vector) -> Matrix:
    """The weighted sum of (x - center)(x - center)'."""
    offsets = [[x - c for x in column] for column, c in zip(zip(*points), center)]
    return [[total(w * a * b for w, a, b in zip(weights, u, v)) for v in offsets] for u in offsets]


def inverted(matrix: Matrix) -> tuple[Matrix, Decimal]:
    """The inverse and determinant of a positive definite matrix, by Gauss and Jordan."""
    size, determinant = len(matrix), Decimal(1)
    rows = [[*row, *(Decimal(u == v) for v in range(size))] for u, row in enumerate(matrix)]
    for u in range(size):
        if (pivot := rows[u][u]) <= abs(matrix[u][u]) * Decimal("1e-40"):
            raise ArithmeticError("not positive definite")
        determinant *= pivot
        pivot_row = [cell / pivot for cell in rows[u]]
        rows = [[cell - row[u] * x for cell, x in zip(row, pivot_row)] for row in rows]
        rows[u] = pivot_row
    return [row[size:] for row in rows], determinant


def quadratic_form(matrix: Matrix, x: Vector) -> Decimal:
    """x' A x, for the matrix A."""
    return total(a * cell * b for a, row in zip(x, matrix) for cell, b in zip(row, x))


_FUNCTIONS: list[Callable[[Any, Any], Decimal]] = [
    *(euclidean, squared_euclidean, manhattan, chebyshev, canberra, haversine),
    *(cosine_similarity, cosine_distance, correlation_distance),
    *(hamming, edit_distance, simple_matching, asymmetric_binary),
]
DISTANCES = {f.__name__: f for f in _FUNCTIONS} | {"symmetric_binary": simple_matching}
