"""Weighted means and covariances on arrays, a block of rows at a time.

To need only one pass over the rows, we sum their gaps from given origins, such as the old means.
The new mean is the origin plus the average gap, which we call the shift, and then

    covariance = the average of gap gap' - shift shift'

If the shift is large beside the component's spread, that subtraction cancels most of the digits.
In that case we make another pass, with the gaps taken from the new means.

In the shapes of the arrays, k counts the components, d the columns, and m the rows of a block.
"""

from collections.abc import Callable, Iterator
from math import isqrt
from typing import NamedTuple

from ..lessons.em import Component
from ..neighbors.diagonal import Diagonal
from .points import ArrayPoints
from .standard import Array, spans, to_list

# A squared shift of this many variances cancels 4 of a float's 16 digits. More needs another pass.
MOST_SQUARED_SHIFT = 1e4
# The second pass starts from means that may still hold some rounding, and the third removes that.
MOST_PASSES = 3
# With many components and columns, a block may be this many times the budget. Otherwise it would
# have so few rows that the matrix products would be slow.
MOST_BUDGETS = 16

# A function that is given a block's rows and their gaps from the origins, of shape (k, d, m).
# It returns each component's share of each row, of shape (k, m), and an amount for each row, of
# shape (m,), such as its log-likelihood. Any shares after the first k, as for noise, are ignored.
Weigh = Callable[[slice, Array], tuple[Array, Array]]


class _Sums(NamedTuple):
    """Sums over all the rows."""

    amount: Array  # one number
    shares: Array  # (k,)
    gaps: Array  # of share * gap: (k, d, 1)
    products: Array  # of share * gap gap': (k, d, d), or (k, d, 1) for the diagonal alone


def blocks(space: ArrayPoints, origins: Array) -> Iterator[tuple[slice, Array]]:
    """Each block of rows, with its gaps from the k origins, of shape (k, d, m)."""
    cells_per_row = origins.shape[0] * space.d
    usual_rows = space.budget // 2 // cells_per_row  # Two such arrays are held at once.
    least_rows = min(isqrt(space.budget // 8), MOST_BUDGETS * space.budget // cells_per_row)
    for part in spans(space.n, max(usual_rows, least_rows)):
        yield part, _gaps(space, part, origins)


def moments(
    space: ArrayPoints, weigh: Weigh, origins: Array, diagonal: bool
) -> tuple[list[Component], float]:
    """Each component's share of the weight, mean and covariance; and the sum of the amounts.

    The rows' weights count in proportion, with 1 for their mean. A component that holds nothing
    stays at its origin, with a weight of 0.
    """
    xp = space.xp
    means = origins
    for _ in range(MOST_PASSES):
        sums = _one_pass(space, weigh, origins, means, diagonal)
        divisors = xp.where(sums.shares > 0, sums.shares, xp.ones_like(sums.shares))[:, None, None]
        shifts = sums.gaps / divisors
        if diagonal:
            variances = (sums.products / divisors - shifts * shifts)[:, :, 0]
        else:
            # Rounding can make the products differ a little from their transpose, so we average.
            covariances = (sums.products + sums.products.mT) / (2 * divisors) - shifts * shifts.mT
            variances = xp.linalg.diagonal(covariances)
        means = means + shifts[:, :, 0]
        if xp.all(shifts[:, :, 0] ** 2 <= MOST_SQUARED_SHIFT * variances):
            break

    weights = to_list(sums.shares / space.n)
    matrices = [Diagonal(row) for row in to_list(variances)] if diagonal else to_list(covariances)
    components = [Component(*parameters) for parameters in zip(weights, to_list(means), matrices)]
    return components, float(sums.amount)


def _one_pass(
    space: ArrayPoints, weigh: Weigh, origins: Array, means: Array, diagonal: bool
) -> _Sums:
    """The sums of the gaps from `means`. The shares always come from the gaps from `origins`."""
    xp = space.xp
    k = origins.shape[0]
    weights = None if space.shares is None else space.shares / xp.mean(space.shares)
    amount_sum = share_sums = gap_sums = product_sums = space.floats(0.0)
    for part, gaps in blocks(space, origins):
        shares, amounts = weigh(part, gaps)
        shares = shares[:k, :]
        if means is not origins:
            gaps = _gaps(space, part, means)
        if weights is not None:
            shares = shares * weights[part]
            amounts = amounts * weights[part]

        amount_sum = amount_sum + xp.sum(amounts)
        share_sums = share_sums + xp.sum(shares, axis=1)
        gap_sums = gap_sums + gaps @ shares[:, :, None]
        if diagonal:
            product_sums = product_sums + (gaps * gaps) @ shares[:, :, None]
        else:
            product_sums = product_sums + (gaps * shares[:, None, :]) @ gaps.mT
    return _Sums(amount_sum, share_sums, gap_sums, product_sums)


def _gaps(space: ArrayPoints, part: slice, origins: Array) -> Array:
    return space.columns[None, :, part] - origins[:, :, None]
