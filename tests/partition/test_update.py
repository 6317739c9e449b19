"""KMeans.update, against exact fractions and scikit-learn's partial_fit."""

import copy
import pickle
from fractions import Fraction

import numpy
import pytest
from hypothesis import given, settings, strategies as st
from sklearn import cluster, datasets

import pyclust as pc
from support import STAMPS, T, blobs, close, column, points_and_k

both = pytest.mark.parametrize("xp", [None, numpy])
exactly = numpy.vectorize(lambda x: Fraction(float(x)), otypes=[object])


def assert_it_sums_up(result, points, labels, weights):
    points, weights, labels = exactly(points), exactly(weights), numpy.array(labels)
    shares = numpy.array([weights * (labels == j) for j in range(len(result.centers))])
    assert result.sizes == close(shares.sum(axis=1))
    means = shares @ points / shares.sum(axis=1)[:, None]
    assert result.centers == close(means, rel=2e-16, abs=1e-12)
    errors = ((points - exactly(result.centers)[labels]) ** 2).sum(axis=1)
    assert result.sse == close(weights @ errors, abs=1e-20)


@both
@settings(max_examples=25)
@given(points_and_k(most=12), st.sampled_from([0, T]), st.randoms(use_true_random=True))
def test_centres_and_sse_are_those_of_all_rows_so_far(xp, case, origin, random):
    points = [[origin + x for x in point] for point in case[0]]
    weights = [random.choice([1, 1, 0.3, 7]) for _ in points]
    result = pc.kmeans(points, case[1], weights=weights, restarts=1, xp=xp)
    labels = result.labels
    for size in 1, 5, 2:
        batch = [[origin + random.uniform(-5, 5) for _ in points[0]] for _ in range(size)]
        expected, result = result.predict(batch), result.update(batch)
        assert result.labels == expected
        points, labels, weights = points + batch, labels + expected, weights + [1] * size
    assert_it_sums_up(result, points, labels, weights)


@pytest.mark.parametrize(
    "fit",
    [
        lambda points: pc.constrained_kmeans(points, 2, cannot_link=[(0, 1)]),
        lambda points: pc.kmeans(points, 2, init=points[:2], max_iter=1),
        lambda points: pc.kmeans(points, 2, init=points[:2], max_iter=1, xp=numpy),
    ],
    ids=["constrained", "stopped early", "stopped early on arrays"],
)
def test_other_results_can_be_updated(fit):
    first, batch = fit(STAMPS), column(T - 3, T + 20)
    result = first.update(batch)
    assert_it_sums_up(result, STAMPS + batch, first.labels + result.labels, [1] * 8)


@both
def test_pulls_below_a_timestamps_last_bit_add_up(xp):
    result = pc.kmeans([[T]], 1, weights=[1e7], xp=xp)
    for _ in range(50):
        result = result.update([[T + 1]])
    assert result.centers == [(float(T + Fraction(50, 10**7 + 50)),)] != [(T,)]


@both
def test_the_order_within_a_batch_does_not_matter(xp):
    points = blobs(300, 3, 3)[0]
    first = pc.kmeans(points[:9], 3, xp=xp)
    a, b = first.update(points), first.update(points[::-1])
    assert (a.labels, a.centers, a.sse) == (b.labels[::-1], b.centers, b.sse)


def test_the_old_result_is_unchanged():
    first = pc.kmeans(STAMPS, 2)
    before = copy.deepcopy(vars(first))
    first.update(STAMPS[:2])
    assert vars(first) == before


def test_memory_stays_level():
    result = first = pc.kmeans(STAMPS, 2)
    for _ in range(200):
        result = result.update(STAMPS)
    assert len(pickle.dumps(result)) < len(pickle.dumps(first)) + 30


@both
def test_it_agrees_with_partial_fit(xp):
    first, *batches = numpy.array_split(datasets.load_digits().data[:500], 5)
    ours = pc.kmeans(first, 6, restarts=1, xp=xp)
    options = {"init": numpy.array(ours.centers), "n_init": 1, "reassignment_ratio": 0}
    theirs = cluster.MiniBatchKMeans(6, **options).partial_fit(first)
    for batch in batches:
        ours, theirs = ours.update(batch), theirs.partial_fit(batch)
    assert ours.centers == close(theirs.cluster_centers_, abs=1e-12)


@both
@pytest.mark.parametrize(
    ("batch", "why"), [([], "empty"), ([[1, 2]], "2 columns"), ([[1], [numpy.nan]], "row 1")]
)
def test_a_bad_batch_is_refused(batch, why, xp):
    with pytest.raises(pc.InputError, match=why):
        pc.kmeans(STAMPS, 2, xp=xp).update(batch)
