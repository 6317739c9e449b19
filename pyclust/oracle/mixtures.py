"""Is this a converged Gaussian mixture?

EM promises only to stop where it makes no more progress. So we run one more round, straight from
the textbook formulas (em_steps.py), and see how much the log-likelihood rises.

>>> check_mixture([[0], [2]], [1], [[1]], [[[1]]]).ok
True
>>> check_mixture([[0], [2]], [1], [[1]], [[[2]]], tol=1e-6).reason
'one more EM round raises the mean log-likelihood by 0.0965735902797, but tol is 1e-06'
"""

from collections.abc import Iterable
from decimal import Decimal
from itertools import combinations
from typing import Any, NamedTuple

from ..core.checks import Header, Points, as_covariance, as_list, as_number, as_points
from ..core.options import as_amount, as_choice
from .covariances import SHAPES, is_within, shape_of, shares_a_part
from .em_steps import Component, Responsibilities, doubt_of, e_step, m_step
from .exact_matrices import ONE, dot, inverted
from .partitions import Weighted
from .precision import ZERO, Matrix, Precision, Vector, as_precision, average, exact, total
from .verdict import Illegal, Verdict, reading_answer, shown, verdict_of

USUAL_TOLERANCE = 1e-5  # the gain at which mclust stops

# A round may gain more than the one before it. So we allow this many times the gain at which the
# code stops. Otherwise code that stopped by its own rule could fail.
GROWTH = 3

LEAST_HELD = Decimal("0.01")  # A component holds a point if it has this much responsibility for it.


class Round(NamedTuple):
    """What one more round of EM finds."""

    before: Decimal  # the mean log-likelihood before the round
    gain: Decimal  # how much the round raises it
    doubt: Decimal  # the farthest that any responsibility is from both 0 and 1
    components: list[Component]  # the mixture after the round

    def allowed(self, tolerance: float) -> Decimal:
        """The gain that we allow to code that stops at this gain, either absolute or relative."""
        return GROWTH * Decimal(tolerance) * max(abs(self.before), ONE)

    def verify(self, most: Decimal, precision: Precision, limit: str) -> None:
        """Raise Illegal if the gain is above `most`. `limit` introduces that in the message."""
        if self.gain > most + precision.rtol:  # a difference of logs is already relative
            raise Illegal(
                f"one more EM round raises the mean log-likelihood by {shown(self.gain)}, "
                f"but {limit} {float(most):.3g}"
            )


def check_mixture(
    points: Points,
    weights: Iterable[float],
    means: Points,
    covariances: Iterable[Points],
    *,
    regularization: float = 1e-6,
    tol: float | None = None,
    covariance: str | None = None,
    rtol: float = 1e-9,
    precision: str = "float64",
) -> Verdict:
    """Does one more EM round raise the mean log-likelihood by at most tol?

    By default tol is 3e-5 times the size of that mean, or 3e-5 if that is more. Each covariance is
    d by d. They must have the shape that `covariance` names, in scikit-learn's words or mclust's
    letters, and the round keeps to it. By default, it is the simplest shape that they all have.
    """
    shape = None if covariance is None else SHAPES[as_choice(covariance, "covariance", SHAPES)]
    regularization = as_amount(regularization, "regularization", zero=True)
    if tol is not None:
        tol = as_amount(tol, "tol", zero=True)
    data = Weighted.of(as_points(points))
    rounding = as_precision(precision, rtol)

    def verify() -> None:
        header = Header(len(data.points[0]))
        components = read_mixture((weights, means, covariances), header, rounding)
        found = one_more_round(data, components, regularization, shape)
        most = found.allowed(USUAL_TOLERANCE) if tol is None else Decimal(tol)
        found.verify(most, rounding, "tol is")

    return verdict_of(verify)


# Reading the answer


def read_mixture(answer: Any, header: Header, precision: Precision) -> list[Component]:
    """The components of [weights, means, covariances]. Raise Illegal unless they are a mixture."""
    with reading_answer():
        given_weights, given_means, given_covariances = answer
        weights = [Decimal(as_number(w, "a weight")) for w in as_list(given_weights, "weights")]
        means = exact(as_points(given_means, "means", "mean {}".format, header))
        covariances = [
            exact(as_covariance(matrix, header.width, "a covariance"))
            for matrix in as_list(given_covariances, "covariances")
        ]
    if not len(weights) == len(means) == len(covariances):
        raise Illegal(
            f"there are {len(weights)} weights, {len(means)} means "
            f"and {len(covariances)} covariances"
        )
    _verify_weights(weights, precision)
    for j, matrix in enumerate(covariances):
        _verify_covariance(j, matrix, precision)
    return [Component(*parts) for parts in zip(weights, means, covariances)]


