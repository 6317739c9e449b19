"""Cosine and correlation: dissimilarities that compare shape and ignore size.

A long document and its summary use words in the same proportions, so their word counts point
the same way. The cosine of the angle between them says so, however different their lengths:

    cos(x, y) = x.y / (|x| |y|)

Correlation is the cosine after each vector has had its own mean taken off, so it also ignores
a common level. Two genes that rise and fall together are close. Spearman's correlation is that of
the ranks, so it asks only whether they rise together, and one wild value cannot sway it.

>>> cosine_distance((1, 2), (3, 6)), cosine_distance((1, 0), (0, 5))
(0.0, 1.0)
>>> correlation_distance((1, 2, 3), (10, 20, 30)), correlation_distance((1, 2, 3), (9, 8, 7))
(0.0, 2.0)
>>> ranks((70, 5, 70, 900)), spearman_distance((1, 2, 3), (1, 10, 1000))
([2.5, 1.0, 2.5, 4.0], 0.0)

None of these is a metric: unequal vectors can be 0 apart, and two turns of 45 degrees
(0.29 each) add up to less than one of 90 (1).

Cost: one pass over the columns, and for ranks a sort.
Conventions: a vector of zeros has no direction, and a constant one no correlation: both are errors.
Source: Han, Kamber and Pei, section 2.4.7.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import dist, fsum, hypot

Vector = Sequence[float]


def unit_vector(x: Vector) -> tuple[float, ...]:
    """x / |x|."""
    largest = max(map(abs, x))
    shape = [a / largest for a in x]  # parallel vectors now agree to the last bit
    length = hypot(*shape)
    return tuple([a / length for a in shape])


def centered(x: Vector) -> Vector:
    """x less its mean. The second pass takes off what rounding left, as it does on timestamps."""
    for _ in range(2):
        mean = fsum(x) / len(x)
        x = [a - mean for a in x]
    return x


def one_minus_cosine(u: Vector, v: Vector, minus_v: Vector) -> float:
    """Subtracting the cosine from 1 would lose small angles, so we measure two chords instead.

    For unit vectors, |u - v|^2 = 2 - 2 cos and |u + v|^2 = 2 + 2 cos.
    """
    near, far = dist(u, v) ** 2, dist(u, minus_v) ** 2
    return 2 * near / (near + far)


def cosine_distance(x: Vector, y: Vector) -> float:
    """1 - cos(x, y): 0 for the same direction, 1 at right angles, 2 for opposite ones."""
    u, v = unit_vector(x), unit_vector(y)
    return one_minus_cosine(u, v, [-b for b in v])


def cosine_similarity(x: Vector, y: Vector) -> float:
    """cos(x, y), from -1 to 1. A similarity: higher means closer."""
    cosine = fsum(a * b for a, b in zip(unit_vector(x), unit_vector(y)))
    return cosine if abs(cosine) < 0.5 else 1 - cosine_distance(x, y)  # exact at 1 and -1


def correlation_distance(x: Vector, y: Vector) -> float:
    """1 - Pearson's r: 0 for profiles that move together, 2 for mirror images."""
    return cosine_distance(centered(x), centered(y))


def ranks(x: Vector) -> list[float]:
    """Each value's place in sorted order, from 1. Equal values share the mean of their places."""
    ordered = sorted(x)
    return [(bisect_left(ordered, a) + 1 + bisect_right(ordered, a)) / 2 for a in x]


def spearman_distance(x: Vector, y: Vector) -> float:
    """1 - Spearman's rho: 0 for profiles in the same order, 2 for the opposite order."""
    return correlation_distance(ranks(x), ranks(y))
