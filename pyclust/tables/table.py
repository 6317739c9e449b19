"""read_table: a CSV or TSV file as rows that the methods accept."""

from collections.abc import Iterable
from itertools import compress
from typing import Any, NamedTuple

from ..core.errors import InputError, brief
from ..core.files import FilePath
from .columns import Columns
from .sheet import read_sheet


class Table(NamedTuple):
    """The columns' names, and the rows."""

    columns: list[str]
    rows: list[list[Any]]


def read_table(
    path: FilePath,
    *,
    ignore: Iterable[str] = (),
    encoding: str = "utf-8",
    skip_rows: int = 0,
    separator: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    dates: str | None = None,
) -> Table:
    """Read a table. Numbers become floats, dates days since 1970, and missing values None.

    Empty rows, the first `skip_rows` lines and the columns in `ignore` are left out. The last four
    options are needed only for a file that can be read in two ways, and the error then says which:
    `header` is True or False, `decimal` is "." or ",", and `dates` is "dmy", "mdy" or "ymd".
    """
    if not isinstance(ignore, Iterable):
        raise InputError(f"ignore must be a list of column names, not {brief(ignore)}")
    columns = Columns(read_sheet(path, encoding, separator, header, skip_rows), decimal, dates)
    listed = [ignore] if isinstance(ignore, str) else ignore
    ignored = {columns.find(str(name)) for name in listed}
    if not (names := [name for name in columns.sheet.names if name not in ignored]):
        raise InputError("ignore leaves no column")
    values, filled = [columns.parse(name).values for name in names], columns.filled
    del columns  # frees the cells' text before the rows are built
    return Table(names, list(map(list, compress(zip(*values), filled))))
