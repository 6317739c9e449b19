"""The k nearest neighbours of each point, on arrays.

An index gives blocks of rough values. In few columns it is the leaves of a k-d tree (leaves.py),
which skip most pairs, and otherwise it is a scan of all the pairs. From the blocks we take a short
list of candidates for each row (shortlists.py). The list code's formula then measures those few, so
the distances and the ties are exactly as they are on lists.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..neighbors.search import Found
from .leaves import Leaves
from .points import ArrayPoints
from .products import distance_blocks
from .shortlists import Block, shortlists
from .standard import Array, spans, to_list

# The list code measures this many pairs at a time, so that their Python numbers take little memory.
MEASURED_AT_ONCE = 2**14


class Links(NamedTuple):
    """Pairs of rows, as three arrays. rows[i] is lengths[i] away from others[i]."""

    rows: Array
    others: Array
    lengths: Array

    def where(self, mask: Array) -> "Links":
        """The links at which the mask is true."""
        return Links(self.rows[mask], self.others[mask], self.lengths[mask])

    def at(self, space: ArrayPoints, places: Array) -> "Links":
        """The links at these places."""
        return Links(*[space.xp.take(column, places) for column in self])


class Scan:
    """The index that skips no pair. It has the methods of Leaves, and its values are distances."""

    skips_pairs = False

    def __init__(self, space: ArrayPoints) -> None:
        self.space = space
        self.order = space.count_to(space.n)

    def values_of(self, distances: Array) -> Array:
        return distances

    def nearest_blocks(self, k: int) -> Iterator[Block]:
        return self._all_pairs()

    def blocks_between(self, rows: Array, distances: Array, labels: Array) -> Iterator[Block]:
        space = self.space
        if 2 * rows.shape[0] > space.n:
            yield from self._all_pairs()
            return
        for down, across, values in distance_blocks(space, space.rows(rows), space.points):
            yield Block(rows[down], self.order[across], values)

    def _all_pairs(self) -> Iterator[Block]:
        """All the rows together need only half of the n^2 distances, since d(a, b) = d(b, a)."""
        points = self.space.points
        for down, across, values in distance_blocks(self.space, points, points, upper=True):
            rows = self.order[down]
            yield Block(rows, self.order[across], values, has_mirror_image=down != across)


class Neighbors:
    """The nearest neighbours of each row, among which it counts itself. It may raise TooManyTies.

    Each row has `count` or more, with all that tie for the last place. `links` has them row by row,
    the nearest first. Those of row i are from starts[i] up to starts[i + 1].
    """

    def __init__(self, space: ArrayPoints, index: Leaves | Scan, k: int) -> None:
        xp = space.xp
        self.space = space
        self.count = min(k, space.n)
        rows, others = shortlists(space, index.nearest_blocks(self.count), self.count)
        links = by_row_and_length(space, measured(space, rows, others))
        starts = xp.searchsorted(links.rows, space.count_to(space.n))
        # Each row's distance to its last neighbour. Every row that it does not list is farther.
        self.reaches = xp.take(links.lengths, starts + (self.count - 1))
        self.links = links.where(links.lengths <= xp.take(self.reaches, links.rows))
        self.starts = xp.searchsorted(self.links.rows, space.count_to(space.n + 1))

    def k_nearest(self, k: int) -> Iterator[tuple[int, Found]]:
        """Each row with its k nearest. Ties go to the lowest rows."""
        for part in spans(self.space.n, MEASURED_AT_ONCE // self.count):
            starts = self.starts[part.start : part.stop + 1]
            cells = slice(int(starts[0]), int(starts[-1]))
            found = list(zip(to_list(self.links.lengths[cells]), to_list(self.links.others[cells])))
            bounds = pairwise(to_list(starts - cells.start))
            for row, (start, stop) in enumerate(bounds, part.start):
                yield row, sorted(found[start:stop])[:k]

    def k_distances(self, k: int, copies: Array) -> Array:
        """From each row to its kth nearest, if row i counts copies[i] times."""
        xp = self.space.xp
        counted = xp.cumulative_sum(xp.take(copies, self.links.others), include_initial=True)
        before_row = xp.take(counted, self.starts[:-1])
        return xp.take(self.links.lengths, xp.searchsorted(counted, before_row + k) - 1)


def measured(space: ArrayPoints, rows: Array, others: Array) -> Links:
    """The link from each rows[i] to others[i], with the distance that the list code finds."""
    item_at = space.items.__getitem__
    lengths = [space.floats([])]
    for part in spans(rows.shape[0], MEASURED_AT_ONCE):
        items = map(item_at, to_list(rows[part]))
        other_items = map(item_at, to_list(others[part]))
        lengths.append(space.floats(list(map(space.measure.formula, items, other_items))))
    return Links(rows, others, space.xp.concat(lengths))


def is_among(space: ArrayPoints, numbers: Array, chosen: Array) -> Array:
    """Whether each of the numbers is one of the chosen. None of them may be negative."""
    xp = space.xp
    ascending = xp.sort(chosen, stable=False)
    places = xp.searchsorted(ascending, numbers)
    return xp.take(xp.concat([ascending, space.integers([-1])]), places) == numbers


def by_row_and_length(space: ArrayPoints, links: Links) -> Links:
    """The links sorted by their rows, and those of one row by their lengths.

    A stable sort is slow. So we give each link one whole number, which is made of its row and its
    rank by length, and sort those numbers.
    """
    xp = space.xp
    count = links.rows.shape[0]
    by_length = xp.argsort(links.lengths, stable=False)
    keys = xp.sort(xp.take(links.rows, by_length) * count + space.count_to(count), stable=False)
    return links.at(space, xp.take(by_length, keys % count))
