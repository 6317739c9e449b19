"""Spectral clustering and its eigensolver, against dense algebra in NumPy and SciPy."""

from itertools import product
from math import cos, pi, sin
from random import Random

import numpy
import pytest
from hypothesis import given, settings, strategies as st
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist
from sklearn import cluster, datasets

import pyclust as pc
from support import HALVES, STAMPS, blobs, close, column, partition, points_and_k

GRID = [(x, y) for x in range(7) for y in range(7)]
RINGS = [(r * cos(i * pi / 30), r * sin(i * pi / 30)) for r in (1, 3) for i in range(60)]
FEW = settings(max_examples=settings().max_examples // 4)


def weights(points, neighbors, metric="euclidean"):
    """W, from the formulas in the docstrings. Whole numbers keep the ties exact."""
    distinct, copies = numpy.unique(points, axis=0, return_counts=True)
    d = cdist(distinct, distinct, metric)
    reach = numpy.sort(d)[:, [min(neighbors, len(d) - 1)]]
    w = numpy.maximum(numpy.exp(-3 * d**2 / (reach * reach.T)), 1e-3) * (d <= reach) * (d > 0)
    return (w + w.T) / 2 * numpy.outer(copies, copies)


def laplacian(w):
    return numpy.eye(len(w)) - w / numpy.sqrt(numpy.outer(w.sum(0), w.sum(0)))


@FEW
@given(points_and_k(least=2, most=30, cells=st.integers(-12, 12)), st.integers(1, 4))
def test_a_zero_for_each_piece_and_the_rest_as_eigh_has_them(case, neighbors):
    points, k = case
    if len(set(points)) > 1:
        w = weights(points, neighbors, "cityblock")
        values = pc.spectral(points, k, neighbors=neighbors, metric="manhattan").eigenvalues
        assert values.count(0) == min(k, connected_components(w)[0])
        assert values == close(numpy.linalg.eigvalsh(laplacian(w))[:k], abs=1e-9)


@pytest.mark.parametrize(
    ("points", "k", "neighbors"),
    [
        (GRID, 6, 2),
        (column(*range(150)), 3, 2),
        ([(x + 99 * j,) for j in range(3) for x in range(20)], 7, 3),
        (numpy.eye(40)[::-1].tolist(), 3, 2),
    ],
    ids=["repeated", "chain", "like pieces", "all tied"],
)
def test_the_embedding_holds_the_lowest_eigenvectors(points, k, neighbors):
    result = pc.spectral(points, k, neighbors=neighbors)
    w = weights(points, neighbors)
    v = numpy.array(result.embedding) * numpy.sqrt(w.sum(0))[:, None]
    assert result.eigenvalues == close(numpy.linalg.eigvalsh(laplacian(w))[:k], abs=1e-9)
    assert abs(laplacian(w) @ v - v * result.eigenvalues).max() < 1e-5
    assert v.T @ v == close(numpy.eye(k), abs=1e-10)


def test_k_means_weighs_each_row_by_its_degree():
    points = column(0, 2, 6, 12, 13, 19, 20, 23, 26)
    result = pc.spectral(points, 2, neighbors=4)
    embedding = numpy.array(result.embedding)

    def best_labels(w):
        """By brute force, over every way to put the rows in two clusters."""

        def sse(labels):
            total = 0
            for inside in numpy.array(labels) == 0, numpy.array(labels) == 1:
                center = numpy.average(embedding[inside], axis=0, weights=w[inside])
                total += w[inside] @ ((embedding[inside] - center) ** 2).sum(axis=1)
            return total

        return min(([0, *rest] for rest in product((0, 1), repeat=8) if any(rest)), key=sse)

    assert result.labels == best_labels(weights(points, 4).sum(0)) != best_labels(numpy.ones(9))


def test_of_too_many_pieces_the_closest_are_joined():
    points = column(*[start + x for start in (0, 50, 500, 560) for x in range(4)])
    assert pc.spectral(points, 2, neighbors=2).labels == [0] * 8 + [1] * 8
    assert pc.spectral(points, 3, neighbors=2).labels == [0] * 8 + [1] * 4 + [2] * 4


@pytest.mark.parametrize("copies", [1, 15])
def test_fewer_distinct_rows_than_neighbors(copies):
    assert pc.spectral(STAMPS * copies, 2).labels == HALVES * copies


@pytest.mark.parametrize("values", [1, 4])
def test_many_copies_of_a_few_far_rows_are_a_cluster(values):
    points = [(x,) for x in range(300)] + [(1e4 + i % values,) for i in range(40)]
    assert pc.spectral(points, 2).labels == [0] * 300 + [1] * 40


@pytest.mark.parametrize("times", [1, 20])
def test_a_few_copies_of_a_far_row_are_still_an_outlier(times):
    points = [(x,) for x in [*range(30), *range(100, 130), 1e4, 1e4, 1e4]]
    assert pc.spectral(points * times, 2).labels == ([0] * 30 + [1] * 33) * times


def test_the_order_of_a_matrix_with_ties_and_copies_does_not_matter():
    draw = Random(1)
    points = [(draw.randrange(9), draw.randrange(9)) for _ in range(60)]
    first, second = (
        partition(rows, pc.spectral(cdist(rows, rows, "cityblock"), 7, metric="precomputed").labels)
        for rows in (points, points[::-1])
    )
    assert first == second and sum(len(set(own)) for own in first[0]) == len(set(points))


def test_items_that_differ_but_are_0_apart():
    points = [(2**i, 0) for i in range(8)] + [(0, 2**i) for i in range(8)] + [(9, 1)]
    assert pc.spectral(points, 2, metric="cosine", neighbors=3).labels == [0] * 8 + [1] * 8 + [0]


@pytest.mark.filterwarnings("ignore:Graph is not fully connected")
@pytest.mark.parametrize("load", [datasets.load_iris, datasets.load_wine])
def test_it_agrees_with_scikit_learn(load):
    points = load().data if load is datasets.load_iris else pc.standardize(load().data)
    peer = cluster.SpectralClustering(3, affinity="nearest_neighbors", random_state=0)
    assert pc.adjusted_rand(pc.spectral(points, 3).labels, peer.fit_predict(points)) > 0.85


def test_the_eigengap_finds_rings():
    k, _, best = pc.choose_k(RINGS, method="spectral", by="eigengap", xp=numpy)
    assert (k, best.labels) == (2, [0] * 60 + [1] * 60)


def test_the_eigengap_sees_clusters_within_a_piece():
    points = [(x + start,) for start in (0, 14, 900) for x in range(10)]
    assert pc.spectral(points, 3, neighbors=5).eigenvalues.count(0) == 2
    assert pc.choose_k(points, range(2, 6), method="spectral", by="eigengap", neighbors=5).k == 3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pc.spectral(GRID, 2, neighbors=0), "neighbors must be"),
        (lambda: pc.spectral_steps([[1], [1]], 2), "only 1 distinct"),
        (lambda: pc.choose_k(GRID, by="eigengap"), "only spectral"),
        (lambda: pc.choose_k(STAMPS, [6], method="spectral", by="eigengap"), "needs 7 distinct"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(pc.InputError, match=message):
        call()


def test_ties_count_against_the_limit_on_links(monkeypatch):
    monkeypatch.setattr(pc.limits, "graph_links", 500)
    assert len(pc.spectral(blobs(60, 2, 2)[0], 2, neighbors=3).labels) == 60
    with pytest.raises(pc.InputError, match="graph_links is 500"):
        pc.spectral(numpy.eye(60), 2, neighbors=3)


def test_a_tie_between_pieces_does_not_go_by_the_order_of_a_matrix():
    points = column(*range(4), *range(50, 55), *range(101, 108))  # both gaps are 47
    first, second = (
        partition(rows, pc.spectral(cdist(rows, rows), 2, metric="precomputed", neighbors=2).labels)
        for rows in (points, points[::-1])
    )
    assert first == second
