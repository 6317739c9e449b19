
import numpy
import pytest
from sklearn import datasets, mixture

import pyclust as pc
from pyclust import oracle
from support import HALVES, MELONS, STAMPS, T, column


def test_kmeans():
    assert oracle.check_kmeans(STAMPS, numpy.array(HALVES), [[T + 1], [T + 11]], k=2)
    assert oracle.check_kmeans(column(0, 2, 3, 5), "aabb") and oracle.check_kmeans(
        column(0, 2, 4), "abb"
    )
    assert (
        "centre 1 is 0.00099" in oracle.check_kmeans(STAMPS, HALVES, [[T + 1], [T + 11.001]]).reason
    )
    assert oracle.check_kmeans(STAMPS, HALVES, [[T], [T + 12]], converged=False)
    assert "k is 3" in oracle.check_kmeans(STAMPS, HALVES, k=3).reason
    assert (
        "point 2" in oracle.check_kmeans([[1e-30 * x] for x in (0, 1, 2, 10)], [0, 0, 1, 1]).reason
    )


def test_kmedoids():
    assert oracle.check_kmedoids(STAMPS, [4.0, 1.0], [1, 1, 1, 0, 0, 0])
    assert "point 2" in oracle.check_kmedoids(STAMPS, [1, 4], [0, 0, 1, 1, 1, 1]).reason
    assert "from 5 to 4" in oracle.check_kmedoids(pc.pairwise(STAMPS), [0, 4]).reason
    assert not oracle.check_kmedoids(["cat", "cart", "card"], [0], metric="edit_distance")


def test_dbscan_accepts_either_owner_and_either_side_of_a_near_tie():
    points = column(-2, -1, 0, 1, 4, 7, 9, 10)
    for middle, legal in (5, True), (9, True), (-1, False), (3, False):
        assert oracle.check_dbscan(points, [5, 5, 5, 5, middle, 9, 9, 9], 3, 4).ok == legal
    assert "no chain" in oracle.check_dbscan(points, [0] * 8, 3, 4).reason
    assert not oracle.check_dbscan(column(4.1, 4.6), [-1, -1], 0.5, 2)  # exactly 0.5 apart
    assert all(oracle.check_dbscan(column(0.3, 0.4), [j, j], 0.1, 2) for j in (0, -1))
    assert not oracle.check_dbscan([(0, 0), (1, 1)], [-1, -1], 2, 2, metric="manhattan")


def test_linkage_accepts_either_tie_break():
    points = column(0, 1, 2, 3)
    assert oracle.check_linkage(points, [(0, 1, 1, 2), (2, 3, 1, 2), (4, 5, 3, 4)], "complete")
    assert oracle.check_linkage(points, [(1, 2, 1, 2), (0, 4, 2, 3), (3, 5, 3, 4)], "complete")
    wrong = oracle.check_linkage(points, [(0, 1, 1, 2), (2, 4, 2, 3), (3, 5, 3, 4)], "complete")
    assert wrong.reason.startswith("merge 1 joins 2 and 4")
    assert oracle.check_linkage(pc.pairwise(MELONS), pc.agnes(MELONS, "ward").merges, "ward")


@pytest.mark.parametrize("shape", ["full", "tied", "diag", "spherical"])
def test_mixtures(shape):
    for points in MELONS, [(T + 100 * x, 1e-9 * y, 7) for x, y in MELONS]:
        for max_iter in 1, 1000:
            fit = pc.gaussian_mixture(points, 3, covariance=shape, max_iter=max_iter)
            assert (
                oracle.check_mixture(points, fit.weights, fit.means, fit.covariances).ok
                == fit.converged
            )


def test_a_peers_mixture_and_broken_ones():
    points = datasets.load_iris().data
    fit = mixture.GaussianMixture(2, tol=1e-9, reg_covar=0, random_state=0).fit(points)
    weights, means, covariances = fit.weights_, fit.means_, fit.covariances_
    assert oracle.check_mixture(points, weights, means, covariances, regularization=0)
    assert not oracle.check_mixture(points, weights, means, covariances * 50 / 49)
    assert "sum to 1" in oracle.check_mixture(points, weights * 2, means, covariances).reason
    assert "positive definite" in oracle.check_mixture(points, weights, means, -covariances).reason
    assert not oracle.check_mixture(points, weights, means * numpy.nan, covariances)


@pytest.mark.parametrize(
    ("distance", "reason"),
    [
        (lambda x, y: abs(x - y), ""),
        (lambda x, y: x - y, "negative"),
        (lambda x, y: abs(x - y) + 1, "are equal"),
        (lambda x, y: abs(x // 2 - y // 2), "not equal"),
        (lambda x, y: max(x - y, 2 * (y - x)), "not symmetric"),
        (lambda x, y: 1e-30 * (x - y) ** 2, "triangle"),
        (lambda x, y: y / x, "ZeroDivisionError"),
    ],
)
def test_metric(distance, reason):
    verdict = oracle.check_metric(distance, [0, 1, 2, 2, 7])
    assert verdict.ok == (not reason) and reason in verdict.reason


def test_the_floor_does_not_hide_a_wrong_mixture():
    points = column(0, 1, 1e6, 1e6 + 1)
    assert not oracle.check_mixture(points, [0.99, 0.01], [[50], [1e6 - 30]], [[[5000]], [[777]]])
    assert oracle.check_mixture(points, [0.5, 0.5], [[0.5], [1e6 + 0.5]], [[[0.25]]] * 2)
    assert oracle.check_mixture(column(0, 2e80), [1], [[1e80]], [[[1e160]]])
