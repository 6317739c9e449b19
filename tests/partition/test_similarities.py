"""metric="similarity", and squares of links that are passed as something else."""

import random

import numpy
import pandas
import pytest
from scipy import linalg, sparse
from scipy.sparse import csgraph
from sklearn import cluster, metrics

import pyclust as pc
from pyclust import estimators
from pyclust.catalogue import METHODS
from pyclust.core.labels import renumber
from support import arguments_for, blobs, close

THIRDS = [0] * 12 + [1] * 12 + [2] * 12
POINTS = numpy.array(blobs(45, 3, 3, seed=2)[0])
on_both = pytest.mark.parametrize("xp", [None, numpy])


def friends(weighted=False, loops=False):
    """Three groups of 12, with many links inside and few between."""
    draws = random.Random(1)
    square = numpy.zeros((36, 36))
    for i in range(36):
        for j in range(i):
            if draws.random() < (0.7 if THIRDS[i] == THIRDS[j] else 0.02):
                square[i, j] = square[j, i] = draws.uniform(1, 5) if weighted else 1
        if loops:
            square[i, i] = draws.choice([0, 0.5, 7]) if weighted else 1
    return square


GRAPHS = [friends(weighted, loops) for weighted in (False, True) for loops in (False, True)]
each_graph = pytest.mark.parametrize("graph", GRAPHS, ids=["plain", "loops", "weights", "both"])


def cut(square, k, **options):
    return pc.spectral(square, k, metric="similarity", **options)


# Spectral clustering


@on_both
@each_graph
def test_spectral_finds_the_groups_and_scipys_eigenvalues(graph, xp):
    result = cut(graph, 3, xp=xp)
    assert result.labels == THIRDS
    expected = linalg.eigvalsh(csgraph.laplacian(graph, normed=True))[:3]
    assert result.eigenvalues == close(expected, abs=1e-9)


@each_graph
def test_the_eigengap_counts_the_groups(graph):
    assert pc.choose_k(graph, method="spectral", by="eigengap", metric="similarity").k == 3


def test_the_steps_end_at_the_result():
    *_, last = pc.spectral_steps(GRAPHS[2], 3, metric="similarity")
    assert last.labels == THIRDS and len(last.links) == numpy.count_nonzero(GRAPHS[2]) // 2


@pytest.mark.parametrize("unit", [2.0**-900, 2.0**400])
def test_the_unit_and_the_order_do_not_matter(unit):
    order = random.Random(0).sample(range(36), 36)
    labels = cut(GRAPHS[2][numpy.ix_(order, order)] * unit, 5).labels
    assert labels == renumber([cut(GRAPHS[2], 5).labels[row] for row in order])


def test_a_row_with_no_links_does_not_use_up_a_cluster():
    assert cut(numpy.pad(GRAPHS[0], (0, 2)), 3).labels[:36] == THIRDS


@on_both
@pytest.mark.parametrize("far", [14, 22])
def test_an_outlier_goes_with_its_heaviest_link(far, xp):
    points = numpy.array([[0], [1], [2], [5], [6], [7], [7 + far], [-far]])
    assert cut(metrics.pairwise.rbf_kernel(points, gamma=0.4), 2, xp=xp).labels == [
        *[0] * 3,
        *[1] * 4,
        0,
    ]


def test_a_link_too_faint_to_divide_by_counts_as_none():
    square = linalg.block_diag(GRAPHS[0], GRAPHS[0][:12, :12] * 1e-305)
    assert cut(square, 3).labels[:36] == THIRDS


def test_of_too_many_pieces_the_largest_stay_apart():
    square = linalg.block_diag(*[numpy.ones((n, n)) for n in (2, 6, 5)])
    assert cut(square, 2).labels == [0] * 2 + [1] * 6 + [0] * 5


def test_neighbors_keeps_the_heaviest_links_and_so_fits_the_limit(monkeypatch):
    square = metrics.pairwise.rbf_kernel(POINTS, gamma=0.01)
    monkeypatch.setattr(pc.limits, "graph_links", 300)
    with pytest.raises(pc.InputError, match=r"graph_links.*neighbors"):
        cut(square, 3)
    assert cut(square, 3, neighbors=6).labels == pc.kmeans(POINTS, 3).labels


