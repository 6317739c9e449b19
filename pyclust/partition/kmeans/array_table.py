"""Both steps of Lloyd's loop on a small table, each by one matrix product.

With a few thousand rows, a call to the array library costs more than the arithmetic that it does.
Hamerly's bounds and running means save arithmetic, but they need about a hundred calls a round. So
on a small table we skip nothing, and make as few calls as we can.

We write each point x as the column (x, 1, |x|^2), and call these numbers its terms. Then

    scores = (-2c, |c|^2) . (x, 1)    has a row for each centre c, as in arrays/centers.py
    members                           has a 1 where a score is the lowest of its column, or else 0
    members . terms                   has each cluster's sum, its size and its sum of squares

Both products round. If two scores of a point are too close to tell apart, the space finds the
labels by subtraction. If a cluster is so tight that its sum has lost the digits that matter, we
add the points again, each measured from a point of its own cluster.
"""

from collections.abc import Sequence
from math import sqrt

from ...arrays.centers import Labels
from ...arrays.products import LEAST_ERROR, product_error
from ...arrays.space import ArraySpace
from ...arrays.standard import Array, to_list
from ...lessons.kmeans import Point, Points
from .array_means import MOST_SQUARES_TURNOVER
from .array_seeding import farthest_row
from .breathing import Solution

# A round here costs about n * k * (d + OTHER_WORK) multiplications. If that is more than
# MOST_BUDGETS times the cells of a block, it is quicker to skip points with Hamerly's bounds.
OTHER_WORK = 16
MOST_BUDGETS = 6

# The last two terms of a point.
WEIGHT = -2
SQUARE = -1


def is_small(space: ArraySpace, k: int) -> bool:
    """Is a round with k centres quicker with TableLloyd than with Hamerly's bounds?"""
    if space.n * space.d > space.budget:  # The terms would be a large copy.
        return False
    return bool(space.n * k * (space.d + OTHER_WORK) <= MOST_BUDGETS * space.budget)


class TableLloyd:
    """The steps of one run of Lloyd's loop."""

    def __init__(self, space: ArraySpace, k: int) -> None:
        self.space = space
        self.k = k
        self.terms = space.centered.terms
        # The members of a point pick its numbers out of these. A point in cluster j alone gets
        # k + j, and a point that is in doubt between several clusters gets 2k or more.
        self.numbers = space.floats(list(range(k, 2 * k)))
        # The rest are those of the last round.
        self.labels: Sequence[int] = []
        self.members: Array = None
        self.weights: list[float] = []  # of each cluster, as a sum of the space's shares
        self.sse: float | None = None  # in those shares too, or None if it was lost in rounding

    def assign(self, centers: Points) -> Sequence[int]:
        space = self.space
        xp = space.xp
        moved = space.centered.of(space.floats(centers))
        squares = xp.vecdot(moved, moved)
        scores = xp.concat([-2.0 * moved, squares[:, None]], axis=1) @ self.terms[:SQUARE, :]
        error = product_error(space.d, space.centered.largest + max(to_list(squares)))
        may_be_lowest = scores <= xp.min(scores, axis=0) + 2 * error
        self.members = xp.astype(may_be_lowest, xp.float64)

        labels = xp.astype(self.numbers @ self.members, xp.int64) - self.k
        if xp.max(labels) < self.k:
            self.labels = Labels(xp, labels)
        else:
            nearest = space.nearest(centers)
            self.members = space.indicator(nearest.array, self.k)
            self.labels = nearest
        return self.labels

    def update(self, labels: Sequence[int]) -> dict[int, Point]:
        space = self.space
        if labels is not self.labels:
            self.members = space.indicator(space.on_device(labels), self.k)
            self.labels = labels
        shares = self.members if space.shares is None else self.members * space.shares
        sums = shares @ self.terms.T
        self.weights = to_list(sums[:, WEIGHT])

        # The sums of an empty cluster are 0, so any divisor serves for them.
        divisors = space.floats([weight or 1.0 for weight in self.weights])[:, None]
        shifts = sums[:, :WEIGHT] / divisors  # from the origin of the centred points
        self.sse = self._sse(sums, shifts)
        if self.sse is None:
            anchors = space.rows(space.xp.argmax(shares, axis=1))
            gaps = space.columns - anchors.T @ self.members  # This product only copies.
            means = anchors + shares @ gaps.T / divisors
        else:
            origin = space.centered.origin
            means = shifts if origin is None else origin + shifts
        return {j: tuple(mean) for j, mean in enumerate(to_list(means)) if self.weights[j] > 0}

    def farthest(self, centers: Points) -> Point:
        return farthest_row(self.space, self.labels, centers)

    def solution(self, labels: Sequence[int], means: Points) -> Solution:
        """The last update has the sizes, and usually the SSE."""
        unit = self.space.weight_of_a_share
        sizes = [unit * weight for weight in self.weights]
        if self.sse is None:
            return Solution(means, labels, sizes, self.space.root_sse(labels, means))
        return Solution(means, labels, sizes, sqrt(unit) * sqrt(self.sse))

    def _sse(self, sums: Array, shifts: Array) -> float | None:
        """The sum of the squares, less the part that the means explain, if enough digits remain."""
        squares = to_list(sums[:, SQUARE])
        explained = to_list(self.space.xp.vecdot(shifts, sums[:, :WEIGHT]))
        total = 0.0
        for weight, square, part in zip(self.weights, squares, explained):
            if weight > 0 and square - part <= square / MOST_SQUARES_TURNOVER + LEAST_ERROR:
                return None
            total += square - part
        return total
