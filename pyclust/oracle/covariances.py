"""The shapes that a mixture's covariances may be held to, by their names in R's mclust.

A covariance is an ellipsoid with a volume, proportions and axes. A name has a letter for each, in
that order: E if it is Equal in all components, V if it may Vary, and I if it is that of the
Identity. So VVI is diagonal, and EEE is one matrix that all components share.

>>> shape_of([[[Decimal(1), ZERO], [ZERO, Decimal(4)]], [[Decimal(2), ZERO], [ZERO, Decimal(2)]]])
'EVI'

Source: Celeux and Govaert, "Gaussian parsimonious clustering models" (1995). The common axes are
from Flury and Gautschi (1986).
"""

from collections.abc import Iterable
from decimal import Decimal
from itertools import combinations
from operator import mul, truediv

from .exact_distances import inverted, quadratic_form
from .precision import ZERO, Matrix, Vector, total

MCLUST = [volume + rest for rest in ("II", "EI", "VI", "EE", "VE", "EV", "VV") for volume in "EV"]
SHAPES = {"spherical": "VII", "diag": "VVI", "tied": "EEE", "full": "VVV"}
SHAPES |= {name: name for name in MCLUST} | {"E": "EII", "V": "VII"}  # the last for one column
SHAPES |= {"X": "EII", "XII": "EII", "XXI": "EEI", "XXX": "EEE"}  # for one component
ALIKE = Decimal("1e-5")  # numbers that differ by less than this share count as equal
ONE = Decimal(1)


def shape_of(matrices: list[Matrix]) -> str:
    """The simplest shape that these positive definite matrices have."""
    volumes = list(map(_volume, matrices))
    first, *others = units = [_sum([m], [1 / volume]) for m, volume in zip(matrices, volumes)]
    volume = "E" if _are_equal(volumes) else "V"
    is_diagonal = all(_is_near(m, _diagonal(_variances(m))) for m in units)
    if all(_is_near(m, first) for m in others):
        is_round = _are_equal(_variances(first))
        return volume + ("EE" if not is_diagonal else "II" if is_round else "EI")
    if is_diagonal:
        return volume + "VI"
    # Matrices with the same axes commute. The same proportions give the same traces.
    if all(_commute(a, b) for a, b in zip(units, [*others, first])):
        return volume + "VE"
    both = units, [inverted(m)[0] for m in units]
    traces = ([total(_variances(m)) for m in group] for group in both)
    return volume + ("EV" if all(map(_are_equal, traces)) else "VV")


def is_within(shape: str, wider: str) -> bool:
    return all("IEV".index(a) <= "IEV".index(b) for a, b in zip(shape, wider))


def constrained(shape: str, free: list[Matrix], sizes: Vector, old: list[Matrix]) -> list[Matrix]:
    """The M-step's covariances, from those that it would give with no constraint.

    VEI, VEE, VEV, EVE and VVE have no formula. They are improved from the old covariances, one part
    at a time, which also never lowers the likelihood.
    """
    if shape == "VVV":
        return free
    volumes = list(map(_volume, old))
    patterns = _patterns(shape, free, sizes, list(map(truediv, sizes, volumes)), old)
    units = [_sum([m], [1 / _volume(m)]) for m in patterns]
    traces = [total(map(_dot, inverted(unit)[0], m)) for unit, m in zip(units, free)]
    if shape[0] == "E":
        traces = [_dot(sizes, traces) / total(sizes)] * len(traces)
    return [_sum([unit], [trace / len(unit)]) for unit, trace in zip(units, traces)]


def _patterns(
    shape: str, free: list[Matrix], sizes: Vector, shares: Vector, old: list[Matrix]
) -> list[Matrix]:
    """The covariances but for their volumes. Equal proportions are pooled by these shares."""
    identity = _diagonal([ONE] * len(free[0]))
    if shape[1:] == "II":
        return [identity] * len(free)
    if shape[1:] == "EV":
        axes = [_axes([m], [ONE], identity) for m in free]
        axes = [sorted(own, key=lambda x: quadratic_form(m, x)) for own, m in zip(axes, free)]
        pooled = _sum([_along(m, own) for m, own in zip(free, axes)], shares)
        return [_turned(pooled, _transposed(own)) for own in axes]
    if shape[1:] == "VE":
        # Any blend of the old covariances has their axes, unless it happens to be round.
        blend = _sum(old, [Decimal(j + 2).sqrt() / _volume(m) for j, m in enumerate(old)])
        common = _axes([blend], [ONE], identity)
        if shape[0] == "E":  # a component then has a say in proportion to its free volume
            sizes = [size * _volume(_along(m, common)) for size, m in zip(sizes, free)]
        common = _axes(free, sizes, common)
        return [_turned(_along(m, common), _transposed(common)) for m in free]
    matrices = [_diagonal(_variances(m)) for m in free] if shape[2] == "I" else free
    return [_sum(matrices, shares)] * len(free) if shape[1] == "E" else matrices


