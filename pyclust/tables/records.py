"""From text to records of cells, by the separator that makes the most lines equally wide."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ..core.errors import InputError
from .numerals import looks_numeric

SEPARATORS = ("\t", ";", "|", ",", " ")  # an earlier one wins a tie: 1,5;2,5 is two numbers
ONE_COLUMN = "\x1f"  # a separator that no line holds
SAMPLE = 300  # lines

# In a space-separated file, a comma can only be part of a number.
_STRAY_SEPARATOR = re.compile(r"[;|]|(?<![0-9]),|,(?![0-9])")


class Record(NamedTuple):
    """One row of the file."""

    line: int  # where it starts, counting from 1
    cells: list[str]

    def starts_with_hash(self) -> bool:
        """Does it start with a # that is not part of a spreadsheet's #N/A or #DIV/0!?"""
        return self.cells[0][:1] == "#" and not re.fullmatch(r"#N/A|#[A-Z/0]+[!?]", self.cells[0])


def split(text: str, separator: str, *, strict: bool = True) -> Iterator[Record]:
    """Every record that is not empty."""
    lines: Iterable[str] = io.StringIO(text, newline="")
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    start = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield Record(start, cells)
            start = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise InputError(f"line {start} has a stray or unclosed quote ({error})") from None


def find_separator(text: str) -> str:
    """The separator that makes a table of the most lines."""
    lines = list(islice(filter(str.strip, io.StringIO(text, newline="")), SAMPLE))
    sample = "".join(lines)
    scores = {separator: _table_lines(sample, separator) for separator in SEPARATORS}
    best = max(SEPARATORS, key=scores.__getitem__)
    return best if scores[best] else ONE_COLUMN


def common_width(records: Iterable[Record]) -> int:
    """The usual number of cells. Lines of one cell may be titles, so they are not counted."""
    widths = Counter(len(cells) for _, cells in records if len(cells) > 1)
    return max(widths, key=widths.__getitem__, default=1)


def _table_lines(sample: str, separator: str) -> int:
    """How many records have the common width; 0 if many after the first of them have one cell."""
    records = list(split(sample, separator, strict=False))
    records = [record for record in records if not record.starts_with_hash()] or records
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
    """Are the spaces inside cells? Yes, if the widths vary or "city" stands over "New York"."""
    numeric = any(map(looks_numeric, fitting[-1].cells))
    return len(fitting) < 0.8 * rows or (not numeric and len(records[0].cells) == 1)
