"""Input checks: from what users pass as data to plain lists, or to an error that says why not.

Entry points call these once, so the lessons can trust their arguments. Arrays and data frames are
read by containers.py. Every number becomes a Python float, so 8-bit integers cannot wrap round
and 32-bit floats lose nothing more.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from itertools import chain, starmap
from math import hypot, inf
from numbers import Real
from operator import itemgetter
from typing import Any, NamedTuple

from .. import limits
from .containers import (
    cell_names,
    column_names,
    is_foreign,
    is_series,
    to_python,
    to_scalars,
    without_matrix,
)
from .errors import InputError, Place, brief

Point = tuple[float, ...]
Row = tuple[Any, ...]
Points = Iterable[Any]  # rows of numbers: lists, tuples, a generator, an array or a frame
Where = Callable[[int], str | Place]  # how a message names item i

PAIR: Where = "xy".__getitem__

_NOT_ROWS = (str, bytes, Mapping, Set)  # iterable, but not over cells in order


def row_at(i: int) -> Place:
    return Place("row", i, f"row {i}")


def column_at(u: int, name: Any = None) -> Place:
    return Place("column", u, f"column {u if name is None else name!r}")


class Header(NamedTuple):
    """How many columns some rows have, and their names if they came from a frame."""

    width: int
    names: tuple[Any, ...] = ()

    @classmethod
    def of(cls, rows: Any, width: int) -> "Header":
        is_list = type(rows) in (list, tuple) and len(rows) > 0
        return cls(width, cell_names(rows[-1]) if is_list else column_names(rows))

    def check(self, fitted: "Header | None", name: str) -> None:
        """New rows must have the columns of the rows that a result was fitted to."""
        if fitted and self.width != fitted.width:
            raise InputError(f"{name} has {self.width} columns, but the data has {fitted.width}")
        if fitted and self.names != fitted.names and set(self.names) & set(fitted.names):
            raise InputError(f"{name} must have the columns {list(fitted.names)}, in that order")


def as_list(values: Any, name: str, *, ordered: bool = True) -> list[Any]:
    """The items of an iterable, as a new list that is not empty. A frame's items are its rows."""
    if type(values) is list and values:
        return values.copy()
    if ordered and isinstance(values, set | frozenset):
        raise InputError(f"{name} must be a list: a set has no order")
    values = to_python(values, name)
    if isinstance(values, Mapping) or not _is_iterable(values):
        raise InputError(f"{name} must be a list or another sequence, not {brief(values)}")
    if not (items := list(values)):
        raise InputError(f"{name} is empty")
    return items


def as_items(values: Any, name: str, *, ordered: bool = True) -> list[Any]:
    """The same, but the rows of an array stay arrays, as a user's own metric expects."""
    is_array = hasattr(type(values), "tolist") and hasattr(values, "dtype")
    is_array = is_array and len(getattr(values, "shape", ())) > 1
    return as_list(iter(without_matrix(values)) if is_array else values, name, ordered=ordered)


def as_column(values: Any, name: str) -> list[Any]:
    """The same for single values, which may come as a table with one column."""
    items = as_list(values, name)
    if column_names(values) or type(items[0]) is list:
        rows = as_rows(items, name, (name + "[{}]").format)
        if len(rows[0]) > 1:
            raise InputError(f"{name} has {len(rows[0])} columns: pass just one")
        items = [row[0] for row in rows]
    return list(to_scalars(items, name))


def as_row(row: Any, name: str | Place) -> Row:
    """One tuple of cells."""
    cells = to_python(row, name)
    if type(cells) is not list and (isinstance(cells, _NOT_ROWS) or not _is_iterable(cells)):
        remedy = "for a single column, pass [[value] for value in values]"
        raise InputError(name, f" is {brief(row)}, not a list of cells; {remedy}")
    if getattr(row, "ndim", 1) > 1:
        raise InputError(name, f" is a {type(row).__name__} of {row.ndim} dimensions, not one row")
    return tuple(cells)


def as_rows(rows: Any, name: str = "rows", where: Where = row_at) -> list[Row]:
    """Tuples of one length, with cells of any type."""
    table = as_list(rows, name)
    if not set(map(type, table)) <= {list, tuple}:
        if first := cell_names(table[0]):
            for i, row in enumerate(table):
                Header(0, cell_names(row)).check(Header(0, first), str(where(i)))
        table = [as_row(row, where(i)) for i, row in enumerate(table)]
    width = len(table[0])
    if width == 0:
        raise InputError(where(0), " is empty: it needs at least one column")
    if len(set(map(len, table))) > 1:
        i = next(i for i, row in enumerate(table) if len(row) != width)
        raise InputError(where(i), f" has {len(table[i])} columns, but ", where(0), f" has {width}")
    return list(map(tuple, table))


