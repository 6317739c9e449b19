"""The tasks cut_tree and cut_at_height: ties, inversions, planted faults and unique answers."""

from itertools import product

import numpy
import pytest
from scipy.cluster import hierarchy

import pyclust as pc
from oracle_support import cases_of, edited
from pyclust.core.labels import renumber
from pyclust.oracle import cases, conform, judge, replay
from pyclust.oracle.case import is_well_defined


def fcluster_by_count(merges, k):
    return hierarchy.fcluster(numpy.array(merges), k, "maxclust")


def fcluster_by_height(merges, height):
    return hierarchy.fcluster(numpy.array(merges), height, "distance")


@pytest.mark.parametrize(
    ("task", "function"),
    [
        ("cut_tree", lambda merges, k: pc.Tree(merges).cut(k=k)),
        ("cut_tree", fcluster_by_count),
        ("cut_at_height", lambda merges, height: pc.Tree(merges).cut(height=height)),
        ("cut_at_height", fcluster_by_height),
    ],
)
def test_our_cut_and_scipys_fcluster_pass(task, function):
    report = conform(task, function, seed=1)
    assert report.ok, str(report)


@pytest.mark.parametrize(
    ("task", "function"),
    [
        ("cut_tree", lambda merges, k: hierarchy.cut_tree(numpy.array(merges), k)),
        ("cut_at_height", lambda merges, h: hierarchy.cut_tree(numpy.array(merges), height=h)),
    ],
)
def test_scipys_cut_tree_passes_where_there_is_no_inversion(task, function):
    report = conform(task, function, size="small", skip="inversions")
    assert report.ok, str(report)


def case_for(task, merges, **where):
    case = {"version": 3, "task": task, "precision": "float64", "family": "plain"}
    return case | {"merges": merges} | where


def legal_answers(case):
    """Of all the partitions of four points, those that pass."""
    partitions = {tuple(renumber(labels)) for labels in product(range(4), repeat=4)}
    return sorted(labels for labels in partitions if judge(case, labels))


TWO_PAIRS = [[0, 1, 1.0, 2], [2, 3, 2.0, 2], [4, 5, 3.0, 4]]
TIED_PAIRS = [[0, 1, 1.0, 2], [2, 3, 1.0, 2], [4, 5, 3.0, 4]]
LEVEL_CHAIN = [[0, 1, 1.0, 2], [2, 4, 1.0, 3], [3, 5, 1.0, 4]]
INVERTED = [[0, 1, 2.0, 2], [2, 4, 1.0, 3], [3, 5, 3.0, 4]]


@pytest.mark.parametrize(
    ("merges", "k", "legal"),
    [
        (TWO_PAIRS, 1, [(0, 0, 0, 0)]),
        (TWO_PAIRS, 2, [(0, 0, 1, 1)]),
        (TWO_PAIRS, 3, [(0, 0, 1, 2)]),
        (TWO_PAIRS, 4, [(0, 1, 2, 3)]),
        (TIED_PAIRS, 2, [(0, 0, 1, 1)]),
        (TIED_PAIRS, 3, [(0, 0, 1, 1), (0, 0, 1, 2), (0, 1, 2, 2)]),
        (TIED_PAIRS, 4, [(0, 1, 2, 3)]),
        (LEVEL_CHAIN, 3, [(0, 0, 0, 0), (0, 0, 1, 2)]),
        (INVERTED, 2, [(0, 0, 0, 1)]),
    ],
)
def test_of_all_partitions_only_the_legal_cuts_into_k_pass(merges, k, legal):
    assert legal_answers(case_for("cut_tree", merges, k=k)) == legal


@pytest.mark.parametrize(
    ("merges", "height", "legal"),
    [
        (TWO_PAIRS, 0.5, [(0, 1, 2, 3)]),
        (TWO_PAIRS, 1.5, [(0, 0, 1, 2)]),
        (TWO_PAIRS, 2.0, [(0, 0, 1, 1), (0, 0, 1, 2)]),
        (TWO_PAIRS, 9.0, [(0, 0, 0, 0)]),
        (TIED_PAIRS, 1.0, [(0, 0, 1, 1), (0, 1, 2, 3)]),
        (INVERTED, 2.5, [(0, 0, 0, 1)]),
    ],
)
def test_of_all_partitions_only_the_legal_cuts_at_a_height_pass(merges, height, legal):
    assert legal_answers(case_for("cut_at_height", merges, height=height)) == legal


