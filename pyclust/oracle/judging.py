"""Running a function on one case, and judging its answer.

>>> case = {"version": 2, "task": "dbscan", "precision": "float64", "family": "boundaries"}
>>> case |= {"points": [[0.0], [1.0]], "eps": 1.0, "min_points": 2}
>>> judge(case, [0, 0]).ok, judge(case, [0, 1]).ok
(True, False)
"""

from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Any, NamedTuple

from .case import Call, Case, parameters_of, widened
from .estimators import as_function, check_callable, is_estimator
from .program import Program, ProgramFault, ReportedError
from .terms import VARIANTS
from .verdict import Verdict, verdict_of

Function = Callable[..., Any]
TOLERANCES = (1e-6, 1e-4, 1e-2)  # that a failure is tried under


class Attempt(NamedTuple):
    """What came of one call. `answer` may be the exception that it raised."""

    answer: Any
    verdict: Verdict
    fault: str  # "wrong", "refused", "changed" or none
    seconds: float


def replay(case: Case, function: Any) -> Verdict:
    """Run a function on one case. An exception is a failure, unless refusing is a right answer."""
    metric = Call.of(case).terms.metric
    check_callable(function, case["task"], metric)
    return attempt(case, function).verdict


def judge(case: Case, answer: Any) -> Verdict:
    """Is this a legal answer to the case?"""
    task, terms, arguments = Call.of(case)
    if answer is None and case["version"] == 1:  # where null stood for infinity
        answer = float("inf")
    elif answer is None:
        return Verdict(False, 'the answer is null: JSON needs "Infinity" and "NaN" as strings')
    verdict = verdict_of(task.judge, answer, terms, *arguments)
    if isinstance(answer, BaseException) and not verdict:
        name = "an error" if isinstance(answer, ReportedError) else type(answer).__name__
        return Verdict(False, f"it raised {name}: {str(answer)[:300]}")
    return verdict


def attempt(case: Case, function: Function) -> Attempt:
    _, terms, arguments = Call.of(case)
    function = as_function(function, case) if is_estimator(function) else function
    copies, start = _copy(arguments), perf_counter()
    try:
        answer = function(case) if isinstance(function, Program) else function(*copies)
    except ProgramFault:
        raise
    except (Exception, SystemExit) as error:
        answer = error
    seconds = perf_counter() - start
    if not (verdict := judge(case, answer)):
        fault = "refused" if isinstance(answer, BaseException) else "wrong"
        return Attempt(answer, verdict, fault, seconds)
    for name, before, after in zip(parameters_of(case), arguments, copies):
        if "changes_input" not in terms.variants and not _is_same(before, after):
            return Attempt(answer, Verdict(False, f"it changed its {name}"), "changed", seconds)
    return Attempt(answer, verdict, "", seconds)


def with_variant_named(case: Case, failed: Attempt, function: Function | None = None) -> str:
    """The reason for a failure, and any variant under which it would pass."""
    names = list(_variants_that_pass(case, failed, function))
    hint = f". This case would pass with the variant {' or '.join(names)}"
    return failed.verdict.reason + hint * bool(names)


def _variants_that_pass(case: Case, failed: Attempt, function: Function | None) -> Iterator[str]:
    task, terms, _ = Call.of(case)
    if failed.fault == "changed":
        yield "changes_input"
    elif failed.fault == "wrong":
        for name in task.variants:
            values = [True] if VARIANTS[name][0] is bool else TOLERANCES
            others = (case | {"variants": terms.variants | {name: value}} for value in values)
            for value, other in zip(values, others):
                if judge(other, failed.answer):
                    yield name if value is True else f"{name}={value:g}"
                    break
    elif function and "points" in case and "about" not in case and "metric" not in case:
        wider, width = widened(case, 2), len(case["points"][0])
        if wider != case and attempt(wider, function).fault != "refused":
            yield "min_columns=2"
        names = {"points", "centers"} & set(case)
        narrower = case | {name: [x[:-1] for x in case[name]] for name in names}
        if width > 2 and "x" not in case and attempt(narrower, function).fault != "refused":
            yield f"max_columns={width - 1}"


def _copy(values: list[Any]) -> list[Any]:
    return [_copy(value) if type(value) is list else value for value in values]


def _is_same(before: Any, after: Any) -> bool:
    try:
        return bool(before == after)
    except Exception:  # something that cannot be compared, such as an array, has been put in
        return False
