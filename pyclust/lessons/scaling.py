"""Putting columns on one scale.

Distances add up gaps across columns, so the column with the smallest unit wins: weight in grams
drowns height in metres. Scaling takes the units away. Each value becomes

    z = (x - center) / spread

    method    center    spread
    "mad"     mean      mean of |x - mean|
    "std"     mean      sqrt(mean of (x - mean)^2)
    "range"   minimum   maximum - minimum

The mean absolute deviation is the default because it does not square. An outlier inflates it
less than it inflates the other two, and so still stands out after scaling.

>>> standardize([(1.5, 50_000), (2.0, 90_000)])
[(-1.0, -1.0), (1.0, 1.0)]

Near a timestamp such as 1,700,000,000, floats are 2e-7 apart, so a mean can be stored no more
finely than that. We therefore also take off the remainder: the part of the true mean that the
float could not hold. Sums use math.fsum, which rounds once, so the order of the rows is no matter.

Cost: a few passes over the table.
Conventions: "std" divides by n. A constant column becomes all 0.
Source: Han and Kamber (2nd edition), section 7.2.1.
"""

from collections.abc import Sequence
from math import fsum, hypot, sqrt


def mean(values: Sequence[float]) -> float:
    """The mean. That of equal values is exactly that value, which sum / n misses for 0.1."""
    if values[0] == values[-1] and values.count(values[0]) == len(values):
        return values[0]
    return fsum(values) / len(values)


def deviations(values: Sequence[float]) -> list[float]:
    """Each value less the true mean.

    >>> deviations([1e16, 1e16 + 2])
    [-1.0, 1.0]
    """
    rounded = mean(values)
    gaps = [x - rounded for x in values]
    remainder = mean(gaps)
    return [gap - remainder for gap in gaps]


def center_and_spread(column: Sequence[float], method: str) -> tuple[float, float]:
    """One row of the table above."""
    if method == "range":
        return min(column), max(column) - min(column)
    if method == "std":
        return mean(column), hypot(*deviations(column)) / sqrt(len(column))
    return mean(column), mean([abs(gap) for gap in deviations(column)])


def standardize(points: Sequence[Sequence[float]], method: str = "mad") -> list[tuple[float, ...]]:
    """The points, with z in place of each value."""
    scaled = []
    for column in zip(*points):
        center, spread = center_and_spread(column, method)
        gaps = [x - center for x in column] if method == "range" else deviations(column)
        scaled.append([gap / (spread or 1) for gap in gaps])
    return list(zip(*scaled))
