"""Calling another program as if it were a function. Each case and each answer is a line of JSON.

The program is started without a shell. It may crash, hang or write without end, so each answer has
a time limit and a size limit. Reading and writing could block for ever, so they run in threads.
"""

import json
import os
import signal
import subprocess
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from ..core.errors import InputError, brief
from .case import Case, is_large

SECONDS = 10.0  # the default limit for one answer, including the time to start the program
MOST_BYTES = 10_000_000  # in one answer
NOT_FINITE = ("Infinity", "-Infinity", "NaN", "Inf", "-Inf")  # as JavaScript and R spell them

# The end of a program's standard error often says why it crashed. It may write there without end
# too, so we keep only a few lines of limited length, and quote only the end of those.
ERROR_LINES_KEPT = 3
MOST_BYTES_IN_ERROR_LINE = 1000
ERROR_CHARACTERS_QUOTED = 300


class ProgramFault(Exception):
    """The program gave no answer that can be read."""

    def __init__(self, reason: str, is_hang: bool = False) -> None:
        super().__init__(reason)
        self.is_hang = is_hang


class ReportedError(ValueError):
    """The program answered {"error": message}, which is how it refuses an input."""


class Program:
    """Call it with a case. It is started on first use, and again after a fault. close() ends it."""

    def __init__(self, command: Sequence[str], seconds: float, large_seconds: float) -> None:
        self.command = list(command)
        self.seconds = seconds  # for the answer to a small case
        self.large_seconds = large_seconds
        self.process: subprocess.Popen[bytes] | None = None
        self.error_lines: deque[bytes] = deque()

    def __call__(self, case: Case) -> object:
        """The program's answer to the case. Raises ProgramFault if there is none to be read."""
        process = self.process or self.start()
        replies: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=_exchange, args=(process, json.dumps(case), replies), daemon=True).start()
        seconds = self.large_seconds if is_large(case) else self.seconds
        try:
            line = replies.get(timeout=seconds)
        except Empty:
            reason = f"no answer in {seconds:g} s (is each line flushed?)"
            raise self._fault(reason, is_hang=True) from None
        if len(line) > MOST_BYTES:
            raise self._fault(f"the answer runs past {MOST_BYTES:,} bytes")
        if not line:
            # The program has closed its output. Wait a moment for its status and its last errors.
            with suppress(subprocess.TimeoutExpired):
                process.wait(timeout=1)
                self.error_reader.join(timeout=1)
            raise self._fault(f"the program ended without answering, with status {process.poll()}")
        try:
            return read_answer(line)
        except InputError as error:
            raise self._fault(str(error)) from None

    def start(self) -> subprocess.Popen[bytes]:
        """Start the program, or raise InputError."""
        try:
            self.process = subprocess.Popen(
                self.command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,  # so that close() can end all that the program starts
            )
        except (OSError, ValueError) as error:
            raise InputError(f"cannot start {self.command[0]}: {error}") from None
        # This is a new queue, because the reader of an earlier process may still add to the old.
        self.error_lines = deque(maxlen=ERROR_LINES_KEPT)
        self.error_reader = Thread(
            target=_read_errors, args=(self.process, self.error_lines), daemon=True
        )
        self.error_reader.start()
        return self.process

    def close(self) -> None:
        """End the program, and any that it started."""
        if self.process is None:
            return
        with suppress(OSError):  # it may have ended already
            if os.name == "posix":
                os.killpg(self.process.pid, signal.SIGKILL)
            else:
                self.process.kill()
        self.process.wait()
        self.process = None

    def _fault(self, reason: str, is_hang: bool = False) -> ProgramFault:
        """End the program, and make an exception that quotes the end of its standard error."""
        self.close()
        lines = list(self.error_lines)
        text = b"".join(lines).decode(errors="replace")
        on_one_line = " ".join(text.split())
        if on_one_line:
            reason += f"; its last words: {on_one_line[-ERROR_CHARACTERS_QUOTED:]}"
        return ProgramFault(reason, is_hang)


def read_answer(line: str | bytes) -> object:
    """The answer on a line of JSON, which may be the error that the program reported."""
    try:
        answer = _with_floats(json.loads(line))
    except (ValueError, RecursionError):
        raise InputError(f"the answer is not one line of JSON: {brief(line)}") from None
    if isinstance(answer, dict) and "error" in answer:
        return ReportedError(answer["error"])
    return answer


def _with_floats(value: object) -> object:
    """The value, with each string that stands for infinity or NaN replaced by that float."""
    if isinstance(value, list):
        return list(map(_with_floats, value))
    if isinstance(value, str) and value in NOT_FINITE:
        return float(value)
    return value


def _exchange(process: subprocess.Popen[bytes], line: str, replies: SimpleQueue[bytes]) -> None:
    """Send the program one line, and put the line that it answers with on the queue."""
    assert process.stdin is not None and process.stdout is not None
    with suppress(OSError):  # a program that has stopped reading may still have answered
        os.write(process.stdin.fileno(), line.encode() + b"\n")
    replies.put(process.stdout.readline(MOST_BYTES + 1))


def _read_errors(process: subprocess.Popen[bytes], error_lines: deque[bytes]) -> None:
    """Read the program's standard error to its end. If nobody did, a full pipe would block it."""
    assert process.stderr is not None
    with process.stderr as stream:
        while line := stream.readline(MOST_BYTES_IN_ERROR_LINE):
            error_lines.append(line)
