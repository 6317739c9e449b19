"""The steps that touch every link or every vertex, and the choice of their form.

The other files hold the algorithms, which are the same on lists and on arrays.
"""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from ...core.checks import Points
from ...neighbors.graph import Graph
from ...neighbors.inputs import on_arrays
from ...neighbors.space import Space
from .lists import ListSteps, Vector

# Some vectors of one length: a list of them, or the columns of one of the caller's arrays.
Block = Any
# A matrix, as the function that multiplies each vector of a block by it.
Operator = Callable[[Block], Block]


class Links(Protocol):
    """The weights W of a graph. They are symmetric, and no vertex is linked to itself."""

    def as_dicts(self) -> Graph:
        """For each vertex, the weight of its link to each neighbour."""

    def degrees(self) -> list[float]:
        """Each vertex's sum of weights."""

    def strong_neighbors(self, share: float) -> list[list[int]]:
        """For each vertex, in order, those whose links weigh this share of its heaviest or more."""

    def merged(self, groups: list[int]) -> "Links":
        """The graph with a vertex for each group. The links between two groups are added up."""

    def laplacian(self, roots: Vector) -> Operator:
        """The matrix with 1 on its diagonal, and -W[i][j] / (roots[i] * roots[j]) elsewhere."""


class Nearest(Protocol):
    """The neighbours that each item chose, and their distances."""

    def typical_distance(self) -> float:
        """The median, over the items, of the median distance to a neighbour."""

    def links(self, copies: list[int], full: float) -> Links:
        """The lesson's weights, times the copies at both ends.

        An item does not make a link that is as faint as can be, if its own copies and those of its
        nearer neighbours are more than `full`.
        """


class Steps(Protocol):
    """The steps in one form. They take only the blocks that they have made."""

    # Graphs

    def links(self, weights: Graph) -> Links:
        """The graph with these weights."""

    def nearest(self, k: int) -> Nearest:
        """For each item of the space, its k nearest others, and all that tie for the last place."""

    def transfers(self, groups: list[int], factors: Vector) -> tuple[Operator, Operator]:
        """The matrix whose row i is 0 but for factors[i] in column groups[i], and its transpose."""

    # Blocks of vectors

    def block(self, vectors: Sequence[Vector]) -> Block:
        """These vectors as a block."""

    def as_lists(self, block: Block) -> Sequence[Vector]:
        """The reverse of `block`."""

    def count(self, block: Block) -> int:
        """The number of vectors."""

    def chosen(self, block: Block, numbers: Sequence[int]) -> Block:
        """The vectors with these numbers."""

    def joined(self, first: Block, second: Block) -> Block:
        """The vectors of both blocks."""

    def plus(self, first: Block, amount: float, second: Block) -> Block:
        """first + amount * second"""

    def scaled(self, block: Block, factors: Vector) -> Block:
        """Each vector, times its own factor."""

    def divided(self, block: Block, divisors: Vector) -> Block:
        """Each vector, with its entry i divided by divisors[i]."""

    def rounded_rows(self, block: Block, scale: float) -> Points:
        """Point i holds entry i of each vector, times the scale and rounded to a whole number."""

    def lengths(self, block: Block) -> list[float]:
        """The length of each vector."""

    def dots(self, basis: Block, block: Block) -> Block:
        """For each vector of the block, its dot products with the vectors of the basis."""

    def mixed(self, basis: Block, mixes: Block, first: int = 0) -> Block:
        """For each mix, the sum of mix[first + i] times vector i of the basis."""

    def orthonormal(self, block: Block, negligible: float) -> tuple[Block, list[float]]:
        """Perpendicular unit vectors with the block's span, and the block's extent along each.

        A direction in which the extent is negligible is left out.
        """

    def rayleigh_ritz(self, basis: Block, products: Block) -> tuple[list[float], Block]:
        """The eigenvalues, lowest first, and vectors of the symmetric dots(basis, products)."""


def steps_for(space: Space) -> Steps:
    """The steps on arrays if the caller passed xp=, and otherwise on lists."""
    if on_arrays(space):
        from .arrays import ArraySteps  # imported here, so that a call on lists loads no array code

        return ArraySteps(space)
    return ListSteps(space)
