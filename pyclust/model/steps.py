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
from ..neighbors.space import Space

Components = list[Component]
EStep = Callable[[Matrix, Components], tuple[Any, float]]
MStep = Callable[[Matrix, Any], Components]


@singledispatch
def em_steps(space: Space, k: int, log_noise: float | None) -> tuple[Matrix, EStep, MStep]:
    """The points in sorted order and the two steps, for the lesson's loop."""
    points = space.order.arrange(space.items)
    return points, partial(_e_step, log_noise), lambda columns, rs: em.m_step(columns, rs[:k])


@singledispatch
def responsibilities(space: Space, mixture: Components, log_noise: float | None) -> Matrix:
    """For each row, the responsibility of each component."""
    return list(zip(*_e_step(log_noise, columns_of(space.items), mixture)[0]))


@singledispatch
def likeliest(space: Space, mixture: Components, log_noise: float | None) -> list[int]:
    """For each row, the first component with the most responsibility."""
    return [row.index(max(row)) for row in responsibilities(space, mixture, log_noise)]


def _e_step(log_noise: float | None, columns: Matrix, mixture: Components) -> tuple[Any, float]:
    if log_noise is None:
        shares, likelihood = em.e_step(columns, mixture)
    else:
        even = [log_of(noise_weight(mixture)) + log_noise] * len(columns[0])
        shares, likelihood = em.bayes([*(em.log_terms(columns, c) for c in mixture), even])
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
