"""The task gaussian_mixture: f(points, k) gives [weights, means, covariances], from its own start.

A poor peak is bad luck and no fault. So we ask only that one more EM round gain little in the mean
log-likelihood, with covariances of the simplest shape that the answer has. How little depends on
the answer. If it leaves no point in doubt, then EM has arrived, whatever its rule for stopping, and
the parameters must be the plain averages. Otherwise EM creeps, and code stops it sooner or later:
the round may gain 0.003. With the variant tolerance=T, it may gain 3 T, times the size of the mean
log-likelihood if that is over 1. If a second round gains more than the first, then EM stopped on a
plateau, and that is bad luck too.

The round adds 1e-6 of each column's variance to the covariances, so code may add that or less. The
groups' variances are about 100, so a small constant does no harm either, except in "tiny units".
"""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from ...core.checks import Header
from ..exact_distances import inverted, scatter_matrix
from ..families import PointSet, RandomData, scaled
from ..mixtures import GROWTH, one_more_round, read_mixture
from ..partitions import Weighted
from ..precision import Matrix, total
from ..terms import Terms
from ..verdict import Illegal
from .kmeans import SIZES, lattice
from .task import Inputs, Large, Task, Unique

REGULARIZATION = 1e-6
ARRIVED = Decimal("1e-6")  # the gain that is left where no responsibility is 1e-9 from 0 or 1
CREEPING = GROWTH * Decimal("1e-3")  # elsewhere. scikit-learn stops at 1e-3, and most code later


def _group(rng: RandomData, n: int, center: list[float], spread: float = 10.0) -> PointSet:
    """A tilted Gaussian cloud: all columns share part of their noise."""
    tilts = [(0.5 + rng.share() / 2) * (-1) ** rng.below(2) for _ in center]
    return [
        [round(x + spread * (rng.normal() + tilt * shared), 3) for x, tilt in zip(center, tilts)]
        for shared in [rng.normal() for _ in range(n)]
    ]


def _apart(rng: RandomData, sizes: list[int], d: int) -> PointSet:
    """Groups that do not overlap, one after another."""
    centers = ([100.0 + 300 * ((j + u) % len(sizes)) for u in range(d)] for j in range(len(sizes)))
    groups = (_group(rng, n, center, 7 + 6 * rng.share()) for n, center in zip(sizes, centers))
    return [point for group in groups for point in group]


def for_mixtures(rng: RandomData, terms: Terms) -> Inputs:
    far, tiny, huge = (1.7e9, 1e-9, 1e9) if terms.precision.is_double else (3e4, 1e-5, 1e4)
    for n, d in (6, 1), (9, 2), (14, 3):
        yield "one component", [_apart(rng, [n], d), 1]
    for sizes, d in ([15, 25], 1), ([30, 16], 2), ([20, 30, 24], 2), ([25, 35], 3):
        yield "plain", [rng.shuffled(_apart(rng, sizes, d)), len(sizes)]
    for d, gap, spread in (1, 35, 10), (1, 45, 30), (2, 30, 10), (2, 40, 25):
        points = _group(rng, 75, [0.0] * d, 8) + _group(rng, 25, [float(gap)] * d, spread)
        yield "overlapping", [rng.shuffled(points), 2]
    changes = {"large offsets": (1, far), "tiny units": (tiny, 0), "huge units": (huge, 0)}
    for family, (unit, offset) in (changes | {"negative": (1, -900)}).items():
        for sizes in [10], [18, 24]:
            yield family, [scaled(rng.shuffled(_apart(rng, sizes, 2)), unit, offset), len(sizes)]
    yield "many columns", [_apart(rng, [40], 9), 1]
    yield "many columns", [_apart(rng, [45, 55], 5), 2]


def large_for_mixtures(rng: RandomData, terms: Terms) -> Iterator[Large]:
    for n in SIZES[:3]:
        about = f"{n:,} points from two Gaussians that lie far apart, sorted; k = 2"
        yield Large("many rows", about, [sorted(_apart(rng, [n // 3, n - n // 3], 2)), 2])
    for n in SIZES:
        # Among so many, the outlier widens the Gaussian too little: its density rounds to 0.
        points = [*sorted(_group(rng, n - 1, [100.0])), [9000.0]]
        about = f"{n - 1:,} rising numbers near 100, and then 9,000; k = 1"
        yield Large("far outlier", about, [points, 1])
    for k in 4, 10, 30, 90, 270:
        points = [point for center in lattice(k, 300) for point in _group(rng, 12, center)]
        about = f"{k} Gaussian groups of 12 points on a lattice, shuffled; k = {k}"
        yield Large("many clusters", about, [rng.shuffled(points), k])


def _covariance(data: Weighted) -> Matrix:
    size = total(data.weights)
    return scatter_matrix(data.points, [weight / size for weight in data.weights], data.mean())


def _has_room(terms: Terms, points: Any, k: int, weights: Any = None) -> bool:
    """Are there points enough, with few repeated values and not all near a plane?

    If not, a component shrinks to nothing, and what comes of that depends on the regularization.
    """
    n, d = len(points), len(points[0])
    if n < (d + 2 if k == 1 else k * (10 + 2 * d)):
        return False
    if any(len(set(column)) < 0.9 * n for column in zip(*points)):
        return False
    matrix = _covariance(Weighted.of(points, weights))
    try:
        inverse, _ = inverted(matrix)
    except ArithmeticError:
        return False
    return all(matrix[u][u] * inverse[u][u] < 1000 for u in range(d))


def _judge(answer: Any, terms: Terms, points: Any, k: int, weights: Any = None) -> None:
    components = read_mixture(answer, Header(len(points[0])), terms.precision)
    if len(components) != k:
        raise Illegal(f"there are {len(components)} components, but k is {k}")
    found = one_more_round(data := Weighted.of(points, weights), components, REGULARIZATION)
    if found.doubt < Decimal("1e-9"):
        limit = "the components do not overlap, so a finished fit gains at most"
        return found.verify(ARRIVED, terms.precision, limit)
    tolerance = terms.variants.get("tolerance")
    most = found.allowed(tolerance) if tolerance else CREEPING
    if found.gain > most:
        is_plateau = one_more_round(data, found.components, REGULARIZATION).gain > found.gain
        if not is_plateau:
            found.verify(most, terms.precision, "a finished fit gains at most")


def _unique(terms: Terms, points: Any, k: int, weights: Any = None) -> Unique | None:
    """Only one Gaussian has a single peak. No number may be near 0, for rtol is a share of it."""
    if k > 1:
        return None
    data = Weighted.of(points, weights)
    mean, matrix = data.mean(), _covariance(data)
    for u, row in enumerate(matrix):
        squares = [mean[u] ** 2, *(cell**2 / matrix[v][v] for v, cell in enumerate(row))]
        if min(squares) < row[u] / 10_000:
            return None
    answer = [[1.0], [list(map(float, mean))], [[list(map(float, row)) for row in matrix]]]
    return Unique(answer, 1e-5 if terms.precision.is_double else 1e-2)


GAUSSIAN_MIXTURE = Task(
    ("points", "k"), for_mixtures, large_for_mixtures, _has_room, _judge, _unique,
    variants=("tolerance",), takes_weights=True,
)  # fmt: skip
