"""A mixed table's columns, each with its kind and its fitted scale.

Gower, MinkovDM and k-prototypes all start here. A Schema turns rows of any values into rows of
codes, with None for a missing value, and names the cell when a value does not fit its kind.
"""

from collections.abc import Iterable, Sequence
from math import inf
from typing import Any, NamedTuple

from ..core.cells import as_values, is_quantity
from ..core.checks import Header, Row, Where, as_list, as_rows, column_at, columns_of, row_at
from ..core.errors import InputError, Place, brief
from .kinds import Binary, Interval, Kind, Nominal, Ordinal, Ratio, Scale

Kinds = Iterable[Kind | None] | None  # None, for a column or for all, means "infer it"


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
        columns = zip(map(as_values, columns_of(table)), self.scales, self.places)
        return list(zip(*(_codes(*column, where) for column in columns)))


def fit_schema(rows: Iterable[Any], kinds: Kinds) -> tuple[Schema, list[list[Any]]]:
    """The schema of some rows, and their columns with None for each missing value.

    >>> schema, _ = fit_schema([(1.5, "x"), (None, "y")], None)
    >>> schema.kinds, schema.encode([(None, "y")])
    ([Interval(), Nominal()], [(None, 1)])
    """
    columns = list(map(as_values, columns_of(as_rows(rows))))
    header = Header.of(rows, len(columns))
    places = [column_at(u, name) for u, name in enumerate(header.names or range(header.width))]
    given = [None] * len(columns) if kinds is None else as_list(kinds, "kinds")
    if len(given) != len(columns):
        raise InputError(f"kinds has {len(given)} values, for {len(columns)} columns")
    for u, kind in enumerate(given):
        if kind is not None and not isinstance(kind, Kind):
            raise InputError(f"kinds[{u}] must be a kind such as Nominal(), not {brief(kind)}")
    declared = map(_declared_kind, getattr(rows, "dtypes", given))
    chosen = [a or b or _infer(xs, at) for a, b, xs, at in zip(given, declared, columns, places)]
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


def _declared_kind(dtype: Any) -> Kind | None:
    """What a pandas categorical says of itself."""
    if not hasattr(dtype, "categories") or not hasattr(dtype, "ordered"):
        return None
    return Ordinal(list(dtype.categories)) if dtype.ordered else Nominal()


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
