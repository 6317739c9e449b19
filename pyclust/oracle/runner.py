"""cases and conform: run a function on hard inputs, and report the smallest that it gets wrong.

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
from .precision import Precision, as_precision, many_digits
from .program import Program, ProgramFault
from .shrink import Case, shrink
from .tasks import TASKS, Task
from .trees import LINKAGES
from .verdict import Verdict, verdict_of

VERSION = 1  # of the format of a case
SHRINK_SECONDS = 5  # the longest time spent on shrinking one failure
MOST_CRASHES = 3  # a program that fails to answer this often is given no more cases
ALIASES = {"cosine": "cosine_distance", "correlation": "correlation_distance"}


class Failure(NamedTuple):
    """A family's first failing case, shrunk, and what is wrong with the answer to it."""

    family: str
    case: Case
    reason: str

    def replay(self, function: Callable[..., Any]) -> Verdict:
        """Run a function on just this case."""
        return replay(self.case, function)

    def __str__(self) -> str:
        names = TASKS[self.case["task"]].parameters
        arguments = [f"    {name} = {self.case[name]!r}" for name in names]
        return "\n".join([f"{self.family}: {self.reason}", *arguments])


@dataclass(frozen=True, repr=False)
class Report:
    """The outcome of conform: true if nothing failed. Print it."""

    task: str
    count: int  # of the cases that were run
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
    chosen = [as_choice(linkage, "linkage", LINKAGES) for linkage in chosen]
    options = [chosen] if name == "linkage" else []
    common = {"version": VERSION, "task": name, "precision": precision}
    with many_digits():
        inputs = list(spec.inputs(RandomData(seed), floats, *options))
    candidates = (
        common | {"family": family} | dict(zip(spec.parameters, _rounded_copy(arguments, floats)))
        for family, arguments in inputs
    )
    return list(filter(_is_well_defined, candidates))


def replay(case: Case, function: Callable[..., Any]) -> Verdict:
    """Run a function on one case. An exception is a failure, unless refusing is a right answer."""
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
    """Run the function on every case of a task, except those of the families in `skip`."""
    every = cases(task, precision=precision, linkages=linkages, seed=seed)
    skipped = _names(skip, "skip") if skip else []
    if not callable(function):
        raise InputError("function must be callable")
    if not (chosen := [case for case in every if case["family"] not in skipped]):
        raise InputError("skip leaves no case")
    return _run_cases(chosen, function)


def _run_cases(chosen: list[Case], function: Callable[..., Any]) -> Report:
    """The report on these cases, with at most one failure for each family."""
    failures: dict[str, Failure] = {}
    count = crashes = 0
    for case in chosen:
        if (family := case["family"]) in failures or crashes >= MOST_CRASHES:
            continue
        count += 1
        try:
            if not (verdict := replay(case, function)):
                failures[family] = _shrunk(Failure(family, case, verdict.reason), function)
        except ProgramFault as fault:
            failures[family] = Failure(family, case, str(fault))
            crashes += MOST_CRASHES if fault.is_hang else 1
    return Report(chosen[0]["task"], count, list(failures.values()))


def _shrunk(failure: Failure, function: Callable[..., Any]) -> Failure:
    deadline = monotonic() + SHRINK_SECONDS

    def fails(case: Case) -> bool:
        nonlocal failure
        if monotonic() > deadline or not _is_well_defined(case):
            return False
        if not (verdict := replay(case, function)):
            failure = Failure(failure.family, case, verdict.reason)
        return not verdict

    with suppress(ProgramFault):  # if the program crashes, keep the smallest failure so far
        shrink(failure.case, fails)
    return failure


def _is_well_defined(case: Case) -> bool:
    spec, arguments = _task_and_arguments(case)
    with many_digits():
        return bool(spec.is_well_defined(as_precision(case["precision"]), *arguments))


def _task_and_arguments(case: Any) -> tuple[Task, list[Any]]:
    try:
        if case["version"] == VERSION and case["precision"] and case["family"]:
            return TASKS[case["task"]], [case[name] for name in TASKS[case["task"]].parameters]
    except (KeyError, TypeError, IndexError):
        pass
    raise InputError(f"case must be one that cases or conform gave, in version {VERSION}")


def _rounded_copy(arguments: list[Any], precision: Precision) -> Any:
    """A deep copy, with every float rounded to the precision of the code under test."""
    return json.loads(json.dumps(arguments), parse_float=lambda text: precision.stored(float(text)))


def _names(names: Iterable[str], what: str) -> list[Any]:
    return [names] if isinstance(names, str) else as_list(names, what, ordered=False)