def _verify_weights(weights: Vector, precision: Precision) -> None:
    allowed_error = precision.rtol + precision.epsilon * len(weights)
    if min(weights) < 0 or abs(total(weights) - 1) > allowed_error:
        raise Illegal(
            "the weights must be 0 or more and sum to 1, "
            f"but the least is {shown(min(weights))} and the sum is {shown(total(weights))}"
        )


def _verify_covariance(j: int, matrix: Matrix, precision: Precision) -> None:
    """Covariance j must be symmetric and positive definite."""
    for u, v in combinations(range(len(matrix)), 2):
        # Two mirrored cells may differ by rtol times the root of the product of their variances.
        difference = matrix[u][v] - matrix[v][u]
        if difference**2 > precision.rtol**2 * abs(matrix[u][u] * matrix[v][v]):
            raise Illegal(f"covariance {j} is not symmetric")
    try:
        inverted(matrix)
    except ArithmeticError:
        raise Illegal(f"covariance {j} is not positive definite") from None


# The further round


def one_more_round(
    data: Weighted,
    components: list[Component],
    regularization: float,
    shape: str | None = None,
    *,
    keep_collapsed: bool = False,
) -> Round:
    """Run a round of EM that keeps to the shape, or else to the simplest that the answer has.

    `regularization` is the fraction of a column's variance that the M-step adds. With
    `keep_collapsed`, a component that has collapsed on to a few points keeps its covariance.
    """
    simplest = shape_of([component.covariance for component in components])
    if shape is None:
        shape = simplest
    elif not is_within(simplest, shape):
        raise Illegal(f"the covariances have the shape {simplest}, and not {shape}")

    ridge = _ridge(data, components, regularization, shape)
    before, responsibilities = e_step(data, components)
    try:
        improved = m_step(data, responsibilities, components, shape, ridge)
        if keep_collapsed and not shares_a_part(shape):
            improved = _with_collapsed_kept(components, improved, responsibilities)
        after, _ = e_step(data, improved)
    except ArithmeticError:
        raise Illegal("one more EM round collapses a component, so this is no optimum") from None
    return Round(before, after - before, doubt_of(responsibilities), improved)


def _with_collapsed_kept(
    old: list[Component], new: list[Component], responsibilities: Responsibilities
) -> list[Component]:
    """The new components, with the old covariance in each that has too few points for its own.

    In d columns, a covariance needs d + 1 points. With fewer, its size depends only on how the code
    regularises it, which is no part of the definition.
    """
    # The M-step has dropped each component that is responsible for no point.
    not_dropped = [(before, by_row) for before, by_row in zip(old, responsibilities) if by_row]
    components = []
    for (before, by_row), after in zip(not_dropped, new):
        held = [row for row, share in by_row.items() if share >= LEAST_HELD]
        has_collapsed = 1 <= len(held) <= len(before.mean)
        components.append(after._replace(covariance=before.covariance) if has_collapsed else after)
    return components


def _ridge(
    data: Weighted, components: list[Component], regularization: float, shape: str
) -> Vector:
    """What the M-step adds to each column's variance, in every component."""
    variances = _column_variances(data)
    # A constant column takes the mean variance of the other columns, or 1 if all are constant.
    positive = [variance for variance in variances if variance > 0]
    typical = average(positive) if positive else ONE
    variances = [variance if variance > 0 else typical for variance in variances]

    ridge = [Decimal(regularization) * variance for variance in variances]
    is_spherical = shape.endswith("II")
    if is_spherical:
        ridge = [average(ridge)] * len(ridge)

    # If the ridge were above the answer's own variances, the round could lower the likelihood
    # even of a poor answer.
    for u in range(len(ridge)):
        least_variance = min(component.covariance[u][u] for component in components)
        ridge[u] = min(ridge[u], least_variance)
    return ridge


def _column_variances(data: Weighted) -> Vector:
    variances = []
    for column, mean in zip(zip(*data.points), data.mean()):
        if min(column) == max(column):  # its mean may be rounded, which would leave a tiny variance
            variances.append(ZERO)
        else:
            squares = [(x - mean) ** 2 for x in column]
            variances.append(dot(data.weights, squares) / total(data.weights))
    return variances
