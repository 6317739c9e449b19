"""The task gaussian_mixture: f(points, k) gives [weights, means, covariances], from its own start.

A poor local maximum is bad luck and no fault. So we ask only that one more round of EM gain little
in the mean log-likelihood. How little depends on the answer:

    If it leaves no point in doubt, EM has converged, whatever its rule for stopping. The
    parameters must then be the plain averages, and the round may gain 1e-6.

    Otherwise EM converges slowly, and code stops it sooner or later. The round may gain 0.003.
    With the variant tolerance=T it may gain 3 T, times the size of the mean log-likelihood if
    that is over 1.

    If a second round gains more than the first, EM stopped on a plateau. That is bad luck too.

The round fits full covariances, unless the variant covariance=NAME declares another shape. With
covariance=any, it keeps to the simplest shape that the answer has. It adds 1e-6 of each column's
variance to the covariances, so code may add that or less. A component that has collapsed on to a
few points may have any small covariance.

Copies of one component gain nothing from a round, so spare_components.py looks for them. The cases
are in mixture_cases.py. Those of versions 1 and 2 may have any shape, and spare components.
"""

from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from ...core.checks import Header
from ...core.options import as_choice
from ..covariances import SHAPES
from ..em_steps import Component
from ..exact_matrices import diagonal_of, inverted, scatter_matrix
from ..families import PointSet, RandomData
from ..far_groups import LEAST_DOUBT, fit_of_far_groups
from ..mixtures import GROWTH, Round, one_more_round, read_mixture
from ..partitions import Weighted
from ..precision import Matrix, total
from ..spare_components import verify_none_is_spare
from ..terms import Terms
from ..verdict import Illegal
from .mixture_cases import large_cases, small_cases
from .task import QUADRATIC, Inputs, Large, Task, Unique, Weights, rounded_up

REGULARIZATION = 1e-6  # the share of each column's variance that our round adds

# What one more round may gain. scikit-learn stops at a gain of 1e-3, and most other code later.
MOST_GAIN_WITHOUT_DOUBT = Decimal("1e-6")
MOST_GAIN_WITH_DOUBT = GROWTH * Decimal("1e-3")

# A component can collapse on to repeated values, or on to a plane near which the points lie. So
# this share of the values in each column must differ. And each column's variance inflation factor,
# which is its variance over the part that the other columns do not explain, must be below a limit.
LEAST_DISTINCT_SHARE = 0.9
MOST_INFLATION = 1000

# Only for these shapes do we store answers. One M-step gives their best fit.
STORED_SHAPES = ("EII", "VII", "EEI", "VVI", "EEE", "VVV")

# How far rounding may move each number of a stored answer, as a share of itself.
STORED_RTOL = {"float64": Decimal("1e-5"), "float32": Decimal("1e-2")}


def _declared_shape(terms: Terms) -> str | None:
    """The shape in mclust's three letters, or None if the code may choose its own."""
    if terms.version < 3:
        return None
    name = as_choice(terms.variants.get("covariance", "full"), "covariance", [*SHAPES, "any"])
    return None if name == "any" else SHAPES[name]


def _inputs(rng: RandomData, terms: Terms) -> Inputs:
    _declared_shape(terms)  # This refuses a wrong name before any code is run.
    return small_cases(rng, terms)


def _large(rng: RandomData, terms: Terms) -> Iterator[Large]:
    _declared_shape(terms)
    return large_cases(rng)


def _covariance(data: Weighted) -> Matrix:
    total_weight = total(data.weights)
    shares = [weight / total_weight for weight in data.weights]
    return scatter_matrix(data.points, shares, data.mean())


def _is_well_defined(terms: Terms, points: PointSet, k: int, weights: Weights = None) -> bool:
    """Are there enough points, with few repeated values and not all near a plane?

    If not, a component shrinks to nothing, and what comes of that depends on the regularization.
    """
    n = len(points)
    columns = len(points[0])
    fewest_points = columns + 2 if k == 1 else k * (10 + 2 * columns)
    if n < fewest_points:
        return False
    if any(len(set(column)) < LEAST_DISTINCT_SHARE * n for column in zip(*points)):
        return False
    covariance = _covariance(Weighted.of(points, weights))
    try:
        inverse, _ = inverted(covariance)
    except ArithmeticError:
        return False
    return all(covariance[u][u] * inverse[u][u] < MOST_INFLATION for u in range(columns))


