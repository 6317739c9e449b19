"""conform on every task: right code raises no alarm, and planted faults are caught."""

import json
from operator import attrgetter
from pathlib import Path

import numpy
import pytest
from scipy.cluster.hierarchy import linkage
from sklearn import metrics

import plain
import pyclust as pc
from modes_support import LIBRARY
from oracle_support import cases_of, first_failure
from pyclust.oracle import TASKS, cases, conform, replay, shrink
from pyclust.oracle.trees import LINKAGES

OURS = {
    "kmeans": lambda points, centers: pc.kmeans(points, len(centers), init=centers).labels,
    "kmedoids": lambda points, rows: pc.kmedoids(points, len(rows), init=rows).medoids,
    "kmeans_own_start": lambda points, k: pc.kmeans(points, k).labels,
    "gaussian_mixture": lambda points, k: attrgetter("weights", "means", "covariances")(
        pc.gaussian_mixture(points, k)
    ),
    "dbscan": lambda *arguments: pc.dbscan(*arguments).labels,
    "hdbscan": lambda points, size, least: pc.hdbscan(points, size, min_points=least).labels,
    "optics": lambda *arguments: attrgetter("order", "reachability")(pc.optics(*arguments)),
    "linkage": lambda points, method: pc.agnes(points, method).merges,
    "diana": lambda points: pc.diana(points).merges,
    "cut_tree": lambda merges, k: pc.Tree(merges).cut(k=k),
    "cut_at_height": lambda merges, height: pc.Tree(merges).cut(height=height),
    **LIBRARY,
    "cophenetic_correlation": lambda merges, points: pc.cophenetic_correlation(
        pc.Tree(merges), points
    ),
    "gower": lambda rows, x, y: pc.Gower(rows)(x, y),
    "mahalanobis": lambda points, x, y: pc.Mahalanobis(points)(x, y),
}
OURS |= {task: getattr(pc, task) for task in TASKS if task not in OURS}
SOURCE = Path(plain.__file__).read_text()


def edited(task, old, new):
    """The plain implementation, with one phrase changed wherever it stands."""
    assert old in SOURCE
    scope = {}
    exec(SOURCE.replace(old, new), scope)
    return scope[task]


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("precision", ["float64", "float32"])
def test_our_own_methods_conform(task, precision):
    report = conform(task, OURS[task], precision=precision, linkages=LINKAGES, seconds=0)
    assert report and report.count >= 10, str(report)


@pytest.mark.parametrize("task", [task for task in TASKS if hasattr(plain, task)])
def test_plain_implementations_raise_no_alarm(task):
    assert conform(task, getattr(plain, task), seconds=0).failures == []


@pytest.mark.parametrize(
    ("task", "old", "new"),
    [
        ("kmeans", "ranks = range(len(centers))", "ranks = range(len(centers))[::-1]"),
        (
            "kmeans",
            "    return labels\n\n\ndef kmed",
            "    return [f'c{9 - j}' for j in labels]\n\n\ndef kmed",
        ),
        ("kmeans", "sum(values)", "sum(sorted(values)[::-1])"),
        ("kmedoids", "min(swaps, key", "min(swaps[::-1], key"),
        ("dbscan", "seed in range(len(points))", "seed in range(len(points))[::-1]"),
        (
            "dbscan",
            "euclidean(p, q) <= eps",
            "sum((a - b) ** 2 for a, b in zip(p, q)) <= eps * eps",
        ),
        ("linkage", "in combinations(nodes, 2))", "in combinations(list(nodes)[::-1], 2))"),
        ("davies_bouldin", "sum(values) / len(values)", "sum(v / len(values) for v in values)"),
    ],
)
def test_other_numbering_ties_and_sums_raise_no_alarm(task, old, new):
    assert conform(task, edited(task, old, new), seed=1, seconds=0).failures == []


def test_peers_raise_no_alarm_where_they_are_right():
    assert conform("linkage", linkage, seconds=0).failures == []
    report = conform("adjusted_mutual_info", metrics.adjusted_mutual_info_score, seconds=0)
    assert report.failures == []


@pytest.mark.parametrize(
    "task", ["kmeans", "dbscan", "silhouette", "calinski_harabasz", "euclidean"]
)
def test_float32_arithmetic_passes_at_its_own_precision(task):
    function = edited(
        task, "from math import asin,", "from numpy import float32\nfrom math import asin,"
    )
    function.__globals__["sqrt"] = numpy.sqrt

    def in_float32(points, second, *rest):
        narrow = numpy.float32(second) if task in ("kmeans", "euclidean") else second
        return function(list(numpy.float32(points)), narrow, *rest)

    assert conform(task, in_float32, precision="float32", seconds=0).failures == []


DISTANCE = "sqrt(sum((a - b) ** 2 for a, b in zip(x, y)))"
EXPANDED = "sqrt(max(0, sum(a * a for a in x) + sum(b * b for b in y)"
EXPANDED += " - 2 * sum(a * b for a, b in zip(x, y))))"
GEOMETRIC = ["kmeans", "kmedoids", "dbscan", "linkage", "silhouette", "dunn", "sse", "euclidean"]

