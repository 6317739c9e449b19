"""Running EM for one call: the checks, the restarts, and the way back to the caller's units.

The loop sees the points in a unit that makes the widest column about 1 wide. That is a power of
two, so it is exact, and it keeps variances, which are squares, within the range of floats.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import compress, islice
from math import frexp, fsum, log, sqrt, tau
from sys import maxsize
from typing import Any, NamedTuple

from .. import limits
from ..core.checks import Point, as_weights
from ..core.draws import Draws
from ..core.errors import InputError
from ..core.labels import NOISE, numbering_for
from ..core.options import as_amount, as_choice, as_flag, as_integer, as_k
from ..lessons.em import Component, Matrix, em
from ..neighbors.diagonal import Diagonal
from ..neighbors.space import Space
from .shapes import SHAPES, Shape, parameter_count
from .starts import as_mixture, starts
from .steps import Components, em_steps, likeliest, responsibilities

TRIAL_ROUNDS = 15  # that each start gets, before the one ahead goes on

Round = tuple[Components, float]


class Model(NamedTuple):
    """A mixture as the loop knows it, and how to present it."""

    mixture: Components
    log_noise: float | None
    unit: float
    numbering: list[int]  # the components, in the order that the result gives them

    def parameters(self) -> tuple[list[float], list[Point], list[list[list[float]]]]:
        mixture = _scaled(self.mixture, self.unit)
        weights, means, covariances = zip(*(mixture[j] for j in self.numbering))
        is_wide = len(means[0]) > limits.covariance_columns  # then a Diagonal stays one
        return list(weights), list(means), [s if is_wide else list(s) for s in covariances]

    def labels(self, space: Space) -> list[int]:
        return self.renamed(likeliest(space, self.mixture, self.log_noise))

    def renamed(self, components: list[int]) -> list[int]:
        names = {j: label for label, j in enumerate(self.numbering)} | {len(self.numbering): NOISE}
        return list(map(names.__getitem__, components))

    def probabilities(self, space: Space) -> list[list[float]]:
        rows = responsibilities(space, self.mixture, self.log_noise)
        return [[*(row[j] for j in self.numbering), *row[len(self.numbering) :]] for row in rows]


class Fit(NamedTuple):
    """One run: the start and then each round's model, and each round's log-likelihood."""

    space: Space  # in the loop's unit
    models: list[Model]
    likelihoods: list[float]
    labels: list[int]
    parameter_count: int
    size: float  # the number of rows, or their weight


def fit_mixture(
    given: Space, k: int, shape: str, init: Any, regularization: float, noise: bool, tol: float,
    max_iter: int, restarts: int, weights: Any, seed: int,
) -> Fit:  # fmt: skip
    """Check the options, and run the most promising start to its end."""
    counted, size = _with_weight(given, weights)
    n, d, draws = len(counted), given.header.width, Draws(seed)
    space = counted.divided([unit := _unit(counted.bounds())] * d)
    whole = space if n == len(given) else given.divided([unit] * d)
    k, shape = as_k(k, space.count_distinct), as_choice(shape, "covariance", SHAPES)
    share, noise = as_amount(regularization, "regularization", zero=True), as_flag(noise, "noise")
    tol, max_iter = as_amount(tol, "tol", zero=True), min(as_integer(max_iter, "max_iter"), maxsize)
    if shape in ("full", "tied") and d > limits.covariance_columns:
        raise InputError(
            f"{d:,} columns are too many for {shape} covariances, as pyclust.limits.covariance_"
            f"columns is {limits.covariance_columns:,}: raise it, or use covariance='diag'"
        )
    rule = Shape.of(space, shape, share)
    log_noise = _log_noise(space, rule) if noise else None
    firsts = starts(space, k, as_integer(restarts, "restarts"), noise, rule, draws)
    if init is not None:
        firsts = iter([_scaled(as_mixture(init, k, d, noise), 1 / unit)])
    points, e_step, m_step = em_steps(space, k, log_noise, rule.is_diagonal)

    def run(start: Components) -> Iterator[Round]:
        rounds = em(points, start, tol * n, e_step, lambda *both: rule.fit(m_step(*both)))
        return islice(rounds, max_iter)

    start, rounds = _best_run(firsts, run)
    components = likeliest(whole, rounds[-1][0], log_noise)
    numbering = numbering_for([] if init is not None else (j for j in components if j < k), k)
    mixtures = [start, *(mixture for mixture, _ in rounds)]
    models = [Model(mixture, log_noise, unit, numbering) for mixture in mixtures]
    likelihoods = [size / n * likelihood - size * d * log(unit) for _, likelihood in rounds]
    labels = models[-1].renamed(components)
    return Fit(whole, models, likelihoods, labels, parameter_count(shape, k, d, noise), size)


def _with_weight(space: Space, weights: Any) -> tuple[Space, float]:
    """The rows that have weight, and their total. The others get a label, but have no say."""
    if weights is None or set(amounts := as_weights(weights, len(space), "rows")) == {1}:
        return space, len(space)
    part = space.subset(list(compress(range(len(space)), amounts)))
    return part.weighted(list(filter(None, amounts))), fsum(amounts)


def _best_run(
    firsts: Iterable[Components], run: Callable[[Components], Iterator[Round]]
) -> tuple[Components, list[Round]]:
    """Give each start its trial, and finish the best that does not collapse."""
    trials = []
    for start in firsts:
        with suppress(ArithmeticError):
            rest = run(start)
            trials.append((start, list(islice(rest, TRIAL_ROUNDS)), rest))
    while trials:
        ends = [rounds[-1][1] for _, rounds, _ in trials]
        least = max(ends) - 1e-9 * abs(max(ends))  # within rounding they tie, and the first wins
        start, rounds, rest = trials.pop(next(i for i, end in enumerate(ends) if end >= least))
        with suppress(ArithmeticError):
            return start, [*rounds, *rest]
    raise InputError(
        "a component collapsed onto a point, a line or a constant column, so that its covariance "
        "has no inverse: raise regularization, or lower k"
    )


def _log_noise(space: Space, shape: Shape) -> float:
    """The log of 1 / the box's volume. A side thinner than any Gaussian would take every point."""
    least = [sqrt(tau * shape.share * variance) for variance in shape.smallest]
    if shape.name == "spherical":
        least = [sqrt(fsum(space.variances()) / len(least))] * len(least)
    sides = [max(high - low, side) for (low, high), side in zip(space.bounds(), least)]
    return -fsum(log(side or 1.0) for side in sides)


def _unit(bounds: list[tuple[float, float]]) -> float:
    """A power of two near the widest column's width, unless that would make anything overflow."""
    widest, largest = max(b - a for a, b in bounds), max(max(-a, b) for a, b in bounds)
    return 2.0 ** max(frexp(widest)[1], frexp(largest)[1] - 480, -1000)


def _scaled(mixture: Components, scale: float) -> Components:
    """The mixture for points that are multiplied by the scale."""

    def squared(s: Matrix) -> Matrix:
        if isinstance(s, Diagonal):
            return Diagonal([x * scale * scale for x in s.variances])
        return [[x * scale * scale for x in row] for row in s]

    return [Component(w, tuple(x * scale for x in mean), squared(s)) for w, mean, s in mixture]
