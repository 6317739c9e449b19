"""From text to records of cells, by the separator that makes the most lines equally wide."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import dropwhile, islice
from operator import itemgetter
from typing import NamedTuple

from ..core.errors import InputError
from .numerals import looks_numeric, unit_of

SEPARATORS = ("\t", ";", "|", ",", " ")  # an earlier one wins a tie: 1,5;2,5 is two numbers
ONE_COLUMN = "\x1f"  # a separator that no line holds
SAMPLE = 300  # lines
COMMENT = re.compile(r"#( \D|$)")  # but #1001 and #ff0000 may start rows

# In a space-separated file, a comma can only be part of a number.
_STRAY_SEPARATOR = re.compile(r"[;|]|(?<![0-9]),|,(?![0-9])")

# A spreadsheet runs text that starts like this, so it is written with a ' in front.
FORMULA = re.compile(r"'*(\s*[-+=@]|[\t\r])")


class Record(NamedTuple):
    """One row of the file."""

    line: int  # where it starts, counting from 1
    cells: tuple[str, ...]


def split(text: str, separator: str, skip: int = 0, *, strict: bool = True) -> list[Record]:
    """The records after the first `skip` lines. A blank line has none."""
    lines = _lines(text, skip)
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    shared = lru_cache(4096)(_unescaped if "'" in text else str)  # equal cells share their memory
    records, start, limit = [], skip + 1, csv.field_size_limit(2**31 - 1)
    try:
        for cells in reader:
            if cells:
                kept = map(shared if any(map(str.strip, cells)) else str.strip, cells)
                records.append(Record(start, tuple(kept)))
            start = skip + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {start} has a stray or unclosed quote ({error})") from None
    finally:
        csv.field_size_limit(limit)
    return records


def find_separator(text: str, skip: int) -> str:
    """The separator that makes a table of the most lines."""
    sample = "".join(islice(filter(str.strip, _lines(text, skip)), SAMPLE))
    scores = {separator: _table_lines(sample, separator) for separator in SEPARATORS}
    best = max(SEPARATORS, key=scores.__getitem__)
    return best if scores[best] else ONE_COLUMN


def common_width(records: list[Record]) -> int:
    """The usual number of cells. Lines of one cell may be titles, so they are not counted."""
    widths = Counter(len(cells) for _, cells in _less_comments(records) if len(cells) > 1)
    return max(widths, key=widths.__getitem__, default=1)


def _lines(text: str, skip: int) -> Iterator[str]:
    lines = re.finditer(r"[^\r\n]*(?:\r\n?|\n|\Z)", text)  # one at a time, to save memory
    return map(itemgetter(0), islice(lines, min(skip, len(text)), None))


def _unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def _less_comments(records: list[Record]) -> list[Record]:
    """Without the lines that look like comments, which have no say in the table's shape."""
    below = dropwhile(lambda record: record.cells[0].startswith("#"), records)
    rows = (record for record in below if len(record.cells) > 1 or record.cells[0][:1] != "#")
    return [record for record in rows if not COMMENT.match(record.cells[0])] or records


def _table_lines(sample: str, separator: str) -> int:
    """How many records have the common width; 0 if many after the first of them have one cell."""
    records = _less_comments([r for r in split(sample, separator, strict=False) if any(r.cells)])
    width = common_width(records)
    fitting = [record for record in records if len(record.cells) == width > 1]
    if separator == " ":
        fitting = [r for r in fitting if not any(map(_STRAY_SEPARATOR.search, r.cells))]
    if not fitting:
        return 0
    below = [len(record.cells) for record in records if record.line >= fitting[0].line]
    if separator == " " and _are_phrases(records, fitting, len(below)):
        return 0
    return len(fitting) if 2 * below.count(1) < len(below) else 0


def _are_phrases(records: list[Record], fitting: list[Record], rows: int) -> bool:
    """Are the spaces inside cells? Yes, if widths vary or one word heads "New York" or "5 kg"."""
    last = fitting[-1].cells
    is_one = not any(map(looks_numeric, last)) or bool(unit_of(" ".join(last)))
    return len(fitting) < 0.8 * rows or (is_one and len(records[0].cells) == 1)
