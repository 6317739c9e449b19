"""On arrays, a change of units by a power of two changes no digit of what k-means finds."""

import numpy
import pytest

import pyclust as pc
from pyclust.partition.kmeans import array_table, search

# One cloud has many local optima, so a draw that differs is likely to change the labels.
CLOUD = numpy.random.default_rng(0).random((160, 2))
WEIGHTS = [1e-12 * (1 + row % 3) for row in range(160)]

CALLS = {
    "default": lambda x: pc.kmeans(x, 9, xp=numpy),
    "one plain run": lambda x: pc.kmeans(x, 9, restarts=1, xp=numpy),
    "small weights": lambda x: pc.kmeans(x, 9, restarts=1, weights=WEIGHTS, xp=numpy),
    "given centres": lambda x: pc.kmeans(x, 9, init=x[:9], xp=numpy),
    "bisecting": lambda x: pc.bisecting_kmeans(x, 4, xp=numpy),
}
powers = pytest.mark.parametrize("power", [-1000, -520, -480, 490])


def assert_the_same_digits(call, points, power):
    usual = call(points)
    scaled = call(numpy.ldexp(points, power))
    assert scaled.labels == usual.labels
    assert numpy.array_equal(scaled.centers, numpy.ldexp(usual.centers, power))


@powers
@pytest.mark.parametrize("name", CALLS)
def test_only_the_exponents_of_the_centres_change(name, power):
    assert_the_same_digits(CALLS[name], CLOUD, power)


@powers
def test_a_search_on_a_sample_keeps_its_digits(power, monkeypatch):
    monkeypatch.setattr(search, "SAMPLE", 40)
    monkeypatch.setattr(search, "PER_CLUSTER", 2)
    assert_the_same_digits(CALLS["default"], CLOUD, power)


def test_running_means_keep_the_digits_of_tiny_timestamps(monkeypatch):
    monkeypatch.setattr(array_table, "MOST_BUDGETS", 0)
    assert_the_same_digits(CALLS["given centres"], CLOUD + 2.0**30, -1000)


@powers
@pytest.mark.parametrize("method", [pc.fuzzy_cmeans, pc.gaussian_mixture])
def test_a_method_that_starts_from_kmeans_keeps_its_labels(method, power):
    scaled = method(numpy.ldexp(CLOUD, power), 9, max_iter=2, xp=numpy)
    assert scaled.labels == method(CLOUD, 9, max_iter=2, xp=numpy).labels


@pytest.mark.parametrize(("k", "restarts"), [(2, None), (9, 1)])
def test_tiny_columns_beside_a_constant_one_keep_their_labels(k, restarts):
    tiny = numpy.column_stack([numpy.ones(160), numpy.ldexp(CLOUD, -1000)])
    expected = pc.kmeans(CLOUD, k, restarts=restarts).labels
    assert pc.kmeans(tiny, k, restarts=restarts, xp=numpy).labels == expected


def test_tiny_points_may_start_from_a_huge_centre(xp):
    points = xp.asarray([[0.0], [1e-300], [8e-300], [9e-300]], dtype=xp.float64)
    assert pc.kmeans(points, 2, init=[[0], [1e100]], xp=xp).labels == [0, 0, 1, 1]
