"""The tasks linkage and diana: their large cases, metrics, ties and unique answers."""

from decimal import Decimal
from itertools import combinations, product
from math import dist

import numpy
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

import pyclust as pc
from oracle_support import cases_of, edited, end_of_whole_blocks, large_cases
from pyclust.lessons.agnes import scipy_rows
from pyclust.lessons.diana import splinter
from pyclust.oracle import cases, check_diana, conform, judge, replay
from pyclust.oracle.case import size_of
from pyclust.oracle.families import RandomData
from pyclust.oracle.forests import Line, Table
from pyclust.oracle.precision import many_digits
from pyclust.oracle.rounded_distances import square_of
from pyclust.oracle.trees import LINKAGES


def large(task, most, **options):
    """The large cases of up to `most` rows."""
    return [case for case in large_cases(task, **options) if size_of(case) <= most]


def first_failure(every, function):
    """The family and size of the first of these cases that it gets wrong."""
    case = next(case for case in every if not replay(case, function))
    return case["family"], size_of(case)


def test_scipy_passes_the_large_cases():
    every = large("linkage", 1100, seed=1)
    assert len(every) == 16 and all(replay(case, hierarchy.linkage) for case in every)


@pytest.mark.parametrize("linkage", LINKAGES)
def test_on_a_line_the_closest_pair_is_that_of_the_whole_table(linkage):
    xs = [Decimal(x**3) for x in RandomData(2).shares(30)]
    with many_digits():
        line = Line(xs, linkage)
        table = Table([[abs(x - y) for y in xs] for x in xs], linkage)
        for new in range(30, 59):
            least, a, b = table.closest()
            assert line.closest() == (pytest.approx(least, rel=Decimal("1e-40")), a, b)
            line.merge(a, b, new)
            table.merge(a, b, new)


def from_distances(change):
    """SciPy's linkage, from a square of distances that has been changed."""

    def linkage(points, method):
        d = change(squareform(pdist(points)))
        return hierarchy.linkage(squareform(d, checks=False), method)

    return linkage


@pytest.mark.parametrize(("block", "size"), [(256, 300), (1024, 1100)])
def test_linkage_faults_between_blocks_are_caught(block, size):
    def last_block_unset(d):
        d[:, end_of_whole_blocks(len(d), block) :] = d.max()
        return d

    def offset_lost(d):
        return d[numpy.arange(len(d)) % block]

    for fault in last_block_unset, offset_lost:
        every = large("linkage", 1100, linkages="average")
        assert first_failure(every, from_distances(fault)) == ("many rows", size)


def test_sizes_held_in_a_byte_are_caught():
    def linkage(points, method):
        return [[*row[:3], row[3] % 256] for row in hierarchy.linkage(points, method)]

    assert first_failure(large("linkage", 300, linkages="average"), linkage) == ("many rows", 300)


def with_recursion(function):
    """The function, with each size counted afresh by a recursive walk down the tree."""

    def walking(points, *rest):
        merges = function(points, *rest)
        n = len(points)

        def count(node):
            if node < n:
                return 1
            return count(int(merges[node - n][0])) + count(int(merges[node - n][1]))

        return [*merges[:-1], [*merges[-1][:3], count(2 * n - 2)]]

    return walking


def test_recursion_down_a_long_chain_is_caught():
    chains = [case for case in large("linkage", 1100, seed=1) if case["family"] == "long chain"]
    assert first_failure(chains, with_recursion(hierarchy.linkage)) == ("long chain", 1100)
    chains = [case for case in large("diana", 1100) if case["family"] == "long chain"]
    assert first_failure(chains, with_recursion(diana)) == ("long chain", 1100)


