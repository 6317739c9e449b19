"""k-modes and k-prototypes: Lloyd's loop for categories, and for rows that mix them with numbers.

Lloyd's loop (kmeans.py) assigns each row to its cheapest centre, updates each centre to make its
cluster's cost least, and repeats. Categories have no mean, but if the cost is the number of
mismatches, the commonest value does that job. That is k-modes. For mixed rows, add both costs:

    cost(x, prototype) = sum of squared gaps in the numbers + gamma * mismatches in the categories

A prototype holds the mean of each numeric column and the mode of each categorical one. gamma
says what a mismatch is worth. Here a row lists its numbers first, and then its categories.

>>> rows = [(1, "tea"), (3, "tea"), (8, "beer"), (9, "beer"), (10, None)]
>>> steps = KPrototypes(numbers=1, root_gamma=3)
>>> steps.assign(rows, [rows[0], rows[2]]), steps.update(rows, [0, 0, 1, 1, 1])
([0, 0, 1, 1, 1], {0: (2.0, 'tea'), 1: (9.0, 'beer')})

Cost: n * k comparisons a round, so unlike k-medoids it needs no matrix.
Conventions: numbers are not scaled. A row's missing cell adds no cost and has no vote. Where no
member has a value, the prototype has None, which any value mismatches. The lowest of equally
common values is the mode.
Source: Huang, "Extensions to the k-means algorithm for clustering large data sets" (1998).
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import dist, fsum, hypot, sqrt, ulp
from operator import ne
from typing import Any, NamedTuple

Row = Sequence[Any]
Rows = Sequence[Row]


def mean(values: list[float]) -> float:
    return float(values[0]) if min(values) == max(values) else fsum(values) / len(values)


def mode(values: list[Any]) -> Any:
    counts = Counter(values)
    return max(sorted(counts), key=counts.__getitem__)


class KPrototypes(NamedTuple):
    """The steps of Lloyd's loop, for rows whose first few cells are numbers."""

    numbers: int
    root_gamma: float

    def root_cost(self, x: Row, prototype: Row) -> float:
        """The square root of the cost, which unlike the cost cannot vanish in tiny units."""
        numbers, root_gamma = self
        if None in x or None in prototype:
            known = [(u, a, b) for u, (a, b) in enumerate(zip(x, prototype)) if a is not None]
            gap = hypot(*[a - b for u, a, b in known if u < numbers and b is not None])
            mismatches = sum([a != b for u, a, b in known if u >= numbers or b is None])
        else:
            gap = dist(x[:numbers], prototype[:numbers])
            mismatches = sum(map(ne, x[numbers:], prototype[numbers:]))
        # Rows that differ only by missing cells stay the least bit apart, so each can be a cluster.
        return hypot(gap, root_gamma * sqrt(mismatches)) or (0.0 if x == prototype else ulp(0))

    def prototype(self, cluster: Rows) -> Row:
        """The mean of each number and the mode of each category."""
        known = [[x for x in column if x is not None] for column in zip(*cluster)]
        averages = [mean if u < self.numbers else mode for u in range(len(known))]
        return tuple(average(xs) if xs else None for average, xs in zip(averages, known))

    def assign(self, rows: Rows, prototypes: Rows) -> list[int]:
        """Label each row with its cheapest prototype."""
        costs = ([self.root_cost(x, prototype) for prototype in prototypes] for x in rows)
        return [row.index(min(row)) for row in costs]

    def update(self, rows: Rows, labels: Sequence[int]) -> dict[int, Row]:
        """The prototype of each cluster that has rows."""
        clusters = defaultdict(list)
        for x, label in zip(rows, labels):
            clusters[label].append(x)
        return {label: self.prototype(cluster) for label, cluster in clusters.items()}

    def farthest(self, rows: Rows, prototypes: Rows) -> Row:
        """The row that costs most, which becomes the prototype of a cluster that has emptied."""
        return max(rows, key=lambda x: min(self.root_cost(x, p) for p in prototypes))

    def run(self, lloyd: Callable[..., Iterator[Any]], rows: Rows, start: Rows) -> Iterator[Any]:
        """The rounds from some starting prototypes, given the loop of kmeans.py."""
        return lloyd(rows, start, self.assign, self.update, self.farthest)
