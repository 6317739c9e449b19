"""The shapes that a mixture's covariances may be held to, by their names in R's mclust.

A covariance is an ellipsoid with a volume, proportions and axes. A name has a letter for each, in
that order: E if it is Equal in all components, V if it may Vary, and I if it is that of the
Identity. So VVI is diagonal, and EEE is one matrix that all components share.

For a matrix of d columns, the volume is the dth root of the determinant. The matrix divided by its
volume has a determinant of 1, and we call it the unit matrix. It holds the proportions and axes.

>>> long = diagonal_matrix([Decimal(1), Decimal(4)])
>>> circular = diagonal_matrix([Decimal(2), Decimal(2)])
>>> shape_of([long, circular])
'EVI'

Source: Celeux and Govaert, "Gaussian parsimonious clustering models" (1995).
"""

from decimal import Decimal
from functools import partial
from itertools import combinations, combinations_with_replacement

from .exact_matrices import (
    ONE,
    diagonal_matrix,
    diagonal_of,
    dot,
    identity,
    inverted,
    quadratic_form,
    scaled,
    trace,
    weighted_sum,
)
from .precision import Matrix, Vector, total
from .principal_axes import common_axes, own_axes, variances_along, with_axes

MCLUST = [
    "EII",
    "VII",
    "EEI",
    "VEI",
    "EVI",
    "VVI",
    "EEE",
    "VEE",
    "EVE",
    "VVE",
    "EEV",
    "VEV",
    "EVV",
    "VVV",
]

# Each name that a caller may give, and its three letters.
SHAPES = {
    # scikit-learn's names
    "spherical": "VII",
    "diag": "VVI",
    "tied": "EEE",
    "full": "VVV",
    **{name: name for name in MCLUST},
    # mclust's names for data of one column
    "E": "EII",
    "V": "VII",
    # mclust's names for one component
    "X": "EII",
    "XII": "EII",
    "XXI": "EEI",
    "XXX": "EEE",
}

BY_FREEDOM = "IEV"  # each letter allows all that the ones before it allow

# Numbers that differ by less than this share count as equal. An answer's numbers are rounded, so
# with no such allowance its covariances would seem to have a freer shape than they were given.
ALIKE = Decimal("1e-5")


# Which shape some covariances have


def shape_of(matrices: list[Matrix]) -> str:
    """The simplest shape that these positive definite matrices have."""
    volumes = [_volume(matrix) for matrix in matrices]
    units = [scaled(matrix, 1 / volume) for matrix, volume in zip(matrices, volumes)]
    first_letter = "E" if _are_equal(volumes) else "V"
    return first_letter + _proportions_and_axes(units)


def is_within(shape: str, wider: str) -> bool:
    """Do all covariances of the first shape have the second shape too?"""
    return all(BY_FREEDOM.index(a) <= BY_FREEDOM.index(b) for a, b in zip(shape, wider))


def shares_a_part(shape: str) -> bool:
    """Does the shape make the volume, the proportions or the axes equal in all components?"""
    return "E" in shape


def _proportions_and_axes(units: list[Matrix]) -> str:
    """The last two letters of the simplest shape that these unit matrices have."""
    first, *others = units
    are_diagonal = all(_is_near(unit, _diagonal_part(unit)) for unit in units)
    if all(_is_near(other, first) for other in others):
        if not are_diagonal:
            return "EE"
        return "II" if _are_equal(diagonal_of(first)) else "EI"
    if are_diagonal:
        return "VI"

    # Matrices with the same axes commute. We try each with the next, and the last with the first.
    if all(_commute(a, b) for a, b in zip(units, [*others, first])):
        return "VE"

    # Unit matrices with the same proportions have the same trace, and so have their inverses.
    inverses = [_inverse(unit) for unit in units]
    traces = [trace(unit) for unit in units]
    inverse_traces = [trace(inverse) for inverse in inverses]
    if _are_equal(traces) and _are_equal(inverse_traces):
        return "EV"
    return "VV"


def _are_equal(values: Vector) -> bool:
    return max(values) - min(values) <= ALIKE * max(values)


def _is_near(a: Matrix, b: Matrix) -> bool:
    """Are two symmetric matrices alike? Cell (u, v) is held to sqrt(a[u][u] * a[v][v])."""
    for v, u in combinations_with_replacement(range(len(a)), 2):
        if (a[u][v] - b[u][v]) ** 2 > ALIKE**2 * a[u][u] * a[v][v]:
            return False
    return True


