"""From rows to what a method takes. The same recipe serves the fitted rows and new ones."""

from itertools import zip_longest
from shlex import quote
from typing import Any

from ..core.errors import InputError
from ..dissimilarity.kinds import Kind
from ..dissimilarity.schema import fit_schema
from .selection import Selection

ON_CELLS = ("hamming", "simple_matching", "edit_distance")  # metrics that take any values
NOT_POINTS = ("gower", "minkovdm", "precomputed", *ON_CELLS)


class Recipe:
    """Each column's kind and scaling. It needs no row, only the `values` that fix each scale."""

    def __init__(
        self, kinds: list[Kind], values: list[list[Any]], metric_name: str, command: str
    ) -> None:
        self.kinds, self.values = kinds, values
        self.metric_name, self.command = metric_name, command
        self.schema, _ = fit_schema([*zip_longest(*values), [None] * len(kinds)], kinds)
        self.are_points = metric_name not in NOT_POINTS
        self.are_strings = metric_name in ON_CELLS and len(kinds) == 1
        # The columns that enter as numbers in their own units, with the centre and spread of each.
        self.scaling: dict[int, tuple[float, float]] = {}

    def of(self, table: Selection) -> list[Any]:
        """What the method takes, for these rows."""
        codes = self.schema.encode(table.rows)
        if self.are_points:
            self._require_numbers(table)
        if self.are_strings:
            return [table.source.cells[table.names[0]][row] for row in table.kept]
        columns: list[Any] = list(zip(*table.rows))
        for u, (center, spread) in self.scaling.items():
            columns[u] = [None if row[u] is None else (row[u] - center) / spread for row in codes]
        return list(zip(*columns))

    def _require_numbers(self, table: Selection) -> None:
        faults = []
        if names := [name for u, name in enumerate(table.names) if u not in self.scaling]:
            values = table.columns[table.names.index(names[0])].values
            example = next(x for x in values if x is not None)
            faults.append(
                f"column {names[0]!r} holds categories such as {example!r} "
                f"(leave them out with {_ignoring(names)})"
            )
        gaps = [(i, u) for i, row in enumerate(table.rows) for u in self.scaling if row[u] is None]
        if gaps:
            row, u = gaps[0]
            faults.append(
                f"line {table.line(row)}, column {table.names[u]!r} is missing "
                "(set such rows aside with --missing drop)"
            )
        if faults:
            raise InputError(
                f"{self.command} needs complete numbers, but {', and '.join(faults)}. "
                "kmedoids and kprototypes take categories and gaps as they are"
            )


def _ignoring(names: list[str]) -> str:
    """Options that a user can paste into a shell."""
    lists = names if any("," in name for name in names) else [",".join(names)]
    return " ".join(f"--ignore{'=' if text[0] == '-' else ' '}{quote(text)}" for text in lists)
