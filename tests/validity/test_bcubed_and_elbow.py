from fractions import Fraction
from statistics import mean

import pytest
from hypothesis import given, strategies as st
from sklearn import cluster

import pyclust as pc
from support import T, blobs, close, column


@given(st.lists(st.tuples(st.integers(-1, 3), st.sampled_from("abc")), min_size=1, max_size=30))
def test_bcubed_equals_its_definition_on_pairs(rows):
    precision, recall = (
        mean(mean(Fraction(x == y) for y in rows if y[side] == x[side]) for x in rows)
        for side in (0, 1)
    )
    f = 2 / (1 / precision + 1 / recall)
    assert list(pc.bcubed(*zip(*rows))) == close([precision, recall, f])


@pytest.mark.parametrize("k", [2, 3, 5, 13])
def test_the_elbow_finds_the_number_of_blobs(k):
    assert pc.choose_k(blobs(15 * k, 6, k, seed=k, spread=0.3)[0], by="elbow").k == k


@pytest.mark.parametrize(("unit", "offset"), [(1e-200, 0), (1, T)])
@pytest.mark.parametrize("method", ["kmeans", "kmedoids", "agnes"])
def test_the_elbow_ignores_units_and_offsets(method, unit, offset):
    points = [[offset + unit * x for x in point] for point in blobs(48, 6, 4)[0]]
    assert pc.choose_k(points, [1, 2, 3, 4, 5, 8], method=method, by="elbow").k == 4


def test_the_elbows_scores_are_the_sse():
    points = blobs(60, 2, 3, spread=0.3)[0]
    theirs = [cluster.KMeans(k, n_init=5, random_state=0).fit(points).inertia_ for k in (1, 2, 3)]
    assert list(pc.choose_k(points, [1, 2, 3], by="elbow").scores.values()) == close(theirs, 1e-9)


def test_the_elbow_is_where_no_error_is_left():
    assert pc.choose_k(column(0, 0, 5, 5), by="elbow").k == 2


def test_two_ks_have_no_elbow():
    with pytest.raises(pc.InputError, match="three or more"):
        pc.choose_k(column(0, 1, 5, 9), [1, 2], by="elbow")


@pytest.mark.parametrize("method", ["kmeans", "gaussian_mixture"])
def test_the_elbow_counts_a_weight_as_copies(method):
    points, weights = column(T, T + 4, T + 100, T + 104, T + 900), [3, 1, 1, 3, 0]
    choice = pc.choose_k(points, [1, 2, 4], method=method, by="elbow", weights=weights)
    assert list(choice.scores.values()) == close([24 + 8 * 51**2, 24, 0])
