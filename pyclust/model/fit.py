"""Running EM for one call: the checks, the restarts, and the way back to the caller's units.

The loop sees the points in a unit that makes the widest column about 1 wide. That is a power of
two, so it is exact, and it keeps variances, which are squares, within the range of floats.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from math import frexp, fsum, log, sqrt, tau
from sys import maxsize
from typing import Any, NamedTuple

from ..core.checks import Point
from ..core.draws import Draws
from ..core.errors import InputError
from ..core.labels import NOISE, numbering_for
from ..core.options import as_amount, as_choice, as_flag, as_integer, as_k
from ..lessons.em import Component, Matrix, em
from ..neighbors.space import Space
from .shapes import SHAPES, parameter_count, shaped, with_stand_ins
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
        return list(weights), list(means), list(covariances)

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


def fit_mixture(
    given: Space, k: int, shape: str, init: Any, regularization: float, noise: bool, tol: float,
    max_iter: int, restarts: int, seed: int,
) -> Fit:  # fmt: skip
    """Check the options, and run the most promising start to its end."""
    n, d, draws, bounds = len(given), given.header.width, Draws(seed), given.bounds()
    space = given.divided([unit := _unit(bounds)] * d)
    k, shape = as_k(k, space.count_distinct), as_choice(shape, "covariance", SHAPES)
    share, noise = as_amount(regularization, "regularization", zero=True), as_flag(noise, "noise")
    tol, max_iter = as_amount(tol, "tol", zero=True), min(as_integer(max_iter, "max_iter"), maxsize)
    variances = with_stand_ins(own := space.variances())
    floors, spans = [share * v for v in variances], [(high - low) / unit for low, high in bounds]
    least = [sqrt(fsum(own) / d)] * d if shape == "spherical" else [sqrt(tau * v) for v in floors]
    # The noise fills the data's box. A side thinner than any Gaussian would take every point.
    log_noise = -fsum(log(max(sides) or 1.0) for sides in zip(spans, least)) if noise else None
    found = starts(space, k, as_integer(restarts, "restarts"), noise, variances, draws)
    firsts: Iterable[Components] = (shaped(shape, floors, mixture) for mixture in found)
    if init is not None:
        firsts = [_scaled(as_mixture(init, k, d, noise), 1 / unit)]
    points, e_step, plain_m_step = em_steps(space, k, log_noise)

    def m_step(columns: Matrix, shares: Any) -> Components:
        return shaped(shape, floors, plain_m_step(columns, shares))

    def run(start: Components) -> Iterator[Round]:
        return islice(em(points, start, tol * n, e_step, m_step), max_iter)

    start, rounds = _best_run(firsts, run)
    components = likeliest(space, rounds[-1][0], log_noise)
    numbering = numbering_for([] if init is not None else (j for j in components if j < k), k)
    mixtures = [start, *(mixture for mixture, _ in rounds)]
    models = [Model(mixture, log_noise, unit, numbering) for mixture in mixtures]
    likelihoods = [likelihood - n * d * log(unit) for _, likelihood in rounds]
    labels = models[-1].renamed(components)
    return Fit(space, models, likelihoods, labels, parameter_count(shape, k, d, noise))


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


def _unit(bounds: list[tuple[float, float]]) -> float:
    """A power of two near the widest column's width, unless that would make anything overflow."""
    widest, largest = max(b - a for a, b in bounds), max(max(-a, b) for a, b in bounds)
    return 2.0 ** max(frexp(widest)[1], frexp(largest)[1] - 480, -1000)


def _scaled(mixture: Components, scale: float) -> Components:
    """The mixture for points that are multiplied by the scale."""
    return [
        Component(w, tuple(x * scale for x in mean), [[x * scale * scale for x in r] for r in s])
        for w, mean, s in mixture
    ]
