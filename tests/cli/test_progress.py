"""A long command says which step it is on, and a quick one says nothing."""

import io
import sys
from threading import Event

import pytest

import pyclust as pc
from pyclust.cli import progress
from pyclust.validity.progress import report, reporting_to

ROWS = [(x + shift, x % 3) for shift in (0, 20) for x in range(8)]


class Terminal(io.StringIO):
    def isatty(self):
        return True


def shown(stream, steps_by_time):
    """What a display writes if each step begins, and is refreshed, at its time on a fake clock."""
    clock = iter([0, *steps_by_time]).__next__
    display = progress.Display(stream, clock)
    for step in steps_by_time.values():
        display.begin(step)
        display.refresh()
    display.erase()
    return stream.getvalue()


@pytest.mark.parametrize("stream", [io.StringIO, Terminal])
def test_a_quick_command_shows_nothing(stream):
    assert shown(stream(), {0.1: "reading", 0.9: "scoring"}) == ""


def test_a_terminal_has_one_line_that_is_rewritten_and_erased():
    lines = shown(Terminal(), {1: "reading", 2: "done"}).split("\r")
    assert lines == ["pyclust: reading, 1 s", "pyclust: done, 2 s   ", " " * 18, ""]


def test_a_log_gets_a_plain_line_now_and_then():
    steps = {1: "a", 2: "b", 3: "c", 6: "d", 7: "e"}
    assert shown(io.StringIO(), steps) == "pyclust: b\npyclust: e\n"


def test_a_step_that_goes_on_is_shown_while_it_runs(monkeypatch):
    written = Event()

    class Log(io.StringIO):
        def flush(self):
            written.set()

    seconds = [0]
    monkeypatch.delenv("PYCLUST_PROGRESS")
    monkeypatch.setattr(sys, "stderr", Log())
    monkeypatch.setattr(progress, "process_time", lambda: seconds[0])
    monkeypatch.setattr(progress, "REFRESH_SECONDS", 0.001)
    with progress.showing_progress():
        report("clustering")
        seconds[0] = 3
        written.wait(60)
    assert sys.stderr.getvalue() == "pyclust: clustering\n"


def test_the_environment_turns_the_display_off(monkeypatch):
    monkeypatch.setenv("PYCLUST_PROGRESS", "0")
    monkeypatch.setattr(progress, "Display", None)  # Making one would now be an error.
    with progress.showing_progress():
        report("clustering")


def test_a_comparison_names_the_method_and_its_step():
    steps = []
    with reporting_to(steps.append):
        pc.compare(ROWS, methods=["kmeans"], k=[2, 3])
    assert "compare: kmeans: trying k = 3 (1 of 2)" in steps
    assert "compare: kmeans: weighing the evidence" in steps
    assert "compare: kmeans: stability: run 10 of 10" in steps
