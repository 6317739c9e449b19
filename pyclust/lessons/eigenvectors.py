"""The lowest eigenvalues of a large sparse matrix, by subspace iteration with a Chebyshev filter.

A is symmetric, with eigenvalues between 0 and 2, as a normalised Laplacian is. Any vector is a mix
of A's eigenvectors, and multiplying it by a polynomial p(A) scales each of those by p(eigenvalue).
So a p that is large near 0 and small elsewhere leaves mostly the lowest. One vector could find
only one eigenvector of a repeated eigenvalue, so we keep a block of them, with some to spare:

    Rayleigh-Ritz   Make the block V orthonormal. The eigenvalues of the small matrix V'AV are the
                    best estimates that its span allows, and their eigenvectors say how to mix V.
    test            Stop if each wanted pair has a small residual, |Av - value * v|.
    filter          Multiply the block by a Chebyshev polynomial: T0 = 1, T1 = x, and
                    T(m+1) = 2x T(m) - T(m-1). No other that stays within 1 on [-1, 1] grows faster
                    outside it. We map the unwanted eigenvalues, from `cut` to `top`, onto [-1, 1].

A matrix is a list of rows, and a row is a dict from column to value, with the diagonal among them.

>>> ring = [{i: 1, (i - 1) % 60: -0.5, (i + 1) % 60: -0.5} for i in range(60)]
>>> from random import Random
>>> *_, (values, vectors) = subspace_iteration(ring, 3, Random(0).random)
>>> [round(abs(x), 8) for x in values]  # 1 - cos(0), and twice 1 - cos(6 degrees)
[0.0, 0.0054781, 0.0054781]

Cost: for each vector, some 15 / sqrt(gap) products with A, where the gap lies between the last
wanted eigenvalue and the first beyond the block. If that is narrow, the block is made larger.
Source: Rutishauser (1969); Saad, "Numerical methods for large eigenvalue problems", chapters 5 and
7; Jacobi (1846).
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import acosh, atan, ceil, cos, dist, hypot, inf, pi, sin
from operator import mul
from typing import Any

Vector = Sequence[float]
Block = Sequence[Vector]
Sparse = Sequence[dict[int, float]]

TOLERANCE = 1e-7  # for a residual. An eigenvalue's error is at most this, and as a rule far less
GROWTH = 1e5  # the most that a filter may enlarge anything, lest the lowest drown the others
DEGREE = 2000  # the highest for a filter


def dot(u: Vector, v: Vector) -> float:
    return float(sum(map(mul, u, v)))


def times(matrix: Sparse, v: Vector) -> Vector:
    return [sum(map(mul, row.values(), map(v.__getitem__, row))) for row in matrix]


def orthonormal(block: Block) -> Block:
    """Gram-Schmidt: take from each vector its parts along the earlier ones."""
    basis: list[Vector] = []
    for v in block:
        before, length = inf, hypot(*v)
        while basis and length < before / 10:  # if little is left, rounding errors loom large in it
            parts = [dot(u, v) for u in basis]
            v = [x - sum(map(mul, parts, row)) for x, row in zip(v, zip(*basis))]
            before, length = length, hypot(*v)
        basis.append([x / length for x in v])
    return basis


def jacobi(small: Block) -> tuple[Vector, Block]:
    """All the eigenpairs of a small symmetric matrix, lowest first.

    Each rotation of two axes makes one entry 0, until only the diagonal is left.
    """
    a, axes = [list(row) for row in small], range(len(small))
    vectors = [[float(i == j) for j in axes] for i in axes]
    while pairs := [(p, q) for p, q in combinations(axes, 2) if abs(a[p][q]) > 1e-12]:
        for p, q in pairs:
            angle = atan(2 * a[p][q] / gap) / 2 if (gap := a[p][p] - a[q][q]) else pi / 4
            c, s = cos(angle), sin(angle)
            for rows in a, vectors:
                xys = list(zip(rows[p], rows[q]))
                rows[p], rows[q] = [c * x + s * y for x, y in xys], [c * y - s * x for x, y in xys]
            for row in a:
                row[p], row[q] = c * row[p] + s * row[q], c * row[q] - s * row[p]
    order = sorted(axes, key=lambda i: round(a[i][i], 12))  # rounding errors must not decide a tie
    return [a[i][i] for i in order], [vectors[i] for i in order]


def rayleigh_ritz(matrix: Sparse, block: Block) -> tuple[Vector, Block, Vector]:
    """The best eigenvalues and eigenvectors within the block's span, and their residuals."""
    basis = orthonormal(block)
    images = [times(matrix, v) for v in basis]
    lower = [[dot(u, image) for image in images[: i + 1]] for i, u in enumerate(basis)]
    small = [row + [later[i] for later in lower[i + 1 :]] for i, row in enumerate(lower)]  # V'AV
    values, mixes = jacobi(small)
    rows = list(zip(*basis))
    vectors = [[sum(map(mul, mix, row)) for row in rows] for mix in mixes]
    residuals = [dist(times(matrix, v), [own * x for x in v]) for own, v in zip(values, vectors)]
    return values, vectors, residuals


def chebyshev_filter(
    matrix: Sparse, block: Block, middle: float, radius: float, degree: int
) -> Block:
    """T(degree) of (A - middle) / radius, times each vector."""
    filtered = []
    for v in block:
        before: Vector = [0.0] * len(v)
        for m in range(degree):
            factor, terms = (2 if m else 1) / radius, zip(times(matrix, v), v, before)
            before, v = v, [factor * (ax - middle * x) - old for ax, x, old in terms]
        filtered.append(v)
    return filtered


def subspace_iteration(
    matrix: Sparse, count: int, random: Callable[[], float], known: Block = (),
    rayleigh_ritz: Callable[..., Any] = rayleigh_ritz,
    chebyshev_filter: Callable[..., Any] = chebyshev_filter,
) -> Iterator[tuple[Vector, Block]]:  # fmt: skip
    """Yield ever better estimates of the `count` lowest eigenvalues, and their unit eigenvectors.

    `known` are any of those vectors that need no search. Faster steps can be passed in.
    """

    def enlarged(block: Block, size: int) -> Block:
        more = range(len(block), min(size, len(matrix)))
        return [*block, *([random() - 0.5 for _ in matrix] for _ in more)]

    block, rounds = enlarged(known, count + 6 + count // 4), 0
    while True:
        values, block, residuals = rayleigh_ritz(matrix, block)
        yield values[:count], block[:count]
        if (done := next((i for i in range(count) if residuals[i] > TOLERANCE), None)) is None:
            return
        rounds += 1
        cut = max(values[-1], 1.05 * values[count - 1], 1e-9)
        top = max(2, 1.5 * cut)
        middle, radius = (top + cut) / 2, (top - cut) / 2
        degree = ceil(acosh(GROWTH) / acosh(middle / radius))  # T(m) = cosh(m acosh x) beyond 1
        if degree > DEGREE or rounds > 10:  # the gap is narrow
            block = enlarged(block, len(block) + 8)
        filtered = chebyshev_filter(matrix, block[done:], middle, radius, min(degree, DEGREE))
        block = [*block[:done], *filtered]
