"""Each index of the library gives its lesson's answer, on lists and on arrays."""

import random
from fractions import Fraction
from math import dist

import array_api_strict
import numpy
import pytest
from hypothesis import assume, given, settings, strategies as st

import pyclust as pc
from pyclust.lessons import (
    centroid_indices,
    cophenetic,
    dbcv,
    dunn,
    hopkins,
    information,
    silhouette,
)
from pyclust.validity.reference import facing_one_way, private_draws
from support import T, blobs, close, column, point_lists

FORMS = pytest.mark.parametrize("xp", [None, numpy], ids=["lists", "arrays"])

# The name of the library's function, the lesson's function, and the options for both.
INDICES = pytest.mark.parametrize(
    ("name", "lesson", "options"),
    [
        ("silhouette_samples", silhouette.silhouette_samples, {}),
        ("silhouette", silhouette.silhouette, {}),
        ("dunn", dunn.dunn, {}),
        ("sse", centroid_indices.sse, {}),
        ("calinski_harabasz", centroid_indices.calinski_harabasz, {}),
        ("davies_bouldin", centroid_indices.davies_bouldin, {}),
        ("davies_bouldin", centroid_indices.davies_bouldin, {"scatter": "pairwise"}),
    ],
    ids=["samples", "silhouette", "dunn", "sse", "calinski", "davies", "davies_pairwise"],
)


@st.composite
def tiny_clusterings(draw, **options):
    """A few points, often with ties and copies, in two clusters or more that are not all alone."""
    points = draw(point_lists(least=3, most=12, **options))
    labels = draw(st.lists(st.integers(0, 3), min_size=len(points), max_size=len(points)))
    assume(1 < len(set(labels)) < len(labels))
    return points, labels


def large_clustering(seed, n=240, k=3):
    """Clusters of unequal sizes, with some rows in the wrong one. Odd seeds give tied distances."""
    points, labels = blobs(n, 2, k, seed, spread=2.0)
    draw = random.Random(seed)
    labels = [0 if draw.random() < 0.1 else label for label in labels]
    if seed % 2:
        points = [(float(round(x)), float(round(y))) for x, y in points]
    return points, labels


@FORMS
@INDICES
@settings(max_examples=20)
@given(tiny_clusterings())
def test_an_index_on_tiny_inputs(xp, name, lesson, options, case):
    points, labels = case
    ours = getattr(pc, name)(points, labels, xp=xp, **options)
    assert ours == close(lesson(points, labels, **options), rel=1e-9, abs=1e-9)


@pytest.mark.parametrize(("xp", "k"), [(numpy, 3), (numpy, 140), (array_api_strict, 3)])
def test_silhouettes_in_a_square_array_leave_out_noise_and_count_weights_as_copies(xp, k):
    points, labels = large_clustering(1, n=200, k=k)
    labels[5] = labels[50] = -1
    weights = [2] * 20 + [1] * 180
    kept = [row for row in range(200) if labels[row] != -1]
    copies = kept + [row for row in kept if weights[row] == 2]
    expected = silhouette.silhouette_samples(
        [points[i] for i in copies], [labels[i] for i in copies]
    )
    square = pc.pairwise(points, xp=xp)
    ours = pc.silhouette_samples(square, labels, noise="drop", weights=weights, xp=xp)
    assert ours == close(expected[: len(kept)], rel=1e-9, abs=1e-9)


@FORMS
@INDICES
@pytest.mark.parametrize(("seed", "k"), [(0, 3), (1, 140)])
def test_an_index_on_hundreds_of_rows(xp, name, lesson, options, seed, k):
    points, labels = large_clustering(seed, k=k)
    ours = getattr(pc, name)(points, labels, xp=xp, **options)
    assert ours == close(lesson(points, labels, **options), rel=1e-9, abs=1e-9)


@INDICES
def test_an_index_on_arrays_with_clusters_of_several_blocks(name, lesson, options, monkeypatch):
    monkeypatch.setattr("pyclust.arrays.space.CPU_CELLS", 2 * 16**2)
    points, labels = large_clustering(2, n=110)
    ours = getattr(pc, name)(points, labels, xp=numpy, **options)
    assert ours == close(lesson(points, labels, **options), rel=1e-9, abs=1e-9)


def squared_distance(x, y):
    return dist(x, y) ** 2


