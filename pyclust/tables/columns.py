"""From cells of text to values: each column's type, and its numbers, dates or categories.

A column takes the type of most of its cells. A cell of another type is then an error, since one
typo must not turn a column of numbers into categories.
"""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from itertools import product
from shlex import quote
from typing import Any, NamedTuple

from .. import limits
from ..core.checks import as_number, columns_of
from ..core.errors import InputError, brief
from ..core.options import as_choice
from .dates import ORDERS, looks_like_date, parse_date
from .numerals import MISSING, decimal_marks_proved, looks_numeric, parse_number, shared_unit
from .sheet import Sheet


class Column(NamedTuple):
    """One column's values, with None where one is missing."""

    name: str
    type: str  # "number", "date" or "text"
    values: list[Any]


class Columns:
    """The columns of a sheet. Each is parsed only on request, so an unused one cannot fail."""

    def __init__(
        self, sheet: Sheet, decimal: str | None, dates: str | None, like: "Columns | None" = None
    ) -> None:
        """`like` is a file read earlier. Ambiguous cells are read as its cells were."""
        self.sheet, self.like = sheet, like
        self.decimal = None if decimal is None else as_choice(decimal, "decimal", (".", ","))
        self.dates = None if dates is None else as_choice(dates, "dates", ORDERS)
        columns = zip(sheet.names, columns_of([record.cells for record in sheet.records]))
        self.cells = {name: list(map(str.strip, cells)) for name, cells in columns}
        self.known: dict[str, set[str]] = {}  # each column's distinct cells, less the missing ones
        for name, cells in self.cells.items():
            known = self.known[name] = {cell for cell in set(cells) if cell.lower() not in MISSING}
            if unit := shared_unit(known):
                bare = {cell: cell.removesuffix(unit).strip() for cell in known}
                self.known[name] = set(bare.values())
                self.cells[name] = [bare.get(cell, cell) for cell in cells]
        self.types = {name: self._type(name) for name in self.cells}
        self.date_orders: dict[str, str] = {}  # each date column's order, once it is known
        self.words: dict[str, dict[str, str]] = {}  # each text column's category for each cell

    def find(self, name: str) -> str:
        """The column that a user means, whatever the letter case."""
        if name in self.cells:
            return name
        loose = " ".join(str(name).split()).casefold()
        if len(matches := [own for own in self.cells if own.casefold() == loose]) != 1:
            raise InputError(f"there is no column {name!r}; the file has {', '.join(self.cells)}")
        return matches[0]

    def parse(self, name: str, as_type: str | None = None) -> Column:
        """The values of a column, as its own type or as the one given."""
        kind = as_type or self.types[name]
        values = {"number": self._numbers, "date": self._dates, "text": self._words}[kind](name)
        return Column(name, kind, list(map(values.get, self.cells[name])))

    def where(self, name: str, cell: str) -> str:
        """How a message names the first cell with this text."""
        return f"line {self.sheet.records[self.cells[name].index(cell)].line}, column {name!r}"

    def _type(self, name: str) -> str:
        cells = self.cells[name]
        known = [cell for cell in cells if cell in self.known[name]]
        sample = known[:: len(known) // 200 + 1]
        for kind, test in ("number", looks_numeric), ("date", looks_like_date):
            if sample and 2 * sum(map(test, sample)) >= len(sample):
                return kind
        return "text"

    def _numbers(self, name: str) -> dict[str, Any]:
        known, mark = self.known[name], self._decimal_mark(name)
        with suppress(ValueError):  # the usual case, quickly
            values = dict(zip(known, map(float, known))) if mark == "." else {}
            if values and all(map(limits.coordinate.__ge__, map(abs, values.values()))):
                return values
        values = self._parse_all(
            name, f"number like 1{mark}5", lambda cell: parse_number(cell, mark)
        )
        for cell, value in values.items():
            if abs(value) > limits.coordinate:
                as_number(value, self.where(name, cell))
        return values

    def _decimal_mark(self, name: str) -> str:
        """The decimal mark, going by this column, or else the others, or else the separator."""
        if self.decimal:
            return self.decimal
        if len(shown := decimal_marks_proved(self.known[name]) or self._marks_in_file) == 1:
            return min(shown)
        if self.like and self.like.sheet.separator == self.sheet.separator and not shown:
            return self.like._decimal_mark(self.like.find(name))
        usual, unusual = ",." if self.sheet.separator == ";" else ".,"
        if cell := next((x for x in self.cells[name] if unusual in x and looks_numeric(x)), None):
            raise InputError(
                f"{self.where(name, cell)}: the {unusual!r} in {cell} could mark decimals or "
                "thousands: correct the cell, or pass --decimal . or --decimal ,"
            )
        return usual

    @cached_property
    def _marks_in_file(self) -> set[str]:
        numeric = [self.known[name] for name, kind in self.types.items() if kind == "number"]
        return set().union(*map(decimal_marks_proved, numeric))

    def _dates(self, name: str) -> dict[str, Any]:
        readings = {
            order: {cell: parse_date(cell, order) for cell in self.known[name]}
            for order in ([self.dates] if self.dates else ORDERS)
        }
        faults = {order: list(days.values()).count(None) for order, days in readings.items()}
        orders = [order for order in faults if faults[order] == min(faults.values())]
        if self.like and (proved := self.like.date_orders.get(self.like.find(name))) in orders:
            orders = [str(proved)]
        days = self._parse_all(name, "date", readings[orders[0]].get)
        for cell, order in product(days, orders[1:]):
            if days[cell] != readings[order][cell]:
                raise InputError(
                    f"{self.where(name, cell)}: the date {cell} is ambiguous, since its day and "
                    f"month could be swapped: pass --dates {' or --dates '.join(orders)}"
                )
        self.date_orders[name] = orders[0]
        return days

    def _parse_all(self, name: str, what: str, parse: Callable[[str], Any]) -> dict[str, Any]:
        """The value of each distinct cell, every one of which must parse."""
        values = {x: parse(x) for x in dict.fromkeys(self.cells[name]) if x in self.known[name]}
        for cell, value in values.items():
            if value is None:
                raise InputError(
                    f"{self.where(name, cell)}: {brief(cell)} is not a {what}: correct it, leave "
                    f"the column out with --ignore, or pass --kind {quote(name + '=nominal')}"
                )
        return values

    def _words(self, name: str) -> dict[str, Any]:
        """Each cell's category. Spellings that differ only in letter case become the commonest."""
        counts = Counter(self.cells[name])
        earlier = self.like.words.get(self.like.find(name), {}) if self.like else {}
        words = [
            cell
            for cell, _ in counts.most_common()
            if cell in self.known[name]
            or (cell in earlier if self.like else self._is_category(name, cell))
        ]
        spellings = [*earlier.values(), *words]
        if any(re.fullmatch(r"[a-z][A-Z]\w?|([A-Z])(?!\1)(?i:\1)", word) for word in spellings):
            self.words[name] = dict(zip(words, words))  # in mW and MW, or Aa and AA, case counts
        else:
            usual = {word.casefold(): word for word in reversed(spellings)}
            self.words[name] = {word: usual[word.casefold()] for word in words}
        return self.words[name]

    def _is_category(self, name: str, word: str) -> bool:
        """Is a spelling of "missing" a category here? Not if a number or date column uses it."""
        others = self.known[name]
        plausible = (
            word.lower() == "none"  # none, mild, severe
            or (word == "-" and "+" in others)
            or (word == "NA" and all(re.fullmatch("[A-Z]{2}", word) for word in others))  # EU, NA
        )
        measured = (self.cells[other] for other, kind in self.types.items() if kind != "text")
        return plausible and bool(others) and not any(word in cells for cells in measured)
