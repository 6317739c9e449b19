"""Which splinter groups may leave a cluster in DIANA?

A group starts with an item whose mean distance to the others is largest. Then the item with the
largest gain follows, for as long as that gain is positive:

    gain = (mean distance to the others who stay) - (mean distance to the group)

We search through every way of breaking the ties. A gain of nearly 0 may count as positive or not.
Of the points 0, 1 and 2, either end may start a group, and the middle may follow or stay:

>>> splinter = Splinter([[0, 1, 2], [1, 0, 1], [2, 1, 0]], [0, 1, 2], tolerance=0)
>>> sorted(map(sorted, splinter.groups()))
[[0], [0, 1], [1, 2], [2]]
"""

from collections.abc import Iterator

from ..core.errors import InputError
from .forests import Number

Square = list[list[Number]]
MOST_STEPS = 2_000_000  # that ties may add to the search for one split


class TooManyTies(InputError):
    """The ways of breaking ties can be exponentially many."""


def diameter_of(d: Square, cluster: list[int]) -> Number:
    return max(max(map(d[i].__getitem__, cluster)) for i in cluster)


class Splinter:
    """The splinter groups of one cluster. Gains that differ by at most `tolerance` tie."""

    def __init__(self, d: Square, cluster: list[int], tolerance: Number) -> None:
        self.d, self.cluster = d, cluster
        self.tolerance = type(d[0][0])(tolerance)  # a decimal or a float, as the distances are
        self.totals = {i: sum(map(d[i].__getitem__, cluster)) for i in cluster}

    def groups(self, within: set[int] | None = None) -> Iterator[set[int]]:
        """Every legal group. With `within`, enough of its subsets to show whether it is one."""
        size, seen = len(self.cluster), set[frozenset[int]]()
        stack = [(frozenset[int](), {i: self.d[i][i] for i in self.cluster}, -1)]  # all 0
        while stack:
            group, to_group, last = stack.pop()
            if group:  # bring up to date each remaining item's summed distance to the group
                row = self.d[last]
                to_group = {i: part + row[i] for i, part in to_group.items() if i != last}
            may_stop, movers = self._choices(to_group, len(group))
            if may_stop:
                yield set(group)
            if within is not None:
                movers = self._one_of_each_kind([i for i in movers if i in within])
            for i in movers:
                if (larger := group | {i}) not in seen:
                    seen.add(larger)
                    stack.append((larger, to_group, i))
            if len(seen) > 4 * size + MOST_STEPS // size:
                raise TooManyTies(f"a cluster of {size} items has too many ties to judge its split")

    def _choices(self, to_group: dict[int, Number], gone: int) -> tuple[bool, list[int]]:
        """Whether the group may stop here, and who may move next, with the largest gain last."""
        if not (others := len(to_group) - 1):
            return True, []
        totals, count = self.totals, gone or 1
        gains = [(totals[i] - part) / others - part / count for i, part in to_group.items()]
        least = max(*gains, 0) - self.tolerance
        tied = sorted([(gain, i) for gain, i in zip(gains, to_group) if gain >= least])
        return gone > 0 and max(gains) <= self.tolerance, [i for _, i in tied]

    def _one_of_each_kind(self, movers: list[int]) -> list[int]:
        """Of items that are equally far from every other, such as copies, any one will do."""
        kept: list[int] = []
        for i in movers:
            if not any(self._are_alike(i, j) for j in kept):
                kept.append(i)
        return kept

    def _are_alike(self, i: int, j: int) -> bool:
        return all(self.d[i][c] == self.d[j][c] or c in (i, j) for c in self.cluster)
