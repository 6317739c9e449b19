"""Mean shift against scikit-learn, SciPy's optimiser and its own law."""

from itertools import islice, pairwise
from math import dist, exp

import numpy
import pytest
from hypothesis import given, settings, strategies as st
from scipy.optimize import minimize
from sklearn import cluster, datasets

import pyclust as pc
from pyclust.core.labels import renumber
from pyclust.density.mean_shift import KERNELS
from support import HALVES, STAMPS, T, blobs, close, column, point_lists

SHADOWS = {"flat": lambda u: max(0, 1 - u * u), "gaussian": lambda u: exp(-u * u / 2)}
few = settings(max_examples=settings().max_examples // 8)
both = pytest.mark.parametrize("kernel", KERNELS)


def density(x, points, h, kernel):
    return sum(SHADOWS[kernel](dist(x, p) / h) for p in points)


@pytest.mark.parametrize(("load", "h"), [(datasets.load_iris, 0.85), (datasets.load_wine, 60)])
def test_it_agrees_with_scikit_learn(load, h):
    points = load().data[::3]
    ours, theirs = pc.mean_shift(points, h), cluster.MeanShift(bandwidth=h).fit(points)
    assert ours.labels == renumber(theirs.labels_.tolist())
    assert sorted(ours.centers) == close(sorted(theirs.cluster_centers_.tolist()))


@both
@few
@given(point_lists(most=18), st.sampled_from([1, 2.5, 400]))
def test_the_density_never_falls(kernel, points, h):
    rounds = [step.positions for step in islice(pc.mean_shift_steps(points, h, kernel), 12)]
    for path in zip(*rounds):
        heights = [density(x, points, h, kernel) for x in path]
        assert all(b >= a - 1e-8 for a, b in pairwise(heights))


def test_gaussian_centres_are_peaks_of_the_density():
    points = blobs(45, 2, 3)[0]
    for center in pc.mean_shift(points, 1.2, "gaussian").centers:
        peak = minimize(lambda x: -density(x, points, 1.2, "gaussian"), center).x
        assert center == close(peak, abs=1e-4)


def test_denclue_follows_the_slope_and_not_the_nearest_peak():
    tail = [0.02 * i * i for i in range(21)]  # ever thinner, up to 8
    result = pc.mean_shift(column(*tail, 11.5, 11.5, 11.5), 1.2, "gaussian")
    assert result.labels == [0] * 21 + [1] * 3
    assert result.predict(column(7.5, 11, -1e9, 1e9)) == [0, 1, 0, 1]


def test_a_new_point_climbs_to_the_heavier_peak():
    result = pc.mean_shift(column(*[0] * 30, 6), 1, "gaussian")
    assert result.predict(column(3.2, 4.5)) == [0, 1]


@both
@pytest.mark.parametrize("k", [2, 8])
def test_the_default_bandwidth_finds_few_clusters_or_many(kernel, k):
    points, truth = blobs(96, 4, k, seed=1, spread=0.6)
    assert pc.adjusted_rand(pc.mean_shift(points, kernel=kernel).labels, truth) > 0.95


@pytest.mark.parametrize("extra", [[(1e12, 0, 0)], [(0, 0, 30)] * 400], ids=["outlier", "copies"])
def test_the_default_bandwidth_survives(extra):
    points, truth = blobs(60, 3, 3, seed=1, spread=0.6)
    assert pc.mean_shift(points + extra).labels == truth + [3] * len(extra)


@pytest.mark.parametrize("spreads", [(1, 0.01), (1, 0.2), (1, 0.05, 0.05)])
def test_a_dense_cluster_does_not_shatter_a_sparse_one(spreads):
    cloud = numpy.random.default_rng(0).normal(size=(40, 2))
    points = numpy.vstack([cloud * spread + 20 * i for i, spread in enumerate(spreads)]).tolist()
    assert pc.adjusted_rand(pc.mean_shift(points).labels, numpy.arange(len(points)) // 40) > 0.9


def test_a_few_repeated_values_are_the_clusters():
    assert pc.mean_shift(column(0, 10) * 9).centers == [(0,), (10,)]


@both
def test_timestamps(kernel):
    result = pc.mean_shift(STAMPS, kernel=kernel)
    assert result.labels == HALVES
    assert [x - T for (x,) in result.centers] == close([1, 11], abs=1e-3)


@pytest.mark.parametrize("options", [{"bandwidth": 0}, {"kernel": "box"}])
def test_a_bad_option_is_named(options):
    with pytest.raises(pc.InputError, match=next(iter(options))):
        pc.mean_shift(numpy.eye(2), **options)


def test_a_small_sparse_cluster_is_not_shattered():
    cloud = numpy.random.default_rng(0).normal(size=(150, 2))
    labels = pc.mean_shift(numpy.vstack([cloud[:25], 10 + cloud[25:] / 50])).labels
    assert len(set(labels[:25])) < 8 and len(set(labels[25:])) == 1


def normal(*shape, seed=0):
    return numpy.random.default_rng(seed).normal(size=shape)


@both
@pytest.mark.parametrize(("step", "width"), [(1, 1), (0.5, 2)])
def test_rounded_values_are_not_modes(kernel, step, width):
    truth = numpy.arange(900) % 3
    points = (normal(900, width) + 9 * truth[:, None]).round() * step
    assert pc.mean_shift(points, kernel=kernel, xp=numpy).labels == truth.tolist()


@both
def test_one_cloud_of_ratings_has_one_mode(kernel):
    points = (normal(600, 2) * 0.8).round().clip(-2, 2)
    assert len(pc.mean_shift(points, kernel=kernel, xp=numpy).centers) == 1


def test_a_window_spans_more_than_one_step():
    points = column(*[0, 1, 2, 3, 4] * 2, *[1, 3] * 40)
    assert pc.mean_shift(points).bandwidth >= 1.5


@pytest.mark.parametrize("sensors", [2, 4])
def test_rows_that_take_turns_are_all_sampled(sensors):
    truth = numpy.arange(800) % sensors
    points = numpy.column_stack([numpy.arange(800) / 1000, 12 * truth + normal(800)])
    assert pc.mean_shift(points, xp=numpy).labels == truth.tolist()


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ([3, 4], [0, 0]),
        ([0, 1, 30, 32], [0, 0, 1, 1]),
        ([0, 1, 2, 100], [0, 0, 0, 1]),
        ([0, 5, 11, 70, 71, 71.5], [0, 0, 0, 1, 1, 1]),
        ([0, 2, 3, 40, 41, 44, 90, 91], [0, 0, 0, 1, 1, 1, 2, 2]),
    ],
)
def test_a_handful_of_points(values, labels):
    assert pc.mean_shift(column(*values)).labels == labels


