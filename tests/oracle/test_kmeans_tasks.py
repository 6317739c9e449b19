"""The tasks kmeans and kmeans_own_start: planted faults, right variants and stored answers."""

from functools import partial
from random import Random

import numpy
import pytest
from sklearn.cluster import KMeans

import pyclust as pc
from oracle_support import (
    cases_of,
    edited_in_module,
    end_of_whole_blocks,
    is_caught,
    large_cases,
    last_nearest,
    nearest,
    reasons_against,
)
from pyclust.lessons import kmeans as kmeans_lesson
from pyclust.oracle import cases, check_kmeans, conform, judge, replay
from support import column

BLOCKS = [256, 1000, 1024, 4096]


def means(x, labels, w, k):
    """The weighted sum and the total weight of each cluster, from which its mean follows."""
    sums = numpy.zeros((k, x.shape[1]), x.dtype)
    numpy.add.at(sums, labels, x * w[:, None])
    return sums, numpy.bincount(labels, w, k).astype(x.dtype)


def lloyd(points, centers, weights=None, assign=nearest, update=means, stop=None, dtype=float):
    """Lloyd's algorithm. The tests plant a fault by passing another step or rule for stopping."""
    x = numpy.array(points, dtype)
    centers = numpy.array(centers, dtype)
    w = numpy.array(weights or [1] * len(x), dtype)
    labels = assign(x, centers)
    for _ in range(100):
        sums, sizes = update(x, labels, w, len(centers))
        moved = numpy.where(sizes[:, None] > 0, sums / sizes.clip(1)[:, None], centers)
        new = assign(x, moved)
        if (new == labels).all() or (stop and stop(x, centers, labels, moved, new)):
            return new
        centers = moved
        labels = new
    return labels


def own_start(points, k, weights=None, seed=0, distinct=True, **steps):
    rows = numpy.unique(points, axis=0) if distinct else numpy.array(points)
    return lloyd(points, numpy.random.default_rng(seed).permutation(rows)[:k], weights, **steps)


def unassigned_last_block(size):
    def assign(x, centers):
        labels = nearest(x, centers)
        labels[end_of_whole_blocks(len(x), size) :] = 0
        return labels

    return {"assign": assign}


def unsummed_last_block(size):
    def update(x, labels, w, k):
        rows = slice(end_of_whole_blocks(len(x), size))
        return means(x[rows], labels[rows], w[rows], k)

    return {"update": update}


def lost_offset(size):
    return {"update": lambda x, labels, w, k: means(x, labels[numpy.arange(len(x)) % size], w, k)}


def mean_of_means(size):
    def update(x, labels, w, k):
        chunks = [slice(i, i + size) for i in range(0, len(x), size)]
        parts = [means(x[rows], labels[rows], w[rows], k) for rows in chunks]
        sum_of_means = sum(sums / sizes.clip(1)[:, None] for sums, sizes in parts)
        count_of_means = sum(sizes > 0 for _, sizes in parts)
        return sum_of_means, count_of_means

    return {"update": update}


def counts_in_a_byte(*arguments):
    sums, sizes = means(*arguments)
    return sums, sizes % 256


def few_move(share):
    def stop(x, centers, labels, moved, new):
        return (new != labels).mean() < share

    return stop


def small_shift(share):
    def stop(x, centers, labels, moved, new):
        return ((moved - centers) ** 2).sum() < share * x.var(0).sum()

    return stop


def small_gain(share):
    def stop(x, centers, labels, moved, new):
        sse_before = ((x - centers[labels]) ** 2).sum()
        sse_after = ((x - moved[new]) ** 2).sum()
        return sse_after > (1 - share) * sse_before

    return stop


KMEANS = {"kmeans": lloyd, "kmeans_own_start": own_start}
BLOCK_FAULTS = [unassigned_last_block, unsummed_last_block, lost_offset, mean_of_means]


@pytest.mark.parametrize("task", KMEANS)
@pytest.mark.parametrize("size", BLOCKS)
@pytest.mark.parametrize("fault", BLOCK_FAULTS)
def test_kmeans_faults_in_blocks_are_caught(task, fault, size):
    assert is_caught(task, partial(KMEANS[task], **fault(size)), "many rows")


@pytest.mark.parametrize("task", KMEANS)
@pytest.mark.parametrize(
    ("family", "steps"),
    [
        ("many rows", {"update": counts_in_a_byte}),
        ("many clusters", {"assign": lambda x, centers: nearest(x, centers).astype("uint8")}),
        ("few points move", {"stop": few_move(0.001)}),
    ],
)
def test_other_kmeans_faults_of_size_are_caught(task, family, steps):
    assert is_caught(task, partial(KMEANS[task], **steps), family)


@pytest.mark.parametrize("task", KMEANS)
def test_right_kmeans_passes_the_large_cases(task):
    function = partial(KMEANS[task], assign=last_nearest)
    large = large_cases(task)
    assert len(large) >= 12 and all(replay(case, function) for case in large)


@pytest.mark.parametrize(
    "options", [{"seed": 1, "weights": True}, {"seed": 2, "precision": "float32"}], ids=str
)
@pytest.mark.parametrize("task", KMEANS)
def test_right_kmeans_passes_with_other_ties_weights_and_precision(task, options):
    function = partial(KMEANS[task], assign=last_nearest, dtype=options.get("precision", float))
    assert not list(reasons_against(task, function, **options))


@pytest.mark.parametrize("task", KMEANS)
def test_kmeans_that_ignores_weights_is_caught(task):
    assert is_caught(task, lambda *arguments: KMEANS[task](*arguments[:2]), seed=1, weights=True)


