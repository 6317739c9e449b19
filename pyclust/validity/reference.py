"""What the data would look like with no clusters in it, for Hopkins's statistic and choosing k.

The lessons fill the box that the columns span. But correlated columns leave most of that box empty,
so that one tilted group would look like structure. Tibshirani and others therefore turn the box to
the principal axes. A square has no such axes, so we keep whichever of the two boxes is smaller.
"""

from math import fsum, hypot, log
from operator import sub
from typing import NamedTuple

from ..core.checks import Point, columns_of
from ..core.draws import Draws
from ..core.linear import principal_axes
from ..lessons.hopkins import Points, uniform_in_box
from ..lessons.mahalanobis import Matrix, dot
from ..lessons.scaling import deviations

BOXES = ("smallest", "columns")
MOST_COLUMNS = 50  # beyond this, finding all the principal axes takes too long


def private_draws(seed: int) -> Draws:
    """Not Random(seed) itself, which may well have made the caller's data."""
    return Draws(int(Draws(seed).share() * 2**53))


def facing_one_way(points: list[Point]) -> list[Point]:
    """Each column with its longer tail upwards, so that a mirror image gives the same points."""
    signs = []
    for gaps in map(deviations, columns_of(points)):
        size = hypot(*gaps) or 1.0
        signs.append(-1.0 if fsum([(gap / size) ** 3 for gap in gaps]) < 0 else 1.0)
    return [tuple([sign * x for sign, x in zip(signs, point)]) for point in points]


class Box(NamedTuple):
    """Some points, in the coordinates of a box that holds them."""

    points: Points
    origin: Point = ()
    axes: Matrix = ()  # none if they are the columns

    @classmethod
    def around(cls, points: list[Point], kind: str = "smallest") -> "Box":
        if kind == "columns" or not 1 < len(points[0]) <= MOST_COLUMNS:
            return cls(points)
        origin, columns = min(points), list(map(deviations, columns_of(points)))
        axes = [axis for axis in principal_axes(columns, len(origin), rounds=30) if any(axis)]
        gaps = (list(map(sub, point, origin)) for point in points)
        turned = cls([tuple([dot(axis, gap) for axis in axes]) for gap in gaps], origin, axes)
        return min(cls(points), turned, key=cls.size) if axes else cls(points)

    def size(self) -> tuple[int, float]:
        """How many of its sides have any length, and the log of their product."""
        sides = [max(xs) - min(xs) for xs in columns_of(self.points) if max(xs) > min(xs)]
        return len(sides), fsum(map(log, sides))

    def uniform(self, count: int, draws: Draws) -> list[Point]:
        """Even points in the box, in the data's own columns."""
        points = uniform_in_box(self.points, count, draws.share)
        if not self.axes:
            return list(map(tuple, points))
        back = list(zip(self.origin, zip(*self.axes)))
        return [tuple([start + dot(parts, z) for start, parts in back]) for z in points]


def rounded(points: list[Point], steps: list[float], like: Point) -> list[Point]:
    """The points, moved onto the grid of steps that passes through `like`."""
    return [
        tuple([a + round((x - a) / h) * h if h else x for x, h, a in zip(point, steps, like)])
        for point in points
    ]


def unrounded(points: list[Point], steps: list[float], draws: Draws) -> list[Point]:
    """Each rounded value at a random place in the interval that it stands for."""
    return [
        tuple([x + step * (draws.share() - 0.5) if step else x for x, step in zip(point, steps)])
        for point in points
    ]
