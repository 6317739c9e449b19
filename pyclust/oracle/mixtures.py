"""Is this a converged Gaussian mixture?

EM promises only to stop where it makes no more progress. So we run one more round, straight from
the textbook formulas, and see how much the log-likelihood rises.

>>> check_mixture([[0], [2]], [1], [[1]], [[[1]]]).ok
True
>>> check_mixture([[0], [2]], [1], [[1]], [[[2]]]).reason
'one more EM round raises the mean log-likelihood by 0.0965735902797, but tol is 1e-06'
"""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from ..core.checks import Header, Points, as_covariance, as_list, as_number, as_points
from ..core.options import as_amount, as_choice
from .exact_distances import PI, inverted, quadratic_form, scatter_matrix
from .precision import ZERO, Matrix, Precision, Vector, as_precision, average, exact, mean_of, total
from .verdict import Illegal, Verdict, reading_answer, shown, verdict_of

SHAPES = ("spherical", "diag", "tied", "full")
Component = tuple[Decimal, Vector, Matrix]  # weight, mean, covariance


def check_mixture(
    points: Points,
    weights: Iterable[float],
    means: Points,
    covariances: Iterable[Points],
    *,
    regularization: float = 1e-6,
    tol: float = 1e-6,
    covariance: str | None = None,
    rtol: float = 1e-9,
    precision: str = "float64",
) -> Verdict:
    """Does one more EM round gain at most tol? Each covariance is d by d.

    The round fits covariances of the shape that `covariance` names. By default, that is the
    simplest shape that all the given covariances have.
    """
    shape = None if covariance is None else as_choice(covariance, "covariance", SHAPES)
    floor = Decimal.from_float(as_amount(regularization, "regularization", zero=True))
    tol, floats = as_amount(tol, "tol", zero=True), as_precision(precision, rtol)
    answer = weights, means, covariances
    return verdict_of(_verify, answer, floats, exact(as_points(points)), shape, floor, tol)


def _verify(
    answer: Any, precision: Precision, points: Matrix, shape: str | None, floor: Decimal, tol: float
) -> None:
    """`floor` is the regularization: the fraction of a column's variance that the M-step adds."""
    components = _read(answer, Header(len(points[0])), precision)
    before, responsibilities = _e_step(points, components)
    scatter = scatter_matrix(points, [Decimal(1)] * len(points), mean_of(points))
    variances = [scatter[u][u] / len(points) for u in range(len(scatter))]
    typical = average([v for v in variances if v] or [Decimal(1)])
    floors = [floor * (variance or typical) for variance in variances]
    shape = shape or _simplest_shape([matrix for *_, matrix in components])
    # If a floor were above the answer's own variances, the round could lower the likelihood
    # even of a poor answer. So the floors are scaled down until none is.
    added = [average(floors)] * len(floors) if shape == "spherical" else floors
    ratios = [m[u][u] / amount for *_, m in components for u, amount in enumerate(added) if amount]
    floors = [amount * min([Decimal(1), *ratios]) for amount in floors]
    try:
        after, _ = _e_step(points, _m_step(points, responsibilities, shape, floors))
    except Illegal:
        raise Illegal("one more EM round collapses a component, so this is no optimum") from None
    if after - before > Decimal(tol) + precision.rtol:  # a difference of logs is already relative
        rise = f"raises the mean log-likelihood by {shown(after - before)}"
        raise Illegal(f"one more EM round {rise}, but tol is {tol}")


def _read(answer: Any, header: Header, precision: Precision) -> list[Component]:
    weights, means, covariances = answer
    with reading_answer():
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
    return list(zip(weights, means, matrices))


def _e_step(points: Matrix, components: list[Component]) -> tuple[Decimal, Matrix]:
    """The mean log-likelihood, and each component's responsibilities."""
    logs = []
    for j, (weight, mean, matrix) in enumerate(components):
        try:
            inverse, determinant = inverted(matrix)
        except ArithmeticError:
            raise Illegal(f"covariance {j} is not positive definite") from None
        peak = (weight / ((2 * PI) ** len(mean) * determinant).sqrt()).ln()
        differences = ([a - b for a, b in zip(x, mean)] for x in points)
        logs.append([peak - quadratic_form(inverse, z) / 2 for z in differences])
    maxima = list(map(max, zip(*logs)))
    terms = [[(x - maximum).exp() for x, maximum in zip(row, maxima)] for row in logs]
    sums = list(map(total, zip(*terms)))
    likelihood = average(maximum + norm.ln() for maximum, norm in zip(maxima, sums))
    return likelihood, [[x / norm for x, norm in zip(row, sums)] for row in terms]


def _m_step(
    points: Matrix, responsibilities: Matrix, shape: str, floors: Vector
) -> list[Component]:
    n, columns, parts = len(points), range(len(floors)), []
    for weights in filter(any, responsibilities):
        mean = [total(w * x for w, x in zip(weights, xs)) / total(weights) for xs in zip(*points)]
        parts.append((total(weights), mean, scatter_matrix(points, weights, mean)))
    pooled = [[total(scatter[u][v] for *_, scatter in parts) / n for v in columns] for u in columns]
    components = []
    for size, mean, scatter in parts:
        full = pooled if shape == "tied" else [[cell / size for cell in row] for row in scatter]
        diagonal = [full[u][u] + floors[u] for u in columns]
        diagonal = [average(diagonal)] * len(diagonal) if shape == "spherical" else diagonal
        others = full if shape in ("tied", "full") else [[ZERO] * len(full)] * len(full)
        matrix = [[diagonal[u] if u == v else others[u][v] for v in columns] for u in columns]
        components.append((size / n, mean, matrix))
    return components


def _simplest_shape(matrices: list[Matrix]) -> str:
    if len(matrices) > 1 and all(matrix == matrices[0] for matrix in matrices):
        return "tied"
    if any(cell for m in matrices for u, row in enumerate(m) for cell in row[:u]):
        return "full"
    is_spherical = all(row[u] == m[0][0] for m in matrices for u, row in enumerate(m))
    return "spherical" if is_spherical else "diag"
