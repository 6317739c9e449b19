"""The steps on arrays. steps.py says what each one does.

A block is one array, with a column for each vector.
"""

from collections.abc import Callable, Sequence

from ...arrays.space import ArraySpace
from ...arrays.standard import Array, to_list
from ...neighbors.graph import Graph
from .array_graphs import ArrayLinks, ArrayNearest, entries_of
from .array_sparse import Padding, Sparse
from .lists import Vector

Operator = Callable[[Array], Array]


class ArraySteps:
    """The Steps of steps.py, on the caller's array library."""

    def __init__(self, space: ArraySpace) -> None:
        self.space = space
        self.xp = space.xp

    # Graphs

    def links(self, weights: Graph) -> ArrayLinks:
        return ArrayLinks(self.space, entries_of(self.space, weights), len(weights))

    def nearest(self, k: int) -> ArrayNearest:
        return ArrayNearest(self.space, k)

    def transfers(self, groups: list[int], factors: Vector) -> tuple[Operator, Operator]:
        xp = self.xp
        group_array = self.space.integers(groups)
        factor_array = self.space.floats(factors)

        def spread(block: Array) -> Array:
            return xp.take(block, group_array, axis=0) * factor_array[:, None]

        order = xp.argsort(group_array)
        padding = Padding(self.space, xp.take(group_array, order), max(groups) + 1)
        return spread, Sparse(padding, order, xp.take(factor_array, order))

    # Blocks of vectors

    def block(self, vectors: Sequence[Vector]) -> Array:
        return self.space.floats(vectors).T

    def as_lists(self, block: Array) -> list[Vector]:
        return list(to_list(block.T))

    def count(self, block: Array) -> int:
        return int(block.shape[1])

    def chosen(self, block: Array, numbers: Sequence[int]) -> Array:
        return self.xp.take(block, self.space.integers(list(numbers)), axis=1)

    def joined(self, first: Array, second: Array) -> Array:
        return self.xp.concat([first, second], axis=1)

    def plus(self, first: Array, amount: float, second: Array) -> Array:
        return first + amount * second

    def scaled(self, block: Array, factors: Vector) -> Array:
        return block * self.space.floats(factors)

    def divided(self, block: Array, divisors: Vector) -> Array:
        return block / self.space.floats(divisors)[:, None]

    def rounded_rows(self, block: Array, scale: float) -> Array:
        return self.xp.round(block * scale)

    def lengths(self, block: Array) -> list[float]:
        return list(to_list(self.xp.sqrt(self.xp.linalg.diagonal(block.T @ block))))

    def dots(self, basis: Array, block: Array) -> Array:
        return basis.T @ block

    def mixed(self, basis: Array, mixes: Array, first: int = 0) -> Array:
        return basis @ mixes[first : first + basis.shape[1], :]

    def orthonormal(self, block: Array, negligible: float) -> tuple[Array, list[float]]:
        """The principal axes of the block. They take fewer calls than Gram-Schmidt would."""
        squares, mixes = self.rayleigh_ritz(block, block)
        kept = [number for number, square in enumerate(squares) if square > negligible**2]
        extents = [squares[number] ** 0.5 for number in kept]
        return block @ (self.chosen(mixes, kept) / self.space.floats(extents)), extents

    def rayleigh_ritz(self, basis: Array, products: Array) -> tuple[list[float], Array]:
        # The standard does not say in which order the eigenvalues come.
        values, vectors = self.xp.linalg.eigh(basis.T @ products)
        order = self.xp.argsort(values)
        return list(to_list(self.xp.take(values, order))), self.xp.take(vectors, order, axis=1)
