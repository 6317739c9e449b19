"""The default start of k-means: breathing, on a sample if there are many rows."""

import random
from fractions import Fraction
from itertools import combinations

import array_api_strict
import numpy
import pytest
from hypothesis import given, strategies as st
from sklearn import cluster, datasets

from pyclust import kmeans, kmeans_steps
from pyclust.core.draws import Draws
from pyclust.lessons import kmeans as lesson
from pyclust.neighbors.inputs import point_space
from pyclust.partition.kmeans import hamerly, search
from pyclust.partition.kmeans.breathing import Solution, breathe_out
from pyclust.partition.kmeans.restarts import seeds
from pyclust.partition.kmeans.steps import steps_for
from support import T, blobs, close, partition, points_and_k

both = pytest.mark.parametrize("xp", [None, numpy], ids=["lists", "numpy"])
BLOBS = numpy.array(blobs(240, 3, 6, spread=3)[0])


@pytest.fixture(params=["all rows", "a sample"])
def sampling(request, monkeypatch):
    if request.param == "a sample":
        monkeypatch.setattr(search, "SAMPLE", 20)
        monkeypatch.setattr(search, "PER_CLUSTER", 2)


def exact_sse(groups):
    means = [Fraction(sum(group), len(group)) for group in groups]
    return sum((x - mean) ** 2 for group, mean in zip(groups, means) for x in group)


@pytest.mark.parametrize("seed", range(5))
def test_breathing_out_makes_the_merges_that_raise_the_sse_least(seed):
    draw = random.Random(seed)
    groups = [[draw.randrange(9999)] * draw.randrange(1, 30) for _ in range(8)]
    found = Solution([group[:1] for group in groups], [], list(map(len, groups)), 0.0)
    while len(groups) > 3:
        pairs = combinations(groups, 2)
        choices = ([a + b, *(g for g in groups if g not in (a, b))] for a, b in pairs)
        groups = min(choices, key=exact_sse)
    means = sorted(sum(group) / len(group) for group in groups)
    assert sorted(x for (x,) in breathe_out(found, 3)) == close(means)


@both
def test_it_finds_the_groups_that_ten_restarts_miss(xp):
    draw = numpy.random.default_rng(0)
    centers = draw.uniform(-10, 10, (30, 20))
    points = numpy.repeat(centers, 12, axis=0) + draw.normal(0, 3, (360, 20))
    theirs = cluster.KMeans(30, n_init=10, random_state=0).fit(points)
    planted = cluster.KMeans(30, init=centers, n_init=1).fit(points)
    assert kmeans(points, 30, xp=xp).sse < 1.001 * planted.inertia_ < theirs.inertia_


