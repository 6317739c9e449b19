"""One run of a function over many cases: which of them it still gets, and how it has failed.

A family ends at its first wrong answer. An exception or a changed argument does not end it, since
that could hide a wrong answer. So a family may have one failure of each kind.
"""

from collections.abc import Collection

from .case import Case, is_large, is_well_defined, size_of
from .estimators import Estimator, Function
from .hints import reason_with_hint
from .judging import Attempt, Fault, attempt
from .ladder import Ladder
from .program import ProgramFault
from .report import Failure, Report
from .shrink import shrink

MOST_CRASHES = 3  # a program that fails to answer this often is given no more cases


class Run:
    """Give it the cases one at a time, and then ask for its report.

    Without a ladder every case must be answered. With one, a large case that the function has no
    time or no memory for only ends its family.
    """

    def __init__(
        self,
        function: Function | Estimator,
        ladder: Ladder | None = None,
        expected: Collection[str] = (),
    ) -> None:
        self.function = function
        self.ladder = ladder
        self.expected = expected  # the families that are known to fail
        self.failures: list[Failure] = []
        self.known: list[Failure] = []
        self.families_with: dict[Fault, set[str]] = {
            "wrong": set(),
            "refused": set(),
            "changed": set(),
        }
        self.tried: set[str] = set()  # the families of which any case was run
        self.untried: list[str] = []  # those that had cases left when the program was given up
        self.reached: dict[str, int] = {}  # each family's largest large case that passed
        self.count = 0  # of the cases that were run
        self.crashes = 0
        self.has_hung = False

    def try_case(self, case: Case) -> None:
        """Run the case, unless its family or the whole run has ended or there is no time for it."""
        family = case["family"]
        size = size_of(case)
        if family in self.families_with["wrong"]:
            return
        if self.has_hung or self.crashes >= MOST_CRASHES:
            if family not in self.untried:
                self.untried.append(family)
            return
        if self.ladder and is_large(case) and not self.ladder.allows(family, size):
            return

        self.count += 1
        self.tried.add(family)
        try:
            outcome = attempt(case, self.function)
        except ProgramFault as fault:
            self._note_no_answer(case, fault)
            return

        if self.ladder and not is_large(case):
            self.ladder.note_small(size, outcome.seconds)
        elif self.ladder and isinstance(outcome.answer, MemoryError):
            self.ladder.stop(family, size)
            return
        elif self.ladder:
            self.ladder.note_large(family, size, outcome.seconds)
        self._note_answer(case, outcome)

    def may_come_from_rounding(self) -> bool:
        """Has a small case had a wrong answer, from a function that has answered every time?"""
        if self.crashes or self.has_hung:
            return False
        wrong = self.families_with["wrong"]
        return any(x.family in wrong and not is_large(x.case) for x in self.failures)

    def report(self, task: str, passes_in_float32: bool) -> Report:
        left = self.ladder.left if self.ladder else {}
        finished = self.tried - set(left) - set(self.untried)
        failed = {failure.family for failure in self.known}
        mended = [family for family in dict.fromkeys(self.expected) if family in finished - failed]
        return Report(
            task,
            self.count,
            self.failures,
            self.reached,
            left,
            known=self.known,
            mended=mended,
            untried=self.untried,
            passes_in_float32=passes_in_float32,
        )

    def _note_answer(self, case: Case, outcome: Attempt) -> None:
        family = case["family"]
        if is_large(case) and outcome.fault in (None, "changed"):
            self.reached[family] = size_of(case)
        if outcome.fault is None or family in self.families_with[outcome.fault]:
            return
        self.families_with[outcome.fault].add(family)
        if family in self.expected:  # nobody needs a small case of it, and shrinking takes time
            self.known.append(Failure(family, case, outcome.verdict.reason))
        else:
            self.failures.append(shrunk_failure(case, outcome, self.function))

    def _note_no_answer(self, case: Case, fault: ProgramFault) -> None:
        """A program has crashed or hung."""
        family = case["family"]
        if self.ladder and fault.is_hang and is_large(case):
            self.ladder.stop(family, size_of(case))
            return
        self.families_with["wrong"].add(family)
        failure = Failure(family, case, str(fault))
        if family in self.expected:
            self.known.append(failure)  # the run goes on, for the other families must be tried
            return
        self.failures.append(failure)
        if fault.is_hang:
            self.has_hung = True
        else:
            self.crashes += 1


def shrunk_failure(case: Case, first: Attempt, function: Function | Estimator) -> Failure:
    """Shrink a failing case, for as long as its fault stays of the same kind."""
    smallest_case = case
    smallest_outcome = first

    def fails_in_same_way(simpler: Case) -> bool:
        nonlocal smallest_case, smallest_outcome
        if not is_well_defined(simpler):
            return False
        outcome = attempt(simpler, function)
        if outcome.fault != first.fault:
            return False
        smallest_case = simpler
        smallest_outcome = outcome
        return True

    try:
        if not is_large(case):
            shrink(case, fails_in_same_way)
        reason = reason_with_hint(smallest_case, smallest_outcome, function)
    except ProgramFault:  # the program has crashed, so we keep the smallest failure so far
        reason = smallest_outcome.verdict.reason
    return Failure(case["family"], smallest_case, reason)
