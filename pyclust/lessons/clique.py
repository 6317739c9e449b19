"""CLIQUE: clusters that show in only a few of many columns.

With twenty columns of which three matter, the other seventeen drown every distance. CLIQUE cuts
each column into equal bins. A cell is one bin from each of some columns, and it is dense if it
holds min_points. There are far too many subsets of the columns to try, but a cell can be dense only
if its projections are: the cells that it becomes when one column is ignored. So build upwards, as
the Apriori algorithm does:

1. Find the dense bins of each column.
2. Join two dense cells that differ only in their last column. Prune the result if any projection
   is not dense, and otherwise count its points. Repeat with one column more.
3. In each subset of the columns, dense cells that share a face form a cluster.

The paper reports all those clusters. But each has projections that are clusters too, and a column
of even noise stretches it into one more column. So we add a step that leaves both kinds out:

4. Drop a cluster that runs unchanged through every bin of a column. Take the rest in turn, those
   with the most columns first, and keep one if min_points and most of its rows are not yet taken.

>>> points = [(i % 5, 20 + i % 2) for i in range(10)] + [(2, 0), (0, 9), (4, 12)]
>>> [(cells, len(rows)) for cells, rows in clique(points, bins=5, min_points=5)]
[([(Bin(column=1, number=4),)], 10)]

Cost: an intersection of sets of rows for each candidate cell. A cluster in m columns has 2^m
projections.
Conventions: a bin includes its lower edge, and the last its upper too. Constant columns are left
out. Clusters may overlap.
Source: Agrawal, Gehrke, Gunopulos and Raghavan (1998); Han, Kamber and Pei, section 10.5.2.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import and_, or_
from typing import Any, NamedTuple


class Bin(NamedTuple):
    column: int
    number: int


Cell = tuple[Bin, ...]  # in the order of the columns
Rows = frozenset[int]
RowSet = Callable[[list[int]], Any]
Candidates = Callable[[list[Cell]], Iterator[Cell]]


def fill_bins(points: Sequence[Sequence[float]], bins: int) -> dict[Bin, list[int]]:
    """The rows of each bin that has any."""
    columns = [[point[u] for point in points] for u in range(len(points[0]))]
    filled = {}
    for u in [u for u, xs in enumerate(columns) if min(xs) < max(xs)] or [0]:
        low, span, rows = min(columns[u]), max(columns[u]) - min(columns[u]), defaultdict(list)
        for row, x in enumerate(columns[u]):
            rows[min(int((x - low) * bins / (span or 1)), bins - 1)].append(row)
        filled.update({Bin(u, number): rows[number] for number in sorted(rows)})
    return filled


def rows_in(cells: Iterable[Cell], dense: dict[Bin, Rows]) -> Rows:
    """The rows that lie in all the bins of any of these cells."""
    return reduce(or_, [reduce(and_, [dense[one] for one in cell]) for cell in cells])


def projection(cell: Cell, i: int) -> Cell:
    return cell[:i] + cell[i + 1 :]


def candidates(level: list[Cell]) -> Iterator[Cell]:
    """Step 2: from the dense cells in m columns, those in m + 1 that may be dense."""
    known, endings = set(level), defaultdict(list)
    for cell in level:
        endings[cell[:-1]].append(cell[-1])
    for start, lasts in endings.items():
        for a, b in combinations(lasts, 2):
            others = (projection((*start, a, b), i) for i in range(len(start)))
            if a.column != b.column and known.issuperset(others):
                yield (*start, a, b)


def join_cells(level: list[Cell]) -> Iterator[list[Cell]]:
    """Step 3: the cells of each cluster."""
    unvisited = set(level)
    while unvisited:
        cluster = [unvisited.pop()]
        for cell in cluster:  # the list grows as we go along it
            for i, (column, number) in enumerate(cell):
                for beside in Bin(column, number - 1), Bin(column, number + 1):
                    if (neighbor := (*cell[:i], beside, *cell[i + 1 :])) in unvisited:
                        unvisited.remove(neighbor)
                        cluster.append(neighbor)
        yield sorted(cluster)


def is_stretched(cluster: list[Cell], bins: int) -> bool:
    """Is the cluster just one of its projections, repeated in every bin of another column?"""
    projections = ({projection(cell, i) for cell in cluster} for i in range(len(cluster[0])))
    return any(len(cells) * bins == len(cluster) for cells in projections)


def dense_bins(
    points: Sequence[Sequence[float]], bins: int, min_points: int, row_set: RowSet = frozenset
) -> dict[Bin, Rows]:
    """Step 1: the rows of each dense bin."""
    filled = fill_bins(points, bins)
    return {one: row_set(rows) for one, rows in filled.items() if len(rows) >= min_points}


def levels(
    dense: dict[Bin, Rows], min_points: int, candidates: Candidates = candidates
) -> Iterator[list[list[Cell]]]:
    """Steps 2 and 3: yield the clusters in one column, then those in two, and so on."""
    level: list[Cell] = [(one,) for one in dense]
    while level:
        yield sorted(join_cells(level))
        level = [cell for cell in candidates(level) if len(rows_in([cell], dense)) >= min_points]


def clique(
    points: Sequence[Sequence[float]], bins: int, min_points: int, row_set: RowSet = frozenset,
    candidates: Candidates = candidates,
) -> Iterator[tuple[list[Cell], Rows]]:  # fmt: skip
    """Yield the cells and the rows of each cluster that is kept."""
    dense = dense_bins(points, bins, min_points, row_set)
    clusters = [cells for level in levels(dense, min_points, candidates) for cells in level]
    clusters = sorted([cells for cells in clusters if not is_stretched(cells, bins)] or clusters)
    clusters.sort(key=lambda cells: len(rows_in(cells, dense)), reverse=True)  # the largest first,
    clusters.sort(key=lambda cells: len(cells[0]), reverse=True)  # among those with most columns
    taken = row_set([])
    for cells in clusters:
        rows = rows_in(cells, dense)
        if len(rows - taken) >= max(min_points, len(rows) // 2 + 1):
            taken |= rows
            yield cells, rows
