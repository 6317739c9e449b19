"""The scoreboard's script, and its page. No library of the scoreboard is installed or run here."""

import sys
from importlib import import_module
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "examples/scoreboard"
FAMILIES = ["a", "b", "c", "d", "e", "f"]


@pytest.fixture(scope="module")
def run():
    """The script. Its modules have common names, so they are forgotten afterwards."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(FOLDER)
        yield import_module("run")
    for name in "run", "install", "libraries":
        del sys.modules[name]


def table(run, name):
    """The cells of each row of a table on the page."""
    text = run.PAGE.read_text("utf-8").split(f"<!-- {name} -->\n")[1].split("\n\n")[0]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines()[2:]]


@pytest.mark.parametrize(
    ("failed", "untried", "phrase"),
    [
        ("", "", "none of 6"),
        ("bbd", "", "2 of 6: b, d"),
        ("abcde", "", "5 of 6"),
        ("abcdef", "", "all 6"),
        ("a", "ef", "1 of 6: a (2 not tried)"),
    ],
)
def test_the_failed_families_are_named_or_counted(run, failed, untried, phrase):
    report = {"failures": [{"family": family} for family in failed], "untried": list(untried)}
    assert run.failed_families(report, FAMILIES) == phrase


def test_a_row_runs_at_a_fixed_size_with_what_it_declares(run):
    row = run.LIBRARIES["kmedoids"].rows[1]
    command, _ = run.command_for(row, ["program"])
    options = "--size large --timeout 120 --metric precomputed --variants alternating"
    assert " ".join(command).endswith(f"conform kmedoids {options}")


def test_the_page_has_each_row_of_each_library(run):
    listed = []
    for name, library in run.LIBRARIES.items():
        for row in library.rows:
            listed.append([name, library.version, f"`{row.function}`", row.task, row.size])
    assert [[*cells[:4], cells[5]] for cells in table(run, "scores")] == listed


def test_each_kind_of_failure_that_a_library_is_charged_with_is_reproduced(run):
    reproduced = {(cells[0], cells[-1]) for cells in table(run, "faults")}
    charged = set()
    for cells in table(run, "scores"):
        if cells[-1]:
            charged.update((cells[0], kind) for kind in cells[-1].split(", "))
    assert charged and charged <= reproduced
