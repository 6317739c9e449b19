"""DIANA: a tree of clusters, built by splitting. The method is in lessons/diana.py.

>>> tree = diana([[0], [2], [7], [8]])
>>> tree.cut(k=2), [merge.height for merge in tree.merges]
([0, 0, 1, 1], [1.0, 2.0, 8.0])
"""

from collections.abc import Iterator
from functools import partial
from math import fsum
from operator import itemgetter

from ..core.labels import renumber
from ..core.options import as_choice
from ..dissimilarity.metrics import Metric
from ..lessons import diana as lesson
from ..lessons.agnes import scipy_rows
from ..neighbors.space import Data, as_space
from .tree import Tree, TreeStep

Splits = Iterator[tuple[list[int], list[int], float]]


class RunningGains:
    """The lesson's gains in m steps rather than m^2: a move adds one distance to each sum."""

    def gains(self, d: lesson.Square, stay: list[int], gone: list[int]) -> list[float]:
        if not gone:  # a new split begins
            within, self.stay = itemgetter(*stay), stay.copy()
            self.to_all, self.to_gone = [fsum(within(d[i])) for i in stay], [0.0] * len(stay)
        else:
            place, row = self.stay.index(gone[-1]), d[gone[-1]]
            del self.stay[place], self.to_all[place], self.to_gone[place]
            self.to_gone = [total + row[i] for total, i in zip(self.to_gone, stay)]
        a = 1 / (len(stay) - 1)
        b = a + 1 / (len(gone) or 1)
        return [a * total - b * part for total, part in zip(self.to_all, self.to_gone)]


def diana(data: Data, *, split: str = "splinter", metric: Metric = "euclidean") -> Tree:
    """Split the widest cluster, by "splinter" or "farthest-pair", until every item is alone."""
    rows, splits = _splits(data, split, metric)
    merges = [(left[0], right[0], height) for left, right, height in splits][::-1]
    return Tree.of(scipy_rows(len(rows), merges), rows)


def diana_steps(
    data: Data, *, split: str = "splinter", metric: Metric = "euclidean"
) -> Iterator[TreeStep]:
    """Each split of diana, in order."""
    rows, splits = _splits(data, split, metric)

    def steps() -> Iterator[TreeStep]:
        labels = [0] * len(rows)
        for count, (*halves, height) in enumerate(splits, 1):
            left, right = sorted(sorted(rows[i] for i in half) for half in halves)
            for row in right:
                labels[row] = count
            yield TreeStep(left, right, height, renumber(labels))

    return steps()


def _splits(data: Data, split: str, metric: Metric) -> tuple[list[int], Splits]:
    """The rows in sorted order, and the lesson's loop on them."""
    as_choice(split, "split", ("splinter", "farthest-pair"))
    space, order = as_space(data, metric, all_pairs=True).sorted()
    gains = lesson.gains if space.is_small else RunningGains().gains
    rule = partial(lesson.splinter, gains=gains) if split == "splinter" else lesson.farthest_pair
    return order.rows, lesson.diana(space.matrix().rows(), rule)
