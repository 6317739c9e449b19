"""What --output writes: the table as it was read, with its labels."""

import csv
import io

from ..tables.numerals import looks_numeric
from ..tables.records import FORMULA, ONE_COLUMN
from ..tables.sheet import BOM
from .selection import Selection


def as_csv(table: Selection, labels: list[int]) -> bytes:
    """Every row as it was read, with its label in a last column. A row set aside has none."""
    sheet, heading = table.source.sheet, "cluster"
    while heading in map(str.casefold, sheet.names):
        heading += "_new"
    text = io.StringIO()
    writer = csv.writer(
        text, delimiter="," if sheet.separator in (" ", ONE_COLUMN) else sheet.separator
    )
    if sheet.header:
        writer.writerow([*map(_inert, sheet.header), heading])
    for record, label in zip(sheet.records, table.spread(labels)):
        writer.writerow([*map(_inert, record.cells), label])
    return (BOM * sheet.bom + text.getvalue()).encode()


def _inert(cell: str) -> str:
    """A spreadsheet runs text that starts with = + - or @. A leading quote keeps it text."""
    risky = FORMULA.match(cell) and cell.strip("-+ ") and not looks_numeric(cell)
    return "'" + cell if risky else cell
