"""The assignment step of k-prototypes, which skips the points whose label cannot have changed.

The root of the cost obeys the triangle inequality. So when a prototype moves by some root of a
cost, no point's root to it changes by more than that. A point's slack is the root to its second
cheapest prototype, less the root to its cheapest. A round uses up at most the sum of the two
largest moves, which we call its drift. A label stays until the drift has used up its slack.

This is a simpler form of kmeans/hamerly.py. The labels always equal those of measuring every point.
"""

from itertools import compress, count, repeat
from math import inf
from operator import le, lt
from sys import float_info
from typing import NamedTuple

from ...lessons.kprototypes import Rows
from ...neighbors.balls import MARGIN
from .packed import Packed


class Cheapest(NamedTuple):
    """For each point: the first of its cheapest prototypes, and its two least roots."""

    labels: list[int]
    least: list[float]
    second: list[float]


def cheapest(packed: Packed, prototypes: Rows) -> Cheapest:
    """Measure every point against every prototype."""
    n = len(packed.points)
    labels = [0] * n
    least = packed.roots_to(prototypes[0])
    second = [inf] * n
    for j in range(1, len(prototypes)):
        roots = packed.roots_to(prototypes[j])
        for i in compress(count(), map(lt, roots, second)):
            if roots[i] < least[i]:
                labels[i] = j
                second[i] = least[i]
                least[i] = roots[i]
            else:
                second[i] = roots[i]
    return Cheapest(labels, least, second)


class Bounds:
    """Remembers enough of each round of one run to skip most of the next."""

    def __init__(self, packed: Packed) -> None:
        self.packed = packed
        self.prototypes: Rows = []  # those of the last round
        self.labels = [0] * len(packed.points)
        self.drift = 0.0  # added up since the start
        self.expiry = [-inf] * len(packed.points)  # the drift at which each point's slack runs out

    def assign(self, prototypes: Rows) -> list[int]:
        """Label each point with its cheapest prototype."""
        self._move_to(prototypes)
        # Below the least normal float, rounding may be larger than the margin allows for.
        drift = self.drift
        has_expired = map(le, self.expiry, repeat(drift + float_info.min))
        doubtful_rows = list(compress(count(), has_expired))
        found = cheapest(self.packed.subset(doubtful_rows), prototypes)
        for row, label, least, second in zip(doubtful_rows, *found):
            self.labels[row] = label
            self.expiry[row] = (drift + second) / MARGIN - least * MARGIN
        return self.labels.copy()

    def _move_to(self, prototypes: Rows) -> None:
        """Add this round's drift."""
        moves = []
        for old, new in zip(self.prototypes, prototypes):
            if old != new and (None in old or None in new):
                # The triangle inequality does not hold for a prototype with a missing cell.
                self.expiry = [-inf] * len(self.expiry)
                break
            moves.append(self.packed.cost.root_cost(old, new))
        self.drift += MARGIN * sum(sorted(moves)[-2:])
        self.prototypes = prototypes
