"""Under default options, far rows, rounding and the direction of the axes do no harm."""

import json
import random
from math import cos, hypot, sin, tau
from types import SimpleNamespace

import numpy
import pytest
from hypothesis import given, settings, strategies as st
from sklearn import datasets

import pyclust as pc
from pyclust.catalogue import METHODS
from pyclust.cli.main import main
from pyclust.lessons.hopkins import uniform_in_box
from support import arguments_for, blobs, close, column, labels_from

SEEDS = st.integers(0, 10**6)
few = settings(max_examples=settings().max_examples // 10)


def groups_at(centers, size=60, spread=1.0, seed=0):
    draw = random.Random(seed)
    points = [[draw.gauss(x, spread) for x in center] for center in centers for _ in range(size)]
    return points, [j for j in range(len(centers)) for _ in range(size)]


def turned(points, angle):
    return [(x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)) for x, y in points]


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    """The JSON of a command on some points."""
    path = tmp_path_factory.mktemp("points") / "points.csv"

    def run(words, points):
        numpy.savetxt(path, points, "%.17g", delimiter=",")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("builtins.print", lambda text, **_: said.append(text))
            assert main([*words.split(), str(path), "--json", "--header", "no"]) == 0
        return json.loads(said.pop())

    said = []
    return run


# Far rows

TRIANGLE = [(0, 0), (14, 0), (5, 13)]
BEARS_NOISE = {
    "dbscan": lambda points: pc.dbscan(points, 1.5, 5).labels,
    "hdbscan": lambda points: pc.hdbscan(points, 10).labels,
    "optics": lambda points: pc.optics(points, 5).cut(1.5),
    "dense_grid": lambda points: pc.dense_grid(points, 2, 2).labels,
    "mixture": lambda points: pc.gaussian_mixture(points, 3, noise=True, restarts=2).labels,
}


@pytest.mark.parametrize("name", BEARS_NOISE)
@few
@given(SEEDS, st.sampled_from([1e3, 1e6, 1e12]))
def test_one_far_row_leaves_the_partition_of_the_rest(name, seed, far):
    points, _ = groups_at(TRIANGLE, 40, seed=seed)
    before, after = (BEARS_NOISE[name](rows) for rows in (points, [*points, [far, far / 3]]))
    assert after[-1] == pc.NOISE and pc.adjusted_rand(before, after[:-1]) > 0.97


@pytest.mark.parametrize("far_rows", [1, 4])
@pytest.mark.parametrize("method", ["dbscan", "optics", "kmeans", "kmedoids", "agnes", "diana"])
def test_automatic_choices_see_past_far_rows(command, method, far_rows):
    points, truth = groups_at(TRIANGLE, 50)
    far = [[900 + 50 * i, -700] for i in range(far_rows)]
    assert pc.adjusted_rand(command(method, points + far)["labels"][:150], truth) > 0.9


@pytest.mark.parametrize("xp", [None, numpy])
@pytest.mark.parametrize("shape", ["full", "tied", "diag", "spherical"])
def test_a_far_group_does_not_widen_the_other_components(shape, xp):
    points, _ = groups_at([(0, 0), (8, 0), (3e7, -1e7)], spread=0.5)
    result = pc.gaussian_mixture(points, 3, covariance=shape, xp=xp)
    assert [s[0][0] for s in result.covariances] == close([0.25] * 3, abs=0.12)


def test_the_knee_is_the_papers_without_trimming():
    values = [1.0] * 90 + [2.0, 4, 6, 8, 10, 12, 14, 16, 18, 5000]
    assert (pc.knee(values), pc.knee(values, trim=0)) == (1, 18)


def test_automatic_eps_is_no_distance_of_the_data(command):
    grid = [(x + gap, y) for gap in (0, 30) for x in range(7) for y in range(7)]
    eps = command("dbscan", grid)["eps"]
    assert min(abs(hypot(x, y) - eps) for x in range(7) for y in range(7)) > 1e-6


def test_automatic_eps_does_not_leave_fragments(command):
    points, truth = datasets.make_circles(500, noise=0.04, factor=0.45, random_state=5)
    assert pc.adjusted_rand(command("dbscan", points)["labels"], truth) > 0.95


# Rounding and copies


@pytest.mark.parametrize("step", [1, 0.25, 10])
@pytest.mark.parametrize("method", ["gaussian_mixture", "kmeans"])
def test_bic_sees_one_group_in_rounded_values(method, step):
    values = column(*(step * round(x) for (x,) in groups_at([(30,)], 150, 1.2)[0]))
    options = {"restarts": 2, "max_iter": 50}
    assert pc.choose_k(values, range(1, 7), method=method, by="bic", **options).k == 1


