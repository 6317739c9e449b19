"""The task gaussian_mixture: f(points, k) gives [weights, means, covariances], from its own start.

A poor local maximum is bad luck and no fault. So we ask only that one more round of EM gain little
in the mean log-likelihood, with covariances of the simplest shape that the answer has. How little
depends on the answer:

    If it leaves no point in doubt, EM has converged, whatever its rule for stopping. The
    parameters must then be the plain averages, and the round may gain 1e-6.

    Otherwise EM converges slowly, and code stops it sooner or later. The round may gain 0.003.
    With the variant tolerance=T it may gain 3 T, times the size of the mean log-likelihood if
    that is over 1.

    If a second round gains more than the first, EM stopped on a plateau. That is bad luck too.

The round adds 1e-6 of each column's variance to the covariances, so code may add that or less. The
groups' variances are about 100, so a small constant does no harm either, except in "tiny units".
"""

from collections.abc import Iterator
from decimal import Decimal

from ...core.checks import Header
from ..exact_matrices import inverted, scatter_matrix
from ..families import SCALES, PointSet, RandomData, scaled
from ..mixtures import GROWTH, one_more_round, read_mixture
from ..partitions import Weighted
from ..precision import Matrix, Vector, total
from ..terms import Terms
from ..verdict import Illegal
from .partition_cases import SIZES, lattice
from .task import Inputs, Large, Task, Unique, Weights

REGULARIZATION = 1e-6  # the share of each column's variance that our round adds

# No point is in doubt if every responsibility is this near to 0 or 1.
LEAST_DOUBT = Decimal("1e-9")

# What one more round may gain. scikit-learn stops at a gain of 1e-3, and most other code later.
MOST_GAIN_WITHOUT_DOUBT = Decimal("1e-6")
MOST_GAIN_WITH_DOUBT = GROWTH * Decimal("1e-3")

# A component can collapse on to repeated values, or on to a plane near which the points lie. So
# this share of the values in each column must differ. And each column's variance inflation factor,
# which is its variance over the part that the other columns do not explain, must be below a limit.
LEAST_DISTINCT_SHARE = 0.9
MOST_INFLATION = 1000


def _group(rng: RandomData, n: int, center: list[float], spread: float = 10.0) -> PointSet:
    """A tilted Gaussian cloud. The columns are correlated, since they share part of their noise."""
    tilts = [(0.5 + rng.share() / 2) * rng.choice((1, -1)) for _ in center]
    shared_noises = [rng.normal() for _ in range(n)]
    points = []
    for shared_noise in shared_noises:
        point = []
        for x, tilt in zip(center, tilts):
            noise = rng.normal() + tilt * shared_noise
            point.append(round(x + spread * noise, 3))
        points.append(point)
    return points


def _separate_groups(rng: RandomData, sizes: list[int], columns: int) -> PointSet:
    """Groups of these sizes that do not overlap, one after another."""
    k = len(sizes)
    points = []
    for j, size in enumerate(sizes):
        center = [100.0 + 300 * ((j + u) % k) for u in range(columns)]
        points += _group(rng, size, center, spread=7 + 6 * rng.share())
    return points


def _inputs(rng: RandomData, terms: Terms) -> Inputs:
    for n, columns in [(6, 1), (9, 2), (14, 3)]:
        yield "one component", [_separate_groups(rng, [n], columns), 1]

    for sizes, columns in [([15, 25], 1), ([30, 16], 2), ([20, 30, 24], 2), ([25, 35], 3)]:
        yield "plain", [rng.shuffled(_separate_groups(rng, sizes, columns)), len(sizes)]

    for columns, gap, spread in [(1, 35.0, 10), (1, 45.0, 30), (2, 30.0, 10), (2, 40.0, 25)]:
        larger = _group(rng, 75, [0.0] * columns, spread=8)
        smaller = _group(rng, 25, [gap] * columns, spread)
        yield "overlapping", [rng.shuffled(larger + smaller), 2]

    scales = SCALES[terms.precision.name]
    tiny = 1e-9 if terms.precision.is_double else 1e-5
    units_and_offsets = {
        "large offsets": (1.0, scales.far),
        "tiny units": (tiny, 0.0),
        "huge units": (scales.huge, 0.0),
        "negative": (1.0, -900.0),
    }
    for family, (unit, offset) in units_and_offsets.items():
        for sizes in ([10], [18, 24]):
            points = rng.shuffled(_separate_groups(rng, sizes, columns=2))
            yield family, [scaled(points, unit, offset), len(sizes)]

    yield "many columns", [_separate_groups(rng, [40], columns=9), 1]
    yield "many columns", [_separate_groups(rng, [45, 55], columns=5), 2]


