"""Is this a legal tree for DIANA?

Read from the last merge to the first, the tree is a list of splits. Each must split a cluster of
the largest diameter, with that diameter as its height, and one half must be a splinter group. Such
a group starts with an item whose mean distance to the others is largest. Then the item with the
largest gain follows, for as long as that gain is positive:

    gain = (mean distance to the others who stay) - (mean distance to the group)

The tree does not say which half left, nor in what order. So we search through every way of breaking
the ties for one that ends in either half. A gain of nearly 0 may count as positive or not.

>>> print(check_diana([[0], [2], [7]], [(1, 2, 5, 2), (0, 3, 7, 3)]).reason)
merge 1 parts 0 from 3, but the splinter group takes point 2 (of 3) and leaves point 1 (also of 3)
"""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from ..core.checks import Points
from ..core.errors import InputError
from ..dissimilarity.metrics import Metric
from ..neighbors.inputs import Data
from .exact_space import ExactSpace
from .forests import Number
from .precision import as_precision
from .trees import Slack, read_merges
from .verdict import Illegal, Verdict, shown, verdict_of

Square = list[list[Number]]
MOST_STEPS = 2_000_000  # that ties may add to the search for one split


class TooManyTies(InputError):
    """The ways of breaking ties can be exponentially many."""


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
    n, rows = len(d), read_merges(merges, len(d))
    items, diameters, widest = [[i] for i in range(n)], [d[0][0]] * n, 0
    for i, (a, b, height) in enumerate(rows):
        across = max(max(map(d[x].__getitem__, items[b])) for x in items[a])
        items.append(items[a] + items[b])
        diameters.append(max(diameters[a], diameters[b], across))
        diameter, most = Decimal(diameters[-1]), Decimal(diameters[widest])
        makes = f"merge {i} makes a cluster of diameter {shown(diameter)}"
        if abs(height - diameter) > slack.in_distance(diameter):
            raise Illegal(f"{makes}, but its height is {shown(height)}")
        if most - diameter > slack.in_distance(most):
            raise Illegal(f"{makes}, but merge {widest - n} made a wider one, of {shown(most)}")
        widest = n + i if diameter > most else widest
    for i, (a, b, _) in reversed(list(enumerate(rows))):
        if diameters[n + i]:  # copies may be split in any way
            splinter = Splinter(d, sorted(items[n + i]), diameters[n + i], slack)
            if reason := _fault_in_split(splinter, {a: set(items[a]), b: set(items[b])}):
                raise Illegal(f"merge {i} parts {a} from {b}, but the splinter group {reason}")


def _fault_in_split(splinter: "Splinter", halves: dict[int, set[int]]) -> str:
    """Nothing if either half is legal. Otherwise, how one legal group differs from them."""
    group = next(splinter.groups())
    likeliest = sorted(halves.items(), key=lambda pair: -len(pair[1] & group) / len(pair[1]))
    if group in halves.values() or any(half in splinter.groups(half) for _, half in likeliest):
        return ""
    node, half = likeliest[0]
    takes = f"takes point {min(group & half)} (of {node})"
    if half - group:
        return f"{takes} and leaves point {min(half - group)} (also of {node})"
    return f"{takes} and point {min(group - half)} (of {sum(halves) - node}) too"


class Splinter:
    """The splinter groups of one cluster. Gains that differ by at most `tolerance` tie."""

    def __init__(self, d: Square, cluster: list[int], diameter: Number, slack: Slack) -> None:
        self.d, self.cluster = d, cluster
        self.tolerance = type(diameter)(2 * slack.in_distance(Decimal(diameter)))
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
