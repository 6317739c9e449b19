"""Judging a file of answers against a file of cases, line for line, with no program to run."""

import json
from collections.abc import Iterable

from ..core.errors import InputError
from .case import Call, Case, is_large, is_well_defined
from .hints import reason_with_hint
from .judging import Attempt, fault_of_illegal, judge
from .program import read_answer
from .report import Failure, Report


def judge_lines(cases: Iterable[bytes], answers: Iterable[bytes]) -> Report:
    """Every answer that is not legal is a failure. Blank lines do not count."""
    case_lines = {number: line for number, line in enumerate(cases, start=1) if line.strip()}
    answer_lines = [line for line in answers if line.strip()]
    if not case_lines or len(case_lines) != len(answer_lines):
        counts = f"{len(case_lines)} cases and {len(answer_lines)} answers"
        raise InputError(f"there are {counts}, one a line")

    tasks: list[str] = []
    failures = []
    for number, answer_line in zip(case_lines, answer_lines):
        # A bad answer gets a reason and raises nothing, so any error here comes from the case.
        try:
            case = _read_case(case_lines[number])
            reason = _reason_against(case, answer_line)
        except InputError as error:
            raise InputError(f"line {number} of the cases: {error}") from None
        except Exception:
            raise InputError(f"line {number} of the cases: it is damaged") from None
        if case["task"] not in tasks:
            tasks.append(case["task"])
        if reason:
            failures.append(Failure(case["family"], case, f"line {number}: {reason}"))
    return Report(", ".join(tasks), len(case_lines), failures, is_grouped=False)


def _read_case(line: bytes) -> Case:
    case: Case = json.loads(line)
    Call.of(case)  # this refuses JSON that is not a case
    if not is_large(case) and not is_well_defined(case):
        raise InputError("the case is not well defined")
    return case


def _reason_against(case: Case, answer_line: bytes) -> str:
    """What is wrong with the answer on this line, or "" if it is legal."""
    try:
        answer = read_answer(answer_line)
    except InputError as error:
        return str(error)
    verdict = judge(case, answer)
    if verdict.ok:
        return ""
    return reason_with_hint(case, Attempt(answer, verdict, fault_of_illegal(answer), seconds=0))
