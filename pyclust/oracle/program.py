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
from typing import Any

from ..core.errors import InputError, brief

SECONDS = 10.0  # for one answer, start-up included
MOST_BYTES = 10_000_000  # in one answer
NOT_FINITE = ("Infinity", "-Infinity", "NaN", "Inf", "-Inf")  # as JavaScript and R spell them


class ProgramFault(Exception):
    """The program gave no answer that can be read."""

    def __init__(self, reason: str, is_hang: bool = False) -> None:
        super().__init__(reason)
        self.is_hang = is_hang


class ReportedError(Exception):
    """The program answered {"error": message}."""


class Program:
    """Call it with a case. It is started on first use, and again after a fault. close() ends it."""

    def __init__(self, command: Sequence[str], seconds: float = SECONDS) -> None:
        self.command, self.seconds = list(command), seconds
        self.process: subprocess.Popen[bytes] | None = None
        self.error_lines: deque[bytes] = deque(maxlen=3)  # the end of its standard error

    def __call__(self, case: dict[str, Any]) -> Any:
        process, replies = self.process or self.start(), SimpleQueue[bytes]()
        Thread(target=_exchange, args=(process, json.dumps(case), replies), daemon=True).start()
        try:
            line = replies.get(timeout=self.seconds)
        except Empty:
            reason = f"no answer in {self.seconds:g} s (is each line flushed?)"
            raise self._fault(reason, is_hang=True) from None
        if len(line) > MOST_BYTES:
            raise self._fault(f"the answer runs past {MOST_BYTES:,} bytes")
        if not line:
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)
                self.listener.join(1)
            raise self._fault(f"the program ended without answering, with status {process.poll()}")
        try:
            return read_answer(line)
        except InputError as error:
            raise self._fault(str(error)) from None

    def close(self) -> None:
        """End the program, and any that it started."""
        if process := self.process:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()
            process.wait()
            self.process = None

    def start(self) -> subprocess.Popen[bytes]:
        """Start the program, or raise InputError."""
        pipes: dict[str, Any] = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        try:
            self.process = subprocess.Popen(self.command, **pipes, start_new_session=True)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot start {self.command[0]}: {error}") from None
        self.error_lines = deque(maxlen=3)
        arguments = self.process.stderr, self.error_lines
        self.listener = Thread(target=_listen, args=arguments, daemon=True)
        self.listener.start()
        return self.process

    def _fault(self, reason: str, is_hang: bool = False) -> ProgramFault:
        self.close()
        errors = " ".join(b"".join(list(self.error_lines)).decode(errors="replace").split())
        reason += f"; its last words: {errors[-300:]}" if errors else ""
        return ProgramFault(reason, is_hang)


def read_answer(line: str | bytes) -> Any:
    """The answer on a line of JSON, which may be the error that the program reported."""
    try:
        answer = _with_floats(json.loads(line))
    except (ValueError, RecursionError):
        raise InputError(f"the answer is not one line of JSON: {brief(line)}") from None
    is_error = isinstance(answer, dict) and "error" in answer
    return ReportedError(answer["error"]) if is_error else answer


def _with_floats(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_with_floats, value))
    return float(value) if value in NOT_FINITE else value


def _exchange(process: Any, line: str, replies: SimpleQueue[bytes]) -> None:
    with suppress(OSError):  # a program that has stopped reading may still have answered
        os.write(process.stdin.fileno(), line.encode() + b"\n")
    replies.put(process.stdout.readline(MOST_BYTES + 1))


def _listen(stream: Any, error_lines: deque[bytes]) -> None:
    with stream:
        error_lines.extend(iter(lambda: stream.readline(1000), b""))
