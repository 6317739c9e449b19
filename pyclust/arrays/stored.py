"""The rows that a result keeps for `predict`: plain data, which needs no array library to open.

To make a Python float of each number can take longer than the clustering did. So the numbers are
kept packed, until they are asked for.
"""

from __future__ import annotations

from array import array
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..neighbors.space import Space
from .standard import to_list

if TYPE_CHECKING:
    from .space import ArraySpace


class Stored(Space):
    def __init__(self, space: ArraySpace) -> None:
        self.measure, self.header, self.example = space.measure, space.header, space.example
        flat, self.d, self.as_items = space.xp.reshape(space.points, (-1,)), space.d, space.as_items
        self.numbers = array("d", flat.tobytes() if hasattr(flat, "tobytes") else to_list(flat))

    @cached_property
    def items(self) -> list[Any]:  # type: ignore[override]
        return self.as_items(zip(*[iter(self.numbers)] * self.d))
