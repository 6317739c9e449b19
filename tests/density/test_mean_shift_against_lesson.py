"""Mean shift, on lists and on arrays, gives the answer of its lesson."""

import numpy
import pytest
from hypothesis import given, settings, strategies as st

import pyclust as pc
from pyclust.core.labels import members, renumber
from pyclust.density.mean_shift import KERNELS
from pyclust.density.mean_shift.silhouettes import Silhouettes
from pyclust.lessons import mean_shift as lesson
from pyclust.lessons.silhouette import silhouette_samples
from support import T, blobs, close, point_lists

both_kernels = pytest.mark.parametrize("kernel", KERNELS)


def check_both_forms(points, h, kernel):
    points = sorted(points)
    labels, modes = lesson.mean_shift(points, h, KERNELS[kernel])
    for xp in None, numpy:
        result = pc.mean_shift(points, h, kernel, xp=xp)
        assert result.labels == renumber(labels) == result.predict(points)
        centers = [result.centers[label] for label in result.labels]
        assert centers == close([modes[label] for label in labels], abs=1e-7)


@both_kernels
@settings(max_examples=20)
@given(point_lists(most=12), st.sampled_from([1, 1.5, 300]))
def test_tiny_inputs(kernel, points, h):
    check_both_forms(points, h, kernel)


@both_kernels
@settings(max_examples=1)
@given(st.integers(0, 99))
def test_hundreds_of_rows(kernel, seed):
    points = [(round(x, 1), round(y, 1)) for x, y in blobs(200, 2, 3, seed)[0]]
    check_both_forms(points, 1.8, kernel)


@both_kernels
@pytest.mark.parametrize("far", [[], [(1e9, 0)]], ids=["one frame", "several frames"])
def test_many_blocks(kernel, far, monkeypatch):
    monkeypatch.setattr("pyclust.arrays.space.CPU_CELLS", 400)
    check_both_forms([*blobs(30, 2, 3, seed=2)[0], *far], 1.5, kernel)


def test_the_silhouettes_that_score_a_bandwidth_are_the_lessons():
    points = [(round(x), round(y)) for x, y in blobs(40, 2, 3, seed=1)[0]]
    silhouettes = Silhouettes(points)
    for sizes in [10, 28], [10, 5, 25], [10, 2, 3]:  # The rows that are left are in no cluster.
        labels = [j for j, size in enumerate(sizes) for _ in range(size)]
        by_cluster = silhouettes.widths(list(members(labels).values()))
        widths = [width for cluster in by_cluster for width in cluster]
        assert widths == close(silhouette_samples(points[: len(labels)], labels))


@both_kernels
def test_the_lesson_is_right_on_timestamps(kernel):
    points = [(T + x,) for x in (0, 1, 2, 30, 31, 32)]
    _, modes = lesson.mean_shift(points, 2, KERNELS[kernel])
    assert [x - T for (x,) in modes] == close([31, 1], abs=1e-4)


def test_a_point_that_is_equally_near_two_modes_joins_the_heavier():
    result = pc.mean_shift([(0,), (0,), (4,), (4,), (4,)], 1)
    assert result.predict([(2,)]) == [1]


def test_of_equally_heavy_candidates_the_later_in_sorted_order_is_chosen():
    assert lesson.merge([(0,), (1,), (5,)], [2, 2, 1], h=1) == ([0, 0, 1], [1, 2])
