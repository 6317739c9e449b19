"""Centres and modes in a stored answer, where each number may be off by a share of itself.

>>> rtol_of_places([[10.0, 0.0]], 0.5, points=[[9.0, 0.0], [11.0, 0.0]])
0.05
>>> rounded_to([[1 / 3, 200 / 3]], error=0.005)
[[0.333, 66.667]]
"""

from decimal import Decimal
from math import inf

from ..float_means import FloatRows
from .task import rounded_up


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


def rounded_to(rows: FloatRows, error: float) -> list[list[float]]:
    """The numbers without their last digits, which could differ between platforms.

    No number changes by more than the error.
    """
    decimals = -Decimal.from_float(error).adjusted()
    return [[round(x, decimals) for x in row] for row in rows]
