"""Affinity propagation against scikit-learn and brute force, and on ties."""

import random
from itertools import combinations, product
from math import dist

import numpy
import pytest
from hypothesis import example, given, settings, strategies as st
from sklearn import cluster, datasets

import pyclust as pc
from pyclust.cli.main import main
from pyclust.core.labels import renumber
from pyclust.lessons.affinity_propagation import Round
from pyclust.partition.affinity.attempts import is_swinging
from support import HALVES, SIX, STAMPS, TIED, blobs, close, column, partition, point_lists

few = settings(max_examples=settings().max_examples // 5)


@pytest.mark.parametrize(
    ("points", "options", "xp"),
    [
        (datasets.load_iris().data, {}, numpy),
        (datasets.load_digits().data[:60], {}, None),
        (datasets.load_iris().data[::3], {"preference": -20, "damping": 0.7}, None),
    ],
)
def test_it_agrees_with_scikit_learn(points, options, xp):
    ours = pc.affinity_propagation(points, xp=xp, **options)
    theirs = cluster.AffinityPropagation(random_state=0, **options).fit(points)
    assert ours.converged and ours.labels == renumber(theirs.labels_.tolist())
    median = numpy.median(theirs.affinity_matrix_)
    assert ours.preference == close(options.get("preference", median))


@few
@given(point_lists(most=16), st.sampled_from([1, 5, 1000]))
def test_every_item_is_at_its_nearest_exemplar_converged_or_not(points, max_iter):
    result = pc.affinity_propagation(points, max_iter=max_iter)
    assert [result.labels[row] for row in result.exemplars] == list(range(max(result.labels) + 1))
    for point, label in zip(points, result.labels):
        distances = [dist(point, points[row]) for row in result.exemplars]
        assert distances[label] == close(min(distances))
    assert result.predict(points) == result.labels


@few
@example(column(0, -1, -1, 2), 0.1)  # one more cluster saves just what it costs
@given(point_lists(most=16, cells=TIED), st.sampled_from([0.1, 3, 1e-170]))
def test_ties_fall_alike_in_any_units(points, unit):
    scaled = [[x * unit for x in point] for point in points]
    assert pc.affinity_propagation(scaled).labels == pc.affinity_propagation(points).labels


def test_a_shuffled_matrix_gives_the_same_partition():
    points = column(0, 1, 10, 11, 12, 13, 20, 22, 24, 26, 40)
    shuffled = random.Random(0).sample(points, len(points))
    a, b = (pc.affinity_propagation(pc.pairwise(p), preference=-9) for p in (points, shuffled))
    assert partition(points, a.labels) == partition(shuffled, b.labels)
    assert sorted(points[i] for i in a.exemplars) == sorted(shuffled[i] for i in b.exemplars)


@pytest.mark.parametrize(
    "points",
    [list(product(range(5), repeat=2)), column(*SIX) * 20, numpy.eye(7), column(0, 1, 50, 51)],
)
def test_ties_and_copies_converge(points):
    assert pc.affinity_propagation(points).converged


def test_copies_weigh_on_the_exemplars_as_brute_force_says():
    values = [0] * 9 + [1, 2, 10, 11] + [12] * 9

    def cost(chosen):
        return 30 * len(chosen) + sum(min((x - y) ** 2 for y in chosen) for x in values)

    best = min((chosen for k in range(1, 7) for chosen in combinations(SIX, k)), key=cost)
    result = pc.affinity_propagation(column(*values), preference=-30)
    assert tuple(values[row] for row in result.exemplars) == best


@pytest.mark.parametrize("xp", [None, numpy])
def test_the_median_leaves_out_the_zeros_between_copies(xp):
    values = [0] * 20 + [1, 4, 4, 9, 15]
    squares = [(x - y) ** 2 for x in values for y in values if x != y] + [0] * 5
    result = pc.affinity_propagation(column(*values), xp=xp)
    assert result.preference == close(-numpy.median(squares))


def test_heavier_damping_takes_over_when_the_messages_swing():
    points, truth = blobs(60, 1, 2, spread=0.05)
    result = pc.affinity_propagation(points, xp=numpy)
    assert result.converged and result.damping > 0.5
    assert result.labels == truth


def test_wide_swings_do_not_use_up_the_rounds_of_an_attempt():
    points = blobs(60, 1, 2, spread=0.05)[0]
    steps = pc.affinity_propagation_steps(points, max_iter=60, xp=numpy)
    assert any(step.restarted for step in steps)


def test_swings_do_not_end_an_attempt_with_the_callers_damping():
    points = blobs(60, 1, 2, spread=0.05)[0]
    steps = pc.affinity_propagation_steps(points, damping=0.5, max_iter=60, xp=numpy)
    assert not any(step.restarted for step in steps)


@pytest.mark.parametrize(
    ("rounds", "before", "now", "expected"),
    [
        (25, range(10), range(5, 15), True),
        (24, range(10), range(5, 15), False),
        (25, range(4), range(4, 8), False),
        (25, range(30), range(5, 35), False),
    ],
    ids=["a wide swing", "too early", "too few changes", "most are kept"],
)
def test_what_counts_as_a_swing(rounds, before, now, expected):
    history = [Round(list(before), [])] * (rounds - 1) + [Round(list(now), [])]
    assert is_swinging(history, damping=0.5) == expected


def test_a_run_that_has_not_converged_is_as_good_as_its_best_round():
    points = blobs(20, 2, 3, seed=3)[0]
    *rounds, result = pc.affinity_propagation_steps(
        points, preference=-300, damping=0.5, max_iter=7
    )

    def cost(step):
        gaps = [min(dist(point, points[row]) for row in step.exemplars) for point in points]
        return 300 * len(step.exemplars) + sum(gap * gap for gap in gaps)

    assert not result.converged
    assert cost(result) <= min(cost(step) for step in rounds if step.exemplars)


def test_an_outlier_does_not_end_the_run_early():
    points, truth = blobs(24, 3, 3, seed=1)
    result = pc.affinity_propagation([*points, (1e149, 0, 0)], damping=0.9)
    assert result.labels == [*truth, 3]


def test_timestamps():
    assert pc.affinity_propagation(STAMPS).labels == HALVES


def test_strings():
    words = ["cat", "cart", "card", "house", "mouse", "moose"]
    result = pc.affinity_propagation(words, metric="edit_distance")
    assert (result.exemplars, result.predict(["louse"])) == ([1, 4], [1])


@pytest.mark.parametrize(("preference", "k"), [(0, 6), (-0.5, 6), (-1e4, 1), (-1e300, 1)])
def test_the_preference_sets_the_number_of_clusters(preference, k):
    assert len(pc.affinity_propagation(column(*SIX), preference=preference).exemplars) == k


def test_the_command_says_when_it_has_not_converged_and_measures_new_rows(tmp_path, capsys):
    (old := tmp_path / "old.csv").write_text("x\n0.5\n1.5\n2.5\n10.5\n11.5\n12.5\n")
    (new := tmp_path / "new.csv").write_text("x\n8.25\n")
    assert main(["affinity_propagation", str(old), "--max-iter", "12", "--assign", str(new)]) == 0
    said = capsys.readouterr().out
    assert "before converging" in said and "to the exemplar" in said and "3.25" in said


def test_too_many_items_are_refused(monkeypatch):
    monkeypatch.setattr(pc.limits, "matrix_items", 100)
    with pytest.raises(pc.InputError, match=r"matrix_items is 100, which allows 27 .*xp=numpy"):
        pc.affinity_propagation(blobs(28, 2, 2)[0])


def test_a_damping_of_one_is_refused():
    with pytest.raises(pc.InputError, match="damping must be below 1"):
        pc.affinity_propagation(STAMPS, damping=1)