def _commute(a: Matrix, b: Matrix) -> bool:
    """Is AB - BA nearly 0, beside the terms of its sums? Both matrices are symmetric."""
    for u, v in combinations(range(len(a)), 2):
        terms = [x * y for x, y in zip(a[u], b[v])]  # those of cell (u, v) of AB
        terms += [-(x * y) for x, y in zip(b[u], a[v])]  # and of -BA
        if abs(total(terms)) > ALIKE * total(abs(term) for term in terms):
            return False
    return True


# The M-step under a shape


def constrained(shape: str, free: list[Matrix], sizes: Vector, old: list[Matrix]) -> list[Matrix]:
    """The M-step's covariances, from the `free` ones that it would give with no constraint.

    `sizes` are the components' total responsibilities. We find the unit matrices first, and then
    the best volumes for them. VEI, VEE, VEV, EVE and VVE have no formula. They are improved from
    the `old` covariances, one part at a time, which also never lowers the likelihood.
    """
    if shape == "VVV":
        return free
    patterns = _patterns(shape, free, sizes, old)
    units = [scaled(pattern, 1 / _volume(pattern)) for pattern in patterns]

    # For a unit matrix U and a free covariance S of d columns, the best volume is tr(U^-1 S) / d.
    traces = [_trace_of_product(_inverse(unit), matrix) for unit, matrix in zip(units, free)]
    if shape[0] == "E":
        mean_trace = dot(sizes, traces) / total(sizes)
        traces = [mean_trace] * len(free)
    d = len(free[0])
    volumes = [value / d for value in traces]
    return [scaled(unit, volume) for unit, volume in zip(units, volumes)]


def _patterns(shape: str, free: list[Matrix], sizes: Vector, old: list[Matrix]) -> list[Matrix]:
    """Matrices that have the best proportions and axes for the shape, but any volumes."""
    volume, proportions, axes = list(shape)
    k = len(free)
    # Where the proportions are equal, the components are pooled with these weights.
    weights = [size / _volume(matrix) for size, matrix in zip(sizes, old)]

    if proportions == "I":
        return [identity(len(free[0]))] * k
    if proportions == "E" and axes == "V":
        return _with_equal_proportions(free, weights)
    if proportions == "V" and axes == "E":
        return _with_equal_axes(free, sizes, old, equal_volumes=volume == "E")

    matrices = [_diagonal_part(matrix) for matrix in free] if axes == "I" else free
    if proportions == "E":
        return [weighted_sum(matrices, weights)] * k
    return matrices


def _with_equal_proportions(free: list[Matrix], weights: Vector) -> list[Matrix]:
    """Each matrix keeps its axes. Its variances along them are pooled by rank with the others'."""
    all_axes = []
    all_variances = []
    for matrix in free:
        variance_along = partial(quadratic_form, matrix)
        axes = sorted(own_axes(matrix), key=variance_along)
        all_axes.append(axes)
        all_variances.append(variances_along(matrix, axes))
    pooled = weighted_sum(all_variances, weights)
    return [with_axes(pooled, axes) for axes in all_axes]


def _with_equal_axes(
    free: list[Matrix], sizes: Vector, old: list[Matrix], equal_volumes: bool
) -> list[Matrix]:
    """The matrices share one set of axes, and each keeps its own variances along those."""
    # We start from the axes that the old covariances share. Any weighted sum of them has those
    # axes, unless it happens to be round. Unequal, irrational weights make that unlikely.
    weights = [Decimal(j + 2).sqrt() / _volume(matrix) for j, matrix in enumerate(old)]
    old_axes = own_axes(weighted_sum(old, weights))

    if equal_volumes:  # a component then counts in proportion to its free volume too
        volumes = [_volume(variances_along(matrix, old_axes)) for matrix in free]
        sizes = [size * volume for size, volume in zip(sizes, volumes)]
    axes = common_axes(free, sizes, old_axes)
    return [with_axes(variances_along(matrix, axes), axes) for matrix in free]


# Parts of a covariance


def _volume(matrix: Matrix) -> Decimal:
    """The dth root of the determinant, which is the variance of a ball that is as large."""
    _, determinant = inverted(matrix)
    return determinant ** (ONE / len(matrix))


def _inverse(matrix: Matrix) -> Matrix:
    inverse, _ = inverted(matrix)
    return inverse


def _diagonal_part(matrix: Matrix) -> Matrix:
    """The matrix with 0 in every cell that is off its diagonal."""
    return diagonal_matrix(diagonal_of(matrix))


def _trace_of_product(a: Matrix, b: Matrix) -> Decimal:
    """tr(AB), for symmetric matrices."""
    return total(dot(row_a, row_b) for row_a, row_b in zip(a, b))
