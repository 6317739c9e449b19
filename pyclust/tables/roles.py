"""Columns that name or annotate rows, and so say nothing about which rows are alike."""

import re
from itertools import pairwise

from .numerals import means_missing

_BEFORE = r"(?:.*[\W_])?"  # any words in front
_ID = re.compile(
    rf"(?i){_BEFORE}(id|uuid|guid|phone|zip|zip.?code|post(al)?.?code)"
    r"|id[\W_].*|#|unnamed: 0|编号|序号|(?-i:.*[a-z]I[Dd])"
)
_MAYBE_ID = re.compile(rf"(?i){_BEFORE}(no\.?|nr\.?|number|code|key)|row|index|idx|\w{{4,}}id")
_MEASURE = re.compile(
    r"(?i)(?<![a-z])(age|year|month|week|day|hour|minute|second|time|dose|size|depth|height|length"
    r"|weight|distance|temp|temperature|level|score|count|[xyt])s?(?![a-z])|[(\[]"  # or a unit
)
_FRACTION = re.compile(r"-?\d+[.,]0*[1-9]\d*")
_NOTES = re.compile(rf"(?i){_BEFORE}(comment|note|remark|description)s?")


def reason_to_set_aside(name: str, kind: str, column: list[str], place: str = "") -> str | None:
    """Why a column of this type should not be clustered on, or None.

    place is "index" for a first column with a blank heading, and "first" for another first
    column of a table that is large enough for a run of numbers there to be no accident.

    >>> reason_to_set_aside("CustomerID", "number", ["7", "3", "9"])
    'an identifier, by its name'
    """
    cells = [cell for cell in column if not means_missing(cell)]
    count, distinct = len(cells), len(set(cells))
    if count == 0:
        return "empty"
    if is_code(name, cells) and 2 * distinct > count:
        return "an identifier, by its name"
    if kind == "number" and all(map(str.isdecimal, cells)):
        numbered = _numbers_the_rows(name, list(map(float, cells)), place)
        return "an identifier: it numbers the rows" if numbered else None
    if kind != "text":
        return None
    spaces = sum(cell.count(" ") for cell in cells)
    sentences = spaces >= 3 * count and distinct > max(2, min(20, count / 2))
    if sentences or (_NOTES.fullmatch(name) and (spaces or count < len(column))):
        return "free text"
    most_levels = min(max(8, 0.8 * count), max(20, count / 2))
    if distinct == len(column) > 2 or distinct == count > 5 or distinct > most_levels:
        return "an identifier: its values seldom or never repeat"
    return None


def is_code(name: str, cells: list[str]) -> bool:
    """Does the name say that a column's numbers are labels, as store_id does? Fractions are not."""
    return bool(_ID.fullmatch(name)) and not any(map(_FRACTION.fullmatch, cells))


def _numbers_the_rows(name: str, numbers: list[float], place: str) -> bool:
    count, distinct = len(numbers), len(set(numbers)) == len(numbers)
    steps = sum(b - a == 1 for a, b in pairwise(numbers))
    if place == "index":  # what pandas and R write, perhaps after filtering
        return distinct
    if _MAYBE_ID.fullmatch(name) and count > 2:  # "Sample Number" may start again for each site
        return steps > 0.6 * count or (distinct and count >= 10 and not name.lower().endswith("id"))
    counts_up = steps == count - 1 and numbers[0] in (0, 1, 101, 1001, 10001)
    return place == "first" and counts_up and not _MEASURE.search(name)
