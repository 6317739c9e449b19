"""DBSCAN with a weight for each row."""

from random import Random

import pytest
from hypothesis import given, settings, strategies as st
from sklearn import cluster, datasets

import pyclust as pc
from pyclust.core.labels import renumber
from pyclust.oracle import check_dbscan, conform
from support import blobs, column, point_lists


@settings(max_examples=settings().max_examples // 2)
@given(point_lists(most=30), st.integers(1, 9), st.sampled_from(["nearest", "first", "noise"]))
def test_a_weight_is_so_many_copies(points, least, border):
    weights = [1, *Random(least).choices(range(4), k=len(points) - 1)]
    copies = [point for point, weight in zip(points, weights) for _ in range(weight)]
    result = pc.dbscan(points, 1.5, least, border=border, weights=weights)
    expected = pc.dbscan(copies, 1.5, least, border=border)
    assert {points[row] for row in result.core} == {copies[row] for row in expected.core}
    assert result.labels == renumber(expected.predict(points))
    steps = list(pc.dbscan_steps(points, 1.5, least, border=border, weights=weights))
    assert [step.labels for step in steps[-1:]] == [result.labels] * bool(result.core)


@pytest.mark.parametrize(
    ("points", "eps", "least"),
    [
        (datasets.load_iris().data.tolist(), 0.45, 6),  # balls
        (blobs(600, 2, 3)[0], 0.9, 60),  # full cells
        (blobs(600, 2, 9, spread=3)[0], 0.5, 3),  # sparse cells
    ],
    ids=["iris", "dense", "sparse"],
)
def test_fractions_agree_with_scikit_learn(points, eps, least):
    weights = [Random(i).uniform(0.01, 3) for i in range(len(points))]
    ours = pc.dbscan(points, eps, least, border="first", weights=weights)
    theirs = cluster.DBSCAN(eps, min_samples=least).fit(points, sample_weight=weights)
    assert ours.core == theirs.core_sample_indices_.tolist()
    assert ours.core != pc.dbscan(points, eps, least).core
    assert ours.labels == renumber(theirs.labels_.tolist())


def test_the_oracle_accepts_weights():
    def labels(points, eps, least, weights):
        return pc.dbscan(points, eps, least, weights=weights).labels

    report = conform("dbscan", labels, weights=True, seconds=0)
    assert report.ok, str(report)


def test_a_row_of_no_weight_is_no_bridge():
    points, weights = column(0, 1, 2), [2, 0, 2]
    assert pc.dbscan(points, 1, 2, weights=weights).labels == [0, 0, 1]
    for reading in [0, 0, 1], [0, 0, 0]:  # the second is scikit-learn's
        assert check_dbscan(points, reading, 1, 2, weights=weights)
    assert not check_dbscan(points, [0, -1, 1], 1, 2, weights=weights)


@pytest.mark.parametrize("n", [10, 49])
def test_shares_add_up_to_one_despite_rounding(n):
    assert pc.dbscan(column(*range(n)), n, 1, weights=[1 / n] * n).labels == [0] * n


def test_a_large_whole_weight_is_exact():
    result = pc.dbscan(column(0, 9), 1, 10**12, weights=[10**12, 10**12 - 1])
    assert result.labels == [0, -1]
