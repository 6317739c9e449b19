"""Eigenvectors of a symmetric matrix, by power iteration with deflation.

A vector v is an eigenvector of a square matrix A if multiplying it by A only changes its scale:

    A v = value * v

The number `value` is its eigenvalue. A symmetric matrix with n rows has n eigenvectors that are
perpendicular to each other, and every vector is a sum of multiples of them. Spectral clustering
(spectral.py) needs the few that have the lowest eigenvalues. Three ideas lead to them.

Power iteration finds one eigenvector. Take any vector v, and multiply it by A again and again. One
multiplication is a round. In each round, the part of v along each eigenvector is multiplied by that
eigenvector's eigenvalue. The part whose eigenvalue is largest in size (in absolute value) grows
fastest, and soon the other parts do not matter.

Deflation finds the next one. Below, u . v is the dot product, and |v| is the length of v. If u is
an eigenvector of length 1 that we have found already, then in each round we remove the part of v
that lies along u. That part can then never grow, so v turns towards the eigenvector of the next
largest eigenvalue.

    v  becomes  v - (u . v) u

A shift reverses the order, since we want the lowest eigenvalues and not the largest. Add up the
absolute values in each row of A, and let c be the largest of these sums. No entry of A v is larger
in size than c times the largest entry of v, so no eigenvalue is larger in size than c. With I the
identity matrix, we run the iteration on

    B = c I - A

B has the same eigenvectors as A, with the eigenvalues c - value. None of those is negative, and
the largest of them belongs to the lowest eigenvalue of A.

When do we stop? For a vector v of length 1, the best estimate of its eigenvalue is the Rayleigh
quotient. The residual then says how far v is from being an eigenvector:

    value    = v . A v
    residual = |A v - value * v|

For an example, take the matrix with the rows (2, 1) and (1, 2). It has the eigenvector (1, 1) with
the eigenvalue 3, and (1, -1) with the eigenvalue 1. The vector (2, 0) is their sum. So multiplying
it m times gives 3^m (1, 1) + (1, -1), which turns towards (1, 1):

>>> a = [[2, 1], [1, 2]]
>>> v = [2, 0]
>>> for _ in range(4):
...     v = times(a, v)
...     print(v, [round(x, 3) for x in unit(v)])
[4.0, 2.0] [0.894, 0.447]
[10.0, 8.0] [0.781, 0.625]
[28.0, 26.0] [0.733, 0.68]
[82.0, 80.0] [0.716, 0.698]

Deflation takes the part along (1, 1) out of (2, 0), and leaves the other eigenvector:

>>> [round(x, 3) for x in deflate([2, 0], [unit([1, 1])])]
[1.0, -1.0]

Here c is 3, so the shift turns the eigenvalues 3 and 1 into 0 and 2. The lowest now comes first:

>>> for v in lowest_eigenvectors(a, 2):
...     print(round(eigenvalue(a, v), 3), [round(x, 3) for x in v])
1.0 [0.707, -0.707]
3.0 [-0.707, -0.707]

When it fails: in each round, the error is multiplied by the second largest eigenvalue divided by
the largest. If the two are close in size, the error shrinks very slowly. With the eigenvalues 1 and
0.999, the unwanted part is still 90% of the wanted one after 100 rounds:

>>> v = [1, 1]
>>> for _ in range(100):
...     v = times([[1, 0], [0, 0.999]], v)
>>> [round(x, 3) for x in v]
[1.0, 0.905]

We give up after MAX_ROUNDS, and the answer is then a mixture of the eigenvectors whose eigenvalues
are close. Equal eigenvalues do no harm, since any mixture of their eigenvectors is an eigenvector
too. Opposite ones, such as 1 and -1, are never separated, but B has no negative eigenvalue. The
iteration would also miss an eigenvector if the start had no part along it. So each search starts
from a new random vector. Large graphs have many close eigenvalues, so the library uses a faster
relative of this method, called LOBPCG, which improves several vectors together.

Cost: n^2 steps a round. Each digit of accuracy takes about 2.3 (c - value) / gap rounds, where the
gap is the difference between the wanted eigenvalue of A and the next higher one.
Conventions: a matrix is a list of rows. Eigenvectors have length 1. If v is one, so is -v, and the
start decides which we get. TOLERANCE is 1e-10, and MAX_ROUNDS is 10,000.
Source: von Mises and Pollaczek-Geiringer (1929), for power iteration; Saad, Numerical Methods for
Large Eigenvalue Problems (2011), chapter 4.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import dist, fsum, hypot
from operator import mul
from random import Random

Vector = Sequence[float]
Matrix = Sequence[Vector]

TOLERANCE = 1e-10  # Rounding errors keep a residual from reaching exactly 0.
MAX_ROUNDS = 10_000  # Without a limit, two close eigenvalues could take millions of rounds.


def dot(u: Vector, v: Vector) -> float:
    """The dot product u . v, which is u[0] * v[0] + u[1] * v[1] + ..."""
    return fsum(map(mul, u, v))


def times(matrix: Matrix, v: Vector) -> list[float]:
    """The product of a matrix and a vector."""
    return [dot(row, v) for row in matrix]


def unit(v: Vector) -> list[float]:
    """The vector of length 1 that has the direction of v."""
    length = hypot(*v)
    return [x / length for x in v]


def eigenvalue(matrix: Matrix, v: Vector) -> float:
    """The Rayleigh quotient v . A v: the eigenvalue of an eigenvector v of length 1."""
    return dot(v, times(matrix, v))


def deflate(v: Vector, found: Sequence[Vector]) -> list[float]:
    """v without its parts along the vectors in `found`, which are perpendicular and of length 1."""
    for u in found:
        along = dot(u, v)
        v = [x - along * y for x, y in zip(v, u)]
    return list(v)


def eigenvalue_bound(matrix: Matrix) -> float:
    """c: the largest sum of the absolute values in one row."""
    return max(fsum(abs(x) for x in row) for row in matrix)


def shifted(matrix: Matrix, c: float) -> Matrix:
    """B = c I - A."""
    b = [[-x for x in row] for row in matrix]
    for i in range(len(b)):
        b[i][i] += c
    return b


def power_iteration(matrix: Matrix, start: Vector, found: Sequence[Vector] = ()) -> list[float]:
    """Of the eigenvectors perpendicular to `found`, the one whose eigenvalue is largest in size.

    At first, v is the start, deflated and scaled to length 1. Each round multiplies v by the matrix
    and deflates the product. If the residual, worked out from that product, is at most TOLERANCE
    times the matrix's eigenvalue_bound, then v is the answer. Otherwise the product, scaled to
    length 1, is the next v. After MAX_ROUNDS rounds, the latest v is the answer.
    """
    small_enough = TOLERANCE * eigenvalue_bound(matrix)
    v = unit(deflate(start, found))
    for _ in range(MAX_ROUNDS):
        product = deflate(times(matrix, v), found)
        value = dot(v, product)
        residual = dist(product, [value * x for x in v])
        if residual <= small_enough:
            break
        v = unit(product)
    return v


def lowest_eigenvectors(matrix: Matrix, count: int, seed: int = 0) -> list[list[float]]:
    """The eigenvectors of a symmetric matrix for its `count` lowest eigenvalues, the lowest first.

    Each is found by power iteration on B, with deflation by those before it. Each entry of each
    start is random() - 0.5, and all are drawn in order from one random.Random(seed).
    """
    b = shifted(matrix, eigenvalue_bound(matrix))
    draws = Random(seed)
    found: list[list[float]] = []
    for _ in range(count):
        start = [draws.random() - 0.5 for _ in matrix]
        found.append(power_iteration(b, start, found))
    return found