def _axes(matrices: list[Matrix], sizes: Vector, start: Matrix) -> Matrix:
    """Turn two axes at a time to fit the matrices. For one matrix, this is Jacobi's method."""
    axes, turned = list(start), [_turned(m, start) for m in matrices]
    for _ in range(30):
        largest = ZERO
        for u, v in combinations(range(len(axes)), 2):
            pulls = [size * (1 / m[u][u] - 1 / m[v][v]) for size, m in zip(sizes, turned)]
            pulls = pulls if any(pulls) else sizes
            if not (cross := _dot(pulls, [m[u][v] for m in turned])):
                continue
            gap = _dot(pulls, [m[u][u] - m[v][v] for m in turned]) / (2 * cross)
            tangent = ONE.copy_sign(gap) / (abs(gap) + (gap * gap + 1).sqrt())
            largest, cosine = max(largest, abs(tangent)), 1 / (tangent * tangent + 1).sqrt()
            for m in axes, *turned:
                _rotate(m, u, v, cosine, cosine * tangent)
            turned = list(map(_transposed, turned))
            for m in turned:
                _rotate(m, u, v, cosine, cosine * tangent)
        if largest < Decimal("1e-20"):
            break
    return axes


def _rotate(rows: Matrix, u: int, v: int, cosine: Decimal, sine: Decimal) -> None:
    pairs = list(zip(rows[u], rows[v]))
    rows[u] = [cosine * a + sine * b for a, b in pairs]
    rows[v] = [cosine * b - sine * a for a, b in pairs]


def _turned(matrix: Matrix, axes: Matrix) -> Matrix:
    """A symmetric matrix, as it is seen along these axes."""
    images = [[_dot(row, axis) for row in matrix] for axis in axes]
    return [[_dot(axis, image) for image in images] for axis in axes]


def _along(matrix: Matrix, axes: Matrix) -> Matrix:
    """The diagonal matrix of the variances along these axes."""
    return _diagonal([quadratic_form(matrix, axis) for axis in axes])


def _commute(a: Matrix, b: Matrix) -> bool:
    for u, v in combinations(range(len(a)), 2):
        terms = [*map(mul, a[u], b[v]), *(-x for x in map(mul, b[u], a[v]))]
        if abs(total(terms)) > ALIKE * total(map(abs, terms)):
            return False
    return True


def _is_near(a: Matrix, b: Matrix) -> bool:
    cells = ((u, v) for u in range(len(a)) for v in range(u + 1))
    return all((a[u][v] - b[u][v]) ** 2 <= ALIKE**2 * a[u][u] * a[v][v] for u, v in cells)


def _are_equal(values: Vector) -> bool:
    return max(values) - min(values) <= ALIKE * max(values)


def _volume(matrix: Matrix) -> Decimal:
    """The variance of a ball that is as large."""
    return inverted(matrix)[1] ** (ONE / len(matrix))


def _sum(matrices: list[Matrix], factors: Vector) -> Matrix:
    return [[_dot(factors, cells) for cells in zip(*rows)] for rows in zip(*matrices)]


def _dot(x: Iterable[Decimal], y: Iterable[Decimal]) -> Decimal:
    return total(map(mul, x, y))


def _variances(matrix: Matrix) -> Vector:
    return [row[u] for u, row in enumerate(matrix)]


def _diagonal(variances: Vector) -> Matrix:
    return [[x * (u == v) for v in range(len(variances))] for u, x in enumerate(variances)]


def _transposed(matrix: Matrix) -> Matrix:
    return list(map(list, zip(*matrix)))