@pytest.mark.parametrize(
    "function",
    [
        partial(own_start, distinct=False),
        lambda points, k: lloyd(points, points[:k]),
        lambda points, k: own_start(points, min(k, 10)),
        lambda points, k: own_start(points, k + 1),
        lambda points, k: [0] * len(points),
        partial(own_start, stop=few_move(2)),
    ],
    ids=["copies as centres", "first rows", "at most 10", "one more", "one cluster", "one round"],
)
def test_faults_in_the_own_start_are_caught(function):
    assert is_caught("kmeans_own_start", function)


def test_a_poor_start_is_no_fault():
    case = cases_of("kmeans_own_start")[0] | {"points": column(0, 1, 10, 11, 20, 21), "k": 3}
    assert judge(case, [0, 1, 2, 2, 2, 2]) and judge(case, [0, 0, 1, 1, 1, 1])
    assert not judge(case, [0, 1, 1, 2, 2, 2])


def test_a_copy_cannot_make_up_the_number_of_clusters():
    case = cases_of("kmeans_own_start")[0] | {"points": column(0, 0, 8, 9), "k": 3}
    assert "only 3 different points" in judge(case, [0, 1, 2, 2]).reason


@pytest.mark.parametrize(
    "function",
    [
        partial(lloyd, stop=small_shift(1e-3)),
        partial(lloyd, stop=small_gain(1e-3)),
        partial(lloyd, stop=few_move(1e-3)),
        KMeans(tol=1e-3),
    ],
    ids=["shift", "gain", "moved", "scikit-learn"],
)
def test_one_tolerance_covers_each_rule_for_stopping(function):
    families = ("slow convergence", "many rows", "few points move")
    chosen = [x for x in cases_of("kmeans", large=True) if x["family"] in families]
    chosen = [case for case in chosen if len(case["points"]) < 2000]
    answered = [case | {"variants": {"tolerance": 1e-3}} for case in chosen]
    assert not all(replay(case, function) for case in chosen)
    assert all(replay(case, function) for case in answered)


@pytest.mark.parametrize("steps", [{"stop": few_move(2)}, unassigned_last_block(1024)])
def test_a_tolerance_hides_no_gross_fault(steps):
    chosen = [case for case in cases_of("kmeans", large=True) if case["family"] == "many rows"]
    declared = (case | {"variants": {"tolerance": 1e-4}} for case in chosen)
    assert not all(replay(case, partial(lloyd, **steps)) for case in declared)


def test_the_tolerance_is_as_stated():
    # The TSS is 32 / 3, so a cluster of m points may be off by sqrt(32 T / 3 m).
    check = partial(check_kmeans, column(0, 0, 4), [0, 0, 1], variants="tolerance=0.046875")
    assert check([[0.499], [4.707]])
    assert not check([[0.501], [4]])
    assert not check([[0], [4.708]])


def test_check_kmeans_takes_weights():
    points = column(0, 4, 7)
    labels = [0, 0, 1]
    assert check_kmeans(points, labels, [[3], [7]], weights=[1, 3, 1])
    assert "point 1 is 3.5" in check_kmeans(points, labels, weights=[7, 1, 1]).reason
    assert "no weight" in check_kmeans(points, labels, weights=[1, 1, 0]).reason


def test_a_check_refuses_another_checks_variant():
    with pytest.raises(pc.InputError, match="a variant of check_kmeans"):
        check_kmeans(column(0, 1), [0, 1], variants="alternating")


@pytest.mark.parametrize(
    ("task", "start", "function"),
    [
        ("kmeans", "centers", partial(lloyd, assign=last_nearest)),
        ("kmeans_own_start", "k", partial(own_start, seed=5)),
    ],
)
def test_other_code_gives_the_stored_answers(task, start, function):
    stored = cases(task, answers=True, weights=True)
    assert len(stored) >= 10
    for case in stored:
        labels = function(case["points"], case[start], case["weights"]).tolist()
        by_first_appearance = list(dict.fromkeys(labels))
        assert [by_first_appearance.index(label) for label in labels] == case["answer"]


def test_a_start_with_an_sse_of_0_may_be_kept_though_its_numbers_have_many_digits():
    unit = 2.0**-100  # it has 70 significant digits, which is more than the oracle keeps
    case = {"version": 3, "task": "kmeans", "precision": "float64", "family": "tiny units"}
    case |= {"points": [[unit], [unit], [3 * unit]], "centers": [[unit], [3 * unit]]}
    assert judge(case, [0, 0, 1])


def test_labels_held_in_a_byte_are_caught_by_default_with_an_own_start():
    def in_a_byte(points, k):
        """Where just k points differ, each is a cluster."""
        distinct = sorted(set(map(tuple, points)))
        return [distinct.index(tuple(point)) % 256 for point in points]

    (failure,) = conform("kmeans_own_start", in_a_byte, only="many copies").failures
    assert failure.reason.startswith("there are 256 clusters")


@pytest.mark.parametrize(
    ("family", "old", "new"),
    [
        ("emptied clusters", "if empty:", "if False:"),
        ("slow convergence", "while True:", "for _ in range(10):"),
    ],
)
def test_a_fault_that_only_some_starts_meet_is_caught(family, old, new):
    faulty = edited_in_module(kmeans_lesson.kmeans, old, new)
    draws = Random(0)

    def from_random_rows(points, k):
        return faulty(points, draws.sample(points, k))

    chosen = [case for case in cases_of("kmeans_own_start") if case["family"] == family]
    assert not all(replay(case, from_random_rows) for case in chosen)
