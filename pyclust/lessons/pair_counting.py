"""External indices that count pairs.

Two clusterings may name their clusters differently, so we cannot compare labels. But we can ask
of every pair of rows whether each clustering puts the two together:

                          together in the reference    apart in the reference
    together in labels                a                          b
    apart in labels                   c                          d

There is no need to visit the pairs. A group of m rows holds m(m-1)/2 of them, so counting the
rows under each label, each reference name and each combination of the two is enough.

>>> pair_counts([0, 0, 1, 1], "xxxy"), rand_index([0, 0, 1, 1], "xxxy")
(PairCounts(a=1, b=1, c=2, d=2), 0.5)

Higher is better in every index here, and identical partitions score 1.

Cost: one pass over the labels.
Conventions: pairs are unordered. -1 is a name like any other. Where a formula gives 0/0,
identical partitions score 1 and others 0.
Source: Zhou, section 9.2; Hubert and Arabie, "Comparing partitions" (1985).
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from math import comb, sqrt
from typing import NamedTuple

Labels = Sequence[Hashable]


class PairCounts(NamedTuple):
    a: int
    b: int
    c: int
    d: int


def pairs_together(names: Iterable[Hashable]) -> int:
    return sum(comb(size, 2) for size in Counter(names).values())


def pair_counts(labels: Labels, reference: Labels) -> PairCounts:
    """How many pairs are together in both, only in labels, only in the reference, in neither."""
    a = pairs_together(zip(labels, reference))
    b, c = pairs_together(labels) - a, pairs_together(reference) - a
    return PairCounts(a, b, c, comb(len(labels), 2) - a - b - c)


def jaccard_index(labels: Labels, reference: Labels) -> float:
    """a / (a + b + c): of the pairs that either side joins, the share that both do."""
    a, b, c, _ = pair_counts(labels, reference)
    return a / (a + b + c) if b or c else 1.0


def fowlkes_mallows(labels: Labels, reference: Labels) -> float:
    """sqrt(a / (a + b) * a / (a + c)): the geometric mean of precision and recall on pairs."""
    a, b, c, _ = pair_counts(labels, reference)
    return sqrt(a * a / ((a + b) * (a + c))) if a else float(b == c == 0)


def rand_index(labels: Labels, reference: Labels) -> float:
    """(a + d) / all pairs: the share of pairs on which the two sides agree."""
    a, b, c, d = pair_counts(labels, reference)
    return (a + d) / (a + b + c + d) if b or c else 1.0


def adjusted_rand(labels: Labels, reference: Labels) -> float:
    """The Rand index, rescaled so that shuffled labels score 0 on average. It can be negative.

    With many clusters almost every pair is apart on both sides, so the plain index is near 1
    by luck. (index - expected) / (1 - expected) takes the luck out, and comes to this formula.
    """
    a, b, c, d = pair_counts(labels, reference)
    return 2 * (a * d - b * c) / ((a + b) * (b + d) + (a + c) * (c + d)) if b or c else 1.0
