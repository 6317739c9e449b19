"""Each way that the library has to merge clusters gives the lesson's tree, ties included.

The points are sorted first, since the library breaks ties in sorted order. The library does not let
rounding break a tie, so here the lesson is not allowed to either.
"""

from fractions import Fraction
from itertools import combinations
from random import Random
from statistics import mean
from unittest.mock import patch

import numpy
import pytest
from hypothesis import given, settings, strategies as st

import pyclust as pc
from pyclust.lessons import agnes as lesson, linkages
from support import T, blobs, close, point_lists

WITH_A_FORMULA = ["single", "complete", "average", "weighted", "centroid", "median", "ward"]
REDUCIBLE = ["complete", "average", "weighted", "ward"]
SEEDS = st.integers(0, 1000)


def grid_points(n, seed):
    """Whole numbers, with many ties and copies."""
    draw = Random(seed)
    return sorted((draw.randrange(20), draw.randrange(20)) for _ in range(n))


def lessons_tree(points, name):
    """The lesson's tree, if distances that agree to 12 digits count as equal."""
    closest_in_floats = lesson.closest_pair

    def closest_pair(d, names):
        a, b = closest_in_floats(d, names)
        limit = d[a][b] * (1 + 1e-12)
        return next((a, b) for a, b in combinations(names, 2) if d[a][b] <= limit)

    with patch.object(lesson, "closest_pair", closest_pair):
        return lesson.linkage(points, name)


def merges_by_definition(points, distance):
    """AGNES with no table: measure between every two clusters, for every merge."""
    clusters = {name: [point] for name, point in enumerate(points)}
    while len(clusters) > 1:
        pairs = combinations(clusters, 2)
        height, a, b = min((distance(clusters[a], clusters[b]), a, b) for a, b in pairs)
        clusters[a] += clusters.pop(b)
        yield a, b, height


@pytest.mark.parametrize("name", ["single", "complete", "average", "centroid", "ward"])
def test_the_formulas_of_lance_and_williams_follow_from_the_definitions(name):
    points, _ = blobs(15, 2, 3)
    merges = merges_by_definition(points, getattr(linkages, name))
    assert lesson.linkage(points, name) == close(lesson.scipy_rows(15, merges))


def test_the_distance_between_means_is_exact_on_timestamps():
    # Far from 0, neither mean is a float, and the two would be rounded in opposite directions.
    assert linkages.centroid([[T], [T], [T + 1]], [[T], [T + 1], [T + 1]]) == close(1 / 3)


def test_the_lesson_leaves_its_table_unchanged():
    d = [[0, 1, 5], [1, 0, 4], [5, 4, 0]]
    list(lesson.agnes(d, "single"))
    assert d == [[0, 1, 5], [1, 0, 4], [5, 4, 0]]


@pytest.mark.parametrize("name", WITH_A_FORMULA)
@settings(max_examples=25)
@given(point_lists(most=20).map(sorted))
def test_tiny_inputs(name, points):
    expected = lessons_tree(points, name)
    assert pc.agnes(points, name, metric="euclidean").merges == close(expected)
    assert pc.agnes(points, name, metric="euclidean", xp=numpy).merges == close(expected, rel=1e-9)
    assert pc.agnes(pc.pairwise(points, metric="euclidean"), name, xp=numpy).merges == close(
        expected
    )


@pytest.mark.parametrize("name", WITH_A_FORMULA)
@settings(max_examples=1)
@given(SEEDS)
def test_hundreds_of_rows(name, seed):
    points = grid_points(200, seed)
    expected = lessons_tree(points, name)
    assert pc.agnes(points, name).merges == close(expected)
    assert pc.agnes(points, name, xp=numpy).merges == close(expected)


@pytest.mark.parametrize("xp", [None, numpy], ids=["lists", "arrays"])
@pytest.mark.parametrize(("name", "summary"), [("complete", max), ("average", mean)])
def test_tenths_give_the_tree_of_exact_arithmetic(name, summary, xp):
    def distance(a, b):
        return summary([abs(x - u) + abs(y - v) for x, y in a for u, v in b])

    exact = [(Fraction(x, 10), Fraction(y, 10)) for x, y in grid_points(24, seed=0)]
    expected = lesson.scipy_rows(24, merges_by_definition(exact, distance))
    points = numpy.array(exact, dtype=float)
    assert pc.agnes(points, name, metric="manhattan", xp=xp).merges == close(expected)


@pytest.mark.parametrize("xp", [None, numpy], ids=["lists", "arrays"])
@pytest.mark.parametrize("name", REDUCIBLE)
def test_tied_heights_do_not_fall(name, xp):
    tenths = numpy.array(grid_points(60, seed=0)) / 10
    heights = [merge.height for merge in pc.agnes(tenths, name, xp=xp).merges]
    assert heights == sorted(heights)


@pytest.mark.parametrize("xp", [None, numpy], ids=["lists", "arrays"])
@pytest.mark.parametrize("name", REDUCIBLE)
def test_a_difference_in_the_ninth_digit_is_no_tie(name, xp):
    assert pc.agnes([[0], [1], [2 - 1e-9]], name, xp=xp).merges[0][:2] == (1, 2)


@settings(max_examples=25)
@given(point_lists(most=14).map(sorted))
def test_hausdorff_linkage_on_tiny_inputs(points):
    expected = lesson.scipy_rows(len(points), merges_by_definition(points, linkages.hausdorff))
    assert pc.agnes(points, "hausdorff", metric="euclidean").merges == expected


def test_each_hausdorff_height_on_hundreds_of_rows():
    points = grid_points(200, seed=0)
    for step in pc.agnes_steps(points, "hausdorff"):
        left = [points[row] for row in step.left]
        right = [points[row] for row in step.right]
        assert step.height == linkages.hausdorff(left, right)
