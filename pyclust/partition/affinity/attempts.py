"""The rounds of one call. If an attempt does not converge, the messages start again at 0.

The first attempt changes the problem as little as it can. The later ones break ties more firmly.
By default, each has more damping than the one before, which makes it slower but steadier.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ...lessons.affinity_propagation import Round, has_converged
from .items import DistinctItems
from .steps import steps_for

# The default damping of each attempt. The first is the paper's. The second is enough for most large
# tables, and needs under half as many rounds as the third.
DAMPINGS = (0.5, 0.7, 0.9)
# Each preference is lowered by between one and two times this share, so that no two are the same.
# Without that, two equally good candidates can keep the run from converging.
FIRST_TIE_BREAK = 1e-11
LATER_TIE_BREAK = 1e-6
# An attempt ends after this many rounds, divided by 1 - damping, unless it is the last. Without an
# end, messages that swing for ever would leave no rounds for the next.
MOST_ROUNDS = 100
# Wide swings are usual in this many first rounds, divided by 1 - damping. Later ones seldom stop.
EARLY_ROUNDS = 12
# A wide swing adds or removes at least this many exemplars. A few may change in any run.
LEAST_CHANGES = 10
# The fractional parts of multiples of this number, the inverse of the golden ratio, never repeat.
GOLDEN = 0.6180339887498949


class Attempt(NamedTuple):
    """The settings of one attempt."""

    damping: float
    tie_break: float
    is_restart: bool
    is_last: bool
    ends_if_swinging: bool  # This is of use only if the next attempt has more damping.


class Progress(NamedTuple):
    """What one round decided, as in the lesson's Round, and how the run then stood."""

    exemplars: list[int]
    choices: list[int]
    evidence: list[float]  # for each item, in units of minus the preference
    converged: bool
    damping: float
    restarted: bool


def all_rounds(
    items: DistinctItems, unit: float, damping: float | None, max_iter: int
) -> Iterator[Progress]:
    """The rounds of all the attempts, of which there is at least one and at most max_iter.

    `unit` is the root of minus the preference. A damping of None stands for the defaults.
    """
    attempts = _attempts(damping)
    if len(items) == 1 or unit == 0:  # No item can gain anything by choosing another.
        everyone = list(range(len(items)))
        evidence = [0.0] * len(items)
        damping = attempts[0].damping
        yield Progress(
            everyone, everyone, evidence, converged=True, damping=damping, restarted=False
        )
        return

    count = 0
    for attempt in attempts:
        for progress in _rounds_of(attempt, items, unit):
            yield progress
            count += 1
            if progress.converged or count == max_iter:
                return


def _attempts(damping: float | None) -> list[Attempt]:
    """Three attempts with the default dampings, or two with the caller's."""
    dampings = DAMPINGS if damping is None else (damping, damping)
    attempts = []
    for place, amount in enumerate(dampings):
        attempt = Attempt(
            damping=amount,
            tie_break=FIRST_TIE_BREAK if place == 0 else LATER_TIE_BREAK,
            is_restart=place > 0,
            is_last=place == len(dampings) - 1,
            ends_if_swinging=amount < dampings[-1],
        )
        attempts.append(attempt)
    return attempts


def _rounds_of(attempt: Attempt, items: DistinctItems, unit: float) -> Iterator[Progress]:
    """The rounds of one attempt, until it is time to try the next."""
    damping = attempt.damping
    preferences = scattered_preferences(len(items), attempt.tie_break)
    steps = steps_for(items.matrix, items.weights)
    history = []
    for evidence, choices in steps.messages(unit, preferences, damping):
        exemplars = [k for k, x in enumerate(evidence) if x > 0]
        history.append(Round(exemplars, choices))
        converged = has_converged(history, damping)
        yield Progress(exemplars, choices, evidence, converged, damping, attempt.is_restart)
        if attempt.ends_if_swinging and is_swinging(history, damping):
            return
        if not attempt.is_last and len(history) == round(MOST_ROUNDS / (1 - damping)):
            return


def is_swinging(history: list[Round], damping: float) -> bool:
    """Did the last round change more exemplars than it kept, although the early rounds are over?"""
    if len(history) <= EARLY_ROUNDS / (1 - damping):
        return False
    before = set(history[-2].exemplars)
    now = set(history[-1].exemplars)
    changed = len(before ^ now)  # those that are in only one of the two sets
    kept = len(before & now)
    return changed >= LEAST_CHANGES and changed > kept


def scattered_preferences(n: int, tie_break: float) -> list[float]:
    """A preference of about -1 for each of n items, no two of which are quite the same.

    The paper adds random noise. These differences look random, but are the same in every run.
    """
    preferences = []
    for k in range(n):
        scatter = (k * k * GOLDEN) % 1
        preferences.append(-(1 + tie_break * (1 + scatter)))
    return preferences