# Each fault is a task, a phrase of tests/plain.py, and what replaces that phrase.
FAULTS = [
    *[(task, DISTANCE, EXPANDED) for task in GEOMETRIC],
    *[(task, DISTANCE, DISTANCE.replace("zip(x, y)", "zip(x[:8], y)")) for task in GEOMETRIC],
    *[(task, DISTANCE, f"round({DISTANCE}, 12)") for task in GEOMETRIC],
    ("kmeans", "range(1000)", "range(30)"),
    ("kmeans", "centers)) < 0", "centers)) < 1e-12"),
    ("kmeans", "centers)) < 0", "centers)) < 1e-4 * euclidean(min(points), max(points))"),
    ("kmeans", "sum(values) / len(values)", "sorted(values)[len(values) // 2]"),
    ("kmeans", "sum(values) / len(values)", "sum(values) / (len(values) + 1e-6)"),
    ("kmeans", "euclidean(p, centers[j])", "manhattan(p, centers[j])"),
    ("kmeans", "new == labels", "labels and sum(map(int.__ne__, new, labels)) <= 1"),
    (
        "kmeans",
        "    labels = None\n",
        "    labels, centers = None, sorted(set(map(tuple, points)))[: len(centers)]\n",
    ),
    ("kmeans", "range(1000)", "range(50)"),
    ("kmeans", "new == labels", "labels and sse(points, new) >= sse(points, labels) * (1 - 1e-8)"),
    (
        "kmeans",
        "center(c) for c in clusters_of(points, new)",
        "center(set(map(tuple, c))) for c in clusters_of(points, new)",
    ),
    ("dbscan", "<= eps] for p", "<= eps][:32] for p"),
    ("dbscan", "<= eps", "<= eps * (1 + 1e-8)"),
    ("kmedoids", "if row not in medoids]", "if row not in medoids][:64]"),
    ("kmedoids", "< cost(medoids)", "< cost(medoids) * (1 - 1e-8)"),
    ("edit_distance", "    row = list(", "    x = x.encode()\n    y = y.encode()\n    row = list("),
    ("kmedoids", "range(999)", "range(10)"),
    ("kmedoids", "< cost(medoids)", "< cost(medoids) - 1e-12"),
    ("kmedoids", "< cost(medoids)", "< cost(medoids) * 0.9999"),
    ("kmedoids", "euclidean(p, points[row])", "euclidean(p, points[row]) ** 2"),
    (
        "kmedoids",
        "others = [row for row in range(len(points))",
        "others = [row for row in range(len(points) - 1)",
    ),
    ("dbscan", "<= eps", "< eps"),
    ("dbscan", "<= eps", "<= eps + 1e-12"),
    ("dbscan", "<= eps", "<= eps * (1 + 1e-6)"),
    ("dbscan", "euclidean(p, q) <= eps", "0 < euclidean(p, q) <= eps or p is q"),
    ("dbscan", ">= min_points", "> min_points"),
    ("dbscan", "[j] if core[j] else []", "[j]"),
    ("dbscan", "if labels[j] == -1:", "if labels[j] == -1 and core[j]:"),
    ("dbscan", "if labels[j] == -1:", "if labels[j] == -1 and (core[j] or j > seed):"),
    ("dbscan", "[j] if core[j] else []", "[j] if core[j] and len(queue) < 80 else []"),
    ("linkage", "sqrt(2 * len(a)", "sqrt(len(a)"),
    ("linkage", "d * s * t for", "d / len(across) for"),
    (
        "linkage",
        "min((between(nodes[a], nodes[b]), a, b)",
        "min((min(1e12, between(nodes[a], nodes[b])), a, b)",
    ),
    ("linkage", "height, len(both)]", "height, len(both) - 1]"),
    ("linkage", "[a, b, height,", "[a, b, max([height] + [m[2] for m in merges]),"),
    ("silhouette", "max(len(own) - 1, 1)", "len(own)"),
    ("silhouette", "> 1 else 0)", "> 1 else 1)"),
    ("silhouette", "/ max(a, b)", "/ (max(a, b) + 1e-15)"),
    ("silhouette", "in sorted(set(labels))", "in range(len(set(labels)))"),
    ("dunn", "max(d for d, same in pairs if same)", "mean([d for d, same in pairs if same])"),
    ("dunn", "if not same)", "if d and not same)"),
    ("calinski_harabasz", "(n - k))", "(n - 1))"),
    ("calinski_harabasz", "len(set(labels)), center(points)", "max(labels) + 1, center(points)"),
    ("davies_bouldin", "else inf", "else 0"),
    (
        "davies_bouldin",
        "mean([euclidean(p, center(c)) for p in c])",
        "sqrt(sse(c, [0] * len(c)) / len(c))",
    ),
    ("jaccard_index", "comb(m, 2)", "m * m / 2"),
    ("fowlkes_mallows", "sqrt((a + b) * (a + c))", "mean([a + b, a + c])"),
    (
        "rand_index",
        "zip(labels, reference), labels",
        "map('{}{}'.format, labels, reference), labels",
    ),
    ("adjusted_rand", "(a - luck) /", "max(0, a - luck) /"),
    ("purity", "clusters_of(reference, labels)", "clusters_of(labels, reference)"),
    ("mutual_info", "log(m / counts.total())", "log(m / counts.total(), 2)"),
    (
        "normalized_mutual_info",
        "mean([entropy(labels), entropy(reference)])",
        "max([entropy(labels), entropy(reference)])",
    ),
    ("v_measure", "log(m / counts.total())", "log(m / counts.total() + 1e-7)"),
    ("squared_euclidean", DISTANCE, EXPANDED),
    (
        "manhattan",
        "sum(abs(a - b) for a, b in zip(x, y))",
        "sum(abs(abs(a) - abs(b)) for a, b in zip(x, y))",
    ),
    ("chebyshev", "abs(b - a)", "b - a"),
    ("minkowski", "top = chebyshev(x, y) or 1", "top = 1"),
    ("canberra", "(abs(a) + abs(b))", "abs(a + b)"),
    ("cosine_similarity", "sum(b * b for b in y))", "sum(b * b for b in y) + 1e-24)"),
    ("cosine_distance", "1 - cosine_similarity(x, y)", "1 - abs(cosine_similarity(x, y))"),
    ("correlation_distance", "a - mean(row)", "a - mean(x)"),
    (
        "haversine",
        "6371 * 2 * asin(min(1, sqrt(share)))",
        "6371 * (1.5707963267948966 - asin(1 - 2 * min(1, share)))",
    ),
    ("hamming", "sum(a != b for", "sum(bool(a) != bool(b) for"),
    ("simple_matching", "sum(a != b for", "sum(abs(a - b) for"),
    ("symmetric_binary", "hamming(x, y) / len(x)", "asymmetric_binary(x, y)"),
    ("asymmetric_binary", "sum(map(max, x, y))", "len(x)"),
    ("edit_distance", "int(a != b)", "2 * (a != b)"),
    ("edit_distance", "int(a != b)", "int(a.lower() != b.lower())"),
]


