"""Affinity propagation: the items pass messages until they agree on which are the exemplars.

Each item chooses an exemplar, and an item that is chosen must choose itself. We want the largest
sum of the similarities s(i, k) between the items and their choices. Here s(i, k) = -d(i, k)^2,
and s(k, k) is the preference: a negative number, the price of one more cluster. So no k is given.

Two messages pass between each item i and each candidate k. Both start at 0.

    responsibility, from i to k: how much better k suits i than its best alternative does
        r(i, k) = s(i, k) - max over j != k of (a(i, j) + s(i, j))
    availability, from k to i: how much support k has from the others for being an exemplar
        a(i, k) = min(0, r(k, k) + sum over j not in {i, k} of max(0, r(j, k)))
        a(k, k) = sum over j != k of max(0, r(j, k))

Item k is an exemplar while its evidence r(k, k) + a(k, k) is positive. The messages overshoot, so
each is damped: it keeps that share of its old value. Even so, they need not converge.

>>> d = [[abs(x - y) for y in (0, 1, 3, 10, 11, 13)] for x in (0, 1, 3, 10, 11, 13)]
>>> s = similarities(d, preferences(-50, 6))
>>> *_, (exemplars, choices, converged) = propagate(messages(s, 0.5), 0.5)
>>> exemplars, choices, converged
([1, 4], [1, 1, 1, 4, 4, 4], True)

When two candidates are equally good, each waits for the other, or both step forward and back
together for ever. The paper adds random noise. We lower each preference by a tiny amount that
is the same in every run. Many copies are best given once, with their number as a weight.

Cost: n^2 time a round, and n^2 memory.
Conventions: the run has converged when the exemplars have not changed for 15 rounds (more, under
heavier damping) and every item chooses one of them. As in scikit-learn, each exemplar then gives
way to the best member of its cluster. Ties, even within rounding, go to the first item.
Source: Frey and Dueck (2007).
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import hypot, inf, sqrt

Square = Sequence[Sequence[float]]
Rows = Iterable[Iterable[float]]
Messages = Iterator[tuple[list[float], list[int]]]

TIE = 1 + 1e-9


def preferences(preference: float, n: int, noise: float = 1e-11) -> list[float]:
    """One for each of n items, no two quite the same. The golden ratio scatters them."""
    return [preference * (1 + noise * (1 + k * k * 0.6180339887498949 % 1)) for k in range(n)]


def similarities(d: Rows, diagonal: Sequence[float], weights: Sequence[int] = ()) -> Square:
    """The square s. An item that stands for several copies pays for each of them."""
    s = [[-(weights[i] if weights else 1) * x * x for x in row] for i, row in enumerate(d)]
    for k, own in enumerate(diagonal):
        s[k][k] = own
    return s


def messages(s: Square, damping: float) -> Messages:
    """Yield each round's evidence for each item, and each item's choice of exemplar."""
    items, fresh = range(len(s)), 1 - damping
    r, a = [[0.0] * len(s) for _ in items], [[0.0] * len(s) for _ in items]
    while True:
        choices = []
        # Responsibilities. Call a(i, j) + s(i, j) an offer. The best alternative to any candidate
        # is the best offer, unless the candidate made that offer: then it is the second best.
        for i in items:
            offers = [x + y for x, y in zip(a[i], s[i])]
            k = offers.index(best := max(offers))
            offers[k] = -inf
            chosen = damping * r[i][k] + fresh * (s[i][k] - max(offers))
            r[i] = [damping * old + fresh * (x - best) for old, x in zip(r[i], s[i])]
            r[i][k] = chosen
            choices.append(k)
        # Availabilities. Sum each candidate's support once, and then take out each item's own part.
        support = [0.0] * len(s)
        for j in items:
            for k in [k for k, x in enumerate(r[j]) if x > 0 and k != j]:
                support[k] += r[j][k]
        totals = [r[k][k] + support[k] for k in items]
        for i in items:
            own = damping * a[i][i] + fresh * support[i]
            a[i] = [
                damping * old + (fresh * rest if (rest := t - x if x > 0 else t) < 0 else 0.0)
                for old, t, x in zip(a[i], totals, r[i])
            ]
            a[i][i] = own
        yield [r[k][k] + a[k][k] for k in items], choices


def propagate(rounds: Messages, damping: float) -> Iterator[tuple[list[int], list[int], bool]]:
    """Yield each round's exemplars and choices, and whether they have converged. It may not end."""
    previous, unchanged = None, 0
    for evidence, choices in rounds:
        exemplars = [k for k, x in enumerate(evidence) if x > 0]
        previous, unchanged = exemplars, unchanged + 1 if exemplars == previous else 1
        converged = unchanged >= 7.5 / (1 - damping) and set(choices) == set(exemplars)
        yield exemplars, choices, converged
        if converged:
            return


def first_least(values: Sequence[float]) -> int:
    """The place of the first value that ties for the least."""
    least = min(values) * TIE
    return next(j for j, x in enumerate(values) if x <= least)


def assign(d: Square, exemplars: Sequence[int]) -> list[int]:
    """Label each item with its nearest exemplar."""
    return [first_least(distances) for distances in zip(*(d[k] for k in exemplars))]


def refine(d: Square, exemplars: Sequence[int], weights: Sequence[int]) -> list[int]:
    """From each cluster, the member with the least sum of squared distances to the others."""
    labels, better = assign(d, exemplars), []
    for j in set(labels):
        cluster = [i for i, label in enumerate(labels) if label == j]
        roots = [(i, sqrt(weights[i])) for i in cluster]
        costs = [hypot(*[root * d[k][i] for i, root in roots]) for k in cluster]
        better.append(cluster[first_least(costs)])
    return sorted(better)