@pytest.mark.parametrize(
    ("square", "message"),
    [
        ([[0, 1], [3, 0]], "not symmetric"),
        ([[0, 1, 2], [1, 0, 2]], "must form a square"),
        ([[0, -1], [-1, 0]], "rows 0 and 1 is negative"),
        ([[0, None], [None, 0]], "row 0, column 1 is missing"),
        ([[1, 0], [0, 1]], "nothing to cluster"),
        (pc.DistanceMatrix([[0, 1], [1, 0]]), "not similarities"),
    ],
)
def test_a_bad_square_is_refused(square, message):
    with pytest.raises(pc.InputError, match=message):
        cut(square, 2)


# Affinity propagation


@on_both
@pytest.mark.parametrize("preference", [None, -1])
def test_affinity_agrees_with_scikit_learn(preference, xp):
    square = metrics.pairwise.rbf_kernel(POINTS, gamma=0.05)
    ours = pc.affinity_propagation(square, metric="similarity", preference=preference, xp=xp)
    theirs = cluster.AffinityPropagation(
        affinity="precomputed", preference=preference, random_state=0
    )
    assert sorted(ours.exemplars) == theirs.fit(square).cluster_centers_indices_.tolist()
    assert ours.preference == close(preference or numpy.median(square), abs=1e-12)


def test_minus_the_squared_distances_give_what_the_points_give():
    points = numpy.vstack([POINTS, POINTS[[0] * 9]])
    square = -((points[:, None] - points) ** 2).sum(axis=2)
    ours = pc.affinity_propagation(square, metric="similarity")
    theirs = pc.affinity_propagation(points)
    assert ours.labels == ours.predict(square) == theirs.labels
    assert ours.distances(square) == close(theirs.distances(points))


def test_copies_are_merged_although_their_cosines_were_rounded():
    square = metrics.pairwise.cosine_similarity(POINTS)
    square[1, 1] += 1e-15
    rows = [*range(45), *[0] * 9]
    with_copies = square[numpy.ix_(rows, rows)]
    *_, last, _ = pc.affinity_propagation_steps(with_copies, metric="similarity", damping=0.5)
    assert set(last.choices) <= set(range(45)) and last.converged and not last.restarted


def test_two_exemplars_may_be_linked():
    square = numpy.zeros((10, 10))
    square[0, 1:6] = square[5, 6:] = 1
    assert pc.affinity_propagation(square + square.T, metric="similarity").exemplars == [0, 5]


def test_a_saved_result_labels_new_rows_of_similarities(tmp_path):
    square = metrics.pairwise.rbf_kernel(POINTS, gamma=0.01)
    result = pc.affinity_propagation(square, metric="similarity")
    pc.save(result, tmp_path / "result.json")
    loaded = pc.load(tmp_path / "result.json")
    assert loaded.predict(square * 9) == result.labels
    assert loaded.distances(square) == result.distances(square)
    with pytest.raises(pc.InputError, match="similarities to the 45 fitted"):
        loaded.predict(POINTS)


# Estimators and tables


def test_the_estimators_take_a_sparse_graph():
    graph = sparse.csr_array(GRAPHS[0])
    assert estimators.Spectral(k=3, metric="similarity").fit_predict(graph).tolist() == THIRDS
    model = estimators.AffinityPropagation(metric="similarity").fit(graph)
    assert model.__sklearn_tags__().input_tags.pairwise and model.cluster_centers_ is None


@each_graph
def test_a_table_of_links(graph):
    frame = pandas.DataFrame(graph, columns=[f"p{i}" for i in range(36)])
    model = pc.cluster_table(frame, "spectral", metric="similarity")
    assert model.labels == THIRDS
    assert "square of similarities" in str(model) and "<svg" in str(model.plot())


