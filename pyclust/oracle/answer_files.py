"""Judging a file of answers against a file of cases, line for line, with no program to run."""

import json
from collections.abc import Iterable
from typing import Any

from ..core.errors import InputError
from .case import Call, Case, is_well_defined
from .judging import Attempt, judge, with_variant_named
from .program import read_answer
from .report import Failure, Report


def judge_lines(cases: Iterable[bytes], answers: Iterable[bytes]) -> Report:
    """Every answer that is not legal is a failure. Blank lines do not count."""
    numbered = [(number, line) for number, line in enumerate(cases, 1) if line.strip()]
    asked = [(number, _read_case(number, line)) for number, line in numbered]
    given = [line for line in answers if line.strip()]
    if not asked or len(asked) != len(given):
        raise InputError(f"there are {len(asked)} cases and {len(given)} answers, one a line")
    failures = [
        Failure(case["family"], case, f"line {number}: {reason}")
        for (number, case), line in zip(asked, given)
        if (reason := _fault_in(case, line))
    ]
    return Report(", ".join(dict.fromkeys(case["task"] for _, case in asked)), len(asked), failures)


def _read_case(number: int, line: bytes) -> Case:
    try:
        case: Any = json.loads(line)
        Call.of(case)
        if "about" in case or is_well_defined(case):
            return dict(case)
    except InputError as error:
        raise InputError(f"line {number} of the cases: {error}") from None
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        pass
    raise InputError(f"line {number} of the cases is damaged, or is not a well-defined case")


def _fault_in(case: Case, line: bytes) -> str:
    try:
        answer = read_answer(line)
    except InputError as error:
        return str(error)
    if verdict := judge(case, answer):
        return ""
    fault = "refused" if isinstance(answer, Exception) else "wrong"
    return with_variant_named(case, Attempt(answer, verdict, fault, 0))
