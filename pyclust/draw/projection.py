"""From any number of columns to the two that a page has.

More than two columns are projected on their first two principal components, which span the plane
that keeps the most variance. The axis titles say how much that is, since clusters that are well
apart may still overlap in the projection.
"""

from collections.abc import Sequence
from math import cos, hypot, sin, sqrt, tau
from operator import sub

from ..core.checks import Point
from ..core.linear import principal_axes
from ..lessons.mahalanobis import dot
from ..lessons.scaling import deviations, mean

XY = tuple[float, float]


class Projection:
    """A projection on a plane, fitted to some points. It applies to others too, such as centres."""

    def __init__(self, points: list[Point], names: Sequence[str]) -> None:
        self.titles = [*names, "cluster"][:2]  # a single column is spread out by cluster
        self.width = len(names)
        self.origin, self.axes = [0.0, 0.0], [[1.0, 0.0], [0.0, 1.0]]
        if len(names) <= 2:
            return
        columns = list(zip(*points))
        self.origin = list(map(mean, columns))
        centered = list(map(deviations, columns))
        self.axes = principal_axes(centered, 2)
        total = hypot(*[hypot(*column) for column in centered]) or 1.0
        self.titles = [
            f"principal component {i} ({(hypot(*scores) / total) ** 2:.0%} of the variance)"
            for i, scores in enumerate(zip(*map(self.project, points)), 1)
        ]

    def project(self, point: Point, y: float = 0.0) -> XY:
        """A point's two coordinates. If it has only one column, `y` is the second."""
        if len(point) <= 2:
            return point[0], point[1] if len(point) == 2 else y
        offset = list(map(sub, point, self.origin))
        return dot(offset, self.axes[0]), dot(offset, self.axes[1])

    def ellipse(self, center: XY, covariance: list[Point]) -> list[XY]:
        """Points on the contour of a projected Gaussian, at two standard deviations."""
        (xx, xy), (_, yy) = (
            [dot(a, [dot(row, b) for row in covariance]) for b in self.axes] for a in self.axes
        )
        # The Cholesky factor of the projected covariance stretches a circle into the ellipse.
        a, limit = sqrt(max(xx, 0)), sqrt(max(yy, 0))
        b = max(-limit, min(limit, xy / a)) if a else 0.0
        c = sqrt(max(yy - b * b, 0)) if self.width > 1 else 0.1
        circle = [(2 * cos(tau * i / 60), 2 * sin(tau * i / 60)) for i in range(61)]
        return [(center[0] + a * u, center[1] + b * u + c * v) for u, v in circle]
