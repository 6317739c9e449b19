"""The steps of k-means on arrays, for points in very small units.

The array steps work with squares, and the square of 1e-200 is 0 as a float. So we divide such
points by a power of two that brings them near 1. That changes none of their digits, so the draws
and the means are the same as they would be in ordinary units.

Large units need nothing like this, since a coordinate whose square could overflow is refused.
"""

from collections.abc import Sequence

from ...arrays.space import ArraySpace
from ...arrays.standard import unit_for
from ...core.draws import Draws
from ...lessons.kmeans import Point, Points
from .array_seeding import farthest_row
from .arrays import ArraySteps
from .breathing import Lloyd, Solution

# The points are tiny if every squared length is below this. It is far above the smallest float,
# because the gaps between points may be much shorter, and squares are also multiplied by weights.
TINY_SQUARE = 1e-60


def is_tiny(space: ArraySpace) -> bool:
    return bool(space.xp.max(space.squares) < TINY_SQUARE)


class TinySteps(ArraySteps):
    """ArraySteps, in which the steps that need squares are done on the enlarged points."""

    def __init__(self, space: ArraySpace) -> None:
        super().__init__(space)
        self.unit = unit_for(space.points, space.xp)
        self.enlarged = ArraySteps(space.divided([self.unit] * space.d))

    def for_one_run(self, k: int) -> Lloyd:
        return TinyLloyd(self.space, self.enlarged.for_one_run(k), self.unit)

    def draw_centers(self, k: int, draws: Draws, candidates: int, by_distance: bool) -> Points:
        centers = self.enlarged.draw_centers(k, draws, candidates, by_distance)
        return [_times(center, self.unit) for center in centers]


class TinyLloyd:
    """The steps of one run. The means and the SSE come from a run on the enlarged points.

    The labels are found in the caller's units, since a given centre could overflow if enlarged.
    """

    def __init__(self, space: ArraySpace, enlarged: Lloyd, unit: float) -> None:
        self.space = space
        self.enlarged = enlarged
        self.unit = unit
        self.labels: Sequence[int] = []  # those of the last round

    def assign(self, centers: Points) -> Sequence[int]:
        self.labels = self.space.nearest(centers)
        return self.labels

    def update(self, labels: Sequence[int]) -> dict[int, Point]:
        means = self.enlarged.update(labels)
        return {j: _times(mean, self.unit) for j, mean in means.items()}

    def farthest(self, centers: Points) -> Point:
        return farthest_row(self.space, self.labels, centers)

    def solution(self, labels: Sequence[int], means: Points) -> Solution:
        found = self.enlarged.solution(labels, [_divided(mean, self.unit) for mean in means])
        return Solution(means, labels, found.sizes, found.root_sse * self.unit)


def _times(point: Point, unit: float) -> Point:
    return tuple(x * unit for x in point)


def _divided(point: Point, unit: float) -> Point:
    return tuple(x / unit for x in point)
