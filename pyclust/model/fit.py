"""Fitting a mixture for one call: the checks on the options, and the choice of a unit.

The loop sees the points in a unit that makes the widest column about 1 wide. That keeps variances,
which are squares, within the range of floats. The unit is a power of two, so that dividing by it
rounds nothing.
"""

from collections.abc import Iterable
from math import frexp, fsum, log, sqrt, tau
from typing import NamedTuple

from .. import limits
from ..core.checks import as_weights
from ..core.draws import Draws
from ..core.errors import InputError
from ..core.labels import numbering_for
from ..core.options import as_amount, as_choice, as_flag, as_integer, as_k
from ..neighbors.space import Space
from .components import Components
from .fitted import Model, scaled
from .loop import best_run
from .shapes import SHAPES, Shape, parameter_count
from .starts import Mixture, as_mixture, starts
from .steps import steps_for

# In the loop's unit, no value is above 2 to this power. A larger one's square could overflow.
LARGEST_EXPONENT = 480
# The unit is at least 2 to this power. For a smaller one, 1 / unit could overflow.
SMALLEST_EXPONENT = -1000


class Options(NamedTuple):
    """The options of gaussian_mixture."""

    covariance: str
    init: Mixture | None
    regularization: float
    noise: bool
    tol: float
    max_iter: int
    restarts: int
    weights: Iterable[float] | None
    seed: int


class Fit(NamedTuple):
    """The run that was kept."""

    space: Space  # all the rows, in the loop's unit
    models: list[Model]  # the start, and then the model after each round
    log_likelihoods: list[float]  # after each round, in the caller's units
    labels: list[int]
    parameter_count: int
    size: float  # the number of rows, or the sum of their weights


def fit_mixture(given: Space, k: int, options: Options) -> Fit:
    """Check the options, and run the most promising start to its end."""
    counted, size = _rows_with_weight(given, options.weights)
    n = len(counted)
    d = given.header.width
    unit = _unit(counted.bounds())
    space = counted.divided([unit] * d)
    whole = space if n == len(given) else given.divided([unit] * d)

    draws = Draws(options.seed)
    k = as_k(k, space.count_distinct)
    options = _checked(options, d)
    shape = Shape.of(space, options.covariance, options.regularization)
    log_noise = _log_noise(space, shape) if options.noise else None

    steps = steps_for(space, log_noise)
    first_mixtures: Iterable[Components]
    if options.init is None:
        unshaped = starts(space, k, options.restarts, options.noise, shape, draws)
        first_mixtures = (shape.fit(mixture, steps) for mixture in unshaped)
    else:
        first_mixtures = [scaled(as_mixture(options.init, k, d, options.noise), 1 / unit)]
    run = best_run(steps, shape, first_mixtures, options.tol * n, options.max_iter)

    components = steps_for(whole, log_noise).likeliest(run.rounds[-1].mixture)
    if options.init is None:
        numbering = numbering_for([j for j in components if j < k], k)  # Number k is the noise.
    else:
        numbering = list(range(k))

    models = [Model(run.start, log_noise, unit, numbering)]
    log_likelihoods = []
    for mixture, log_likelihood in run.rounds:
        models.append(Model(mixture, log_noise, unit, numbering))
        # The loop's weights add up to n, and each of its densities is unit^d times too high.
        log_likelihoods.append(size / n * log_likelihood - size * d * log(unit))
    labels = models[-1].renamed(components)
    count = parameter_count(shape.name, k, d, options.noise)
    return Fit(whole, models, log_likelihoods, labels, count, size)


def _checked(options: Options, d: int) -> Options:
    """The options, with those checked that are a number, a flag or a name."""
    shape = as_choice(options.covariance, "covariance", SHAPES)
    options = options._replace(
        regularization=as_amount(options.regularization, "regularization", zero=True),
        noise=as_flag(options.noise, "noise"),
        tol=as_amount(options.tol, "tol", zero=True),
        max_iter=as_integer(options.max_iter, "max_iter"),
    )
    if shape in ("full", "tied") and d > limits.covariance_columns:
        raise InputError(
            f"{d:,} columns are too many for {shape} covariances, as "
            f"pyclust.limits.covariance_columns is {limits.covariance_columns:,}: "
            "raise it, or use covariance='diag'"
        )
    return options._replace(restarts=as_integer(options.restarts, "restarts"))


def _rows_with_weight(space: Space, weights: Iterable[float] | None) -> tuple[Space, float]:
    """The rows whose weight is above 0, and their total weight.

    The other rows get a label at the end, but they have no effect on the mixture.
    """
    if weights is None:
        return space, len(space)
    amounts = as_weights(weights, len(space), "rows")
    if set(amounts) == {1}:
        return space, len(space)
    rows = [row for row, amount in enumerate(amounts) if amount > 0]
    part = space.subset(rows).weighted([amounts[row] for row in rows])
    return part, fsum(amounts)


def _unit(bounds: list[tuple[float, float]]) -> float:
    """A power of two near the widest column's width, unless that would make anything overflow."""
    widest = max(high - low for low, high in bounds)
    largest = max(max(-low, high) for low, high in bounds)
    _, width_exponent = frexp(widest)
    _, value_exponent = frexp(largest)
    return 2.0 ** max(width_exponent, value_exponent - LARGEST_EXPONENT, SMALLEST_EXPONENT)


def _log_noise(space: Space, shape: Shape) -> float:
    """The log of the noise's density, which is 1 over the volume of the box that holds the data.

    If one side of the box were thinner than any Gaussian can be, the noise would be denser than
    every Gaussian, and would take every point. So each side has a least length.
    """
    d = space.header.width
    if shape.name == "spherical":
        # A ball cannot be thin in just one column, so we take the typical spread of all of them.
        least_sides = [sqrt(fsum(space.variances()) / d)] * d
    else:
        least_sides = [sqrt(tau * shape.share * variance) for variance in shape.smallest]

    log_sides = []
    for (low, high), least in zip(space.bounds(), least_sides):
        side = max(high - low, least)
        if side > 0:
            log_sides.append(log(side))
    return -fsum(log_sides)
