"""Finding room for the linked components, within the limits on the clusters' sizes.

A component cannot be split, so this is bin packing, which is NP-hard. The search places the
components one at a time, each in the first cluster on its list of choices where it has no conflict
and where the remaining rows might still fit. At a dead end it backtracks.

Below, both components prefer cluster 0, which has room for only the first.

>>> packing = Packing(Sizes(4, 2, 2, 2), [[0, 1], [2], [3]], [set(), set(), set()])
>>> packing.search({0: [0, 1], 1: [0, 1]}, patience=100)
{0: 0, 1: 1}
"""

from collections.abc import Iterator, Sequence
from math import gcd

from ...core.errors import InputError
from .coloring import Graph
from .sizes import Sizes


class Packing:
    """One search. A row whose component is not placed by it is free: it can go anywhere."""

    def __init__(self, sizes: Sizes, components: Sequence[Sequence[int]], conflicts: Graph) -> None:
        self.sizes = sizes
        self.components = components
        self.conflicts = conflicts
        self.placed: dict[int, int] = {}  # the cluster of each component that has one so far
        self.loads = [0] * sizes.k  # how many rows those give to each cluster

    def search(self, choices: dict[int, list[int]], patience: int) -> dict[int, int]:
        """A cluster for each component in `choices`, or an InputError.

        The components are placed in the order of `choices`, and each tries the clusters in the
        order of its list. The search gives up if it must backtrack more than `patience` times.
        """
        order = list(choices)
        lengths = [len(self.components[c]) for c in order]
        free = self.sizes.n - sum(lengths)
        smallest = min(lengths)
        divisors = _divisors_of_the_rest(lengths)

        def possible_clusters(position: int) -> Iterator[int]:
            c = order[position]
            taken = {self.placed.get(other) for other in self.conflicts[c]}
            for j in choices[c]:
                if j not in taken:
                    loads = self.loads.copy()
                    loads[j] += lengths[position]
                    if self._may_fit(loads, free, divisors[position], smallest):
                        yield j

        untried: list[Iterator[int]] = []  # for each component reached, the clusters left to try
        backtracks = 0
        while len(self.placed) < len(order):
            untried.append(possible_clusters(len(self.placed)))
            cluster = next(untried[-1], None)
            while cluster is None:  # a dead end: go back to the component before
                backtracks += 1
                if not self.placed or backtracks > patience:
                    raise self._refusal(is_proof=not self.placed)
                untried.pop()
                self._remove_last()
                cluster = next(untried[-1], None)
            self._place(order[len(self.placed)], cluster)
        return self.placed

    def _place(self, c: int, cluster: int) -> None:
        self.placed[c] = cluster
        self.loads[cluster] += len(self.components[c])

    def _remove_last(self) -> None:
        c, cluster = self.placed.popitem()
        self.loads[cluster] -= len(self.components[c])

    def _may_fit(self, loads: list[int], free: int, divisor: int, smallest: int) -> bool:
        """False if the remaining rows certainly cannot bring these loads within the limits.

        All but `free` of those rows come in components. The length of each of these is a multiple
        of `divisor`, and is at least `smallest`.
        """
        n, _, least, most = self.sizes
        needed = 0  # the rows that the clusters lack for their least size
        needed_from_free = 0  # those of them that the components cannot supply
        room_for_components = 0
        for load in loads:
            room = most - load
            if room < 0:
                return False
            usable = room - room % divisor if room >= smallest else 0
            room_for_components += usable
            if load < least:
                needed += least - load
                needed_from_free += max(0, least - load - usable)
        remaining = n - sum(loads)
        return needed_from_free <= free and needed <= remaining <= room_for_components + free

    def _refusal(self, is_proof: bool) -> InputError:
        _, k, least, most = self.sizes
        verdict = "there is no assignment" if is_proof else "the search found no assignment"
        return InputError(
            f"{verdict} to {k} clusters of {least:,} to {most:,} rows that keeps "
            "every link: widen min_size and max_size, or leave out some links"
        )


def _divisors_of_the_rest(lengths: list[int]) -> list[int]:
    """For each position, the greatest common divisor of the lengths after it. The last gets 1.

    >>> _divisors_of_the_rest([5, 3, 4, 2])
    [1, 2, 2, 1]
    """
    divisors = [1] * len(lengths)
    common = 0
    for position in reversed(range(len(lengths) - 1)):
        common = gcd(common, lengths[position + 1])
        divisors[position] = common
    return divisors
