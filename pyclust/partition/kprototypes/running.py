"""The update step of k-prototypes, which looks only at the points that have changed clusters.

Each cluster keeps the sum of each column of numbers, and the count of each category. A point that
moves is taken out of one cluster's totals and put into another's. The sums are whole numbers, so
that no rounding is left behind, as kmeans/running_means.py explains.

The prototypes always equal those of prototype_of in lessons/kprototypes.py.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress, count
from operator import ne
from typing import Any

from ...lessons.kprototypes import Row, Rows, mean
from ..kmeans.running_means import as_integers

NOWHERE = -1  # the label of every point before the first round


class Columns:
    """The points by columns. All the runs share them."""

    def __init__(self, points: Rows, numbers: int) -> None:
        columns = list(zip(*points))
        self.point_count = len(points)
        self.numbers = columns[:numbers]
        self.categories = columns[numbers:]
        self.has_gaps = [None in column for column in self.numbers]
        # Each number as a fraction over its column's denominator. A missing one is 0.
        self.numerators: list[list[int]] = []
        self.denominators: list[int] = []
        for column in self.numbers:
            numerators, denominator = as_integers([cell or 0.0 for cell in column])
            self.numerators.append(numerators)
            self.denominators.append(denominator)


class Totals:
    """What one cluster's prototype is made from."""

    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        self.size = 0
        self.sums = [0 for _ in columns.numbers]
        self.gaps = [0 for _ in columns.numbers]
        self.counts: list[dict[Any, int]] = [defaultdict(int) for _ in columns.categories]

    def add(self, rows: list[int], sign: int) -> None:
        """Put these rows in if the sign is 1, and take them out if it is -1."""
        columns = self.columns
        self.size += sign * len(rows)
        for u, numerators in enumerate(columns.numerators):
            self.sums[u] += sign * sum(map(numerators.__getitem__, rows))
            if columns.has_gaps[u]:
                self.gaps[u] += sign * [columns.numbers[u][row] for row in rows].count(None)
        for counts, column in zip(self.counts, columns.categories):
            for row in rows:
                counts[column[row]] += sign


class RunningPrototypes:
    """The totals and the prototype of each cluster, kept up to date through one run."""

    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        self.labels: Sequence[int] = [NOWHERE] * columns.point_count
        self.totals: dict[int, Totals] = defaultdict(lambda: Totals(columns))
        self.prototypes: dict[int, Row] = {}

    def update(self, labels: Sequence[int]) -> dict[int, Row]:
        """The prototype of each cluster that has points. The labels must not change afterwards."""
        joined = defaultdict(list)
        left = defaultdict(list)
        has_moved = map(ne, labels, self.labels)
        for row in compress(count(), has_moved):
            joined[labels[row]].append(row)
            left[self.labels[row]].append(row)
        left.pop(NOWHERE, None)
        self.labels = labels

        for j, rows in joined.items():
            self.totals[j].add(rows, sign=1)
        for j, rows in left.items():
            self.totals[j].add(rows, sign=-1)
        for j in joined.keys() | left.keys():
            means = [self._mean(j, u) for u in range(len(self.columns.numbers))]
            modes = [_mode(counts) for counts in self.totals[j].counts]
            self.prototypes[j] = (*means, *modes)
        return {j: self.prototypes[j] for j, totals in self.totals.items() if totals.size > 0}

    def _mean(self, j: int, u: int) -> float | None:
        """The mean of cluster j in column u, or None if it has no number there."""
        totals = self.totals[j]
        known = totals.size - totals.gaps[u]
        if known == 0:
            return None
        total = totals.sums[u]
        denominator = self.columns.denominators[u]
        quotient = total / denominator / known  # It is rounded twice, as in the lesson.
        may_be_all_equal = total % known == 0
        if may_be_all_equal and quotient != total / (denominator * known):
            # The mean of equal values must be exactly that value, which the lesson sees to.
            cells = zip(self.columns.numbers[u], self.labels)
            return mean([cell for cell, label in cells if label == j and cell is not None])
        return quotient


def _mode(counts: dict[Any, int]) -> Any:
    """The lowest of the most common categories, or None if there is no category."""
    present = [category for category, times in counts.items() if times and category is not None]
    return max(sorted(present), key=counts.__getitem__, default=None)
