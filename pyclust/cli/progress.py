"""Showing on standard error which step a long command is on. validity/progress.py has the steps.

A terminal gets one line, which is rewritten and at last erased. A file or a pipe gets a new line
now and then. There the clock counts only the processor's time, so that a quick command stays silent
however busy the machine is. PYCLUST_PROGRESS=0 in the environment turns both off.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from time import monotonic, process_time
from typing import TextIO

from ..validity.progress import reporting_to

# A shorter command shows nothing.
QUIET_SECONDS_ON_A_TERMINAL = 1.0
QUIET_SECONDS_IN_A_LOG = 2.0

REFRESH_SECONDS = 0.25
SECONDS_BETWEEN_LOG_LINES = 5.0  # With less, a long command would fill the log.
LONGEST_LINE = 79  # A line that wraps on the terminal cannot be rewritten.


class Display:
    """The latest step, and when to show it. `clock` gives the time in seconds."""

    def __init__(self, stream: TextIO, clock: Callable[[], float]) -> None:
        self.stream = stream
        self.is_terminal = stream.isatty()
        self.clock = clock
        self.start = clock()
        self.due = QUIET_SECONDS_ON_A_TERMINAL if self.is_terminal else QUIET_SECONDS_IN_A_LOG
        self.step = "starting"
        self.width = 0  # of what is on the terminal now

    def begin(self, step: str) -> None:
        """Remember the step for the next refresh."""
        self.step = step

    def refresh(self) -> None:
        """Show the step, if it is time to."""
        seconds = self.clock() - self.start
        if seconds < self.due:
            return
        if self.is_terminal:
            line = f"pyclust: {self.step}, {seconds:.0f} s"[:LONGEST_LINE]
            self._write(line.ljust(self.width) + "\r")
            self.width = len(line)
        else:
            self._write(f"pyclust: {self.step}\n")
            self.due = seconds + SECONDS_BETWEEN_LOG_LINES

    def erase(self) -> None:
        """Leave the terminal's line empty for the command's own output."""
        if self.width:
            self._write(" " * self.width + "\r")

    def _write(self, text: str) -> None:
        with suppress(OSError, ValueError):  # A closed stream is no reason to stop the work.
            self.stream.write(text)
            self.stream.flush()


@contextmanager
def showing_progress() -> Iterator[None]:
    """Show the steps that are reported inside the with statement.

    A second thread refreshes the display, since a single step may take minutes.
    """
    if sys.stderr is None or os.environ.get("PYCLUST_PROGRESS") == "0":
        yield
        return
    display = Display(sys.stderr, monotonic if sys.stderr.isatty() else process_time)
    done = Event()

    def keep_refreshing() -> None:
        while not done.wait(REFRESH_SECONDS):
            display.refresh()

    thread = Thread(target=keep_refreshing, daemon=True)
    with suppress(RuntimeError):  # Python in a browser has no threads, and so shows nothing.
        thread.start()
    try:
        with reporting_to(display.begin):
            yield
    finally:
        done.set()
        if thread.is_alive():
            thread.join()
        display.erase()