def diana(points):
    """DIANA as anyone might write it. The tests plant a fault by editing one phrase."""
    d = squareform(pdist(points))
    waiting = [(d.max(), numpy.arange(len(d)))]  # clusters, each with its diameter
    splits = []
    while waiting:
        height, cluster = waiting.pop(numpy.argmax([width for width, _ in waiting]))
        gone = numpy.arange(len(cluster)) == 0
        if height:
            within = d[numpy.ix_(cluster, cluster)]
            totals = within.sum(1)
            gone = numpy.arange(len(cluster)) == totals.argmax()
            while (~gone).sum() > 1:
                stay = (~gone).sum()
                to_gone = within @ gone
                gains = (totals - to_gone) / (stay - 1) - to_gone / gone.sum()
                gains[gone] = -numpy.inf
                if gains.max() <= 0:
                    break
                gone[gains.argmax()] = True
        halves = cluster[gone], cluster[~gone]
        splits.append((*sorted(half[0] for half in halves), height))
        for half in halves:
            if len(half) > 1:
                diameter = d[numpy.ix_(half, half)].max() if height else 0.0
                waiting.append((diameter, half))
    return scipy_rows(len(d), splits[::-1])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("totals.argmax()", "within.max(1).argmax()"),  # it starts from an end of the diameter
        ("totals.argmax()", "(within**2).sum(1).argmax()"),
        ("/ (stay - 1)", "/ stay"),
        ("to_gone / gone.sum()", "within[:, gone].min(1)"),
        ("(totals - to_gone) /", "totals /"),
        ("gone[gains.argmax()]", "gone[gains > 0]"),
        ("gone[gains.argmax()]", "gone[(gains > 0).argmax()]"),
        ("gains.max() <= 0", "gains.max() <= 1e-12"),
        ("gains.max() <= 0", "gains.max() <= 0 or gone.sum() >= stay"),
        ("[width for width, _ in waiting]", "[len(rows) for _, rows in waiting]"),
        ("for half in halves), height)", "for half in halves), d[numpy.ix_(*halves)].max())"),
        ("pdist(points)", "pdist(points, 'sqeuclidean')"),
    ],
)
def test_planted_faults_in_diana_are_caught_on_small_cases(old, new):
    function = edited(diana, old, new)
    assert any(not replay(case, function) for case in cases_of("diana"))


@pytest.mark.parametrize(
    ("family", "old", "new"),
    [
        ("large splinters", "(~gone).sum() > 1", "(~gone).sum() > 2"),
        ("large splinters", "gains.max() <= 0", "gains.max() <= 0 or gone.sum() >= stay"),
        ("large splinters", "gains.max() <= 0", "(gains > 0).sum() <= 1"),
        ("small gains", "gains.max() <= 0", "gains.max() <= 1e-6 * height"),
        ("small gains", "gains.max() <= 0", "gains.max() <= -1e-6 * height"),
    ],
)
def test_a_splinter_that_stops_one_move_early_or_late_is_caught_on_every_seed(family, old, new):
    function = edited(diana, old, new)
    for seed in range(10):
        chosen = [case for case in cases_of("diana", seed=seed) if case["family"] == family]
        assert any(not replay(case, function) for case in chosen)


@pytest.mark.parametrize("metric", ["manhattan", "chebyshev", "cosine", "haversine"])
def test_a_large_splinter_leaves_one_point_under_every_metric(metric):
    chosen = [case for case in cases("diana", metric=metric) if case["family"] == "large splinters"]
    assert len(chosen) == 3
    for case in chosen:
        d = square_of(case["points"], metric)
        stay, _ = splinter(d, list(range(len(d))))
        assert len(stay) == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("within @ gone", "within[:, :256] @ gone[:256]"),
        ("/ (stay - 1)", "/ ((stay - 1) % 256 or 1)"),
    ],
)
def test_faults_in_diana_that_need_many_rows_are_caught(old, new):
    assert first_failure(large("diana", 300), edited(diana, old, new))[1] == 300


@pytest.mark.parametrize(
    ("seed", "old", "new", "precision"),
    [
        (1, "gains.argmax()", "-1 - gains[::-1].argmax()", "float64"),
        (2, "totals.argmax()", "len(totals) - 1 - totals[::-1].argmax()", "float64"),
        (3, "gains.max() <= 0", "gains.max() < 0", "float64"),
        (4, "pdist(points)", "numpy.float32(pdist(points))", "float32"),
    ],
)
def test_other_ties_and_float32_pass_diana(seed, old, new, precision):
    report = conform("diana", edited(diana, old, new), seed=seed, precision=precision, size="small")
    assert report.failures == []


