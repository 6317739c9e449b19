"""The task silhouette_samples: right code passes, and a fault in any one row is caught."""

from math import nan

import numpy
import pytest
from sklearn import metrics

import pyclust as pc
from oracle_support import edited_in_module, end_of_whole_blocks, square_in
from pyclust.lessons.silhouette import silhouette_samples
from pyclust.oracle import cases, conform, judge, replay

TASK = "silhouette_samples"

# By hand, the point at 0 has a = (2 + 7) / 2 and b = (9 + 11) / 2, and so on.
CASE = {"version": 3, "task": TASK, "precision": "float64", "family": "plain"}
CASE |= {"points": [[9.0], [0.0], [7.0], [11.0], [2.0]], "labels": [1, 0, 0, 1, 0]}
WIDTHS = [4 / 6, 5.5 / 10, -3 / 6, 6 / 8, 4.5 / 8]


def test_widths_worked_by_hand_pass():
    assert judge(CASE, WIDTHS)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ([*WIDTHS[:4], 0.5625001], "row 4 has 0.5625001, but the definition gives 0.5625"),
        (sorted(WIDTHS), "row 0 has -0.5, but the definition gives 0.666666666667"),
        ([nan, *WIDTHS[1:]], "row 0 has nan, but the definition gives 0.666666666667"),
        (WIDTHS[:4], "the answer has 4 numbers, but there are 5 rows"),
    ],
)
def test_the_reason_names_the_row(answer, reason):
    assert judge(CASE, answer).reason == reason


def test_the_mean_alone_is_no_answer():
    assert not judge(CASE, sum(WIDTHS) / 5)


@pytest.mark.parametrize("precision", ["float64", "float32"])
def test_scikit_learn_passes_when_it_is_given_good_distances(precision):
    def peer(points, labels):
        square = numpy.array(square_in(precision, points), precision)
        return metrics.silhouette_samples(square, labels, metric="precomputed")

    report = conform(TASK, peer, precision=precision, size="small")
    assert report.ok, str(report)


@pytest.mark.parametrize("metric", ["manhattan", "cosine", "haversine"])
def test_the_metric_is_the_one_asked_for(metric):
    def ours(points, labels):
        return pc.silhouette_samples(points, labels, metric=metric)

    some = cases(TASK, metric=metric)[:6]
    assert all(replay(case, ours) for case in some)
    assert not all(replay(case, pc.silhouette_samples) for case in some)


@pytest.mark.parametrize(
    ("family", "old", "new"),
    [
        ("misplaced points", "return (b - a) / max(a, b)", "return (b - a) / b"),
        ("misplaced points", "return (b - a) / max(a, b)", "return max(1 - a / b, 0)"),
        ("duplicates", "if a == b:", "if a == 0:"),
        ("singletons", "widths.append(0.0)", "widths.append(1.0)"),
        (
            "nearest cluster",
            "min(mean_distance_to(point, cluster, distance) for cluster in other_clusters)",
            "mean_distance_to(point, min(other_clusters, key=lambda cluster: "
            "min(distance(point, x) for x in cluster)), distance)",
        ),
    ],
)
def test_each_family_catches_the_fault_that_it_is_aimed_at(family, old, new):
    assert not conform(TASK, edited_in_module(silhouette_samples, old, new), only=family).ok


def test_a_short_last_block_that_is_left_at_zero_is_caught():
    def in_blocks(points, labels):
        widths = metrics.silhouette_samples(points, labels, metric="minkowski")
        widths[end_of_whole_blocks(len(points), 256) :] = 0
        return widths

    report = conform(TASK, in_blocks, only=["plain", "many rows"])
    assert [failure.family for failure in report.failures] == ["many rows"]


def test_a_unique_answer_is_scikit_learns():
    found = cases(TASK, answers=True)
    assert len(found) >= 50
    for case in found:
        square = square_in("float64", case["points"])
        widths = metrics.silhouette_samples(square, case["labels"], metric="precomputed")
        assert widths == pytest.approx(case["answer"], rel=case["rtol"], abs=0)
