"""Checks on the cells of mixed tables: quantities, categories and lists of levels."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from numbers import Number
from typing import Any

from .. import limits
from .checks import as_column, as_number, is_missing
from .containers import to_scalars
from .errors import InputError, Place, brief

EPOCH = datetime(1970, 1, 1)


def as_values(values: Iterable[Any], name: str = "values") -> list[Any]:
    """One column, with None for every missing value."""
    return as_cells(as_column(values, name), name)


def as_cells(cells: Sequence[Any], name: str | Place) -> list[Any]:
    """The same for a column that has been taken from checked rows."""
    return [None if is_missing(cell) else cell for cell in to_scalars(cells, name)]


def is_quantity(value: Any) -> bool:
    """True for a number or a date. True and False are categories."""
    return isinstance(value, Number | date | timedelta) and not isinstance(value, bool)


def as_quantity(value: Any) -> float:
    """A number, a duration in days, or a date as days since 1970. No time zone means UTC."""
    if type(value) is float and abs(value) <= limits.coordinate:
        return value
    if isinstance(value, datetime):
        since = value.replace(tzinfo=None) - EPOCH - (value.utcoffset() or timedelta())
        return since / timedelta(days=1)
    if isinstance(value, timedelta):
        return value / timedelta(days=1)
    if isinstance(value, date):
        return float((value - EPOCH.date()).days)
    return as_number(value, "the value")


def as_category(value: Any) -> Any:
    """A value that can be a dictionary key."""
    try:
        hash(value)
    except TypeError:
        raise InputError(f"{brief(value)} cannot be a category: use a string or number") from None
    return value


def levels_of(values: Iterable[Any], *, ordered: bool = False) -> list[Any]:
    """The distinct values, sorted. Unless their order matters, they may be of any types."""
    levels = list(dict.fromkeys(map(as_category, values)))
    try:
        return sorted(levels)
    except TypeError:
        if ordered:
            raise InputError(f"{brief(levels)} have no order: give the levels") from None
        return sorted(levels, key=repr)


def as_levels(levels: Iterable[Any]) -> list[Any]:
    """Levels as the user listed them, each once."""
    listed = as_column(levels, "levels")
    if len(levels_of(listed)) < len(listed):
        raise InputError(f"levels lists a value twice: {brief(listed)}")
    return listed
