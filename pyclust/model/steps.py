"""EM's steps on a space. arrays/em.py registers its own forms of them.

With noise, the mixture has one more component, of constant density exp(log_noise). Its weight is
whatever the Gaussians leave.
"""

from collections.abc import Callable
from functools import partial, singledispatch
from math import fsum, inf, isfinite, log
from typing import Any

from ..core.checks import columns_of
from ..core.errors import InputError
from ..lessons import em
from ..lessons.em import Component, Matrix
from ..neighbors.diagonal import Diagonal, diagonal_log_terms, diagonal_m_step
from ..neighbors.space import Space

Components = list[Component]
EStep = Callable[[Matrix, Components], tuple[Any, float]]
MStep = Callable[[Matrix, Any], Components]


@singledispatch
def em_steps(
    space: Space, k: int, log_noise: float | None, diagonal: bool
) -> tuple[Matrix, EStep, MStep]:
    """The points in sorted order and the two steps, for the lesson's loop."""
    points, m_step = space.order.arrange(space.items), diagonal_m_step if diagonal else em.m_step
    return points, partial(_e_step, log_noise), lambda columns, rs: m_step(columns, rs[:k])


@singledispatch
def responsibilities(space: Space, mixture: Components, log_noise: float | None) -> Matrix:
    """For each row, the responsibility of each component."""
    return list(zip(*_e_step(log_noise, columns_of(space.items), mixture)[0]))


@singledispatch
def likeliest(space: Space, mixture: Components, log_noise: float | None) -> list[int]:
    """For each row, the first component with the most responsibility."""
    return [row.index(max(row)) for row in responsibilities(space, mixture, log_noise)]


def _e_step(log_noise: float | None, columns: Matrix, mixture: Components) -> tuple[Any, float]:
    diagonal = isinstance(mixture[0].covariance, Diagonal)
    if log_noise is None and not diagonal:
        shares, likelihood = em.e_step(columns, mixture)
    else:
        logs = [(diagonal_log_terms if diagonal else em.log_terms)(columns, c) for c in mixture]
        if log_noise is not None:
            logs.append([log_of(noise_weight(mixture)) + log_noise] * len(columns[0]))
        shares, likelihood = em.bayes(logs)
    return shares, finite(likelihood)


def noise_weight(mixture: Components) -> float:
    return max(0.0, 1 - fsum(component.weight for component in mixture))


def log_of(weight: float) -> float:
    return log(weight) if weight else -inf


def finite(log_likelihood: float) -> float:
    """Some 1e154 standard deviations out, even the logarithm of a density overflows."""
    if not isfinite(log_likelihood):
        raise InputError("a point is too far from every component for a density: check its units")
    return log_likelihood
