"""AGNES: a tree of clusters, built by merging. See lessons/agnes.py and lessons/linkages.py.

>>> tree = agnes([[0], [2], [7], [8]], "complete")
>>> [merge.height for merge in tree.merges], tree.cut(k=2)
([1.0, 2.0, 8.0], [0, 0, 1, 1])

Single linkage needs memory only in proportion to n. So does Ward linkage on arrays, as a rule.
The others hold all n^2 distances.

The library has its own loops. They make the same merges as the lesson's, except that distances
which differ only by rounding count as tied, under every linkage but single. From lessons/agnes.py
the library runs scipy_rows and share_of_b, and on arrays the formulas of Lance and Williams too.
cluster_distance runs lessons/linkages.py as it stands.

steps              picks one of the ways below
ties               when two distances count as equal
closest_pairs      a loop that merges one pair at a time, without reading the whole table for each
lists              its table of distances between clusters, on lists
arrays             the same table, on arrays
array_rounds       a loop that merges many pairs at a time, where the linkage allows that
array_round_table  its steps for complete, average and weighted linkage, from a table
array_ward         its steps for Ward linkage, with no table
array_search       what those two share: the least cell of each row, and its ties
single_linkage     single linkage from a spanning tree, with no table
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ...core.checks import Header, as_items, as_list, as_points
from ...core.errors import InputError, needing_numbers
from ...core.labels import groups, renumber
from ...core.options import as_choice
from ...core.order import RowOrder
from ...core.results import ByRow, RowIndices
from ...core.traces import MOST_IN_SQUARE, Trace, Traces, distance_table, traced
from ...dissimilarity.gower import Gower
from ...dissimilarity.metrics import EUCLIDEAN, Metric
from ...lessons import linkages
from ...lessons.agnes import scipy_rows
from ...neighbors.inputs import DEFAULT, Data, as_space
from ...neighbors.space import Space, check_pairs
from ..tree import Tree
from .closest_pairs import Table
from .lists import OF_MEANS
from .steps import merges_of, table_on_lists

LINKAGES = ("single", "complete", "average", "weighted", "hausdorff", "centroid", "median", "ward")


@traced
class TreeStep(NamedTuple):
    """The two clusters of a merge, as rows; its height; and the labels afterwards."""

    left: RowIndices
    right: RowIndices
    height: float
    labels: ByRow[int]
    linkage: str
    traces: Traces


def agnes(
    data: Data, linkage: str = "average", *, metric: Metric = DEFAULT, xp: Any = None
) -> Tree:
    """Merge the closest two clusters until one is left."""
    space, order = _checked(data, linkage, metric, xp, all_pairs=linkage != "single").sorted()
    merges = scipy_rows(len(space), merges_of(space, linkage))
    return Tree.of(merges, order.rows)


def agnes_steps(
    data: Data, linkage: str = "average", *, metric: Metric = DEFAULT, xp: Any = None
) -> Iterator[TreeStep]:
    """Each merge of agnes, in order."""
    space, order = _checked(data, linkage, metric, xp, all_pairs=linkage != "single").sorted()
    return _watched_merges(space, order, linkage)


def _watched_merges(space: Space, order: RowOrder, linkage: str) -> Iterator[TreeStep]:
    """The step for each merge. A small input also gets the table of distances as a trace."""
    n = len(space)
    clusters = [[row] for row in order.rows]  # the caller's rows in each cluster, by its name
    names = order.places  # the name of the cluster that each of the caller's rows is in
    table = table_on_lists(space.matrix(), linkage) if n <= MOST_IN_SQUARE else None
    traces = []
    if table is not None:
        traces = distance_table(n, lambda i, j: _distance(table, names[i], names[j]))
    for a, b, height in merges_of(space, linkage):
        left, right = sorted([clusters[a], clusters[b]])
        clusters[a] = sorted(left + right)
        clusters[b] = []
        names = [a if name == b else name for name in names]
        labels = renumber(names)
        if table is not None and len(clusters[a]) < n:
            table.merge(a, b)
            traces.append(_distances_after_merge(table, names, labels))
        yield TreeStep(left, right, height, labels, linkage, traces)
        traces = []


def _distances_after_merge(table: Table, names: list[int], labels: list[int]) -> Trace:
    """The distances between the clusters that are left, each headed by its rows."""
    headings = [tuple(rows) for rows in groups(labels)]
    remaining = [names[rows[0]] for rows in headings]
    cells = [[_distance(table, a, b) for b in remaining] for a in remaining]
    return Trace("Distances after the merge", headings, headings, cells)


def _distance(table: Table, a: int, b: int) -> float:
    """The distance between two clusters, in the caller's units."""
    return 0.0 if a == b else table.between(a, b) / table.scale


def cluster_distance(
    a: Iterable[Any], b: Iterable[Any], linkage: str = "average", *, metric: Metric = DEFAULT
) -> float:
    """The distance between two clusters of items, by its definition."""
    if as_choice(linkage, "linkage", LINKAGES) in ("weighted", "median"):
        raise InputError(f"{linkage} linkage depends on how each cluster was built: use agnes")
    items_of_a = as_items(a, "a")
    Header.of(b, 0).check(Header.of(a, 0), "b")
    space = _checked([*items_of_a, *as_items(b, "b")], linkage, metric, all_pairs=False)
    check_pairs(len(space), "birch")
    first = space.items[: len(items_of_a)]
    second = space.items[len(items_of_a) :]
    if linkage == "centroid":
        return linkages.centroid(first, second)
    if linkage == "ward":
        return linkages.ward(first, second)
    definitions = {
        "single": linkages.single,
        "complete": linkages.complete,
        "average": linkages.average,
        "hausdorff": linkages.hausdorff,
    }
    return float(definitions[linkage](first, second, space.measure.formula))


def _checked(
    data: Data, linkage: str, metric: Metric, xp: object = None, *, all_pairs: bool
) -> Space:
    """A linkage that uses means needs Euclidean distance. A matrix is trusted to hold that."""
    as_choice(linkage, "linkage", LINKAGES)
    if isinstance(data, Iterator):  # A refusal reads it a second time.
        data = as_list(data, "data")
    space = as_space(data, metric, xp, all_pairs=all_pairs)
    if linkage in OF_MEANS and not space.source and space.measure.formula is not EUCLIDEAN.formula:
        if metric == "gower" or isinstance(metric, Gower):
            with needing_numbers(f"{linkage} linkage", "use average or complete linkage"):
                as_points(data)
        raise InputError(f"{linkage} linkage needs Euclidean distance, on numbers with no gaps")
    return space
