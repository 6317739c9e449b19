"""The two steps of EM for a Gaussian mixture, from the textbook formulas, on decimals.

A component has a weight w, a mean m and a covariance S. Its term at a point x of d columns is

    w * exp(-(x - m)' S^-1 (x - m) / 2) / sqrt((2 pi)^d det S)

The point's likelihood is the sum of all the components' terms. A component's responsibility for
the point is its share of that sum. The E-step finds the responsibilities. The M-step fits each
component to the points, with each point weighted by that component's responsibility for it.
"""

from collections.abc import Sequence
from decimal import Decimal
from math import dist
from typing import NamedTuple

from .covariances import constrained
from .exact_distances import PI
from .exact_matrices import dot, inverted, quadratic_form, scatter_matrix, trace
from .partitions import Weighted
from .precision import Matrix, Vector, total

# A term whose log is this far below another's adds 2e-22 of that to the sum, and is left out.
# Otherwise every point would need decimals for every component, which is too slow.
NEGLIGIBLE = 50

# For each component, its responsibility by row. A row whose term is negligible is left out.
Responsibilities = list[dict[int, Decimal]]


class Component(NamedTuple):
    weight: Decimal
    mean: Vector
    covariance: Matrix


class _Term:
    """The log of one component's term, as a function of the point."""

    def __init__(self, component: Component) -> None:
        self.mean = component.mean
        self.inverse, determinant = inverted(component.covariance)
        d = len(self.mean)
        self.log_at_mean = (component.weight / ((2 * PI) ** d * determinant).sqrt()).ln()

        self._float_mean = tuple(map(float, self.mean))
        self._float_log_at_mean = float(self.log_at_mean)
        self._scale = float((2 * trace(component.covariance)).sqrt())

    def log(self, x: Vector) -> Decimal:
        offset = [a - b for a, b in zip(x, self.mean)]
        return self.log_at_mean - quadratic_form(self.inverse, offset) / 2

    def upper_bound(self, x: Sequence[float]) -> float:
        """A bound on the log, which is quick to find because it is in floats.

        No variance along any line exceeds the trace of S. So (x - m)' S^-1 (x - m) is at least
        |x - m|^2 divided by that trace.
        """
        gap = dist(x, self._float_mean) / self._scale
        return self._float_log_at_mean - gap * gap


def e_step(data: Weighted, components: list[Component]) -> tuple[Decimal, Responsibilities]:
    """The mean log-likelihood, and the responsibilities."""
    terms = [_Term(component) for component in components]
    log_likelihoods = []
    responsibilities: Responsibilities = [{} for _ in components]
    for i, (floats, x) in enumerate(zip(data.floats, data.points)):
        logs = _logs_that_may_count(terms, tuple(floats), x)
        # The terms are divided by the largest, since they may all be too small for a decimal.
        largest = max(logs.values())
        ratios = {j: (log - largest).exp() for j, log in logs.items() if largest - log < NEGLIGIBLE}
        sum_of_ratios = total(ratios.values())
        log_likelihoods.append(largest + sum_of_ratios.ln())
        for j, ratio in ratios.items():
            responsibilities[j][i] = ratio / sum_of_ratios
    return dot(data.weights, log_likelihoods) / total(data.weights), responsibilities


def _logs_that_may_count(
    terms: list[_Term], floats: Sequence[float], x: Vector
) -> dict[int, Decimal]:
    """The logs of the terms at one point, by component, without those that are surely negligible.

    The point is given both as floats and as decimals.
    """
    bounds = [term.upper_bound(floats) for term in terms]
    first = bounds.index(max(bounds))  # this term is likely to be the largest
    logs = {first: terms[first].log(x)}
    least = float(logs[first]) - NEGLIGIBLE
    for j, bound in enumerate(bounds):
        if bound >= least and j != first:
            logs[j] = terms[j].log(x)
    return logs


def doubt_of(responsibilities: Responsibilities) -> Decimal:
    """The farthest that any responsibility is from both 0 and 1."""
    doubts: Vector = []
    for by_row in responsibilities:
        doubts.extend(min(share, 1 - share) for share in by_row.values())
    return max(doubts)


def m_step(
    data: Weighted,
    responsibilities: Responsibilities,
    old: list[Component],
    shape: str,
    ridge: Vector,
) -> list[Component]:
    """The new components. One that is responsible for no point is dropped.

    `ridge` is added to the diagonal of each covariance, and then they are held to the shape.
    """
    sizes = []
    means = []
    free_covariances = []
    old_covariances = []
    for component, responsibility in zip(old, responsibilities):
        if not responsibility:
            continue
        weights = [data.weights[i] * share for i, share in responsibility.items()]
        own = data.subset(list(responsibility))._replace(weights=weights)
        size = total(weights)
        mean = own.mean()
        covariance = scatter_matrix(own.points, [weight / size for weight in weights], mean)
        for u, amount in enumerate(ridge):
            covariance[u][u] += amount

        sizes.append(size)
        means.append(mean)
        free_covariances.append(covariance)
        old_covariances.append(component.covariance)

    covariances = constrained(shape, free_covariances, sizes, old_covariances)
    whole = total(sizes)
    return [
        Component(size / whole, mean, covariance)
        for size, mean, covariance in zip(sizes, means, covariances)
    ]
