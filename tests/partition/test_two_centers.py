"""The default start for two centres: the best of many short runs."""

from itertools import islice

import array_api_strict
import numpy
import pytest
from sklearn import cluster

from pyclust import kmeans
from pyclust.lessons import kmeans as lesson
from pyclust.neighbors.inputs import point_space
from pyclust.partition.kmeans import search
from pyclust.partition.kmeans.steps import steps_for
from support import T, blobs, close

both = pytest.mark.parametrize("xp", [None, numpy], ids=["lists", "numpy"])
everywhere = pytest.mark.parametrize("xp", [None, numpy, array_api_strict])
BLOBS = numpy.array(blobs(150, 3, 6, spread=3)[0])


@everywhere
def test_each_short_run_is_the_lessons_loop_on_the_copies(xp):
    points = list(map(tuple, BLOBS[:40].tolist()))
    weights = [1 + row % 3 for row in range(40)]
    copies = [point for point, weight in zip(points, weights) for _ in range(weight)]
    pairs = [points[row : row + 2] for row in range(5)]
    runs = steps_for(point_space(points, xp, weights)).halves_after(pairs, rounds=2)
    for pair, halves in zip(pairs, runs, strict=True):
        *_, (_, labels, means) = islice(lesson.lloyd(copies, pair), 2)
        assert [half.center for half in halves] == close(means)
        assert [half.size for half in halves] == [labels.count(0), labels.count(1)]


@everywhere
def test_a_point_halfway_stays_with_the_first_centre(xp):
    steps = steps_for(point_space([[0], [1], [2]], xp))
    assert steps.halves_after([[(0,), (2,)]], rounds=1) == [[((0.5,), 2), ((2,), 1)]]


@everywhere
def test_an_empty_half_keeps_its_centre(xp):
    steps = steps_for(point_space([[0], [1], [2]], xp))
    assert steps.halves_after([[(2,), (2,)]], rounds=1) == [[((1,), 3), ((2,), 0)]]


@both
@pytest.mark.parametrize("seed", range(4))
def test_it_finds_the_best_of_many_local_optima(xp, seed):
    points = blobs(150, 6, 7, seed)[0]
    theirs = cluster.KMeans(2, n_init=30, random_state=0).fit(points)
    assert kmeans(points, 2, xp=xp).sse <= 1.001 * theirs.inertia_


def test_a_tiny_far_group_is_not_lost_by_sampling():
    points = numpy.random.default_rng(0).normal(size=(20_000, 2))
    points[:2, 0] += 200
    assert kmeans(points, 2, xp=numpy).labels == [0] * 2 + [1] * 19_998


@pytest.mark.parametrize("sample", [20, search.SAMPLE], ids=["a sample", "all rows"])
@pytest.mark.parametrize(
    "points",
    [BLOBS, BLOBS + T, BLOBS * 1e-200, BLOBS // 1],
    ids=["plain", "timestamps", "tiny units", "ties"],
)
def test_arrays_give_the_labels_of_lists(points, sample, monkeypatch):
    monkeypatch.setattr(search, "SAMPLE", sample)
    monkeypatch.setattr(search, "PER_CLUSTER", 2)
    assert kmeans(points, 2, xp=numpy).labels == kmeans(points, 2).labels
