"""The task fuzzy_cmeans: planted faults, other rules for stopping, and stored answers."""

from functools import partial

import numpy
import pytest
from scipy.spatial.distance import cdist

from modes_support import our_fuzzy_cmeans
from oracle_support import cases_of, is_caught, reasons_against
from pyclust.oracle import judge


def case_of(points, k, m=2.0, **more):
    terms = {"version": 3, "task": "fuzzy_cmeans", "precision": "float64", "family": "plain"}
    return terms | {"points": points, "k": k, "m": m} | more


def shares(d, m):
    d = d.clip(1e-200)
    closeness = (d.min(1, keepdims=True) / d) ** (2 / (m - 1))
    return closeness / closeness.sum(1, keepdims=True)


def cmeans(points, k, m, shares=shares, power=None, limit=1e-4, rounds=300):
    """It stops when the memberships hardly change, and its last update is that of the centres."""
    x = numpy.array(points)
    centers = numpy.random.default_rng(0).permutation(numpy.unique(x, axis=0))[:k]
    before = 0
    for _ in range(rounds):
        u = shares(cdist(x, centers), m)
        w = u ** (power or m)
        centers = w.T @ x / w.sum(0)[:, None]
        if abs(u - before).max() < limit:
            break
        before = u
    return centers, u


def collapsed(points, k, m):
    return [numpy.mean(points, 0)] * k, [[1 / k] * k] * len(points)


def test_another_start_and_rule_for_stopping_are_legal():
    assert list(reasons_against("fuzzy_cmeans", cmeans)) == []


FAULTS = {
    "the power for m = 2": {"shares": lambda d, m: shares(d, 2)},
    "distances that are not squared": {"shares": lambda d, m: shares(d**0.5, m)},
    "an epsilon": {"shares": lambda d, m: shares(d + 1e-10, m)},
    "weights that are always squares": {"power": 2},
    "weights that are the memberships": {"power": 1},
    "twenty rounds": {"rounds": 20},
    "a loose limit": {"limit": 0.05},
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_caught(fault):
    assert is_caught("fuzzy_cmeans", partial(cmeans, **FAULTS[fault]))


def test_a_declared_tolerance_allows_a_loose_limit():
    loose = partial(cmeans, limit=0.05)
    assert list(reasons_against("fuzzy_cmeans", loose, variants="tolerance=0.05")) == []


def test_one_update_must_be_exact():
    points = [[0.0], [1.0], [5.0], [6.0]]
    centers, memberships = cmeans(points, 2, 2.0, limit=1e-12)
    assert "neither update" in judge(case_of(points, 2), [centers + 0.001, memberships]).reason


def test_exact_memberships_do_not_excuse_wrong_centres():
    points = [[0.0], [1.0], [5.0], [6.0]]
    centers = [[0.0], [6.0]]
    answer = [centers, shares(cdist(points, centers), 2)]
    assert "from the mean" in judge(case_of(points, 2), answer).reason


def test_equal_centres_are_illegal_where_they_would_part():
    points = [[0.0], [1.0], [5.0], [6.0]]
    assert "factor of 4 " in judge(case_of(points, 2), collapsed(points, 2, 2.0)).reason


@pytest.mark.parametrize("m, is_legal", [(2.0, True), (1.05, False)])
def test_equal_centres_are_legal_in_many_columns_unless_m_is_low(m, is_legal):
    # By symmetry, a gap grows by 2m / (m - 1) / 10 in each round: 0.4 and 4.2.
    points = [*numpy.eye(10).tolist(), *(-numpy.eye(10)).tolist()]
    assert judge(case_of(points, 2, m), collapsed(points, 2, m)).ok == is_legal


def test_two_equal_centres_among_three_are_illegal():
    points = [[0.0], [0.0], [2.0], [2.0], [900.0]]
    centers = numpy.array([[1.0], [1.0], [900.0]])
    answer = [centers, shares(cdist(points, centers), 2)]
    assert "centres 0 and 1" in judge(case_of(points, 3), answer).reason


@pytest.mark.parametrize(
    "answer, reason",
    [
        ([[[1], [5]], [[1, 0], [1, 0], [0, 1]]], ""),
        ([[[1], [5]], [[1, 1, 0], [0, 0, 1]]], "one row for each point"),
        ([[[1], [5]], [[1, 0], [0, 0], [0, 1]]], "add up to 0"),
        ([[[1], [5]], [[2, -1], [1, 0], [0, 1]]], "negative"),
        ([[[1], [5]], [[1, 0], [1, 0], [1, 0]]], "no weight"),
        ([[[1], [5]], [[1, 0], [1, 0], [0, float("nan")]]], "membership row 2"),
        ([[[1]], [[1], [1], [1]]], "1 centres"),
        ([0, 0, 1], "3 parts"),
    ],
)
def test_the_reason_names_the_fault(answer, reason):
    verdict = judge(case_of([[1.0], [1.0], [5.0]], 2), answer)
    assert verdict.ok == (reason == "") and reason in verdict.reason


def test_the_stored_answers_are_the_librarys():
    stored = cases_of("fuzzy_cmeans", answers=True)
    assert {case["k"] for case in stored} == {1, 2}
    for case in stored:
        for ours, expected in zip(
            our_fuzzy_cmeans(case["points"], case["k"], case["m"]), case["answer"]
        ):
            numpy.testing.assert_allclose(ours, expected, rtol=case["rtol"])


def test_the_stored_answers_are_legal():
    for case in cases_of("fuzzy_cmeans", answers=True):
        assert judge(case, case["answer"])