def test_a_cut_through_an_inversion_is_not_asked():
    assert not is_well_defined(case_for("cut_tree", INVERTED, k=3))
    assert not is_well_defined(case_for("cut_at_height", INVERTED, height=1.5))


def test_only_a_tree_with_an_inversion_may_be_refused():
    refusal = ValueError("the heights are not sorted")
    assert judge(case_for("cut_at_height", INVERTED, height=2.5), refusal)
    assert not judge(case_for("cut_at_height", TIED_PAIRS, height=2.5), refusal)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ([0, 1, 2, 3], "merge 0, at the height 1, is below the cut, but its points 0 and 1 have"),
        ([0, 0, 1, 1], "merge 1, at the height 2, is above the cut, but it has joined points 2"),
        ([0, 0, 0, 1], "points 0 and 2 share a label, but are in different branches"),
        ([0, 0, 1], "labels has 3 values, but there are 4 rows"),
    ],
)
def test_the_reason_names_the_fault(answer, reason):
    assert judge(case_for("cut_tree", TWO_PAIRS, k=3), answer).reason.startswith(reason)


def cut_at_height(merges, height):
    """A cut as anyone might write it. The tests plant a fault by editing one phrase."""
    n = len(merges) + 1
    top = list(range(2 * n - 1))
    for node in reversed(range(n, 2 * n - 1)):
        a, b, level, _ = merges[node - n]
        if level <= height:
            top[a] = top[b] = top[node]
    return top[:n]


def test_the_cut_in_which_faults_are_planted_passes():
    assert conform("cut_at_height", cut_at_height).ok


@pytest.mark.parametrize(
    ("family", "old", "new"),
    [
        ("smallest", "top[:n]", "sorted(top[:n])"),
        ("plain", "reversed(range(n, 2 * n - 1))", "range(n, 2 * n - 1)"),
        ("near ties", "level <= height", "level <= height * (1 + 1e-6)"),
        ("tiny units", "level <= height", "level <= height + 1e-12"),
        ("huge units", "level <= height", "level <= min(height, 1e18)"),
        ("large offsets", "level <= height", "numpy.float32(level) <= numpy.float32(height)"),
        ("duplicates", "level <= height", "0 < level <= height"),
        ("boundaries", "level <= height", "level <= (height or 1e9)"),
        ("swapped halves", "level <= height", "level <= height and a < b"),
        ("many clusters", "top[:n]", "[label % 256 for label in renumber(top[:n])]"),
    ],
)
def test_each_family_catches_the_fault_that_it_is_aimed_at(family, old, new):
    assert not conform("cut_at_height", edited(cut_at_height, old, new), only=family).ok


def test_recursion_down_a_long_chain_is_caught():
    def cut(merges, k):
        n = len(merges) + 1

        def labels_under(node, label):
            if node < n:
                return {node: label}
            a, b, _, _ = merges[node - n]
            if node < 2 * n - k:
                return labels_under(a, label) | labels_under(b, label)
            return labels_under(a, a) | labels_under(b, b)

        labels = labels_under(2 * n - 2, 2 * n - 2)
        return [labels[i] for i in range(n)]

    report = conform("cut_tree", cut, only=["plain", "long chain"])
    assert [failure.family for failure in report.failures] == ["long chain"]


def test_a_tie_must_be_broken_so_that_no_more_than_k_clusters_are_left():
    def below_the_tie(merges, k):
        lowest_unmade = merges[1 - k][2] if k > 1 else numpy.inf
        return cut_at_height(merges, numpy.nextafter(lowest_unmade, 0))

    failed = {case["family"] for case in cases_of("cut_tree") if not replay(case, below_the_tie)}
    assert "ties" in failed and "plain" not in failed


@pytest.mark.parametrize(
    ("task", "where", "peer"),
    [("cut_tree", "k", fcluster_by_count), ("cut_at_height", "height", fcluster_by_height)],
)
def test_a_unique_answer_is_scipys(task, where, peer):
    found = cases(task, answers=True)
    assert len(found) >= 50
    for case in found:
        assert case["answer"] == renumber(peer(case["merges"], case[where]).tolist())
