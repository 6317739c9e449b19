"""Spectral clustering: k clusters of any shape. The method is in lessons/spectral.py.

>>> result = spectral([[0], [1], [2], [10], [11], [12]], 3, neighbors=2)
>>> result.eigenvalues[:2], spectral([[0], [1], [2], [10], [11], [12]], 2).labels
([0.0, 0.0], [0, 0, 0, 1, 1, 1])

The library goes beyond the lesson in three ways. The copies of a row are one vertex of the graph,
and so they share a label. If the graph has more than k pieces, the closest are joined. And k-means
weighs each vertex by its degree, as Bach and Jordan do in "Learning spectral clustering".

Of the lesson's code, the library runs only `link_weight`. The lesson keeps n by n matrices, and
the library keeps only the links. In place of the power iteration of lessons/eigenvectors.py, it
runs LOBPCG. The files are:

    graph.py        the weighted graph of the distinct rows
    neighbors.py    the default number of neighbours
    given.py        the graph that the caller gives as a square of similarities
    coarse.py       ever coarser copies of the graph, and its pieces
    laplacian.py    the Laplacian's lowest eigenvectors, and the embedding
    lobpcg.py       the eigensolver
    multigrid.py    its preconditioner, which works on the coarser graphs
    steps.py        picks the steps that touch every link or vertex, on lists or on arrays
    lists.py        those steps on lists, with tridiagonal.py for a small matrix's eigenvectors
    arrays.py       those steps on the caller's arrays, with array_graphs.py and array_sparse.py
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt
from typing import Any, NamedTuple

from ...core.checks import Point
from ...core.labels import renumber
from ...core.options import as_integer, as_k
from ...core.results import ByRow, Edges, Result
from ...dissimilarity.metrics import Metric
from ...dissimilarity.similarities import Similarities
from ...neighbors.inputs import DEFAULT, Data, as_space
from ..kmeans import kmeans
from .given import GivenGraph
from .graph import NeighborGraph, RowGraph
from .laplacian import Search
from .lobpcg import Estimates
from .steps import Block

# With no k, the eigengap is sought among this many eigenvalues above the zeros.
EXTRA_EIGENVALUES = 20
# The eigensolver finds the eigenvalues to about this share of the highest, and so the eigenvectors
# to about five digits. With less accuracy, some rows on a border would get another label.
ACCURACY = 1e-10
# This is enough for the eigengap, which needs no eigenvectors.
ACCURACY_OF_GAPS = 1e-5
# Before k-means, a typical coordinate is rounded to one part in this many. Otherwise the last
# digits of the eigensolver, which differ between lists and arrays, would decide ties.
RESOLUTION = 2**20


@dataclass(frozen=True, repr=False)
class Spectral(Result):
    """The result of spectral: the rows' k coordinates, and the Laplacian's k lowest eigenvalues."""

    labels: ByRow[int]
    embedding: ByRow[Point]
    eigenvalues: list[float]


class SpectralStep(NamedTuple):
    """One round of the eigensolver: its estimates so far, and the clusters that they would give.

    `links` are the graph's: two rows and a weight. `pieces` numbers its connected components.
    """

    labels: ByRow[int]
    embedding: ByRow[Point]
    eigenvalues: list[float]
    highest_eigenvalue: float
    links: Edges
    pieces: ByRow[int]


def spectral(
    data: Data,
    k: int,
    *,
    metric: Metric = DEFAULT,
    neighbors: int | None = None,
    seed: int = 0,
    xp: Any = None,
) -> Spectral:
    """Cut the graph that links each row to its `neighbors` nearest others into k clusters.

    The default is 10 neighbours, or up to 60 if all distances are alike, as in texts. With
    metric="similarity", the data is a square that holds the weights of the graph's links.
    """
    run = _Run(data, k, metric, neighbors, seed, xp)
    search = Search(run.graph, run.k, run.seed)
    return run.result(search, _last(search.rounds(ACCURACY)))


def spectral_steps(
    data: Data,
    k: int,
    *,
    metric: Metric = DEFAULT,
    neighbors: int | None = None,
    seed: int = 0,
    xp: Any = None,
) -> Iterator[SpectralStep]:
    """Each round of the eigensolver. A graph in k pieces or more needs only one."""
    return _Run(data, k, metric, neighbors, seed, xp).steps()


def spectral_eigenvalues(
    data: Data,
    k: int | None,
    *,
    metric: Metric = DEFAULT,
    neighbors: int | None = None,
    seed: int = 0,
    xp: Any = None,
) -> list[float]:
    """For the eigengap: the lowest k + 1 eigenvalues, or with no k, the zeros and the next 20."""
    run = _Run(data, k or 1, metric, neighbors, seed, xp)
    zeros = run.graph.piece_count  # The Laplacian has one zero eigenvalue for each piece.
    wanted = k + 1 if k else zeros + EXTRA_EIGENVALUES
    count = min(wanted, len(run.graph.degrees))
    if count <= zeros:
        return [0.0] * count
    search = Search(run.graph, count, run.seed)
    return search.values(_last(search.rounds(ACCURACY_OF_GAPS)))


class _Run:
    """The checked options and the graph of one call."""

    def __init__(
        self, data: Data, k: int, metric: Metric, neighbors: int | None, seed: int, xp: Any
    ) -> None:
        if neighbors is not None:
            neighbors = as_integer(neighbors, "neighbors")
        self.seed = as_integer(seed, "seed", least=0)
        self.xp = xp
        self.graph: RowGraph
        if metric == "similarity":
            square = Similarities(data)
            self.k = as_k(k, len(square))
            self.graph = GivenGraph(square, neighbors, xp)
        else:
            space = as_space(data, metric, xp)
            originals = space.originals()
            self.k = as_k(k, len(set(originals)))
            self.graph = NeighborGraph(space, originals, neighbors)

    def result(self, search: Search, estimates: Estimates) -> Spectral:
        """The clusters that these estimates give, in terms of the caller's rows."""
        embedding = search.embedding(estimates)
        labels = self._cluster(embedding) if search.missing else search.pieces
        points = list(zip(*self.graph.steps.as_lists(embedding)))
        return Spectral(
            labels=renumber([labels[vertex] for vertex in self.graph.vertices]),
            embedding=[points[vertex] for vertex in self.graph.vertices],
            eigenvalues=search.values(estimates),
        )

    def steps(self) -> Iterator[SpectralStep]:
        links = self.graph.links_between_rows()
        pieces = self.graph.pieces_of_rows()
        search = Search(self.graph, self.k, self.seed)
        for estimates in search.rounds(ACCURACY):
            now = self.result(search, estimates)
            highest = now.eigenvalues[-1]
            yield SpectralStep(now.labels, now.embedding, now.eigenvalues, highest, links, pieces)

    def _cluster(self, embedding: Block) -> list[int]:
        """k-means on the embedding, with the degrees as weights."""
        degrees = self.graph.degrees
        if len(degrees) == self.k:  # k-means might take a square for a table of similarities.
            return list(range(self.k))
        scale = RESOLUTION * sqrt(sum(degrees))  # The root makes a typical coordinate about 1.
        points = self.graph.steps.rounded_rows(embedding, scale)
        return kmeans(points, self.k, weights=degrees, seed=self.seed, xp=self.xp).labels


def _last(rounds: Iterator[Estimates]) -> Estimates:
    """Run the eigensolver to its end, and keep only its last estimates."""
    return deque(rounds, maxlen=1).pop()
