"""Judging a file of answers against a file of cases, line for line, with no program to run."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ..core.errors import InputError
from .case import Call, Case, is_well_defined
from .judging import Attempt, judge, with_variant_named
from .program import read_answer
from .report import Failure, Report


def judge_lines(cases: Iterable[bytes], answers: Iterable[bytes]) -> Report:
    """Every answer that is not legal is a failure. Blank lines do not count."""
    asked = [(number, line) for number, line in enumerate(cases, 1) if line.strip()]
    given = [line for line in answers if line.strip()]
    if not asked or len(asked) != len(given):
        raise InputError(f"there are {len(asked)} cases and {len(given)} answers, one a line")
    failures, tasks = [], {}
    for (number, text), line in zip(asked, given):
        with _naming_line(number):
            case = json.loads(text)
            Call.of(case)
            if "about" not in case and not is_well_defined(case):
                raise InputError("the case is not well defined")
            tasks[case["task"]] = True
            if reason := _fault_in(case, line):
                failures.append(Failure(case["family"], case, f"line {number}: {reason}"))
    return Report(", ".join(tasks), len(asked), failures)


@contextmanager
def _naming_line(number: int) -> Iterator[None]:
    """A bad answer gets a verdict, so any error here comes from the case."""
    try:
        yield
    except Exception as error:
        cause = error if isinstance(error, InputError) else "it is damaged"
        raise InputError(f"line {number} of the cases: {cause}") from None


def _fault_in(case: Case, line: bytes) -> str:
    try:
        answer = read_answer(line)
    except InputError as error:
        return str(error)
    if verdict := judge(case, answer):
        return ""
    fault = "refused" if isinstance(answer, Exception) else "wrong"
    return with_variant_named(case, Attempt(answer, verdict, fault, 0))
