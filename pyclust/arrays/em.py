"""EM's steps on arrays. They stand in for model/steps.py.

The E step and the M step's sums are done together, a block at a time, so the responsibilities are
never all held. What the E step hands to the M step is therefore the new components themselves.
"""

from collections.abc import Iterator
from math import fsum, log, tau

from ..lessons.em import Matrix
from ..lessons.mahalanobis import cholesky
from ..model import steps
from ..model.steps import Components
from .moments import Weigh, blocks, moments
from .space import ArraySpace
from .standard import Array, to_list


@steps.em_steps.register
def em_steps(
    space: ArraySpace, k: int, log_noise: float | None
) -> tuple[Matrix, steps.EStep, steps.MStep]:
    def sweep(_: Matrix, mixture: Components) -> tuple[Components, float]:
        means = space.floats([component.mean for component in mixture])
        components, likelihood = moments(space, _e_step(space, mixture, log_noise), means)
        return components, steps.finite(likelihood)

    return [], sweep, lambda _, components: components


@steps.responsibilities.register
def responsibilities(space: ArraySpace, mixture: Components, log_noise: float | None) -> Matrix:
    return [row for shares in _shares(space, mixture, log_noise) for row in to_list(shares.T)]


@steps.likeliest.register
def likeliest(space: ArraySpace, mixture: Components, log_noise: float | None) -> list[int]:
    winners = [space.xp.argmax(shares, axis=0) for shares in _shares(space, mixture, log_noise)]
    return list(to_list(space.xp.concat(winners)))


def _shares(space: ArraySpace, mixture: Components, log_noise: float | None) -> Iterator[Array]:
    weigh = _e_step(space, mixture, log_noise)
    for block in blocks(space, space.floats([component.mean for component in mixture])):
        shares, likelihood = weigh(*block)
        steps.finite(float(likelihood))
        yield shares


def _e_step(space: ArraySpace, mixture: Components, log_noise: float | None) -> Weigh:
    """With S = L L', a point's exponent is -|L^-1 gap|^2 / 2, and sqrt(det S) is L's diagonal."""
    xp, d, lowers = space.xp, space.d, [cholesky(component.covariance) for component in mixture]
    log_roots = [d * log(tau) / 2 + fsum(log(row[-1]) for row in lower) for lower in lowers]
    peaks = space.floats([[steps.log_of(c.weight) - root] for c, root in zip(mixture, log_roots)])
    factors = space.floats([[row + [0.0] * (d - len(row)) for row in lower] for lower in lowers])
    sizes = xp.sqrt(xp.vecdot(factors, factors))  # so that the columns' units do not matter
    whiten = xp.linalg.inv(factors / sizes[:, :, None]) / sizes[:, None, :] * 0.5**0.5
    ones, log_rest = space.floats([[1.0] * d]), steps.log_of(steps.noise_weight(mixture))

    def weigh(_: slice, gaps: Array) -> tuple[Array, Array]:
        z = whiten @ gaps
        z *= z
        logs = peaks - (ones @ z)[:, 0, :]
        if log_noise is not None:
            logs = xp.concat([logs, xp.full_like(logs[:1, :], log_rest + log_noise)])
        largest = xp.max(logs, axis=0)
        logs -= largest
        terms = xp.exp(logs)
        totals = xp.sum(terms, axis=0)
        return terms / totals, xp.sum(largest + xp.log(totals))

    return weigh
