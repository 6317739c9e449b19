"""The leaves of a k-d tree on arrays, which let a search in few columns skip most pairs.

We sort the points along their widest column, cut them in two, and treat each half in the same way
(see neighbors/kdtree.py). The small groups that are left are the leaves. We keep only the order
that this gives the rows, and the box round each leaf.

Rows that are consecutive in that order lie close together, so a strip of them searches as one. Each
row has a limit, beyond which it needs no neighbour. If the box of a leaf is beyond the limit of
every row of the strip, the leaf is skipped. One matrix product then gives the squared distances
from the strip to the rest, as in products.py.

Cost: about n log n in two or three columns. The share of the leaves that can be skipped falls with
each further column.
Source: Friedman, Bentley and Finkel, "An algorithm for finding best matches in logarithmic expected
time" (1977).
"""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any

from .formulas import ByProduct
from .points import ArrayPoints
from .products import LONGEST_CHORD, SLACK, product_error
from .shortlists import Block, folded
from .standard import Array, spans, to_list

# The rows in a leaf. With fewer, the gaps to the boxes take longer than the distances they save.
LEAF = 32
# The rows in a strip. With fewer, the fixed cost of each call to the library would dominate. With
# more, a strip would be near to many leaves that most of its rows do not need.
STRIP = 4 * LEAF


