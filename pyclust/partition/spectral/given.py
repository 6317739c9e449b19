"""The graph that the caller gives with metric="similarity". Each similarity is a link's weight.

The diagonal is not used, so it makes no difference whether the rows are linked to themselves. The
weights are divided by the largest, which changes no eigenvalue.
"""

from collections import Counter
from heapq import nlargest
from math import fsum
from typing import Any

from ... import limits
from ...core.errors import InputError
from ...dissimilarity.similarities import Similarities
from ...neighbors.graph import Graph
from ...neighbors.inputs import point_space
from .graph import VALUES_COMPARED, RowGraph
from .steps import steps_for

# A link that weighs less than this share of the heaviest counts as none. We divide by the roots of
# the degrees, and with smaller ones the embedding could overflow.
NEGLIGIBLE = 1e-100
# An outlier's link weighs at least this share of the heaviest link at its other end. With less, the
# outlier's place in the embedding would be lost in the eigensolver's error.
OUTLIER_SHARE = 1e-6


class GivenGraph(RowGraph):
    """A vertex for each row. With `neighbors`, each keeps only that many of its heaviest links."""

    def __init__(self, square: Similarities, neighbors: int | None, xp: Any) -> None:
        by_row = _links_in(square, neighbors)
        rows = sorted(range(len(square)), key=lambda row: _key_from_weights(by_row[row]))
        vertex_of = {row: vertex for vertex, row in enumerate(rows)}
        links = []
        for row in rows:
            renamed = [(vertex_of[other], weight) for other, weight in by_row[row].items()]
            links.append(dict(sorted(renamed)))
        _attach_outliers(links)
        # The rows have no coordinates. This space only tells the steps which library to use.
        steps = steps_for(point_space([[0]], xp))
        super().__init__(steps, [vertex_of[row] for row in range(len(square))], steps.links(links))

    def joined_pieces(self, count: int) -> list[int]:
        """No piece is nearer than another. So the largest stay apart, and all the rest join."""
        largest = Counter(self.pieces).most_common(count - 1)
        number_of = {piece: number for number, (piece, _) in enumerate(largest)}
        return [number_of.get(piece, count - 1) for piece in self.pieces]


def _links_in(square: Similarities, neighbors: int | None) -> Graph:
    """As in the lesson, each end that chooses the other gives a link half its weight."""
    heaviest = _heaviest_link(square)
    links: Graph = [{} for _ in square.rows]
    count = 0
    for i, row in enumerate(square.rows):
        shares = {j: x / heaviest for j, x in enumerate(row) if x and j != i}
        least = NEGLIGIBLE
        if neighbors and shares:
            least = max(least, nlargest(neighbors, shares.values())[-1])
        for j, share in shares.items():
            if share >= least:
                links[i][j] = links[j][i] = links[i].get(j, 0) + share / 2
                count += 1
        if count > limits.graph_links:
            raise InputError(
                "the square has more links than pyclust.limits.graph_links, which is "
                f"{limits.graph_links:,}: raise it, or set the weak similarities to 0, or pass "
                "neighbors to keep only that many for each row"
            )
    return links


def _heaviest_link(square: Similarities) -> float:
    """This also checks that the similarities can be weights."""
    heaviest = 0.0
    for i, row in enumerate(square.rows[1:], start=1):
        before = row[:i]
        if min(before) < 0:
            raise InputError(
                f"the similarity of rows {before.index(min(before))} and {i} is negative, but it "
                "is the weight of a link: set such values to 0, or use affinity_propagation"
            )
        heaviest = max(heaviest, max(before))
    if heaviest == 0 and len(square) > 1:
        raise InputError("every similarity between two rows is 0, so there is nothing to cluster")
    return heaviest


def _key_from_weights(weights: dict[int, float]) -> tuple[float, list[float]]:
    """What a row is sorted by, so that the caller's order decides as few ties as possible."""
    return fsum(weights.values()), nlargest(VALUES_COMPARED, weights.values())


def _attach_outliers(links: Graph) -> None:
    """Give a faint link to each vertex that has none, or only much fainter ones.

    A vertex with no link would be a piece of the graph, and so would use up one of the k clusters.
    We link it to the last vertex, which has the highest degree.
    """
    heaviest = [max(weights.values(), default=0.0) for weights in links]
    for i, weights in enumerate(links):
        partner = max(weights, key=weights.__getitem__, default=len(links) - 1)
        least = OUTLIER_SHARE * heaviest[partner]
        if heaviest[i] < least:
            links[i][partner] = links[partner][i] = least
