"""Putting the mutants of one subject to its task, and deciding what became of each."""

import json
import signal
import sys
from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cached_property
from importlib import import_module
from inspect import getsource
from time import process_time
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from changes import cuts_a_loop_short
from mutator import mutants_of
from subject import Subject

from pyclust.oracle import TASKS, cases, judge
from pyclust.oracle.case import Case, is_large, is_well_defined, parameters_of, size_of
from pyclust.oracle.families import RandomData

OTHER_SEEDS = 2  # how many other seeds' small cases a survivor is put to

# A mutant is stopped when it has taken this many times the lesson's CPU time, and a little more.
SLOWEST_RATIO = 20
SPARE_SECONDS = 0.2
LESSON_SECONDS = 60  # the limit for the unchanged lesson


class Fate(Enum):
    """What became of a mutant."""

    CAUGHT = "caught"  # it gave an illegal answer to a default case
    STOPPED = "stopped"  # it ran out of time or of memory on a default case
    MISSED = "missed"  # it passed the default cases, but failed on another input
    DIFFERENT = "legal but different"  # it was always legal, but did not always match the lesson
    SAME = "never different"


class Finding(NamedTuple):
    """The fate of a mutant, with the case that showed it and the reason."""

    fate: Fate
    case: Case | None = None
    reason: str = ""


class Result(NamedTuple):
    """One mutant, and what became of it."""

    where: str
    change: str
    finding: Finding


class Reply(NamedTuple):
    """The outcome of one call."""

    answer: object  # or the exception that was raised
    changed_input: bool


class Known(NamedTuple):
    """A case, with the unchanged lesson's legal answer as text, and the time that it took."""

    case: Case
    answer: str
    seconds: float


class OutOfTime(BaseException):
    """This is not an Exception, so that no lesson can catch it."""


