"""Deciding how large a case a function has time for, if the caller has given `seconds`.

The large cases of a family come in order of size, and we call that list of sizes a ladder. A call
in Python cannot be stopped once it has begun. So before each case we predict its time, from how
the time has grown so far. Until that is known, we assume that it grows as the cube of the size.

>>> ladder = Ladder(seconds=5)
>>> for size, seconds in (2, 0.3), (2, 0.001), (100, 0.01):
...     ladder.note_small(size, seconds)
>>> ladder.allows("long chain", 400), ladder.allows("many rows", 1600), ladder.left
(True, False, {'many rows': 1600})
"""

from math import log
from typing import NamedTuple

# We predict that the time grows as a power of the size, and keep that power within these limits.
# Two timings can be noisy. A power that is too low starts a call that takes far too long, and one
# that is too high keeps a quick function from the larger cases.
LOWEST_POWER = 1.5
HIGHEST_POWER = 3

SHORTEST_SECONDS = 1e-6  # a clock may measure 0, and we divide by the times


class Timing(NamedTuple):
    """How long one call took. Timings sort by size."""

    size: int
    seconds: float


class Ladder:
    """The times of the calls so far, and the time that remains for large cases."""

    def __init__(self, seconds: float) -> None:
        self.remaining_seconds = seconds
        self.small_timings: list[Timing] = []
        self.large_timings: dict[str, list[Timing]] = {}  # by family
        self.left: dict[str, int] = {}  # each family's first size that there was no time for

    def note_small(self, size: int, seconds: float) -> None:
        """Record the time of a small case, which does not count against the limit."""
        self.small_timings.append(Timing(size, max(seconds, SHORTEST_SECONDS)))

    def note_large(self, family: str, size: int, seconds: float) -> None:
        """Record the time of a large case."""
        timings = self.large_timings.setdefault(family, [])
        timings.append(Timing(size, max(seconds, SHORTEST_SECONDS)))
        self.remaining_seconds -= seconds

    def allows(self, family: str, size: int) -> bool:
        """Is there time for this case? No one case may take more than half of what remains."""
        if family in self.left:
            return False
        if 2 * self._predicted_seconds(family, size) > self.remaining_seconds:
            self.stop(family, size)
            return False
        return True

    def stop(self, family: str, size: int) -> None:
        """Allow no more cases of this family, from this size on."""
        self.left[family] = size

    def _predicted_seconds(self, family: str, size: int) -> float:
        if family not in self.large_timings:
            return self._predicted_from_small_cases(size)
        timings = self.large_timings[family]
        largest = max(timings)
        growth: float = (size / largest.size) ** _power_of_growth(timings)
        return largest.seconds * growth

    def _predicted_from_small_cases(self, size: int) -> float:
        """The quickest call shows what every call costs. Only the rest grows with the size."""
        timings = self.small_timings[1:]  # the first call may include the time to start up
        if not timings:
            return 0.0
        fixed_cost = min(timing.seconds for timing in timings)
        largest_size = max(timings).size
        at_largest = min(timing.seconds for timing in timings if timing.size == largest_size)
        growth = (size / largest_size) ** HIGHEST_POWER
        return fixed_cost + (at_largest - fixed_cost) * growth


def _power_of_growth(timings: list[Timing]) -> float:
    """The p for which the time grows as size^p, between the largest case and one of half its size.

    Cases that are closer in size than that would tell us mostly about the noise in the timings.
    """
    largest = max(timings)
    much_smaller = [timing for timing in timings if 2 * timing.size <= largest.size]
    if not much_smaller:
        return HIGHEST_POWER
    earlier = max(much_smaller)
    power = log(largest.seconds / earlier.seconds) / log(largest.size / earlier.size)
    return min(max(power, LOWEST_POWER), HIGHEST_POWER)
