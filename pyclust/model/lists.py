"""EM's steps on lists.

The lesson goes point by point. Here the data is taken column by column, so that each line of Python
serves all the points at once. For the same reason, a table of logs or of responsibilities has a row
for each component, and in that row a number for each point.
"""

from functools import cached_property, partial
from math import exp, fsum, inf, log, sqrt, tau
from operator import add, mul, sub, truediv

from ..core.checks import columns_of
from ..lessons.em import Component, Matrix, Vector
from ..lessons.mahalanobis import dot, solve_lower
from ..neighbors.diagonal import Diagonal
from ..neighbors.moments import weighted_moments
from ..neighbors.space import Space, over_mean
from .components import Components, Expectation, check_finite, log_of, noise_weight

# A variance may be wrong by this share of its size. If no more than that is left of it, the
# component is flat, and to go on would give a large log-likelihood that is only rounding.
ROUNDING = 1e-14


class ListSteps:
    """The Steps of steps.py, for a space of lists."""

    def __init__(self, space: Space, log_noise: float | None) -> None:
        self.space = space
        self.log_noise = log_noise

    @cached_property
    def _sorted_columns(self) -> Matrix:
        """The loop works in sorted-row order, so that shuffling the rows changes no digit."""
        return columns_of(self.space.order.arrange(self.space.items))

    @cached_property
    def _sorted_weights(self) -> Vector | None:
        if not self.space.weights:
            return None
        return over_mean(self.space.order.arrange(self.space.weights))

    def e_step(self, mixture: Components, diagonal: bool) -> Expectation:
        columns = self._sorted_columns
        logs = self._log_terms(columns, mixture)
        if self._sorted_weights:
            shares, log_likelihood = _weighted_bayes(logs, self._sorted_weights)
        else:
            shares, log_likelihood = _bayes(logs)
        check_finite(log_likelihood)
        gaussian_shares = shares[: len(mixture)]  # The noise has no mean or covariance to update.
        m_step = partial(weighted_moments, columns, gaussian_shares, diagonal)
        return Expectation(log_likelihood, m_step)

    def raised_variances(self, covariances: list[Matrix], floors: Vector) -> Matrix:
        return [_raised_variances(covariance, floors) for covariance in covariances]

    def responsibilities(self, mixture: Components) -> Matrix:
        logs = self._log_terms(columns_of(self.space.items), mixture)
        shares, log_likelihood = _bayes(logs)
        check_finite(log_likelihood)
        return list(zip(*shares))

    def log_densities(self, mixture: Components) -> list[float]:
        logs = self._log_terms(columns_of(self.space.items), mixture)
        shares, log_likelihood = _bayes(logs)
        check_finite(log_likelihood)
        return _log_densities(logs, shares)

    def likeliest(self, mixture: Components) -> list[int]:
        return [row.index(max(row)) for row in self.responsibilities(mixture)]

    def _log_terms(self, columns: Matrix, mixture: Components) -> Matrix:
        """log(w N(x)) for each component and each point x."""
        logs = []
        for component in mixture:
            if isinstance(component.covariance, Diagonal):
                logs.append(_diagonal_log_terms(columns, component, component.covariance.variances))
            else:
                logs.append(_full_log_terms(columns, component))
        if self.log_noise is not None:
            noise_term = log_of(noise_weight(mixture)) + self.log_noise
            logs.append([noise_term] * len(columns[0]))
        return logs


def _raised_variances(covariance: Matrix, floors: Vector) -> list[float]:
    """Cholesky's method finds what the earlier columns explain (see lessons/mahalanobis.py)."""
    variances = []
    lower: list[list[float]] = []
    for u, floor in enumerate(floors):
        left = solve_lower(lower, covariance[u])
        explained = dot(left, left)
        variance = max(covariance[u][u], explained + floor)
        variances.append(variance)
        lower.append([*left, sqrt(variance - explained)])
    return variances


def _full_log_terms(columns: Matrix, component: Component) -> list[float]:
    """log(w N(x)) for every point x.

    This needs neither the inverse nor the determinant, because N is a product of Gaussians in one
    column each: that of the first column, that of the second given the first, and so on. Knowing
    column u explains a part of the gap and of the covariance of each later column v, as in a
    regression. We subtract that part, and go on with what is left.
    """
    d = len(columns)
    gaps = []
    for column, center in zip(columns, component.mean):
        gaps.append([x - center for x in column])
    covariance = [list(row) for row in component.covariance]
    errors = [ROUNDING * covariance[u][u] for u in range(d)]  # how wrong each variance may be

    logs = [log_of(component.weight)] * len(columns[0])
    for u in range(d):
        variance = covariance[u][u]
        if not variance > errors[u]:  # This is also true for NaN.
            raise ZeroDivisionError("the covariance has no inverse")
        at_mean = -log(tau * variance) / 2
        divisor = 2 * variance
        logs = [total + at_mean - gap * gap / divisor for total, gap in zip(logs, gaps[u])]

        for v in range(u + 1, d):
            if slope := covariance[v][u] / variance:
                gaps[v] = [b - slope * a for a, b in zip(gaps[u], gaps[v])]
                covariance[v] = [b - slope * a for a, b in zip(covariance[u], covariance[v])]
                errors[v] = max(errors[v], slope * slope * errors[u])
    return logs


def _diagonal_log_terms(columns: Matrix, component: Component, variances: Vector) -> list[float]:
    """The same for a diagonal covariance, in which no column explains any part of another."""
    logs = [0.0] * len(columns[0])
    for u, variance in enumerate(variances):
        if not 0 < variance < inf:
            raise ZeroDivisionError("the covariance has no inverse")
        at_mean = -log(tau * variance) / 2
        if u == 0:  # The weight counts only once.
            at_mean += log_of(component.weight)
        divisor = 2 * variance
        center = component.mean[u]
        gaps = [x - center for x in columns[u]]
        logs = [total + (at_mean - gap * gap / divisor) for total, gap in zip(logs, gaps)]
    return logs


def _bayes(logs: Matrix) -> tuple[Matrix, float]:
    """From the log terms, to the responsibilities and the log-likelihood.

    As in the lesson, each point's terms are divided by the largest, so that their sum is not 0.
    """
    largest = list(map(max, zip(*logs)))
    terms = []
    for row in logs:
        relative_logs = map(sub, row, largest)
        terms.append(list(map(exp, relative_logs)))
    totals = list(map(fsum, zip(*terms)))
    shares = [list(map(truediv, row, totals)) for row in terms]
    log_totals = map(log, totals)
    log_densities = map(add, largest, log_totals)
    return shares, fsum(log_densities)


def _weighted_bayes(logs: Matrix, weights: Vector) -> tuple[Matrix, float]:
    """The same, with each point's responsibilities and log density multiplied by its weight."""
    shares, _ = _bayes(logs)
    weighted_shares = [list(map(mul, row, weights)) for row in shares]
    return weighted_shares, fsum(map(mul, weights, _log_densities(logs, shares)))


def _log_densities(logs: Matrix, shares: Matrix) -> list[float]:
    """By Bayes's rule, a point's density is any one of its terms over that term's responsibility.

    We take the largest, whose responsibility cannot be 0.
    """
    largest_logs = map(max, zip(*logs))
    largest_shares = map(max, zip(*shares))
    return [term - log(share) for term, share in zip(largest_logs, largest_shares)]
