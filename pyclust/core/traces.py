"""Traces: the tables that a book prints beside a worked example, such as AGNES's matrix.

A step holds its traces only if the input is small enough to work by hand. print(step) shows them.

>>> print(*Trace("Distances", [(0,), (1, 2)], ["centre 0"], [[0.5], [None]]).lines(), sep="\\n")
Distances
        centre 0
0            0.5
{1, 2}
"""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple

from .display import aligned, number
from .results import Result, T

MOST_ROWS = 40  # of data, for a table with a line for each row
MOST_IN_SQUARE = 12  # and for one that has a column for each too
MOST_FOLLOWED = 200  # and for steps that tell what each row did in its turn

Heading = str | tuple[int, ...]  # some words, or some rows of the data


class Trace(NamedTuple):
    """A table. A cell is a number, a heading, or None for a blank."""

    title: str
    sides: Sequence[Heading]  # one for each line
    tops: Sequence[Heading]  # one for each column
    cells: Sequence[Sequence[float | Heading | None]]

    def lines(self, name: Callable[[int], object] = str) -> list[str]:
        """The table as text, given what to call each row of the data."""

        def spelled(cell: float | Heading | None) -> str:
            if isinstance(cell, tuple):
                names = ", ".join(str(name(row)) for row in cell)
                return names if len(cell) == 1 else f"{{{names}}}"
            return cell or "" if cell is None or isinstance(cell, str) else number(cell)

        table: list[list[Any]] = [["", *self.tops]]
        table += [[side, *row] for side, row in zip(self.sides, self.cells)]
        return [self.title, *aligned([list(map(spelled, row)) for row in table])]


Traces = Annotated[Sequence[Trace], "traces"]


def each_row(n: int) -> list[Heading]:
    """A heading for each row of the data."""
    return [(row,) for row in range(n)]


def distance_table(n: int, between: Callable[[int, int], float]) -> list[Trace]:
    """The distance between each two of n rows, as one trace, or as none if they are too many."""
    if n > MOST_IN_SQUARE:
        return []
    cells = [[float(between(i, j)) for j in range(n)] for i in range(n)]
    return [Trace("Distances", each_row(n), each_row(n), cells)]


def traced(step_class: type[T]) -> type[T]:
    """A decorator for a step that has `traces`: it prints its fields in brief, and then those."""

    def text(step: Any) -> str:
        tables = ("\n".join(trace.lines()) for trace in step.traces)
        return "\n\n".join([Result.__repr__(step), *tables])

    step_class.__str__ = text  # type: ignore[method-assign]
    return step_class
