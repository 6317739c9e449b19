"""A rough solution x of Ax = r, where A is a graph's normalised Laplacian, by multigrid.

A product with A carries news only from a vertex to its neighbours. So a few products can mend the
part of an error that changes from one vertex to the next, but on a long graph, thousands would be
needed for the smooth part. That part is nearly constant within a small group of vertices, so we
solve for it on the coarser graph of the groups, in the same way. One cycle has three steps:

    smooth      Take a step of Jacobi's method, x + DAMPING * (r - Ax), from x = 0.
    correct     Sum what is left of r by group. Solve on the coarser graph, and add that to x.
    smooth      Take one more step of Jacobi's method.

Cost: two products with A, and about one more for all the coarser graphs together.
Source: Briggs, Henson and McCormick, A Multigrid Tutorial (2000), for the cycle.
"""

from math import sqrt

from .coarse import Level
from .lists import Vector
from .steps import Block, Steps

# With full steps, Jacobi's method would not shrink an error whose sign changes along every link.
DAMPING = 0.8
# A vector that is constant on each group jumps between groups. So the coarser graph takes it to be
# less smooth than the vector that it stands for, and its solution is too small. We enlarge it.
ENLARGEMENT = 1.4
# The coarser graphs solve for A plus this much on its diagonal. If a group has almost no links to
# the others, its rounding errors would otherwise be enlarged until they hid all else.
SHIFT = 1e-9


class Multigrid:
    """The cycle for the first of these levels.

    `diagonal` holds the degrees, by whose roots the Laplacian is normalised. `volumes` holds, for
    each vertex, the sum of the degrees that it stands for in the finest graph.
    """

    def __init__(
        self, steps: Steps, levels: list[Level], diagonal: Vector, volumes: Vector
    ) -> None:
        links, groups = levels[0]
        roots = [sqrt(x) for x in diagonal]
        self.steps = steps
        self.laplacian = links.laplacian(roots)
        self.coarser = None
        if len(levels) == 1:
            return

        volumes = sums_by_group(volumes, groups)
        degrees = levels[1].links.degrees()
        diagonal = [degree + SHIFT * volume for degree, volume in zip(degrees, volumes)]
        self.coarser = Multigrid(steps, levels[1:], diagonal, volumes)
        factors = [root / sqrt(diagonal[group]) for root, group in zip(roots, groups)]
        self.to_vertices, self.to_groups = steps.transfers(groups, factors)

    def cycle(self, r: Block) -> Block:
        """The rough solution for each vector of r. To save some products, it is x / DAMPING."""
        plus = self.steps.plus
        x = r
        if self.coarser:
            left = plus(r, -DAMPING, self.laplacian(x))
            correction = self.to_vertices(self.coarser.cycle(self.to_groups(left)))
            x = plus(x, ENLARGEMENT, correction)
        left = plus(r, -DAMPING, self.laplacian(x))
        return plus(x, 1, left)


def sums_by_group(values: Vector, groups: list[int]) -> list[float]:
    """The sum of the values in each group."""
    sums = [0.0] * (max(groups) + 1)
    for value, group in zip(values, groups):
        sums[group] += value
    return sums
