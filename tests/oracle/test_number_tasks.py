"""The numeric tasks' large cases, metrics and unique answers."""

from collections import Counter
from functools import cache
from itertools import permutations
from math import comb

import numpy
import pytest
from scipy.spatial import distance
from sklearn import metrics

import plain
import pyclust as pc
from oracle_support import edited_in_module, end_of_whole_blocks, is_caught
from pyclust.lessons import (
    binary,
    cophenetic,
    dbcv,
    gower,
    information,
    mahalanobis,
    pair_counting,
    vdm,
)
from pyclust.oracle import cases, judge, replay
from pyclust.oracle.case import size_of
from pyclust.oracle.exact_space import ExactSpace
from pyclust.oracle.external import adjusted_mutual_info
from pyclust.oracle.families import RandomData
from pyclust.oracle.generation import CaseMaker
from pyclust.oracle.precision import many_digits
from pyclust.oracle.rounded_distances import FORMULAS, square_of
from pyclust.oracle.tasks.numbers import NUMBERS
from pyclust.oracle.terms import as_terms


@cache
def large(task, most=5000, precision="float64", seed=0):
    """The large cases of up to `most` rows."""
    maker = CaseMaker(
        task, precision, linkages=None, metric="euclidean", weights=False, variants=(), seed=seed
    )
    every_large_case = maker.task.large

    def only_smaller(rng, terms):
        """Leaving the larger cases out here saves the time that it takes to copy them."""
        return (case for case in every_large_case(rng, terms) if len(case.arguments[0]) <= most)

    maker.task = maker.task._replace(large=only_smaller)
    return list(maker.large())


def first_failure(task, function, most=5000):
    """The family and size of the first large case that it gets wrong."""
    case = next(case for case in large(task, most) if not replay(case, function))
    return case["family"], size_of(case)


def squared_residuals(points, labels):
    points = numpy.array(points)
    labels = numpy.array(labels)
    means = numpy.array([points[labels == j].mean(0) for j in range(max(labels) + 1)])
    return ((points - means[labels]) ** 2).sum(1)


@pytest.mark.parametrize("build", dict.fromkeys(task.large for task in NUMBERS.values()))
def test_sizes_climb_in_steps_whose_time_can_be_foreseen(build):
    last = {}
    for family, _, arguments in build(RandomData(0), as_terms("float64", "euclidean", ())):
        size = max(len(value) for value in arguments if not isinstance(value, float))
        assert last.get(family, 0) < size <= 4 * last.get(family, 100)
        last[family] = size


# A size of block, and the size of the first large case that is longer than it.
BLOCKS = [(256, 300), (1000, 1100), (1024, 1100), (4096, 4300)]


@pytest.mark.parametrize(("block", "size"), BLOCKS)
@pytest.mark.parametrize(
    ("task", "right"),
    [
        ("adjusted_rand", plain.adjusted_rand),
        ("sse", lambda *case: squared_residuals(*case).sum()),
        ("dunn", lambda *case: pc.dunn(*case, xp=numpy)),
        ("chebyshev", plain.chebyshev),
        ("cosine_distance", plain.cosine_distance),
        ("hamming", plain.hamming),
    ],
)
def test_a_dropped_last_block_is_caught(task, right, block, size):
    def dropping(xs, ys):
        end = end_of_whole_blocks(len(xs), block)
        return right(xs[:end], ys[:end])

    assert first_failure(task, dropping)[1] == size


@pytest.mark.parametrize(("block", "size"), BLOCKS)
def test_an_offset_lost_between_chunks_is_caught(block, size):
    def rand_index(labels, reference):
        return plain.rand_index(labels, [reference[i % block] for i in range(len(labels))])

    assert first_failure("rand_index", rand_index) == ("many labels", size)


@pytest.mark.parametrize(("block", "size"), BLOCKS)
def test_a_mean_of_chunk_means_is_caught(block, size):
    def silhouette(points, labels):
        scores = metrics.silhouette_samples(points, labels)
        return numpy.mean([scores[i : i + block].mean() for i in range(0, len(scores), block)])

    assert first_failure("silhouette", silhouette) == ("many rows", size)


