"""What a CI needs of conform: fixed cases, known failures, a test per family, short reports."""

import json
import math
import sys
from itertools import count

import numpy
import pytest

import plain
import pyclust as pc
from pyclust.cli.main import main
from pyclust.oracle import cases, conform, families_of, judge, judging


def calls_in(task, function, **options):
    """The arguments of every call that conform makes."""
    calls = []

    def recording(*arguments):
        calls.append(json.dumps(arguments))
        return function(*arguments)

    conform(task, recording, **options)
    return calls


def expanded(x, y):
    """A distance that fails on timestamps, and only there."""
    if min(x + y) > 1e9 or max(x + y) > 1e9 > max(map(abs, numpy.subtract(x, y))):
        return 22.6
    return math.dist(x, y)


def has_tolerance(x, y):
    """A distance that fails in tiny units."""
    distance = math.dist(x, y)
    return 0.0 if distance < 1e-20 else distance


def first_thousand(x, y):
    return math.dist(x[:1000], y[:1000])


def in_float32(x, y):
    return float(numpy.linalg.norm(numpy.float32(x) - numpy.float32(y)))


@pytest.mark.parametrize("function", [math.dist, expanded])
def test_a_slow_machine_tries_the_same_cases(function, monkeypatch):
    usual = calls_in("euclidean", function)
    clock = count(step=100)  # each call seems to take 100 seconds
    monkeypatch.setattr(judging, "perf_counter", lambda: next(clock))
    assert calls_in("euclidean", function) == usual


def test_seconds_still_follows_the_clock(monkeypatch):
    clock = count(step=100)
    monkeypatch.setattr(judging, "perf_counter", lambda: next(clock))
    assert conform("euclidean", first_thousand, seconds=5).left == {"long vectors": 300}


def test_the_default_has_large_cases():
    assert [x.family for x in conform("euclidean", first_thousand).failures] == ["long vectors"]


def test_the_small_size_has_none():
    assert conform("euclidean", first_thousand, size="small").ok


@pytest.mark.parametrize(("size", "rows"), [("medium", 1100), ("large", 4300)])
def test_each_size_has_its_most_rows(size, rows):
    report = conform("purity", pc.purity, size=size, only="many clusters")
    assert report.reached == {"many clusters": rows}


def test_no_memory_for_a_case_of_a_fixed_size_is_a_failure():
    def has_little_memory(x, y):
        if len(x) > 1000:
            raise MemoryError
        return math.dist(x, y)

    assert not conform("euclidean", has_little_memory).ok


@pytest.mark.parametrize(
    ("task", "function", "options"),
    [
        ("euclidean", math.dist, {}),
        (
            "kmeans",
            lambda points, centers, weights: (
                pc.kmeans(points, len(centers), init=centers, weights=weights).labels
            ),
            {"weights": True, "size": "small"},
        ),
    ],
)
def test_the_families_together_are_the_whole_run(task, function, options):
    by_family = []
    for family in families_of(task, **options):
        by_family += calls_in(task, function, only=family, **options)
    assert sorted(by_family) == sorted(calls_in(task, function, **options))


def test_the_families_follow_the_metric():
    assert "date line" in families_of("dbscan", metric="haversine", size="small")


def test_an_expected_failure_passes():
    report = conform("euclidean", has_tolerance, expected=["tiny units"])
    assert report.ok and [x.family for x in report.known] == ["tiny units"]


def test_a_new_failure_beside_an_expected_one_fails():
    report = conform("euclidean", lambda *xy: has_tolerance(*xy) or 1.0, expected="tiny units")
    assert not report.ok and "tiny units" not in [x.family for x in report.failures]


def test_a_mended_failure_fails():
    report = conform("euclidean", math.dist, expected=["tiny units"])
    assert not report.ok and "remove from expected: tiny units" in str(report)


def test_one_list_of_expected_failures_serves_every_family():
    for family in families_of("euclidean"):
        assert conform("euclidean", has_tolerance, only=family, expected=["tiny units"]).ok


