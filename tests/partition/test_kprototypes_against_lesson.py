"""The library's k-modes and k-prototypes do what lessons/kprototypes.py says."""

import random
from itertools import islice
from unittest.mock import patch

import pytest
from hypothesis import assume, given, settings, strategies as st

import pyclust as pc
from pyclust.lessons import kprototypes as lesson
from pyclust.partition.kprototypes import packed
from pyclust.partition.kprototypes.bounds import Bounds
from pyclust.partition.kprototypes.cost import PrototypeCost
from pyclust.partition.kprototypes.running import Columns, RunningPrototypes
from pyclust.partition.kprototypes.search import Search
from support import close

NUMBER = st.sampled_from([None, -2.0, 0.0, 1.0, 1.5, 4.0])
CATEGORY = st.sampled_from([None, "a", "b", "c"])
MIXED_ROW = st.tuples(NUMBER, NUMBER, CATEGORY, CATEGORY)
MIXED_ROWS = st.lists(MIXED_ROW, min_size=1, max_size=8)
CATEGORY_ROWS = st.lists(st.tuples(*[st.sampled_from("abc")] * 3), min_size=1, max_size=12)
SEEDS = st.integers(0, 10**6)


@given(MIXED_ROW, MIXED_ROW, st.sampled_from([0, 0.5, 3]))
def test_the_root_cost_is_the_root_of_the_lessons_cost(x, prototype, root_gamma):
    root = PrototypeCost(2, root_gamma).root_cost(x, prototype)
    assert root**2 == close(lesson.cost(x, prototype, 2, root_gamma**2))


@given(MIXED_ROWS, MIXED_ROW, st.sampled_from([0, 0.7, 3]), st.sampled_from([0, 2, 100]))
def test_packed_roots_are_the_formulas_to_the_last_bit(rows, prototype, root_gamma, most_bits):
    cost = PrototypeCost(2, root_gamma)
    with patch.object(packed, "MOST_BITS", most_bits):
        roots = packed.pack(rows, cost).roots_to(prototype)
    assert roots == [cost.root_cost(x, prototype) for x in rows]


@given(MIXED_ROWS, st.lists(st.tuples(MIXED_ROW, MIXED_ROW, MIXED_ROW), max_size=4))
def test_the_bounds_change_no_label_however_the_prototypes_move(rows, rounds):
    cost = PrototypeCost(2, 1.0)
    bounds = Bounds(packed.pack(rows, cost))
    for prototypes in rounds:
        assert bounds.assign(prototypes) == cost.cheapest(rows, prototypes)


def test_a_prototype_that_gains_a_number_has_moved_too_far_for_the_bounds():
    """The missing number cost one mismatch, and the 100 that replaces it costs far more."""
    bounds = Bounds(packed.pack([(0.0,)], PrototypeCost(1, 1.0)))
    assert bounds.assign([(None,), (5.0,)]) == [0]
    assert bounds.assign([(100.0,), (5.0,)]) == [1]


@given(st.data())
def test_running_prototypes_are_the_lessons_after_any_changes(data):
    number = st.sampled_from([None, 0.1, 0.7, 1e30])
    rows = data.draw(st.lists(st.tuples(number, CATEGORY), min_size=1, max_size=8))
    any_labels = st.tuples(*[st.integers(0, 2)] * len(rows))
    running = RunningPrototypes(Columns(rows, 1))
    for labels in data.draw(st.lists(any_labels, max_size=3)):
        clusters = {j: [x for x, label in zip(rows, labels) if label == j] for j in labels}
        expected = {j: lesson.prototype_of(cluster, 1) for j, cluster in clusters.items()}
        assert running.update(labels) == expected


def test_the_running_mean_of_equal_values_is_that_value():
    assert RunningPrototypes(Columns([(0.1,)] * 3, 1)).update([0, 0, 0]) == {0: (0.1,)}


@given(CATEGORY_ROWS, st.lists(st.integers(0, 11), min_size=1, max_size=4))
def test_from_any_modes_each_round_is_the_lessons(rows, picks):
    """The start may hold copies, so that some clusters begin empty."""
    start = [rows[i % len(rows)] for i in picks]
    assume(len(set(rows)) >= len(start))
    rounds = Search(rows, PrototypeCost(0, 1.0)).rounds(start)
    ours = [(latest.labels, latest.means) for latest in rounds]
    assert ours == list(lesson.kprototypes(rows, start, 0, 1))


@settings(max_examples=3)
@given(SEEDS)
def test_on_hundreds_of_mixed_rows_each_round_is_the_lessons(seed):
    draw = random.Random(seed)
    rows = []
    for i in range(200):
        second = None if i % 7 == 0 else draw.gauss(0, 1)
        rows.append((draw.gauss(i % 3, 1), second, draw.choice(["a", "b", "c", None])))
    steps = list(pc.kprototypes_steps(rows, 3, gamma=2, restarts=1, seed=seed))
    start = [rows[row] for row in steps[0].start]
    ours = [(step.labels, step.prototypes) for step in steps]
    assert ours == list(lesson.kprototypes(rows, start, 2, 2))


@given(CATEGORY_ROWS, st.integers(1, 3))
def test_the_cost_of_kmodes_is_the_least_that_the_lesson_finds_for_its_modes(rows, k):
    assume(len(set(rows)) >= k)
    result = pc.kmodes(rows, k, restarts=1)
    assert result.modes == lesson.update(rows, result.labels, k, 0)
    assert result.cost == sum(min(lesson.cost(x, m, 0, 1) for m in result.modes) for x in rows)


def test_the_lowest_of_equally_common_values_is_the_mode():
    assert lesson.mode(["c", "b", "c", "b", "a"]) == "b"


def test_the_mean_of_equal_values_is_that_value():
    assert lesson.mean([0.1] * 3) == 0.1


def test_the_lesson_refuses_rows_that_differ_only_by_a_missing_cell():
    rows = [("a", "x"), ("a", None)]
    with pytest.raises(ValueError, match="too few different rows"):
        next(lesson.kprototypes(rows, rows, 0, 1))


def test_the_library_keeps_such_rows_apart():
    assert PrototypeCost(0, 1.0).cheapest([("a", None)], [("a", "x"), ("a", None)]) == [1]


def test_when_gamma_is_0_an_ordinal_is_reported_as_its_lowest_level():
    levels = list("abcdefgh")
    rows = list(enumerate(levels))
    result = pc.kprototypes(rows, 1, gamma=0, kinds=[pc.Interval(), pc.Ordinal(levels)])
    assert result.prototypes == [(3.5, "a")]


def test_the_lesson_stops_when_missing_numbers_make_the_labels_repeat_in_a_cycle():
    """The cluster that takes 1 and 9 pays 16 for each, so they leave for the other one's None."""
    rows = [(1, None), (9, None), (None, 0), (None, 9)]
    rounds = islice(lesson.kprototypes(rows, rows[2:], 2, 1), 10)
    assert [labels for labels, _ in rounds] == [[0, 0, 0, 1], [1, 1, 0, 1], [0, 0, 0, 1]]


@pytest.mark.parametrize("seed", range(6))
def test_labels_that_go_round_in_a_cycle_end_the_run(seed):
    rows = [(2, None), (30, None), (None, 1), (None, 20)]
    options = {"gamma": 1, "restarts": 1, "seed": seed}
    result = pc.kprototypes(rows, 2, **options)
    assert result.converged and result.iterations < 10
    assert result.predict(rows) == result.labels
    *_, last = pc.kprototypes_steps(rows, 2, **options)
    assert (last.labels, last.prototypes) == (result.labels, result.prototypes)
