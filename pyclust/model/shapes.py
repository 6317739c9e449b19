"""The M step's last part: covariance shapes, and regularisation.

A full covariance has d(d+1)/2 numbers, which takes many points to pin down. A simpler shape is
less flexible and more stable:

    "full"        any ellipsoid for each component
    "tied"        one ellipsoid that all components share
    "diag"        ellipsoids along the axes
    "spherical"   balls

The likelihood has a trap: a component that shrinks onto one point makes it infinite. So a small
share of a typical variance is added to each. That is the median component's variance in the column,
or the component's own if it is larger. Neither the unit nor anything far away then matters.

Rounded data sets the same trap at every repeated value. A value that was rounded to a step stands
for an interval, whose probability is about density * step and cannot pass 1. A Gaussian's highest
density is 1 / sqrt(2 pi variance), so in such a column a variance is at least step^2 / 2 pi.

>>> Shape("spherical", 0.5, [1, 1], [0, 0]).fit([Component(1.0, [0, 0], [[1, 0.5], [0.5, 3]])])
[Component(weight=1.0, mean=[0, 0], covariance=Diagonal(variances=[3.0, 3.0]))]

Conventions: with regularization=0 there is neither floor.
"""

from itertools import accumulate
from math import fsum, sqrt, tau
from typing import NamedTuple

from ..lessons.em import Component, Matrix
from ..lessons.mahalanobis import dot, solve_lower
from ..lessons.scaling import mean
from ..neighbors.diagonal import Diagonal, variances_of
from ..neighbors.rounding import spacings
from ..neighbors.space import Space

SHAPES = ("full", "tied", "diag", "spherical")


class Shape(NamedTuple):
    """What the covariances must keep to."""

    name: str
    share: float
    smallest: list[float]  # for each column, the least that the typical variance is taken to be
    floors: list[float]  # step^2 / 2 pi, or 0 if it is not rounded

    @classmethod
    def of(cls, space: Space, name: str, share: float) -> "Shape":
        """A constant column borrows the spacing of the others."""
        gaps = spacings(space)
        smallest = with_stand_ins([gap * gap if gap > 1e-140 else 0.0 for gap, _ in gaps])
        floors = [gap * gap / tau if share and is_rounded else 0.0 for gap, is_rounded in gaps]
        return cls(name, share, smallest, floors)

    @property
    def is_diagonal(self) -> bool:
        return self.name in ("diag", "spherical")

    def fit(self, mixture: list[Component]) -> list[Component]:
        """The most likely mixture of this shape, given the most likely one of any."""
        weights, matrices = [c.weight for c in mixture], [c.covariance for c in mixture]
        if self.name == "tied":
            total = fsum(weights) or 1.0
            pooled = [[dot(weights, xs) / total for xs in zip(*rows)] for rows in zip(*matrices)]
            matrices = [pooled] * len(mixture)
        columns = zip(zip(*map(variances_of, matrices)), self.smallest)
        typical = [max(_median(variances, weights), least) for variances, least in columns]
        return [c._replace(covariance=self._fit(s, typical)) for c, s in zip(mixture, matrices)]

    def _fit(self, covariance: Matrix, typical: list[float]) -> Matrix:
        own = variances_of(covariance)
        variances = [max(v, 0.0) + self.share * max(v, t) for v, t in zip(own, typical)]
        if self.is_diagonal:
            variances = list(map(max, variances, self.floors))
            return Diagonal(variances if self.name == "diag" else [mean(variances)] * len(own))
        rows = [[*row[:u], variances[u], *row[u + 1 :]] for u, row in enumerate(covariance)]
        lower: list[list[float]] = []
        # A tilted component can also be thin between the columns. So the floor is on the variance
        # that the earlier columns leave unexplained, which Cholesky's method finds.
        for u, floor in enumerate(self.floors if any(self.floors) else ()):
            left = solve_lower(lower, rows[u])
            rows[u][u] = max(rows[u][u], dot(left, left) + floor)
            lower.append([*left, sqrt(max(rows[u][u] - dot(left, left), 0.0))])
        return rows


def _median(values: tuple[float, ...], weights: list[float]) -> float:
    ranked, ordered = zip(*sorted(zip(values, weights)))
    half = 0.499 * fsum(weights)  # so that rounding does not choose between two equal halves
    return float(next(x for x, below in zip(ranked, accumulate(ordered)) if below >= half))


def with_stand_ins(variances: list[float]) -> list[float]:
    """The columns' variances, with a stand-in for each that is 0."""
    usual = mean([variance for variance in variances if variance] or [1.0])
    return [variance or usual for variance in variances]


def parameter_count(shape: str, k: int, d: int, noise: bool) -> int:
    """How many free numbers the mixture has, which BIC and AIC charge for."""
    triangle = d * (d + 1) // 2
    covariances = {"full": k * triangle, "tied": triangle, "diag": k * d, "spherical": k}[shape]
    return (k - 1 + noise) + k * d + covariances