def _judge(answer: object, terms: Terms, points: PointSet, k: int, weights: Weights = None) -> None:
    components = read_mixture(answer, Header(len(points[0])), terms.precision)
    if len(components) != k:
        raise Illegal(f"there are {len(components)} components, but k is {k}")
    data = Weighted.of(points, weights)
    shape = _declared_shape(terms)
    if terms.version >= 3:
        verify_none_is_spare(data, components, shape, terms.number("tolerance"))
    _verify_finished(data, components, shape, terms)


def _verify_finished(
    data: Weighted, components: list[Component], shape: str | None, terms: Terms
) -> None:
    """Raise Illegal if one more round of EM gains too much."""

    def round_from(start: list[Component]) -> Round:
        return one_more_round(data, start, REGULARIZATION, shape, keep_collapsed=terms.version >= 3)

    first_round = round_from(components)

    if first_round.doubt < LEAST_DOUBT:
        about_limit = "the components do not overlap, so a finished fit gains at most"
        first_round.verify(MOST_GAIN_WITHOUT_DOUBT, terms.precision, about_limit)
        return

    most_gain = MOST_GAIN_WITH_DOUBT
    if "tolerance" in terms.variants:
        most_gain = first_round.allowed(terms.number("tolerance"))
    if first_round.gain <= most_gain:
        return
    second_round = round_from(first_round.components)
    is_on_plateau = second_round.gain > first_round.gain
    if not is_on_plateau:
        first_round.verify(most_gain, terms.precision, "a finished fit gains at most")


def _unique(terms: Terms, points: PointSet, k: int, weights: Weights = None) -> Unique | None:
    """The fit of one component, or of k groups that lie far apart.

    It presumes a start with one mean in each group, such as the first k rows. The components are in
    the order of those rows, which is also the rising order of their means in the first column.
    """
    shape = _declared_shape(terms)
    if shape not in STORED_SHAPES:
        return None
    data = Weighted.of(points, weights)
    components = fit_of_far_groups(data, k, shape)
    if components is None:
        return None
    if any(a.mean[0] >= b.mean[0] for a, b in pairwise(components)):
        return None
    if any(_has_number_near_zero(component) for component in components):
        return None  # rtol is a share of each number, so it would allow that one too little

    answer = [
        [float(component.weight) for component in components],
        _as_floats([component.mean for component in components]),
        [_as_floats(component.covariance) for component in components],
    ]
    rounding = max(STORED_RTOL[terms.precision.name], terms.precision.rtol)
    return Unique(answer, rounded_up(rounding + _share_of_ridge(data, components)))


def _share_of_ridge(data: Weighted, components: list[Component]) -> Decimal:
    """The most that regularization may add to a variance, as a share of that variance."""
    variances = diagonal_of(_covariance(data))
    ratios = []
    for component in components:
        own_variances = diagonal_of(component.covariance)
        ratios += [whole / own for whole, own in zip(variances, own_variances)]
    return Decimal(REGULARIZATION) * max(ratios)


def _has_number_near_zero(component: Component) -> bool:
    """Is a mean under a hundredth of its standard deviation, or a correlation under a hundredth?

    We compare squares, to need no roots. The zeros of a diagonal shape are exact, and do not count.
    """
    _, mean, covariance = component
    for u, row in enumerate(covariance):
        least_square = covariance[u][u] / 10_000
        if mean[u] ** 2 < least_square:
            return True
        if any(0 < cell**2 / covariance[v][v] < least_square for v, cell in enumerate(row)):
            return True
    return False


def _as_floats(rows: Matrix) -> PointSet:
    return [[float(cell) for cell in row] for row in rows]


GAUSSIAN_MIXTURE = Task(
    parameters=("points", "k"),
    inputs=_inputs,
    large=_large,
    is_well_defined=_is_well_defined,
    judge=_judge,
    unique=_unique,
    variants=("tolerance", "covariance"),
    takes_weights=True,
    medium_rows=QUADRATIC,
)
