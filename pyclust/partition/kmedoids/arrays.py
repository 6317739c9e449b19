"""The steps of k-medoids on arrays.

The square is symmetric, so an item's row holds its distance to every candidate. To cap a row is to
lower every greater distance in it to some limit. With each row capped at the distance to the item's
nearest medoid, a column adds up to the cost with that candidate added. With the rows of one cluster
capped at the second nearest instead, it adds up to the cost with the candidate in the place of that
cluster's medoid. Each row counts by its weight.

These sums carry rounding, so they only rule choices out. Exact sums of the list code's distances
decide among the rest, so the medoids are the lesson's, ties included.
"""

from collections.abc import Iterable
from functools import cached_property, reduce
from math import fsum, inf
from typing import NamedTuple

from ...arrays.matrix import ArrayMatrix, distances_between, strips
from ...arrays.products import ACCURACY, SLACK
from ...arrays.space import ArraySpace
from ...arrays.standard import EPSILON, Array, spans, to_list
from .weights import Weights

# BUILD updates its sums by subtraction, which keeps the rounding errors of the larger sums. So it
# adds them up again once the cost has fallen this many times, before those errors can matter.
MOST_FALL = 16


class Summed(NamedTuple):
    """What one ArrayChanges leaves for the next. Most of its sums still hold after a swap.

    ArraySteps keeps this record, and not the ArrayChanges itself. Otherwise the two objects would
    refer to each other, and Python would not free their square of distances when the search ends.
    """

    owners: Array
    nearest: Array
    second: Array
    if_it_stays: dict[int, Array]
    if_it_goes: dict[int, Array]


class ArraySteps:
    """The steps of one search.

    `is_measured` says that the array library measured the distances, and so they may differ from
    the list code's in their last digits. Otherwise the caller gave them, and they are exact.
    """

    def __init__(self, matrix: ArrayMatrix, weights: Weights | None, is_measured: bool) -> None:
        self.n = len(matrix)
        self.matrix = matrix
        self.d = matrix.square
        self.space = matrix.space
        self.xp = matrix.space.xp
        self.weights = weights
        self.shares = self.space.floats(weights.shares if weights else [1.0] * self.n)
        self.is_measured = is_measured
        self.exact_rows: dict[int, Array] = {}
        self.last_summed: Summed | None = None

    def cost(self, medoids: list[int]) -> float:
        rows = [self._exact_row(medoid) for medoid in medoids]
        return self._total(reduce(self.xp.minimum, rows))

    def changes(self, medoids: list[int]) -> "ArrayChanges":
        return ArrayChanges(self, medoids)

    def build(self, k: int) -> list[int]:
        """A new medoid changes the sums only by the rows of the items that it is nearest to."""
        xp = self.xp
        medoids: list[int] = []
        nearest = xp.full_like(self.d[0, :], inf)
        estimates = self.shares @ self.d  # of the cost with each candidate added
        fresh_cost = float(xp.min(estimates))  # the cost when the sums were last added up
        rounding = 4 * self.n * k * EPSILON + 4 * ACCURACY  # in an estimate, as a share of that
        while True:
            (close,) = xp.nonzero(estimates <= xp.min(estimates) + rounding * fresh_cost)
            candidates = self.distinct_others(to_list(close), medoids)
            costs = [self._total(xp.minimum(nearest, self._exact_row(i))) for i in candidates]
            cost = min(costs)
            best = candidates[costs.index(cost)]
            medoids.append(best)
            if len(medoids) == k:
                return medoids
            old_nearest = nearest
            nearest = xp.minimum(nearest, self._exact_row(best))
            if len(medoids) == 1 or cost < fresh_cost / MOST_FALL:
                (estimates,) = self.capped_sums(self.space.count_to(self.n), [nearest])
                fresh_cost = cost
            else:
                (moved,) = xp.nonzero(nearest < old_nearest)
                before, after = self.capped_sums(moved, [old_nearest, nearest])
                estimates = estimates - (before - after)

    def distinct_others(self, items: Iterable[int], medoids: list[int]) -> list[int]:
        """Those that are not medoids, sorted. Of copies only the first is kept, as it wins ties."""
        first_with_row: dict[int, int] = {}
        for item in sorted(set(items) - set(medoids)):
            fingerprint = hash(self.matrix.row(item).tobytes())
            first_with_row.setdefault(fingerprint, item)
        return list(first_with_row.values())

    def capped_sums(self, items: Array, caps: list[Array]) -> list[Array]:
        """For each of the caps, the weighted sum of these items' rows, row i capped at cap[i]."""
        xp = self.xp
        sums = [xp.zeros_like(cap) for cap in caps]
        for strip in strips(self.space, items.shape[0], self.n):
            some = items[strip]
            rows = xp.take(self.d, some, axis=0)
            shares = xp.take(self.shares, some)
            for j, cap in enumerate(caps):
                capped = xp.minimum(rows, xp.take(cap, some)[:, None])
                sums[j] = sums[j] + shares @ capped
        return sums

    def _exact_row(self, item: int) -> Array:
        """An item's distances, as the list code has them."""
        if not self.is_measured:
            return self.d[item, :]
        if item not in self.exact_rows:
            distances = self.space.distances(self.space.items[item])
            self.exact_rows[item] = self.space.floats(distances)
        return self.exact_rows[item]

    def _total(self, nearest: Array) -> float:
        """The exact cost, given each item's distance to its medoid."""
        distances = to_list(nearest)
        return self.weights.total(distances) if self.weights else fsum(distances)


