"""DIANA: a tree of clusters, built by splitting. The method is in lessons/diana.py.

>>> tree = diana([[0], [2], [7], [8]])
>>> tree.cut(k=2), [merge.height for merge in tree.merges]
([0, 0, 1, 1], [1.0, 2.0, 8.0])

The library has its own loop, and faster ways to find the poles and the splinter group. They make
the same splits as the lesson's. From the lesson it runs split_between, split_copies and, on lists,
first_best. The gains that diana_steps shows are worked out by the lesson's formula.

splitting   the loop
steps       picks the steps for lists or for arrays
lists       the poles and the splinter group from running sums, on lists
arrays      the same on arrays
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...core.labels import renumber
from ...core.options import as_choice
from ...core.order import RowOrder
from ...core.results import ByRow, RowIndices
from ...core.traces import (
    MOST_FOLLOWED,
    MOST_IN_SQUARE,
    Heading,
    Trace,
    Traces,
    distance_table,
    traced,
)
from ...dissimilarity.matrix import DistanceMatrix
from ...dissimilarity.metrics import Metric
from ...lessons import diana as lesson
from ...lessons.agnes import scipy_rows
from ...neighbors.inputs import DEFAULT, Data, as_space
from ..tree import Tree
from .splitting import Split, split_widest_clusters


@traced
class DianaStep(NamedTuple):
    """The two halves of a split, as rows; its height; and the labels afterwards.

    The next three fields are empty past 200 rows, and for a cluster of nothing but copies.
    """

    left: RowIndices
    right: RowIndices
    height: float
    labels: ByRow[int]
    poles: RowIndices  # the two rows that were farthest apart
    splinter: RowIndices  # the splinter group in the order of leaving, if that is the rule
    gains: list[float]  # of each as it left; for the first, its mean distance to the others
    traces: Traces


def diana(data: Data, *, split: str = "splinter", metric: Metric = DEFAULT, xp: Any = None) -> Tree:
    """Split the widest cluster, by "splinter" or "farthest-pair", until every item is alone."""
    matrix, order = _sorted_distances(data, split, metric, xp)
    # A tree is stored as merges, which are the splits from the last to the first.
    merges = []
    for found in split_widest_clusters(matrix, split):
        merges.append((found.left[0], found.right[0], found.height))
    merges.reverse()
    return Tree.of(scipy_rows(len(matrix), merges), order.rows)


def diana_steps(
    data: Data, *, split: str = "splinter", metric: Metric = DEFAULT, xp: Any = None
) -> Iterator[DianaStep]:
    """Each split of diana, in order."""
    matrix, order = _sorted_distances(data, split, metric, xp)
    return _watched_splits(matrix, order, split)


def _sorted_distances(
    data: Data, split: str, metric: Metric, xp: object
) -> tuple[DistanceMatrix, RowOrder]:
    """Check the arguments. Return the distances of the rows in sorted order, and that order."""
    as_choice(split, "split", ("splinter", "farthest-pair"))
    space, order = as_space(data, metric, xp, all_pairs=True).sorted()
    return space.matrix_for_ties(), order


def _watched_splits(matrix: DistanceMatrix, order: RowOrder, rule: str) -> Iterator[DianaStep]:
    """The step for each split. A Split has items in sorted order, and a step the caller's rows."""
    n = len(matrix)
    d = matrix.rows()
    rows = order.rows
    labels = [0] * n
    traces = distance_table(n, lambda i, j: d[order.places[i]][order.places[j]])
    for new_label, split in enumerate(split_widest_clusters(matrix, rule), start=1):
        one_half = sorted(rows[item] for item in split.left)
        other_half = sorted(rows[item] for item in split.right)
        left, right = sorted([one_half, other_half])
        for row in right:
            labels[row] = new_label
        poles = []
        splinter = []
        gains = []
        if n <= MOST_FOLLOWED and split.height > 0:
            poles = sorted(rows[item] for item in split.poles)
            splinter = [rows[item] for item in split.splinter]
            gains = _gains_on_leaving(d, split)
        if splinter and n <= MOST_IN_SQUARE:
            traces.append(_table_of_gains(d, split, order))
        yield DianaStep(left, right, split.height, renumber(labels), poles, splinter, gains, traces)
        traces = []


def _gains_on_leaving(d: lesson.Square, split: Split) -> list[float]:
    """The gain of each item of the splinter group, at the turn when it left."""
    stay = split.left + split.right
    gone: list[int] = []
    gains = []
    for item in split.splinter:
        gains.append(lesson.mean_distance(d, item, stay) - lesson.mean_distance(d, item, gone))
        stay.remove(item)
        gone.append(item)
    return gains


def _table_of_gains(d: lesson.Square, split: Split, order: RowOrder) -> Trace:
    """A line for each row of the cluster, and a column for each turn. A row that left is blank."""
    cluster = split.left + split.right
    tops: list[Heading] = []
    columns = []
    for moved in range(len(split.splinter) + 1):
        gone = split.splinter[:moved]
        stay = [item for item in cluster if item not in gone]
        if len(stay) > 1:
            tops.append(tuple(order.rows[item] for item in gone) if gone else "mean")
            columns.append(dict(zip(stay, lesson.gains(d, stay, gone))))
    sides: list[Heading] = []
    cells = []
    for item in sorted(cluster, key=lambda item: order.rows[item]):
        sides.append((order.rows[item],))
        cells.append([column.get(item) for column in columns])
    title = "The mean distance to the others, and then the gain from joining each splinter group"
    return Trace(title, sides, tops, cells)
