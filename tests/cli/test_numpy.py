"""The command line turns to NumPy for a large table."""

import sys

import pytest

from support import blobs

LARGE = "".join(f"{x:.1f},{y:.1f}\n" for x, y in blobs(1000, 2, 3)[0])  # rounded, so many ties


@pytest.mark.parametrize("words", ["dbscan", "hdbscan", "kmeans -k 3"])
def test_numpy_is_announced_and_changes_no_label(command, words):
    chosen, plain = command.json(LARGE, words), command.json(LARGE, f"{words} --xp none")
    assert chosen["labels"] == plain["labels"]
    assert "NumPy was used" in str(chosen["notes"])
    assert "NumPy" not in str(plain["notes"])


def test_a_small_table_does_without(command):
    assert "NumPy" not in command.summary(LARGE[: LARGE.index("\n", 500)], "kmeans -k 3")


def test_a_few_hundred_rows_get_numpy_only_if_k_is_chosen(command):
    rows = "".join(LARGE.splitlines(keepends=True)[:200])
    assert "NumPy" not in command.summary(rows, "kmedoids -k 3")
    assert "NumPy" in command.summary(rows, "kmedoids -k 2..3")


def test_a_method_on_lists_can_refuse_numpy_for_its_scores(command):
    rows = "".join(LARGE.splitlines(keepends=True)[:200])
    assert "NumPy" not in command.summary(rows, "kprototypes -k 2..2 --restarts 1 --xp none")


def test_numpy_need_not_be_installed(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert "NumPy" not in command.summary(LARGE, "kmeans -k 3")
