"""Distances that the caller has worked out already, as a matrix in the caller's array library."""

from typing import Any

from .. import limits
from ..core.checks import Header
from ..dissimilarity.matrix import ROUNDING, DistanceMatrix, check_size
from .matrix import ArrayMatrix, stacked, strips
from .space import ArraySpace
from .standard import Array, checked_namespace, real_array, to_list


def array_matrix(given: Any, xp: Any) -> ArrayMatrix:
    """From a DistanceMatrix or a square. If that is in any doubt, the checks for lists decide."""
    if isinstance(given, ArrayMatrix) and given.space.xp is xp:
        return given
    square = real_array(given, checked_namespace(xp))
    if square is not None and square.ndim == 2 and square.shape[0] == square.shape[1]:
        check_size(square.shape[0])
        if (matrix := _if_sound(square, xp)) is not None:
            return matrix
    if not isinstance(given, DistanceMatrix):
        given = DistanceMatrix(given if square is None else to_list(square))
    cells = memoryview(bytearray().join(map(given.row, range(len(given))))).cast("d")
    device = None if square is None else square.device
    flat = xp.asarray(xp.asarray(cells, dtype=xp.float64), device=device)
    square = xp.reshape(flat, (len(given), len(given)))
    return ArrayMatrix(square, _home(square, xp))


def _if_sound(square: Array, xp: Any) -> ArrayMatrix | None:
    """The mean of the square and its transpose, if they differ only by rounding."""
    in_range = xp.min(square) >= 0 and xp.max(square) <= limits.coordinate
    if not in_range or xp.any(xp.linalg.diagonal(square) != 0):
        return None
    space, n = _home(square, xp), square.shape[0]
    means = stacked(space, n, ((square[p, :] + square[:, p].T) / 2 for p in strips(space, n)))
    for part in strips(space, n):
        if xp.any(xp.abs(square[part, :] - means[part, :]) > ROUNDING / 2 * square[part, :]):
            return None
    return ArrayMatrix(means, space)


def _home(square: Array, xp: Any) -> ArraySpace:
    """A space that only says which library and device the square is on."""
    return ArraySpace(xp.zeros_like(square[:1, :1]), xp, Header(1))
