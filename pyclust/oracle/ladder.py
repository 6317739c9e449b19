"""How far up a ladder of sizes a function can go in the time that it has.

A call in Python cannot be stopped once it has begun. So before each step we foresee its time, from
how the time has grown so far. Until that is known, we assume that it grows as the cube of the size.

>>> ladder = Ladder(seconds=5)
>>> for size, seconds in (2, 0.3), (2, 0.001), (100, 0.01):
...     ladder.note("", size, seconds, passed=True)
>>> ladder.allows("long chain", 400), ladder.allows("many rows", 1600), ladder.left
(True, False, {'many rows': 1600})
"""

from math import log


class Ladder:
    """`reached` has each family's largest size that passed, and `left` the first not run."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self.reached, self.left = seconds, dict[str, int](), dict[str, int]()
        self.times: dict[str, list[tuple[int, float]]] = {}  # by family; under "", the small cases

    def note(self, family: str, size: int, seconds: float, passed: bool) -> None:
        self.times.setdefault(family, []).append((size, max(seconds, 1e-6)))
        if family:
            self.seconds -= seconds
            self.reached |= {family: size} if passed else {}

    def allows(self, family: str, size: int) -> bool:
        """Is there time for this case? No one case may take more than half of what is left."""
        if family not in self.left and 2 * self._foreseen(family, size) > self.seconds:
            self.stop(family, size)
        return family not in self.left

    def stop(self, family: str, size: int) -> None:
        self.left[family] = size

    def _foreseen(self, family: str, size: int) -> float:
        if not (times := self.times.get(family)):
            return self._foreseen_from_small_cases(size)
        last, seconds = max(times)
        power = 3.0
        if smaller := [time for time in times if 2 * time[0] <= last]:
            before, earlier = max(smaller)
            power = min(max(log(seconds / earlier) / log(last / before), 1.5), power)
        return float(seconds * (size / last) ** power)

    def _foreseen_from_small_cases(self, size: int) -> float:
        """The first call may include a start-up, and the quickest shows what every call costs."""
        times = self.times.get("", [])[1:] or [(size, 0.0)]
        largest, fixed = max(times)[0], min(seconds for _, seconds in times)
        own = min(seconds for rows, seconds in times if rows == largest) - fixed
        return fixed + own * (size / largest) ** 3
