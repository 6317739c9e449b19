"""The library's bisecting k-means, held to its lesson."""

import numpy
import pytest
from hypothesis import given, settings, strategies as st

import pyclust as pc
from pyclust.core.labels import renumber
from pyclust.lessons import bisecting_kmeans as lesson, kmeans
from pyclust.neighbors.inputs import point_space
from pyclust.partition.kmeans.starts import kept_run
from support import blobs, close, points_and_k

both = pytest.mark.parametrize("xp", [None, numpy], ids=["lists", "numpy"])


def assert_the_same_splits(points, k, xp):
    def library_kmeans(cluster, start):
        """The library chooses its own start for a split, so the lesson's is not used."""
        return kept_run(point_space(cluster, xp), 2, "kmeans++", None, 300, 0).labels

    steps = list(pc.bisecting_kmeans_steps(points, k, xp=xp))
    plain = list(lesson.bisecting_kmeans(points, k, library_kmeans))
    assert [step.labels for step in steps[1:]] == [renumber(labels) for labels, _ in plain]
    for step in steps:
        clusters = [[points[row] for row in rows] for rows in pc.groups(step.labels)]
        assert step.centers == close([lesson.centroid(c) for c in clusters], abs=1e-10)
        assert step.errors == close([lesson.sse(c) for c in clusters], abs=1e-10)


@both
@settings(max_examples=settings().max_examples // 5)
@given(points_and_k(most=12))
def test_the_splits_are_the_lessons(xp, case):
    assert_the_same_splits(*case, xp)


@both
@settings(max_examples=2)
@given(st.integers(0, 10**6))
def test_the_splits_of_hundreds_of_rows_are_the_lessons(xp, seed):
    assert_the_same_splits(blobs(300, 3, 6, seed, spread=3)[0], 5, xp)


@both
def test_with_the_kmeans_lesson_it_finds_and_predicts_what_the_library_does(xp):
    """Pairs of pairs of groups, so that any sensible start gives the same splits."""
    points = [(x + jitter,) for x in (0, 10, 100, 120) for jitter in (0, 1, 2)]
    new = [(x + 0.25,) for x in range(0, 130, 3)]
    splits = [split for _, split in lesson.bisecting_kmeans(points, 4, kmeans.kmeans)]
    result = pc.bisecting_kmeans(points, 4, xp=xp)
    assert result.labels + result.predict(new) == renumber(lesson.predict(points + new, splits))


def test_the_lesson_starts_a_split_from_two_far_points():
    starts = []

    def recorded(points, start):
        starts.append(start)
        return kmeans.kmeans(points, start)

    lesson.two_means([(1,), (0,), (9,), (2,)], recorded)
    assert starts == [[(9,), (0,)]]


def test_a_point_between_two_centres_stays_in_the_old_cluster():
    assert lesson.predict([(1,)], [lesson.Split(0, 1, [(0,), (2,)])]) == [0]


@both
def test_the_errors_count_a_weight_that_all_rows_share(xp):
    *_, last = pc.bisecting_kmeans_steps([(0,), (2,), (20,), (24,)], 2, weights=[3] * 4, xp=xp)
    assert last.errors == close([3 * 2, 3 * 8])
