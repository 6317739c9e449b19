"""Under every built-in metric, the neighbour searches and indices on arrays equal the list code."""

import pickle
from functools import partial

import numpy
import pytest
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import pdist, squareform

import pyclust as pc
from pyclust import InputError
from pyclust.arrays.directions import unit_vectors
from pyclust.arrays.shortlists import TooManyTies
from pyclust.density.dbscan.steps import core_clusters
from pyclust.neighbors.inputs import as_space, on_arrays
from pyclust.neighbors.spanning import spanning_tree
from support import T, blobs, close

N = 30
RANDOM = numpy.random.default_rng(1)
BLOBS = numpy.array(blobs(N, 3, 3)[0])
GRID = RANDOM.integers([1, 5, 9], [5, 9, 13], (N, 3))  # Each column has four values.
POINTS = {
    "far groups": BLOBS + T * (numpy.arange(N) % 2)[:, None],  # The far rows are nearly parallel.
    "tiny units": BLOBS * 1e-150,
    "ties and copies": GRID * 0.1,
}
METRICS_FOR_POINTS = {
    "euclidean": "euclidean",
    "squared_euclidean": "squared_euclidean",
    "cosine": "cosine",
    "correlation": "correlation",
    "manhattan": "manhattan",
    "chebyshev": "chebyshev",
    "canberra": "canberra",
    "gower": "gower",
    "minkowski": partial(pc.minkowski, p=3, weights=[2, 0, 1]),
}


def places_across_the_date_line():
    latitudes = BLOBS[:, 0] * 1e-6
    longitudes = (BLOBS[:, 1] * 1e-6 + 360) % 360 - 180
    return numpy.c_[latitudes, longitudes]


def places_at_and_near_both_poles():
    latitudes = (91 - GRID[:, 0]) * (-1) ** GRID[:, 1]
    longitudes = GRID[:, 2] * 90 - 900
    return numpy.c_[latitudes, longitudes]


def nearly_opposite_places():
    latitudes = BLOBS[:, 0] * 1e-5
    longitudes = BLOBS[:, 1] * 1e-5 + GRID[:, 0] * 180 - 450
    return numpy.c_[latitudes, longitudes]


def mixed_rows():
    """A timestamp, a category, an asymmetric trait, a constant and a decimal, with some gaps."""
    rows = []
    for i, (a, b, c) in enumerate(GRID.tolist()):
        timestamp = None if i % 4 == 0 else T + a
        trait = None if i % 5 == 0 else c % 2
        rows.append((timestamp, "xyz"[b % 3], trait, 7, a * 0.1))
    return rows


def all_cases():
    """The data and the metric of each case, by name."""
    bits = RANDOM.integers(0, 2, (N, 5))
    bits[:2] = 0  # Two rows of zeros have no column that the asymmetric distance counts.
    words = ["".join(map(str, row)) for row in (GRID % 4).tolist()]
    mixed = mixed_rows()
    gower = pc.Gower(mixed, kinds={2: pc.Asymmetric()}, weights=[1, 2, 0.5, 1, 1])
    complete = [(constant, decimal, category) for _, category, _, constant, decimal in mixed]
    cases = {
        "date line": (places_across_the_date_line(), "haversine"),
        "poles": (places_at_and_near_both_poles(), "haversine"),
        "opposite places": (nearly_opposite_places(), "haversine"),
        "symmetric_binary": (bits, "symmetric_binary"),
        "asymmetric_binary": (bits, "asymmetric_binary"),
        "spearman": (numpy.c_[BLOBS, GRID], "spearman"),
        "mahalanobis": (BLOBS + T, "mahalanobis"),
        "minkowski, p = inf": (BLOBS, partial(pc.minkowski, p=numpy.inf, weights=[2, 0, 1])),
        "hamming": (words, "hamming"),
        "simple_matching": (GRID, "simple_matching"),
        "gower, mixed": (mixed, gower),
        "VDM": (complete, pc.MinkovDM(complete, GRID[:, 0] % 2)),
    }
    for metric_name, metric in METRICS_FOR_POINTS.items():
        for points_name, points in POINTS.items():
            cases[f"{metric_name}, {points_name}"] = (points, metric)
    return cases


CASES = all_cases()


class Both:
    """Calls a function with one case's data and metric, first on arrays and then on lists."""

    def __init__(self, data, metric, xp):
        self.data = data
        self.array = xp.asarray(data) if isinstance(data, numpy.ndarray) else data
        self.metric = metric
        self.xp = xp

    def __call__(self, function, *arguments, **options):
        ours = function(self.array, *arguments, metric=self.metric, xp=self.xp, **options)
        plain = function(self.data, *arguments, metric=self.metric, **options)
        return ours, plain


@pytest.fixture(params=CASES)
def both(request, xp, monkeypatch):
    # NumPy is tried with many small blocks. The other libraries would take too long with those.
    monkeypatch.setattr("pyclust.arrays.space.CPU_CELLS", 300 if xp is numpy else 2**12)
    data, metric = CASES[request.param]
    return Both(data, metric, xp)


