"""EM's steps on a space. arrays/em.py registers its own forms of them.

With noise, the mixture has one more component, of constant density exp(log_noise). Its weight is
whatever the Gaussians leave.

A row's weight multiplies its responsibilities and its term of the log-likelihood. The loop sees the
weights over their mean, so that they add up to n, as the lesson's M step expects.
"""

from collections.abc import Callable
from functools import partial, singledispatch
from math import fsum, inf, isfinite, log
from operator import mul, sub
from typing import Any

from ..core.checks import columns_of
from ..core.errors import InputError
from ..lessons import em
from ..lessons.em import Component, Matrix, Vector
from ..neighbors.diagonal import Diagonal, diagonal_log_terms, diagonal_m_step
from ..neighbors.space import Space, over_mean

Components = list[Component]
EStep = Callable[[Matrix, Components], tuple[Any, float]]
MStep = Callable[[Matrix, Any], Components]


@singledispatch
def em_steps(
    space: Space, k: int, log_noise: float | None, diagonal: bool
) -> tuple[Matrix, EStep, MStep]:
    """The points in sorted order and the two steps, for the lesson's loop."""
    points, m_step = space.order.arrange(space.items), diagonal_m_step if diagonal else em.m_step
    weights = over_mean(space.order.arrange(space.weights)) if space.weights else None
    e_step = partial(_e_step, log_noise, weights=weights)
    return points, e_step, lambda columns, rs: m_step(columns, rs[:k])


@singledispatch
def responsibilities(space: Space, mixture: Components, log_noise: float | None) -> Matrix:
    """For each row, the responsibility of each component."""
    return list(zip(*_e_step(log_noise, columns_of(space.items), mixture)[0]))


@singledispatch
def likeliest(space: Space, mixture: Components, log_noise: float | None) -> list[int]:
    """For each row, the first component with the most responsibility."""
    return [row.index(max(row)) for row in responsibilities(space, mixture, log_noise)]


def _e_step(
    log_noise: float | None, columns: Matrix, mixture: Components, weights: Vector | None = None
) -> tuple[Any, float]:
    diagonal = isinstance(mixture[0].covariance, Diagonal)
    if log_noise is None and not diagonal and not weights:
        shares, likelihood = em.e_step(columns, mixture)
    else:
        logs = [(diagonal_log_terms if diagonal else em.log_terms)(columns, c) for c in mixture]
        if log_noise is not None:
            logs.append([log_of(noise_weight(mixture)) + log_noise] * len(columns[0]))
        shares, likelihood = _weighted_bayes(logs, weights) if weights else em.bayes(logs)
    return shares, finite(likelihood)


def _weighted_bayes(logs: Matrix, weights: Vector) -> tuple[Matrix, float]:
    """A point's density is any of its terms over that term's responsibility: say, the largest."""
    shares, _ = em.bayes(logs)
    log_densities = map(sub, map(max, zip(*logs)), map(log, map(max, zip(*shares))))
    return [list(map(mul, row, weights)) for row in shares], fsum(map(mul, weights, log_densities))


def noise_weight(mixture: Components) -> float:
    return max(0.0, 1 - fsum(component.weight for component in mixture))


def log_of(weight: float) -> float:
    return log(weight) if weight else -inf


def finite(log_likelihood: float) -> float:
    """Some 1e154 standard deviations out, even the logarithm of a density overflows."""
    if not isfinite(log_likelihood):
        raise InputError("a point is too far from every component for a density: check its units")
    return log_likelihood
