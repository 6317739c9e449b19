"""Which columns and rows of a file to use, and as what."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import compress
from shlex import quote
from typing import Any

from .. import Asymmetric, Binary, InputError, Interval, Nominal, Ordinal, Ratio
from ..core.checks import Row
from ..dissimilarity.kinds import Kind
from ..tables.categories import UNTICKED
from ..tables.columns import Column, Columns
from ..tables.roles import is_code, reason_to_set_aside
from ..tables.sheet import read_sheet
from .arguments import KINDS

YES = ("yes", "y", "true", "t", "positive", "p", "present", "+", "1", "1.0")


def open_columns(
    path: str, args: Namespace, expected: Sequence[str] = (), header: bool | None = None
) -> Columns:
    """A file, read with the options given, and failing those with what is known of its header."""
    separator = {"tab": "\t", "\\t": "\t", "space": " "}.get(args.separator, args.separator)
    header = args.header == "yes" if args.header else header
    sheet = read_sheet(path, args.encoding, separator, header, args.skip_rows, expected)
    return Columns(sheet, args.decimal, args.dates)


class Selection:
    """The used columns of a file, and those of its rows that hold enough of them."""

    def __init__(self, source: Columns, columns: list[Column], drop_gaps: bool) -> None:
        self.source, self.columns = source, columns
        self.names = [column.name for column in columns]
        table = list(zip(*(column.values for column in columns)))
        most = 0 if drop_gaps else len(columns) / 2
        self.why_left_out = "a cell is missing" if drop_gaps else "over half the cells are missing"
        self.kept = [i for i, row in enumerate(table) if row.count(None) <= most]
        self.rows: list[Row] = [table[i] for i in self.kept]
        if not self.rows:
            raise InputError(f"no row is left to cluster: in every one, {self.why_left_out}")

    def line(self, row: int) -> int:
        """Where in the file one of the kept rows is."""
        return self.source.sheet.lines[self.kept[row]]

    def classes(self, name: str) -> list[Any]:
        """Another column's text, for the kept rows."""
        values = self.source.parse(self.source.find(name), "text").values
        return [values[row] for row in self.kept]

    def spread(self, values: list[Any]) -> list[Any]:
        """From one value a kept row to one a row of the file, with None for the rest."""
        return list(map(dict(zip(self.kept, values)).get, range(len(self.source.sheet.lines))))


@contextmanager
def naming_lines(table: Selection) -> Iterator[None]:
    """The library's messages count from 0. A user with a file needs its lines and names."""
    try:
        yield
    except InputError as error:
        raise error.naming(
            row=lambda row: f"line {table.line(row)}",
            column=lambda u: f"column {table.names[u]!r}",
            link=lambda rows: ",".join(str(table.kept[row] + 1) for row in rows),
        ) from None


def choose(source: Columns, args: Namespace) -> tuple[list[Column], list[Kind], dict[str, str]]:
    """The columns to use, the kind of each, and why each other column is set aside."""
    asked = dict(_split_kind(source, text) for text in args.kind)
    named = listed_columns(source, args.columns)
    aside = dict.fromkeys(listed_columns(source, args.ignore), "--ignore")
    if args.reference:
        aside[source.find(args.reference)] = "the reference"
    names = [name for name in named or source.sheet.names if name not in aside]
    if not named and len(names) > 1:
        reasons = {name: _reason(source, name) for name in names if name not in asked}
        aside |= {name: reason for name, reason in reasons.items() if reason}
    if not (names := [name for name in names if name not in aside]):
        listed = "; ".join(f"{name}: {reason}" for name, reason in aside.items())
        raise InputError(f"no column is left to cluster on ({listed}): name some with --columns")
    pairs = [_column(source, name, asked.get(name), name in named) for name in names]
    return [column for column, _ in pairs], [kind for _, kind in pairs], aside


def listed_columns(source: Columns, lists: list[str]) -> list[str]:
    """The columns in options such as A,B. A name may itself hold a comma, if it is given alone."""
    names = (
        name for text in lists for name in ([text] if text in source.cells else text.split(","))
    )
    return list(dict.fromkeys(source.find(name) for name in names if name))


def _reason(source: Columns, name: str) -> str | None:
    sheet, place = source.sheet, ""
    cells = list(compress(source.cells[name], source.filled))
    if name == sheet.names[0] and sheet.header and not sheet.header[0].strip():
        place = "index"
    elif name == sheet.names[0] and len(cells) >= 15 and len(sheet.names) > 2:
        place = "first"
    return reason_to_set_aside(name, source.types[name], cells, place)


def _split_kind(source: Columns, text: str) -> tuple[str, str]:
    name, equals, kind = text.rpartition("=")
    if not equals:
        raise InputError(f"--kind takes COLUMN=KIND, such as size=ordinal:S,M,L, not {text!r}")
    return source.find(name), kind


def _column(source: Columns, name: str, asked: str | None, named: bool) -> tuple[Column, Kind]:
    """One column's values, and its kind: as asked, or by its type."""
    own = source.types[name]
    if asked is None:
        is_label = own == "text" or (not named and is_code(name, source.cells[name]))
        asked = "nominal" if is_label else "interval"
    word, _, detail = asked.partition(":")
    word = word.strip().lower()
    if word in ("interval", "ratio"):
        kind = Interval() if word == "interval" else Ratio(detail or "log")
        return source.parse(name, "date" if own == "date" else "number"), kind
    ranked = word == "ordinal" and not detail  # by value; listed levels are matched as written
    column = source.parse(name, None if ranked else "text")
    return column, _category_kind(column, word, detail)


def _category_kind(column: Column, word: str, detail: str) -> Kind:
    values, listed = set(column.values) - {None}, set(map(str.strip, detail.split(",")))
    spelled = {str(value).casefold(): value for value in values - listed}

    def level(text: str) -> Any:
        """A level as the column spells it, whatever the letter case."""
        text = text.strip()
        return text if text in values else spelled.get(text.casefold(), text)

    if word == "ordinal" and not detail and column.type == "text":
        example = quote(f"{column.name}=ordinal:LOW,MIDDLE,HIGH")
        raise InputError(f"words have no order of their own, so list them: --kind {example}")
    if word == "ordinal":
        return Ordinal(list(map(level, detail.split(","))) if detail else None)
    if word == "asymmetric":
        usual = next((spelled[yes] for yes in YES if yes in spelled), 1)
        usual = min(values - {UNTICKED}, default=usual) if UNTICKED in values else usual
        return Asymmetric(level(detail) if detail else usual)
    if word in ("nominal", "binary"):
        return Nominal() if word == "nominal" else Binary()
    raise InputError(f"the kind of {column.name!r} must be {KINDS}, not {word!r}")
