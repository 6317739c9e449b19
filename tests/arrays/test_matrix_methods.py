"""A matrix that is an array, and AGNES, DIANA, PAM and CLARA on it, equal the list code."""

import copy
import pickle
from functools import partial

import numpy
import pytest

import pyclust as pc
from pyclust.arrays import matrix
from pyclust.hierarchy.agnes import LINKAGES, array_round_table, arrays as agnes
from pyclust.hierarchy.diana import arrays as diana
from pyclust.partition.kmedoids import arrays as pam
from support import close
from tests.arrays.test_hook import BLOBS, DATA

RANDOM = numpy.random.default_rng(1)
TIES = RANDOM.integers(0, 4, (40, 3)).astype(float)
POINTS = {name: DATA[name][0][:30] for name in ("timestamps", "far groups", "units of 1e-200")}
POINTS |= {"ties": TIES, "copies": BLOBS[RANDOM.integers(0, 14, 30)]}
each_input = pytest.mark.parametrize("points", POINTS.values(), ids=POINTS)
METHODS = ["pam", "fasterpam", "random-swap"]
SPLITS = ["splinter", "farthest-pair"]


@pytest.fixture(autouse=True)
def no_cluster_is_left_to_lists(monkeypatch):
    monkeypatch.setattr(diana, "FEW", 3)


def assert_same_tree(ours, plain):
    assert [merge[:2] for merge in ours.merges] == [merge[:2] for merge in plain.merges]
    assert ours.merges == close(plain.merges, rel=1e-9)


def assert_same_medoids(ours, plain):
    assert (ours.labels, ours.medoids) == (plain.labels, plain.medoids)
    assert ours.cost == close(plain.cost, rel=1e-9)


@each_input
@pytest.mark.parametrize("linkage", ["average", "ward"])
def test_agnes(xp, points, linkage):
    if points is POINTS["far groups"]:  # whose distances across differ by less than the rounding
        points = points[::2]
    assert_same_tree(pc.agnes(xp.asarray(points), linkage, xp=xp), pc.agnes(points, linkage))


@pytest.mark.parametrize("linkage", LINKAGES)
def test_agnes_breaks_ties_as_the_lesson_does(xp, linkage):
    d = pc.pairwise(TIES)
    for ours, plain in zip(pc.agnes_steps(d, linkage, xp=xp), pc.agnes_steps(d, linkage)):
        assert ours[:2] == plain[:2]
        assert ours.height == close(plain.height)


@pytest.mark.parametrize("linkage", ["centroid", "median", "hausdorff"])
def test_agnes_on_tenths_gives_the_tree_of_whole_numbers(xp, linkage):
    ours = pc.agnes(xp.asarray(TIES * 0.1 + 5), linkage, xp=xp)
    plain = pc.agnes(TIES, linkage)
    assert [merge[:2] for merge in ours.merges] == [merge[:2] for merge in plain.merges]


@each_input
@pytest.mark.parametrize("split", SPLITS)
def test_diana(xp, points, split):
    ours = pc.diana(xp.asarray(points), split=split, xp=xp)
    assert_same_tree(ours, pc.diana(points, split=split))


@pytest.mark.parametrize("split", SPLITS)
@pytest.mark.parametrize("power", [1, 9])
def test_diana_on_heavy_tails(blocks, split, power):
    d = pc.pairwise(numpy.random.default_rng(0).standard_cauchy((70, 12)) ** power)
    assert list(pc.diana_steps(d, split=split, xp=numpy)) == list(pc.diana_steps(d, split=split))


@each_input
@pytest.mark.parametrize("method", METHODS)
def test_kmedoids(xp, points, method):
    ours = pc.kmedoids(xp.asarray(points), 4, method=method, xp=xp)
    assert_same_medoids(ours, pc.kmedoids(points, 4, method=method))
    assert pickle.loads(pickle.dumps(ours)).predict(points) == ours.labels


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("k", [1, 2, 9])
@pytest.mark.parametrize("seed", range(2))
def test_exact_sums_decide_between_swaps(blocks, method, k, seed):
    tenths = numpy.random.default_rng(seed).integers(0, 7, (40, 2)) / 10
    d = pc.pairwise(tenths, metric="manhattan")
    ours, plain = (pc.kmedoids_steps(d, k, method=method, xp=xp) for xp in (numpy, None))
    assert list(ours) == list(plain)


def test_sums_that_are_kept_between_swaps_stay_true():
    d, start = pc.pairwise(numpy.random.default_rng(0).random((120, 2))), range(12)
    ours, plain = (pc.kmedoids_steps(d, 12, init=start, xp=xp) for xp in (numpy, None))
    assert list(ours) == list(plain)


@each_input
def test_clara(xp, points):
    options = {"samples": 3, "sample_size": 14}
    ours = pc.clara(xp.asarray(points), 3, xp=xp, **options)
    assert_same_medoids(ours, pc.clara(points, 3, **options))


@pytest.mark.parametrize("points", [[[5.0]], [[1.0], [2.0]], [[3.0]] * 30])
def test_the_smallest_inputs(xp, points):
    assert pc.agnes(points, "ward", xp=xp) == pc.agnes(points, "ward")
    assert pc.diana(points, xp=xp) == pc.diana(points)
    assert pc.kmedoids(points, 1, xp=xp) == pc.clara(points, 1, xp=xp) == pc.kmedoids(points, 1)


