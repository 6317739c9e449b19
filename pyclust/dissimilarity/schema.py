"""A mixed table's columns, each with its kind and its fitted scale.

Gower, MinkovDM and k-prototypes all start here. A Schema turns rows of any values into rows of
codes, with None for a missing value, and names the cell when a value does not fit its kind.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

from ..core.cells import as_cells, is_quantity
from ..core.checks import Header, Row, Where, as_rows, by_column, column_at, columns_of, row_at
from ..core.containers import categoricals
from ..core.errors import InputError, Place, brief
from .kinds import Binary, Interval, Kind, Nominal, Ordinal, Ratio, Scale

# A list, or a dict by column. None, for a column or for all, means "infer it".
Kinds = Iterable[Kind | None] | Mapping[Any, Kind | None] | None


class Schema(NamedTuple):
    """Kinds and scales, without the rows that they were fitted to."""

    header: Header
    places: list[Place]  # how a message names each column
    kinds: list[Kind]
    scales: list[Scale]

    def encode(self, rows: Any, name: str = "rows", where: Where = row_at) -> list[Row]:
        """The codes of each row."""
        table = as_rows(rows, name, where)
        Header.of(rows, len(table[0])).check(self.header, name)
        columns = zip(map(as_cells, columns_of(table), self.places), self.scales, self.places)
        return list(zip(*(_codes(*column, where) for column in columns)))


def fit_schema(
    rows: Iterable[Any], kinds: Kinds, names: Sequence[Any] = ()
) -> tuple[Schema, list[list[Any]]]:
    """The schema of some rows, and their columns with None for each missing value.

    `names`, if given, stand in for the columns' own.

    >>> schema, _ = fit_schema([(1.5, "x"), (None, "y")], None)
    >>> schema.kinds, schema.encode([(None, "y")])
    ([Interval(), Nominal()], [(None, 1)])
    """
    table = columns_of(as_rows(rows))
    header = Header(len(table), tuple(names)) if names else Header.of(rows, len(table))
    if names and len(names) != len(table):
        raise InputError(f"columns has {len(names)} names, but the rows have {len(table)} cells")
    places = [column_at(u, name) for u, name in enumerate(header.names or range(header.width))]
    columns = list(map(as_cells, table, places))
    given = by_column(kinds, header, "kinds", None)
    if len(given) != len(columns):
        raise InputError(f"kinds has {len(given)} values, for {len(columns)} columns")
    for column, kind in zip(header.names or range(header.width), given):
        if kind is not None and not isinstance(kind, Kind):
            fault = f"must be a kind such as Nominal(), not {brief(kind)}"
            raise InputError(f"kinds[{column!r}] {fault}")
    for u, levels in categoricals(rows).items():
        given[u] = given[u] or (Nominal() if levels is None else Ordinal(levels))
    chosen = [kind or _infer(cells, place) for kind, cells, place in zip(given, columns, places)]
    return Schema(header, places, chosen, list(map(_fit, chosen, columns, places))), columns


def sort_key(codes: Row) -> Row:
    """A missing value sorts last."""
    return tuple([inf if code is None else code for code in codes])


def _fit(kind: Kind, cells: list[Any], column: Place) -> Scale:
    try:
        return kind.fit([cell for cell in cells if cell is not None])
    except InputError as error:
        if isinstance(kind, Interval | Ratio):
            _codes(cells, Interval().fit([]), column, row_at)  # is one cell to blame?
        raise InputError(column, f": {error}") from None


def _codes(cells: list[Any], scale: Scale, column: Place, where: Where) -> list[Any]:
    codes: list[Any] = []
    try:
        for cell in cells:
            codes.append(None if cell is None else scale.code(cell))
    except InputError as error:
        raise InputError(where(len(codes)), ", ", column, f": {error}") from None
    return codes


def _infer(cells: Sequence[Any], column: Place) -> Kind:
    """Numbers and dates are Interval, True and False are Binary, and the rest is Nominal."""
    samples = {type(cell): cell for cell in cells if cell is not None}.values()
    if all(map(is_quantity, samples)):
        return Interval()
    if any(map(is_quantity, samples)):  # most likely a typo, which must not change the kind
        row = next(i for i, cell in enumerate(cells) if cell is not None and not is_quantity(cell))
        fault = "among numbers: correct it, or give the column's kind as Nominal()"
        raise InputError(row_at(row), ", ", column, f" is {brief(cells[row])} {fault}")
    return Binary() if all(isinstance(cell, bool) for cell in samples) else Nominal()
