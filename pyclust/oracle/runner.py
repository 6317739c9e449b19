"""cases and conform: put hard inputs to a function, and report the smallest that it gets wrong.

>>> report = conform("manhattan", lambda x, y: abs(sum(x) - sum(y)))
>>> report.ok, len(report.failures[0].case["x"])
(False, 2)
>>> conform("manhattan", lambda x, y: sum(abs(a - b) for a, b in zip(x, y))).ok
True
"""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from time import monotonic
from typing import Any, NamedTuple

from ..core.checks import as_list
from ..core.errors import InputError
from ..core.options import as_choice
from .families import RandomData
from .precision import as_precision
from .program import Program, ProgramFault
from .shrink import Case, shrink
from .tasks import TASKS, Task
from .trees import LINKAGES
from .verdict import Verdict, verdict_of

VERSION = 1  # of the format of a case
SHRINK_SECONDS = 5  # the most for one failure
MOST_BREAKDOWNS = 3  # of a program, before the rest of the cases are given up
ALIASES = {"cosine": "cosine_distance", "correlation": "correlation_distance"}


class Failure(NamedTuple):
    """A family's first failing case, shrunk, and what is wrong with the answer to it."""

    family: str
    case: Case
    reason: str

    def replay(self, function: Callable[..., Any]) -> Verdict:
        """Put just this case to a function."""
        return replay(self.case, function)

    def __str__(self) -> str:
        arguments = [
            f"    {name} = {self.case[name]!r}" for name in TASKS[self.case["task"]].parameters
        ]
        return "\n".join([f"{self.family}: {self.reason}", *arguments])


@dataclass(frozen=True, repr=False)
class Report:
    """The outcome of conform: true if nothing failed. Print it."""

    task: str
    count: int  # of the cases that were put
    failures: list[Failure]

    @property
    def ok(self) -> bool:
        return not self.failures

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        if self.ok:
            return f"{self.task}: all {self.count} cases pass"
        families = ", ".join(failure.family for failure in self.failures)
        return "\n\n".join([f"{self.task} fails on: {families}", *map(str, self.failures)])


def cases(
    task: str, *, precision: str = "float64", linkages: Iterable[str] | None = None, seed: int = 0
) -> list[Case]:
    """The inputs for a task, as JSON-ready dictionaries. linkages defaults to SciPy's seven."""
    name = ALIASES.get(task := as_choice(task, "task", [*TASKS, *ALIASES]), task)
    spec, floats = TASKS[name], as_precision(precision)
    chosen = LINKAGES[:-1] if linkages is None else _names(linkages, "linkages")
    extra = [[as_choice(linkage, "linkage", LINKAGES) for linkage in chosen]] * (name == "linkage")
    head = {"version": VERSION, "task": name, "precision": precision}
    asked = (
        head | {"family": family} | dict(zip(spec.parameters, _held(arguments, floats.stored)))
        for family, arguments in spec.inputs(RandomData(seed), floats, *extra)
    )
    return list(filter(_is_well_defined, asked))


def replay(case: Case, function: Callable[..., Any]) -> Verdict:
    """Put one case to a function. An exception is a failure, unless refusing is a right answer."""
    spec, arguments = _task_and_arguments(case)
    try:
        answer = function(case) if isinstance(function, Program) else function(*deepcopy(arguments))
    except ProgramFault:
        raise
    except (Exception, SystemExit) as error:
        answer = error
    verdict = verdict_of(spec.judge, answer, as_precision(case["precision"]), *arguments)
    if isinstance(answer, BaseException) and not verdict:
        return Verdict(False, f"it raised {type(answer).__name__}: {str(answer)[:300]}")
    return verdict


def conform(
    task: str,
    function: Callable[..., Any],
    *,
    precision: str = "float64",
    linkages: Iterable[str] | None = None,
    skip: Iterable[str] = (),
    seed: int = 0,
) -> Report:
    """Put every case of a task to the function, but for the families in `skip`."""
    every = cases(task, precision=precision, linkages=linkages, seed=seed)
    skipped = _names(skip, "skip") if skip else []
    if not callable(function):
        raise InputError("function must be callable")
    if not (chosen := [case for case in every if case["family"] not in skipped]):
        raise InputError("skip leaves no case")
    return run_cases(chosen, function)


def run_cases(chosen: list[Case], function: Callable[..., Any]) -> Report:
    """The report on these cases, with at most one failure for each family."""
    failures: dict[str, Failure] = {}
    count = breakdowns = 0
    for case in chosen:
        if (family := case["family"]) in failures or breakdowns >= MOST_BREAKDOWNS:
            continue
        count += 1
        try:
            if not (verdict := replay(case, function)):
                failures[family] = _shrunk(Failure(family, case, verdict.reason), function)
        except ProgramFault as fault:
            failures[family] = Failure(family, case, str(fault))
            breakdowns += MOST_BREAKDOWNS if fault.is_hang else 1
    return Report(chosen[0]["task"], count, list(failures.values()))


def _shrunk(failure: Failure, function: Callable[..., Any]) -> Failure:
    deadline = monotonic() + SHRINK_SECONDS

    def fails(case: Case) -> bool:
        nonlocal failure
        if (
            monotonic() > deadline
            or not _is_well_defined(case)
            or (verdict := replay(case, function))
        ):
            return False
        failure = Failure(failure.family, case, verdict.reason)
        return True

    with suppress(ProgramFault):  # what we have so far is a failure already
        shrink(failure.case, fails, as_precision(failure.case["precision"]).stored)
    return failure


def _is_well_defined(case: Case) -> bool:
    spec, arguments = _task_and_arguments(case)
    return bool(spec.is_well_defined(as_precision(case["precision"]), *arguments))


def _task_and_arguments(case: Any) -> tuple[Task, list[Any]]:
    try:
        if case["version"] == VERSION and case["precision"] and case["family"]:
            return TASKS[case["task"]], [case[name] for name in TASKS[case["task"]].parameters]
    except (KeyError, TypeError, IndexError):
        pass
    raise InputError(f"case must be one that cases or conform gave, in version {VERSION}")


def _held(arguments: list[Any], stored: Callable[[float], float]) -> list[Any]:
    """A copy that shares no list, with every float one that the other side can hold."""
    return list(json.loads(json.dumps(arguments), parse_float=lambda digits: stored(float(digits))))


def _names(names: Iterable[str], what: str) -> list[Any]:
    return [names] if isinstance(names, str) else as_list(names, what)