def test_a_matrix_is_symmetric_and_copies_have_equal_rows(xp, blocks):
    rows = RANDOM.integers(0, 48, 60)
    square = numpy.array(pc.pairwise(xp.asarray(BLOBS[rows]), xp=xp).tolist())
    assert (square == square.T).all() and not square.diagonal().any()
    assert len(numpy.unique(square, axis=0)) == len(set(rows))


def test_a_matrix_reads_and_copies_like_a_plain_one(xp):
    d, plain = pc.pairwise(xp.asarray(TIES), xp=xp), pc.pairwise(TIES)
    assert (len(d), d[3, -1], list(d.row(2))) == (40, plain[3, -1], list(plain.row(2)))
    for same in d, copy.deepcopy(d), pickle.loads(pickle.dumps(d)):
        assert same.tolist() == plain.tolist()


def test_a_matrix_serves_the_methods_for_lists(xp):
    d, plain = pc.pairwise(xp.asarray(TIES), xp=xp), pc.pairwise(TIES)
    assert pc.hdbscan(d) == pc.hdbscan(plain) and pc.dbscan(d, 1, 4) == pc.dbscan(plain, 1, 4)


@pytest.mark.parametrize("linkage", ["average", "ward"])
def test_agnes_leaves_the_callers_matrix_alone(xp, linkage):
    distinct = numpy.unique(TIES, axis=0)
    d = pc.pairwise(xp.asarray(distinct), xp=xp)
    pc.agnes(d, linkage, xp=xp)
    assert d.tolist() == pc.pairwise(distinct).tolist()


@pytest.mark.parametrize(
    ("call", "owner", "step"),
    [
        (pc.agnes, array_round_table.RoundTable, "merge"),
        (partial(pc.agnes, linkage="centroid"), agnes.ArrayTable, "merge"),
        (pc.diana, diana.ClusterSquare, "splinter"),
        (lambda *data, **options: pc.kmedoids(*data, 3, **options), pam.ArraySteps, "build"),
        (lambda *data, **options: pc.clara(*data, 3, **options), pam.ArraySteps, "build"),
    ],
)
def test_any_kind_of_distances_takes_the_array_steps(call, owner, step, monkeypatch):
    monkeypatch.setattr(owner, step, lambda *_: 1 / 0)
    d = pc.pairwise(TIES)
    for data, metric in (TIES, "euclidean"), (d, "euclidean"), (d.tolist(), "precomputed"):
        with pytest.raises(ZeroDivisionError):
            call(data, metric=metric, xp=numpy)


@pytest.mark.parametrize("diagonal", [0, 1e-7])
def test_rounding_in_a_square_is_mended_as_on_lists(xp, diagonal):
    square = numpy.array(pc.pairwise(BLOBS).tolist()) * RANDOM.normal(1, 1e-7, (48, 48))
    square += diagonal * numpy.eye(48)
    ours = pc.pairwise(xp.asarray(square), metric="precomputed", xp=xp)
    assert ours.tolist() == pc.DistanceMatrix(square).tolist()


@pytest.mark.parametrize(
    ("square", "message"),
    [
        ([[0, 1], [2, 0]], "not symmetric"),
        ([[0, -1], [-1, 0]], "negative"),
        ([[1, 1], [1, 1]], "diagonal"),
        ([[0, numpy.nan], [numpy.nan, 0]], "missing"),
        ([[0, 1, 1], [1, 0, 1]], "2 rows"),
    ],
)
def test_a_bad_square_is_refused(xp, square, message):
    with pytest.raises(pc.InputError, match=message):
        pc.agnes(xp.asarray(numpy.array(square)), metric="precomputed", xp=xp)


@pytest.mark.parametrize("call", [pc.pairwise, pc.agnes_steps, pc.diana_steps])
def test_the_limit_on_a_matrix_holds(call, monkeypatch):
    monkeypatch.setattr(pc.limits, "matrix_items", 39)
    with pytest.raises(pc.InputError, match="matrix_items is 39"):
        call(TIES, xp=numpy)


def test_arrays_that_cannot_be_changed(blocks, monkeypatch):
    monkeypatch.setattr(matrix, "can_assign", lambda _: False)
    monkeypatch.delattr(agnes.ArrayTable, "merge")
    monkeypatch.delattr(array_round_table.RoundTable, "merge")
    monkeypatch.delattr(diana.ClusterSquare, "splinter")
    assert pc.agnes(TIES, xp=numpy) == pc.agnes(TIES)
    assert pc.diana(TIES, xp=numpy) == pc.diana(TIES)


def test_ties_are_found_in_a_sample_of_a_large_table():
    points = numpy.round(numpy.random.default_rng(0).normal(5, 1, (400, 3)), 1)
    assert pc.diana(points, xp=numpy) == pc.diana(points)


@pytest.mark.filterwarnings("error")
def test_distances_from_the_list_code_reach_the_arrays_with_no_warning(xp):
    assert pc.diana(xp.asarray(TIES * 0.1), xp=xp) == pc.diana(TIES * 0.1)


@pytest.mark.parametrize("seed", range(6))
def test_medoids_among_tenths_are_those_of_the_list_code(seed):
    points = numpy.random.default_rng(seed).integers(1, 5, (40, 2)) * 0.1
    assert_same_medoids(pc.kmedoids(points, 5, xp=numpy), pc.kmedoids(points, 5))