def cosine_distance(x, y):
    return 1 - (x[0] * y[0] + x[1] * y[1]) / (dist(x, (0, 0)) * dist(y, (0, 0)))


@pytest.mark.parametrize(
    ("metric", "distance"), [("squared_euclidean", squared_distance), ("cosine", cosine_distance)]
)
def test_the_silhouette_from_centroids_on_arrays(metric, distance):
    points, labels = large_clustering(0, n=150)
    ours = pc.silhouette_samples(points, labels, metric=metric, xp=numpy)
    assert ours == close(silhouette.silhouette_samples(points, labels, distance), abs=1e-9)


@FORMS
@pytest.mark.parametrize("unit", [2.0**-900, 2.0**300])
@pytest.mark.parametrize("name", ["silhouette", "dunn", "calinski_harabasz", "davies_bouldin"])
def test_an_index_ignores_the_unit(xp, unit, name):
    points, labels = blobs(20, 2, 3)
    scaled = [(unit * x, unit * y) for x, y in points]
    index = getattr(pc, name)
    assert index(scaled, labels, xp=xp) == close(index(points, labels), rel=1e-9)


def test_arrays_give_way_to_lists_when_the_centroids_almost_coincide():
    values = [-0.1, 0.1, -0.7, 0.7 + 1e-12]
    labels = [0, 0, 1, 1]
    apart = float(Fraction(values[2]) + Fraction(values[3])) / 2
    points = column(*values)
    assert pc.davies_bouldin(points, labels, xp=numpy) == close(0.8 / apart, rel=1e-9)
    assert pc.calinski_harabasz(points, labels, xp=numpy) == close(2 * apart**2, rel=1e-9)


@given(tiny_clusterings())
def test_dbcv_on_tiny_inputs(case):
    points, labels = case
    assert pc.dbcv(points, labels) == close(dbcv.dbcv(facing_one_way(points), labels))


@pytest.mark.parametrize("seed", [0, 1, 3])
def test_dbcv_on_hundreds_of_rows(seed):
    points, labels = large_clustering(seed)
    assert pc.dbcv(points, labels) == close(dbcv.dbcv(facing_one_way(points), labels))


@settings(max_examples=40)
@given(point_lists(least=2, most=10), st.sampled_from(["single", "average", "centroid"]))
def test_the_cophenetic_correlation_on_tiny_inputs(points, linkage):
    tree = pc.agnes(points, linkage)
    expected = cophenetic.cophenetic_correlation(tree.merges, points)
    assert pc.cophenetic_correlation(tree, points) == close(expected, abs=1e-9)


def test_the_cophenetic_correlation_on_hundreds_of_rows():
    points = [(T + x, y) for x, y in large_clustering(1, n=200)[0]]
    tree = pc.agnes(points)
    expected = cophenetic.cophenetic_correlation(tree.merges, points)
    assert pc.cophenetic_correlation(tree, points) == close(expected)


def hopkins_by_the_lesson(points, samples):
    """The lesson's statistic, with the random draws that the library makes."""
    ranked = sorted(facing_one_way(points))
    draws = private_draws(0)
    picked = [ranked[row] for row in draws.sample(len(points), samples)]
    return hopkins.hopkins(ranked, picked, hopkins.uniform_in_box(ranked, samples, draws.share))


@settings(max_examples=30)
@given(point_lists(least=2, most=12))
def test_hopkins_on_tiny_inputs(points):
    assume(len(set(points)) > 1)
    assert pc.hopkins(points, box="columns") == close(hopkins_by_the_lesson(points, len(points)))


def test_hopkins_on_hundreds_of_rows():
    points, _ = large_clustering(0)
    assert pc.hopkins(points, box="columns") == close(hopkins_by_the_lesson(points, 100))


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 2)), min_size=1, max_size=12))
def test_adjusted_mutual_info_on_tiny_inputs(rows):
    labels, reference = zip(*rows)
    expected = information.adjusted_mutual_info(labels, reference)
    assert pc.adjusted_mutual_info(labels, reference) == close(expected, abs=1e-12)


def test_adjusted_mutual_info_on_hundreds_of_rows():
    labels = [row % 4 for row in range(600)]  # equal sizes, which the library works out once
    reference = [row % 4 if row < 200 else row % 3 for row in range(600)]
    expected = information.adjusted_mutual_info(labels, reference)
    assert pc.adjusted_mutual_info(labels, reference) == close(expected)
