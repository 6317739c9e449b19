"""Axes: from data values to pixels, with ticks at round numbers."""

from collections.abc import Iterable, Sequence
from decimal import Context, Decimal, localcontext
from math import ceil, floor, ulp
from typing import NamedTuple

from .svg import element, line, text, text_width

GRID = "#e8e8e8"


class Axis(NamedTuple):
    """A range of values, its title, and its ticks with their labels."""

    low: float
    high: float
    title: str
    ticks: Sequence[tuple[float, str]] = ()

    def fraction(self, value: float) -> float:
        """How far along the axis the value lies, from 0 to 1."""
        return (value - self.low) / (self.high - self.low)


def axis(
    values: Iterable[float],
    title: str,
    *,
    pad: float = 0.05,
    whole: bool = False,
    from_zero: bool = False,
    most: int = 8,
) -> Axis:
    """An axis that spans the values, with a margin. `whole` keeps ticks to whole numbers.

    >>> [label for _, label in axis([0.24, 0.77], "density").ticks]
    ['0.3', '0.4', '0.5', '0.6', '0.7']
    """
    ordered = sorted(values)
    low, high = ordered[0], ordered[-1]
    margin = max(pad * (high - low), 4 * ulp(high)) if high > low else abs(high) / 10 or 1.0
    low, high = 0.0 if from_zero else low - margin, high + margin
    ticks = _ticks(low, high, most, whole)
    if any(len(label) > 8 for _, label in ticks):  # timestamps need room
        ticks = _ticks(low, high, most * 5 // 8, whole)
    return Axis(low, high, title, ticks)


def _ticks(low: float, high: float, most: int, whole: bool) -> list[tuple[float, str]]:
    """Multiples of 1, 2 or 5 times a power of ten. Decimals keep the tick labels round."""
    with localcontext(Context(prec=28, traps=[])):  # not the caller's
        least = max(Decimal(high - low) / most, Decimal(whole))
        steps = (Decimal(m).scaleb(least.adjusted()) for m in (1, 2, 5, 10))
        step = next(s for s in steps if s >= least).normalize()
        first, last = ceil(Decimal(low) / step), floor(Decimal(high) / step)
        values = [i * step for i in range(first, last + 1)]
        style = "f" if -6 < step.adjusted() < 9 else "e"
        return [(float(value), format(value, style) if value else "0") for value in values]


class Frame:
    """The rectangle between two axes, placed so that the tick labels fit to its left."""

    def __init__(self, x_axis: Axis, y_axis: Axis, width: float = 560, height: float = 400) -> None:
        self.x_axis, self.y_axis = x_axis, y_axis
        self.left = 40 + max((text_width(label) for _, label in y_axis.ticks), default=0)
        self.right, self.top, self.bottom = self.left + width, 16.0, 16.0 + height
        self.bottom_margin = 50.0

    def at(self, x: float, y: float) -> tuple[float, float]:
        """The pixel for a pair of values."""
        across = self.x_axis.fraction(x) * (self.right - self.left)
        up = self.y_axis.fraction(y) * (self.bottom - self.top)
        return self.left + across, self.bottom - up

    def level_line(self, y: float) -> str:
        """A dashed horizontal line across the frame, at the value y."""
        ends = [self.at(self.x_axis.low, y), self.at(self.x_axis.high, y)]
        return line(ends, stroke_dasharray="6 4")

    def parts(self) -> list[str]:
        """The grid, the border, the tick labels and the titles."""
        parts = []
        for value, label in self.x_axis.ticks:
            x, _ = self.at(value, self.y_axis.low)
            parts.append(line([(x, self.top), (x, self.bottom + 4)], GRID))
            parts.append(text(x, self.bottom + 14, label, "middle"))
        for value, label in self.y_axis.ticks:
            _, y = self.at(self.x_axis.low, value)
            parts.append(line([(self.left - 4, y), (self.right, y)], GRID))
            parts.append(text(self.left - 7, y, label, "end"))
        size = {"width": self.right - self.left, "height": self.bottom - self.top}
        rotation = f"translate(16 {(self.top + self.bottom) / 2}) rotate(-90)"
        border = element("rect", x=self.left, y=self.top, **size, fill="none", stroke="#888888")
        x_title = text((self.left + self.right) / 2, self.bottom + 34, self.x_axis.title, "middle")
        y_title = text(
            0, 0, self.y_axis.title, "middle", transform=rotation, **{"class": "y-title"}
        )
        return [*parts, border, x_title, y_title]
