"""The external validity indices, straight from their definitions.

>>> rand_index([0, 0, 1, 1], [0, 0, 0, 1])
Decimal('0.5')

Where an index is 0/0, its function raises an ArithmeticError.
"""

from collections import Counter
from decimal import Decimal
from functools import cache
from itertools import combinations, product
from math import comb

from .precision import many_digits, total

Labels = list[int]


def _pairs(labels: Labels, reference: Labels) -> list[Decimal]:
    """How many pairs are together in both, in labels only, in reference only, and in neither."""
    seen = Counter((p[0] == q[0], p[1] == q[1]) for p, q in combinations(zip(labels, reference), 2))
    return [Decimal(seen[ours, theirs]) for ours in (True, False) for theirs in (True, False)]


def jaccard_index(labels: Labels, reference: Labels) -> Decimal:
    a, b, c, _ = _pairs(labels, reference)
    return a / (a + b + c)


def fowlkes_mallows(labels: Labels, reference: Labels) -> Decimal:
    a, b, c, _ = _pairs(labels, reference)
    return (a / (a + b) * a / (a + c)).sqrt()


def rand_index(labels: Labels, reference: Labels) -> Decimal:
    a, b, c, d = _pairs(labels, reference)
    return (a + d) / (a + b + c + d)


def adjusted_rand(labels: Labels, reference: Labels) -> Decimal:
    a, b, c, d = _pairs(labels, reference)
    expected = (a + b) * (a + c) / (a + b + c + d)
    return (a - expected) / (((a + b) + (a + c)) / 2 - expected)


def purity(labels: Labels, reference: Labels) -> Decimal:
    rows = list(zip(labels, reference))
    right = sum(max(rows.count((j, name)) for name in set(reference)) for j in set(labels))
    return Decimal(right) / len(rows)


@cache
def _ln(count: int) -> Decimal:
    with many_digits():
        return Decimal(count).ln()


def _term(both: int, a: int, b: int, n: int) -> Decimal:
    return both * (_ln(both * n) - _ln(a * b)) / n


def mutual_info(labels: Labels, reference: Labels) -> Decimal:
    cells, n = Counter(zip(labels, reference)).items(), len(labels)
    return total(_term(both, labels.count(j), reference.count(g), n) for (j, g), both in cells)


def _entropy(labels: Labels) -> Decimal:
    return mutual_info(labels, labels)


def normalized_mutual_info(labels: Labels, reference: Labels) -> Decimal:
    return mutual_info(labels, reference) / ((_entropy(labels) + _entropy(reference)) / 2)


def v_measure(labels: Labels, reference: Labels) -> Decimal:
    homogeneity = mutual_info(labels, reference) / _entropy(reference)
    completeness = mutual_info(labels, reference) / _entropy(labels)
    return 2 * homogeneity * completeness / (homogeneity + completeness)


def adjusted_mutual_info(labels: Labels, reference: Labels) -> Decimal:
    n = len(labels)
    expected = total(
        _term(both, a, b, n) * comb(a, both) * comb(n - a, b - both) / comb(n, b)
        for a, b in product(Counter(labels).values(), Counter(reference).values())
        for both in range(1, min(a, b) + 1)
    )
    most_above_chance = round((_entropy(labels) + _entropy(reference)) / 2 - expected, 45)
    return (mutual_info(labels, reference) - expected) / most_above_chance


_BY_COUNTING = (jaccard_index, fowlkes_mallows, rand_index, adjusted_rand, purity)
_BY_INFORMATION = (mutual_info, normalized_mutual_info, v_measure, adjusted_mutual_info)
EXTERNAL = {index.__name__: index for index in _BY_COUNTING + _BY_INFORMATION}
