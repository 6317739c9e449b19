"""The items between which the messages pass: the distinct rows, in the order that breaks ties.

Copies of a row are equally good candidates, and such ties make the messages swing. So the copies
become one item, whose weight is their number.
"""

from collections import Counter
from math import hypot, isqrt

from ... import limits
from ...core.errors import InputError
from ...dissimilarity.matrix import DistanceMatrix
from ...neighbors.inputs import in_an_array, on_arrays
from ...neighbors.space import Space

# If no row occurs more than twice, and this share of the rows is distinct, the copies do no harm.
# They are then kept apart, so that the default preference stays the same as scikit-learn's.
NEARLY_ALL = 0.98
# Items are ranked by this many decimals, so that rounding errors do not decide a tie.
TIE_DIGITS = 8
# The memory for each pair of items, counted in 8-byte cells. Beside the distances there are three
# squares. A float takes 8 bytes in an array, and 32 in a list.
CELLS_ON_ARRAYS = 1 + 3
CELLS_ON_LISTS = 1 + 3 * 4


class DistinctItems:
    """The distinct items of one call. Item 0 is the one nearest to the middle of the data.

    rows            for each item, the first of the caller's rows that holds it
    item_of_row     for each of the caller's rows, its item
    weights         for each item, the number of rows that it stands for
    matrix          the distances between the items
    d               the same distances, as d[i][j]
    """

    def __init__(self, space: Space) -> None:
        originals = _originals(space)
        copies = Counter(originals)
        rows = [row for row in space.order.rows if row in copies]
        _check_size(len(rows), space)
        matrix = _distances_between(space, rows)
        order = _central_first(matrix, [copies[row] for row in rows])

        self.rows = [rows[i] for i in order]
        item_of = {row: item for item, row in enumerate(self.rows)}
        self.item_of_row = [item_of[row] for row in originals]
        self.weights = [copies[row] for row in self.rows]
        self.matrix = matrix.subset(order)
        self.d = self.matrix.rows()

    def __len__(self) -> int:
        return len(self.rows)


def _originals(space: Space) -> list[int]:
    """For each row, the row that stands for it: its first copy, or itself among stray pairs."""
    originals = space.originals()
    copies = Counter(originals)
    if max(copies.values()) == 2 and len(copies) >= NEARLY_ALL * len(space):
        return list(range(len(space)))
    return originals


def _distances_between(space: Space, rows: list[int]) -> DistanceMatrix:
    if space.source:
        return space.source.subset(rows)
    return space.subset(rows).matrix_for_ties()


def _central_first(matrix: DistanceMatrix, weights: list[int]) -> list[int]:
    """The items by their sums of squared distances, lowest first, and then heaviest first.

    This order comes from the distances alone, so that the rows of a matrix can be shuffled too.
    """
    lengths = [hypot(*row) for row in matrix.rows()]
    least = min(lengths) or 1.0

    def rank(item: int) -> tuple[float, int]:
        return round(lengths[item] / least, TIE_DIGITS), -weights[item]

    return sorted(range(len(matrix)), key=rank)


def _check_size(size: int, space: Space) -> None:
    """Refuse so many items that they need more memory than the largest matrix that is allowed."""
    if on_arrays(space) or (space.source is not None and in_an_array(space.source)):
        cells = CELLS_ON_ARRAYS
        ways_out = "a sample, or clara"
    else:
        cells = CELLS_ON_LISTS
        ways_out = "xp=numpy, or a sample, or clara"
    most = isqrt(limits.matrix_items**2 // cells)
    if size > most:
        raise InputError(
            f"the messages between {size:,} distinct items would take too much memory: "
            f"pyclust.limits.matrix_items is {limits.matrix_items:,}, which allows {most:,} here. "
            f"Raise it, or use {ways_out}"
        )
