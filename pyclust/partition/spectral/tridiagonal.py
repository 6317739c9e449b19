"""All the eigenvalues and eigenvectors of a small symmetric matrix, by the QR algorithm.

Turning or reflecting the coordinate axes changes a matrix, but not its eigenvalues. We do so until
the matrix is diagonal. The diagonal then holds the eigenvalues, and the axes are the eigenvectors.

    1. One reflection for each row makes the matrix tridiagonal: all is 0 but the diagonal and the
       entries beside it.
    2. A sweep of rotations keeps that form, and makes the last entry beside the diagonal much
       smaller. After about two sweeps it is negligible, and we go on without the last row.

>>> values, vectors = eigenpairs([[2, 1], [1, 2]])
>>> [round(x, 6) for x in values], [round(abs(x), 3) for x in vectors[0]]
([1.0, 3.0], [0.707, 0.707])

Source: Golub and Van Loan, Matrix Computations, section 8.3.
"""

from collections.abc import Sequence
from math import atan2, copysign, cos, hypot, sin
from operator import mul

Square = list[list[float]]

# An entry this small counts as 0. It is a few times the rounding error of a number up to 2, which
# our eigenvalues are. A smaller entry could leave the guess at an eigenvalue unchanged for ever.
NEGLIGIBLE = 1e-15


def eigenpairs(matrix: Sequence[Sequence[float]]) -> tuple[list[float], Square]:
    """The eigenvalues, lowest first, and their eigenvectors of length 1."""
    size = len(matrix)
    a = [list(row) for row in matrix]
    axes = [[float(i == j) for j in range(size)] for i in range(size)]
    for row in range(size - 1, 1, -1):
        _reflect(a, axes, row)
    diagonal = [a[i][i] for i in range(size)]
    beside = [a[i + 1][i] for i in range(size - 1)]

    for last in range(size - 1, 0, -1):
        while abs(beside[last - 1]) > NEGLIGIBLE:
            _sweep(diagonal, beside, axes, last)
    order = sorted(range(size), key=diagonal.__getitem__)
    return [diagonal[i] for i in order], [axes[i] for i in order]


def _reflect(a: Square, axes: Square, row: int) -> None:
    """Reflect the axes before `row`, so that this row is 0 up to the entry beside the diagonal."""
    normal = a[row][:row]
    length = hypot(*normal)
    if length <= NEGLIGIBLE:
        return
    # Of the two possible mirrors, we take the one whose normal needs no subtraction.
    a[row][row - 1] = -copysign(length, normal[-1])
    normal[-1] -= a[row][row - 1]
    length = hypot(*normal)
    normal = [x / length for x in normal]

    a[:row] = _mirror_image(_transposed(_mirror_image(a[:row], normal))[:row], normal)
    axes[:row] = _mirror_image(axes[:row], normal)


def _mirror_image(rows: Square, normal: list[float]) -> Square:
    """The rows, after each column has been reflected in the plane with this unit normal."""
    heights = [sum(map(mul, normal, column)) for column in zip(*rows)]
    image = []
    for row, x in zip(rows, normal):
        amount = 2 * x
        image.append([entry - amount * height for entry, height in zip(row, heights)])
    return image


def _transposed(rows: Square) -> Square:
    return [list(column) for column in zip(*rows)]


def _sweep(diagonal: list[float], beside: list[float], axes: Square, last: int) -> None:
    """Rotate each two neighbouring axes in turn, up to `last`.

    The first angle comes from a guess at an eigenvalue. That rotation puts one entry, the bulge,
    outside the tridiagonal form. Each later rotation moves the bulge a row down, until it is gone.
    """
    first = last - 1
    while first > 0 and abs(beside[first - 1]) > NEGLIGIBLE:
        first -= 1
    x = diagonal[first] - _guess(diagonal[last - 1], beside[last - 1], diagonal[last])
    bulge = beside[first]
    for i in range(first, last):
        angle = atan2(bulge, x)
        c, s = cos(angle), sin(angle)
        if i > first:
            beside[i - 1] = hypot(x, bulge)

        upper, lower = diagonal[i], diagonal[i + 1]
        diagonal[i] = c * c * upper + 2 * c * s * beside[i] + s * s * lower
        diagonal[i + 1] = s * s * upper - 2 * c * s * beside[i] + c * c * lower
        beside[i] = c * s * (lower - upper) + (c * c - s * s) * beside[i]
        if i + 1 < last:
            x = beside[i]
            bulge = s * beside[i + 1]
            beside[i + 1] *= c

        u, v = axes[i], axes[i + 1]
        axes[i] = [c * p + s * q for p, q in zip(u, v)]
        axes[i + 1] = [c * q - s * p for p, q in zip(u, v)]


def _guess(upper: float, beside: float, lower: float) -> float:
    """Wilkinson's shift: the eigenvalue of the last 2 by 2 corner that is nearer to `lower`."""
    half_gap = (upper - lower) / 2
    return lower - beside**2 / (half_gap + copysign(hypot(half_gap, beside), half_gap))
