"""LVQ, learning vector quantisation: prototypes that are steered by known classes.

Each prototype belongs to a class. Take one point x at a time, and find the nearest prototype p,
the winner. If its class is the point's, pull it closer; if not, push it away:

    p <- p + rate * (x - p)      same class: their distance shrinks by the factor 1 - rate
    p <- p - rate * (x - p)      other class: it grows by the factor 1 + rate

In the end a point's cluster is its nearest prototype. With several prototypes to a class, the
clusters are that class's subgroups.

>>> list(lvq([(0,), (4,), (10,)], "aab", start=[0, 2], rate=0.5, order=[1]))
[Update(row=1, distances=[4.0, 6.0], winner=0, attracted=True, prototypes=[(2.0,), (10,)])]

Where classes overlap so that a prototype is wrong more often than right, the pushes outweigh the
pulls and it flies off to infinity. The library guards against that, and lets the rate fall,
unless it is given an order.

Cost: one distance to each prototype, for each point in each epoch.
Conventions: the rate is constant, as in the book. The result depends on the order of the points.
Source: Kohonen (1986); Zhou, section 9.4.2.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import dist
from typing import NamedTuple

Point = tuple[float, ...]


class Update(NamedTuple):
    row: int
    distances: list[float]  # from that row to each prototype
    winner: int
    attracted: bool
    prototypes: list[Point]  # afterwards


def move(prototypes: list[Point], winner: int, x: Point, rate: float) -> list[Point]:
    """The prototypes with the winner moved towards x, or away from it if the rate is negative."""
    moved = tuple([p + rate * (a - p) for p, a in zip(prototypes[winner], x)])
    return [*prototypes[:winner], moved, *prototypes[winner + 1 :]]


def lvq(
    points: Sequence[Point], classes: Sequence[object], start: list[int], rate: float,
    order: Iterable[int], move: Callable[[list[Point], int, Point, float], list[Point]] = move,
) -> Iterator[Update]:  # fmt: skip
    """Learn from the rows in `order`. The prototypes begin as the rows in `start`."""
    prototypes = [points[row] for row in start]
    for row in order:
        distances = [dist(points[row], prototype) for prototype in prototypes]
        winner = distances.index(min(distances))
        attracted = classes[row] == classes[start[winner]]
        prototypes = move(prototypes, winner, points[row], rate if attracted else -rate)
        yield Update(row, distances, winner, attracted, prototypes)
