"""Many short runs with two centres (two_centers.py), side by side on arrays.

A point x is nearer to the second centre b than to the first centre a if it lies beyond the plane
halfway between them:

    (b - a) . x  >  (b - a) . (a + b) / 2

So one matrix product, with a row b - a for each run, makes the assignments of all the runs. One
more gives the sums of all their halves. The result is only a start, so a point that rounding leaves
in doubt is not measured again. It counts as a tie, and stays with the first centre.
"""

from ...arrays.products import product_error
from ...arrays.space import ArraySpace
from ...arrays.standard import Array, to_list, unit_for
from ...lessons.kmeans import Points
from .breathing import Part

# A half that has less than this share of the weight counts as empty. Its sums are what is left of
# a subtraction, and may be only rounding.
LEAST_SHARE = 1e-12


def halves_after(space: ArraySpace, pairs: list[Points], rounds: int) -> list[list[Part]]:
    """For each pair of centres, the two clusters after so many rounds. The table must be short."""
    xp = space.xp
    # We measure from one of the centres, in a unit that brings every coordinate below 1.
    origin = space.floats(pairs[0][0])
    gaps = space.columns - origin[:, None]
    unit = unit_for(gaps, xp)
    columns = gaps / unit
    firsts_and_seconds = list(zip(*pairs))
    centers = (space.floats(firsts_and_seconds) - origin) / unit  # of shape (2, runs, d)

    shares = xp.ones_like(columns[0, :]) if space.shares is None else space.shares
    weighted_points = columns.T if space.shares is None else (columns * shares).T
    whole_sum = shares @ columns.T
    whole_weight = xp.sum(shares)
    for _ in range(rounds):
        in_second = _nearer_to_second(space, columns, centers)
        second_sums = in_second @ weighted_points
        second_weights = in_second @ shares[:, None]
        sums = xp.stack([whole_sum - second_sums, second_sums])
        weights = xp.stack([whole_weight - second_weights, second_weights])
        has_weight = weights > LEAST_SHARE * whole_weight
        means = sums / xp.where(has_weight, weights, xp.ones_like(weights))
        centers = xp.where(has_weight, means, centers)  # An empty half keeps its centre.

    sizes = xp.where(has_weight, weights, xp.zeros_like(weights))[:, :, 0] * space.weight_of_a_share
    first_centers, second_centers = to_list(origin + unit * centers)
    first_sizes, second_sizes = to_list(sizes)
    firsts = map(Part, map(tuple, first_centers), first_sizes)
    seconds = map(Part, map(tuple, second_centers), second_sizes)
    return [[first, second] for first, second in zip(firsts, seconds)]


def _nearer_to_second(space: ArraySpace, columns: Array, centers: Array) -> Array:
    """A row for each run, with a 1 for each point that is nearer to its second centre."""
    xp = space.xp
    first = centers[0, :, :]
    second = centers[1, :, :]
    normals = second - first
    halfway = xp.vecdot(normals, first + second) / 2
    # No coordinate is above 1, so this sum is at least that of the terms of either product.
    errors = product_error(space.d, xp.sum(xp.abs(normals), axis=1))
    return xp.astype(normals @ columns > (halfway + errors)[:, None], xp.float64)
