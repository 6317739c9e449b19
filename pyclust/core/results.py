"""What results share. They are plain data, which can be pickled, copied and printed.

A field's type says what it means, so that the command line can put any result in terms of a file.
"""

from collections.abc import Callable, Iterator
from functools import cache
from reprlib import Repr
from typing import Annotated, Any, TypeVar, get_args, get_origin, get_type_hints

from .checks import Point

T = TypeVar("T")

ByRow = Annotated[list[T], "by row"]  # one value for each row of the data
RowIndex = Annotated[int, "row"]
RowIndices = Annotated[list[int], "rows"]
OptionalRow = Annotated[int | None, "row"]
RowByRow = Annotated[list[int | None], "row by row"]  # for each row, another row or None
Edges = Annotated[list[tuple[int, int, float]], "edges"]  # two rows and a length
Records = Annotated[list[T], "records"]  # named tuples, whose fields have these types too
Centers = Annotated[list[T], "centers"]  # a row of values for each cluster
Covariances = Annotated[list[list[list[float]]], "covariances"]
Location = Annotated[Point, "point"]

_hints: Callable[..., dict[str, Any]] = cache(get_type_hints)


def public_fields(result: Any) -> Iterator[tuple[str, Any, Any]]:
    """The name, meaning and value of each field. With no other meaning, that is the type."""
    for name, hint in _hints(type(result), include_extras=True).items():
        meaning = get_args(hint)[1] if get_origin(hint) is Annotated else hint
        if not name.startswith("_") and meaning != "traces":
            yield name, meaning, getattr(result, name)


def central_rows(result: Any) -> tuple[str, list[int]]:
    """If each cluster gathers round one of its own rows: what those are called, and which."""
    name = "exemplar" if hasattr(result, "exemplars") else "medoid"
    return name, getattr(result, name + "s", [])


class Result:
    """A result prints only the start of a long list."""

    def __repr__(self) -> str:
        brief, shown = Repr(), []
        for name, meaning, value in public_fields(self):
            brief.maxlist, brief.maxother = 2 if meaning in ("edges", "records") else 10, 100
            shown.append(f"{name}={brief.repr(value)}")
        return f"{type(self).__name__}({', '.join(shown)})"
