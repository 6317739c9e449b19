"""Putting together the failures that seem to have one cause, so that it is printed once.

One fault often makes most families fail. We cannot see the fault, but only the reasons. So we take
failures to have one cause if the same variant would mend them, or if their reasons are the same
but for the numbers in them. We call each of these a sign of the cause.

>>> reasons = ["it gives 2, not 1", "it raised KeyError: 7", "it gives 0.5, not 3e-09"]
>>> by_cause(reasons + ["it gives -4, not 4"])
[[0, 2, 3], [1]]
"""

import re
from collections import Counter
from typing import NamedTuple

from .hints import HINT

NUMBER = re.compile(r"-?\b(\d[\d.,]*(e[-+]?\d+)?|inf|infinity|nan)\b", re.IGNORECASE)
LIST_OF_NUMBERS = re.compile(r"#(,? (and )?#)+")

# Two wrong numbers can easily have two causes, and to print both costs little. So reasons that are
# only alike are put together if there are at least this many of them.
FEWEST_ALIKE = 3


class Cause(NamedTuple):
    """Some of the reasons, and all the signs that they show."""

    positions: list[int]
    signs: set[str]


def by_cause(reasons: list[str]) -> list[list[int]]:
    """The positions of the reasons, in one list for each cause, in order of first appearance."""
    count_of_form = Counter(map(_form_of, reasons))
    causes: list[Cause] = []
    for position, reason in enumerate(reasons):
        signs = {reason, *_hinted_variants(reason)}
        if count_of_form[_form_of(reason)] >= FEWEST_ALIKE:
            signs.add(_form_of(reason))

        # The reason joins every cause with which it shares a sign, and so makes them one.
        joined = Cause([position], signs)
        others = []
        for cause in causes:
            if cause.signs & signs:
                joined = Cause(cause.positions + joined.positions, cause.signs | joined.signs)
            else:
                others.append(cause)
        causes = [*others, joined]
    return sorted(sorted(cause.positions) for cause in causes)


def _form_of(reason: str) -> str:
    """The reason without its hint, and with # in the place of any numbers."""
    fault = reason.partition(f". {HINT} ")[0]
    return LIST_OF_NUMBERS.sub("#", NUMBER.sub("#", fault))


def _hinted_variants(reason: str) -> list[str]:
    hint = reason.partition(f". {HINT} ")[2]
    return hint.split(" or ") if hint else []
