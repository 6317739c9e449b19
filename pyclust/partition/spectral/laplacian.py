"""The lowest eigenpairs of the normalised Laplacian, and the embedding that they give.

An eigenpair is an eigenvalue with its eigenvector. Each piece of the graph has one that needs no
search: the value is 0, and the vector holds the square roots of the degrees within the piece, and 0
outside it. So the eigensolver runs only if we want more eigenpairs than there are pieces.
"""

from collections.abc import Iterator
from math import isclose, sqrt
from statistics import fmean

from ...core.draws import Draws
from .graph import RowGraph
from .lists import Vector, gram_schmidt
from .lobpcg import Estimates, Problem, lobpcg
from .multigrid import Multigrid, sums_by_group
from .steps import Block

# The block has one spare vector, and one more for each so many wanted ones. They widen the gap to
# the first eigenvalue beyond the block, on which the speed depends.
WANTED_PER_SPARE = 5
# Two eigenvalues count as equal if they differ by less than this share, or this amount. Between
# such close ones, rounding errors decide which mixtures of their eigenvectors are found.
TIE_SHARE = 1e-7
TIE_AMOUNT = 1e-13


class Search:
    """The search for a graph's `count` lowest eigenpairs. With more pieces, some are joined."""

    def __init__(self, graph: RowGraph, count: int, seed: int) -> None:
        self.graph = graph
        self.steps = graph.steps
        self.pieces = graph.pieces
        if graph.piece_count > count:
            self.pieces = graph.joined_pieces(count)
        self.volumes = sums_by_group(graph.degrees, self.pieces)
        self.missing = count - len(self.volumes)
        self.start = self._random_block(seed) if self.missing else None

    def rounds(self, accuracy: float) -> Iterator[Estimates]:
        """Ever better estimates of the eigenpairs above the zeros."""
        if not self.missing:
            return iter([Estimates([], None)])
        degrees = self.graph.degrees
        multigrid = Multigrid(self.steps, self.graph.levels, degrees, degrees)
        entries = [sqrt(x / self.volumes[piece]) for x, piece in zip(degrees, self.pieces)]
        to_vertices, to_pieces = self.steps.transfers(self.pieces, entries)
        # The embedding divides by the roots of the degrees, which enlarges an outlier's error.
        mean_degree = fmean(degrees)
        scales = [sqrt(degree / mean_degree) for degree in degrees]
        problem = Problem(
            matrix=multigrid.laplacian,
            preconditioner=multigrid.cycle,
            known_part=lambda block: to_vertices(to_pieces(block)),
            scales=scales,
        )
        return lobpcg(self.steps, problem, self.start, self.missing, accuracy)

    def values(self, estimates: Estimates) -> list[float]:
        """All `count` eigenvalues. Only rounding could make one negative."""
        found = [max(value, 0.0) for value in estimates.values[: self.missing]]
        return [0.0] * len(self.volumes) + found

    def embedding(self, estimates: Estimates) -> Block:
        """Each vertex's coordinates: its entry in each eigenvector, over the root of its degree."""
        columns = []
        for number, volume in enumerate(self.volumes):
            inside = 1 / sqrt(volume)
            columns.append([inside if piece == number else 0.0 for piece in self.pieces])
        zeros = self.steps.block(columns)
        if not self.missing:
            return zeros
        roots = [sqrt(degree) for degree in self.graph.degrees]
        return self.steps.joined(zeros, self.steps.divided(self._settled(estimates), roots))

    def _random_block(self, seed: int) -> Block:
        draw = Draws(seed).share
        vectors = []
        for _ in range(self.missing + 1 + self.missing // WANTED_PER_SPARE):
            vectors.append([draw() - 0.5 for _ in self.pieces])
        return self.steps.block(vectors)

    def _settled(self, estimates: Estimates) -> Block:
        """The wanted eigenvectors, in a form that does not depend on rounding errors.

        An eigenvector may have either sign. If an eigenvalue is repeated, any mixture of its
        eigenvectors is one too. We take the nearest to the random vector with the same number.
        """
        values = estimates.values
        parts = self.steps.as_lists(self.steps.dots(estimates.vectors, self.start))
        mixes: list[Vector] = []
        for value, own_parts in zip(values[: self.missing], parts):
            ties = [isclose(x, value, rel_tol=TIE_SHARE, abs_tol=TIE_AMOUNT) for x in values]
            mixes.append([part if is_tie else 0.0 for part, is_tie in zip(own_parts, ties)])
        unit_mixes, _ = gram_schmidt(mixes, negligible=0)
        return self.steps.mixed(estimates.vectors, self.steps.block(unit_mixes))