def test_a_saved_table_of_similarities_labels_new_rows(tmp_path):
    square = metrics.pairwise.rbf_kernel(POINTS, gamma=0.01)
    frame = pandas.DataFrame(square, columns=[f"p{i}" for i in range(45)])
    model = pc.cluster_table(frame, "affinity_propagation", metric="similarity")
    pc.save(model, tmp_path / "model.json")
    assert pc.TableModel.load(tmp_path / "model.json").assign(frame).labels == model.labels


def test_compare_runs_the_two_methods():
    rows = pc.compare(GRAPHS[0], metric="similarity").rows
    assert [row.method for row in rows] == ["spectral", "affinity_propagation"]


# Links that are passed as something else


@each_graph
@pytest.mark.parametrize("name", METHODS)
def test_no_method_takes_links_for_points(name, graph):
    with pytest.raises(pc.InputError, match="metric='similarity'"):
        METHODS[name].load()(**arguments_for(METHODS[name], graph.tolist(), 2))


@on_both
@each_graph
@pytest.mark.parametrize("options", [{}, {"metric": "precomputed"}, {"metric": "similarity"}])
def test_a_method_for_distances_refuses_links(graph, options, xp):
    with pytest.raises(pc.InputError, match="metric='similarity'"):
        pc.agnes(graph, xp=xp, **options)


@each_graph
@pytest.mark.parametrize("name", ["kmeans", "spectral", "kmodes"])
def test_a_table_of_links_is_refused_until_the_metric_is_named(name, graph):
    with pytest.raises(pc.InputError, match="--metric similarity"):
        pc.cluster_table(graph, name, k=3)


def test_links_that_go_one_way_are_not_points():
    one_way = numpy.random.default_rng(0).random((40, 40)) < 0.3
    numpy.fill_diagonal(one_way, False)
    with pytest.raises(pc.InputError, match="metric='similarity'"):
        pc.kmeans(one_way, 2)


def test_there_are_ways_to_insist():
    graph = GRAPHS[1]
    assert pc.kmedoids(graph, 3, metric="euclidean").labels == THIRDS
    assert pc.cluster_table(graph, "kmeans", k=3, metric="euclidean").labels == THIRDS
    pc.agnes(pc.DistanceMatrix(GRAPHS[0]))
    assert "table of links" in str(pc.cluster_table(GRAPHS[0], "agnes", k=3, metric="precomputed"))


@pytest.mark.parametrize(
    "points",
    [
        numpy.eye(9)[::-1],
        numpy.roll(numpy.eye(9), 1, axis=0),
        numpy.ones((5, 5)),
        [[1, 1, 0, 0], [1, 1, 0, 0], [0, 0, 1, 1], [0, 0, 1, 1]],
        [[0, 1, 1], [1, 0, 1], [1, 1, 0]],
        numpy.random.default_rng(0).random((30, 30)) < 0.1,
        numpy.random.default_rng(0).normal(1.7e9, 100, (8, 8)),
        numpy.random.default_rng(0).normal(size=(8, 8)) + numpy.eye(8)[0] * 1e6,
    ],
    ids=["one-hot", "shifted", "constant", "blocks", "tiny", "sparse", "times", "a wide column"],
)
def test_a_square_of_honest_points_is_accepted(points):
    assert pc.kmeans(points, 1).labels == [0] * len(points)


@on_both
@pytest.mark.parametrize("spread", [0, 0.3], ids=["copies", "rounded"])
def test_honest_distances_with_many_zeros_are_accepted(spread, xp):
    values = numpy.repeat([0, 9.5], 10) + numpy.random.default_rng(0).uniform(0, spread, 20)
    square = abs(values[:, None] - values).round()
    assert pc.kmedoids(square, 2, metric="precomputed", xp=xp).labels == [0] * 10 + [1] * 10
    assert pc.cluster_table(square, "kmedoids", k=2).labels == [0] * 10 + [1] * 10


def test_a_few_zeros_from_gaps_are_accepted():
    square = [[abs(i - j) for j in range(6)] for i in range(6)]
    square[0][5] = square[5][0] = 0
    pc.agnes(square, metric="precomputed")
