"""AGNES's loop that merges in rounds gives the tree of the list code, or else gives up."""

import numpy
import pytest

import pyclust as pc
from pyclust.arrays.matrix import can_assign
from pyclust.hierarchy.agnes import array_rounds, steps
from pyclust.neighbors.inputs import as_space
from pyclust.oracle import check_linkage
from tests.arrays.test_matrix_methods import assert_same_tree

RANDOM = numpy.random.default_rng(0)
CLOUD = RANDOM.normal(size=(40, 3))
SUITED = {
    "tenths": RANDOM.integers(0, 7, (50, 2)) / 10,
    "many columns": RANDOM.normal(size=(30, 20)),
    "timestamps": 100 * CLOUD + 1.7e9,
    "a far row": numpy.vstack([CLOUD, [[1e9, 0, 0]]]),
    "far groups": numpy.array([[0], [1], [3], [3.3], [1e9], [1e9 + 5], [1e9 + 5.7], [1e9 + 12]]),
}


def in_rounds(points, linkage, xp=numpy):
    space, _ = as_space(points, "euclidean", xp).sorted()
    return steps._in_rounds(space, linkage)


@pytest.mark.parametrize("linkage", ["average", "ward"])
@pytest.mark.parametrize("points", SUITED.values(), ids=SUITED)
def test_rounds_alone_give_the_tree_of_the_list_code(xp, blocks, points, linkage, monkeypatch):
    plain = pc.agnes(points, linkage)
    if can_assign(as_space(points, "euclidean", xp)):
        monkeypatch.delattr(steps, "merge_closest_pairs")
    assert_same_tree(pc.agnes(xp.asarray(points), linkage, xp=xp), plain)


@pytest.mark.parametrize("linkage", ["average", "ward"])
def test_rounds_that_merge_one_pair_each_are_given_up(linkage):
    assert in_rounds(numpy.arange(400.0)[:, None], linkage) is None


def test_means_are_given_up_if_their_squares_vanish():
    assert in_rounds([[0], [1e-170], [3e-170]], "ward") is None


def test_means_are_given_up_if_the_product_decides_too_little():
    cloud = RANDOM.normal(size=(150, 2))
    assert in_rounds(numpy.vstack([cloud, cloud + 1e9]), "ward") is None


def test_one_far_row_is_no_reason_to_give_up():
    assert in_rounds(numpy.vstack([RANDOM.normal(size=(300, 2)), [[1e9, 0]]]), "ward")


def test_copies_do_not_merge_first_if_another_item_is_as_near():
    # Items 0 and 2 are copies. Item 1 is 0 from both, but it differs in its distance to item 3.
    d = pc.DistanceMatrix([[0, 0, 0, 1], [0, 0, 0, 2], [0, 0, 0, 1], [1, 2, 1, 0]])
    assert pc.agnes(d, xp=numpy).merges[0] == (0, 1, 0, 2)


def test_a_merge_comes_after_those_that_made_its_clusters():
    merges = [(1, 2, 1.0), (0, 1, 1.0 + 1e-12)]
    assert array_rounds._in_order(merges, 3) == merges


@pytest.mark.parametrize("linkage", steps.REDUCIBLE)
def test_the_tree_is_legal_where_distances_are_only_just_tied(linkage):
    points = RANDOM.integers(0, 5, (30, 2)) + RANDOM.normal(0, 1e-10, (30, 2))
    assert check_linkage(points, pc.agnes(points, linkage, xp=numpy).merges, linkage)
