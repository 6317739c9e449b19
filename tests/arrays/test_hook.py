"""Every hooked call equals the list code. PYCLUST_XP=torch,jax tries other libraries."""

import json

import numpy
import pandas
import pytest

import pyclust as pc
from pyclust import InputError
from pyclust.cli.main import main
from pyclust.oracle import check_mixture, conform
from support import ROOT, T, blobs, close

BLOBS = numpy.array(blobs(48, 4, 3)[0])
GRID = numpy.random.default_rng(0).integers(0, 5, (48, 2))
# The points, and a DBSCAN radius for them.
DATA = {
    "plain": (BLOBS, 2.0),
    "timestamps": (BLOBS + T, 2.0),
    "far groups": (BLOBS + T * (numpy.arange(48) % 2)[:, None], 2.5),
    "units of 1e-9": (BLOBS * 1e-9, 2e-9),
    "units of 1e-200": (BLOBS * 1e-200, 2e-200),
    "units of 1e140": (BLOBS * 1e140, 2e140),
    "ties and copies, as uint8": (GRID.astype("uint8") * 50, 50.0),
    "float32": (BLOBS.astype("float32"), 2.0),
    "a constant column": (numpy.c_[numpy.full(48, T + 0.1), BLOBS], 2.0),
}
each_input = pytest.mark.parametrize(("points", "eps"), DATA.values(), ids=DATA)


def assert_same_centers(ours, theirs, points):
    room = 1e-9 * min(numpy.ptp(points[::2].astype(float), axis=0).max(), 1e200)
    assert (abs(numpy.array(ours) - theirs) <= room + 4 * numpy.spacing(numpy.abs(theirs))).all()


@each_input
@pytest.mark.parametrize("init", ["kmeans++", "random", "given"])
def test_kmeans(xp, blocks, points, eps, init):
    options = {"init": points[[0, 0, 1, 2, 7]], "weights": numpy.arange(48) % 4}
    options = options if init == "given" else {"init": init, "restarts": 2}
    ours, plain = (
        pc.kmeans(xp.asarray(points), 5, xp=xp, **options),
        pc.kmeans(points, 5, **options),
    )
    assert (ours.labels, ours.iterations) == (plain.labels, plain.iterations)
    assert_same_centers(ours.centers, plain.centers, points)
    assert ours.sse == close(plain.sse, rel=1e-9)
    assert ours.predict(xp.asarray(points)) == plain.labels
    assert {type(ours.labels[0]), type(ours.centers[0][0]), type(ours.sse)} == {int, float}


@each_input
@pytest.mark.parametrize("options", [{}, {"covariance": "diag", "noise": True}])
def test_mixture(xp, blocks, points, eps, options):
    options = {**options, "restarts": 2, "max_iter": 4}
    ours = pc.gaussian_mixture(xp.asarray(points), 3, xp=xp, **options)
    plain = pc.gaussian_mixture(points, 3, **options)
    assert ours.labels == plain.labels == ours.predict(xp.asarray(points))
    assert_same_centers(ours.means, plain.means, points)
    assert ours.log_likelihood == close(plain.log_likelihood, rel=1e-9)
    assert ours.predict_proba(points[:5]) == close(plain.predict_proba(points[:5]), abs=1e-7)


@each_input
def test_distances_indices_and_dbscan(xp, blocks, points, eps):
    array = xp.asarray(points)
    assert pc.pairwise(array, xp=xp).tolist() == close(pc.pairwise(points).tolist(), rel=1e-9)
    for labels in [i % 3 for i in range(48)], [i % 20 - 1 for i in range(48)], [0] * 47 + [1]:
        for index in pc.silhouette_samples, pc.dunn:
            expected = index(points, labels, noise="drop")
            assert index(array, labels, noise="drop", xp=xp) == close(expected, 1e-9, 1e-9)
    for radius, least in (eps, 3), (eps, 6), (3 * eps, 18):
        assert pc.dbscan(array, radius, least, xp=xp) == pc.dbscan(points, radius, least)


@pytest.mark.parametrize("by", ["silhouette", "bic", "calinski_harabasz"])
def test_choose_k(xp, by):
    options = {"by": by, "sample": 40, "restarts": 1}
    ours, plain = (
        pc.choose_k(xp.asarray(BLOBS), [2, 3], xp=xp, **options),
        pc.choose_k(BLOBS, [2, 3], **options),
    )
    assert (ours.k, [*ours.scores.values()]) == (plain.k, close([*plain.scores.values()], rel=1e-9))


@pytest.mark.parametrize("task", ["kmeans", "dbscan", "silhouette", "dunn", "euclidean"])
def test_the_hooked_calls_pass_the_oracle(xp, task):
    hooked = {
        "kmeans": lambda points, centers: (
            pc.kmeans(points, len(centers), init=centers, xp=xp).labels
        ),
        "dbscan": lambda *case: pc.dbscan(*case, xp=xp).labels,
        "silhouette": lambda *case: pc.silhouette(*case, xp=xp),
        "dunn": lambda *case: pc.dunn(*case, xp=xp),
        "euclidean": lambda *pair: pc.pairwise(pair, xp=xp)[0, 1],
    }
    assert conform(task, hooked[task], seconds=0).failures == []


def test_a_far_start_loses_nothing(xp):
    points, start = BLOBS + T, pc.Mixture([1], [[0] * 4], [numpy.eye(4)])
    fit = pc.gaussian_mixture(
        xp.asarray(points), 1, init=start, regularization=0, max_iter=1, xp=xp
    )
    assert fit.covariances[0] == close(numpy.cov((points - T).T, bias=True), rel=1e-9)
    assert check_mixture(points, fit.weights, fit.means, fit.covariances)


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ([[1, 2], [3, numpy.nan]], "row 1, column 1 is missing"),
        ([[1, 2], [1e200, 4]], "row 1, column 0 is infinite"),
        ([[1.0, 2], [1, 2], [1, 2]], "only 1 distinct"),
        ([1.0, 2], "row 0"),
    ],
)
def test_bad_arrays_are_named(xp, points, message):
    with pytest.raises(InputError, match=message):
        pc.kmeans(xp.asarray(numpy.array(points)), 2, xp=xp)


def test_what_is_no_namespace_is_refused():
    with pytest.raises(InputError, match="array API namespace"):
        pc.kmeans(BLOBS, 2, xp=json)


@pytest.mark.parametrize("command", ["kmeans", "gaussian_mixture -k 2", "dbscan --eps 0.11"])
def test_the_command_line(command, capsys):
    words = [
        *command.split(),
        str(ROOT / "examples/data/watermelon.csv"),
        "--ignore",
        "ripe",
        "--json",
    ]
    assert main(words) == main([*words, "--xp", "numpy"]) == 0
    plain, ours = map(json.loads, capsys.readouterr().out.splitlines())
    assert ours["labels"] == plain["labels"]


def test_faint_components_extreme_weights_and_frames(xp):
    points = numpy.array([[0.0], [1], [2], [3], [7], [8]])
    options = {"init": pc.Mixture([0.5, 0.5], [[1], [35]], [[[1]]] * 2), "tol": 0, "max_iter": 500}
    plain = pc.gaussian_mixture(points, 2, **options)
    assert pc.gaussian_mixture(points, 2, xp=xp, **options).labels == plain.labels
    light = pc.kmeans(pandas.DataFrame(points * 1e-30), 2, weights=[1e-300] * 6, xp=xp)
    assert light.centers == close([[1.5e-30], [7.5e-30]])
