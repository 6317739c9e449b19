"""Is this a converged Gaussian mixture?

EM promises only to stop where it makes no more progress. So we run one more round, straight from
the textbook formulas, and see how much the log-likelihood rises.

>>> check_mixture([[0], [2]], [1], [[1]], [[[1]]]).ok
True
>>> check_mixture([[0], [2]], [1], [[1]], [[[2]]], tol=1e-6).reason
'one more EM round raises the mean log-likelihood by 0.0965735902797, but tol is 1e-06'
"""

from collections.abc import Iterable
from decimal import Decimal
from itertools import repeat
from math import dist
from operator import mul, sub, truediv
from typing import Any, NamedTuple

from ..core.checks import Header, Points, as_covariance, as_list, as_number, as_points
from ..core.options import as_amount, as_choice
from .covariances import SHAPES, constrained, is_within, shape_of
from .exact_distances import PI, inverted, quadratic_form, scatter_matrix
from .partitions import Weighted
from .precision import Matrix, Precision, Vector, as_precision, average, exact, total
from .verdict import Illegal, Verdict, reading_answer, shown, verdict_of

Component = tuple[Decimal, Vector, Matrix]  # weight, mean, covariance
Responsibilities = list[dict[int, Decimal]]  # of each component, by row
USUAL_TOLERANCE = 1e-5  # mclust's
GROWTH = 3  # a round may gain more than the one before it, so we allow this many times as much
NEGLIGIBLE = 50  # a term whose log is this far below another's adds 2e-22 to it, and is left out


class Round(NamedTuple):
    """What one more round of EM finds."""

    before: Decimal  # the mean log-likelihood
    gain: Decimal
    doubt: Decimal  # how far from 0 or 1 any responsibility is
    components: list[Component]  # that it ends on

    def allowed(self, tolerance: float) -> Decimal:
        """The gain that is left to code that stops at this gain, either absolute or relative."""
        return GROWTH * Decimal(tolerance) * abs(self.before).max(1)

    def verify(self, most: Decimal, precision: Precision, limit: str) -> None:
        if self.gain > most + precision.rtol:  # a difference of logs is already relative
            rise = f"raises the mean log-likelihood by {shown(self.gain)}"
            raise Illegal(f"one more EM round {rise}, but {limit} {float(most):.3g}")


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
    floor = as_amount(regularization, "regularization", zero=True)
    tol = None if tol is None else as_amount(tol, "tol", zero=True)
    data, floats = Weighted.of(as_points(points)), as_precision(precision, rtol)

    def verify() -> None:
        answer, header = (weights, means, covariances), Header(len(data.points[0]))
        found = one_more_round(data, read_mixture(answer, header, floats), floor, shape)
        most = found.allowed(USUAL_TOLERANCE) if tol is None else Decimal(tol)
        found.verify(most, floats, "tol is")

    return verdict_of(verify)


def one_more_round(
    data: Weighted, components: list[Component], regularization: float, shape: str | None = None
) -> Round:
    """`regularization` is the fraction of a column's variance that the M-step adds."""
    simplest = shape_of([matrix for *_, matrix in components])
    if shape and not is_within(simplest, shape):
        raise Illegal(f"the covariances have the shape {simplest}, and not {shape}")
    shape = shape or simplest
    columns = ([(x - c) ** 2 for x in xs] for xs, c in zip(zip(*data.points), data.mean()))
    variances = [total(map(mul, data.weights, xs)) / total(data.weights) for xs in columns]
    variances = [v * (len(set(xs)) > 1) for v, xs in zip(variances, zip(*data.floats))]
    typical = average([v for v in variances if v] or [Decimal(1)])
    floors = [Decimal(regularization) * (variance or typical) for variance in variances]
    floors = [average(floors)] * len(floors) if shape[1] == "I" else floors
    # If a floor were above the answer's own variances, the round could lower the likelihood
    # even of a poor answer. So none may be.
    floors = [min(floor, *(m[u][u] for *_, m in components)) for u, floor in enumerate(floors)]
    before, responsibilities = _e_step(data, components)
    try:
        improved = _m_step(data, responsibilities, components, shape, floors)
        after, _ = _e_step(data, improved)
    except ArithmeticError:
        raise Illegal("one more EM round collapses a component, so this is no optimum") from None
    doubt = max(min(r, 1 - r) for own in responsibilities for r in own.values())
    return Round(before, after - before, doubt, improved)