@pytest.mark.parametrize(("name", "k"), [("iris", 3), ("iris", 6), ("wine", 3), ("digits", 10)])
def test_its_sse_is_as_low_as_scikit_learns_best_of_ten(name, k):
    points = getattr(datasets, f"load_{name}")().data
    theirs = cluster.KMeans(k, n_init=10, random_state=0).fit(points)
    assert kmeans(points, k, xp=numpy).sse <= 1.005 * theirs.inertia_


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("xp", "n"), [(None, 5_000), (numpy, 60_000)], ids=["lists", "numpy"])
def test_a_tiny_far_group_is_not_lost_by_sampling(xp, n, seed):
    points = numpy.random.default_rng(seed).normal(size=(n, 2))
    points[: n // 2, 0] += 1e5
    points[:2, 1] += 2 * n**0.5  # far for its own cluster, but not beside the gap of 1e5
    expected = [0] * 2 + [1] * (n // 2 - 2) + [2] * (n // 2)
    assert kmeans(points, 3, seed=seed, xp=xp).labels == expected


@both
def test_a_sample_keeps_a_lone_row_that_is_a_centre_at_its_true_weight(xp):
    space = point_space([[i / 5000] for i in range(5000)] + [[99]], xp)
    centers = [(0.5,), (99.0,)]
    found = search.solution_of(space, space.nearest(centers), centers)
    sample = steps_for(space).sample(found, [(i + 0.5) / 200 for i in range(200)])
    crowd, lone = steps_for(sample).sizes(sample.nearest(centers), 2)
    assert crowd / lone == close(5000, rel=0.05)


@given(points_and_k(), st.sampled_from([None, numpy]))
def test_the_steps_end_on_a_fixed_point_with_k_clusters(case, xp):
    points, k = case
    result, (*_, last) = kmeans(points, k, xp=xp), kmeans_steps(points, k, xp=xp)
    assert last[:3] == (result.labels, result.centers, result.sse)
    assert len(set(result.labels)) == k and result.predict(points) == result.labels


@both
def test_a_sampled_search_ends_at_a_fixed_point_on_all_rows(sampling, xp):
    ours = kmeans(BLOBS, 5, xp=xp)
    theirs = cluster.KMeans(5, init=ours.centers, n_init=1, tol=0).fit(BLOBS)
    assert ours.labels == theirs.labels_.tolist() and ours.centers == close(theirs.cluster_centers_)


@both
def test_row_order_and_powers_of_two_keep_the_partition(sampling, xp):
    points = list(map(tuple, numpy.random.default_rng(1).random((200, 3))))
    labels, shuffled = kmeans(points, 9, xp=xp).labels, random.Random(0).sample(points, 200)
    assert partition(shuffled, kmeans(shuffled, 9, xp=xp).labels) == partition(points, labels)
    for power in -900, 400:
        assert kmeans(numpy.array(points) * 2.0**power, 9, xp=xp).labels == labels


@both
def test_a_weight_counts_as_copies(sampling, xp):
    points, weights = numpy.random.default_rng(2).random((200, 3)), numpy.arange(200) % 4
    weighted = kmeans(points, 9, weights=weights, xp=xp)
    copied = kmeans(numpy.repeat(points, weights, axis=0), 9, xp=xp)
    assert sorted(weighted.centers) == close(sorted(copied.centers))


@both
def test_k_distinct_points_give_k_clusters_when_one_outweighs_the_rest(sampling, xp):
    points, weights = [[i, i % 2] for i in range(200)], [1e100] + [1e-100] * 199
    assert len(set(kmeans(points, 12, weights=weights, xp=xp).labels)) == 12


@pytest.mark.parametrize("xp", [numpy, array_api_strict])
@pytest.mark.parametrize(
    "points",
    [BLOBS, BLOBS + T, BLOBS + T * (numpy.arange(240) % 2)[:, None], BLOBS * 1e-200, BLOBS // 4],
    ids=["plain", "timestamps", "far groups", "tiny units", "ties and copies"],
)
def test_arrays_give_the_labels_of_lists(sampling, xp, points):
    assert kmeans(xp.asarray(points), 7, xp=xp).labels == kmeans(points, 7).labels


@pytest.mark.parametrize(
    ("options", "init", "runs"),
    [({"restarts": 3}, "kmeans++", 3), ({"init": "random"}, "random", 10)],
)
def test_restarts_and_random_starts_are_plain_runs(options, init, runs):
    points = numpy.random.default_rng(3).random((100, 2)).tolist()
    draw = seeds(point_space(points), 12, init, Draws(0))
    fits = [cluster.KMeans(12, init=draw(), n_init=1, tol=0).fit(points) for _ in range(runs)]
    assert kmeans(points, 12, **options).sse == close(min(fit.inertia_ for fit in fits))


@both
def test_many_empty_clusters_are_refilled_as_in_the_lesson(xp):
    points = sorted((BLOBS // 2).tolist())
    start = [[999.0, j, 0.0] for j in range(20)]
    assert kmeans(points, 20, init=start, xp=xp).labels == lesson.kmeans(points, start)


def test_refilling_an_empty_cluster_takes_a_few_distances_a_point(monkeypatch):
    calls = []
    monkeypatch.setattr(hamerly, "dist", lambda a, b: calls.append(1) or lesson.dist(a, b))
    kmeans(BLOBS, 100, init=[[999, j, 0] for j in range(100)], max_iter=1)
    assert len(calls) < 8 * len(BLOBS) * 100


def test_an_exercise_shows_the_rounds_of_a_plain_run():
    points = [(i % 7 + i / 50, i * i % 11) for i in range(40)]
    assert list(kmeans_steps(points, 4)) == list(kmeans_steps(points, 4, restarts=10))


def test_a_run_that_creeps_for_hundreds_of_rounds_is_let_finish():
    points = numpy.linspace(0, 1, 4000)[:, None]
    result = kmeans(points, 20, init=points[:20], xp=numpy)
    assert result.converged and result.iterations > 300
