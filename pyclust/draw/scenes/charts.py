"""Two small charts to stand beside the points: a curve over the rounds, and a bar for each cluster.

A sum of squares may be too large for a float. Such a value is left out.
"""

from collections.abc import Container, Mapping, Sequence
from math import isfinite

from ..shapes import WAITING, Dot, Line, Look, Ring, Shape, Side, box
from ..svg import INK


def curve(title: str, values: Sequence[float], done: int) -> Side:
    """A value for each round, with a ring at the last of the rounds that are done."""
    points = tuple((i, value) for i, value in enumerate(values, 1) if isfinite(value))
    shapes: list[Shape] = [Line(points, WAITING.color, 2)] if points else []
    shapes += [Dot(point, WAITING) for point in points if len(points) <= 30]
    now = [point for point in points if point[0] == done]
    return Side("round", title, [*shapes, *(Dot(xy, Look(INK)) for xy in now), *map(Ring, now)])


def bars(heights: Mapping[int, float], colors: Sequence[str], solid: Container[int]) -> list[Shape]:
    """A bar at each cluster's number. Those that are not solid are pale."""
    return [
        Line(box((j - 0.35, 0), (j + 0.35, height)), colors[j], 1, 0.9 if j in solid else 0.15)
        for j, height in heights.items()
        if isfinite(height)
    ]