def test_a_component_is_no_thinner_than_the_rounding():
    draw = random.Random(0)
    points = [(x, x + (i % 9 == 0)) for i in range(90) for x in [draw.randrange(8)]]
    for s in pc.gaussian_mixture(points, 3, max_iter=40).covariances:
        assert numpy.linalg.det(s) >= 0.999 / tau**2


def test_two_repeated_points_keep_their_means():
    assert pc.gaussian_mixture([[0]] * 9 + [[10]] * 9, 2).means == [(0,), (10,)]


@pytest.mark.parametrize("name", ["hdbscan", "dbscan", "mixture"])
@few
@given(SEEDS, st.integers(0, 199), st.integers(1, 12))
def test_more_copies_of_a_row_do_not_shatter_a_cluster(name, seed, row, copies):
    points, _ = groups_at([(0, 0), (20, 0)], 100, seed=seed)
    fit = {
        "hdbscan": lambda rows: pc.hdbscan(rows).labels,
        "dbscan": BEARS_NOISE["dbscan"],
        "mixture": lambda rows: pc.gaussian_mixture(rows, 2, restarts=2).labels,
    }[name]
    assert pc.adjusted_rand(fit(points), fit(points + [points[row]] * copies)[:200]) > 0.9


def test_hdbscan_on_rounded_values_and_as_in_the_paper():
    points = numpy.round(groups_at([(0, 0), (9, 9)], 200, 0.8)[0], 1) * 10 // 4
    assert max(pc.hdbscan(points).labels) == 1 < max(pc.hdbscan(points, copies="keep").labels)


def test_hopkins_is_not_fooled_by_rounding():
    even = numpy.random.default_rng(4).integers(1, 6, (600, 3))
    assert 0.42 < pc.hopkins(even) < 0.58 and pc.hopkins(even, box="columns") == 1


def test_hopkins_still_sees_rounded_clumps():
    assert pc.hopkins(numpy.round(groups_at(TRIANGLE)[0])) > 0.75


@pytest.mark.parametrize("seed", range(3))
def test_hopkins_does_not_probe_with_the_callers_own_draws(seed):
    points = uniform_in_box([(0, 0), (1, 1)], 500, random.Random(seed).random)
    assert 0.42 < pc.hopkins(points, seed=seed) < 0.58


# Mirrors and tilted axes

INDICES = [pc.silhouette, pc.dunn, pc.sse, pc.calinski_harabasz, pc.davies_bouldin, pc.dbcv]
INDICES += [lambda points, _: pc.hopkins(points)]
# Those that draw, and dense_grid, whose lines start at each column's minimum.
NO_MIRROR = "kmeans clara kmodes kprototypes constrained_kmeans lvq gaussian_mixture dense_grid"


@pytest.mark.parametrize("index", INDICES)
@few
@given(SEEDS, st.sampled_from([(-1, 1), (1, -1), (-1, -1)]), st.sampled_from([0, 9]))
def test_a_mirror_changes_no_index(index, seed, signs, digits):
    points, labels = blobs(50, 2, 2, seed=seed, spread=3)
    points = numpy.round(points, digits)
    assert index(points * signs, labels) == close(index(points, labels), rel=1e-9)


@pytest.mark.parametrize("name", sorted(METHODS.keys() - NO_MIRROR.split()))
@few
@given(SEEDS, st.sampled_from([(-1, 1), (1, -1), (-1, -1)]))
def test_a_mirror_changes_no_partition(name, seed, signs):
    points, method = numpy.array(groups_at(TRIANGLE, 15, seed=seed)[0]), METHODS[name]
    a, b = (
        labels_from(method.load()(**arguments_for(method, p, 3)), 3)
        for p in (points, points * signs)
    )
    assert a == b


@pytest.mark.parametrize("xp", [None, numpy])
@pytest.mark.parametrize("angle", [0, 0.5, 0.8, 2])
def test_a_mixture_finds_bands_at_any_angle(angle, xp):
    points, truth = groups_at([(0, 0), (0, 12)])
    bands = turned([(40 * x, y) for x, y in points], angle)
    assert pc.gaussian_mixture(bands, 2, xp=xp).labels == truth


@pytest.mark.parametrize("angle", [0, 0.7, 2.5])
def test_the_gap_sees_no_clusters_in_a_tilted_bar(angle):
    bar = turned(numpy.random.default_rng(1).random((120, 2)) * [10, 1], angle)
    assert pc.choose_k(bar, range(1, 5), by="gap", restarts=2).k == 1


def test_hopkins_sees_no_clusters_in_a_tilted_bar():
    bar = turned(numpy.random.default_rng(1).random((400, 2)) * [10, 1], 0.7)
    assert pc.hopkins(bar) < 0.62 and pc.hopkins(bar, box="columns") > 0.8


# Choosing k with no range


