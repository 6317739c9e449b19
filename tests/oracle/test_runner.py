"""What conform does with any task: variants, refusals, the ladder and estimators."""

import math

import pytest
from sklearn import cluster

import plain
import pyclust as pc
from pyclust import estimators
from pyclust.oracle import cases, conform, judge, replay
from pyclust.oracle.hints import reason_with_hint
from pyclust.oracle.judging import attempt
from pyclust.oracle.ladder import Ladder
from pyclust.oracle.shrink import shrink

(EQUAL_MEANS,) = [case for case in cases("davies_bouldin") if case["family"] == "equal means"]


def needs_two_columns(points, *rest, function=plain.dbscan):
    if len(points[0]) < 2:
        raise ValueError("needs 2 columns")
    return function(points, *rest)


def test_null_is_infinity_in_version_1_only():
    assert judge(EQUAL_MEANS | {"version": 1}, None)
    assert "null" in judge(EQUAL_MEANS, None).reason


def test_nan_does_not_pass_for_infinity():
    assert judge(EQUAL_MEANS, math.inf) and not judge(EQUAL_MEANS, math.nan)


def test_a_newer_case_is_refused():
    with pytest.raises(pc.InputError, match="version"):
        replay(EQUAL_MEANS | {"version": 4}, pc.davies_bouldin)


def test_a_refusal_does_not_hide_a_wrong_answer_in_its_family():
    def wrong(*arguments):
        return needs_two_columns(*arguments, function=lambda points, *_: [-1] * len(points))

    failures = conform("dbscan", wrong, seconds=0).failures
    assert ["raised" in x.reason for x in failures if x.family == "plain"] == [True, False]


def test_a_limit_on_columns_is_named():
    report = conform("dbscan", needs_two_columns, seconds=0)
    assert report.failures and all("min_columns=2" in x.reason for x in report.failures)


def test_an_upper_limit_on_columns_is_named():
    def takes_at_most_two(points, labels):
        if len(points[0]) > 2:
            raise ValueError("too many columns")
        return plain.sse(points, labels)

    report = conform("sse", takes_at_most_two, seconds=0)
    assert report.failures and all("max_columns=2" in x.reason for x in report.failures)


def test_the_least_tolerance_that_would_pass_is_named():
    # Point 1 is 1 from its own mean, and 0.99 from the other. The TSS is about 4.65, so the two
    # means may together be off by 1.7 sqrt(4.65 T). That is 0.004 for T = 1e-6, and 0.04 for 1e-4.
    case = cases("kmeans_own_start")[0] | {"points": [[-1.0], [1.0], [1.99]], "k": 2}
    failed = attempt(case, lambda points, k: [0, 0, 1])
    assert reason_with_hint(case, failed).endswith("with the variant tolerance=0.0001")


def test_a_declared_limit_on_columns_loses_no_case():
    report = conform("dbscan", needs_two_columns, variants="min_columns=2", seconds=0)
    assert report.ok and report.count == len(cases("dbscan"))


def test_no_case_is_wider_than_max_columns():
    found = cases("silhouette", variants={"max_columns": 2})
    assert {len(case["points"][0]) for case in found} == {1, 2}


def test_shrinking_keeps_only_the_column_that_matters():
    case = cases("sse")[0] | {"points": [[1.5, 2.5, 77.0], [3.5, 4.5, 77.0]], "labels": [0, 0]}
    smallest = shrink(case, fails=lambda simpler: 77.0 in simpler["points"][0])
    assert smallest["points"] == [[77.0]]


def overwrites(x, y):
    distance = math.dist(x, y)
    x[0] = 77.0
    return distance


def test_a_changed_input_is_printed_once():
    text = str(conform("euclidean", overwrites, seconds=0))
    assert text.count("it changed its x") == text.count("variant changes_input") == 1


def test_a_changed_input_can_be_declared():
    assert conform("euclidean", overwrites, variants="changes_input", seconds=0)


