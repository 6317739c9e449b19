"""Gaussian mixtures: clusters as overlapping ellipsoids. The method is in lessons/em.py.

>>> result = gaussian_mixture([[0], [1], [2], [10], [11], [12]], 2)
>>> result.labels, result.weights, result.means
([0, 0, 0, 1, 1, 1], [0.5, 0.5], [(1.0,), (11.0,)])
>>> [round(p, 3) for p in result.predict_proba([[6]])[0]]
[0.5, 0.5]

More components always fit better, so to compare mixtures we charge for each of the p parameters.
Lower is better: BIC = -2 log-likelihood + p ln n, and AIC = -2 log-likelihood + 2 p.

With noise=True, one more component is spread evenly over the box that holds the data. It takes
the outliers, which would otherwise stretch a Gaussian, and its rows are labelled NOISE.

Conventions: a component that is nowhere the likeliest labels no row, and is listed last. A weight
of 3 counts as three copies of the row, so n is the sum of the weights, and their scale matters.
"""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Annotated, Any, NamedTuple

from ..core.checks import Header, Point, Points
from ..core.results import ByRow, Centers, Covariances, Result
from ..core.traces import MOST_ROWS, Trace, Traces, each_row, traced
from ..lessons.choosing_k import bic
from ..neighbors.inputs import point_space
from ..neighbors.space import Space
from .fit import Model, fit_mixture
from .starts import Mixture
from .steps import noise_weight


@dataclass(frozen=True, repr=False)
class GaussianMixture(Result):
    """The result of gaussian_mixture. The log-likelihood is that of these very parameters."""

    labels: ByRow[int]
    weights: list[float]
    means: Centers[Point]
    covariances: Covariances
    noise_weight: float
    log_likelihood: float
    bic: float
    aic: float
    iterations: int
    converged: bool
    _model: Model = field(compare=False)
    _header: Header = field(compare=False)
    _library: str = field(compare=False)

    def predict(self, points: Points) -> list[int]:
        """The likeliest component for each point."""
        return self._model.labels(self._scaled(points))

    def predict_proba(self, points: Points) -> list[list[float]]:
        """For each point, the probability of each component, and last that of noise if any."""
        return self._model.probabilities(self._scaled(points))

    def _scaled(self, points: Points) -> Space:
        space = point_space(points, sys.modules.get(self._library), like=self._header)
        return space.divided([self._model.unit] * self._header.width)


@traced
class MixtureStep(NamedTuple):
    """One round: the E step's responsibilities, the M step's parameters, and how those fit."""

    responsibilities: ByRow[list[float]]
    weights: list[float]
    means: Centers[Point]
    covariances: Covariances
    log_likelihood: float
    labels: ByRow[int]
    before: Annotated[list[Point], "points"]  # the means that the E step used
    covariances_before: Covariances
    traces: Traces

    @classmethod
    def of(cls, space: Space, old: Model, new: Model, likelihood: float) -> "MixtureStep":
        """From the models before and after the round."""
        shares, (_, means, covariances), traces = old.probabilities(space), old.parameters(), []
        if len(space) <= MOST_ROWS:
            tops = [*(f"component {j}" for j in range(len(means))), "noise"][: len(shares[0])]
            traces.append(Trace("Responsibilities", each_row(len(space)), tops, shares))
        labels = new.labels(space)
        return cls(shares, *new.parameters(), likelihood, labels, means, covariances, traces)


def gaussian_mixture(
    points: Points, k: int, *, covariance: str = "full", init: Mixture | None = None,
    regularization: float = 1e-6, noise: bool = False, tol: float = 1e-6, max_iter: int = 1000,
    restarts: int = 6, weights: Iterable[float] | None = None, seed: int = 0, xp: Any = None,
) -> GaussianMixture:  # fmt: skip
    """Fit k Gaussians to the points.

    covariance is "full", "tied", "diag" or "spherical". regularization is the share of a typical
    variance that is added to every component's (see shapes.py). tol is on the mean log-likelihood.
    Given init, there is one run, and label i belongs to its component i. weights are the rows',
    whereas the result's are the components'.
    """
    options = covariance, init, regularization, noise, tol, max_iter, restarts, weights, seed
    fit = fit_mixture(space := point_space(points, xp), k, *options)
    model, likelihood, count = fit.models[-1], fit.likelihoods[-1], fit.parameter_count
    return GaussianMixture(
        fit.labels, *model.parameters(), noise_weight(model.mixture) if noise else 0.0,
        likelihood, bic(likelihood, count, fit.size), -2 * likelihood + 2 * count,
        len(fit.likelihoods), len(fit.likelihoods) < max_iter, model, space.header, space.library,
    )  # fmt: skip


def gaussian_mixture_steps(
    points: Points, k: int, *, covariance: str = "full", init: Mixture | None = None,
    regularization: float = 1e-6, noise: bool = False, tol: float = 1e-6, max_iter: int = 1000,
    restarts: int = 6, weights: Iterable[float] | None = None, seed: int = 0, xp: Any = None,
) -> Iterator[MixtureStep]:  # fmt: skip
    """Each round of the run that gaussian_mixture keeps, with its components numbered alike."""
    options = covariance, init, regularization, noise, tol, max_iter, restarts, weights, seed
    space, models, likelihoods, *_ = fit_mixture(point_space(points, xp), k, *options)
    return (
        MixtureStep.of(space, old, new, likelihood)
        for (old, new), likelihood in zip(pairwise(models), likelihoods)
    )
