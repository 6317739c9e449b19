"""Gower's formula from one row to many, several times faster.

Python spends its time stepping through loops, not on arithmetic. So we make each step do more.

Categories. Give each column a field of bits in one integer, with a spare bit on top. XOR two
rows, and a field is 0 just where they match. Add 0111... to every field, and it carries into its
spare bit unless it was 0. Counting the spare bits counts all the mismatches at once:

    x ^ y     0 000   0 101   0 001
    + fill    0 111   1 100   1 000      two mismatches

Numbers. They go three columns to a step.

A row with a missing value or an unseen category does not fit this scheme. It is packed as NaN,
which spoils every sum that it enters, and those pairs go to the lesson's formula. So do all pairs
if there are weights or asymmetric columns. The answers are the same to the last bit.
"""

from collections.abc import Callable, Sequence
from math import inf, isnan, nan
from operator import itemgetter
from typing import Any

from ..core.checks import Row
from ..lessons.gower import Column

Packed = tuple[Any, ...]  # the row for the lesson, the categories' bits, then triples of numbers


class Packer:
    """The layout of packed rows, for columns that list the categories first."""

    def __init__(
        self, columns: list[Column], most_levels: int, plain: Callable[[Packed, Packed], float]
    ) -> None:
        self.plain, self.count = plain, float(len(columns))
        self.fits = all(column.weight == 1 and not column.asymmetric for column in columns)
        spans = [c.range or inf for c in columns if c.range is not None]  # a constant one adds 0
        self.spans, self.categories = _triples(spans, pad=1.0), len(columns) - len(spans)
        width = (most_levels - 1).bit_length()  # the smaller the integers, the faster
        self.shifts = [i * (width + 1) for i in range(self.categories)]
        self.fill = sum((2**width - 1) << shift for shift in self.shifts)
        self.spares = sum(2**width << shift for shift in self.shifts)
        self.as_float = [float(mismatches) for mismatches in range(self.categories + 1)]

    def pack(self, codes: Row) -> Packed:
        """The categories' bits, and the numbers in triples."""
        levels, numbers = codes[: self.categories], list(codes[self.categories :])
        if None in numbers or not all(type(level) is int for level in levels):
            return (0, *_triples([nan] * len(numbers), pad=nan))
        bits = sum([level << shift for level, shift in zip(levels, self.shifts)])
        return (bits, *_triples(numbers, pad=0.0))

    def distances(self, x: Packed, others: Sequence[Packed]) -> list[float]:
        """Equal to [plain(x, y) for y in others]."""
        if not self.fits or isnan(x[2][0]):
            return [self.plain(x, y) for y in others]
        bits, fill, spares, count = x[1], self.fill, self.spares, self.count
        as_float = self.as_float  # Python adds two floats faster than an integer and a float
        totals = [as_float[(((bits ^ y[1]) + fill) & spares).bit_count()] for y in others]
        for place, (span_a, span_b, span_c) in enumerate(self.spans, 2):
            a, b, c = x[place]
            totals = [
                total
                + (a - p if a > p else p - a) / span_a  # faster than a call of abs
                + (b - q if b > q else q - b) / span_b
                + (c - r if c > r else r - c) / span_c
                for total, (p, q, r) in zip(totals, map(itemgetter(place), others))
            ]
        if isnan(sum(totals)):
            return [self.plain(x, y) if isnan(t) else t / count for t, y in zip(totals, others)]
        return [total / count for total in totals]


def _triples(values: list[float], pad: float) -> list[tuple[float, ...]]:
    """The values in threes, the last filled up with `pad`. There is always at least one."""
    padded = [*values, pad, pad, pad]
    return [tuple(padded[i : i + 3]) for i in range(0, max(len(values), 1), 3)]