def test_two_pairs_of_clusters_are_four():
    truth = numpy.arange(200) % 4
    points = normal(200, 2) + numpy.array([[0, 0], [9, 0], [50, 0], [59, 0]])[truth]
    assert pc.mean_shift(points, xp=numpy).labels == truth.tolist()


@pytest.mark.parametrize(("width", "seed"), [(1, 0), (1, 1), (1, 2), (1, 3), (4, 0), (6, 0)])
def test_one_cloud_is_not_cut_into_many_pieces(width, seed):
    assert len(pc.mean_shift(normal(300, width, seed=seed), xp=numpy).centers) <= 3


def test_a_small_sparse_cluster_is_one_cluster():
    points = numpy.vstack([normal(30, 2), 15 + normal(160, 2) / 50])
    assert pc.mean_shift(points, xp=numpy).labels == [0] * 30 + [1] * 160


def test_two_far_rows_do_not_join_the_true_clusters():
    points, truth = blobs(150, 2, 3, seed=1, spread=0.6)
    assert pc.mean_shift([*points, (1e6, 0), (1e6, 1)], xp=numpy).labels == [*truth, 3, 3]


def test_the_gaussian_kernel_has_a_lower_limit_on_lists(monkeypatch):
    monkeypatch.setattr(pc.limits, "all_pairs_items", 1000)
    points = column(*range(11))
    with pytest.raises(pc.InputError, match=r"allows 10 here.*xp=numpy"):
        pc.mean_shift(points, 1, "gaussian")
    pc.mean_shift(points, 1)
    pc.mean_shift(points, 1, "gaussian", xp=numpy)
    pc.mean_shift(points[:2] * 20, 1, "gaussian")


def test_the_limit_of_the_gaussian_kernel_falls_with_more_columns():
    points = blobs(501, 14, 2)[0]  # A pair in 14 columns costs four times as much as in two.
    with pytest.raises(pc.InputError, match="allows 500 here"):
        pc.mean_shift(points, kernel="gaussian")


def test_clusters_are_found_among_many_copies_of_one_row():
    points, truth = blobs(30, 2, 3, seed=1, spread=0.6)
    assert pc.mean_shift(points + [(0, 90)] * 3000, xp=numpy).labels[:30] == truth


@pytest.mark.parametrize("seed", range(4))
def test_many_close_clusters_are_told_apart(seed):
    truth = numpy.arange(400) % 16
    points = normal(400, 2, seed=seed) + 6 * numpy.column_stack([truth % 4, truth // 4])
    assert pc.adjusted_rand(pc.mean_shift(points, xp=numpy).labels, truth) > 0.9


@pytest.mark.parametrize("seed", range(4))
def test_a_few_points_that_are_close_by_chance_are_no_cluster(seed):
    assert len(pc.mean_shift(normal(30, 2, seed=seed)).centers) <= 3
