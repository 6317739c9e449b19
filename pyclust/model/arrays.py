"""EM's steps on arrays.

The E step and the sums of the M step are done together, a block of rows at a time, so that the
responsibilities are never all held at once.

Write a covariance as S = L L', where L is lower triangular (Cholesky's method). Then the exponent
of the density is minus the squared length of L^-1 (x - m) / sqrt(2), and sqrt(det S) is the product
of the diagonal of L. Multiplying by L^-1 is called whitening.

In the shapes of the arrays, k counts the components, d the columns, and m the rows of a block.
"""

from collections.abc import Iterator
from math import inf, log, sqrt, tau

from ..arrays.moments import blocks, moments
from ..arrays.space import ArraySpace
from ..arrays.standard import Array, to_list
from ..core.cholesky import cholesky
from ..lessons.em import Matrix, Vector
from ..neighbors.diagonal import Diagonal, variances_of
from .components import Components, Expectation, check_finite, log_of, noise_weight

# A covariance is nearly flat if whitening multiplies a standardised column by more than this. The
# array library may then have taken a rounding error for a variance.
MOST_STRETCH = 1e4


class ArraySteps:
    """The Steps of steps.py, for a space of arrays."""

    def __init__(self, space: ArraySpace, log_noise: float | None) -> None:
        self.space = space
        self.log_noise = log_noise

    def e_step(self, mixture: Components, diagonal: bool) -> Expectation:
        gaussians = _Gaussians(self.space, mixture, self.log_noise)
        updated, log_likelihood = moments(self.space, gaussians.weigh, gaussians.means, diagonal)
        check_finite(log_likelihood)
        return Expectation(log_likelihood, m_step=lambda: updated)

    def raised_variances(self, covariances: list[Matrix], floors: Vector) -> Matrix:
        """Take the columns in turn, and subtract what each explains from the later ones."""
        xp = self.space.xp
        matrices = self.space.floats(covariances)
        unexplained = matrices  # among the columns that are still to come
        additions = []
        for floor in floors:
            variances = unexplained[:, :1, :1]
            raised = xp.maximum(variances, self.space.floats(floor))
            if floor == 0 and not xp.all(raised > 0):
                raise ZeroDivisionError("the covariance has no inverse")
            additions.append(raised - variances)
            if len(additions) < len(floors):
                links = unexplained[:, 1:, :1]
                unexplained = unexplained[:, 1:, 1:] - (links / raised) * links.mT
        added = xp.concat(additions, axis=1)[:, :, 0]
        return list(to_list(xp.linalg.diagonal(matrices) + added))

    def responsibilities(self, mixture: Components) -> Matrix:
        rows = []
        for shares, _ in self._weighed_blocks(mixture):
            rows.extend(to_list(shares.T))
        return rows

    def log_densities(self, mixture: Components) -> list[float]:
        by_block = [log_densities for _, log_densities in self._weighed_blocks(mixture)]
        return list(to_list(self.space.xp.concat(by_block)))

    def likeliest(self, mixture: Components) -> list[int]:
        xp = self.space.xp
        winners = [xp.argmax(shares, axis=0) for shares, _ in self._weighed_blocks(mixture)]
        return list(to_list(xp.concat(winners)))

    def _weighed_blocks(self, mixture: Components) -> Iterator[tuple[Array, Array]]:
        """The responsibilities and the log densities, for each block of rows."""
        gaussians = _Gaussians(self.space, mixture, self.log_noise)
        for part, gaps in blocks(self.space, gaussians.means):
            shares, log_densities = gaussians.weigh(part, gaps)
            check_finite(float(self.space.xp.sum(log_densities)))
            yield shares, log_densities


class _Gaussians:
    """One mixture on the device, with all that its E step needs for every block."""

    def __init__(self, space: ArraySpace, mixture: Components, log_noise: float | None) -> None:
        self.xp = xp = space.xp
        self.means = space.floats([component.mean for component in mixture])

        covariances = [component.covariance for component in mixture]
        self.is_diagonal = isinstance(covariances[0], Diagonal)
        if self.is_diagonal:
            self.whitening, spreads = _diagonal_whitening(space, covariances)
        else:
            self.whitening, spreads = _full_whitening(space, covariances)

        log_weights = space.floats([log_of(component.weight) for component in mixture])
        at_means = log_weights - xp.sum(xp.log(spreads), axis=1) - space.d * log(tau) / 2
        self.at_means = at_means[:, None]  # log(w N(x)) where x is the mean: (k, 1)
        self.ones = space.floats([[1.0] * space.d])  # A product with this sums the columns quickly.

        self.noise_term = None
        if log_noise is not None:
            self.noise_term = log_of(noise_weight(mixture)) + log_noise

    def weigh(self, part: slice, gaps: Array) -> tuple[Array, Array]:
        """The responsibilities for a block of rows, and each row's log density.

        This is a Weigh of arrays/moments.py. The gaps from the means are all that it needs.
        """
        xp = self.xp
        squares = self.whitening * gaps if self.is_diagonal else self.whitening @ gaps
        squares *= squares  # in place, to save a large array
        logs = self.at_means - (self.ones @ squares)[:, 0, :]
        if self.noise_term is not None:
            noise_row = xp.full_like(logs[:1, :], self.noise_term)
            logs = xp.concat([logs, noise_row])

        # As in the lesson, each point's terms are divided by the largest.
        largest = xp.max(logs, axis=0)
        logs -= largest
        terms = xp.exp(logs)
        totals = xp.sum(terms, axis=0)
        return terms / totals, largest + xp.log(totals)


def _full_whitening(space: ArraySpace, covariances: list[Matrix]) -> tuple[Array, Array]:
    """Each L^-1 / sqrt(2), of shape (k, d, d); and the diagonal of each L, of shape (k, d)."""
    xp = space.xp
    try:
        lowers = xp.linalg.cholesky(space.floats(covariances))
        inverses, stretch = _inverses(space, lowers)
    except (ValueError, RuntimeError):  # The libraries raise these if there is no factor.
        stretch = inf
    if not stretch <= MOST_STRETCH:  # This is also true for NaN, which other libraries give.
        lowers = _careful_factors(space, covariances)
        inverses, _ = _inverses(space, lowers)
    return inverses * sqrt(0.5), xp.linalg.diagonal(lowers)


def _careful_factors(space: ArraySpace, covariances: list[Matrix]) -> Array:
    """Each L from the list code, which is slower but can tell a variance from a rounding error."""
    padded = []
    for covariance in covariances:
        padded.append([row + [0.0] * (space.d - len(row)) for row in cholesky(covariance)])
    return space.floats(padded)


def _inverses(space: ArraySpace, lowers: Array) -> tuple[Array, float]:
    """Each L^-1, and the most that any of them multiplies a standardised column by."""
    xp = space.xp
    # We invert with each row scaled to length 1, so that the columns' units do not matter.
    lengths = xp.sqrt(xp.vecdot(lowers, lowers))
    inverses = xp.linalg.inv(lowers / lengths[:, :, None])
    return inverses / lengths[:, None, :], float(xp.max(xp.abs(inverses)))


def _diagonal_whitening(space: ArraySpace, covariances: list[Matrix]) -> tuple[Array, Array]:
    """The same when L is diagonal too. Only the diagonal of L^-1 is kept, of shape (k, d, 1)."""
    variances = [variances_of(covariance) for covariance in covariances]
    if not min(min(row) for row in variances) > 0:
        raise ZeroDivisionError("the covariance has no inverse")
    spreads = space.xp.sqrt(space.floats(variances))
    return sqrt(0.5) / spreads[:, :, None], spreads
