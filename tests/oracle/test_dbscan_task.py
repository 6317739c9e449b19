"""The task dbscan: right code raises no alarm, and planted faults are caught."""

from math import inf

import numpy
import pytest
from scipy.spatial import KDTree

import pyclust as pc
from oracle_support import cases_of, edited, first_failure, large_cases
from pyclust.core.labels import renumber
from pyclust.lessons import dbscan
from pyclust.oracle import cases, check_dbscan, conform, replay
from support import column


@pytest.mark.parametrize("metric", ["cosine", "haversine"])
def test_eps_suits_the_metric(metric):
    answers = [x["answer"] for x in cases("dbscan", metric=metric, answers=True)]
    assert sum(len(set(labels)) > 1 for labels in answers) > len(answers) / 2


def test_a_map_that_ends_at_the_date_line_is_caught():
    def distance(x, y):
        return pc.haversine(x, y) if abs(x[1] - y[1]) < 180 else inf

    def function(*arguments):
        return dbscan.dbscan(*arguments, distance)

    assert first_failure("dbscan", function, metric="haversine")["family"] == "date line"


def quick_dbscan(points, eps, min_points, weights=None):
    """DBSCAN in blocks of rows. The tests plant a fault by editing one phrase."""
    weights = numpy.array(weights or [1] * len(points))
    tree = KDTree(points)
    near = []
    for start in range(0, len(points), 256):
        near += list(tree.query_ball_point(points[start : start + 256], eps))
    core = [weights[found].sum() >= min_points for found in near]
    labels = [-1] * len(points)
    count = 0

    def grow(seed):
        waiting = [seed]
        for p in waiting:
            if not core[p]:
                continue
            for q in near[p]:
                if labels[q] == -1:
                    labels[q] = count
                    waiting.append(q)

    for seed in range(len(points)):
        if core[seed] and labels[seed] == -1:
            grow(seed)
            count += 1
    return labels


def dbscan_with(old, new):
    return edited(quick_dbscan, old, new)


VARIANTS = {
    "strict_eps": ("256], eps)", "256], eps * (1 - 1e-14))"),
    "excludes_self": (">= min_points", "> min_points"),
    "border_noise": ("if labels[q] == -1", "if labels[q] == -1 and core[q]"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_passes_once_it_is_declared(variant):
    function = dbscan_with(*VARIANTS[variant])
    assert first_failure("dbscan", function)
    assert not first_failure("dbscan", function, variants=variant)


@pytest.mark.parametrize("variant", ["strict_eps", "excludes_self"])
def test_a_declared_variant_is_required(variant):
    assert first_failure("dbscan", quick_dbscan, variants=variant)


def test_a_variant_is_named():
    report = conform("dbscan", dbscan_with(*VARIANTS["strict_eps"]), size="small")
    assert report.failures and all("strict_eps" in x.reason for x in report.failures)


def test_check_dbscan_takes_the_variants():
    points = column(0, 1, 2)
    noise = [-1, -1, -1]
    assert check_dbscan(points, noise, 1, 3, variants="strict_eps")
    assert check_dbscan(points, noise, 1, 3, variants="excludes_self")
    assert check_dbscan(points, [-1, 0, -1], 1, 3, variants="border_noise")
    reason = check_dbscan(points, noise, 1, 3, variants="border_noise").reason
    assert reason == "point 1 is core, with 3 neighbours, but it is labelled as noise"


def test_a_weight_is_so_many_copies():
    def with_copies(points, eps, min_points, weights):
        extra = []
        for point, weight in zip(points, weights):
            extra += [point] * (weight - 1)
        return quick_dbscan(points + extra, eps, min_points)[: len(points)]

    assert not first_failure("dbscan", with_copies, weights=True)
    assert first_failure("dbscan", dbscan_with("weights or ", ""), weights=True)


def test_a_rounded_sum_of_weights_may_fall_either_way():
    for label in 0, -1:
        assert check_dbscan([[0]] * 10, [label] * 10, 1, 1, weights=[0.1] * 10)
    assert not check_dbscan([[0]] * 10, [0] * 10, 1, 1, weights=[0.09] * 10)


COUNT = "weights[found].sum()"
LAST_BLOCK = "return (labels[: len(points) // {0} * {0} or None] + [-1] * {0})[: len(points)]"
LOST_OFFSET = "near = [[q % {} for q in found] for found in near]; core = "


@pytest.mark.parametrize(
    ("family", "old", "new"),
    [
        *[("many rows", "return labels", LAST_BLOCK.format(n)) for n in (256, 1000, 4096)],
        *[("many rows", "core = ", LOST_OFFSET.format(n)) for n in (256, 1024, 4096)],
        ("many neighbours", COUNT, COUNT + " % 256"),
        ("many neighbours", COUNT, f"min({COUNT}, 255)"),
        ("many clusters", "labels[q] = count", "labels[q] = count % 256"),
        ("long chain", "waiting.append(q)", "grow(q)"),
        ("long chain", "waiting.append(q)", "waiting += [q] * (len(waiting) < 2**14)"),
    ],
)
def test_dbscan_faults_that_need_a_large_case_are_caught(family, old, new):
    function = dbscan_with(old, new)
    reasons = (replay(case, function).reason for case in large_cases("dbscan", family))
    first_reason = next(reason for reason in reasons if reason)
    assert first_reason.startswith(("point", "cluster", "it raised RecursionError"))


def reasons_in(family, function):
    """The reason for each failure on the small cases of one family."""
    verdicts = (replay(case, function) for case in cases_of("dbscan") if case["family"] == family)
    return (verdict.reason for verdict in verdicts if not verdict)


@pytest.mark.parametrize("limit", [17, 33, 65])
def test_links_only_to_the_nearest_neighbours_are_caught(limit):
    nearest = f"tree.query(points[p], min({limit}, len(near[p])))[1].reshape(-1)"
    function = dbscan_with("for q in near[p]", f"for q in {nearest}")
    assert "their clusters differ" in next(reasons_in("dense groups", function))


def test_min_points_lowered_to_the_number_of_points_is_caught():
    function = dbscan_with(">= min_points", ">= min(min_points, len(points))")
    assert "no core point" in next(reasons_in("too few points", function))


def test_no_answer_is_printed_where_a_border_point_has_a_choice():
    assert "bridges" not in {case["family"] for case in cases("dbscan", answers=True)}


def test_no_answer_is_printed_where_a_border_point_may_be_noise():
    leaves_borders_as_noise = dbscan_with(*VARIANTS["border_noise"])
    for case in cases("dbscan", variants="border_noise", answers=True):
        labels = leaves_borders_as_noise(case["points"], case["eps"], case["min_points"])
        assert renumber(labels) == case["answer"]


@pytest.mark.parametrize("seed", [2, 3])
def test_a_seed_that_draws_a_zero_vector_still_gives_cases_for_the_cosine(seed):
    found = pc.oracle.cases("dbscan", metric="cosine", seed=seed)
    assert "plain" in {case["family"] for case in found}