def as_points(
    points: Points, name: str = "points", where: Where = row_at, like: Header | None = None
) -> list[Point]:
    """Tuples of finite floats, all of one length, and with the columns of `like` if given.

    >>> as_points([[1, 2], (3.5, True)])
    [(1.0, 2.0), (3.5, 1.0)]
    """
    rows = as_rows(points, name, where)
    header = Header.of(points, len(rows[0]))
    header.check(like, name)
    types = set(map(type, chain.from_iterable(rows)))
    with suppress(TypeError, ValueError, OverflowError):  # one quick call clears a whole row
        if all(map(_is_real, types)) and all(map(limits.coordinate.__ge__, starmap(hypot, rows))):
            return rows if types == {float} else [tuple(map(float, row)) for row in rows]
    columns = list(starmap(column_at, enumerate(header.names or range(header.width))))
    return [
        tuple(as_number(cell, where(i), ", ", column) for cell, column in zip(row, columns))
        for i, row in enumerate(rows)
    ]


def as_number(value: Any, *name: str | Place) -> float:
    """One finite float, small enough to square."""
    if type(value) is not float and is_foreign(value):
        value = to_python(value, "".join(map(str, name)))
    if is_missing(value):
        raise InputError(*name, f" is missing ({value!r}): fill it in, or leave it out")
    try:
        size = hypot(value)  # float() would accept text
    except OverflowError:
        size = inf
    except (TypeError, ValueError):
        raise InputError(*name, f" is {brief(value)}, which is not a number") from None
    if size > limits.coordinate:
        raise InputError(*name, f" is infinite or beyond {limits.coordinate:g}: use a larger unit")
    return float(value)


def as_squared(value: Any, name: str) -> float:
    """A finite float that may be a square, such as a variance, and so past a coordinate's limit."""
    in_range = isinstance(value, float) and abs(value) < 1e305
    return float(value) if in_range else as_number(value, name)


def as_covariance(matrix: Any, width: int, name: str) -> list[Point]:
    """A square of such numbers, with a row and a column for each column of the data."""
    rows = as_rows(matrix, name, (name + "[{}]").format)
    if not len(rows) == len(rows[0]) == width:
        raise InputError(f"{name} must be {width} by {width}")
    return [
        tuple(as_squared(x, f"{name}[{u}][{v}]") for v, x in enumerate(row))
        for u, row in enumerate(rows)
    ]


def as_weights(weights: Iterable[Any] | None, count: int, of: str) -> list[float]:
    """One weight for each row or column, none negative and not all 0. The default is all 1."""
    if weights is None:
        return [1.0] * count
    values = [as_number(w, f"weights[{i}]") for i, w in enumerate(as_column(weights, "weights"))]
    if len(values) != count:
        raise InputError(f"weights has {len(values)} values, but there are {count} {of}")
    if min(values) < 0:
        raise InputError(f"weights[{values.index(min(values))}] is negative")
    if not any(values):
        raise InputError("weights are all 0: at least one must be positive")
    return values


def by_column(given: Any, header: Header, name: str, default: Any) -> list[Any]:
    """One setting for each column: from a list, or from a dict by column name or else by index.

    >>> by_column({"kg": 3}, Header(2, ("cm", "kg")), "weights", 1)
    [1, 3]
    """
    if given is None:
        return [default] * header.width
    has_names = is_series(given) and cell_names(given) != tuple(range(len(given)))
    if not isinstance(given, Mapping) and not has_names:
        return as_column(given, name)
    settings, columns = dict(given), list(header.names or range(header.width))
    for key in settings:
        if key not in columns:
            raise InputError(f"{name} names {brief(key)}, but the columns are {brief(columns)}")
    return [settings.get(column, default) for column in columns]


def columns_of(rows: Sequence[Sequence[Any]]) -> list[Row]:
    """The same as list(zip(*rows)), which is slow when there are very many rows."""
    return [tuple(map(itemgetter(u), rows)) for u in range(len(rows[0]))]


def is_missing(value: Any) -> bool:
    """True for None and for anything that differs from itself: NaN, and pandas' NA and NaT."""
    try:
        return value is None or bool(value != value)
    except (TypeError, ArithmeticError):  # NA and signalling NaNs refuse to be compared
        return True
    except ValueError:  # an array
        return False


def _is_real(kind: type) -> bool:
    """True for a type of plain numbers. NumPy would pass its durations off as integers."""
    name = kind.__name__
    return name in ("float", "int", "Decimal") or (issubclass(kind, Real) and name != "timedelta64")


def _is_iterable(value: Any) -> bool:
    try:
        iter(value)
    except TypeError:
        return False
    return True
