"""Finding the table in a file: its header, its rows, and the titles and comments around them."""

import re
from itertools import product
from math import isclose
from typing import NamedTuple

from ..core.errors import InputError, brief
from .header import has_header, names_from
from .numerals import looks_numeric, parse_number
from .records import ONE_COLUMN, SEPARATORS, Record, common_width, find_separator, split
from .text import FilePath, read_text

BOM = "\ufeff"
_TOTAL = re.compile(r"(?i)\s*(grand )?totals?:?\s*")


class Sheet(NamedTuple):
    """The cells of a table, as text."""

    names: list[str]  # a distinct name for each column
    header: list[str] | None  # as written, if the file has one
    records: list[Record]
    skipped: list[int]  # the lines of titles, comments, repeated headers and totals
    separator: str
    bom: bool


def read_sheet(
    path: FilePath, encoding: str, separator: str | None = None, header: bool | None = None
) -> Sheet:
    """Read a file. The separator, and whether there is a header, are found unless given."""
    raw = read_text(path, encoding)
    text = re.sub(r"\Asep=.(?=[\r\n])", "", raw.removeprefix(BOM))  # a hint meant for Excel
    if separator not in (None, *SEPARATORS):
        raise InputError(f"separator must be one of {SEPARATORS}, not {brief(separator)}")
    mark = separator or find_separator(text)
    records = list(split(text, mark))
    titles, body = _below_titles(_without_comments(records), path)
    if not (headed := has_header(body) if header is None else header) and titles:
        headed = _header_above(titles[-1], body, mark, asked=bool(separator) or header is not None)
    top, written = body.pop(0) if headed else (0, None)
    body = [record for record in body if record.cells != written]
    if len(body) > 2 and _is_total(body):
        body.pop()
    if not body:
        raise InputError(f"{path} has no rows below its header")
    kept = {top, *(line for line, _ in body)}
    skipped = [line for line, _ in records if line not in kept]
    names = names_from(written or [""] * len(body[0].cells))
    return Sheet(names, written, body, skipped, mark, raw.startswith(BOM))


def _without_comments(records: list[Record]) -> list[Record]:
    """Drop the comments. Most lines that start with # are comments, but some are header or rows."""
    plain = [record for record in records if not record.starts_with_hash()]
    if len(plain) == len(records):
        return records
    width = common_width(plain[1:] or records)
    rows = [record for record in plain if len(record.cells) == width]
    numbered = len(rows) > 1 and all(looks_numeric(row.cells[0]) for row in rows[1:])
    top = rows[0].line if rows else 0
    with_hash = [record for record in records if record.starts_with_hash()]
    kept = [] if numbered else [record for record in with_hash if _is_row(record, width, top)]
    above = [record for record in with_hash if record.line < top]
    if above and above[-1] not in kept and (header := _as_header(above[-1], rows)):
        kept.append(header)
    return sorted(plain + kept)


def _is_row(record: Record, width: int, top: int) -> bool:
    """Is it a row, like #ff0000,255,0,0? It must fit the table, and be in it or hold numbers."""
    fits = len(record.cells) == width and bool(re.match(r"#\w", record.cells[0]))
    return fits and (record.line > top or any(map(looks_numeric, record.cells[1:])))


def _as_header(record: Record, rows: list[Record]) -> Record | None:
    """This line as the header, if # is a column's name or the rows below have no other header."""
    first, *rest = record.cells
    width = len(rows[0].cells)
    if first == "#" and len(record.cells) == width and looks_numeric(rows[0].cells[0]):
        return record
    names = rest if first == "#" else [first.lstrip("# "), *rest]
    fits = len(names) == width and all(names) and not any(map(looks_numeric, names))
    return Record(record.line, names) if fits and not has_header(rows) else None


def _below_titles(records: list[Record], path: FilePath) -> tuple[list[Record], list[Record]]:
    """The lines above the table, and the table, cut to the columns that hold anything."""
    if not records:
        raise InputError(f"{path} has no rows")
    width = common_width(records)
    widest = [cells for _, cells in records if len(cells) == width]
    while width > 1 and not any(cells[width - 1].strip() for cells in widest):
        width -= 1  # a separator at the end of every line

    def fits(cells: list[str]) -> bool:
        return len(cells) == width or (len(cells) > width and not "".join(cells[width:]).strip())

    start = next(i for i, (_, cells) in enumerate(records) if fits(cells))
    for line, cells in records[start:]:
        if not fits(cells):
            raise InputError(
                f"line {line} has {len(cells)} cell{'s' * (len(cells) > 1)}, "
                f"but the table has {width} columns: {brief(cells)}"
            )
    table = [Record(line, cells[:width]) for line, cells in records[start:]]
    padded = _padded_titles(table)
    return records[:start] + table[:padded], table[padded:]


def _padded_titles(table: list[Record]) -> int:
    """How many leading lines are titles that happen to have the table's width."""
    count = 0
    while count < len(table) - 1 and _may_be_title(table, count):
        count += 1
    if count and has_header(table[count:]):
        return count
    # With no header below, they could be rows with empty cells. Only a lone phrase is a title then.
    return count * all(" " in cells[0] and not any(cells[1:]) for _, cells in table[:count])


def _may_be_title(table: list[Record], i: int) -> bool:
    """A spreadsheet fills a title out with empty cells: "Sales,,," or "Saved:,today,,"."""
    cells = table[i].cells
    if looks_numeric(cells[0]):
        return False
    if len(cells) == 1:  # above one column of numbers, a title is text with more text below it
        over_words = not looks_numeric(table[i + 1].cells[0])
        return i < 3 and over_words and looks_numeric(table[-1].cells[0])
    filled = sum(map(bool, map(str.strip, cells)))
    return 2 * filled < len(cells) or (filled < min(3, len(cells)) and bool(cells[0]))


def _header_above(title: Record, body: list[Record], separator: str, asked: bool) -> bool:
    """A table with no header sits under a line of another width. Was that meant as its header?"""
    cells, width = [cell for cell in title.cells if cell.strip()], len(body[0].cells)
    firsts = [record.cells[0] for record in body]
    counted = firsts == [str(i + 1) for i in range(len(body))]
    labelled = len(set(firsts)) == len(firsts) and not any(map(looks_numeric, firsts))
    if len(cells) == width - 1 > 1 and (counted or labelled):  # R gives row names no heading
        body.insert(0, Record(title.line, ["", *cells]))
        return True
    if asked or separator == ONE_COLUMN:
        return False
    if separator == "," and width == 2 and all(record.cells[1].isdigit() for record in body):
        raise InputError(
            f"line {body[0].line}: {','.join(body[0].cells)} could be two columns, or one number "
            "with a decimal comma: pass --separator , for two, or --separator ';' for one"
        )
    if len(cells) > 1 and separator != " ":
        raise InputError(
            f"line {body[0].line} has {width} cells, but line {title.line} has {len(cells)}: "
            "mend the header, or pass --header no if that line is a title"
        )
    return False


def _is_total(body: list[Record]) -> bool:
    """Is the last row called Total, and does it hold the sum of some column?"""
    if not _TOTAL.fullmatch(body[-1].cells[0]):
        return False
    for column, mark in product(zip(*(record.cells for record in body)), ".,"):
        *parts, total = (parse_number(cell.strip(), mark) or 0.0 for cell in column)
        if total and isclose(total, sum(parts), rel_tol=0.01):
            return True
    return False