def _large(rng: RandomData, terms: Terms) -> Iterator[Large]:
    for n in SIZES[:3]:
        points = sorted(_separate_groups(rng, [n // 3, n - n // 3], columns=2))
        about = f"{n:,} points from two Gaussians that lie far apart, sorted; k = 2"
        yield Large("many rows", about, [points, 2])
    for n in SIZES:
        # Among so many points the outlier hardly widens the Gaussian, so its density rounds to 0.
        points = [*sorted(_group(rng, n - 1, [100.0])), [9000.0]]
        about = f"{n - 1:,} rising numbers near 100, and then 9,000; k = 1"
        yield Large("far outlier", about, [points, 1])
    for k in (4, 10, 30, 90, 270):
        points = []
        for center in lattice(k, spacing=300):
            points += _group(rng, 12, center)
        about = f"{k} Gaussian groups of 12 points on a lattice, shuffled; k = {k}"
        yield Large("many clusters", about, [rng.shuffled(points), k])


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
    first_round = one_more_round(data, components, REGULARIZATION)

    if first_round.doubt < LEAST_DOUBT:
        about_limit = "the components do not overlap, so a finished fit gains at most"
        first_round.verify(MOST_GAIN_WITHOUT_DOUBT, terms.precision, about_limit)
        return

    most_gain = MOST_GAIN_WITH_DOUBT
    if "tolerance" in terms.variants:
        most_gain = first_round.allowed(terms.number("tolerance"))
    if first_round.gain <= most_gain:
        return
    second_round = one_more_round(data, first_round.components, REGULARIZATION)
    is_on_plateau = second_round.gain > first_round.gain
    if not is_on_plateau:
        first_round.verify(most_gain, terms.precision, "a finished fit gains at most")


def _unique(terms: Terms, points: PointSet, k: int, weights: Weights = None) -> Unique | None:
    """Only with one component does the likelihood have a single maximum."""
    if k > 1:
        return None
    data = Weighted.of(points, weights)
    mean = data.mean()
    covariance = _covariance(data)
    if _has_number_near_zero(mean, covariance):
        return None  # rtol is a share of each number, so it would allow that one too little
    float_mean = [float(x) for x in mean]
    float_covariance = [[float(cell) for cell in row] for row in covariance]
    rtol = 1e-5 if terms.precision.is_double else 1e-2
    return Unique([[1.0], [float_mean], [float_covariance]], rtol)


def _has_number_near_zero(mean: Vector, covariance: Matrix) -> bool:
    """Is a mean under a hundredth of its standard deviation, or a correlation under a hundredth?

    We compare squares, to need no roots.
    """
    for u, row in enumerate(covariance):
        least_square = covariance[u][u] / 10_000
        if mean[u] ** 2 < least_square:
            return True
        if any(cell**2 / covariance[v][v] < least_square for v, cell in enumerate(row)):
            return True
    return False


GAUSSIAN_MIXTURE = Task(
    parameters=("points", "k"),
    inputs=_inputs,
    large=_large,
    is_well_defined=_is_well_defined,
    judge=_judge,
    unique=_unique,
    variants=("tolerance",),
    takes_weights=True,
)
