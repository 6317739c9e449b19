"""The checks of one answer, on answers that are known to be right or wrong."""

import numpy
import pytest
from sklearn import datasets, mixture

import pyclust as pc
from pyclust.oracle import (
    check_dbscan,
    check_kmeans,
    check_kmedoids,
    check_linkage,
    check_metric,
    check_mixture,
)
from support import HALVES, MELONS, STAMPS, T, column

# k-means


def test_kmeans_accepts_the_means_of_timestamps():
    assert check_kmeans(STAMPS, numpy.array(HALVES), [[T + 1], [T + 11]], k=2)


def test_kmeans_accepts_any_names_for_the_clusters():
    assert check_kmeans(column(0, 2, 3, 5), "aabb")


@pytest.mark.parametrize("labels", ["aabb", ["0", "0", "1", "1"], [0, 0, (1,), (1,)]])
def test_kmeans_with_centres_rejects_labels_that_are_not_numbers(labels):
    verdict = check_kmeans(column(0, 2, 3, 5), labels, column(1, 4))
    assert "must be the number of a centre" in verdict.reason


def test_kmeans_accepts_a_fixed_point_that_is_not_the_only_one():
    assert check_kmeans(column(0, 2, 4), "abb")


def test_kmeans_finds_a_centre_that_is_slightly_off_on_timestamps():
    verdict = check_kmeans(STAMPS, HALVES, [[T + 1], [T + 11.001]])
    assert "centre 1 is 0.00099" in verdict.reason


def test_kmeans_that_has_not_converged_needs_only_nearest_centres():
    assert check_kmeans(STAMPS, HALVES, [[T], [T + 12]], converged=False)


def test_kmeans_counts_the_clusters():
    assert "k is 3" in check_kmeans(STAMPS, HALVES, k=3).reason


def test_kmeans_finds_a_misplaced_point_in_tiny_units():
    points = [[1e-30 * x] for x in (0, 1, 2, 10)]
    assert "point 2" in check_kmeans(points, [0, 0, 1, 1]).reason


# k-medoids


def test_kmedoids_accepts_whole_floats_as_rows():
    assert check_kmedoids(STAMPS, [4.0, 1.0], [1, 1, 1, 0, 0, 0])


def test_kmedoids_finds_a_misplaced_point():
    assert "point 2" in check_kmedoids(STAMPS, [1, 4], [0, 0, 1, 1, 1, 1]).reason


def test_kmedoids_finds_a_better_swap_in_a_distance_matrix():
    assert "from 5 to 4" in check_kmedoids(pc.pairwise(STAMPS), [0, 4]).reason


def test_kmedoids_finds_a_better_swap_among_strings():
    assert not check_kmedoids(["cat", "cart", "card"], [0], metric="edit_distance")


# DBSCAN

# With eps 3 and min_points 4, the point at 4 is a border point of both groups.
BRIDGE = column(-2, -1, 0, 1, 4, 7, 9, 10)


@pytest.mark.parametrize(("label", "is_legal"), [(5, True), (9, True), (-1, False), (3, False)])
def test_dbscan_lets_a_border_point_join_just_the_clusters_that_touch_it(label, is_legal):
    labels = [5, 5, 5, 5, label, 9, 9, 9]
    assert check_dbscan(BRIDGE, labels, eps=3, min_points=4).ok == is_legal


def test_dbscan_does_not_let_a_border_point_connect_two_clusters():
    assert "no chain" in check_dbscan(BRIDGE, [0] * 8, eps=3, min_points=4).reason


def test_dbscan_takes_points_exactly_eps_apart_as_neighbours():
    assert not check_dbscan(column(4.1, 4.6), [-1, -1], eps=0.5, min_points=2)


@pytest.mark.parametrize("labels", [[0, 0], [-1, -1]])
def test_dbscan_accepts_either_side_of_a_near_tie(labels):
    assert check_dbscan(column(0.3, 0.4), labels, eps=0.1, min_points=2)


def test_dbscan_takes_a_manhattan_distance_of_exactly_eps_as_inside():
    assert not check_dbscan([(0, 0), (1, 1)], [-1, -1], eps=2, min_points=2, metric="manhattan")


# Agglomerative trees


