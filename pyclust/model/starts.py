"""Where to start EM: from the clusters of k-means, or from a mixture that the caller gives.

k-means depends on the columns' units, and it cuts across long thin clusters, although a mixture
with full covariances has neither weakness. So the starts take turns among three views of the data:

    as given       the points as they are
    whitened       each column standardised, and the correlations between them taken out too
    standardised   each column divided by its standard deviation

k-means finds labels in that view, and the start is the weight, mean and covariance of each cluster
in the original columns. A diagonal covariance cannot follow a correlation, so for those shapes the
standardised view takes the place of the whitened one.

With a noise component, k-means would waste centres on the outliers. So it then sees only the
densest part of a sample.
"""

from collections.abc import Iterator, Sequence
from math import fsum, hypot, sqrt
from typing import NamedTuple

from ..core.checks import Header, Point, as_covariance, as_list, as_points, as_weights
from ..core.cholesky import cholesky
from ..core.draws import Draws
from ..core.errors import InputError
from ..core.options import as_amount
from ..lessons.em import Component, Matrix, Vector
from ..lessons.mahalanobis import Singular, solve_lower
from ..lessons.scaling import standardize
from ..neighbors.copies import Copies
from ..neighbors.inputs import as_space
from ..neighbors.space import Space
from ..partition.kmeans.loop import one_run
from ..partition.kmeans.restarts import seeds
from ..partition.kmeans.steps import rounds_on
from .components import Components
from .shapes import Shape, without_zeros

VIEWS = ("as given", "whitened", "standardised")

# A start's k-means is short. Its last rounds would move few points, and EM will move those anyway.
# They would also make the starts more alike, so that all of them could lead to one poor maximum.
KMEANS_ROUNDS = 10
# Whitening adds this to each variance. Without it, a redundant column would leave no inverse.
RIDGE = 1e-6

# The noise's weight at the start. If it were 0, EM could never raise it.
NOISE_AT_FIRST = 0.1
# The sample in which we look for dense points. It is small, to keep the search for neighbours
# quick, but it grows with k, so that every cluster is likely to be in it.
SAMPLE = 1000
SAMPLE_PER_COMPONENT = 20
# A point is dense if its tenth nearest is close. With fewer, a few outliers together would pass.
NEIGHBORS = 10
# We do not know how much of the data is noise, so each start keeps 60 to 90 per cent of the sample.
LEAST_KEPT = 0.6
MOST_EXTRA_KEPT = 0.3

# A caller's covariance may differ from its transpose by this much, measured as a correlation.
# Otherwise a matrix that was computed in 32-bit floats could be refused.
ASYMMETRY = 1e-6


class Mixture(NamedTuple):
    """A weight, a mean and a d by d covariance for each component. Any weight left is noise."""

    weights: Vector
    means: Matrix
    covariances: list[Matrix]
    noise_weight: float = 0.0


# Starts from k-means


def starts(
    space: Space, k: int, restarts: int, noise: bool, shape: Shape, draws: Draws
) -> Iterator[Components]:
    """Up to `restarts` different mixtures to start from. They do not yet have their shape."""
    seen = []
    views: dict[str, Space] = {}
    for count in range(restarts):
        part = _densest(space, k, draws) if noise else space
        name = VIEWS[count % len(VIEWS)]
        if noise or name not in views:  # With noise, each start has a part of its own.
            view = _view(part, name, shape)
            # Rounding may have made some different points equal.
            views[name] = view if view.count_distinct(k) >= k else part
        seed = int(draws.share() * 2**53)
        labels = _short_kmeans(views[name], k, Draws(seed))
        mixture = part.moments(labels, k, shape.is_diagonal)

        signature = _signature(mixture)
        if signature not in seen:
            seen.append(signature)
            yield _leaving_for_noise(mixture, NOISE_AT_FIRST if noise else 0.0)


def _view(space: Space, name: str, shape: Shape) -> Space:
    """The points as one of the VIEWS sees them."""
    if name == "as given":
        return space
    spreads = [sqrt(variance) for variance in without_zeros(space.variances())]
    standardized = space.divided(spreads)
    if name == "whitened" and not shape.is_diagonal:
        return _whitened(standardized)
    return standardized


