"""Weighted means and covariances on arrays, a block at a time.

The moments are first taken about given origins, such as the old means. If a mean turns out to lie
far from its origin beside its component's spread, they are taken again about the new means.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import isqrt
from typing import TYPE_CHECKING

from ..lessons.em import Component
from ..neighbors.diagonal import Diagonal
from .standard import Array, spans, to_list

if TYPE_CHECKING:
    from .space import ArraySpace

# From a block of m rows and their gaps from the origins, to their shares (k, m) and amounts (m,).
Weigh = Callable[[slice, Array], tuple[Array, Array]]


def blocks(space: ArraySpace, origins: Array) -> Iterator[tuple[slice, Array]]:
    """Each block of rows, with its gaps from the k origins, of shape (k, d, m)."""
    row = origins.shape[0] * space.d  # the cells that each row takes
    size = max(min(isqrt(space.budget), 16 * space.budget // row), space.budget // 2 // row)
    for part in spans(space.n, size):
        yield part, space.columns[None, :, part] - origins[:, :, None]


def moments(
    space: ArraySpace, weigh: Weigh, origins: Array, diagonal: bool
) -> tuple[list[Component], float]:
    """Each component's share of the weight, mean and covariance; and the sum of the amounts.

    The rows' weights count in proportion, with 1 for their mean.
    """
    xp, means = space.xp, origins
    weights = None if space.shares is None else space.shares / xp.mean(space.shares)
    for again in False, True, True:
        total, sizes, firsts, seconds = [space.floats(0.0)] * 4
        for part, gaps in blocks(space, origins):
            shares, amounts = weigh(part, gaps)
            gaps = space.columns[None, :, part] - means[:, :, None] if again else gaps
            shares = shares[: origins.shape[0], :]
            if weights is not None:
                shares, amounts = shares * weights[part], amounts * weights[part]
            total, sizes = total + xp.sum(amounts), sizes + xp.sum(shares, axis=1)
            firsts = firsts + gaps @ shares[:, :, None]
            if diagonal:
                seconds = seconds + (gaps * gaps) @ shares[:, :, None]
            else:
                seconds = seconds + (gaps * shares[:, None, :]) @ gaps.mT
        divisors = xp.where(sizes > 0, sizes, xp.ones_like(sizes))[:, None, None]
        shifts = firsts / divisors
        if diagonal:
            covariances = variances = (seconds / divisors - shifts * shifts)[:, :, 0]
        else:
            covariances = (seconds + seconds.mT) / (2 * divisors) - shifts * shifts.mT
            variances = xp.linalg.diagonal(covariances)
        means = means + shifts[:, :, 0]
        if xp.all(shifts[:, :, 0] ** 2 <= 1e4 * variances):
            break
    matrices = map(Diagonal, to_list(covariances)) if diagonal else to_list(covariances)
    return list(map(Component, to_list(sizes / space.n), to_list(means), matrices)), float(total)
