"""The spellings of a number, and of a missing value."""

import re
from decimal import Decimal

MISSING = frozenset(
    r"|na|n/a|n.a.|#n/a|<na>|nan|nat|null|\n|none|missing|?|.|..|-|--|–|—".split("|")  # noqa: SIM905
)


def _spelling(decimal: str, grouping: str) -> re.Pattern[str]:
    mark, gap = re.escape(decimal), f"[{grouping} '’_\u00a0\u202f]"
    whole = rf"[1-9]\d{{0,2}}(?:{gap}\d\d)*(?:{gap}\d{{3}})+|\d+"
    digits = rf"(?:(?:{whole})(?:{mark}\d*)?|{mark}\d+)(?:[eE][-+]?\d+)?|(?i:inf(?:inity)?)"
    money = r"(?:\s*[$€£¥₹]\s*)?"
    return re.compile(rf"(\()?{money}([-+−])?{money}({digits})\s*(%)?{money}(?(1)\))")


SPELLINGS = {".": _spelling(".", ","), ",": _spelling(",", ".")}  # by decimal mark


_WITH_UNIT = re.compile(r"(.*\d) ?([^\W\d_]{1,4}(?:/[^\W\d_]{1,3})?|°[CF]?)")


def shared_unit(cells: set[str]) -> str:
    """The unit that follows a number in every cell, as in "50.5 kg", or ""."""
    units = set()
    for cell in cells:
        if not (match := _WITH_UNIT.fullmatch(cell)) or not looks_numeric(match[1]):
            return ""
        units.add(match[2])
    return units.pop() if len(units) == 1 and len(cells) > 2 else ""


def means_missing(cell: str) -> bool:
    """Is this one of the usual ways to write "no value"?"""
    return cell.strip().lower() in MISSING


def looks_numeric(cell: str) -> bool:
    """Is this a number, with either decimal mark?"""
    return any(spelling.fullmatch(cell.strip()) for spelling in SPELLINGS.values())


def parse_number(cell: str, decimal: str) -> float | None:
    """The number, or None if the cell is not one with this decimal mark.

    >>> parse_number("1.234,5 €", ","), parse_number("(12%)", "."), parse_number("1,5", ".")
    (1234.5, -0.12, None)
    """
    if not (match := SPELLINGS[decimal].fullmatch(cell)):
        return None
    bracket, sign, digits, percent = match.groups()
    plain = re.sub(rf"[^\w+{decimal}-]|_", "", digits).replace(",", ".")
    size = float(plain)
    if percent and 0 < size < 1e300:
        size = float(Decimal(plain) / 100)
    return -size if bracket or sign in ("-", "−") else size


def decimal_marks_proved(cells: set[str]) -> set[str]:
    """The decimal marks that some cell proves. 1,5 proves a comma, but 1,500 proves nothing."""
    return {
        mark
        for mark, other in (".,", ",.")
        if any(
            SPELLINGS[mark].fullmatch(cell) and not SPELLINGS[other].fullmatch(cell)
            for cell in cells
            if mark in cell
        )
    }