def _whitened(space: Space) -> Space:
    """The points L^-1 (x - mean), where L L' is their covariance (see lessons/mahalanobis.py)."""
    d = space.header.width
    (whole,) = space.moments([0] * len(space), 1, diagonal=False)
    covariance = [list(row) for row in whole.covariance]
    for u in range(d):
        covariance[u][u] += RIDGE
    lower = cholesky(covariance)

    inverse_columns = []
    for u in range(d):
        unit_vector = [1.0 if v == u else 0.0 for v in range(d)]
        inverse_columns.append(solve_lower(lower, unit_vector))
    inverse_rows = list(zip(*inverse_columns))
    return space.projected(whole.mean, inverse_rows)


def _short_kmeans(space: Space, k: int, draws: Draws) -> Sequence[int]:
    """The labels after a few rounds from the centres of k-means++."""
    draw_centers = seeds(space, k, "kmeans++", draws)
    return one_run(rounds_on(space), draw_centers(), max_iter=KMEANS_ROUNDS).labels


def _densest(space: Space, k: int, draws: Draws) -> Space:
    """The points of a sample that have close neighbours, or the whole space if they are too few."""
    copies = Copies(space)
    size = min(copies.count, SAMPLE + SAMPLE_PER_COMPONENT * k)
    points, weights = copies.at(draws.sample(copies.count, size))
    distances = as_space(standardize(points), "euclidean").k_distances(min(size, NEIGHBORS))

    share_kept = LEAST_KEPT + MOST_EXTRA_KEPT * draws.share()
    limit = sorted(distances)[int(size * share_kept)]
    kept = [i for i in range(size) if distances[i] <= limit]
    part = as_space([points[i] for i in kept], "euclidean")
    if min(weights) < 1:
        part = part.weighted([weights[i] for i in kept])
    return part if part.count_distinct(k) >= k else space


def _signature(mixture: Components) -> list[tuple[float, list[str]]]:
    """What two starts share if they have the same clusters, in whatever order.

    The means are cut to 9 digits, so that rounding does not make equal starts look different.
    """
    signature = []
    for component in mixture:
        digits = [f"{x:.9g}" for x in component.mean]
        signature.append((component.weight, digits))
    return sorted(signature)


def _leaving_for_noise(mixture: Components, noise_weight: float) -> Components:
    """The mixture, with its weights scaled so that they add up to 1 - noise_weight."""
    scale = (1 - noise_weight) / fsum(component.weight for component in mixture)
    return [component._replace(weight=component.weight * scale) for component in mixture]


# A start from the caller


def as_mixture(init: object, k: int, d: int, noise: bool) -> Components:
    """A caller's starting mixture, checked. It may be a Mixture or a plain tuple."""
    if not isinstance(init, tuple) or len(init) not in (3, 4):
        raise InputError("init must be Mixture(weights, means, covariances)")
    given = Mixture(*init)
    weights = as_weights(given.weights, k, "components")
    means = as_points(given.means, "init.means", "init.means[{}]".format, Header(d))
    matrices = as_list(given.covariances, "init.covariances")
    if len(means) != k or len(matrices) != k:
        raise InputError(f"init must have k = {k} means and covariances")

    mixture = []
    for j in range(k):
        covariance = _as_positive_definite(matrices[j], d, f"init.covariances[{j}]")
        mixture.append(Component(weights[j], means[j], covariance))

    noise_weight = as_amount(given.noise_weight, "init.noise_weight", zero=True)
    if noise_weight >= 1:
        raise InputError("init.noise_weight must be below 1")
    if not noise:
        return _leaving_for_noise(mixture, 0.0)
    return _leaving_for_noise(mixture, noise_weight or NOISE_AT_FIRST)


def _as_positive_definite(matrix: object, d: int, name: str) -> list[Point]:
    """A matrix that can be a covariance: symmetric, with a variance above 0 in every direction."""
    rows = as_covariance(matrix, d, name)
    try:
        lower = cholesky(rows)
    except Singular:
        raise InputError(f"{name} must be positive definite") from None
    spreads = [hypot(*row) for row in lower]  # the standard deviation of each column
    for u in range(d):
        for v in range(u):
            if abs(rows[u][v] - rows[v][u]) > ASYMMETRY * spreads[u] * spreads[v]:
                raise InputError(f"{name} must be symmetric")
    return rows