class Leaves:
    """The points of a space, sorted into leaves. The values of its blocks are squared chords.

    In this class, points are the columns of an array, since short rows are slow to work with.
    """

    skips_pairs = True

    def __init__(self, space: ArrayPoints) -> None:
        assert isinstance(space.formula, ByProduct)
        xp = space.xp
        self.space = space
        self.xp = xp
        self.points = space.columns[space.formula.first_column :, :]
        self.order = leaf_order(xp, self.points, space.count_to(space.n), sizes=[STRIP, LEAF])
        # The rows of each leaf. The last leaf is filled up with repeats of its last row.
        filling = xp.full(-space.n % LEAF, int(self.order[-1]), device=space.device)
        self.members = xp.reshape(xp.concat([self.order, space.integers(filling)]), (-1, LEAF))
        by_leaf = xp.reshape(self._at(xp.reshape(self.members, (-1,))), (-1, *self.members.shape))
        self.lows = xp.min(by_leaf, axis=2)
        self.highs = xp.max(by_leaf, axis=2)

    def values_of(self, distances: Array) -> Array:
        """What a block would hold for pairs at these distances."""
        chords = self.space.floats(list(map(self.space.chords.length, to_list(distances))))
        return self.xp.minimum(chords, self.space.floats(LONGEST_CHORD)) ** 2

    def nearest_blocks(self, k: int) -> Iterator[Block]:
        """Blocks that hold the k nearest of every row, if there are k rows or more."""
        n = self.space.n
        # A row's kth nearest among the rows around it in the order gives its limit.
        width = min(max(STRIP, 3 * k), n)
        for part in spans(n, STRIP):
            start = min(max((part.start + part.stop - width) // 2, 0), n - width)
            strip = _Strip(self, self.order[part])
            around = strip.block(self.order[start : start + width])
            in_order = self.xp.sort(folded(self.xp, around.values, k), axis=1, stable=False)
            yield from strip.blocks(strip.near_leaves(in_order[:, k - 1], self.count_leaves()))

    def blocks_between(self, rows: Array, distances: Array, labels: Array) -> Iterator[Block]:
        """Blocks from each rows[i] to at least the rows with other labels within distances[i].

        The search is quick only if the rows come as they do in `order`.
        """
        xp = self.xp
        limits = self.values_of(distances)
        by_leaf = xp.reshape(xp.take(labels, xp.reshape(self.members, (-1,))), (-1, LEAF))
        for part in spans(rows.shape[0], STRIP):
            strip = _Strip(self, rows[part])
            own_labels = xp.take(labels, strip.rows)
            leaves = self.count_leaves()
            if xp.all(own_labels == own_labels[0]):
                leaves = leaves[xp.any(by_leaf != own_labels[0], axis=1)]
            yield from strip.blocks(strip.near_leaves(limits[part], leaves))

    def count_leaves(self) -> Array:
        """The numbers of all the leaves."""
        return self.space.count_to(self.members.shape[0])

    def _at(self, rows: Array) -> Array:
        return self.xp.take(self.points, rows, axis=1)


class _Strip:
    """Some rows that search together. One of them is the origin, which keeps the errors small."""

    def __init__(self, leaves: Leaves, rows: Array) -> None:
        xp = leaves.xp
        self.xp = xp
        self.leaves = leaves
        self.rows = rows
        self.points = leaves._at(rows)
        middle = rows.shape[0] // 2
        self.origin = self.points[:, middle : middle + 1]
        x = self.points - self.origin
        squares = xp.sum(x * x, axis=0, keepdims=True)
        self.left_factor = xp.concat([-2.0 * x, squares, xp.ones_like(squares)]).T
        # The product's error grows with |x|^2 + |y|^2, which is at most 3 |x|^2 + 2 |x - y|^2.
        # SLACK covers the second term. Both of two values may be wrong, and so may their chords.
        errors = product_error(x.shape[0], 3 * squares[0, :])
        self.margins = 2 * errors + (4 * leaves.space.chords.error) ** 2 / (SLACK - 1)

    def near_leaves(self, limits: Array, leaves: Array) -> Array:
        """Those of these leaves whose box is within the limit of some row."""
        xp = self.xp
        limits = limits * SLACK + self.margins
        # The box round the whole strip rules out most leaves, at little cost.
        low = xp.min(self.points, axis=1, keepdims=True)
        high = xp.max(self.points, axis=1, keepdims=True)
        gaps = _squared_gaps(xp, low, high, self.leaves.lows, self.leaves.highs)
        leaves = leaves[xp.take(gaps, leaves) <= xp.max(limits)]

        points = self.points[:, None, :]
        near = [leaves[:0]]
        cells_per_leaf = self.points.shape[0] * self.points.shape[1]
        for part in spans(leaves.shape[0], self.leaves.space.budget // 16 // cells_per_leaf):
            lows = xp.take(self.leaves.lows, leaves[part], axis=1)[:, :, None]
            highs = xp.take(self.leaves.highs, leaves[part], axis=1)[:, :, None]
            gaps = _squared_gaps(xp, points, points, lows, highs)
            near.append(leaves[part][xp.any(gaps <= limits, axis=1)])
        return xp.concat(near)

    def blocks(self, leaves: Array) -> Iterator[Block]:
        """The blocks from the strip to the rows of these leaves, which are in ascending order."""
        xp = self.xp
        space = self.leaves.space
        members = self.leaves.members
        if leaves.shape[0] == 0:
            return
        others = xp.reshape(xp.take(members, leaves, axis=0), (-1,))
        count = others.shape[0]
        if int(leaves[-1]) == members.shape[0] - 1:
            count -= -space.n % LEAF  # These are the repeats that fill the last leaf.
        for part in spans(count, max(space.budget // 4 // STRIP, LEAF)):
            yield self.block(others[part])

    def block(self, others: Array) -> Block:
        """The block from the strip to these rows."""
        xp = self.xp
        y = self.leaves._at(others) - self.origin
        squares = xp.sum(y * y, axis=0, keepdims=True)
        right_factor = xp.concat([y, xp.ones_like(squares), squares])
        return Block(self.rows, others, self.left_factor @ right_factor, self.margins)


def _squared_gaps(xp: Any, low: Array, high: Array, other_low: Array, other_high: Array) -> Array:
    """The least squared distances between boxes. The first axis runs over the coordinates."""
    nearest_in_other = xp.minimum(xp.maximum(low, other_low), other_high)
    if high is low:
        gaps = nearest_in_other - low
    else:
        gaps = nearest_in_other - xp.minimum(xp.maximum(nearest_in_other, low), high)
    return xp.sum(gaps * gaps, axis=0)


def leaf_order(xp: Any, points: Array, rows: Array, sizes: Sequence[int]) -> Array:
    """These rows, leaf by leaf. The points are the columns of an array.

    The rows are cut into groups of the first size, those into groups of the next size, and so on.
    Only the last group may be smaller.
    """
    count = rows.shape[0]
    if count <= sizes[-1]:
        return rows
    coordinates = xp.take(points, rows, axis=1)
    widest = int(xp.argmax(xp.max(coordinates, axis=1) - xp.min(coordinates, axis=1)))
    rows = xp.take(rows, xp.argsort(coordinates[widest, :], stable=False))
    size = next(size for size in sizes if size < count)
    cut = size * ceil(count // 2 / size)
    return xp.concat([leaf_order(xp, points, half, sizes) for half in (rows[:cut], rows[cut:])])