class ArrayChanges:
    """For one set of medoids, estimates of what each swap would do to the cost."""

    def __init__(self, steps: ArraySteps, medoids: list[int]) -> None:
        xp = steps.xp
        k = len(medoids)
        self.steps = steps
        self.medoids = medoids
        rows = xp.take(steps.d, steps.space.integers(medoids), axis=0)
        self.nearest = xp.min(rows, axis=0)
        self.owners = xp.argmin(rows, axis=0)
        self.is_member = steps.space.count_to(k)[:, None] == self.owners  # a row for each cluster
        to_other_medoids = xp.where(self.is_member, xp.full_like(rows, inf), rows)
        self.second = xp.min(to_other_medoids, axis=0)
        self.present_cost = steps.shares @ self.nearest
        rounding = 8 * (steps.n + k) * EPSILON + 4 * ACCURACY  # as a share of the cost
        self.margin = rounding * float(self.present_cost)
        # Each cluster's cost with each candidate added: if its medoid stays, and if it goes.
        self.if_it_stays: dict[int, Array] = {}
        self.if_it_goes: dict[int, Array] = {}

    @cached_property
    def member_shares(self) -> Array:
        """A product with this gives a weighted sum for each cluster."""
        return self.steps.xp.astype(self.is_member, self.steps.d.dtype) * self.steps.shares

    def of(self, candidate: int) -> list[float]:
        xp = self.steps.xp
        row = self.steps.d[candidate, :]
        stays = xp.minimum(row, self.nearest)
        goes = xp.minimum(row, self.second)
        from_adding = self.steps.shares @ (stays - self.nearest)
        from_removing = self.member_shares @ (goes - stays)
        return list(to_list(from_removing + from_adding))

    def candidates(self) -> Iterable[int]:
        """Estimate all the swaps at once, and keep the items of those that could be the best."""
        xp = self.steps.xp
        self._sum_clusters()
        clusters = range(len(self.medoids))
        stays = xp.stack([self.if_it_stays[j] for j in clusters])
        goes = xp.stack([self.if_it_goes[j] for j in clusters])
        from_adding = xp.sum(stays, axis=0) - self.present_cost
        best_of_each_item = xp.min(goes - stays, axis=0) + from_adding
        lowest = min(0.0, float(xp.min(best_of_each_item)))
        (close,) = xp.nonzero(best_of_each_item <= lowest + self.margin)
        return self.steps.distinct_others(to_list(close), self.medoids)

    def _sum_clusters(self) -> None:
        """Fill in the sums. A cluster that the last swap did not affect keeps those that it had."""
        steps = self.steps
        last = steps.last_summed
        if last is None:
            changed = set(range(len(self.medoids)))
        else:
            is_affected = self.owners != last.owners
            is_affected |= self.nearest != last.nearest
            is_affected |= self.second != last.second
            changed = {*to_list(self.owners[is_affected]), *to_list(last.owners[is_affected])}
            self.if_it_stays = last.if_it_stays
            self.if_it_goes = last.if_it_goes
        for j in changed:
            (members,) = steps.xp.nonzero(self.is_member[j, :])
            sums = steps.capped_sums(members, [self.nearest, self.second])
            self.if_it_stays[j], self.if_it_goes[j] = sums
        steps.last_summed = Summed(
            self.owners, self.nearest, self.second, self.if_it_stays, self.if_it_goes
        )


def nearest_medoids_on_arrays(
    space: ArraySpace, medoids: list[int]
) -> tuple[list[int], list[float]]:
    """For each item, the position of the first of its nearest medoids, and the distance to it."""
    xp = space.xp
    k = len(medoids)
    # Measured in sorted order, the same medoids have the same cost however they are listed.
    ranked = sorted(medoids)
    points = space.rows(space.integers(ranked))
    ranks = space.integers([ranked.index(medoid) for medoid in medoids])
    labels = []
    distances = []
    in_doubt = []  # the items for which rounding could decide between two medoids
    for part in spans(len(space), space.budget // 4 // k):
        block = xp.take(distances_between(space, points, space.points[part, :]), ranks, axis=0)
        least = xp.min(block, axis=0)
        labels += to_list(xp.argmin(block, axis=0))
        distances += to_list(least)
        close_medoids = xp.sum(xp.astype(block <= SLACK * least, xp.int32), axis=0)
        (tied,) = xp.nonzero(close_medoids > 1)
        in_doubt += to_list(part.start + tied)
    if in_doubt:  # the list code decides for those
        few = space.subset(medoids + in_doubt)
        for row, item in zip(in_doubt, few.items[k:]):
            measured = few.distances(item, few.items[:k])
            labels[row] = measured.index(min(measured))
    return labels, distances
