"""Dissimilarity of yes/no attributes, and of categories.

Line up two rows of 0s and 1s, and count the four things that can happen:

                y is 1    y is 0
    x is 1        a         b
    x is 0        c         d

If both states say as much (left- or right-handed), every match counts. If 1 is rare and 0 is the
norm (a positive test), two 0s are no evidence of likeness, and d is left out:

    symmetric     (b + c) / (a + b + c + d)
    asymmetric    (b + c) / (a + b + c)            1 minus Jaccard's coefficient

>>> jack, mary = (1, 0, 1, 0, 0, 0), (1, 0, 1, 0, 1, 0)
>>> binary_counts(jack, mary)
BinaryCounts(a=2, b=0, c=1, d=3)
>>> round(symmetric_binary(jack, mary), 2), round(asymmetric_binary(jack, mary), 2)
(0.17, 0.33)

All three dissimilarities here are metrics.

Cost: one pass over the columns.
Conventions: two rows of nothing but 0s are 0 apart.
Source: Han, Kamber and Pei, sections 2.4.2 and 2.4.3.
"""

from collections import Counter
from collections.abc import Sequence
from operator import ne
from typing import NamedTuple


class BinaryCounts(NamedTuple):
    a: int
    b: int
    c: int
    d: int


def binary_counts(x: Sequence[float], y: Sequence[float]) -> BinaryCounts:
    """How many columns are 1 in both rows, only in x, only in y, and in neither."""
    seen = Counter(zip(x, y))
    return BinaryCounts(seen[1, 1], seen[1, 0], seen[0, 1], seen[0, 0])


def symmetric_binary(x: Sequence[float], y: Sequence[float]) -> float:
    """The share of all columns that differ."""
    a, b, c, d = binary_counts(x, y)
    return (b + c) / (a + b + c + d)


def asymmetric_binary(x: Sequence[float], y: Sequence[float]) -> float:
    """The share that differ, among the columns that are 1 in either row."""
    a, b, c, _ = binary_counts(x, y)
    return (b + c) / (a + b + c) if b or c else 0.0


def simple_matching(x: Sequence[object], y: Sequence[object]) -> float:
    """The share of columns that differ, for categories with any number of states.

    >>> simple_matching(("red", "round"), ("red", "long"))
    0.5
    """
    return int(sum(map(ne, x, y))) / (len(x) or 1)
