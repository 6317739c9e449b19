"""Centres and modes in a stored answer, where each number may be off by a share of itself.

>>> rtol_of_places([[10.0, 0.0]], 0.5, points=[[9.0, 0.0], [11.0, 0.0]])
0.05
>>> rounded_for([[1 / 3]], rtol=0.05)
[[0.33333]]
"""

from decimal import Decimal
from math import inf

from ..float_means import FloatRows
from .task import rounded_up

SPARE_DIGITS = 3  # a stored number has this many more digits than its rtol needs


def rtol_of_places(places: FloatRows, error: float, points: FloatRows) -> float:
    """The least rtol that lets each coordinate of the places be off by `error`.

    A column in which all the points have 0 needs none, since its mean is exactly 0.
    """
    rtol = 0.0
    for coordinates, column in zip(zip(*places), zip(*points)):
        if any(column):
            smallest = min(map(abs, coordinates))
            rtol = max(rtol, error / smallest if smallest else inf)
    return rtol


def short_rtol(rtol: float) -> float:
    return rounded_up(Decimal.from_float(rtol))


def rounded_for(rows: FloatRows, rtol: float) -> list[list[float]]:
    """The numbers without their last digits, which could differ between platforms."""
    digits = SPARE_DIGITS - Decimal.from_float(rtol).adjusted()
    return [[float(f"{x:.{digits}g}") for x in row] for row in rows]
