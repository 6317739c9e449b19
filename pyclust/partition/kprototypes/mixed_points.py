"""Mixed rows as points for k-prototypes, and prototypes back in the user's own values.

A point lists a row's numbers first, and then a numeric code for each of its categories. A missing
cell stays None. An ordinal level counts as a number, scaled so that the step from the lowest level
to the highest costs as much as one mismatch.
"""

from collections.abc import Iterable
from math import hypot, sqrt
from typing import Any

from ...core.checks import Row, columns_of
from ...core.options import as_amount
from ...dissimilarity.kinds import Interval, Ordinal
from ...dissimilarity.schema import Schema
from ...lessons.scaling import center_and_spread
from .cost import PrototypeCost

UNSEEN = -1.0  # the code of a category that was not in the fitted rows


class MixedPoints:
    """The translation between the rows of one schema and points.

    Here `cells` is the fitted table by columns, and `u` is the index of a column in that table.
    If gamma is None, it is the mean variance of the numeric columns that are not ordinal.
    """

    def __init__(self, schema: Schema, cells: list[list[Any]], gamma: float | None) -> None:
        numeric = [u for u, scale in enumerate(schema.scales) if scale.span is not None]
        categorical = [u for u, scale in enumerate(schema.scales) if scale.span is None]
        self.schema = schema
        self.columns = numeric + categorical  # the column of each position in a point
        self.split = len(numeric)  # the position of a point's first category
        self.ordinals = {u for u in numeric if isinstance(schema.kinds[u], Ordinal)}
        if gamma is None:
            measured = [u for u in numeric if u not in self.ordinals]
            self.root_gamma = self._typical_spread(cells, measured)
        else:
            self.root_gamma = sqrt(as_amount(gamma, "gamma", zero=True))

    @classmethod
    def from_state(cls, *, schema: Schema, root_gamma: float) -> "MixedPoints":
        """The translation that has exactly this root of gamma, with no fitted rows."""
        coding = cls(schema, cells=[], gamma=0.0)
        coding.root_gamma = root_gamma
        return coding

    @property
    def cost(self) -> PrototypeCost:
        """The cost between these points."""
        return PrototypeCost(self.split, self.root_gamma)

    def encode(self, rows: Iterable[Any]) -> list[Row]:
        """The point for each row."""
        codes = columns_of(self.schema.encode(rows))
        return list(zip(*[self._coordinates(u, codes[u]) for u in self.columns]))

    def decode(self, point: Iterable[float | None], cells: list[list[Any]]) -> Row:
        """A prototype as a row of the user's.

        The mean of an interval column stays a number. Any other coordinate becomes the nearest
        value that occurs in its column.
        """
        row: list[object] = [None] * len(self.columns)
        for u, coordinate in zip(self.columns, point):
            if coordinate is None or isinstance(self.schema.kinds[u], Interval):
                row[u] = coordinate
            else:
                row[u] = self._nearest_value(u, coordinate, cells[u])
        return tuple(row)

    def _coordinates(self, u: int, codes: Iterable[Any]) -> list[float | None]:
        """The coordinates for the schema's codes of some cells in column u."""
        unit = self.root_gamma if u in self.ordinals else 1.0
        coordinates: list[float | None] = []
        for code in codes:
            if code is None:
                coordinates.append(None)
            elif type(code) is tuple:  # the schema's code for a category that it has not seen
                coordinates.append(UNSEEN)
            else:
                coordinates.append(code * unit)
        return coordinates

    def _nearest_value(self, u: int, target: float, column: list[Any]) -> object:
        """The value in column u whose coordinate is nearest to the target. The lower wins a tie."""
        code_of = self.schema.scales[u].code
        # The values are sorted, since a set's order changes from run to run and ties are possible.
        # When gamma is 0, all the levels of an ordinal column have the same coordinate.
        values = sorted(set(column) - {None}, key=code_of)
        gaps = {}
        for value, coordinate in zip(values, self._coordinates(u, map(code_of, values))):
            if coordinate is not None:
                gaps[value] = abs(coordinate - target)
        return min(gaps, key=lambda value: gaps[value])

    def _typical_spread(self, cells: list[list[Any]], columns: list[int]) -> float:
        """The root of the mean variance of these columns, or 1 if none of them varies."""
        spreads = []
        for u in columns:
            code_of = self.schema.scales[u].code
            known = [code_of(cell) for cell in cells[u] if cell is not None]
            if known:
                _, spread = center_and_spread(known, "std")
                spreads.append(spread)
        if not any(spreads):
            return 1.0
        return hypot(*spreads) / sqrt(len(spreads))
