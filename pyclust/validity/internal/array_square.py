"""The silhouette's sums for items whose distances are already in a square array.

Make a matrix with a row for each cluster, which has 1 for the cluster's items and 0 for the others.
Its product with the square holds the summed distance from every item to every cluster.
"""

from collections.abc import Sequence
from math import inf

from ...arrays.matrix import ArrayMatrix
from ...arrays.standard import spans, to_list

# The clusters in one product. With no limit, many small clusters would need a second square.
MOST_CLUSTERS = 128


def silhouette_sums_in_square(
    matrix: ArrayMatrix, items: Sequence[int], sizes: list[int], shares: list[float] | None
) -> tuple[list[float], list[float]]:
    """Each item's summed distance to its own cluster, and its b.

    The items are distinct rows of the matrix, listed by cluster. Other rows do not count.
    """
    space = matrix.space
    xp = space.xp
    clusters = [cluster for cluster, size in enumerate(sizes) for _ in range(size)]
    label_of = dict(zip(items, clusters))
    share_of = dict(zip(items, shares or [1.0] * len(items)))
    labels = space.integers([label_of.get(row, -1) for row in range(len(matrix))])
    row_shares = space.floats([share_of.get(row, 0.0) for row in range(len(matrix))])

    own_sums = xp.zeros_like(row_shares)
    nearest_means = xp.full_like(row_shares, inf)
    for some in spans(len(sizes), MOST_CLUSTERS):
        membership = space.indicator(labels - some.start, len(sizes[some]))
        factors = membership * row_shares
        sums = factors @ matrix.square
        own_sums = own_sums + xp.sum(sums * membership, axis=0)
        means = sums / xp.sum(factors, axis=1)[:, None]
        # An item's own cluster must not be taken for the nearest other one.
        means = xp.where(membership > 0, xp.full_like(means, inf), means)
        nearest_means = xp.minimum(nearest_means, xp.min(means, axis=0))

    rows = space.integers(items)
    return to_list(xp.take(own_sums, rows)), to_list(xp.take(nearest_means, rows))
