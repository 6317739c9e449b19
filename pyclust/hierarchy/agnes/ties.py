"""AGNES's rule for ties: two distances that differ only by rounding count as equal.

Data with few decimals has many distances that are equal in exact arithmetic. As floats, they differ
in the last bits: 0.3 - 0.2 is a little less than 0.1 - 0. The lesson lets those bits decide. But
they depend on the units, on the order of the sums, and on the library that does the arithmetic.

So here such distances are tied, and the pair with the lowest names is merged first. That gives the
tree that the lesson would give in exact arithmetic.

>>> levels = Levels()
>>> levels.of(0.1 - 0), levels.of(0.3 - 0.2), levels.of(0.05)
(0.1, 0.1, 0.05)
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from ...neighbors.spanning import Edge

# Two distances within this factor of each other are tied. With a smaller factor, the error of a
# matrix product could break a tie. With a larger one, a merge could miss the least distance by more
# than the 1e-9 to which distances are promised.
TIED = 1 + 1e-10


class Levels:
    """Gives one number, their level, to all the distances that are tied, so they can be sorted.

    To round each distance to ten digits would not do, since two tied distances could lie on either
    side of a point where the rounding changes.
    """

    def __init__(self) -> None:
        self.ascending: list[float] = []

    def of(self, distance: float) -> float:
        """The level that this distance is tied with. If there is none, it becomes a new level."""
        ascending = self.ascending
        place = bisect_left(ascending, distance / TIED)
        if place == len(ascending) or ascending[place] > distance * TIED:
            ascending.insert(place, distance)
        return ascending[place]


def never_falling(merges: Iterable[Edge]) -> Iterator[Edge]:
    """The same merges, but a height that is below the one before is raised to it.

    This is for linkages whose heights cannot fall in exact arithmetic. Tied heights are in the
    order of their names, so as floats they can.
    """
    highest = 0.0
    for a, b, height in merges:
        if height > highest:
            highest = height
        yield a, b, highest
