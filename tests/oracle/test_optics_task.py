"""The task optics: right code raises no alarm, and planted faults are caught."""

from math import inf
from random import Random

import pytest

import pyclust as pc
from oracle_support import (
    cases_of,
    cores_within_blocks,
    edited_in_module,
    first_failure,
    is_caught,
    large_cases,
    square_in,
)
from pyclust.lessons import optics
from pyclust.oracle import check_optics, judge, replay
from pyclust.oracle.case import is_well_defined
from pyclust.oracle.program import ReportedError
from support import column


def by_row(walk):
    """The lesson's visits as the task's answer: the order, and each row's reachability."""
    reachability_of = {visit[0]: visit[1] for visit in walk}
    order = list(reachability_of)
    return order, [reachability_of[row] for row in range(len(order))]


@pytest.mark.parametrize(("seed", "precision"), [(1, "float64"), (2, "float32")])
def test_optics_with_any_start_and_ties_raises_no_alarm(seed, precision):
    def function(points, min_points):
        rows = Random(seed).sample(range(len(points)), len(points))
        d = square_in(precision, points)
        cores = [sorted(d[p] + [inf] * min_points)[min_points - 1] for p in rows]
        walk = optics.optics(rows, cores, inf, lambda p, q: d[p][q])
        return by_row((rows[i], value) for i, value, _ in walk)

    assert not first_failure("optics", function, seed=seed, precision=precision)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("from_p < reachability[q]", "reachability[q] == inf"),
        ("from_p < reachability[q]", "distance(points[p], points[q]) < reachability[q]"),
        ("max(core_distances[p], ", "max(0, "),
        ("max(core_distances[p], ", "max(core_distances[q], "),
        ("max(core_distances[p], ", "max(core_distances[p], core_distances[q], "),
        ("max(core_distances[p], ", "max(core_distances[0], "),
        ("float(from_p)", "round(from_p, 15)"),
        ("key=lambda q: reachability[q]", "key=lambda q: reachability[q] == inf"),
        ("Visit(p, reachability[p]", "Visit(p, min(reachability[p], 1e300)"),
    ],
)
def test_optics_faults_are_caught(old, new):
    lesson = edited_in_module(optics.optics, old, new)

    def function(points, min_points):
        return by_row(lesson(points, pc.k_distances(points, min_points)))

    assert is_caught("optics", function)


def test_neighbours_sought_only_within_a_block_are_caught():
    def function(points, min_points):
        return by_row(optics.optics(points, cores_within_blocks(points, min_points, 256)))

    assert not replay(large_cases("optics", "many rows")[0], function)


@pytest.mark.parametrize(
    ("order", "reachability", "reason"),
    [
        ([0, 1, 1], [inf, 1, 4], "leaves out point 2"),
        ([1, 2, 3], [inf, 1, 4], "from 0 to 2"),
        ([0, 1], [inf, 1, 4], "3 numbers in each"),
        ([0, 1, 2], [None, 1, 4], "cannot be read"),
        ([0, 1, 2], [0, 1, 4], "infinite"),
        ([2, 1, 0], [inf, 4, 1], "infinite"),  # in the order of the walk, and not by row
        ([0, 1, 2], [inf, 1, float("nan")], "but it has 4, from point 1"),
    ],
)
def test_a_wrong_walk_gets_its_reason(order, reachability, reason):
    assert reason in check_optics(column(0, 1, 5), order, reachability, 2).reason


def small_cases(family):
    return [case for case in cases_of("optics") if case["family"] == family]


def with_search_limited_to(limit):
    """The lesson, with a core distance from the last of the neighbours that a search has found."""

    def function(points, min_points):
        cores = pc.k_distances(points, min(min_points, len(points), limit))
        return by_row(optics.optics(points, cores))

    return function


def test_a_core_distance_from_the_farthest_point_is_caught():
    function = with_search_limited_to(inf)
    assert all(replay(case, function) for case in small_cases("smallest"))
    assert "is infinite" in replay(small_cases("too few points")[0], function).reason


@pytest.mark.parametrize("limit", [17, 33, 65])
def test_a_limited_search_is_caught_by_a_small_case(limit):
    function = with_search_limited_to(limit)
    assert not all(replay(case, function) for case in small_cases("dense groups"))


@pytest.mark.parametrize(
    ("error", "is_legal"), [(ValueError(), True), (ReportedError(), True), (IndexError(), False)]
)
def test_too_few_points_may_be_refused_but_must_not_cause_a_crash(error, is_legal):
    assert {judge(case, error).ok for case in small_cases("too few points")} == {is_legal}


def test_just_enough_points_may_not_be_refused():
    assert not any(judge(case, ValueError()) for case in small_cases("smallest"))


def test_too_few_points_are_judged_as_before_in_version_2():
    case = small_cases("too few points")[0] | {"version": 2}
    assert not is_well_defined(case)
    assert not judge(case, ValueError())
