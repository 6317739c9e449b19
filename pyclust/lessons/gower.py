"""Gower's dissimilarity, for rows that mix numbers, ranks, categories and missing values.

Let each column give a dissimilarity from 0 (alike) to 1 (as different as can be), and take the
weighted mean over the columns that have one:

    d(x, y) = sum of w_u * d_u / sum of w_u        over the columns u that can be compared

    d_u = 0 if equal, else 1                       for categories
    d_u = |x_u - y_u| / (max - min of column u)    for numbers, and ranks turned into numbers

A column cannot be compared if either value is missing, or if it is asymmetric and both rows lack
the trait. Dividing by the range takes the units away, so there is nothing to scale first.

>>> rows = a, b, c = (1, "x"), (2, None), (5, "x")
>>> gower(rows, a, b), gower(rows, a, c), gower(rows, b, c)
(0.25, 0.5, 0.75)

With missing values it is not a metric, since different pairs are judged on different columns.

Cost: one pass over the table for the ranges, then one over the columns for each pair.
Conventions: a constant column adds 0 and counts. Two rows that fill in no column in common are an
error. In a new row, an unseen category is a mismatch and a number out of range is not clipped.
Source: Gower (1971); Han, Kamber and Pei, section 2.4.6.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

Row = Sequence[Any]


@dataclass(frozen=True)
class Column:
    range: float | None  # None for categories
    weight: float = 1.0
    asymmetric: bool = False  # if so, 0 means that the trait is absent


def column_of(values: Sequence[Any]) -> Column:
    """Words are categories, and numbers have a range."""
    known = [value for value in values if value is not None]
    if any(isinstance(value, str) for value in known):
        return Column(None)
    return Column(max(known, default=0) - min(known, default=0))


def gower(rows: Sequence[Row], x: Row, y: Row, columns: Sequence[Column] = ()) -> float:
    """d(x, y), with the ranges of the rows. Pass `columns` to give ranges and weights yourself."""
    total = total_weight = 0.0
    both_known = False
    for a, b, column in zip(x, y, columns or [column_of(values) for values in zip(*rows)]):
        if a is None or b is None:
            continue
        both_known = True
        if column.asymmetric and a == b == 0:
            continue
        if column.range is None:
            total += column.weight * (a != b)
        elif column.range > 0:
            total += column.weight * (abs(a - b) / column.range)
        total_weight += column.weight
    if not both_known:
        raise ValueError("the rows fill in no column in common")
    return total / total_weight if total_weight else 0.0
