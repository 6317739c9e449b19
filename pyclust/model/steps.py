"""EM's steps on a space, and the one place that chooses between lists and arrays.

A row's weight multiplies its responsibilities in the M step, and its term of the log-likelihood.
The weights are first divided by their mean, so that they add up to n, the number of rows.
"""

from typing import Protocol

from ..lessons.em import Matrix, Vector
from ..neighbors.inputs import on_arrays
from ..neighbors.space import Space
from .components import Components, Expectation
from .lists import ListSteps


class Steps(Protocol):
    """What a mixture needs from the points of one space."""

    def e_step(self, mixture: Components, diagonal: bool) -> Expectation:
        """The mixture's log-likelihood, and the M step that follows.

        With `diagonal`, that M step finds only the variances. A covariance that has no inverse
        raises an ArithmeticError.
        """

    def raised_variances(self, covariances: list[Matrix], floors: Vector) -> Matrix:
        """The diagonal of each covariance, raised until the covariance is wide enough everywhere.

        The part of a column's variance that the earlier columns leave unexplained must be at least
        that column's floor.
        """

    def responsibilities(self, mixture: Components) -> Matrix:
        """For each row, the responsibility of each component, and last that of noise if any."""

    def log_densities(self, mixture: Components) -> list[float]:
        """For each row, the logarithm of the mixture's density."""

    def likeliest(self, mixture: Components) -> list[int]:
        """For each row, the first component with the largest responsibility. Noise is number k."""


def steps_for(space: Space, log_noise: float | None) -> Steps:
    """The steps on arrays if the caller passed xp=, and otherwise on lists."""
    if on_arrays(space):
        from .arrays import ArraySteps  # imported here, so that a call on lists loads no array code

        return ArraySteps(space, log_noise)
    return ListSteps(space, log_noise)
