"""The task mean_shift: both rules for labels, planted faults, and stored answers."""

from functools import partial

import numpy
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import MeanShift

from modes_support import our_mean_shift
from oracle_support import cases_of, is_caught, reasons_against
from pyclust.oracle import judge
from pyclust.oracle.case import is_well_defined
from support import column


def case_of(values, bandwidth, **variants):
    terms = {"version": 3, "task": "mean_shift", "precision": "float64", "family": "plain"}
    return terms | {"points": column(*values), "bandwidth": bandwidth, "variants": variants}


def flat(u):
    return 1.0 * (u <= 1)


def gaussian(u):
    return numpy.exp(-u * u / 2)


def shift(points, h, kernel=flat, merge=1.0, limit=1e-3, steps=100, metric="euclidean"):
    """Each point is labelled by where its climb ends. The first end to be found is kept."""
    x = numpy.array(points, float)
    ends = x.copy()
    for _ in range(steps):
        w = kernel(cdist(ends, x, metric) / h)
        moved = w @ x / w.sum(1, keepdims=True)
        goes_on = numpy.linalg.norm(moved - ends, axis=1) > limit * h
        if not goes_on.any():
            break
        ends[goes_on] = moved[goes_on]
    modes = []
    labels = []
    for i, gaps in enumerate(cdist(ends, ends)):
        near = [j for j, mode in enumerate(modes) if gaps[mode] < merge * h]
        labels.append(near[0] if near else len(modes))
        if not near:
            modes.append(i)
    return ends[modes], labels


def test_an_open_window_with_little_merging_and_labels_by_climb_is_legal():
    other = partial(shift, kernel=lambda u: 1.0 * (u < 1), merge=0.01)
    assert list(reasons_against("mean_shift", other)) == []


def test_scikit_learn_passes_the_plain_cases():
    for case in cases_of("mean_shift")[:4]:
        fitted = MeanShift(bandwidth=case["bandwidth"]).fit(case["points"])
        assert judge(case, [fitted.cluster_centers_, fitted.labels_])


FAULTS = {
    "a Gaussian": {"kernel": gaussian},
    "a wide window": {"kernel": lambda u: flat(u / 1.05)},
    "a square window": {"metric": "chebyshev"},
    "merging too much": {"merge": 1.2},
    "no merging": {"merge": 0},
    "a loose limit": {"limit": 0.05},
    "ten steps": {"steps": 10},
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_caught(fault):
    assert is_caught("mean_shift", partial(shift, **FAULTS[fault]))


def test_a_declared_tolerance_allows_a_loose_limit():
    case = case_of([0, 1, 1, 1.1], 1.05, tolerance=0.1)
    answer = [[[0.85]], [0] * 4]
    assert judge(case, answer) and not judge(case | {"variants": {}}, answer)


# With a bandwidth of 2.2, the climb from 13.1 ends at 10.4, but 13.1 is nearer to the mode 15.4.
UNEVEN = case_of([10] * 6 + [11.6] * 2 + [13.1, 15.4], 2.2)


@pytest.mark.parametrize("label", [0, 1])
def test_a_label_may_follow_the_climb_or_the_nearest_mode(label):
    assert judge(UNEVEN, [[[10.4], [15.4]], [0] * 8 + [label, 1]])


@pytest.mark.parametrize(
    "answer, reason",
    [
        ([[[10.4], [15.4]], [0] * 7 + [1, 1, 1]], "neither rule"),
        ([[[10.4]], [0] * 10], "missing: the climb from point 9"),
        ([[[10.5], [15.4]], [0] * 9 + [1]], "mode 0 is no fixed point"),
        ([[[10.4], [15.4], [10.4]], [0] * 9 + [1]], "the same mode"),
        ([[[10.4], [15.4], [99]], [0] * 9 + [1]], "no point within"),
        ([[[10.4], [15.4]], [0] * 9 + [-1]], "label of point 9"),
        ([0] * 10, "10 parts"),
    ],
)
def test_the_reason_names_the_fault(answer, reason):
    assert reason in judge(UNEVEN, answer).reason


def test_the_two_rules_for_labels_may_not_be_mixed():
    values = [x for [x] in UNEVEN["points"]]
    twice = case_of(values + [x + 100 for x in values], 2.2)
    labels = [0] * 8 + [0, 1] + [2] * 8 + [3, 3]
    assert "neither rule" in judge(twice, [column(10.4, 15.4, 110.4, 115.4), labels]).reason


@pytest.mark.parametrize("answer", [[[[0.5]], [0, 0]], [[[0], [1]], [0, 1]]])
def test_a_point_on_the_edge_may_count_or_not(answer):
    assert judge(case_of([0, 1], 1.0), answer)


def test_a_climb_may_go_either_way_at_an_edge():
    # From 3, a closed window leads to 3.75. An open one leads to 2, which may merge with 0.75.
    case = case_of([0, 0, 1, 2, 3, 5, 5], 2.0)
    assert judge(case, [[[0.75], [5]], [0, 0, 0, 0, 0, 1, 1]])


@pytest.mark.parametrize("mode, is_legal", [(1.4633, True), (1.5, False)])
def test_a_gaussian_mode_solves_its_equation(mode, is_legal):
    # For the points -a and a and a bandwidth of 1, a mode solves x = a * tanh(a * x).
    case = case_of([-1.5, 1.5], 1.0, gaussian_kernel=True)
    assert judge(case, [[[-mode], [mode]], [0, 1]]).ok == is_legal


def test_the_saddle_between_two_gaussian_peaks_does_not_stand_for_them():
    case = case_of([-1.5, 1.5], 1.0, gaussian_kernel=True)
    assert "missing" in judge(case, [[[0]], [0, 0]]).reason


def test_a_case_with_a_very_long_climb_is_not_well_defined():
    # The gaps shrink slowly, so each step from the sparse end is short.
    values = [100 * (1 - 0.99**i) for i in range(60)]
    assert not is_well_defined(case_of(values, 2.0, gaussian_kernel=True))


def test_the_stored_answers_are_the_librarys():
    stored = cases_of("mean_shift", answers=True)
    assert len(stored) >= 10
    for case in stored:
        modes, labels = our_mean_shift(case["points"], case["bandwidth"])
        assert labels == case["answer"][1]
        numpy.testing.assert_allclose(modes, case["answer"][0], rtol=case["rtol"])


def test_the_stored_answers_are_legal():
    for case in cases_of("mean_shift", answers=True):
        assert judge(case, case["answer"])
