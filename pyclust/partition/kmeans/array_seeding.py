"""Starting centres on arrays: the draws of seeding.py, with the distances from matrix products.

This keeps D(x)^2 and not D(x), which saves a square root for each point and candidate. It keeps
that in pieces, one for each block of rows, so that no candidate needs a copy of the whole.
"""

from collections.abc import Callable, Sequence
from math import sqrt
from typing import NamedTuple

from ...arrays.products import ACCURACY, redone
from ...arrays.space import ArraySpace
from ...arrays.standard import EPSILON, Array, spans, to_list
from ...core.draws import Draws
from ...lessons.kmeans import Point, Points, farthest
from .loop import first_lowest

# If the squared length of every centred point is below TINY_SQUARE, we multiply the distances by
# SCALE_UP before we square them. Otherwise all the squares would be 0. With a much smaller factor,
# LEAST_SQUARE would change the chances. This is for tiny columns beside a constant one: if all the
# columns are tiny, array_tiny.py has enlarged them already.
TINY_SQUARE = 1e-285
SCALE_UP = 2.0**800
LEAST_SQUARE = 1e-290  # This is added so that a point that is not a centre always has some chance.
MOST_CANDIDATES = 16  # A block leaves room for this many rows of squares.

# An error this near to the largest may be the largest, since arrays and lists round differently.
NEARLY = 1 - 1e-12
MOST_FAR_ROWS = 100  # Without a limit, many tied rows would all be measured again on lists.


class _Outcomes(NamedTuple):
    """What would follow if each of some candidates became a centre."""

    squares: list[Array]  # D(x)^2: a piece for each block, with a row for each candidate
    sses: list[float]


def draw_centers(
    space: ArraySpace, k: int, draws: Draws, candidates: int, by_distance: bool
) -> Points:
    """k distinct rows. Each one after the first is the best of some candidates."""
    xp = space.xp
    centers: list[Point] = []
    nearest: list[Array] = []  # D(x)^2, a piece for each block
    while len(centers) < k:
        if centers:
            chances = xp.concat(nearest)
            shares = draws.shares(candidates)
        else:
            chances = xp.ones_like(space.squares)
            shares = draws.shares(1)
        if not by_distance:
            chances = xp.sign(chances)  # 0 for a centre, and 1 for any other row
        if space.shares is not None:
            chances = chances * space.shares

        rows = row_drawer(space, chances)(shares)
        outcomes = _try_each(space, space.rows(rows), nearest)
        best = first_lowest([sqrt(sse) for sse in outcomes.sses])
        centers.append(space.pick(rows)[best])
        nearest = [piece[best, :] for piece in outcomes.squares]
    return centers


def row_drawer(space: ArraySpace, chances: Array) -> Callable[[list[float]], Array]:
    """A function that gives the number of a row for each random share.

    We lay the chances end to end in sorted-row order, and see in which row each share falls.
    """
    xp = space.xp
    ends = xp.cumulative_sum(xp.take(chances, space.ranking))
    total = ends[-1] * (1 - EPSILON)  # a little less, so that no product is rounded up to the end

    def rows_at(shares: list[float]) -> Array:
        places = xp.searchsorted(ends, space.floats(shares) * total, side="right")
        return xp.take(space.ranking, places)

    return rows_at


def farthest_row(space: ArraySpace, labels: Sequence[int], centers: Points) -> Point:
    """The new centre for an empty cluster. The labels must be those of these centres.

    The arrays find the few rows that may be the farthest, and the lesson chooses one.
    """
    xp = space.xp
    errors = space.errors(space.on_device(labels), centers)
    if space.shares is not None:
        # A centre on a row of weight 0 would still have an empty cluster.
        errors = errors * xp.sign(space.shares)
    is_far = errors >= xp.max(errors) * NEARLY
    (rows,) = xp.nonzero(is_far)
    if rows.shape[0] > MOST_FAR_ROWS:
        in_sorted_order = space.ranking[xp.take(is_far, space.ranking)]
        rows = in_sorted_order[:MOST_FAR_ROWS]
    return farthest(sorted(space.pick(rows)), centers)


def _try_each(space: ArraySpace, candidates: Array, nearest: list[Array]) -> _Outcomes:
    """Add each candidate in turn to the centres. Before the first centre, `nearest` is empty."""
    xp = space.xp
    centered = space.centered
    scores, error = centered.scorer(candidates)
    least_accurate = error / ACCURACY  # A smaller square is measured again, by subtraction.
    scale = SCALE_UP if centered.largest < TINY_SQUARE else 1.0

    def squared(distances: Array) -> Array:
        return (scale * distances) ** 2 + LEAST_SQUARE * xp.sign(distances)

    pieces = []
    sses = space.floats(0.0)
    for i, part in enumerate(spans(space.n, space.budget // max(space.d, MOST_CANDIDATES))):
        block = space.points[part, :]
        squares = scores(block)
        squares += centered.squares[part]
        if xp.min(squares) <= least_accurate:
            squares = redone(space, squares, squares <= least_accurate, candidates, block, squared)
        if nearest:
            squares = xp.minimum(squares, nearest[i])
        pieces.append(squares)

        if space.shares is not None:
            squares = squares * space.shares[part]
        sses = sses + xp.sum(squares, axis=1)
    return _Outcomes(pieces, to_list(sses))
