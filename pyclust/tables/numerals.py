"""The spellings of a number, with its unit or currency, and of a missing value."""

import re
from collections.abc import Iterable
from decimal import Decimal

MISSING = frozenset(
    r"|na|n/a|n.a.|#n/a|<na>|nan|nat|null|\n|none|missing|?|.|..|:|-|--|–|—".split("|")  # noqa: SIM905
)
CURRENCY = (
    r"[A-Z]{0,2}[$¢£¥฿\u20a0-\u20bf]|kr|zł|Kč|元|円"
    "|USD|EUR|GBP|JPY|CNY|CHF|INR|CAD|AUD|NZD|HKD|SGD|SEK|NOK|DKK|PLN|CZK|BRL|MXN|ZAR|KRW|RUB"
)

# Any short word may follow a number, but only these show that the cell is not a code such as 2B.
_KNOWN_UNIT = re.compile(
    rf" ?(|{CURRENCY}|%|°[CF]?|[kmcµμn]?[gm][23²³]?|K[Gg]|lbs?|oz|ft|in|mi|m[lLs]|min|sec|mph"
    r"|[kMG]?(Hz|Wh)|[kKMGT]B|[kM]W|k?cal|\w+/\w+|\*+)| [a-zLVWK]"
)


def _spelling(decimal: str, grouping: str) -> re.Pattern[str]:
    mark, gap, word = re.escape(decimal), f"[{grouping} '’]", r"[^\W\d_]{1,4}[23]?"
    whole = rf"[1-9]\d{{0,2}}(?:{gap}\d\d)*(?:{gap}\d{{3}})+|\d+"
    digits = rf"(?:(?:{whole})(?:{mark}\d*)?|{mark}\d+)(?:[eE][-+]?\d+)?|(?i:inf(?:inity)?)$"
    before, after = rf"((?:{CURRENCY}) ?)?", rf"( ?(?:{CURRENCY}|%|°[CF]?|\*+|{word}(/{word})?))?"
    return re.compile(rf"{before}(\()?([-+−])?{before}({digits}){after}(?(2)\))")


SPELLINGS = {".": _spelling(".", ","), ",": _spelling(",", ".")}  # by decimal mark


def _match(cell: str, marks: str = ".,") -> re.Match[str] | None:
    """The parts of a number. Each run of spaces becomes one first, so that none is searched."""
    text = " ".join(cell.split())
    return next(filter(None, (SPELLINGS[mark].fullmatch(text) for mark in marks)), None)


def means_missing(cell: str) -> bool:
    """Is this one of the usual ways to write "no value"?"""
    return cell.strip().lower() in MISSING


def looks_numeric(cell: str) -> bool:
    """Is this a number, with either decimal mark? 2 kg and 2.5B are, but 2B is a code."""
    if not (match := _match(cell)):
        return False
    return bool(_KNOWN_UNIT.fullmatch(match[6] or "") or re.search(r"[.,]\d", match[5]))


def unit_of(cell: str) -> str:
    """The unit, currency or per cent sign of a number, or "" if there is none."""
    match = _match(cell)
    return "".join(map(str.strip, filter(None, match.group(1, 4, 6)))) if match else ""


def parse_number(cell: str, decimal: str) -> float | None:
    """The number, or None if the cell is not one with this decimal mark.

    >>> parse_number("1.234,5 €", ","), parse_number("(12%)", "."), parse_number("1,5", ".")
    (1234.5, -0.12, None)
    """
    if not (match := _match(cell, decimal)):
        return None
    _, bracket, sign, _, digits, unit, _ = match.groups("")
    plain = re.sub(rf"[^\w+{decimal}-]", "", digits).replace(",", ".")
    size = float(plain)
    if "%" in unit and 0 < size < 1e300:
        size = float(Decimal(plain).scaleb(-2))
    return -size if bracket or sign in ("-", "−") else size


def decimal_marks_proved(cells: Iterable[str]) -> set[str]:
    """The decimal marks that some cell proves. 1,5 proves a comma, but 1,500 proves nothing."""
    return {
        mark
        for mark, other in (".,", ",.")
        if any(_match(cell, mark) and not _match(cell, other) for cell in cells if mark in cell)
    }