def test_the_metric_has_a_form_on_arrays(both):
    assert on_arrays(as_space(both.array, both.metric, both.xp))


def test_pairwise(both):
    ours, plain = both(pc.pairwise)
    assert ours.tolist() == close(plain.tolist(), rel=1e-9)


@pytest.mark.parametrize("method", [pc.kmedoids, partial(pc.clara, sample_size=14)])
def test_medoids(both, method):
    ours, plain = both(method, 3)
    assert ours.labels == plain.labels
    assert ours.medoids == plain.medoids
    assert ours.cost == close(plain.cost, rel=1e-9)
    assert ours.predict(both.data[:5]) == ours.labels[:5]


def test_single_linkage(both):
    ours, plain = both(pc.agnes, "single")
    assert ours == plain


@pytest.mark.parametrize("method", [pc.agnes, partial(pc.agnes, linkage="complete"), pc.diana])
def test_trees_from_a_table(both, method):
    ours, plain = both(method)
    assert [merge[:2] for merge in ours.merges] == [merge[:2] for merge in plain.merges]
    assert ours.merges == close(plain.merges, rel=1e-9)


def test_silhouette(both):
    ours, plain = both(pc.silhouette_samples, [i % 4 for i in range(N)])
    assert ours == close(plain, rel=1e-9, abs=1e-9)


def test_dbscan_at_the_very_distance_of_a_pair(both):
    radii, expected = both(pc.k_distances, 5)
    assert radii == expected
    eps = sorted(radius for radius in radii if radius > 0)[5]
    ours, plain = both(pc.dbscan, eps, 5)
    assert ours == plain
    reopened = pickle.loads(pickle.dumps(ours))
    assert reopened.predict(both.data) == plain.predict(both.data)


def test_hdbscan(both):
    ours, plain = both(pc.hdbscan, 3)
    assert ours == plain


def test_optics(both):
    ours, plain = both(pc.optics, 3)
    assert ours == plain


