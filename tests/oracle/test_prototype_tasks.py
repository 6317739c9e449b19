"""The tasks kmodes and kprototypes: the search among tied modes, planted faults, stored answers."""

from fractions import Fraction
from functools import partial
from itertools import islice, product
from random import Random
from statistics import multimode

import pytest

from modes_support import LIBRARY, lesson_kmodes, lesson_kprototypes
from oracle_support import cases_of, edited_in_module, is_caught
from pyclust.core.labels import members, renumber
from pyclust.lessons.kprototypes import kprototypes
from pyclust.oracle import judge
from pyclust.oracle.case import Call, is_well_defined

TERMS = {"version": 3, "precision": "float64", "family": "plain"}


def modes_case(categories, k):
    return TERMS | {"task": "kmodes", "categories": categories, "k": k}


def mixed_case(points, categories, k, gamma):
    return modes_case(categories, k) | {"task": "kprototypes", "points": points, "gamma": gamma}


def is_fixed_point(labels, numbers, categories, gamma):
    """Try every choice of modes, in exact arithmetic."""
    means = []
    choices = []
    for rows in members(labels).values():
        means.append(Fraction(sum(numbers[i] for i in rows), len(rows)))
        columns = zip(*(categories[i] for i in rows))
        choices.append(list(product(*map(multimode, columns))))

    def stays(i, modes):
        costs = []
        for mean, mode in zip(means, modes):
            mismatches = sum(a != b for a, b in zip(categories[i], mode))
            costs.append((numbers[i] - mean) ** 2 + gamma * mismatches)
        return costs[labels[i]] == min(costs)

    return any(all(stays(i, modes) for i in range(len(labels))) for modes in product(*choices))


@pytest.mark.parametrize("values, gamma", [(1, 1), (3, 2), (3, 0)])
def test_the_verdict_is_that_of_brute_force(values, gamma):
    rng = Random(0)
    verdicts = set()
    for _ in range(150):
        categories = [[rng.randrange(3), rng.randrange(2), rng.randrange(2)] for _ in range(6)]
        numbers = [0, values - 1, *(rng.randrange(values) for _ in range(4))]
        labels = renumber([rng.randrange(3) for _ in range(6)])
        case = mixed_case([[float(x)] for x in numbers], categories, 7, gamma)
        if len(set(labels)) > 1:
            expected = is_fixed_point(labels, numbers, categories, gamma)
            assert judge(case, labels).ok == expected, (case, labels)
            verdicts.add(expected)
    assert verdicts == {True, False}


def test_a_tie_cannot_be_settled_in_one_way_for_each_row():
    # Rows 0 and 1 are each the mode of another cluster, so each needs to be its own cluster's mode.
    case = modes_case([[0], [1], [0], [1], [2], [3]], 5)
    assert "every choice" in judge(case, [0, 0, 1, 2, 3, 4]).reason


def test_two_clusters_may_choose_differently_among_the_same_ties():
    case = modes_case([[0, 0], [1, 1], [0, 1], [0, 1], [2, 2]], 3)
    assert judge(case, [0, 0, 1, 1, 2])


def test_more_than_k_clusters_are_illegal():
    assert "3 clusters" in judge(modes_case([[0], [1], [2]], 2), [0, 1, 2]).reason


def test_one_cluster_is_illegal_where_the_points_differ():
    case = mixed_case([[0.0], [1.0], [9.0]], [[0], [0], [0]], 2, 1.0)
    assert "1 clusters" in judge(case, [0, 0, 0]).reason


def test_one_cluster_for_all_data_does_not_pass_kmodes():
    assert is_caught("kmodes", lambda categories, k: [0] * len(categories))


def test_with_gamma_0_rows_that_differ_only_in_categories_are_copies():
    case = mixed_case([[0.0]] * 3, [[0], [1], [2]], 2, 1.0)
    assert is_well_defined(case) and not is_well_defined(case | {"gamma": 0.0})


MODE = "max(sorted(counts), key=lambda value: counts[value])"
TOTAL = "return fsum(squares) + gamma * mismatches"


def test_the_highest_of_tied_modes_is_legal():
    run = edited_in_module(kprototypes, "sorted(counts)", "sorted(counts, reverse=True)")
    for case in cases_of("kmodes"):
        if case["family"] in ("plain", "ties"):
            assert judge(case, lesson_kmodes(case["categories"], case["k"], run))


@pytest.mark.parametrize(
    "old, new",
    [
        (MODE, "sorted(values)[len(values) // 2]"),
        (MODE, "values[0]"),
        ("mismatches += 1", "mismatches += abs(x[u] - prototype[u])"),
        (TOTAL, "return mismatches % 256"),
        ("zip(*cluster)", "zip(*set(cluster))"),
    ],
)
def test_a_fault_in_kmodes_is_caught(old, new):
    run = edited_in_module(kprototypes, old, new)
    assert is_caught("kmodes", partial(lesson_kmodes, run=run))


@pytest.mark.parametrize(
    "new",
    [
        "return fsum(squares) ** 0.5 + gamma * mismatches",
        "return fsum(squares) + gamma * gamma * mismatches",
        "return fsum(squares) + gamma * mismatches / (len(x) - numbers)",
        "return fsum(squares) + (gamma or 1) * mismatches",
    ],
)
def test_another_cost_than_huangs_is_caught(new):
    run = edited_in_module(kprototypes, TOTAL, new)
    assert is_caught("kprototypes", partial(lesson_kprototypes, run=run))


@pytest.mark.parametrize(
    "task, function, rounds",
    [("kmodes", lesson_kmodes, 2), ("kprototypes", lesson_kprototypes, 10)],
)
def test_stopping_early_is_caught(task, function, rounds):
    def run(*arguments):
        return islice(kprototypes(*arguments), rounds)

    assert is_caught(task, partial(function, run=run))


@pytest.mark.parametrize("task", ["kmodes", "kprototypes"])
def test_the_stored_answers_are_the_librarys(task):
    stored = cases_of(task, answers=True)
    assert len(stored) >= 8
    for case in stored:
        assert LIBRARY[task](*Call.of(case).arguments) == case["answer"]
