"""Boruvka's spanning tree on arrays. It stands in for the search in neighbors/spanning.py.

In each round, every component but the largest takes its shortest edge to another. Each row
remembers its own shortest. It is searched again only if the far end has since joined its component,
and only if the edge was shorter than the best that the component still has, for the next is longer.
"""

from collections.abc import Sequence
from math import inf
from operator import itemgetter

from ..neighbors import spanning
from ..neighbors.components import Components
from ..neighbors.spanning import Edge
from .nearest import shortlists
from .products import Blocks, distance_blocks
from .space import ArraySpace


@spanning.spanning_tree.register
def spanning_tree(space: ArraySpace, cores: Sequence[float] = ()) -> list[Edge]:
    if space.suits_a_tree:
        return spanning.spanning_tree.dispatch(object)(space, cores)
    cores, originals = cores or [0.0] * len(space), list(enumerate(space.originals()))
    edges = [(first, row, cores[row]) for row, first in originals if row != first]
    rows = [row for row, first in originals if row == first]
    found = _boruvka(space.subset(rows) if edges else space, [cores[row] for row in rows])
    return sorted(edges + [(rows[i], rows[j], d) for i, j, d in found], key=itemgetter(2))


def _boruvka(space: ArraySpace, cores: list[float]) -> list[Edge]:
    parts, edges = Components(space.n), []
    labels = parts.labels
    shortest = [(core, row, row) for row, core in enumerate(cores)]  # its length, and its ends

    def way_out(rows: list[int]) -> tuple[float, int, int]:
        known = (shortest[row] for row in rows)
        return min((e for e in known if labels[e[1]] != labels[e[2]]), default=(inf, 0, 0))

    while len(parts.members) > 1:
        groups, stale = sorted(parts.members.values(), key=len)[:-1], []
        for rows in groups:
            best = way_out(rows)[0]
            stale += [row for row in rows if shortest[row][0] < best]
        for row, others in zip(stale, shortlists(space, _reaches(space, stale, labels, cores), 1)):
            distances = space.distances(space.items[row], [space.items[j] for j in others])
            shortest[row] = min(
                (float(max(d, cores[row], cores[j])), row, j) for d, j in zip(distances, others)
            )
        edges += [(i, j, d) for d, i, j in list(map(way_out, groups)) if parts.join(i, j)]
    return edges


def _reaches(space: ArraySpace, rows: list[int], labels: list[int], cores: list[float]) -> Blocks:
    """From some rows, the greater of the distance and the far end's core distance.

    Within a row's own component, it is infinite.
    """
    xp, numbers, parts, floors = space.xp, *map(space.integers, (rows, labels)), space.floats(cores)
    own, never = xp.take(parts, numbers)[:, None], space.floats(inf)
    for down, across, block in distance_blocks(space, space.rows(numbers), space.points):
        block = xp.maximum(block, floors[across])
        yield down, across, xp.where(own[down, :] == parts[across], never, block)