@pytest.mark.parametrize("points", POINTS.values(), ids=POINTS)
def test_optics_with_a_limit_at_the_very_distance_of_a_pair(xp, points):
    limit = sorted(pc.k_distances(points, 4))[N // 2]
    assert pc.optics(points, 3, max_eps=limit, xp=xp) == pc.optics(points, 3, max_eps=limit)


@pytest.mark.parametrize("columns", [2, 5, 130])
@pytest.mark.parametrize("min_points", [1, 4, 15])
def test_hdbscan_over_many_strips(monkeypatch, columns, min_points):
    monkeypatch.setattr("pyclust.arrays.space.CPU_CELLS", 2**13)
    points = numpy.round(blobs(200, columns, 5)[0], 1)
    plain = pc.hdbscan(points, min_points=min_points)
    assert pc.hdbscan(points, min_points=min_points, xp=numpy) == plain


@pytest.mark.parametrize("shift", [0, T])
def test_long_rows(xp, shift):
    points = RANDOM.normal(size=(8, 130)) + shift * (numpy.arange(8) % 2)[:, None]
    assert pc.pairwise(points, xp=xp).tolist() == close(pc.pairwise(points).tolist(), rel=1e-9)


@pytest.mark.parametrize("min_points", [4, 12, 10**30])
@pytest.mark.parametrize("border", ["nearest", "noise"])
def test_dbscan_over_many_strips(xp, monkeypatch, min_points, border):
    monkeypatch.setattr("pyclust.arrays.space.CPU_CELLS", 2**13)
    monkeypatch.setattr("pyclust.density.dbscan.lists.MOST_KEPT", 10)
    monkeypatch.setattr("pyclust.density.dbscan.arrays.MOST_KEPT", 10)
    points = numpy.random.default_rng(2).random((120, 2))
    eps = min(min_points, 99) ** 0.5 / 20  # About min_points are within it, if that is possible.
    plain = pc.dbscan(points, eps, min_points, border=border)
    assert pc.dbscan(points, eps, min_points, border=border, xp=xp) == plain


@pytest.mark.parametrize("metric", ["cosine", "squared_euclidean"])
@pytest.mark.parametrize("points", POINTS.values(), ids=POINTS)
def test_the_silhouette_of_large_clusters(xp, points, metric):
    points = numpy.tile(points, (6, 1))
    labels = [i % 4 % 3 for i in range(6 * N)]
    plain = pc.silhouette_samples(points, labels, metric=metric)
    ours = pc.silhouette_samples(points, labels, metric=metric, xp=xp)
    assert ours == close(plain, rel=1e-9, abs=1e-9)


def assert_as_short_as_scipys_tree(points, cores, xp=None):
    """The spanning tree under the mutual reachability has the same lengths as SciPy's."""
    reachability = numpy.maximum(squareform(pdist(points)), numpy.maximum.outer(cores, cores))
    expected = sorted(minimum_spanning_tree(reachability).data.tolist())
    edges = spanning_tree(as_space(points, "euclidean", xp), cores.tolist())
    assert [length for _, _, length in edges] == close(expected)


def test_the_spanning_tree_is_as_short_as_scipys_whatever_the_core_distances(xp):
    draw = numpy.random.default_rng(3)
    points = draw.random((90, 2))
    cores = numpy.where(draw.random(90) < 0.9, 1 + draw.random(90), 0)
    assert_as_short_as_scipys_tree(points, cores, xp)


def test_rows_that_all_tie_are_not_all_listed():
    space = as_space([[i] for i in range(300)], "hamming", numpy)
    assert space.k_distances(3) == [1] * 300
    assert [length for _, _, length in spanning_tree(space)] == [1] * 299
    with pytest.raises(TooManyTies):
        space.neighbors(3)


def test_a_border_point_of_one_cluster_does_not_list_its_hundreds_of_neighbours():
    space = as_space(numpy.random.default_rng(4).normal(size=(600, 4)), "euclidean", numpy)
    others = core_clusters(space, 3.0, 450, weights=()).others
    assert {len(near) for _, near in others} - {0} == {1}


def test_a_border_point_between_two_clusters_joins_the_nearer_when_min_points_is_large():
    left = [[i / 100] for i in range(100)]
    right = [[2.5 + i / 100] for i in range(100)]
    labels = pc.dbscan([*left, [1.76], *right], 0.8, 70, xp=numpy).labels
    assert labels == [0] * 100 + [1] * 101


@pytest.mark.parametrize("seed", range(4))
def test_boruvka_on_the_k_d_tree_is_as_short_as_scipys_whatever_the_core_distances(seed):
    draw = numpy.random.default_rng(seed)
    points = draw.random((600, 2))
    cores = 0.05 * draw.random(600)
    assert_as_short_as_scipys_tree(points, cores)


def test_unit_vectors_are_those_of_the_list_code_to_the_last_bit():
    rows = RANDOM.normal(size=(300, 40)) + RANDOM.choice([0, T], (300, 1))
    units = unit_vectors(as_space(rows, "euclidean", numpy))
    assert [tuple(unit) for unit in units.tolist()] == pc.unit_length(rows)


@pytest.mark.parametrize("points", [*POINTS.values(), BLOBS + T, BLOBS * 1e-200, GRID % 2])
def test_the_indices_that_use_centres(xp, blocks, points):
    by_pairs = partial(pc.davies_bouldin, scatter="pairwise")
    for labels in [i % 2 for i in range(N)], [i % 16 for i in range(N)]:
        for index in pc.sse, pc.calinski_harabasz, pc.davies_bouldin, by_pairs:
            ours = index(xp.asarray(points), labels, xp=xp)
            assert ours == close(index(points, labels), rel=1e-9)


def test_clusters_with_one_mean(xp):
    points = [[0], [0], [1], [1], [0], [0]]
    labels = [0, 0, 0, 1, 1, 1]
    assert pc.davies_bouldin(points, labels, xp=xp) == numpy.inf
    assert pc.calinski_harabasz(points, labels, xp=xp) == 0


def test_rows_with_no_column_in_common_are_named(xp):
    with pytest.raises(InputError, match=r"row [12] and row [12] fill in no column in common"):
        pc.pairwise([(1, 2), (3, None), (None, 4)], metric="gower", xp=xp)


def test_a_zero_row_is_named(xp):
    with pytest.raises(InputError, match="row 1 is a zero vector"):
        pc.pairwise(xp.asarray([[1.0, 2], [0, 0]]), metric="cosine", xp=xp)


@pytest.mark.parametrize("metric", ["edit_distance", lambda a, b: abs(len(a) - len(b))])
def test_other_metrics_run_on_lists(xp, metric):
    assert pc.pairwise(["a", "abc"], metric=metric, xp=xp).tolist() == [[0, 2], [2, 0]]


def test_minkowski_with_extreme_weights_runs_on_lists(xp):
    metric = partial(pc.minkowski, p=1, weights=[1e-140, 1, 1])
    assert not on_arrays(as_space(BLOBS, metric, xp))


def test_a_category_that_gower_was_not_fitted_to_differs_from_all_the_others(xp):
    gower = pc.Gower([("a", 1), ("b", 3)])
    assert pc.pairwise([("c", 1), ("a", 2)], metric=gower, xp=xp)[0, 1] == (1 + 0.5) / 2


@pytest.mark.parametrize("metric", ["manhattan", "edit_distance", "precomputed", max])
def test_what_is_no_namespace_is_refused_under_every_metric(metric):
    with pytest.raises(InputError, match="xp must be an array API namespace"):
        pc.hdbscan([[0, 1], [1, 0]], metric=metric, xp="numpy")
