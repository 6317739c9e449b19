"""What conform found, and how it is printed."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .case import Case, parameters_of, size_of
from .causes import by_cause
from .estimators import Estimator, Function
from .judging import replay
from .verdict import Verdict

# Of each argument of a large case, we print only the first rows, and only the start of those.
ROWS_SHOWN = 6
CHARACTERS_SHOWN = 200

FLOAT32_ADVICE = (
    'if the code is meant to work in single precision, declare precision="float32": '
    "it then passes the small cases"
)


class Failure(NamedTuple):
    """A failing case, shrunk unless it is a large one, and what is wrong with the answer to it."""

    family: str
    case: Case
    reason: str

    def replay(self, function: Function | Estimator) -> Verdict:
        """Run a function on just this case."""
        return replay(self.case, function)

    def __str__(self) -> str:
        lines = [f"{self.family}: {self.reason}"]
        about = self.case.get("about")
        if about:
            lines.append(f"    {about}")
        for name in parameters_of(self.case):
            value = self.case[name]
            text = _shortened(value) if about else repr(value)
            lines.append(f"    {name} = {text}")
        return "\n".join(lines)


@dataclass(frozen=True, repr=False)
class Report:
    """The outcome of conform. It is true if all was as expected. Print it to see what was not."""

    task: str
    count: int  # of the cases that were run
    failures: list[Failure]  # those that were not expected
    reached: dict[str, int] = field(default_factory=dict)  # the largest size passed, by family
    left: dict[str, int] = field(default_factory=dict)  # the first size that `seconds` ruled out
    known: list[Failure] = field(default_factory=list)  # the failures that were expected
    mended: list[str] = field(default_factory=list)  # families that passed against expectation
    untried: list[str] = field(default_factory=list)  # families left unfinished after a crash
    passes_in_float32: bool = False
    is_grouped: bool = True  # whether failures with one cause are printed as one

    @property
    def ok(self) -> bool:
        return not self.failures and not self.mended

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        paragraphs = ["\n".join(self._summary())]
        for same_cause in self.causes():
            paragraph = str(same_cause[0])
            if len(same_cause) > 1:
                paragraph += f"\n    similar failures on: {_listed_families(same_cause[1:])}"
            paragraphs.append(paragraph)
        return "\n\n".join(paragraphs)

    def causes(self) -> list[list[Failure]]:
        """The failures, in one list for each cause. Each list begins with its smallest case."""
        if not self.is_grouped:
            return [[failure] for failure in self.failures]
        causes = []
        for positions in by_cause([failure.reason for failure in self.failures]):
            same_cause = [self.failures[position] for position in positions]
            smallest = min(same_cause, key=lambda failure: size_of(failure.case))
            same_cause.remove(smallest)
            causes.append([smallest, *same_cause])
        return causes

    def _summary(self) -> list[str]:
        if self.failures:
            lines = [f"{self.task} fails on: {_listed_families(self.failures)}"]
        elif self.known or self.mended:
            lines = [f"{self.task}: no new failure in {self.count} cases"]
        else:
            lines = [f"{self.task}: all {self.count} cases pass"]
        if self.known:
            lines.append(f"expected failures: {_listed_families(self.known)}")
        if self.mended:
            lines.append(f"mended, so remove from expected: {', '.join(self.mended)}")
        if self.untried:
            lines.append(f"not tried, since the program gave no answer: {', '.join(self.untried)}")
        if self.reached:
            lines.append(f"largest sizes passed: {_listed_sizes(self.reached)}")
        if self.left:
            lines.append(f"too slow to try: {_listed_sizes(self.left)}")
        if self.passes_in_float32:
            lines.append(FLOAT32_ADVICE)
        return lines


def _listed_families(failures: list[Failure]) -> str:
    """Each family is named once, though it may have two failures."""
    return ", ".join(dict.fromkeys(failure.family for failure in failures))


def _shortened(value: object) -> str:
    if not isinstance(value, list | str) or len(value) <= ROWS_SHOWN:
        return repr(value)
    start = repr(value[:ROWS_SHOWN])
    return f"{start[:CHARACTERS_SHOWN]} ... ({len(value):,} in all)"


def _listed_sizes(sizes: dict[str, int]) -> str:
    return ", ".join(f"{family} {size:,}" for family, size in sizes.items())
