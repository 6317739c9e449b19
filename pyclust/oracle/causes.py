"""Putting together the failures that seem to have one cause, so that it is printed once.

One fault often makes most families fail. We cannot see the fault, but only the reasons. So we take
failures to have one cause if the same variant would mend them, or if their reasons are the same
but for the numbers in them.

>>> reasons = ["it gives 2, not 1", "it raised KeyError: 7", "it gives 0.5, not 3e-09"]
>>> by_cause(reasons + ["it gives -4, not 4"])
[[0, 2, 3], [1]]
"""

import re

from .hints import HINT

NUMBER = re.compile(r"-?\b(\d[\d.,]*(e[-+]?\d+)?|inf|infinity|nan)\b", re.IGNORECASE)
LIST_OF_NUMBERS = re.compile(r"#(,? (and )?#)+")

# Two wrong numbers can easily have two causes, and to print both costs little. So reasons that are
# only alike are put together if there are at least this many of them.
FEWEST_ALIKE = 3


def by_cause(reasons: list[str]) -> list[list[int]]:
    """The positions of the reasons, in one list for each cause, in order of first appearance."""
    alike: dict[str, list[int]] = {}
    for position, reason in enumerate(reasons):
        alike.setdefault(_cause_in(reason), []).append(position)

    causes = []
    for cause, positions in alike.items():
        is_same_text = len({reasons[position] for position in positions}) == 1
        if is_same_text or cause.startswith(HINT) or len(positions) >= FEWEST_ALIKE:
            causes.append(positions)
        else:
            causes.extend([position] for position in positions)
    return sorted(causes)


def _cause_in(reason: str) -> str:
    """The hint if the reason has one, and otherwise the reason, with # for any numbers."""
    if HINT in reason:
        reason = reason[reason.index(HINT) :]
    return LIST_OF_NUMBERS.sub("#", NUMBER.sub("#", reason))
