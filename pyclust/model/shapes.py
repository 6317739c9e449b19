"""The last part of the M step: covariance shapes, and regularisation.

A full covariance has d(d+1)/2 numbers, and it takes many points to estimate them all. A simpler
shape is less flexible and more stable:

    "full"        any ellipsoid for each component
    "tied"        one ellipsoid that all components share
    "diag"        ellipsoids along the axes
    "spherical"   balls

A component that collapses onto one point makes the likelihood infinite. To prevent that, a small
share of a typical variance is added to each variance. The typical variance of a column is the
median over the components, or the component's own if that is larger. So the amount that is added
follows the column's unit, and does not depend on any point or cluster that is far away.

In rounded data, a component can collapse onto any repeated value. But a value that was rounded to a
step stands for an interval, whose probability is about density * step, and cannot be above 1. A
Gaussian's highest density is 1 / sqrt(2 pi variance). So in such a column, a variance is kept at or
above a floor of step^2 / (2 pi). A tilted component can be thin although its variance is large in
every column. So in a full covariance, the floor applies to the part of a column's variance that the
earlier columns leave unexplained.

Here the variances 1 and 3 each grow by half, to 1.5 and 4.5. A ball takes their mean.

>>> shape = Shape("spherical", share=0.5, smallest=[1, 1], floors=[0, 0])
>>> shape.regularized([Component(1.0, [0, 0], [[1, 0.5], [0.5, 3]])])
[Component(weight=1.0, mean=[0, 0], covariance=Diagonal(variances=[3.0, 3.0]))]

Conventions: with regularization=0, nothing is added and there is no floor.
"""

from math import fsum, tau
from typing import NamedTuple

from ..lessons.em import Component, Matrix, Vector
from ..lessons.mahalanobis import dot
from ..lessons.scaling import mean
from ..neighbors.diagonal import Diagonal, variances_of
from ..neighbors.rounding import spacings
from ..neighbors.space import Space
from .steps import Steps

SHAPES = ("full", "tied", "diag", "spherical")

# A smaller gap between a column's values counts as none, since a share of its square may vanish.
SMALLEST_GAP = 1e-140
# A median has this share of the weight at or below it. If it were exactly a half, rounding would
# choose between two components of equal weight.
NEARLY_HALF = 0.499


class Shape(NamedTuple):
    """The rules that the covariances must follow."""

    name: str
    share: float  # of the typical variance, which is added to each variance
    smallest: list[float]  # for each column, the least that its typical variance is taken to be
    floors: list[float]  # for each column, step^2 / (2 pi), or 0 if it is not rounded

    @classmethod
    def of(cls, space: Space, name: str, share: float) -> "Shape":
        """The rules for these points, from the usual gap between the values of each column.

        A constant column has no gap, so it takes its `smallest` from the other columns.
        """
        squared_gaps = []
        floors = []
        for gap, is_rounded in spacings(space):
            squared_gaps.append(gap * gap if gap > SMALLEST_GAP else 0.0)
            floors.append(gap * gap / tau if is_rounded and share > 0 else 0.0)
        return cls(name, share, without_zeros(squared_gaps), floors)

    @property
    def is_diagonal(self) -> bool:
        return self.name in ("diag", "spherical")

    def fit(self, mixture: list[Component], steps: Steps) -> list[Component]:
        """The most likely mixture of this shape, given the most likely one of any shape."""
        mixture = self.regularized(mixture)
        if self.is_diagonal or not any(self.floors):
            return mixture
        covariances = [component.covariance for component in mixture]
        raised = steps.raised_variances(covariances, self.floors)
        return [
            component._replace(covariance=_with_variances(component.covariance, variances))
            for component, variances in zip(mixture, raised)
        ]

    def regularized(self, mixture: list[Component]) -> list[Component]:
        """All the work of `fit`, except for the floors of covariances that are not diagonal."""
        weights = [component.weight for component in mixture]
        covariances = [component.covariance for component in mixture]
        if self.name == "tied":
            covariances = [_pooled(covariances, weights)] * len(mixture)

        diagonals = [variances_of(covariance) for covariance in covariances]
        typical = []
        for variances, least in zip(zip(*diagonals), self.smallest):  # column by column
            typical.append(max(_weighted_median(variances, weights), least))

        return [
            component._replace(covariance=self._regularized(covariance, typical))
            for component, covariance in zip(mixture, covariances)
        ]

    def _regularized(self, covariance: Matrix, typical: Vector) -> Matrix:
        """One component's covariance, given the typical variance of each column."""
        variances = []
        for own, usual in zip(variances_of(covariance), typical):
            # Rounding can leave a variance a little below 0.
            variances.append(max(own, 0.0) + self.share * max(own, usual))

        if self.is_diagonal:
            variances = [max(variance, floor) for variance, floor in zip(variances, self.floors)]
            if self.name == "spherical":
                variances = [mean(variances)] * len(variances)
            return Diagonal(variances)
        return _with_variances(covariance, variances)


def _with_variances(covariance: Matrix, variances: Vector) -> Matrix:
    """A copy of the matrix, with a new diagonal."""
    rows = [list(row) for row in covariance]
    for u, variance in enumerate(variances):
        rows[u][u] = variance
    return rows


def _pooled(covariances: list[Matrix], weights: Vector) -> Matrix:
    """The weighted mean of the matrices, entry by entry."""
    total = fsum(weights) or 1.0  # It is 0 if the noise has taken every point.
    pooled = []
    for rows in zip(*covariances):  # the same row of each matrix
        pooled.append([dot(weights, entries) / total for entries in zip(*rows)])
    return pooled


def _weighted_median(values: Vector, weights: Vector) -> float:
    """The lowest value that has about half of the weight at or below it."""
    needed = NEARLY_HALF * fsum(weights)
    so_far = 0.0
    for value, weight in sorted(zip(values, weights)):
        so_far += weight
        if so_far >= needed:
            return value
    return max(values)


def without_zeros(variances: list[float]) -> list[float]:
    """The variances, with each 0 replaced by the mean of the others, or by 1 if all are 0."""
    positive = [variance for variance in variances if variance]
    replacement = mean(positive) if positive else 1.0
    return [variance or replacement for variance in variances]


def parameter_count(shape: str, k: int, d: int, noise: bool) -> int:
    """How many free numbers the mixture has. BIC and AIC add a penalty for each."""
    weights = k if noise else k - 1  # They add up to 1, so the last one is not free.
    means = k * d
    triangle = d * (d + 1) // 2  # A covariance is symmetric.
    covariances = {"full": k * triangle, "tied": triangle, "diag": k * d, "spherical": k}
    return weights + means + covariances[shape]
