"""Sampling weighted rows as if they were written out, so that a weight of 3 is three copies.

A fraction rounds up to whole copies, which share it: a weight of 1.5 is two copies of 0.75.

>>> from .inputs import point_space
>>> copies = Copies(point_space([[9], [4]], weights=[3, 1.5]))
>>> copies.count, copies.at([0, 1, 4])
(5, ([(4.0,), (4.0,), (9.0,)], [0.75, 0.75, 1.0]))
"""

from bisect import bisect
from collections.abc import Iterable
from itertools import accumulate
from math import ceil

from ..core.checks import Point
from .space import Space


class Copies:
    """The copies of a space's points, in sorted order. There are `count` of them."""

    def __init__(self, space: Space) -> None:
        weights = space.listed_weights()
        self.space, self.weights = space, space.order.arrange(weights) if weights else []
        self.ends = list(accumulate(map(ceil, self.weights)))
        self.count = self.ends[-1] if weights else len(space)

    def at(self, places: Iterable[int]) -> tuple[list[Point], list[float]]:
        """The point at each place, and that copy's weight."""
        ranks = [bisect(self.ends, place) for place in places] if self.ends else list(places)
        shares = [self.weights[i] / ceil(self.weights[i]) if self.ends else 1.0 for i in ranks]
        return self.space.subset(self.space.sorted_rows(ranks)).items, shares
