"""The stage: the points on a plane, and the shapes that the scenes of most methods need."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import cos, sin, tau
from typing import Any, TypeVar

from ..core.checks import Header, Point, as_points
from ..core.display import listed
from .projection import XY, Projection
from .shapes import Dot, Line, Look, Ring, Shape, Words, look_of
from .svg import INK

T = TypeVar("T")

MOST_DOTS = 2000  # past this, only an even share of the points is drawn
MOST_NAMED = 40


class Stage:
    """`xy` has each row's place, and `most` is how many scenes there is room for.

    If `are_points` is false the places only stand for the items, and a centre has none.
    """

    def __init__(
        self, rows: list[Point], columns: Sequence[str], names: Sequence[Any], are_points: bool
    ) -> None:
        self.rows, self.projection, self.are_points = rows, Projection(rows, columns), are_points
        self.names = list(map(str, names or range(len(rows))))
        self.columns = columns
        self.xy = list(map(self.projection.project, rows))
        self.drawn = range(0, len(rows), -(-len(rows) // MOST_DOTS))
        self.named = _uncrowded(self.xy) if len(rows) <= MOST_NAMED else []
        self.most = max(30, min(400, 120_000 // len(self.drawn)))
        self.is_to_scale = are_points and len(columns) <= 2  # so that a radius can be drawn

    def at(self, point: Sequence[float]) -> XY:
        """The place of a point that is no row, such as a centre."""
        (checked,) = as_points([point], "rounds", like=Header(self.projection.width))
        return self.projection.project(checked)

    def dots(self, looks: Sequence[Look]) -> list[Shape]:
        """The points, given a look for each row. A few are named too."""
        dots: list[Shape] = [Dot(self.xy[row], looks[row]) for row in self.drawn]
        return dots + [Words(self.xy[row], self.names[row], "#555555") for row in self.named]

    def clusters(self, labels: Sequence[int]) -> list[Shape]:
        """The points, coloured by label."""
        looks = {j: look_of(j) for j in set(labels)}
        return self.dots([looks[j] for j in labels])

    def centers(self, points: Iterable[Sequence[float]]) -> list[Shape]:
        """A numbered ring at each centre."""
        shown = enumerate(points if self.are_points else ())
        return [Ring(self.at(point), look_of(j).color, str(j)) for j, point in shown]

    def circle(self, center: XY, radius: float, color: str = INK) -> list[Shape]:
        """A circle with a radius in the data's units, if the stage is to scale."""
        (x, y), turns = center, (tau * i / 48 for i in range(49))
        outline = tuple((x + radius * cos(turn), y + radius * sin(turn)) for turn in turns)
        return [Line(outline, color, 1.2, fill=0.08)] * self.is_to_scale

    def name(self, rows: Sequence[int]) -> str:
        """What a caption calls one row, or a set of them."""
        names = listed([self.names[row] for row in rows], 6)
        return f"point {names}" if len(rows) == 1 else f"{{{names}}}"

    def sampled(self, items: Sequence[T], scenes_each: int = 1) -> list[tuple[int, T]]:
        """Items with their indices. If all will not fit: the first few, and then a spread."""
        room = max(3, self.most // scenes_each)
        kept = {*range(min(room // 3, len(items))), *spread(len(items), room - room // 3)}
        return [(i, x) for i, x in enumerate(items) if len(items) <= room or i in kept]


def _uncrowded(places: list[XY]) -> list[int]:
    """The rows whose names would not be written over an earlier row's."""
    across, up = ((max(values) - min(values)) / 30 for values in zip(*places))
    rows: list[int] = []
    for row, (x, y) in enumerate(places):
        if all(abs(x - places[i][0]) > across or abs(y - places[i][1]) > up for i in rows):
            rows.append(row)
    return rows


def spread(count: int, most: int) -> list[int]:
    """At most so many of range(count), evenly spaced from the first to the last."""
    return sorted({round(i * (count - 1) / (most - 1)) for i in range(most)})


def steadied(labellings: Iterable[Sequence[int]]) -> list[list[int]]:
    """The labellings, renumbered so that a cluster keeps its number from one to the next.

    A cluster takes the number of the earlier one with which it shares most rows, if that is free.

    >>> steadied([[0, 1, 1, 1], [1, 0, 0, 2]])
    [[0, 1, 1, 1], [0, 1, 1, 2]]
    """
    result: list[list[int]] = []
    for labels in labellings:
        before = result[-1] if result else labels
        numbers, taken = {-1: -1}, {-1}
        for (new, old), _ in Counter(zip(labels, before)).most_common():
            if new not in numbers and old not in taken:
                numbers[new] = old
                taken.add(old)
        free = (j for j in range(2 * len(labels) + 1) if j not in taken)
        numbers |= {new: next(free) for new in dict.fromkeys(labels) if new not in numbers}
        result.append([numbers[label] for label in labels])
    return result
