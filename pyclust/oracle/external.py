"""The external validity indices, straight from their definitions.

>>> rand_index([0, 0, 1, 1], [0, 0, 0, 1])
Decimal('0.5')

All of them depend only on how many items have each label, each reference label and each pair of
the two. So 200,000 labels take little longer than it takes to count them.

Where an index is 0/0, its function raises an ArithmeticError.
"""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from itertools import product
from math import comb, log

from .precision import total

Labels = list[int]
NEGLIGIBLE = Decimal("1e-30")  # a chance, beside that of the likeliest outcome


def _together(names: Iterable[object]) -> Decimal:
    """How many pairs of items have the same name."""
    return Decimal(sum(comb(count, 2) for count in Counter(names).values()))


def _pairs(labels: Labels, reference: Labels) -> list[Decimal]:
    """How many pairs are together in both, in labels only, in reference only, and in neither."""
    both, ours, theirs = map(_together, (zip(labels, reference), labels, reference))
    return [both, ours - both, theirs - both, comb(len(labels), 2) - ours - theirs + both]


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
    cells = sorted(Counter(zip(labels, reference)).items(), key=lambda cell: cell[1])
    largest = {j: count for (j, _), count in cells}  # each cluster's last cell is its largest
    return Decimal(sum(largest.values())) / len(labels)


def _term(both: int, a: int, b: int, n: int) -> Decimal:
    """Only the logarithm is in floats. Equal ratios give equal floats, so 0/0 is still seen."""
    return both * Decimal.from_float(log(both * n / (a * b))) / n


def mutual_info(labels: Labels, reference: Labels) -> Decimal:
    cells, n = Counter(zip(labels, reference)).items(), len(labels)
    ours, theirs = Counter(labels), Counter(reference)
    return total(_term(both, ours[j], theirs[g], n) for (j, g), both in cells)


def _entropy(labels: Labels) -> Decimal:
    return total(_term(size, size, size, len(labels)) for size in Counter(labels).values())


def normalized_mutual_info(labels: Labels, reference: Labels) -> Decimal:
    return mutual_info(labels, reference) / ((_entropy(labels) + _entropy(reference)) / 2)


def v_measure(labels: Labels, reference: Labels) -> Decimal:
    shared = mutual_info(labels, reference)
    homogeneity, completeness = shared / _entropy(reference), shared / _entropy(labels)
    return 2 * homogeneity * completeness / (homogeneity + completeness)


def _expected_term(a: int, b: int, n: int) -> Decimal:
    """The mean term of a cluster of a items and a class of b, if the labels are shuffled.

    The chance that they share m items is proportional to C(a, m) C(n - a, b - m). We work outwards
    from the likeliest m, by the ratio of each chance to the one before.
    """
    m = likeliest = (a + 1) * (b + 1) // (n + 2)
    odds = {m: Decimal(1)}
    while odds[m] > NEGLIGIBLE:
        odds[m + 1], m = odds[m] * (a - m) * (b - m) / ((m + 1) * (n - a - b + m + 1)), m + 1
    m = likeliest
    while odds[m] > NEGLIGIBLE:
        odds[m - 1], m = odds[m] * m * (n - a - b + m) / ((a - m + 1) * (b - m + 1)), m - 1
    terms = (odd * _term(m, a, b, n) for m, odd in odds.items() if m > 0)
    return total(terms) / total(odds.values())


def adjusted_mutual_info(labels: Labels, reference: Labels) -> Decimal:
    ours, theirs = (Counter(Counter(names).values()) for names in (labels, reference))  # by size
    expected = total(
        ours[a] * theirs[b] * _expected_term(a, b, len(labels)) for a, b in product(ours, theirs)
    )
    most_above_chance = round((_entropy(labels) + _entropy(reference)) / 2 - expected, 45)
    return (mutual_info(labels, reference) - expected) / most_above_chance


_BY_COUNTING = (jaccard_index, fowlkes_mallows, rand_index, adjusted_rand, purity)
_BY_INFORMATION = (mutual_info, normalized_mutual_info, v_measure, adjusted_mutual_info)
EXTERNAL = {index.__name__: index for index in _BY_COUNTING + _BY_INFORMATION}