def read_mixture(answer: Any, header: Header, precision: Precision) -> list[Component]:
    with reading_answer():
        weights, means, covariances = answer
        weights = [Decimal(as_number(w, "a weight")) for w in as_list(weights, "weights")]
        means = exact(as_points(means, "means", "mean {}".format, header))
        covariances = as_list(covariances, "covariances")
        matrices = [exact(as_covariance(m, header.width, "a covariance")) for m in covariances]
    if not len(weights) == len(means) == len(matrices):
        counts = f"{len(weights)} weights, {len(means)} means and {len(matrices)} covariances"
        raise Illegal(f"there are {counts}")
    rtol = precision.rtol
    if min(weights) < 0 or abs(total(weights) - 1) > rtol + precision.epsilon * len(weights):
        found = f"the least is {shown(min(weights))} and the sum is {shown(total(weights))}"
        raise Illegal(f"the weights must be 0 or more and sum to 1, but {found}")
    cells = [(u, v) for u in range(header.width) for v in range(u)]
    for j, m in enumerate(matrices):
        if any((m[u][v] - m[v][u]) ** 2 > rtol**2 * abs(m[u][u] * m[v][v]) for u, v in cells):
            raise Illegal(f"covariance {j} is not symmetric")
        try:
            inverted(m)
        except ArithmeticError:
            raise Illegal(f"covariance {j} is not positive definite") from None
    return list(zip(weights, means, matrices))


def _e_step(data: Weighted, components: list[Component]) -> tuple[Decimal, Responsibilities]:
    """The mean log-likelihood, and the responsibilities.

    No variance along any line exceeds the covariance's trace. So the plain distance to a mean
    gives, in floats, a ceiling on that component's term, and most terms need no decimals.
    """
    inverses, peaks, reaches = [], [], []
    for weight, mean, matrix in components:
        inverse, determinant = inverted(matrix)
        inverses.append(inverse)
        peaks.append((weight / ((2 * PI) ** len(mean) * determinant).sqrt()).ln())
        reaches.append(float((2 * total(row[u] for u, row in enumerate(matrix))).sqrt()))
    centers, tops = [tuple(map(float, mean)) for _, mean, _ in components], list(map(float, peaks))

    def log_term(x: Vector, j: int) -> Decimal:
        return peaks[j] - quadratic_form(inverses[j], list(map(sub, x, components[j][1]))) / 2

    likelihoods, responsibilities = [], [dict[int, Decimal]() for _ in components]
    for i, (point, x) in enumerate(zip(data.floats, data.points)):
        gaps = map(truediv, map(dist, repeat(tuple(point)), centers), reaches)
        ceilings = [top - gap * gap for top, gap in zip(tops, gaps)]
        logs = {(first := ceilings.index(max(ceilings))): log_term(x, first)}
        least = float(logs[first]) - NEGLIGIBLE
        logs |= {j: log_term(x, j) for j, top in enumerate(ceilings) if top >= least and j != first}
        largest = max(logs.values())
        terms = {j: (y - largest).exp() for j, y in logs.items() if largest - y < NEGLIGIBLE}
        norm = total(terms.values())
        likelihoods.append(largest + norm.ln())
        for j, term in terms.items():
            responsibilities[j][i] = term / norm
    return total(map(mul, data.weights, likelihoods)) / total(data.weights), responsibilities


def _m_step(
    data: Weighted, responsibilities: Responsibilities, old: list[Component], shape: str,
    floors: Vector,
) -> list[Component]:  # fmt: skip
    """A component that is responsible for no point is dropped."""
    sizes, means, free = [], [], []
    for own in filter(None, responsibilities):
        part = data.subset(list(own))
        part = part._replace(weights=list(map(mul, part.weights, own.values())))
        sizes.append(size := total(part.weights))
        means.append(part.mean())
        matrix = scatter_matrix(part.points, [w / size for w in part.weights], means[-1])
        for u, floor in enumerate(floors):
            matrix[u][u] += floor
        free.append(matrix)
    kept = [matrix for own, (*_, matrix) in zip(responsibilities, old) if own]
    shares = map(truediv, sizes, repeat(total(sizes)))
    return list(zip(shares, means, constrained(shape, free, sizes, kept)))