class Trial:
    """The cases of one subject, which are made once and serve for all its mutants."""

    def __init__(self, subject: Subject, seed: int) -> None:
        self.subject = subject
        self.seed = seed
        self.lessons = [import_module(name) for name in subject.modules]
        self.faults_of_lesson: list[Finding] = []
        self.small = self._with_answers(self._cases(seed))
        self.others = self._with_answers(self._other_cases())

    @cached_property
    def medium(self) -> list[Known]:
        """The large cases that `conform` runs by default."""
        most_rows = min(TASKS[self.subject.task].medium_rows, self.subject.most_rows)
        large = filter(is_large, self._cases(self.seed, large=True))
        return self._with_answers([case for case in large if size_of(case) <= most_rows])

    def results(self) -> Iterator[Result]:
        """Try every mutant of every one of the subject's lessons."""
        reached = self._reached_lines()
        for i, lesson in enumerate(self.lessons):
            for mutant in mutants_of(getsource(lesson), reached[str(lesson.__file__)]):
                modules = list(self.lessons)
                modules[i] = ModuleType(lesson.__name__)
                try:
                    exec(mutant.source, vars(modules[i]))
                except Exception:
                    continue  # code that cannot be imported is no test of the oracle
                where = f"{self.subject.lessons[i]}.py:{mutant.line}"
                finding = self.finding(modules, cuts_a_loop_short(mutant.change))
                yield Result(where, mutant.change, finding)

    def finding(self, modules: Sequence[ModuleType], depends_on_size: bool) -> Finding:
        """What becomes of one mutant. The modules take the place of the lessons."""
        on_small = self._first_failure(modules, self.small)
        if _has_failed(on_small):
            return on_small
        on_others = self._first_failure(modules, self.others)
        if on_small.fate is Fate.SAME and on_others.fate is Fate.SAME and not depends_on_size:
            # The large cases are slow. To leave them out here can only lower the share caught.
            return on_small
        on_medium = self._first_failure(modules, self.medium)
        if _has_failed(on_medium):
            return on_medium
        if _has_failed(on_others):
            return on_others._replace(fate=Fate.MISSED)
        findings = [on_small, on_others, on_medium]
        return next((found for found in findings if found.fate is Fate.DIFFERENT), on_small)

    def _first_failure(self, modules: Sequence[ModuleType], known: list[Known]) -> Finding:
        """The first failure on these cases, or else the first answer that is not the lesson's."""
        finding = Finding(Fate.SAME)
        for case, usual_answer, seconds in known:
            reply = self._call(modules, case, SLOWEST_RATIO * seconds + SPARE_SECONDS)
            answer = repr(reply.answer)
            if answer == usual_answer and not reply.changed_input:
                continue
            if failure := _failure(case, reply):
                return failure
            if finding.fate is Fate.SAME:
                finding = Finding(Fate.DIFFERENT, case, f"{answer:.60} for {usual_answer:.60}")
        return finding

    def _call(self, modules: Sequence[ModuleType], case: Case, most_seconds: float) -> Reply:
        """Call the modules on a copy of the arguments. The limit is on CPU time, not the clock."""
        arguments = [case[name] for name in parameters_of(case)]
        copies = json.loads(json.dumps(arguments))
        signal.signal(signal.SIGPROF, _raise_out_of_time)
        try:
            try:
                signal.setitimer(signal.ITIMER_PROF, most_seconds)
                answer = self.subject.adapter(*modules, *copies)
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
        except (Exception, OutOfTime) as error:
            answer = error.with_traceback(None)  # a traceback would keep the call's memory in use
        return Reply(answer, copies != arguments)

    def _with_answers(self, found: list[Case]) -> list[Known]:
        """The cases that the lesson passes. Any others are noted, since they need a closer look."""
        known = []
        for case in found:
            start = process_time()
            reply = self._call(self.lessons, case, LESSON_SECONDS)
            seconds = process_time() - start
            if failure := _failure(case, reply):
                self.faults_of_lesson.append(failure)
            else:
                known.append(Known(case, repr(reply.answer), seconds))
        return known

    def _cases(self, seed: int, large: bool = False) -> list[Case]:
        return cases(self.subject.task, seed=seed, large=large, **self.subject.options)

    def _other_cases(self) -> list[Case]:
        """The subject's own random inputs, and then the small cases of other seeds."""
        found = []
        if self.subject.random_input is not None:
            rng = RandomData(0)
            model = self.small[0].case | {"family": "random"}
            for _ in range(self.subject.random_count):
                arguments = json.loads(json.dumps(self.subject.random_input(rng)))
                case = model | dict(zip(parameters_of(model), arguments, strict=True))
                if is_well_defined(case):
                    found.append(case)
        for step in range(1, OTHER_SEEDS + 1):
            found += self._cases(self.seed + step)
        return found

    def _reached_lines(self) -> dict[str, set[int]]:
        """The lines of each lesson's file that run for any of the small inputs."""
        reached: dict[str, set[int]] = {str(lesson.__file__): set() for lesson in self.lessons}

        def note_line(frame: FrameType, event: str, argument: object) -> Any:
            lines = reached.get(frame.f_code.co_filename)
            if lines is None:
                return None  # Python then does not trace the lines of this call
            lines.add(frame.f_lineno)
            return note_line

        earlier_tracer = sys.gettrace()
        sys.settrace(note_line)
        try:
            for known in self.small + self.others:
                self._call(self.lessons, known.case, LESSON_SECONDS)
        finally:
            sys.settrace(earlier_tracer)
        return reached


def _failure(case: Case, reply: Reply) -> Finding | None:
    """Why `replay` would fail this reply, or would never end. It is None for a legal reply."""
    if isinstance(reply.answer, OutOfTime | MemoryError):
        return Finding(Fate.STOPPED, case, "it ran out of time or of memory")
    verdict = judge(case, reply.answer)
    if not verdict.ok:
        return Finding(Fate.CAUGHT, case, verdict.reason)
    if reply.changed_input:
        return Finding(Fate.CAUGHT, case, "it changed its arguments")
    return None


def _has_failed(finding: Finding) -> bool:
    return finding.fate in (Fate.CAUGHT, Fate.STOPPED)


def _raise_out_of_time(signal_number: int, frame: FrameType | None) -> None:
    raise OutOfTime
