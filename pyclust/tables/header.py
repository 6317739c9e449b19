"""Is a table's first row a header? And what are its columns called?"""

import re
from collections import Counter
from itertools import pairwise

from ..core.errors import InputError, brief
from .dates import looks_like_date
from .numerals import looks_numeric, means_missing
from .records import SAMPLE, Record


def has_header(table: list[Record]) -> bool:
    """Is the first row a header? If the rows do not show it, raise an error that asks the user."""
    first = [cell.strip() for cell in table[0].cells]
    if len(table) == 1:
        return not any(map(_is_value, first))
    columns = list(zip(*(record.cells for record in table[1:SAMPLE])))
    pairs = zip(first, columns)
    if numeric := [(top, xs) for top, xs in pairs if _holds_values(xs) and not means_missing(top)]:
        verdict = _over_numbers([top for top, _ in numeric], [xs for _, xs in numeric], first[0])
    else:
        verdict = _over_words(first, columns)
    if verdict is None:
        raise InputError(
            f"line {table[0].line}, {brief(first)}, could be a header or a row: "
            "pass --header yes or --header no"
        )
    return verdict


def _over_numbers(tops: list[str], columns: list[tuple[str, ...]], corner: str) -> bool | None:
    """Decide from the first row's cells above numeric columns. None means that it is unclear."""
    words = [top for top in tops if not _is_value(top)]
    numbers = [top for top in tops if _is_value(top)]
    below = [x.strip() for top, xs in zip(tops, columns) if top in numbers for x in xs]
    if not numbers:  # x,y
        return True
    if all(map(_is_year, numbers)) and not any(map(_is_year, below[:1] + below[-1:])):
        is_header = words or (len(numbers) > 1 and corner not in numbers)  # land,1990,2000
        return True if is_header else None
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


def names_from(header: list[str]) -> list[str]:
    """Distinct names, made up where the header is blank or repeats itself."""
    names: dict[str, None] = {}
    for u, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"column {u}"
        while name in names:
            name = f"{name} ({u})"
        names[name] = None
    return list(names)


def _is_value(cell: str) -> bool:
    return looks_numeric(cell) or looks_like_date(cell)


def _holds_values(column: tuple[str, ...]) -> bool:
    known = [cell for cell in column[:40] if not means_missing(cell)]
    return bool(known) and 2 * sum(map(_is_value, known)) >= len(known)


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(19|20)\d\d", cell))


def _evenly_spaced(cells: list[str]) -> bool:
    """Are these three or more whole numbers that rise in equal steps?"""
    if len(cells) < 3 or not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(cells)}
    return len(steps) == 1 and min(steps) > 0
