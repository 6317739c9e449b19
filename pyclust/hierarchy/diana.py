"""DIANA: a tree of clusters, built by splitting. The method is in lessons/diana.py.

>>> tree = diana([[0], [2], [7], [8]])
>>> tree.cut(k=2), [merge.height for merge in tree.merges]
([0, 0, 1, 1], [1.0, 2.0, 8.0])
"""

from collections.abc import Iterator
from functools import partial, singledispatch
from typing import Any

from ..core.labels import renumber
from ..core.options import as_choice
from ..dissimilarity.matrix import DistanceMatrix
from ..dissimilarity.metrics import Metric
from ..lessons import diana as lesson
from ..lessons.agnes import scipy_rows
from ..neighbors.inputs import DEFAULT, Data, as_space
from .running_sums import RunningSums
from .tree import Tree, TreeStep

Splits = Iterator[tuple[list[int], list[int], float]]


def diana(data: Data, *, split: str = "splinter", metric: Metric = DEFAULT, xp: Any = None) -> Tree:
    """Split the widest cluster, by "splinter" or "farthest-pair", until every item is alone."""
    rows, splits = _splits(data, split, metric, xp)
    merges = [(left[0], right[0], height) for left, right, height in splits][::-1]
    return Tree.of(scipy_rows(len(rows), merges), rows)


def diana_steps(
    data: Data, *, split: str = "splinter", metric: Metric = DEFAULT, xp: Any = None
) -> Iterator[TreeStep]:
    """Each split of diana, in order."""
    rows, splits = _splits(data, split, metric, xp)

    def steps() -> Iterator[TreeStep]:
        labels = [0] * len(rows)
        for count, (*halves, height) in enumerate(splits, 1):
            left, right = sorted(sorted(rows[i] for i in half) for half in halves)
            for row in right:
                labels[row] = count
            yield TreeStep(left, right, height, renumber(labels))

    return steps()


def _splits(data: Data, split: str, metric: Metric, xp: Any) -> tuple[list[int], Splits]:
    """The rows in sorted order, and the lesson's loop on them."""
    as_choice(split, "split", ("splinter", "farthest-pair"))
    space, order = as_space(data, metric, xp, all_pairs=True).sorted()
    matrix = space.matrix_for_trees()
    steps: Any = lesson if space.is_small else steps_for(matrix)
    by_poles = partial(lesson.farthest_pair, poles=steps.poles)
    rule = steps.splinter if split == "splinter" else by_poles
    return order.rows, lesson.diana(matrix.rows(), rule, steps.poles)


@singledispatch
def steps_for(matrix: DistanceMatrix) -> RunningSums:
    """The faster poles and splinter for one run."""
    return RunningSums(len(matrix))
