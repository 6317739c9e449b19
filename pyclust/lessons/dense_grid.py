"""Dense cells: the simplest grid method.

Cut space into equal cells, and count the points in each. A cell with at least min_points is
dense. Dense cells that touch form a cluster, and the points of the other cells are noise, -1.

>>> dense_grid([[0], [0.5], [1], [1.5], [4], [7], [7.5]], cell_size=1, min_points=2)
([0, 0, 0, 0, -1, 1, 1], [[(0,), (1,)], [(7,)]])

A grid in d columns has very many cells, and each has 3^d - 1 neighbours, but nearly all are
empty. So we store only the occupied ones, and look for neighbours one column at a time, giving
up on a path as soon as no dense cell starts that way.

Cost: one pass over the points; after that it depends on the dense cells alone.
Conventions: the grid starts at each column's minimum. A cell includes its lower edge. Cells touch
if they share as much as a corner.
Source: Han, Kamber and Pei, section 10.5.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import floor
from typing import Any

NOISE = -1
Cell = tuple[int, ...]


def cell_of_each(points: Sequence[Sequence[float]], cell_size: float) -> list[Cell]:
    """For each point, how many whole cells lie before it in each column."""
    columns = []
    for u in range(len(points[0])):
        low = min([point[u] for point in points])
        columns.append([floor((point[u] - low) / cell_size) for point in points])
    return list(zip(*columns))


def dense_cells(cells: list[Cell], min_points: int) -> list[Cell]:
    return [cell for cell, count in Counter(cells).items() if count >= min_points]


def as_trie(cells: Iterable[Cell]) -> dict[int, Any]:
    """Nested dictionaries, one level a column, with the cells themselves at the bottom."""
    root: dict[int, Any] = {}
    for cell in cells:
        node = root
        for index in cell[:-1]:
            node = node.setdefault(index, {})
        node[cell[-1]] = cell
    return root


def take_touching(trie: dict[int, Any], cell: Cell) -> list[Cell]:
    """Take out of the trie the cells that are at most one step away in every column."""
    nodes: list[Any] = [trie]
    branches = []  # all that were followed, from the top down
    for index in cell:
        followed = [(node, i) for node in nodes for i in (index - 1, index, index + 1) if i in node]
        nodes = [node[i] for node, i in followed]
        branches += followed
    for node, i in reversed(branches):
        if not node[i] or isinstance(node[i], tuple):  # an emptied branch, or a cell
            del node[i]
    return nodes


def join_cells(dense: list[Cell]) -> Iterator[list[Cell]]:
    """Yield the cells of each cluster. The trie holds those that are in none yet."""
    trie, joined = as_trie(dense), set[Cell]()
    for seed in dense:
        if seed not in joined:
            cluster = take_touching(trie, seed)
            for cell in cluster:  # the list grows as we go along it
                cluster += take_touching(trie, cell) if cell != seed else []
            joined.update(cluster)
            yield sorted(cluster)


def label(cells: list[Cell], clusters: list[list[Cell]]) -> list[int]:
    """Each point's cluster, given its cell."""
    owners = {cell: j for j, cluster in enumerate(clusters) for cell in cluster}
    return [owners.get(cell, NOISE) for cell in cells]


def dense_grid(
    points: Sequence[Sequence[float]], cell_size: float, min_points: int
) -> tuple[list[int], list[list[Cell]]]:
    """The label of each point, and the cells of each cluster."""
    cells = cell_of_each(points, cell_size)
    clusters = list(join_cells(dense_cells(cells, min_points)))
    return label(cells, clusters), clusters