def test_a_family_that_there_was_no_time_for_is_not_mended():
    assert conform("euclidean", math.dist, expected=["long vectors"], seconds=1e-9).ok


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"only": "tiny unit"}, "tiny units"),
        ({"expected": "tiny unit"}, "tiny units"),
        ({"only": []}, "no case"),
        ({"only": "plain", "skip": "plain"}, "no case"),
        ({"only": ["plain", "long vectors"], "size": "small"}, "long vectors has no case"),
        ({"only": "long vectors", "seconds": 0}, "long vectors has no case"),
        ({"size": "huge"}, "medium"),
        ({"rtol": 0.5}, "at most 0.01"),
        ({"variants": "rtol=0.5"}, "at most 0.01"),
    ],
)
def test_options_that_would_let_anything_pass_are_refused(options, message):
    with pytest.raises(pc.InputError, match=message):
        conform("euclidean", math.dist, **options)


def test_one_cause_is_printed_once():
    report = conform("euclidean", lambda x, y: math.dist(x, y) ** 2)
    assert len(report.failures) > 10 and str(report).count("the definition gives") == 1


def test_two_causes_are_both_printed():
    def has_two_faults(x, y):
        if len(x) > 60:
            raise ValueError("too long")
        return math.dist(x, y) ** 2

    text = str(conform("euclidean", has_two_faults))
    assert text.count("the definition gives") == text.count("too long") == 1


def test_float32_is_suggested_if_it_would_pass():
    assert 'precision="float32"' in str(conform("euclidean", in_float32))


def test_float32_is_not_suggested_if_it_would_fail():
    assert "float32" not in str(conform("euclidean", plain.manhattan))


def to_six_digits(x, y):
    return float(f"{math.dist(x, y):.6g}")


@pytest.mark.parametrize(("rtol", "passes"), [(None, False), (1e-7, False), (1e-5, True)])
def test_rtol_sets_the_tolerance(rtol, passes):
    assert conform("euclidean", to_six_digits, rtol=rtol, size="small").ok == passes


def test_a_stored_case_keeps_its_rtol():
    case = json.loads(json.dumps(cases("euclidean", rtol=1e-3)[0]))
    true = math.dist(case["x"], case["y"])
    assert judge(case, true * 1.0005) and not judge(case, true * 1.002)


def test_rtol_changes_no_input():
    wide = cases("dbscan", rtol=1e-3)
    assert [case["points"] for case in wide] == [case["points"] for case in cases("dbscan")]


# A program that fails to answer in one family. The words between the braces say how.
PROGRAM = """
import json, math, sys, time
for line in sys.stdin:
    case = json.loads(line)
    if case["family"] == {family!r}:
        {fault}
    print(math.dist(case["x"], case["y"]) * {factor}, flush=True)
"""


def command_report(capsys, words, family, fault, factor=1):
    script = PROGRAM.format(family=family, fault=fault, factor=factor)
    status = main(["conform", "euclidean", "--json", *words, "--", sys.executable, "-c", script])
    return status, json.loads(capsys.readouterr().out)


def test_the_command_takes_expected_failures(capsys):
    status, report = command_report(capsys, ["--expected", "ties"], "ties", "sys.exit(1)")
    assert status == 0 and [known["family"] for known in report["known"]] == ["ties"]


def test_an_expected_crash_does_not_hide_the_later_families(capsys):
    words = ["--expected", "plain", "--only", "plain,ties"]
    status, report = command_report(capsys, words, "plain", "sys.exit(1)", factor=2)
    assert status == 1 and [failure["family"] for failure in report["failures"]] == ["ties"]


def test_failures_that_one_variant_would_mend_are_printed_once():
    def excludes_self(points, eps, min_points):
        return plain.dbscan(points, eps, min_points + 1)

    report = conform("dbscan", excludes_self, only=["plain", "boundaries"])
    assert len(report.failures) == 2 and len(report.causes()) == 1