@pytest.fixture
def no_shrinking(monkeypatch):
    monkeypatch.setattr(shrink, "MOST_TRIES", 0)


@pytest.mark.parametrize(("task", "old", "new"), FAULTS)
def test_planted_faults_are_caught(task, old, new):
    function = edited(task, old, new)
    failing = first_failure(task, function)
    assert failing is not None
    assert replay(failing, OURS[task])


@pytest.mark.parametrize(
    ("task", "function"),
    [
        (
            "adjusted_mutual_info",
            lambda a, b: metrics.adjusted_mutual_info_score(a, b, average_method="max"),
        ),
        ("dbcv", lambda points, labels: pc.dbcv([[*point, 0] for point in points], labels)),
        ("cophenetic_correlation", lambda *case: abs(OURS["cophenetic_correlation"](*case))),
        ("gower", lambda rows, x, y: pc.Gower([*rows, [0] * (len(x) - 1) + ["a"]])(x, y)),
        ("mahalanobis", lambda points, x, y: pc.Mahalanobis(points * 2)(x, y)),
        ("dbcv", lambda *case: abs(pc.dbcv(*case))),
        ("davies_bouldin", lambda *case: float("nan")),
        ("vdm", lambda *case: pc.vdm(*case) ** 0.5),
    ],
)
def test_faults_in_the_other_tasks_are_caught(task, function, no_shrinking):
    assert not conform(task, function, seconds=0)


def test_a_lossy_formula_is_shrunk_to_a_few_points():
    lossy = edited("silhouette", DISTANCE, EXPANDED)
    report = conform("silhouette", lossy, seconds=0)
    failure = next(failure for failure in report.failures if failure.family == "large offsets")
    assert len(failure.case["points"]) <= 4
    assert failure.reason in str(report) and str(failure.case["points"]) in repr(report)
    assert replay(json.loads(json.dumps(failure.case)), pc.silhouette)
    families = [failure.family for failure in report.failures]
    assert conform("silhouette", lossy, skip=families, seconds=0)


@pytest.mark.parametrize("task", ["kmeans", "kmedoids", "dbscan", "linkage", "dunn"])
@pytest.mark.parametrize(
    "function",
    [
        lambda *_: None,
        lambda *_: "text",
        lambda *_: [0] * 101,
        lambda points, *_: numpy.full(len(points), numpy.nan),
        lambda points, *_: numpy.zeros((len(points) - 1, 4)),
        lambda points, *_: points.clear(),
        lambda *_: 1 / 0,
        lambda *_: exit(3),
    ],
)
def test_any_answer_gets_a_verdict(task, function):
    assert not replay(cases_of(task)[0], function)


def test_cases_are_seeded_json_that_float32_can_hold():
    every = cases("dbscan", precision="float32")
    assert json.loads(json.dumps(every)) == every == cases("dbscan", precision="float32")
    assert every != cases("dbscan", precision="float32", seed=1)
    assert all(numpy.float32(case["points"]).tolist() == case["points"] for case in every)
