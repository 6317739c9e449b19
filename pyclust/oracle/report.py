"""What conform found, and how it prints."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .case import Case, parameters_of
from .judging import replay
from .verdict import Verdict

SHOWN = 6  # rows of a large case


class Failure(NamedTuple):
    """A failing case, shrunk unless it is a large one, and what is wrong with the answer to it."""

    family: str
    case: Case
    reason: str

    def replay(self, function: Any) -> Verdict:
        """Run a function on just this case."""
        return replay(self.case, function)

    def __str__(self) -> str:
        about = self.case.get("about")
        lines = [f"{self.family}: {self.reason}", *([f"    {about}"] if about else [])]
        for name in parameters_of(self.case):
            value = self.case[name]
            is_long = about and isinstance(value, list | str) and len(value) > SHOWN
            text = f"{value[:SHOWN]!r:.200} ... ({len(value):,} in all)" if is_long else repr(value)
            lines.append(f"    {name} = {text}")
        return "\n".join(lines)


@dataclass(frozen=True, repr=False)
class Report:
    """The outcome of conform: true if nothing failed. Print it."""

    task: str
    count: int  # of the cases that were run
    failures: list[Failure]
    reached: dict[str, int] = field(default_factory=dict)  # the largest size passed, by family
    left: dict[str, int] = field(default_factory=dict)  # the first size that would take too long

    @property
    def ok(self) -> bool:
        return not self.failures

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        families = ", ".join(dict.fromkeys(failure.family for failure in self.failures))
        verdict = f" fails on: {families}" if families else f": all {self.count} cases pass"
        head = [self.task + verdict]
        for title, sizes in ("largest sizes passed", self.reached), ("too slow to try", self.left):
            if sizes:
                head.append(f"{title}: " + ", ".join(f"{a} {n:,}" for a, n in sizes.items()))
        return "\n\n".join(["\n".join(head), *map(str, self.failures)])
