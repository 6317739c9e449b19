"""HDBSCAN's trees, options, predictions and steps."""

from math import dist, inf

import numpy
import pytest
from hypothesis import given, settings, strategies as st
from scipy.sparse.csgraph import minimum_spanning_tree
from sklearn import cluster, datasets

import pyclust as pc
from pyclust.core.labels import renumber
from support import blobs, column, point_lists

IRIS, WINE = datasets.load_iris().data.tolist(), datasets.load_wine().data.tolist()
PAIRS = column(0, 1, 3, 4, 20, 21, 60)
quick = settings(max_examples=settings().max_examples // 3)


def test_a_condensed_tree_by_hand():
    assert pc.hdbscan(PAIRS, 2, min_points=1).condensed_tree == [
        (None, inf, 16, 7, pytest.approx(1 / 39 + 6 / 16), None, [6], [39]),
        (0, 16, 2, 4, 4 * (1 / 2 - 1 / 16), None, [], []),
        (0, 16, 1, 2, 2 * (1 - 1 / 16), 2, [4, 5], [1, 1]),
        (1, 2, 1, 2, 2 * (1 - 1 / 2), 0, [0, 1], [1, 1]),
        (1, 2, 1, 2, 2 * (1 - 1 / 2), 1, [2, 3], [1, 1]),
    ]


@pytest.mark.parametrize("points", [WINE[:11], WINE], ids=["small", "large"])
def test_the_spanning_tree_is_a_least_one(points):
    distances = numpy.array([[dist(x, y) for y in points] for x in points])
    cores = numpy.sort(distances)[:, 4]
    reach = numpy.maximum(distances, numpy.maximum.outer(cores, cores))
    edges = pc.hdbscan(points).spanning_tree
    assert [length for _, _, length in edges] == sorted(minimum_spanning_tree(reach).data)
    assert all(length == reach[a, b] for a, b, length in edges)


@pytest.mark.parametrize(
    ("min_eps", "allow_single", "expected"),
    [
        (1.9, False, [0, 0, 1, 1, 2, 2, -1]),
        (2, False, [0, 0, 0, 0, 1, 1, -1]),
        (inf, False, [0, 0, 0, 0, 1, 1, -1]),
        (16, True, [0, 0, 0, 0, 0, 0, -1]),
        (39, True, [0] * 7),
    ],
)
def test_min_eps_joins_what_is_within_it(min_eps, allow_single, expected):
    result = pc.hdbscan(PAIRS, 2, min_points=1, min_eps=min_eps, allow_single=allow_single)
    assert result.labels == expected


@quick
@given(point_lists(least=6, most=40), st.sampled_from([1, 2, 300]))
def test_min_eps_parts_no_cluster_of_dbscans(points, eps):
    labels = pc.hdbscan(points, 2, copies="keep", min_eps=eps, allow_single=True).labels
    for rows in pc.groups(pc.dbscan(points, eps, 2).labels):
        assert {labels[row] for row in rows} == {labels[rows[0]]} != {pc.NOISE}


@pytest.mark.parametrize("points", [WINE, blobs(90, 4, 1)[0]], ids=["wine", "one blob"])
def test_allow_single_agrees_with_scikit_learn(points):
    ours = pc.hdbscan(points, min_points=1, allow_single=True)
    theirs = cluster.HDBSCAN(5, 1, allow_single_cluster=True, copy=True).fit(points)
    assert ours.labels == renumber(theirs.labels_.tolist())
    assert ours.probabilities == pytest.approx(theirs.probabilities_)


@pytest.mark.parametrize("unit", [1e-308, 5e-324])
def test_densities_beyond_the_largest_float(unit):
    points = column(*[x * unit for x in (0, 1, 2, 3, 10, 11, 12, 13, 40)])
    result = pc.hdbscan(points, 3, min_eps=5 * unit, allow_single=True)
    assert result.labels == [0, 0, 0, 0, 1, 1, 1, 1, -1]
    assert result.condensed_tree[1].birth == 10 * unit - 3 * unit


def test_a_single_cluster_needs_only_min_cluster_size_rows():
    assert pc.hdbscan([[7]] * 5, allow_single=True).labels == [0] * 5


@pytest.mark.parametrize("metric", ["euclidean", "cosine", "gower", "hamming", pc.manhattan])
def test_fitted_rows_get_their_own_labels(metric):
    result = pc.hdbscan(IRIS[50:], 3, metric=metric)
    assert {-1, 0, 1} <= set(result.labels) and result.predict(IRIS[50:]) == result.labels


def test_a_matrix_predicts_as_its_points_do():
    old, new = WINE[::2], WINE
    result = pc.hdbscan(pc.pairwise(old))
    expected = pc.hdbscan(old).predict(new)
    assert result.predict([[dist(x, y) for y in old] for x in new]) == expected
    assert expected[::2] == result.labels


@pytest.mark.parametrize("least", [1, 5, 40])
def test_a_new_item_follows_its_shortest_edge(least):
    points, new = blobs(200, 2, 4, 3)[0], blobs(260, 2, 4, 3, spread=2)[0][200:]
    result = pc.hdbscan(points, min_points=least)
    cores, expected = pc.k_distances(points, least), []
    births = {c.label: c.birth for c in result.condensed_tree}
    for x in new:
        ds = [dist(x, y) for y in points]
        own = sorted([0, *ds])[least - 1]
        length, _, label = min(zip(map(max, ds, cores, [own] * 200), ds, result.labels))
        expected.append(label if length < births.get(label, 0) else -1)
    assert len(set(expected)) > 2
    assert result.predict(new) == expected == [result.predict([x])[0] for x in new]


@quick
@given(point_lists(least=3, most=40), st.integers(1, 3))
def test_the_growing_tree_holds_dbscans_core_clusters(points, least):
    steps = pc.hdbscan_steps(points, 3, min_points=least, copies="keep")
    for step in (step for step in steps if step.stage == "spanning"):
        found = pc.dbscan(points, step.eps or 1e-9, least, border="noise")
        assert pc.groups(step.labels) == [rows for rows in pc.groups(found.labels) if rows[2:]]


def test_the_stages_by_hand():
    steps = list(pc.hdbscan_steps(PAIRS, 2, min_points=1, min_eps=3))
    assert [(s.stage, s.eps, len(s.spanning_tree), len(s.condensed_tree)) for s in steps] == [
        *[("spanning", eps, count, 0) for eps, count in [(1, 3), (2, 4), (16, 5), (39, 6)]],
        *[("condensing", 16, 6, 3), ("condensing", 2, 6, 5), ("selecting", 3, 6, 5)],
    ]
    assert [s.labels for s in steps[4:6]] == [[0, 0, 0, 0, 1, 1, -1], [0, 0, 1, 1, 2, 2, -1]]
