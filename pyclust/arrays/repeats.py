"""Which rows of an array are equal, as neighbors/repeats.py finds on lists.

To sort the rows by all their columns is slow. So we give each row one number, a weighted sum of its
values, and sort those. Equal rows have equal sums, and so they come together. Rows that differ
hardly ever have equal sums, and we check that none do.
"""

from random import Random

from .points import ArrayPoints
from .standard import Array, spans


def originals_by_sums(space: ArrayPoints) -> Array | None:
    """For each row, the first row that equals it. None means that the sums cannot tell."""
    xp = space.xp
    first_column = xp.sort(space.points[:, 0], stable=False)
    if xp.all(first_column[1:] != first_column[:-1]):
        return space.count_to(space.n)

    sums = _weighted_sums(space)
    order = xp.argsort(sums, stable=True)  # Of equal sums, the lowest row comes first.
    ascending = xp.take(sums, order)
    firsts = xp.take(order, xp.searchsorted(ascending, ascending))
    originals = xp.take(firsts, xp.argsort(order, stable=False))

    (copies,) = xp.nonzero(originals != space.count_to(space.n))
    for part in spans(copies.shape[0], space.budget // space.d):
        if xp.any(space.rows(copies[part]) != space.rows(xp.take(originals, copies[part]))):
            return None
    return originals


def _weighted_sums(space: ArrayPoints) -> Array:
    """We add one column at a time, since a matrix product may round equal rows differently."""
    draws = Random(0)  # With simple weights, different rows of whole numbers would have equal sums.
    sums = space.xp.zeros_like(space.points[:, 0])
    for column in range(space.d):
        sums = sums + (1 + draws.random()) * space.points[:, column]
    return sums
