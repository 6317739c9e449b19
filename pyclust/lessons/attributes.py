"""The kinds of attribute, and what a difference means for each.

    kind         example              what can be said of two values
    nominal      colour               equal or not
    binary       smoker               equal or not, and there are two states
    asymmetric   a positive test      the same, but two absences say nothing
    ordinal      fair, good, best     which is higher
    interval     temperature, a date  how far apart
    ratio        a bacterial count    how many times larger

The first three are compared by matching, or turned into a 0/1 column for each state. The last
three are placed on a line and subtracted: an ordinal's rank r among M levels goes to
(r - 1) / (M - 1), and a ratio to its logarithm or its rank.

>>> ordinal_scores(["fair", "good", "best"])
{'fair': 0.0, 'good': 0.5, 'best': 1.0}
>>> one_hot("red", ["blue", "green", "red"]), rank(505, [1, 10, 1000])
((0, 0, 1), 1.5)

Conventions: an ordinal is not stretched again when its end levels do not occur.
Source: Han and Kamber (2nd edition), sections 7.2.1 to 7.2.3.
"""

from bisect import bisect_left
from collections.abc import Hashable, Sequence
from math import log, log1p


def one_hot(value: object, states: Sequence[object]) -> tuple[int, ...]:
    """1 for the value's own state, and 0 for each other."""
    return tuple([int(value == state) for state in states])


def ordinal_scores(levels: Sequence[Hashable]) -> dict[Hashable, float]:
    """The place of each level, given the levels from low to high."""
    return {level: (r - 1) / max(len(levels) - 1, 1) for r, level in enumerate(levels, 1)}


def logarithm(x: float, least: float) -> float:
    """log(x / the column's least value), which log1p keeps precise where the two are close."""
    return log1p((x - least) / least) if least / 2 < x < 2 * least else log(x) - log(least)


def rank(x: float, known: Sequence[float]) -> float:
    """The rank, from 0, among sorted distinct values. A new value falls between two ranks."""
    above = bisect_left(known, x, 1, len(known) - 1)
    return above - (known[above] - x) / (known[above] - known[above - 1])
