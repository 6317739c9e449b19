"""Shortcuts must give the plain method's answer, even where the last bit decides it.

Tenths, thirds and sevenths on a line are full of ties that rounding breaks. The cases are ones
where a bound with no margin for rounding rules out the winner. In one column a distance is a
single subtraction, so they are the same on every platform.
"""

import random
from fractions import Fraction
from math import fsum

import pytest

import pyclust


def scattered(seed, parts):
    """36 different multiples of 1 / parts, in sorted order, which is the order that ties go by."""
    return [i / parts for i in sorted(random.Random(seed).sample(range(48), 36))]


def plain_lloyd(xs, centers):
    """The labels of each round. Means are exact, and a tie goes to the lowest-numbered centre."""
    rounds, clusters = [], range(len(centers))
    while len(rounds) < 2 or rounds[-1] != rounds[-2]:
        labels = [min((abs(x - centers[j]), j) for j in clusters)[1] for x in xs]
        parts = [[Fraction(x) for x, label in zip(xs, labels) if label == j] for j in clusters]
        centers = [float(sum(part) / len(part)) for part in parts]
        rounds.append(labels)
    return rounds


def cost(xs, medoids):
    return fsum(min(abs(x - xs[medoid]) for medoid in medoids) for x in xs)


def swapped(xs, medoids):
    """The outcome of every swap, in the order that ties go by."""
    others = [row for row in range(len(xs)) if row not in medoids]
    return [[*medoids[:j], row, *medoids[j + 1 :]] for row in others for j in range(len(medoids))]


def plain_swaps(xs, medoids):
    """The medoids at the start and after each of PAM's swaps."""
    best = min([medoids, *swapped(xs, medoids)], key=lambda choice: cost(xs, choice))
    return [medoids] if best == medoids else [medoids, *plain_swaps(xs, best)]


def plain_build(xs, k):
    medoids = []
    for _ in range(k):
        choices = [[*medoids, row] for row in range(len(xs)) if row not in medoids]
        medoids = min(choices, key=lambda choice: cost(xs, choice))
    return medoids


@pytest.mark.parametrize(
    ("seed", "parts", "start"),
    [
        (1660, 10, [0, 4, 31, 33]),
        (1712, 3, [7, 24]),
        (1998, 3, [3, 4, 9, 25]),
        (2261, 7, [0, 1, 18, 29]),
        (2434, 10, [6, 15, 29]),
        (2489, 3, [0, 1, 10, 11]),
        (2530, 10, [7, 14]),
        (3142, 10, [9, 10, 11]),
    ],
)
def test_every_round_of_kmeans_is_plain_lloyds(seed, parts, start):
    xs = scattered(seed, parts)
    init = [[xs[row]] for row in start]
    steps = pyclust.kmeans_steps([[x] for x in xs], len(start), init=init)
    assert [step.labels for step in steps] == plain_lloyd(xs, [xs[row] for row in start])


@pytest.mark.parametrize(
    ("seed", "parts", "start"),
    [
        (2, 10, [9, 25, 26, 35]),
        (3, 3, [9, 11, 29, 32]),
        (4, 7, [9, 22]),
        (7, 3, [4, 20]),
        (12, 7, [12, 17]),
        (13, 10, [1, 19]),
    ],
)
def test_every_swap_of_pam_is_the_best_one(seed, parts, start):
    xs = scattered(seed, parts)
    steps = pyclust.kmedoids_steps([[x] for x in xs], len(start), init=start)
    assert [step.medoids for step in steps] == plain_swaps(xs, start)


@pytest.mark.parametrize("method", ["pam", "fasterpam", "random-swap"])
@pytest.mark.parametrize(
    ("seed", "parts", "start"),
    [(164, 10, [14, 24, 32, 5]), (565, 3, [31, 3, 22, 12]), (961, 10, [5, 29, 18])],
)
def test_kmedoids_takes_a_swap_that_helps_only_in_the_last_bits(seed, parts, start, method):
    xs = scattered(seed, parts)
    best = min(cost(xs, choice) for choice in swapped(xs, start))
    assert 0 < cost(xs, start) - best < 1e-12
    result = pyclust.kmedoids([[x] for x in xs], len(start), method=method, init=start)
    assert cost(xs, result.medoids) < cost(xs, start)


@pytest.mark.parametrize(
    ("seed", "parts", "k"),
    [(8, 3, 10), (12, 7, 3), (21, 3, 10), (22, 7, 8), (64, 3, 8), (106, 10, 9)],
)
def test_pam_starts_from_the_medoids_of_plain_build(seed, parts, k):
    xs = scattered(seed, parts)
    first = next(pyclust.kmedoids_steps([[x] for x in xs], k))
    assert sorted(first.medoids) == sorted(plain_build(xs, k))
