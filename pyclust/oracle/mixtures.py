"""Is this a converged Gaussian mixture?

EM promises a point at which it makes no more progress. So we run one more round, straight from
the book's formulas, and see what it gains.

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
from .exact_distances import PI, inverted, quadratic, scatter_of
from .precision import Precision, Vector, as_precision, average, exact, mean_of, total
from .verdict import Illegal, Verdict, reading_answer, shown, verdict_of

SHAPES = ("spherical", "diag", "tied", "full")
Component = tuple[Decimal, Vector, list[Vector]]  # weight, mean, covariance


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

    The round keeps to the shape named by `covariance`: by default, the simplest that they all have.
    """
    shape = None if covariance is None else as_choice(covariance, "covariance", SHAPES)
    share = Decimal(as_amount(regularization, "regularization", zero=True))
    settings = shape, share, as_amount(tol, "tol", zero=True), as_precision(precision, rtol)
    return verdict_of(_verify, exact(as_points(points)), (weights, means, covariances), *settings)


def _verify(
    points: list[Vector],
    answer: Any,
    shape: str | None,
    share: Decimal,
    tol: float,
    precision: Precision,
) -> None:
    components = _read(answer, Header(len(points[0])), precision)
    before, responsibilities = _expect(points, components)
    spread = scatter_of(points, [Decimal(1)] * len(points), mean_of(points))
    variances = [spread[u][u] / len(points) for u in range(len(spread))]
    usual = average([v for v in variances if v] or [Decimal(1)])
    floors = [share * (variance or usual) for variance in variances]
    shape = shape or _simplest_shape([matrix for *_, matrix in components])
    # A floor wider than the answer's own variances would make any round a loss, so we lower it.
    needed = [average(floors)] * len(floors) if shape == "spherical" else floors
    fits = [m[u][u] / floor for *_, m in components for u, floor in enumerate(needed) if floor]
    floors = [floor * min([Decimal(1), *fits]) for floor in floors]
    try:
        after, _ = _expect(points, _maximize(points, responsibilities, shape, floors))
    except Illegal:
        raise Illegal("one more EM round collapses a component, so this is no optimum") from None
    if after - before > Decimal(tol) + precision.rtol:  # a difference of logs has no unit
        raise Illegal(
            f"one more EM round raises the mean log-likelihood by {shown(after - before)}, "
            f"but tol is {tol}"
        )


def _read(answer: Any, header: Header, precision: Precision) -> list[Component]:
    weights, means, covariances = answer
    with reading_answer():
        shares = [Decimal(as_number(w, "a weight")) for w in as_list(weights, "weights")]
        centers = exact(as_points(means, "means", "mean {}".format, header))
        matrices = [
            exact(as_covariance(m, header.width, "a covariance"))
            for m in as_list(covariances, "covariances")
        ]
    if not len(shares) == len(centers) == len(matrices):
        raise Illegal(
            f"there are {len(shares)} weights, {len(centers)} means and {len(matrices)} covariances"
        )
    if min(shares) < 0 or abs(total(shares) - 1) > precision.rtol + precision.epsilon * len(shares):
        raise Illegal(
            f"the weights must be 0 or more and sum to 1, but the least is {shown(min(shares))} "
            f"and the sum is {shown(total(shares))}"
        )
    cells = [(u, v) for u in range(header.width) for v in range(u)]
    for j, m in enumerate(matrices):
        if any(
            (m[u][v] - m[v][u]) ** 2 > precision.rtol**2 * abs(m[u][u] * m[v][v]) for u, v in cells
        ):
            raise Illegal(f"covariance {j} is not symmetric")
    return list(zip(shares, centers, matrices))


def _expect(points: list[Vector], components: list[Component]) -> tuple[Decimal, list[Vector]]:
    """The mean log-likelihood, and each component's responsibilities."""
    logs = []
    for j, (weight, mean, matrix) in enumerate(components):
        try:
            inverse, determinant = inverted(matrix)
        except ArithmeticError:
            raise Illegal(f"covariance {j} is not positive definite") from None
        peak = (weight / ((2 * PI) ** len(mean) * determinant).sqrt()).ln()
        logs.append(
            [peak - quadratic(inverse, [a - b for a, b in zip(x, mean)]) / 2 for x in points]
        )
    tops = list(map(max, zip(*logs)))
    terms = [[(x - top).exp() for x, top in zip(row, tops)] for row in logs]
    sums = list(map(total, zip(*terms)))
    likelihood = average(top + whole.ln() for top, whole in zip(tops, sums))
    return likelihood, [[x / whole for x, whole in zip(row, sums)] for row in terms]


def _maximize(
    points: list[Vector], responsibilities: list[Vector], shape: str, floors: Vector
) -> list[Component]:
    n, columns, parts = len(points), range(len(floors)), []
    for shares in filter(any, responsibilities):
        mean = [total(s * x for s, x in zip(shares, xs)) / total(shares) for xs in zip(*points)]
        parts.append((total(shares), mean, scatter_of(points, shares, mean)))
    pooled = [[total(scatter[u][v] for *_, scatter in parts) / n for v in columns] for u in columns]
    components = []
    for size, mean, scatter in parts:
        full = pooled if shape == "tied" else [[cell / size for cell in row] for row in scatter]
        diagonal = [full[u][u] + floors[u] for u in columns]
        diagonal = [average(diagonal)] * len(diagonal) if shape == "spherical" else diagonal
        tilt = shape in ("tied", "full")
        matrix = [[diagonal[u] if u == v else full[u][v] * tilt for v in columns] for u in columns]
        components.append((size / n, mean, matrix))
    return components


def _simplest_shape(matrices: list[list[Vector]]) -> str:
    if len(matrices) > 1 and all(matrix == matrices[0] for matrix in matrices):
        return "tied"
    if any(cell for m in matrices for u, row in enumerate(m) for cell in row[:u]):
        return "full"
    return (
        "diag"
        if any(row[u] != m[0][0] for m in matrices for u, row in enumerate(m))
        else "spherical"
    )
