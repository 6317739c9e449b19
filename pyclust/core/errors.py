"""The one exception that pyclust raises on purpose."""

from collections.abc import Callable
from reprlib import repr as brief
from typing import Any, NamedTuple

__all__ = ["InputError", "Place", "brief"]


class Place(NamedTuple):
    """A "row", a "column" or a "link" between two rows, as a message names it."""

    kind: str
    at: Any
    text: str

    def __str__(self) -> str:
        return self.text


class InputError(ValueError):
    """Bad input. The message names the row, column or argument, and what to do.

    `row` and `column` are the first that it names in the caller's data, counted from 0, or None.
    A message about a file gives the line that an editor shows.
    """

    def __init__(self, *parts: str | Place) -> None:
        super().__init__("".join(map(str, parts)))
        self.parts = parts
        places = {part.kind: part.at for part in reversed(parts) if isinstance(part, Place)}
        self.row: int | None = places.get("row")
        self.column: int | None = places.get("column")

    def naming(self, **names: Callable[[Any], str]) -> "InputError":
        """The same error, with its own function to name each kind of place."""
        return InputError(*(names[p.kind](p.at) if isinstance(p, Place) else p for p in self.parts))
