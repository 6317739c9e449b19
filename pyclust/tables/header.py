"""Is a table's first row a header? And what are its columns called?"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from .dates import looks_like_date
from .numerals import looks_numeric, means_missing, unit_of
from .records import SAMPLE, Record


def is_header(table: list[Record]) -> bool | None:
    """Is the first row a header? None means that the rows do not show it."""
    first = [cell.strip() for cell in table[0].cells]
    if len(table) == 1:
        return not any(map(is_value, first))
    columns = list(zip(*(record.cells for record in table[1:SAMPLE])))
    numeric = [(top, column) for top, column in zip(first, columns) if holds_values(column)]
    if known := [(top, column) for top, column in numeric if not means_missing(top)]:
        return _over_numbers(known, first[0])
    verdict = _over_words(first, columns)
    return None if verdict and numeric and first[0] else verdict  # Oslo,NA may well be a row


def _over_numbers(columns: list[tuple[str, tuple[str, ...]]], corner: str) -> bool | None:
    """Decide from the first row's cells above numeric columns."""
    numbers = [top for top, column in columns if _is_like(top, column)]
    words = [top for top, _ in columns if top not in numbers]
    below = [x.strip() for top, column in columns if top in numbers for x in column]
    if not numbers:  # x,y
        return True
    if all(map(_is_year, numbers)) and not any(map(_is_year, below[:1] + below[-1:])):
        return True if words or (numbers[1:] and corner not in numbers) else None  # land,1990,2000
    if _evenly_spaced(numbers) and 2 * sum(map(str.isdecimal, below)) < len(below):
        return True if words or not corner else None  # id,400,450,500 over fractions
    if not corner and numbers == [str(i) for i in range(max(len(numbers), 2))]:
        return True  # pandas numbers its columns, beside a blank for the index
    if len(words) > len(numbers) or (len(words) == len(numbers) and words[0].isalpha()):
        return True  # x,y,2
    return None if len(words) == len(numbers) > 1 else False  # a lone word is a typo: 1.2x,3,4


def _over_words(first: list[str], columns: list[tuple[str, ...]]) -> bool | None:
    """Decide with no numbers to go by: a category recurs in its column, but a heading does not."""
    counts = [Counter(map(str.strip, column)) for column in columns]
    repeated = sum(bool(top) and top in count for top, count in zip(first, counts))
    if repeated:
        return False if 2 * repeated >= len(first) else None
    lone = [[word for word, times in count.items() if times == 1] for count in counts]
    second_too = all(words == [xs[0].strip()] for words, xs in zip(lone, columns))
    return None if second_too and len(first) > 1 and len(columns[0]) > 8 else True  # a title?


def names_from(header: Sequence[str], row: Sequence[str]) -> list[str]:
    """Distinct names, made up where the header is blank or repeats itself."""
    names: dict[str, None] = {}
    first = header[0] if row[0].startswith("#") else re.sub(r"^# ?(?=\w)", "", header[0])  # "# x,y"
    for u, cell in enumerate([first, *header[1:]], 1):
        name = " ".join(cell.split()) or f"column {u}"
        while name in names:
            name = f"{name} ({u})"
        names[name] = None
    return list(names)


def is_value(cell: str) -> bool:
    """Is this a number or a date?"""
    return looks_numeric(cell) or looks_like_date(cell)


def holds_values(column: Sequence[str]) -> bool:
    """Are most of the first cells numbers or dates?"""
    known = [cell for cell in column if not means_missing(cell)][:40]
    return bool(known) and 2 * sum(map(is_value, known)) >= len(known)


def _is_like(top: str, column: Sequence[str]) -> bool:
    """Could it be one of the column's values? Not 100m or 2024-01 over plain numbers."""
    if not looks_numeric(top):
        return looks_like_date(top) and any(map(looks_like_date, column))
    return not unit_of(top).isalpha() or any(map(unit_of, column))


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(19|20)\d\d", cell))


def _evenly_spaced(cells: list[str]) -> bool:
    """Are these three or more whole numbers that rise in equal steps?"""
    if len(cells) < 3 or not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(cells)}
    return len(steps) == 1 and min(steps) > 0
