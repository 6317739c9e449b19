"""Mixed rows as points for k-prototypes, and prototypes back in the user's own values."""

from collections.abc import Iterable
from math import hypot, sqrt
from typing import Any

from ..core.checks import Row
from ..core.options import as_amount
from ..dissimilarity.kinds import Interval, Ordinal
from ..dissimilarity.schema import Schema
from ..lessons.scaling import center_and_spread

UNSEEN = -1.0  # a category that was not in the fitted rows


class MixedPoints:
    """A point lists a row's numbers, and from position `split` on the codes of its categories."""

    def __init__(self, schema: Schema, cells: list[list[Any]], gamma: float | None) -> None:
        self.schema = schema
        numeric = [u for u, scale in enumerate(schema.scales) if scale.span is not None]
        self.split = len(numeric)
        self.columns = numeric + [u for u in range(len(schema.scales)) if u not in numeric]
        self.ordinals = {u for u in numeric if isinstance(schema.kinds[u], Ordinal)}
        if gamma is None:
            self.root_gamma = self._typical_spread(cells, set(numeric) - self.ordinals)
        else:
            self.root_gamma = sqrt(as_amount(gamma, "gamma", zero=True))

    def encode(self, rows: Iterable[Any]) -> list[Row]:
        """The point for each row."""
        table = self.schema.encode(rows)
        return [tuple([self._place(u, codes[u]) for u in self.columns]) for codes in table]

    def decode(self, point: Any, cells: list[list[Any]]) -> Row:
        """A mean stays a number. Anything else becomes the column's nearest real value."""
        row: dict[int, Any] = {}
        for u, x in zip(self.columns, point):
            if x is None or isinstance(self.schema.kinds[u], Interval):
                row[u] = x
                continue
            code = self.schema.scales[u].code
            values = set(cells[u]) - {None}
            places = {self._place(u, code(value)): value for value in values}
            row[u] = places[min((abs(place - x), place) for place in places)[1]]
        return tuple(cell for _, cell in sorted(row.items()))

    def _place(self, u: int, code: Any) -> Any:
        if code is None or isinstance(code, tuple):
            return None if code is None else UNSEEN
        return float(code * self.root_gamma if u in self.ordinals else code)

    def _typical_spread(self, cells: list[list[Any]], columns: set[int]) -> float:
        """The root of the columns' mean variance, or 1 if there is none."""
        spreads = []
        for u in sorted(columns):
            code = self.schema.scales[u].code
            if known := [code(cell) for cell in cells[u] if cell is not None]:
                spreads.append(center_and_spread(known, "std")[1])
        return hypot(*spreads) / sqrt(len(spreads)) if any(spreads) else 1.0