@pytest.mark.parametrize(
    ("task", "right"),
    [
        ("purity", plain.purity),
        ("mutual_info", plain.mutual_info),
        ("silhouette", lambda labels, points: metrics.silhouette_score(points, labels)),
        ("sse", lambda labels, points: squared_residuals(points, labels).sum()),
        ("dbcv", lambda labels, points: pc.dbcv(points, labels)),
    ],
)
def test_labels_held_in_a_byte_are_caught(task, right):
    def narrow(first, second):
        labels, other = (second, first) if isinstance(first[0], list) else (first, second)
        return right([label % 256 for label in labels], other)

    assert first_failure(task, narrow, most=1100)[0] == "many clusters"


def test_counts_held_in_a_byte_are_caught():
    def purity(labels, reference):
        clusters = plain.clusters_of(reference, labels)
        return sum(max(m % 256 for m in Counter(c).values()) for c in clusters) / len(labels)

    assert first_failure("purity", purity, most=1100) == ("many labels", 1100)
    assert first_failure("hamming", lambda x, y: plain.hamming(x, y) % 256)[1] == 1100
    assert first_failure("edit_distance", lambda x, y: pc.edit_distance(x, y) % 256)[1] == 390


def wrapped(count, bits):
    """The count as a signed integer of so many bits would hold it."""
    return (count + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)


def test_pair_counts_that_overflow_32_bits_are_caught():
    def rand_index(labels, reference):
        a, _, _, d = plain.pairs(labels, reference)
        return wrapped(a + d, 32) / wrapped(comb(len(labels), 2), 32)

    assert first_failure("rand_index", rand_index, most=10**6) == ("many labels", 67_000)


@pytest.mark.parametrize("narrow", [lambda x: wrapped(x, 64), lambda x: x % 2**64])
def test_products_that_overflow_64_bits_are_caught(narrow):
    def fowlkes_mallows(labels, reference):
        a, b, c, _ = plain.pairs(labels, reference)
        return a / abs(narrow((a + b) * (a + c))) ** 0.5

    assert first_failure("fowlkes_mallows", fowlkes_mallows, 10**6) == ("many labels", 210_000)


def test_recursion_down_a_long_chain_is_caught():
    def cophenetic_correlation(merges, points):
        def count(node):
            if node < len(points):
                return 1
            left, right, _, _ = merges[node - len(points)]
            return count(left) + count(right)

        assert count(2 * len(points) - 2) == len(points)
        return pc.cophenetic_correlation(pc.Tree(merges), points)

    assert first_failure("cophenetic_correlation", cophenetic_correlation) == ("long chain", 1100)


@pytest.mark.parametrize(
    ("task", "peer", "most"),
    [
        ("adjusted_rand", metrics.adjusted_rand_score, 10**6),
        ("adjusted_mutual_info", metrics.adjusted_mutual_info_score, 1100),
        ("v_measure", metrics.v_measure_score, 5000),
        ("silhouette", metrics.silhouette_score, 1100),
        ("calinski_harabasz", metrics.calinski_harabasz_score, 5000),
        ("davies_bouldin", metrics.davies_bouldin_score, 400),
        ("correlation_distance", distance.correlation, 5000),
    ],
)
def test_peers_pass_the_large_cases(task, peer, most):
    assert [case["about"] for case in large(task, most, seed=1) if not replay(case, peer)] == []


@pytest.mark.parametrize(
    ("task", "ours"),
    [
        *[(task, getattr(pc, task)) for task in ("dbcv", "edit_distance", "minkowski", "vdm")],
        ("gower", lambda rows, x, y: pc.Gower(rows)(x, y)),
        ("mahalanobis", lambda points, x, y: pc.Mahalanobis(points)(x, y)),
    ],
)
def test_large_cases_have_a_value_and_it_is_ours(task, ours):
    for case in large(task, 1100):
        assert replay(case, ours) and not judge(case, 0.0)


@pytest.mark.parametrize("seed", range(3))
def test_a_long_sum_in_float32_passes_at_its_own_precision(seed):
    def manhattan(x, y):
        return numpy.cumsum(abs(numpy.float32(x) - numpy.float32(y)))[-1]

    every = large("manhattan", precision="float32", seed=seed)
    assert all(replay(case, manhattan) for case in every)


def test_a_sum_of_many_copies_in_float32_passes_though_its_errors_do_not_cancel():
    def sse(points, labels):
        return numpy.cumsum(numpy.float32(squared_residuals(points, labels)))[-1]

    assert all(replay(case, sse) for case in large("sse", 17_000, precision="float32"))


