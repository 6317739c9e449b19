"""On a long table, k-prototypes chooses its k on a sample, and then clusters every row."""

import random

import pytest

import pyclust as pc
from pyclust.analysis import fitting
from pyclust.validity import on_sample


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    monkeypatch.setattr(fitting, "FEW_ROWS", 50)
    monkeypatch.setattr(on_sample, "SAMPLE_ROWS", 80)


def groups(n, k):
    draw = random.Random(0)
    return [(draw.gauss(10 * (i % k), 1), f"kind {i % k}") for i in range(n)]


def test_the_result_is_the_one_that_giving_the_chosen_k_yields():
    rows = groups(150, 3)
    model = pc.cluster_table(rows, "kprototypes")
    assert model.labels == [i % 3 for i in range(150)]
    assert model.result == pc.cluster_table(rows, "kprototypes", k=3).result


def test_the_range_of_k_is_that_of_the_whole_table():
    """The root of the sample's 80 rows would allow only ten clusters."""
    assert pc.cluster_table(groups(180, 12), "kprototypes").study.k == 12


def test_the_order_of_the_rows_changes_no_score():
    rows = groups(120, 2)
    forward = pc.cluster_table(rows, "kprototypes").study.fit.choice
    backward = pc.cluster_table(rows[::-1], "kprototypes").study.fit.choice
    assert forward.scores == backward.scores


def test_a_sample_that_is_all_one_row_gives_way_to_the_whole_table(monkeypatch):
    monkeypatch.setattr(on_sample, "SAMPLE_ROWS", 1)
    assert pc.cluster_table(groups(60, 2), "kprototypes").study.k == 2