@pytest.mark.parametrize(
    ("task", "options", "message"),
    [
        ("dbscan", {"skip": ["large ofsets"]}, "large offsets"),
        ("dbscan", {"variants": ["max_column=2"]}, "max_columns"),
        ("dbscan", {"variants": ["alternating"]}, "a variant of dbscan"),
        ("dbscan", {"variants": ["max_columns"]}, "needs a value"),
        ("dbscan", {"variants": ["max_columns=x"]}, "needs a number"),
        ("purity", {"metric": "cosine"}, "takes no metric"),
        ("purity", {"weights": True}, "takes no weights"),
    ],
)
def test_a_wrong_option_is_refused(task, options, message):
    with pytest.raises(pc.InputError, match=message):
        conform(task, plain.dbscan, **options)


def test_the_ladder_stops_before_a_case_that_would_take_too_long():
    ladder = Ladder(seconds=5)
    for size in 100, 400, 1600:  # a second at 1,600, and 16 at the next size
        assert ladder.allows("rows", size)
        ladder.note_large("rows", size, (size / 1600) ** 2)
    assert not ladder.allows("rows", 6400)
    assert ladder.left == {"rows": 6400}


def test_running_out_of_memory_on_a_large_case_only_ends_its_ladder():
    def has_little_memory(x, y):
        if len(x) > 1000:
            raise MemoryError
        return math.dist(x, y)

    report = conform("euclidean", has_little_memory, seconds=1e6)
    assert report.ok
    assert report.reached == {"long vectors": 300}
    assert report.left == {"long vectors": 1100}


def test_the_first_call_is_left_out_of_the_prediction_even_if_it_is_the_largest():
    ladder = Ladder(seconds=5)
    for size, seconds in (100, 2.0), (5, 0.001), (10, 0.001):
        ladder.note_small(size, seconds)
    assert ladder.allows("rows", 300)


def test_a_slow_start_and_a_fixed_cost_do_not_keep_a_function_off_the_ladder():
    ladder = Ladder(seconds=5)
    for size, seconds in (13, 0.5), (5, 0.01), (13, 0.01001):
        ladder.note_small(size, seconds)
    assert ladder.allows("rows", 300)


@pytest.mark.parametrize(
    ("task", "estimator", "options"),
    [
        ("kmeans", cluster.KMeans(tol=0), {"skip": "far groups"}),
        ("dbscan", cluster.DBSCAN(algorithm="kd_tree"), {}),
        ("dbscan", cluster.DBSCAN(), {"metric": "precomputed"}),
        ("mean_shift", estimators.MeanShift(kernel="gaussian"), {"only": ["plain", "ties"]}),
        (
            "hdbscan",
            cluster.HDBSCAN(cluster_selection_method="leaf"),
            {"only": "nested"},
        ),
        ("gaussian_mixture", estimators.GaussianMixture(covariance="diag"), {"only": "plain"}),
        ("linkage", cluster.AgglomerativeClustering(linkage="average"), {}),
    ],
)
def test_an_estimator_passes_as_it_is(task, estimator, options):
    report = conform(task, estimator, seconds=0, **options)
    assert report.ok, str(report)
    assert not hasattr(estimator, "labels_")


def test_an_estimator_keeps_its_own_settings():
    assert not conform("kmeans", cluster.KMeans(tol=0, max_iter=1), seconds=0, skip="far groups")


@pytest.mark.parametrize(
    ("task", "estimator", "message"),
    [
        ("dbscan", cluster.KMeans(), "KMeans has no eps"),
        ("dbscan", cluster.DBSCAN, "not its class"),
        ("silhouette", cluster.KMeans(), "needs a function"),
        ("dbscan", 3, "callable"),
    ],
)
def test_what_cannot_serve_a_task_is_refused(task, estimator, message):
    with pytest.raises(pc.InputError, match=message):
        conform(task, estimator)
