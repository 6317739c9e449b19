"""The M step's last part: covariance shapes, and regularisation.

A full covariance has d(d+1)/2 numbers, which takes many points to pin down. A simpler shape is
less flexible and more stable:

    "full"        any ellipsoid for each component
    "tied"        one ellipsoid that all components share
    "diag"        ellipsoids along the axes
    "spherical"   balls

The likelihood has a trap: a component that shrinks onto one point makes it infinite. So a floor is
added to each variance. It is a small share of that column's variance in the whole data, so the
unit does not matter. But groups closer than about a thousandth of the column's whole spread are
blurred together: with far outliers, or groups at very different scales, lower the share.

>>> shaped("spherical", [0.25, 0.25], [Component(1.0, [0, 0], [[1.0, 0.5], [0.5, 3.0]])])
[Component(weight=1.0, mean=[0, 0], covariance=[[2.25, 0.0], [0.0, 2.25]])]

Conventions: a constant column takes its floor from the mean variance of the others.
"""

from math import fsum

from ..lessons.em import Component, Matrix
from ..lessons.mahalanobis import dot
from ..lessons.scaling import mean

SHAPES = ("full", "tied", "diag", "spherical")


def shaped(shape: str, floors: list[float], mixture: list[Component]) -> list[Component]:
    """The most likely mixture of this shape, given the most likely one of any."""
    weights, covariances = [c.weight for c in mixture], [c.covariance for c in mixture]
    if shape == "tied":
        total = fsum(weights) or 1.0
        pooled = [[dot(weights, xs) / total for xs in zip(*rows)] for rows in zip(*covariances)]
        covariances = [pooled] * len(mixture)
    return [c._replace(covariance=_shaped(s, shape, floors)) for c, s in zip(mixture, covariances)]


def _shaped(covariance: Matrix, shape: str, floors: list[float]) -> list[list[float]]:
    variances = [max(covariance[u][u], 0.0) + floor for u, floor in enumerate(floors)]
    if shape == "spherical":
        variances = [mean(variances)] * len(variances)
    tilted = shape in ("full", "tied")
    return [
        [variances[u] if u == v else cell if tilted else 0.0 for v, cell in enumerate(row)]
        for u, row in enumerate(covariance)
    ]


def with_stand_ins(variances: list[float]) -> list[float]:
    """The columns' variances, with a stand-in for each that is 0."""
    usual = mean([variance for variance in variances if variance] or [1.0])
    return [variance or usual for variance in variances]


def parameter_count(shape: str, k: int, d: int, noise: bool) -> int:
    """How many free numbers the mixture has, which BIC and AIC charge for."""
    triangle = d * (d + 1) // 2
    covariances = {"full": k * triangle, "tied": triangle, "diag": k * d, "spherical": k}[shape]
    return (k - 1 + noise) + k * d + covariances