def test_our_diana_passes_the_large_cases():
    for case in large("diana", 1100):
        assert replay(case, lambda points: pc.diana(points, xp=numpy).merges)


@pytest.mark.parametrize(("task", "peer"), [("linkage", hierarchy.linkage), ("diana", diana)])
def test_scaling_by_the_greatest_distance_is_caught_where_that_is_zero(task, peer):
    def scaling(points, *rest):
        unit = float(pdist(points).max())
        merges = peer([[x / unit for x in point] for point in points], *rest)
        return [(a, b, unit * height, size) for a, b, height, size in merges]

    report = conform(task, scaling, only=["plain", "duplicates"])
    assert [failure.family for failure in report.failures] == ["duplicates"]


def test_splitting_by_the_farthest_pair_is_not_diana():
    def by_poles(points):
        return pc.diana(points, split="farthest-pair").merges

    assert any(not replay(case, by_poles) for case in cases_of("diana"))


FORK = [[22.1, 9.8], [13.5, 21.3], [25.9, 19.7], [26.7, 23.5]]  # 1 leaves, and then 0


def test_the_merges_of_one_fork_may_come_in_any_order():
    low = dist(FORK[2], FORK[3])
    high = dist(FORK[0], FORK[3])
    assert check_diana(FORK, [(2, 3, low, 2), (0, 4, high, 3), (1, 5, high, 4)])
    assert check_diana(FORK, [(2, 3, low, 2), (1, 4, high, 3), (0, 5, high, 4)])  # as R 4.2 has it


def test_a_fork_needs_a_half_as_wide_as_the_whole():
    verdict = check_diana([[0], [2], [7]], [(0, 1, 7, 2), (2, 3, 7, 3)])
    assert verdict.reason == "merge 0 has a diameter of 2, but its height is 7"


def test_a_fork_needs_the_right_branches():
    low = dist(FORK[0], FORK[2])
    high = dist(FORK[0], FORK[3])
    assert not check_diana(FORK, [(0, 2, low, 2), (3, 4, high, 3), (1, 5, high, 4)])


def test_of_all_trees_on_three_points_only_those_that_ties_allow_pass():
    def passing(xs):
        trees = {
            (a, b): [(a, b, xs[b] - xs[a], 2), (3 - a - b, 3, xs[2] - xs[0], 3)]
            for a, b in combinations(range(3), 2)
        }
        return [pair for pair, merges in trees.items() if check_diana([[x] for x in xs], merges)]

    assert passing([0, 1, 2]) == [(0, 1), (1, 2)]
    assert passing([0, 1, 2.001]) == [(0, 1)]


def test_check_diana_takes_any_metric_and_many_ties():
    words = ["".join(letters) for letters in product("ab", repeat=5)] * 2
    assert check_diana(words, pc.diana(words, metric="hamming").merges, metric="hamming")


@pytest.mark.parametrize("metric", ["manhattan", "cosine", "haversine", "precomputed"])
@pytest.mark.parametrize(("task", "method"), [("linkage", pc.agnes), ("diana", pc.diana)])
def test_the_metric_is_the_one_asked_for(task, method, metric):
    some = cases(task, metric=metric, linkages="complete")[:6]
    assert all(replay(case, lambda *case: method(*case, metric=metric).merges) for case in some)
    assert not all(replay(case, lambda *case: method(*case).merges) for case in some)


@pytest.mark.parametrize(("task", "peer"), [("linkage", hierarchy.linkage), ("diana", diana)])
def test_a_unique_tree_is_the_peers_in_any_order_of_the_rows(task, peer):
    found = cases(task, answers=True, linkages=["single", "ward"])
    assert len(found) >= 10 and "duplicates" not in [case["family"] for case in found]
    for case in found:
        rest = [case["linkage"]] if task == "linkage" else []
        answer = numpy.array(case["answer"])
        assert judge(case, case["answer"])
        assert peer(case["points"], *rest) == pytest.approx(answer, rel=case["rtol"], abs=0)
        backwards = numpy.array(peer(case["points"][::-1], *rest))
        assert backwards[:, 2:] == pytest.approx(answer[:, 2:], rel=case["rtol"], abs=0)
