"""The lowest eigenvalues of a large sparse symmetric matrix A, by the method called LOBPCG.

This is a faster relative of the power iteration in lessons/eigenvectors.py. Its full name is
"locally optimal block preconditioned conjugate gradients".

Among the unit vectors v, the lowest eigenvector has the least v'Av, where v' is the transpose. So
we can find it by going downhill. The slope at v is the residual, Av - value * v. On a long thin
graph, steps along the slope would make almost no progress. So we step along a rough solution x of
Ax = residual. The function that finds this is called the preconditioner.

One vector could find only one eigenvector of a repeated eigenvalue, so we improve a block of
vectors together, with some to spare. Each round has three steps:

    Rayleigh-Ritz   The basis V is orthonormal. The eigenvalues of the small matrix V'AV are the
                    best estimates that its span allows, and their eigenvectors say how to mix the
                    vectors of V. The lowest of these mixtures are the new block.
    test            Stop if each wanted vector has a small residual.
    extend          The next basis is the block, with two more directions for each unfinished
                    vector: its preconditioned residual, and the move that it has just made.

Cost: some 10 to 20 rounds, however long the graph is. It takes more if many eigenvalues lie close
to the last wanted one.
Source: Knyazev, "Toward the optimal preconditioned eigensolver" (2001).
"""

from collections.abc import Iterator
from itertools import count as count_from
from math import sqrt
from typing import NamedTuple

from .lists import Vector
from .steps import Block, Operator, Steps

# A residual this small is always enough. Rounding errors could keep it from falling much lower.
LEAST_RESIDUAL = 1e-12
# After each so many rounds, the block gets more vectors. A search that takes so long has a narrow
# gap to the first eigenvalue beyond the block, and more vectors widen that gap.
PATIENT_ROUNDS = 20
ADDED_VECTORS = 2
# If less than this is left of a unit vector once it is perpendicular to the others, we drop it.
NEGLIGIBLE = 1e-6
# If less than this is left, rounding errors are a large share of it. It is not perpendicular
# enough, so the work is repeated.
SHORT = 1e-2


class Problem(NamedTuple):
    """A matrix whose eigenvalues lie between 0 and 2, and what helps to find them."""

    matrix: Operator
    preconditioner: Operator
    known_part: Operator  # gives a vector's part along the eigenvectors that need no search
    scales: Vector  # A vector's entry i must be as accurate as scales[i] times a typical entry.


class Estimates(NamedTuple):
    """Estimates of eigenvalues, lowest first, and their unit eigenvectors."""

    values: list[float]
    vectors: Block


def lobpcg(
    steps: Steps, problem: Problem, start: Block, count: int, accuracy: float
) -> Iterator[Estimates]:
    """Yield ever better estimates of the lowest eigenpairs, apart from the known ones.

    The first `count` are the wanted ones, and the other vectors of `start` are the spare ones. The
    error of an eigenvalue will be about `accuracy` times the last wanted eigenvalue.
    """
    block = steps.chosen(start, [])
    products = block  # A times the block. Both are empty at first.
    directions = _perpendicular(steps, problem, start, block)
    block_size = steps.count(directions)
    for round_number in count_from(1):
        basis = steps.joined(block, directions)
        products = steps.joined(products, problem.matrix(directions))
        values, mixes = steps.rayleigh_ritz(basis, products)
        if round_number % PATIENT_ROUNDS == 0:
            block_size += ADDED_VECTORS
        values = values[:block_size]
        mixes = steps.chosen(mixes, range(len(values)))
        moves = steps.mixed(directions, mixes, first=steps.count(block))
        is_first = round_number == 1
        block = moves if is_first else steps.plus(steps.mixed(block, mixes), 1, moves)
        yield Estimates(values, block)

        products = problem.matrix(block)
        residuals = steps.plus(products, -1, steps.scaled(block, values))
        # An eigenvalue's error is about the square of its residual.
        enough = sqrt(accuracy * abs(values[count - 1]))
        unfinished = _unfinished(steps, problem, residuals, enough)
        if not unfinished or unfinished[0] >= count:
            return

        directions = problem.preconditioner(steps.chosen(residuals, unfinished))
        if not is_first:
            directions = steps.joined(directions, steps.chosen(moves, unfinished))
        directions = _perpendicular(steps, problem, directions, block)
        if not steps.count(directions):
            return


def _unfinished(steps: Steps, problem: Problem, residuals: Block, enough: float) -> list[int]:
    """The numbers of the residuals that are still too long, with each entry on its own scale."""
    lengths = steps.lengths(residuals)
    scaled_lengths = steps.lengths(steps.divided(residuals, problem.scales))
    numbers = range(len(lengths))
    return [i for i in numbers if scaled_lengths[i] > enough and lengths[i] > LEAST_RESIDUAL]


def _perpendicular(steps: Steps, problem: Problem, new: Block, old: Block) -> Block:
    """An orthonormal basis for what `new` adds to `old` and to the known eigenvectors."""
    new = steps.scaled(new, [1 / (length or 1) for length in steps.lengths(new)])
    while True:
        new = steps.plus(new, -1, problem.known_part(new))
        if steps.count(old):
            new = steps.plus(new, -1, steps.mixed(old, steps.dots(old, new)))
        new, extents = steps.orthonormal(new, NEGLIGIBLE)
        if min(extents, default=1) >= SHORT:
            return new
