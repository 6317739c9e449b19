"""The cost of k-prototypes, for one point and one prototype.

The cost is that of lessons/kprototypes.py, with two differences.

- It is held as its square root. A difference of 1e-200 has a square that is too small for a float,
  but the root of a sum of such squares can still be computed.
- Two points that differ never cost exactly 0, even if they differ only where one has a missing
  cell, or only in their categories when gamma is 0. So any k distinct points can fill k clusters.

>>> PrototypeCost(numbers=1, root_gamma=3).root_cost((1.0, "tea"), (5.0, "beer"))
5.0
"""

from math import dist, hypot, sqrt, ulp
from operator import ne
from typing import NamedTuple

from ...lessons.kprototypes import Row, Rows

SMALLEST_FLOAT = ulp(0)


class PrototypeCost(NamedTuple):
    """The cost, for points that list their numbers first and then their categories."""

    numbers: int  # how many of a point's cells are numbers
    root_gamma: float

    def root_cost(self, x: Row, prototype: Row) -> float:
        """The square root of the cost of putting x with this prototype."""
        numbers, root_gamma = self
        if None in x or None in prototype:
            distance, mismatches = self._with_missing_cells(x, prototype)
        else:
            distance = dist(x[:numbers], prototype[:numbers])
            mismatches = sum(map(ne, x[numbers:], prototype[numbers:]))
        root = hypot(distance, root_gamma * sqrt(mismatches))
        if root == 0 and x != prototype:
            return SMALLEST_FLOAT
        return root

    def _with_missing_cells(self, x: Row, prototype: Row) -> tuple[float, int]:
        """The distance in the numbers, and the count of mismatches, over the cells that x has."""
        numbers = self.numbers
        differences = []
        mismatches = 0
        for u, (cell, typical) in enumerate(zip(x, prototype)):
            if cell is None:
                continue
            if u < numbers and typical is not None:
                differences.append(cell - typical)
            elif cell != typical:
                mismatches += 1
        return hypot(*differences), mismatches

    def cheapest(self, points: Rows, prototypes: Rows) -> list[int]:
        """For each point, the index of the first of the prototypes that cost least."""
        labels = []
        for x in points:
            roots = [self.root_cost(x, prototype) for prototype in prototypes]
            labels.append(roots.index(min(roots)))
        return labels
