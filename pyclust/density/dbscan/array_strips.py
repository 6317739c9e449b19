"""Tables of which points are neighbours, on arrays, with most far pairs left out.

We sort the points as a k-d tree does (arrays/leaves.py), and cut the sorted list into strips. The
points of a strip then lie in a small box. If we widen that box by eps on every side, it holds all
their neighbours, so we measure only to the points in it.

In this file and in arrays.py, a point is a position in that sorted list.
"""

from math import inf, isqrt
from typing import NamedTuple

from ...arrays.formulas import ByProduct
from ...arrays.leaves import leaf_order
from ...arrays.products import SLACK, neighbor_blocks
from ...arrays.space import ArraySpace
from ...arrays.standard import Array, spans

# With more columns than this, a strip is as tall as a block, since the matrix product is then most
# of the work. With fewer it is half as tall, so that fewer far pairs are measured.
MANY_COLUMNS = 64
# The boxes are drawn in at most this many columns. Further ones would rule out few more points.
BOX_COLUMNS = 8


class Table(NamedTuple):
    """are_neighbors[i, j] says whether point strip.start + i is within eps of point others[j]."""

    strip: slice
    others: Array  # in ascending order
    are_neighbors: Array


class Strips:
    """The points in sorted order, cut into `slices`. Point p is row order[p] of the space."""

    def __init__(self, space: ArraySpace, eps: float) -> None:
        xp = space.xp
        self.space = space
        self.eps = eps
        block_height = isqrt(space.budget // 2)
        height = block_height if space.d > MANY_COLUMNS else block_height // 2
        columns, self.reach = _widest_columns(space, eps)
        self.order = leaf_order(xp, columns, space.count_to(space.n), sizes=[height])
        self.slices = list(spans(space.n, height))
        self.columns = xp.take(columns, self.order, axis=1)
        # The corners of the boxes, with one column for each strip.
        by_strip = [self.columns[:, strip] for strip in self.slices]
        self.lows = xp.stack([xp.min(points, axis=1) for points in by_strip], axis=1)
        self.highs = xp.stack([xp.max(points, axis=1) for points in by_strip], axis=1)

    def table(self, number: int, with_earlier: bool = False) -> Table:
        """The neighbours of a strip, among its own points and the later ones, or among all."""
        xp = self.space.xp
        strip = self.slices[number]
        low = self.lows[:, number : number + 1] - self.reach
        high = self.highs[:, number : number + 1] + self.reach
        (near_strips,) = xp.nonzero(xp.all((self.highs >= low) & (self.lows <= high), axis=0))
        start = self.slices[int(near_strips[0])].start if with_earlier else strip.start
        stop = self.slices[int(near_strips[-1])].stop
        columns = self.columns[:, start:stop]
        others = start + xp.nonzero(xp.all((columns >= low) & (columns <= high), axis=0))[0]
        rows = self.order[strip]
        blocks = neighbor_blocks(self.space, rows, xp.take(self.order, others), self.eps)
        return Table(strip, others, xp.concat(list(blocks), axis=1))


def _widest_columns(space: ArraySpace, eps: float) -> tuple[Array, float]:
    """The widest columns, each as a row, and how far apart two neighbours can be in any of them."""
    xp = space.xp
    formula = space.formula
    if isinstance(formula, ByProduct):
        points = space.points[:, formula.first_column :]
        reach = space.chords.length(eps) + space.chords.error
    else:
        points = space.points
        reach = eps if formula.exceeds_gaps else inf
    if points.shape[1] > BOX_COLUMNS:
        widths = xp.max(points, axis=0) - xp.min(points, axis=0)
        points = xp.take(points, xp.argsort(-widths)[:BOX_COLUMNS], axis=1)
    flat_copy = xp.reshape(points.T, (-1,))
    return xp.reshape(flat_copy, (-1, space.n)), reach * SLACK