@pytest.mark.parametrize("method", ["kmeans", "kmedoids", "agnes"])
@pytest.mark.parametrize("shape", ["even", "one Gaussian", "even and rounded", "a line"])
def test_no_clusters_is_an_answer(method, shape):
    draw = numpy.random.default_rng(7)
    points = {
        "even": draw.random((150, 3)),
        "one Gaussian": draw.normal(size=(150, 2)),
        "even and rounded": draw.integers(0, 8, (150, 2)),
        "a line": draw.random((150, 1)),
    }[shape]
    k, _, best = pc.choose_k(points, method=method)
    assert (k, set(best.labels)) == (1, {0})


def test_clusters_with_a_gap_are_not_taken_for_noise():
    halves = numpy.random.default_rng(2).random((400, 2)) * [1, 1.8] + [[0, 0], [1.25, 0]] * 200
    assert pc.choose_k(halves, method="agnes", linkage="single").best.labels == [0, 1] * 200


@pytest.mark.parametrize("method", ["kmeans", "agnes"])
def test_more_than_ten_clusters_are_found(method):
    points, _ = groups_at([(9 * x, 9 * y) for x in range(6) for y in range(3)], 20)
    assert pc.choose_k(points, method=method).k == 18


def test_a_cut_that_only_peels_an_outlier_is_passed_over():
    points, _ = groups_at(TRIANGLE, 30)
    k, scores, _ = pc.choose_k([*points, [500, 500]], range(2, 7), method="agnes")
    assert k == 4 and scores[2] > scores[4]


def test_an_outlier_is_reported_if_there_is_nothing_else():
    points = [*numpy.random.default_rng(3).random((100, 2)), (50, 50)]
    assert pc.choose_k(points).best.labels == [0] * 100 + [1]


# Other wrong numbers


@pytest.mark.parametrize("classes", [3, 6])
def test_lvq_stays_within_a_spread_of_the_true_centres_of_overlapping_classes(classes):
    centers = [turned([(1.2, 0)], tau * j / classes)[0] for j in range(classes)]
    points, truth = groups_at(centers, 120)
    result = pc.lvq(points, truth, epochs=8)
    assert [x for _, x in sorted(zip(result.prototype_classes, result.prototypes))] == close(
        centers, abs=1
    )


def test_dbcv_takes_a_lone_point_for_noise():
    points, labels = column(0, 1, 2, 3, 50, 51, 52, 53, 4), [0] * 4 + [1] * 4
    for noise in "drop", "penalize":
        as_noise = pc.dbcv(points, [*labels, -1], noise=noise)
        assert pc.dbcv(points, [*labels, 2], noise=noise) == close(as_noise)


def test_dbcv_with_squared_distances_by_hand():
    # In 0 1 2 3 the inner points are 1 and 2, with core distance 3 / (1 + 1 + 1/4).
    score = pc.dbcv(column(0, 1, 2, 3, 50, 51, 52, 53), [0] * 4 + [1] * 4, squared=True)
    assert score == close(1 - (4 / 3) / 49**2)


# A square of distances

SQUARE = pc.pairwise(column(0, 1, 3, 20, 21, 25)).tolist()


@pytest.mark.parametrize("name", sorted(METHODS.keys() - {"kmodes", "kprototypes"}))
def test_a_square_of_distances_is_not_taken_for_points(name):
    with pytest.raises(pc.InputError, match="precomputed"):
        METHODS[name].load()(**arguments_for(METHODS[name], SQUARE, 2))


@pytest.mark.parametrize("name", [name for name in METHODS if METHODS[name].takes == "items"])
def test_precomputed_distances_stand_for_their_points(name):
    method = METHODS[name]
    ours = method.load()(**arguments_for(method, SQUARE, 2), metric="precomputed")
    theirs = method.load()(**arguments_for(method, column(0, 1, 3, 20, 21, 25), 2))
    if name == "spectral":  # An eigenvector may have either sign.
        assert ours.labels == theirs.labels
        assert ours.eigenvalues == close(theirs.eigenvalues)
    else:
        assert ours == theirs


def test_naming_a_metric_takes_a_square_for_points():
    assert pc.pairwise(SQUARE, metric="euclidean")[0, 1] == close(6**0.5)


def test_a_narrow_gap_that_k_means_cuts_askew_is_not_noise():
    draw = random.Random(0)
    wing = [(0.15 + 1.35 * draw.random() ** 1.6, 2 * draw.random() ** 0.6 - 1) for _ in range(500)]
    assert pc.choose_k([*wing, *[(-x, -y) for x, y in wing]], xp=numpy).k > 1


def test_bic_does_not_jump_to_many_clusters_that_are_not_apart():
    def interleaved(points, k):
        labels = [i * 7 // 5 % k for i in range(len(points))]
        return SimpleNamespace(labels=labels, bic=abs(k - 3) if k <= 10 else -1)

    assert pc.choose_k(blobs(400, 8, 16)[0], method=interleaved, by="bic").k == 3
