"""conform: run a function on hard inputs, and report the smallest that it gets wrong.

>>> report = conform("manhattan", lambda x, y: abs(sum(x) - sum(y)))
>>> report.ok, len(report.failures[0].case["x"])
(False, 2)
>>> conform("manhattan", lambda x, y: sum(abs(a - b) for a, b in zip(x, y))).ok
True
"""

from collections.abc import Iterable
from contextlib import suppress
from time import monotonic
from typing import Any

from ..core.errors import InputError
from ..core.options import as_amount, as_choice
from .case import Case, Cases, is_well_defined, size_of
from .estimators import check_callable, own_linkage
from .judging import Attempt, Function, attempt, with_variant_named
from .ladder import Ladder
from .program import ProgramFault
from .report import Failure, Report
from .shrink import shrink
from .terms import as_names

SHRINK_SECONDS = 5  # the longest time spent on shrinking one failure
MOST_CRASHES = 3  # a program that fails to answer this often is given no more cases


def conform(
    task: str, function: Any, *, precision: str = "float64", linkages: Iterable[str] | None = None,
    metric: str = "euclidean", weights: bool = False, variants: Iterable[str] = (),
    skip: Iterable[str] = (), seed: int = 0, seconds: float = 5.0,
) -> Report:  # fmt: skip
    """Run a function or an estimator on every case, except those of the families in `skip`.

    Then it gets larger and larger cases, on which it may spend about `seconds` in all.
    """
    linkages = own_linkage(function) if linkages is None else linkages
    source = Cases(task, precision, linkages, metric, weights, variants, seed)
    ladder, skipped = Ladder(as_amount(seconds, "seconds", zero=True)), as_names(skip, "skip")
    check_callable(function, source.name, metric)
    run, small = _Run(function, ladder), source.small()
    if any(name not in [case["family"] for case in small] for name in skipped):
        families = dict.fromkeys(case["family"] for case in [*small, *source.large()])
        skipped = [as_choice(name, "a family to skip", families) for name in skipped]
    if not (chosen := [case for case in small if case["family"] not in skipped]):
        raise InputError("skip leaves no case" if small else "these options leave no case")
    for case in chosen:
        run.put(case)
    for case in source.large() if seconds else ():
        if case["family"] not in skipped:
            run.put(case)
    return Report(source.name, run.count, list(run.failures.values()), ladder.reached, ladder.left)


def smallest_failure(case: Case, function: Function) -> Failure | None:
    """The shrunk failure for one case, if the function fails it."""
    (run := _Run(function, Ladder(0))).put(case)
    return next(iter(run.failures.values()), None)


class _Run:
    """The failures so far. A refusal could hide a wrong answer, so a family may have both."""

    def __init__(self, function: Function, ladder: Ladder) -> None:
        self.function, self.ladder = function, ladder
        self.failures: dict[tuple[str, str], Failure] = {}  # by family and kind of fault
        self.count = self.crashes = 0

    def put(self, case: Case) -> None:
        family, is_large = case["family"], "about" in case
        if (family, "wrong") in self.failures or self.crashes >= MOST_CRASHES:
            return
        if is_large and not self.ladder.allows(family, size_of(case)):
            return
        self.count += 1
        try:
            outcome = attempt(case, self.function)
        except ProgramFault as fault:
            if is_large and fault.is_hang:
                return self.ladder.stop(family, size_of(case))
            self.failures[family, "wrong"] = Failure(family, case, str(fault))
            self.crashes += MOST_CRASHES if fault.is_hang else 1
            return
        if is_large and isinstance(outcome.answer, MemoryError):
            return self.ladder.stop(family, size_of(case))
        is_answered = outcome.fault in ("", "changed")
        self.ladder.note(family if is_large else "", size_of(case), outcome.seconds, is_answered)
        key = "" if outcome.fault == "changed" else family, outcome.fault  # that is said only once
        if outcome.fault and key not in self.failures:
            self.failures[key] = self._failure(case, outcome)

    def _failure(self, case: Case, first: Attempt) -> Failure:
        """Shrink the case, for as long as its fault stays of the same kind."""
        deadline, smallest = monotonic() + SHRINK_SECONDS, (case, first)

        def fails(simpler: Case) -> bool:
            nonlocal smallest
            if monotonic() > deadline or not is_well_defined(simpler):
                return False
            if (outcome := attempt(simpler, self.function)).fault == first.fault:
                smallest = simpler, outcome
            return outcome.fault == first.fault

        with suppress(ProgramFault):  # if the program crashes, keep the smallest failure so far
            if "about" not in case:
                shrink(case, fails)
            reason = with_variant_named(*smallest, self.function)
            return Failure(case["family"], smallest[0], reason)
        return Failure(case["family"], smallest[0], smallest[1].verdict.reason)
