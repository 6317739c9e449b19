"""Ward linkage for array_rounds.py, from the clusters' means and with no table of distances.

Ward's distance between clusters A and B depends only on their means and their sizes |A| and |B|:

    d(A, B)^2 = |mean of A - mean of B|^2 / (1 / (2 |A|) + 1 / (2 |B|))

So one matrix product gives a whole block of it. The product is rough, and only shows which clusters
could be the nearest. If there are several, we measure them again by subtraction.

A mean that is far from 0 has lost some of the digits in which it differs from a near one. So a mean
is kept in two parts: its anchor, which is the cluster's lowest row, and its offset from that row.

Cost: a few times n^2 distances, in memory that grows as n.
"""

from functools import partial
from math import inf

from ...arrays.points import ArrayPoints
from ...arrays.products import SLACK, product_error
from ...arrays.standard import Array, spans
from ...neighbors.spanning import Edge
from .array_rounds import GiveUp, Pairs, merge_in_rounds
from .array_search import TwoLeast, first_of_the_least, two_least

# The largest squared length of a mean must lie between these, or the squares that we work with
# could leave the range of floats.
LEAST_SQUARE = 1e-200
MOST_SQUARE = 1e280

# If more than this share of all n^2 pairs must be measured by subtraction, a table is quicker. That
# happens where tight groups lie far apart, and where most distances are equal.
MOST_SUBTRACTED = 0.05
# But this many pairs take too little time to matter.
FEW_PAIRS = 10_000


def merges_by_means(space: ArrayPoints) -> list[Edge] | None:
    """The merges of Ward linkage, or None if the loop gives up."""
    return merge_in_rounds(space.originals(), partial(Means, space))


class Means:
    """The clusters that are left. A cluster's place is its row in each array."""

    def __init__(self, space: ArrayPoints, names: list[int], sizes: list[int]) -> None:
        """At first, all the rows of a cluster are copies of the row that gives it its name."""
        xp = space.xp
        self.space = space
        self.xp = xp
        self.sizes = space.floats(sizes)
        self.anchors = space.rows(space.integers(names))
        self.offsets = xp.zeros_like(self.anchors)
        # The product loses digits far from the origin, so the origin is moved into the data.
        self.origin = self.anchors[len(names) // 2, :]
        means = self.anchors - self.origin
        if not LEAST_SQUARE < float(xp.max(xp.vecdot(means, means))) < MOST_SQUARE:
            raise GiveUp
        self.subtractions_left = FEW_PAIRS + MOST_SUBTRACTED * len(names) ** 2

    def search(self, places: Array) -> tuple[Array, Array]:
        xp = self.xp
        means = self.anchors - self.origin + self.offsets
        squares = xp.vecdot(means, means)
        halves = 0.5 / self.sizes
        ones = xp.ones_like(squares)
        # |x - y|^2 is the dot product of (-2x, 1, |x|^2) and (y, |y|^2, 1).
        xs = xp.take(means, places, axis=0)
        x_squares = xp.take(squares, places)
        x_ones = xp.ones_like(x_squares)
        left = xp.concat([-2 * xs, x_ones[:, None], x_squares[:, None]], axis=1)
        right = xp.concat([means, squares[:, None], ones[:, None]], axis=1).T
        # The formula's divisor is a dot product too, which is quicker than a broadcast sum.
        x_halves = xp.take(halves, places)
        left_divisor = xp.stack([x_halves, x_ones], axis=1)
        right_divisor = xp.stack([ones, halves])
        # The error depends on |x|^2 + |y|^2, which is at most 3 |x|^2 + 2 |x - y|^2. SLACK covers
        # the part that grows with |x - y|. So one far row does not make every search doubtful.
        errors = product_error(self.space.d, 3 * x_squares) / x_halves

        nearest = []
        least_squares = []
        rows_in_block = max(self.space.budget // 8 // means.shape[0], self.space.d)
        for rows in spans(places.shape[0], rows_in_block):
            block = left[rows, :] @ right
            block /= left_divisor[rows, :] @ right_divisor
            found = two_least(self.space, block, places[rows])
            nearest.append(self._truly_nearest(places[rows], found, errors[rows]))
            least_squares.append(found.least)
        return xp.concat(nearest), xp.sqrt(xp.abs(xp.concat(least_squares)))

    def _truly_nearest(self, places: Array, found: TwoLeast, errors: Array) -> Array:
        """The nearest to these clusters, from rough squares that may be wrong by `errors`."""
        limits = SLACK * (found.least + 2 * errors)
        is_doubtful = found.second <= limits
        if self.xp.any(is_doubtful):
            is_candidate = found.block[is_doubtful] <= limits[is_doubtful][:, None]
            block = self._measured_again(places[is_doubtful], is_candidate)
            found.nearest[is_doubtful] = first_of_the_least(self.space, block)
        return found.nearest

    def _measured_again(self, places: Array, is_candidate: Array) -> Array:
        """A block of accurate distances from these clusters, but infinite for a non-candidate."""
        xp = self.xp
        width = is_candidate.shape[1]
        flat_mask = xp.reshape(is_candidate, (-1,))
        (candidates,) = xp.nonzero(flat_mask)
        self.subtractions_left -= candidates.shape[0]
        if self.subtractions_left < 0:
            raise GiveUp
        distances = []
        for part in spans(candidates.shape[0], self.space.budget // self.space.d):
            a = xp.take(places, candidates[part] // width)
            b = candidates[part] % width
            distances.append(self._distances(a, b, self._gaps(a, b)))
        cells = xp.full_like(flat_mask, inf, dtype=xp.float64)
        cells[flat_mask] = xp.concat(distances)
        return xp.reshape(cells, is_candidate.shape)

    def _gaps(self, a: Array, b: Array) -> Array:
        """The mean at b[i] minus the mean at a[i], for each i."""
        xp = self.xp
        between_anchors = xp.take(self.anchors, b, axis=0) - xp.take(self.anchors, a, axis=0)
        between_offsets = xp.take(self.offsets, b, axis=0) - xp.take(self.offsets, a, axis=0)
        return between_anchors + between_offsets

    def _distances(self, a: Array, b: Array, gaps: Array) -> Array:
        """Ward's distance between the clusters at a[i] and b[i], given the gaps of their means."""
        xp = self.xp
        halves = 0.5 / xp.take(self.sizes, a) + 0.5 / xp.take(self.sizes, b)
        return self.space.lengths(gaps) / xp.sqrt(halves)

    def merge(self, pairs: Pairs) -> Array:
        xp = self.xp
        a, b, is_a, kept = pairs
        gaps = self._gaps(a, b)
        heights = self._distances(a, b, gaps)
        sizes_b = xp.take(self.sizes, b)
        self.sizes[is_a] += sizes_b
        shares_b = sizes_b / self.sizes[is_a]
        self.offsets[is_a] += shares_b[:, None] * gaps
        self.sizes = xp.take(self.sizes, kept)
        self.anchors = xp.take(self.anchors, kept, axis=0)
        self.offsets = xp.take(self.offsets, kept, axis=0)
        return heights
