"""The rows that a result keeps for `predict`, as plain data that needs no array library.

To make a Python float of each number can take longer than the clustering did. So the numbers are
kept packed, in an array of the standard library, until the rows are first needed.
"""

from array import array
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from ..neighbors.space import Space
from .points import ArrayPoints
from .standard import to_list


class Stored(Space):
    """A space on lists, whose items are made when they are first read."""

    def __init__(self, space: ArrayPoints) -> None:
        self.measure = space.measure
        self.header = space.header
        self.example = space.example
        self.d = space.d
        self.as_items = space.items_from
        flat = space.xp.reshape(space.points, (-1,))
        # To copy the bytes is much faster, but it is not in the standard.
        self.numbers = array("d", flat.tobytes() if hasattr(flat, "tobytes") else to_list(flat))

    def subset(self, rows: Sequence[int]) -> Space:
        """A few rows can be read without making all the items."""
        return Space(self._items_at(rows), self.measure, self.header, self.example)

    def _items_at(self, rows: Sequence[int]) -> list[Any]:
        d = self.d
        return self.as_items(tuple(self.numbers[row * d : (row + 1) * d]) for row in rows)

    @cached_property
    def items(self) -> list[Any]:  # type: ignore[override]
        return self._items_at(range(len(self.numbers) // self.d))
