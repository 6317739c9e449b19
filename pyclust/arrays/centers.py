"""The nearest centre to each point, on arrays.

The score of a centre c for a point x is |c|^2 - 2 x.c, which is |x - c|^2 - |x|^2. So the nearest
centre has the lowest score, and one matrix product gives the scores of a whole block of points.

A point's slack is how much nearer its nearest centre is than the next, less the error of that
product. If the slack is not positive, the product cannot tell which centre is nearest, and the
point is measured again by subtraction. K-means also uses the slack to skip points in later rounds.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from math import inf
from typing import Any, NamedTuple, overload

from ..neighbors.balls import MARGIN
from .points import ArrayPoints
from .products import product_error
from .standard import Array, spans, to_list

# The spread of the points is judged from at most this many of them, which is quick.
SAMPLED_ROWS = 1000
# The points get a new origin if the first one's squared length is this many times their squared
# spread. Nearer to 0, the product loses few digits, and to move every block would waste time.
FAR = 1e3
# A block is sized as if it had at least this many cells for each point, because each point also
# has a label, a slack and several other values. Longer blocks would not stay in the cache.
LEAST_CELLS_PER_POINT = 16


class Labels(Sequence[int]):
    """Labels that stay on the device until one of them is read."""

    def __init__(self, xp: Any, array: Array) -> None:
        self.xp = xp
        self.array = array

    @cached_property
    def listed(self) -> list[int]:
        return list(to_list(self.array))

    def __len__(self) -> int:
        return int(self.array.shape[0])

    @overload
    def __getitem__(self, index: int) -> int: ...

    @overload
    def __getitem__(self, index: slice) -> list[int]: ...

    def __getitem__(self, index: int | slice) -> int | list[int]:
        return self.listed[index]

    def __iter__(self) -> Iterator[int]:
        return iter(self.listed)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Labels) and bool(self.xp.all(self.array == other.array))


class Centered:
    """The points with one of them as the origin, unless they are near enough to 0 already."""

    def __init__(self, space: ArrayPoints) -> None:
        xp = space.xp
        self.space = space
        self.origin: Array = None  # None stands for the old origin.
        self.squares = space.squares  # each point's squared distance from the origin
        if _is_far_from_origin(space):
            self.origin = space.points[0, :]
            parts = spans(space.n, space.budget // space.d)
            blocks = (self.of(space.points[part, :]) for part in parts)
            self.squares = xp.concat([xp.vecdot(block, block) for block in blocks])
        self.largest = float(xp.max(self.squares))

    def of(self, block: Array) -> Array:
        """Some points, measured from the origin."""
        return block if self.origin is None else block - self.origin

    @cached_property
    def terms(self) -> Array:
        """The column (x, 1, |x|^2) for each point x. This is a copy, so it suits a small table."""
        xp = self.space.xp
        columns = self.space.columns
        if self.origin is not None:
            columns = columns - self.origin[:, None]
        squares = self.squares[None, :]
        return xp.concat([columns, xp.ones_like(squares), squares])

    def scorer(self, centers: Array) -> tuple[Callable[[Array], Array], float]:
        """A function that scores a block of points, and the most that a score may be wrong.

        The function's result has a row for each centre, and a column for each point.
        """
        xp = self.space.xp
        moved = self.of(centers)
        center_squares = xp.vecdot(moved, moved)[:, None]
        factors = -2.0 * moved

        def scores(block: Array) -> Array:
            products = factors @ self.of(block).T
            products += center_squares
            return products

        return scores, product_error(self.space.d, self.largest + float(xp.max(center_squares)))


def _is_far_from_origin(space: ArrayPoints) -> bool:
    sample = space.points[:: space.n // SAMPLED_ROWS + 1, :]
    gaps = sample - sample[0, :]
    squared_spread = space.xp.max(space.xp.vecdot(gaps, gaps))
    return bool(space.squares[0] > FAR * squared_spread)


def labels_and_slack(centered: Centered, centers: Array, rows: Array | None) -> tuple[Array, Array]:
    """The label and the slack of each of these rows, or of all the rows if `rows` is None."""
    space = centered.space
    xp = space.xp
    scores, error = centered.scorer(centers)
    squares = centered.squares if rows is None else xp.take(centered.squares, rows)
    cells_per_point = max(centers.shape[0], space.d, LEAST_CELLS_PER_POINT)
    label_blocks = []
    slack_blocks = []
    for part in spans(squares.shape[0], space.budget // cells_per_point):
        block = space.points[part, :] if rows is None else space.rows(rows[part])
        lowest = _two_lowest(space, scores(block))
        labels = lowest.row
        slack = _slack(xp, lowest, squares[part], error)
        is_doubtful = slack <= 0
        if xp.any(is_doubtful):
            sure_labels, sure_slack = _by_subtraction(space, centers, block[is_doubtful])
            labels = space.put(labels, is_doubtful, sure_labels)
            slack = space.put(slack, is_doubtful, sure_slack)
        label_blocks.append(labels)
        slack_blocks.append(slack)
    return _joined(xp, label_blocks), _joined(xp, slack_blocks)


class _TwoLowest(NamedTuple):
    """Each of these arrays has one entry for each column of some scores."""

    row: Array  # a row that has the lowest score
    first: Array  # that score
    second: Array  # the lowest score in the other rows, or infinity if there are none


def _slack(xp: Any, scores: _TwoLowest, squares: Array, error: float) -> Array:
    """The least that the second centre can be from each point, less the most that the first can."""
    first_at_most = xp.sqrt(scores.first + (squares + error)) * MARGIN
    second_square = scores.second + (squares - error)
    # The error can make that square negative. Its root keeps the sign, so the slack is negative.
    second_at_least = xp.sqrt(xp.abs(second_square)) * xp.sign(second_square)
    return second_at_least - first_at_most


def _by_subtraction(space: ArrayPoints, centers: Array, points: Array) -> tuple[Array, Array]:
    """The labels and the slack, without the product. A tie goes to the first centre."""
    xp = space.xp
    cells_per_point = centers.shape[0] * space.d
    label_blocks = []
    slack_blocks = []
    for part in spans(points.shape[0], space.budget // cells_per_point):
        distances = space.lengths(centers[:, None, :] - points[None, part, :])
        lowest = _two_lowest(space, distances)
        label_blocks.append(xp.argmin(distances, axis=0))
        slack_blocks.append(lowest.second / MARGIN - lowest.first * MARGIN)
    return _joined(xp, label_blocks), _joined(xp, slack_blocks)


def _two_lowest(space: ArrayPoints, scores: Array) -> _TwoLowest:
    """The two lowest scores of each column, by a knock-out tournament among the rows.

    In each round, the rows are compared in pairs, and the lower score of each pair goes on. Every
    score but the lowest loses exactly once, so the second lowest is the lowest of the losers. This
    needs only operations on whole rows, which are much faster than a sort or an argmin.
    """
    xp = space.xp
    winners = scores
    second = None
    while winners.shape[0] > 1:
        count = winners.shape[0]
        half = count // 2
        upper = winners[:half, :]
        lower = winners[half : 2 * half, :]
        lowest_loser = xp.min(xp.maximum(upper, lower), axis=0)
        second = lowest_loser if second is None else xp.minimum(second, lowest_loser)
        if count % 2 == 0:
            winners = xp.minimum(upper, lower)
        else:  # The last row has no partner, so it goes on to the next round.
            winners = xp.concat([xp.minimum(upper, lower), winners[count - 1 :, :]])
    first = winners[0, :]
    if second is None:
        second = xp.full_like(first, inf)
    return _TwoLowest(_last_true_row(space, scores == winners), first, second)


def _last_true_row(space: ArrayPoints, mask: Array) -> Array:
    """For each column of the mask, the number of the last row in which it is true."""
    xp = space.xp
    count = mask.shape[0]
    small_type = xp.uint8 if count < 2**8 else xp.int32  # Fewer bytes are faster to read.
    numbers = xp.arange(count, dtype=small_type, device=space.device)[:, None]
    last = xp.max(xp.astype(mask, small_type) * numbers, axis=0)
    return xp.astype(last, xp.int64)


def _joined(xp: Any, blocks: list[Array]) -> Array:
    """The blocks, end to end. A single block is not copied."""
    return blocks[0] if len(blocks) == 1 else xp.concat(blocks)
