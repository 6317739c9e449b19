"""Is this a legal answer for k-medoids?

PAM and its kin promise that no swap of one medoid for one other item lowers the cost. The variant
"alternating" promises less: only that each medoid is the best of its own cluster.

>>> points = [[0], [1], [10], [11]]
>>> check_kmedoids(points, [0, 1]).reason
'swapping medoid 0 for point 2 lowers the cost from 19 to 2'
>>> check_kmedoids([[0], [1], [20], [30], [40]], [0, 1, 3], variants="alternating").ok
True

Floats find the most promising change, in n^2 steps, and decimals decide whether it is a gain.
"""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from heapq import nsmallest
from itertools import compress
from math import fsum, inf
from operator import mul
from typing import Any

from ..core.checks import as_list, as_number, as_weights
from ..core.labels import Labels, as_labels, members
from ..dissimilarity.metrics import Metric
from ..neighbors.inputs import Data
from .exact_space import ExactSpace
from .precision import Precision, as_precision, total
from .terms import as_variants
from .verdict import Illegal, Verdict, as_index, reading_answer, shown, verdict_of


def check_kmedoids(
    data: Data,
    medoids: Iterable[int],
    labels: Labels | None = None,
    *,
    metric: Metric = "euclidean",
    weights: Iterable[float] | None = None,
    variants: Iterable[str] = (),
    rtol: float = 1e-9,
) -> Verdict:
    """Does no single swap lower the cost? And is every item labelled like a nearest medoid?

    The one variant is "alternating".
    """
    alternating = bool(as_variants(variants, "check_kmedoids", ["alternating"]))
    items = Items(ExactSpace(data, metric, all_pairs=True), weights)
    floats = as_precision("float64", rtol)
    return verdict_of(verify_kmedoids, medoids, floats, items, labels, None, alternating)


class Items:
    """The distinct items, each known by its first row and weighing as much as all its copies."""

    def __init__(self, space: ExactSpace, weights: Any) -> None:
        given = as_weights(weights, len(space), "items")
        self.space, self.originals = space, space.floats.originals()
        self.copies = members(self.originals)
        self.rows = list(self.copies)
        self.weights = [fsum(given[i] for i in copies) for copies in self.copies.values()]

    def distances(self, row: int, others: list[int] | None = None) -> list[float]:
        """In floats, from one row to some of the distinct items, or by default to all."""
        floats, others = self.space.floats, self.rows if others is None else others
        found = floats.distances(floats.items[row], list(map(floats.items.__getitem__, others)))
        if self.originals[row] in others:
            found[others.index(self.originals[row])] = 0.0
        return found

    def cost(self, medoids: list[int]) -> Decimal:
        """In decimals."""
        rows = zip(self.rows, zip(*map(self.distances, medoids)))
        nearest = (self.space.between(i, medoids[row.index(min(row))]) for i, row in rows)
        return total(map(mul, map(Decimal, self.weights), nearest))


def verify_kmedoids(
    answer: Any, precision: Precision, items: Items, labels: Any, k: int | None, alternating: bool
) -> None:
    """Raise Illegal unless the answer is a legal list of medoids. `labels` may be None."""
    n = len(items.space)
    with reading_answer():
        numbers = [as_number(row, "a medoid") for row in as_list(answer, "medoids")]
        labels = None if labels is None else as_labels(labels, n)
    medoids = [as_index(number, "a medoid", n) for number in numbers]
    if len(set(medoids)) != len(medoids) or k not in (None, len(medoids)):
        wanted = f"must be {k or len(medoids)} different rows"
        found = medoids if len(medoids) <= 20 else f"{len(set(medoids))} rows in {len(medoids)}"
        raise Illegal(f"the medoids are {found}, but {wanted}")
    table = list(zip(*map(items.distances, medoids)))  # from each item to each medoid
    if labels:
        _verify_labels(labels, precision, items, medoids, table)
    least_gain = float(precision.rtol) * fsum(map(mul, items.weights, map(min, table)))
    if alternating:
        return _verify_clusters(precision, items, medoids, table, least_gain)
    change, j, row = min(_swaps(items, table))
    if -change > least_gain / 2:
        cost, after = items.cost(medoids), items.cost([*medoids[:j], row, *medoids[j + 1 :]])
        if cost - after > precision.rtol * cost:
            swap = f"swapping medoid {medoids[j]} for point {row}"
            raise Illegal(f"{swap} lowers the cost from {shown(cost)} to {shown(after)}")


def _verify_labels(
    labels: list[Any], precision: Precision, items: Items, medoids: list[int], table: list[Any]
) -> None:
    """Clusters may have any names, so a medoid's own label says which cluster it represents."""
    medoid_of = {labels[m]: m for m in reversed(medoids)}
    nearest = {i: medoids[row.index(min(row))] for i, row in zip(items.rows, table)}
    for i, label in enumerate(labels):
        if label not in medoid_of:
            raise Illegal(f"point {i} has the label {label!r}, which no medoid has")
        if (medoid := medoid_of[label]) != (other := nearest[items.originals[i]]):
            own, least = items.space.between(i, medoid), items.space.between(i, other)
            if own - least > precision.rtol * own:
                too_far = f"point {i} is {shown(own)} from its medoid, {medoid}"
                raise Illegal(f"{too_far}, but only {shown(least)} from another")


def _swaps(items: Items, table: list[Any]) -> Iterator[tuple[float, int, int]]:
    """For each row: the change in cost from its best swap, which medoid leaves, and the row.

    An item gains if the new medoid is nearer than its own, whichever medoid leaves. Otherwise it
    loses only if its own leaves, and goes to the nearer of the new one and its second nearest.
    """
    owners = [row.index(min(row)) for row in table]
    firsts, seconds = zip(*(nsmallest(2, [*row, inf]) for row in table))
    for row in compress(items.rows, items.weights):  # a row of weight 0 is not there
        gain, losses, distances = 0.0, [0.0] * len(table[0]), items.distances(row)
        for d, w, j, first, second in zip(distances, items.weights, owners, firsts, seconds):
            if d < first:
                gain += w * (first - d)
            else:
                losses[j] += w * ((d if d < second else second) - first)
        yield min(losses) - gain, losses.index(min(losses)), row


def _verify_clusters(
    precision: Precision, items: Items, medoids: list[int], table: list[Any], least_gain: float
) -> None:
    """An item that two medoids tie for may belong to either. It counts only against a change."""
    limits = [min(row) * (1 + float(precision.rtol)) for row in table]
    is_sure = [sum(d <= limit for d in row) == 1 for row, limit in zip(table, limits)]
    for medoid, column in zip(medoids, zip(*table)):
        is_near = [d <= limit for d, limit in zip(column, limits)]
        rows, sure = list(compress(items.rows, is_near)), list(compress(is_sure, is_near))
        weights, now = list(compress(items.weights, is_near)), list(compress(column, is_near))
        for row in compress(rows, sure):
            if _gain(weights, sure, now, items.distances(row, rows)) > least_gain / 2:
                before, after = ([items.space.between(m, i) for i in rows] for m in (medoid, row))
                gain = _gain(list(map(Decimal, weights)), sure, before, after)
                if gain > Decimal(least_gain):
                    better = f"point {row} would lower its cost by {shown(gain)}"
                    raise Illegal(f"medoid {medoid} is not the best of its cluster: {better}")


def _gain(weights: list[Any], sure: list[bool], before: list[Any], after: list[Any]) -> Any:
    return sum(w * (a - b) for w, own, a, b in zip(weights, sure, before, after) if own or a < b)
