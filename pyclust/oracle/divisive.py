"""Is this a legal tree for DIANA?

Read from the last merge to the first, the tree is a list of splits. Each must split a cluster of
the largest diameter, with that diameter as its height, and one half must be a splinter group.

>>> print(check_diana([[0], [2], [7]], [(1, 2, 5, 2), (0, 3, 7, 3)]).reason)
merge 1 parts 0 from 3, but the splinter group takes point 2 (of 3) and leaves point 1 (also of 3)

A half may be as wide as the whole, and is then split at the same height. The dendrogram shows one
fork with three or more branches, and R writes that as merges in an order of its own. So we ask of
such a fork only that some legal splits, all at its height, lead to its branches.
"""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from ..core.checks import Points
from ..dissimilarity.metrics import Metric
from ..neighbors.inputs import Data
from .exact_space import ExactSpace
from .precision import ZERO, as_precision
from .splinters import Splinter, Square, TooManyTies, diameter_of
from .trees import Slack, read_merges
from .verdict import Illegal, Verdict, shown, verdict_of

MOST_TRIES = 500  # splits, in the search for those that lead to one fork's branches


def check_diana(
    data: Data,
    merges: Points,
    *,
    metric: Metric = "euclidean",
    rtol: float = 1e-9,
    precision: str = "float64",
) -> Verdict:
    """Was each split the splinter of a widest cluster? `merges` is a SciPy linkage matrix."""
    space = ExactSpace(data, metric, all_pairs=True)
    slack = Slack(as_precision(precision, rtol), space.name, [])
    return verdict_of(lambda: verify_diana(merges, space.matrix(), slack))


def verify_diana(merges: Any, d: Square, slack: Slack) -> None:
    """Raise Illegal unless the merges, in reverse, are legal splits for the distances d."""
    tree = Splits(merges, d, slack)
    top_of = {node: top for top, fork in tree.forks.items() for node in fork}
    most, widest = ZERO, 0
    for i, node in enumerate(tree.halves):
        diameter = tree.diameters[top_of[node]]
        if node in tree.forks and (reason := tree.fault_in_height(node)):
            raise Illegal(reason)
        if most - diameter > slack.in_distance(most):
            wider = f"merge {widest} before it has one of {shown(most)}"
            raise Illegal(f"merge {i} has a diameter of {shown(diameter)}, but {wider}")
        most, widest = max((most, widest), (diameter, i))
    for fork in tree.forks.values():
        faults = (tree.fault_in_height(node) or tree.fault_in_split(node) for node in fork)
        if (reason := next(filter(None, faults), "")) and not tree.has_other_splits(fork):
            raise Illegal(reason)


def splinter_of(d: Square, cluster: list[int], diameter: Decimal, slack: Slack) -> Splinter:
    """A gain is the difference of two mean distances, and neither is above the diameter."""
    return Splinter(d, cluster, 2 * slack.in_distance(diameter))


class Splits:
    """A tree, by node. A fork lists a top node, and those that hang from it at the same height."""

    def __init__(self, merges: Any, d: Square, slack: Slack) -> None:
        self.d, self.slack, n = d, slack, len(d)
        self.items, self.diameters = [[i] for i in range(n)], [ZERO] * n
        self.halves, self.heights = dict[int, tuple[int, int]](), dict[int, Decimal]()
        self.forks: dict[int, list[int]] = {}
        for node, (a, b, height) in enumerate(read_merges(merges, n), n):
            across = max(max(map(d[i].__getitem__, self.items[b])) for i in self.items[a])
            self.items.append(self.items[a] + self.items[b])
            self.diameters.append(max(self.diameters[a], self.diameters[b], Decimal(across)))
            self.halves[node], self.heights[node], self.forks[node] = (a, b), height, [node]
            for half in a, b:
                self.forks[node] += self.forks.pop(half) if self.heights.get(half) == height else []

    def fault_in_height(self, node: int) -> str:
        diameter, height = self.diameters[node], self.heights[node]
        if abs(height - diameter) <= self.slack.in_distance(diameter):
            return ""
        has = f"merge {node - len(self.d)} has a diameter of {shown(diameter)}"
        return f"{has}, but its height is {shown(height)}"

    def fault_in_split(self, node: int) -> str:
        """Nothing if either half is a legal group. Otherwise, how one legal group differs."""
        if not (diameter := self.diameters[node]):  # copies may be split in any way
            return ""
        splinter = splinter_of(self.d, sorted(self.items[node]), diameter, self.slack)
        group, halves = next(splinter.groups()), {a: set(self.items[a]) for a in self.halves[node]}
        a, b = sorted(halves, key=lambda a: -len(halves[a] & group) / len(halves[a]))
        if group in halves.values() or any(halves[c] in splinter.groups(halves[c]) for c in (a, b)):
            return ""
        parts = f"merge {node - len(self.d)} parts {min(a, b)} from {max(a, b)}"
        takes = f"{parts}, but the splinter group takes point {min(group & halves[a])} (of {a})"
        if left := halves[a] - group:
            return f"{takes} and leaves point {min(left)} (also of {a})"
        return f"{takes} and point {min(group & halves[b])} (of {b}) too"

    def has_other_splits(self, fork: list[int]) -> bool:
        branches = [set(self.items[a]) for node in fork for a in self.halves[node] if a not in fork]
        tries = iter(range(MOST_TRIES))
        return len(fork) > 1 and self._can_part(branches, self.diameters[fork[0]], tries)

    def _can_part(self, branches: list[set[int]], height: Decimal, tries: Iterator[int]) -> bool:
        """Can legal splits at this height part the branches from each other?"""
        if len(branches) == 1:
            return True
        if next(tries, None) is None:
            raise TooManyTies(f"there are too many ties at the height {shown(height)} to judge")
        cluster = sorted(i for branch in branches for i in branch)
        if height - Decimal(diameter_of(self.d, cluster)) > self.slack.in_distance(height):
            return False
        for group in splinter_of(self.d, cluster, height, self.slack).groups():
            gone = [branch for branch in branches if branch <= group]
            stay = [branch for branch in branches if not branch & group]
            if len(gone + stay) < len(branches):  # it would cut a branch
                continue
            if self._can_part(gone, height, tries) and self._can_part(stay, height, tries):
                return True
        return False