@pytest.mark.parametrize(
    "merges",
    [
        [(0, 1, 1, 2), (2, 3, 1, 2), (4, 5, 3, 4)],
        [(1, 2, 1, 2), (0, 4, 2, 3), (3, 5, 3, 4)],
    ],
)
def test_linkage_accepts_either_way_to_break_a_tie(merges):
    assert check_linkage(column(0, 1, 2, 3), merges, "complete")


def test_linkage_finds_a_merge_that_is_not_of_a_closest_pair():
    merges = [(0, 1, 1, 2), (2, 4, 2, 3), (3, 5, 3, 4)]
    verdict = check_linkage(column(0, 1, 2, 3), merges, "complete")
    assert verdict.reason.startswith("merge 1 joins 2 and 4")


def test_ward_linkage_is_checked_from_a_distance_matrix():
    assert check_linkage(pc.pairwise(MELONS), pc.agnes(MELONS, "ward").merges, "ward")


# Mixtures

# A column of timestamps, a column in tiny units and a constant column.
AWKWARD_MELONS = [(T + 100 * x, 1e-9 * y, 7) for x, y in MELONS]


@pytest.mark.parametrize("shape", ["full", "tied", "diag", "spherical"])
@pytest.mark.parametrize("points", [MELONS, AWKWARD_MELONS], ids=["melons", "awkward"])
@pytest.mark.parametrize("max_iter", [1, 1000])
def test_our_mixture_passes_just_when_it_has_converged(shape, points, max_iter):
    fit = pc.gaussian_mixture(points, 3, covariance=shape, max_iter=max_iter)
    assert check_mixture(points, fit.weights, fit.means, fit.covariances).ok == fit.converged


@pytest.fixture(scope="module")
def iris_fit():
    """check_mixture's arguments for a fit that scikit-learn has run to the end."""
    points = datasets.load_iris().data
    fit = mixture.GaussianMixture(2, tol=1e-9, reg_covar=0, random_state=0).fit(points)
    return {
        "points": points,
        "weights": fit.weights_,
        "means": fit.means_,
        "covariances": fit.covariances_,
    }


def test_a_peers_mixture_passes(iris_fit):
    assert check_mixture(**iris_fit, regularization=0)


@pytest.mark.parametrize(
    ("part", "factor", "reason"),
    [
        ("covariances", 50 / 49, "one more EM round"),
        ("weights", 2, "sum to 1"),
        ("covariances", -1, "positive definite"),
        ("means", numpy.nan, "mean 0"),
    ],
)
def test_a_peers_mixture_fails_when_one_part_is_scaled(iris_fit, part, factor, reason):
    broken = iris_fit | {part: iris_fit[part] * factor}
    assert reason in check_mixture(**broken).reason


# 1e-6 of this column's variance is far more than the variance of either pair.
FAR_PAIRS = column(0, 1, 1e6, 1e6 + 1)


def test_the_regularization_does_not_hide_a_wrong_mixture():
    assert not check_mixture(FAR_PAIRS, [0.99, 0.01], [[50], [1e6 - 30]], [[[5000]], [[777]]])


def test_the_regularization_does_not_fail_a_right_mixture():
    assert check_mixture(FAR_PAIRS, [0.5, 0.5], [[0.5], [1e6 + 0.5]], [[[0.25]], [[0.25]]])


def test_a_mixture_may_be_in_huge_units():
    assert check_mixture(column(0, 2e80), [1], [[1e80]], [[[1e160]]])


# The axioms of a metric

NUMBERS = [0, 1, 2, 2, 7]


def test_a_metric_passes():
    assert check_metric(lambda x, y: abs(x - y), NUMBERS)


@pytest.mark.parametrize(
    ("distance", "reason"),
    [
        (lambda x, y: x - y, "negative"),
        (lambda x, y: abs(x - y) + 1, "are equal"),
        (lambda x, y: abs(x // 2 - y // 2), "not equal"),
        (lambda x, y: max(x - y, 2 * (y - x)), "not symmetric"),
        (lambda x, y: 1e-30 * (x - y) ** 2, "triangle"),
        (lambda x, y: y / x, "ZeroDivisionError"),
    ],
)
def test_the_fault_of_a_function_that_is_no_metric_is_named(distance, reason):
    verdict = check_metric(distance, NUMBERS)
    assert not verdict
    assert reason in verdict.reason
