"""The weighted graph of lessons/spectral.py, kept as links and not as a square, and its pieces.

The copies of a row are one vertex of the graph. So they take one place among the neighbours and
share a label. A link stands for those between all the copies at its two ends, and weighs as much
as they do together.

A vertex with few distinct rows near it has far neighbours, and the faintest links to them. Those
links keep an outlier attached to the graph. But if its own copies and those of nearer vertices
would fill a neighbourhood, it is no outlier. It then does without them, and may be a piece.

A piece is a connected component: a set of vertices that links connect to each other and to no more.
"""

from abc import ABC, abstractmethod
from collections import Counter
from heapq import nsmallest
from math import fsum
from statistics import median

from ...core.labels import renumber
from ...core.results import Edges
from ...neighbors.space import Space
from ...neighbors.spanning import check_spanning, spanning_tree
from .coarse import coarsened, piece_numbers
from .neighbors import nearest_by_default
from .steps import Links, Steps, steps_for

# Two rows of a distance matrix that have the same sum are put in order by this many of their
# smallest distances. Otherwise their order, and so a tie, would depend on the caller's order.
VALUES_COMPARED = 12


class RowGraph(ABC):
    """A graph whose vertices stand for the caller's rows.

    steps       the steps on lists or on arrays, which made the links
    vertices    the vertex of each of the caller's rows
    links       the weights W
    degrees     each vertex's sum of weights, or 1 if it has no links, since we divide by this
    levels      the graph and its coarser copies
    pieces      for each vertex, the number of its piece
    """

    def __init__(self, steps: Steps, vertices: list[int], links: Links) -> None:
        self.steps = steps
        self.vertices = vertices
        self.links = links
        self.degrees = [degree or 1.0 for degree in links.degrees()]
        self.levels = coarsened(links)
        self.pieces = piece_numbers(self.levels)
        self.piece_count = max(self.pieces) + 1

    @abstractmethod
    def joined_pieces(self, count: int) -> list[int]:
        """The number of each vertex's piece, after some are joined so that `count` are left."""

    def links_between_rows(self) -> Edges:
        """Each link once, as the first rows that hold its two ends, and its weight."""
        first_row: dict[int, int] = {}
        for row, vertex in enumerate(self.vertices):
            first_row.setdefault(vertex, row)
        edges = []
        for i, weights in enumerate(self.links.as_dicts()):
            for j, weight in weights.items():
                if first_row[i] < first_row[j]:
                    edges.append((first_row[i], first_row[j], weight))
        return sorted(edges)

    def pieces_of_rows(self) -> list[int]:
        """For each of the caller's rows, the number of its piece."""
        return renumber([self.pieces[vertex] for vertex in self.vertices])


class NeighborGraph(RowGraph):
    """The graph of the distinct rows, in sorted-row order. Its space has each vertex's item."""

    def __init__(self, space: Space, originals: list[int], neighbors: int | None) -> None:
        """`originals` gives, for each row of the space, the first row that holds a copy of it."""
        copies = Counter(originals)
        rows = [row for row in space.order.rows if row in copies]
        if space.source:
            rows.sort(key=lambda row: _key_from_distances(space, row))
        vertex_of = {row: vertex for vertex, row in enumerate(rows)}
        self.space = space.subset(rows)

        steps = steps_for(self.space)
        if neighbors is None:
            nearest, neighbors = nearest_by_default(self.space)
        else:
            nearest = steps.nearest(neighbors)
        counts = [copies[row] for row in rows]
        # With the median, copying every row alike changes nothing.
        links = nearest.links(counts, full=neighbors * median(counts))
        super().__init__(steps, [vertex_of[row] for row in originals], links)

    def joined_pieces(self, count: int) -> list[int]:
        """Join the two closest pieces, as in single linkage, until only `count` are left.

        The closest pair of vertices between two such pieces is always an edge of the minimum
        spanning tree. So it is enough to go through those edges, from the shortest.
        """
        check_spanning(self.space, "more neighbors, so that the graph has at most k pieces")
        joined = list(range(self.piece_count))  # for each piece, the one that it has joined
        left = self.piece_count
        for i, j, _ in spanning_tree(self.space):
            kept = joined[self.pieces[i]]
            moved = joined[self.pieces[j]]
            if left > count and kept != moved:
                joined = [kept if piece == moved else piece for piece in joined]
                left -= 1
        return renumber([joined[piece] for piece in self.pieces])


def _key_from_distances(space: Space, row: int) -> tuple[float, list[float]]:
    """What a row of a distance matrix is sorted by. It has no values other than its distances."""
    distances = space.distances(row)
    return fsum(distances), nsmallest(VALUES_COMPARED, distances)
