"""The steps on lists. steps.py says what each one does.

A graph is a list with a dict for each vertex, from its neighbours to the weights of their links.
A sparse matrix is a list of rows. A row lists its columns and values, and leaves out the zeros.
"""

from collections.abc import Iterable, Sequence
from math import hypot
from operator import mul, truediv
from statistics import median

from ...core.linear import mirrored
from ...lessons.spectral import FAINTEST, link_weight
from ...neighbors.graph import Graph, nearest_with_ties
from ...neighbors.space import Space
from .tridiagonal import eigenpairs

Vector = Sequence[float]
Block = Sequence[Vector]


class Sparse:
    """A sparse matrix. To call it is to multiply each vector of a block by it."""

    def __init__(self, rows: list[list[tuple[int, float]]]) -> None:
        self.rows = rows

    def __call__(self, block: Block) -> Block:
        return [self._times(v) for v in block]

    def _times(self, v: Vector) -> Vector:
        product = []
        for row in self.rows:
            total = 0.0
            for column, value in row:
                total += value * v[column]
            product.append(total)
        return product


class ListLinks:
    """The Links of steps.py, in plain Python."""

    def __init__(self, weights: Graph) -> None:
        self.weights = weights

    def as_dicts(self) -> Graph:
        return self.weights

    def degrees(self) -> list[float]:
        return [sum(own.values()) for own in self.weights]

    def strong_neighbors(self, share: float) -> list[list[int]]:
        strong = []
        for own in self.weights:
            least = share * max(own.values(), default=0)
            strong.append(sorted([j for j, weight in own.items() if weight >= least]))
        return strong

    def merged(self, groups: list[int]) -> "ListLinks":
        sums: Graph = [{} for _ in range(max(groups) + 1)]
        for group, own in zip(groups, self.weights):
            for j, weight in own.items():
                other = groups[j]
                if other != group:
                    sums[group][other] = sums[group].get(other, 0) + weight
        return ListLinks(sums)

    def laplacian(self, roots: Vector) -> Sparse:
        rows = []
        for i, own in enumerate(self.weights):
            row = [(j, -weight / (roots[i] * roots[j])) for j, weight in own.items()]
            rows.append([(i, 1.0), *row])
        return Sparse(rows)


class ListNearest:
    """The Nearest of steps.py, in plain Python."""

    def __init__(self, distances: Graph) -> None:
        self.distances = distances

    def typical_distance(self) -> float:
        return median(median(own.values()) for own in self.distances)

    def links(self, copies: list[int], full: float) -> ListLinks:
        reach = [max(own.values(), default=0) for own in self.distances]
        weights: Graph = [{} for _ in copies]
        for i, own in enumerate(self.distances):
            for j, d in own.items():
                weight = link_weight(d, reach[i], reach[j])
                if weight == FAINTEST:
                    nearer = sum(copies[other] for other in own if own[other] < d)
                    if copies[i] + nearer > full:
                        continue
                # Each end that chose the other gives the link half its weight.
                total = weights[i].get(j, 0) + weight / 2 * (copies[i] * copies[j])
                weights[i][j] = total
                weights[j][i] = total
        return ListLinks(weights)


class ListSteps:
    """The Steps of steps.py, in plain Python."""

    def __init__(self, space: Space) -> None:
        self.space = space

    # Graphs

    def links(self, weights: Graph) -> ListLinks:
        return ListLinks(weights)

    def nearest(self, k: int) -> ListNearest:
        return ListNearest(nearest_with_ties(self.space, k))

    def transfers(self, groups: list[int], factors: Vector) -> tuple[Sparse, Sparse]:
        rows = [[entry] for entry in zip(groups, factors)]
        columns: list[list[tuple[int, float]]] = [[] for _ in range(max(groups) + 1)]
        for i, group in enumerate(groups):
            columns[group].append((i, factors[i]))
        return Sparse(rows), Sparse(columns)

    # Blocks of vectors

    def block(self, vectors: Block) -> Block:
        return vectors

    def as_lists(self, block: Block) -> Block:
        return block

    def count(self, block: Block) -> int:
        return len(block)

    def chosen(self, block: Block, numbers: Sequence[int]) -> Block:
        return [block[number] for number in numbers]

    def joined(self, first: Block, second: Block) -> Block:
        return [*first, *second]

    def plus(self, first: Block, amount: float, second: Block) -> Block:
        return [_plus(u, amount, v) for u, v in zip(first, second)]

    def scaled(self, block: Block, factors: Vector) -> Block:
        return [_scaled(v, factor) for v, factor in zip(block, factors)]

    def divided(self, block: Block, divisors: Vector) -> Block:
        return [list(map(truediv, v, divisors)) for v in block]

    def rounded_rows(self, block: Block, scale: float) -> list[tuple[int, ...]]:
        return list(zip(*[map(round, _scaled(v, scale)) for v in block]))

    def lengths(self, block: Block) -> list[float]:
        return [hypot(*v) for v in block]

    def dots(self, basis: Block, block: Block) -> Block:
        return [_dots(basis, v) for v in block]

    def mixed(self, basis: Block, mixes: Block, first: int = 0) -> Block:
        entries = list(zip(*basis))
        return [_dots(entries, mix[first:]) for mix in mixes]

    def orthonormal(self, block: Block, negligible: float) -> tuple[Block, list[float]]:
        return gram_schmidt(block, negligible)

    def rayleigh_ritz(self, basis: Block, products: Block) -> tuple[list[float], Block]:
        lower = [_dots(basis[: i + 1], product) for i, product in enumerate(products)]
        return eigenpairs(mirrored(lower))


def gram_schmidt(block: Block, negligible: float) -> tuple[Block, list[float]]:
    """Take from each vector its parts along the earlier ones, and scale what is left to length 1.

    Return these vectors and the lengths that they had. One of a negligible length is left out.
    """
    basis: list[Vector] = []
    lengths = []
    for v in block:
        if basis:
            along = _dots(zip(*basis), _dots(basis, v))
            v = _plus(v, -1, along)
        length = hypot(*v)
        if length > negligible:
            basis.append(_scaled(v, 1 / length))
            lengths.append(length)
    return basis, lengths


def _plus(u: Vector, amount: float, v: Vector) -> Vector:
    return [x + amount * y for x, y in zip(u, v)]


def _scaled(v: Vector, factor: float) -> Vector:
    return [factor * x for x in v]


def _dots(vectors: Iterable[Vector], v: Vector) -> list[float]:
    """The dot products by `sum`, which is quicker than the lesson's `fsum`, and exact enough."""
    return [sum(map(mul, u, v)) for u in vectors]