def test_the_expected_information_is_the_mean_over_every_shuffle():
    labels = [0, 0, 0, 1, 1, 2]
    reference = [0, 0, 1, 1, 1, 1]
    shuffles = sorted(set(permutations(reference)))
    chance = plain.mean([plain.mutual_info(labels, other) for other in shuffles])
    most = (plain.entropy(labels) + plain.entropy(reference)) / 2
    expected = (plain.mutual_info(labels, reference) - chance) / (most - chance)
    with many_digits():
        assert float(adjusted_mutual_info(labels, reference)) == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("metric", FORMULAS)
def test_distances_in_floats_agree_with_those_in_decimals(metric):
    points = [[10.0, 179.5], [10.001, 179.5], [11.0, -179.5], [-10.0, -0.5], [89.0, 3.0]]
    with many_digits():
        exact = numpy.array(ExactSpace(points, metric).matrix(), float)
    assert square_of(points, metric) == pytest.approx(exact, rel=1e-10, abs=0)


@pytest.mark.parametrize("metric", ["manhattan", "cosine", "haversine", "precomputed"])
@pytest.mark.parametrize("task", ["silhouette", "dunn"])
def test_the_metric_is_the_one_asked_for(task, metric):
    some = cases(task, metric=metric)[::3]
    assert all(replay(case, lambda *case: getattr(pc, task)(*case, metric=metric)) for case in some)
    assert not all(replay(case, getattr(plain, task)) for case in some)


@pytest.mark.parametrize("task", ["euclidean", "hamming", "adjusted_rand", "sse", "dunn"])
def test_a_unique_answer_and_its_rtol_span_the_legal_range(task):
    found = cases(task, answers=True)
    assert len(found) > 20
    for case in found:
        value = case["answer"]
        margin = abs(value) * case["rtol"]
        assert judge(case, value)
        assert not judge(case, value + 1.01 * margin + 1e-300)
        assert not judge(case, value - 1.01 * margin - 1e-300)
        assert judge(case, value + margin / 2) or judge(case, value - margin / 2)


def test_no_answer_is_given_where_an_rtol_cannot_hold_the_range():
    assert "equal means" not in [case["family"] for case in cases("davies_bouldin", answers=True)]
    assert "independent" not in [case["family"] for case in cases("mutual_info", answers=True)]


# Each fault is a function of a lesson, a phrase of that lesson, and what takes its place.
FAULTS_IN_LESSONS = [
    (dbcv.dbcv, "rank(new_edge) < rank(best_edges[outside])", "True"),
    (dbcv.dbcv, "for y in cluster]", "for y in cluster[:16]]"),
    (dbcv.dbcv, "edge_counts[i] > 1", "edge_counts[i] == 2"),
    (dbcv.dbcv, "least = inf", "least = 1e9"),
    (cophenetic.cophenetic_correlation, "min(1.0, r)", "min(0.9, r)"),
    (pair_counting.rand_index, "    return PairCounts(", "    b -= b == 1\n    return PairCounts("),
    (information.v_measure, "cells == len(set(labels))", "cells <= len(set(labels)) + 1"),
    (binary.asymmetric_binary, "if a + b + c == 0", "if a + c == 0"),
    (mahalanobis.mahalanobis, "in zip(x, y)]", "in zip(x[:16], y)]"),
    (vdm.vdm, "list(dict.fromkeys(groups))", "list(dict.fromkeys(groups))[:16]"),
]


@pytest.mark.parametrize(("right", "old", "new"), FAULTS_IN_LESSONS)
def test_a_fault_in_a_lesson_is_caught_by_the_small_cases(right, old, new):
    assert is_caught(right.__name__, edited_in_module(right, old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("zip(x, y, columns)", "zip(x, y, columns[:16])"),
        ("column.asymmetric and ", ""),
        ("if not known:", "if False:"),
    ],
)
def test_a_fault_in_gower_is_caught_by_the_small_cases(old, new):
    faulty = edited_in_module(gower.gower, old, new)
    columns_of = faulty.__globals__["columns_of"]

    def distance_of(rows, x, y):
        return faulty(x, y, columns_of(rows))

    assert not all(replay(case, distance_of) for case in cases("gower"))


def test_only_one_family_has_clusters_with_equal_means():
    for case in cases("davies_bouldin", precision="float32", seed=2):
        assert bool(judge(case, float("inf"))) == (case["family"] == "equal means")
