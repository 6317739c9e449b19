"""The tree of a hierarchical clustering: a dendrogram.

The n items are nodes 0 to n - 1. Merge i joins two nodes at some height, and makes node n + i.
Stopping after n - k merges leaves k clusters.

>>> tree = Tree([(0, 1, 2.0, 2), (2, 3, 5.0, 3)])
>>> tree.cut(k=2), tree.cut(height=1.9), tree.newick("abc")
([0, 0, 1], [0, 1, 2], '(c:2.5,(a:1.0,b:1.0):1.5);')

A tree can be as deep as it has leaves, so nothing here recurses.

Conventions: the merges are SciPy's rows, which its dendrogram() accepts. A cut at a merge's exact
height makes that merge.
"""

import re
from array import array
from collections.abc import Iterable, Sequence, Sized
from dataclasses import dataclass
from math import inf
from numbers import Real
from typing import Any, NamedTuple

from ..core.checks import as_column, as_rows
from ..core.errors import InputError
from ..core.labels import renumber
from ..core.options import as_amount, as_integer
from ..core.results import Result
from ..dissimilarity.matrix import DistanceMatrix


class Merge(NamedTuple):
    """Two nodes, the height at which they join, and the number of items under them."""

    left: int
    right: int
    height: float
    size: int


@dataclass(frozen=True, init=False, repr=False)
class Tree(Result):
    """A hierarchy, made from rows of (left, right, height, size)."""

    merges: list[Merge]

    def __init__(self, merges: Iterable[Sequence[float]]) -> None:
        object.__setattr__(self, "merges", _checked(merges))

    @classmethod
    def of(cls, merges: Iterable[tuple[int, int, float, int]], rows: Sequence[int]) -> "Tree":
        """From the merges of sorted items. rows[i] is the caller's number for item i."""
        nodes = [*rows, *range(len(rows), 2 * len(rows))]
        return cls([(*sorted([nodes[a], nodes[b]]), height, size) for a, b, height, size in merges])

    def __len__(self) -> int:
        return len(self.merges) + 1

    def cut(self, *, k: int | None = None, height: float | None = None) -> list[int]:
        """Labels for k clusters, or for the clusters that are whole at this height."""
        n = len(self)
        if (k is None) == (height is None):
            raise InputError("cut takes either k or height")
        if k is not None and as_integer(k, "k") > n:
            raise InputError(f"k is {k}, but the tree has only {n} leaves")
        made = [True] * n
        limit = 0.0 if height is None else as_amount(height, "height", zero=True, infinite=True)
        for i, merge in enumerate(self.merges):
            low_enough = merge.height <= limit and made[merge.left] and made[merge.right]
            made.append(low_enough if k is None else i < n - k)
        owner = list(range(len(made)))
        for node, merge in reversed(list(enumerate(self.merges, n))):
            if made[node]:
                owner[merge.left] = owner[merge.right] = owner[node]
        return renumber(owner[:n])

    @property
    def order(self) -> list[int]:
        """The leaves from left to right, in which order no branches cross."""
        starts = [start for start, _ in self.spans()]
        return sorted(range(len(self)), key=starts.__getitem__)

    def spans(self) -> list[tuple[int, int]]:
        """For each node, the slice of `order` that holds its leaves."""
        n = len(self)
        spans = [(0, n)] * (2 * n - 1)
        for node, merge in reversed(list(enumerate(self.merges, n))):
            start, stop = spans[node]
            middle = start + (1 if merge.left < n else self.merges[merge.left - n].size)
            spans[merge.left], spans[merge.right] = (start, middle), (middle, stop)
        return spans

    def cophenetic(self) -> DistanceMatrix:
        """The distances that the tree implies: the height at which two items first meet."""
        spans, n = self.spans(), len(self)
        above = {child: (n + i, m) for i, m in enumerate(self.merges) for child in m[:2]}
        places = [start for start, _ in spans[:n]]

        def row(item: int) -> list[float]:
            heights, node = array("d", [0.0]) * n, item
            while node in above:  # each merge on the way up brings in the other side's leaves
                parent, merge = above[node]
                start, stop = spans[merge.left + merge.right - node]
                heights[start:stop], node = array("d", [merge.height]) * (stop - start), parent
            return [heights[place] for place in places[:item]]

        return DistanceMatrix.from_lower(n, map(row, range(n)))

    def newick(self, names: Iterable[object] | None = None) -> str:
        """The tree in Newick format, as R's ape writes it.

        Each node stands at half its height, so the path between two leaves is as long as their
        cophenetic distance. Where a merge is lower than its child, that branch is negative.
        """
        n = len(self)
        leaves = list(map(_quoted, self.leaf_names(names)))
        heights = [0.0] * n + [merge.height for merge in self.merges]
        parts: list[str] = []
        waiting: list[int | str] = [";", 2 * n - 2]  # nodes to write, and text to put after them
        while waiting:
            if isinstance(node := waiting.pop(), str) or node < n:
                parts.append(node if isinstance(node, str) else leaves[node])
                continue
            left, right, top, _ = self.merges[node - n]
            to_left, to_right = (top - heights[left]) / 2, (top - heights[right]) / 2
            waiting += [f":{to_right!r})", right, f":{to_left!r},", left, "("]
        return "".join(parts)

    def leaf_names(self, names: Iterable[object] | None) -> list[str]:
        """One name for each leaf: by default, its row."""
        given = range(len(self)) if names is None else as_column(names, "names")
        if len(given) != len(self):
            raise InputError(f"names has {len(given)} values, but the tree has {len(self)} leaves")
        return list(map(str, given))


def as_tree(tree: Any) -> Tree:
    """The argument, if it is a Tree."""
    if not isinstance(tree, Tree):
        raise InputError("tree must be a Tree: the result of agnes or diana, or Tree(merges)")
    return tree


def _quoted(name: str) -> str:
    """Newick reads _ as a space, and brackets and punctuation as structure, unless quoted."""
    return name if re.fullmatch(r"[A-Za-z0-9.-]+", name) else "'" + name.replace("'", "''") + "'"


def _checked(merges: Any) -> list[Merge]:
    rows = [] if isinstance(merges, Sized) and not len(merges) else as_rows(merges, "merges")
    sizes, checked = dict.fromkeys(range(len(rows) + 1), 1), list[Merge]()
    for node, row in enumerate(rows, len(rows) + 1):
        where = f"merges[{len(checked)}]"
        in_range = (isinstance(x, (int, float, Real)) and 0 <= float(x) < inf for x in row)
        if len(row) != 4 or not all(in_range):
            raise InputError(f"{where} must be (left, right, height, size), none negative")
        left, right, height, size = row
        if left == right or left not in sizes or right not in sizes:
            raise InputError(f"{where} must join two nodes that exist and are not yet merged")
        sizes[node] = sizes.pop(left) + sizes.pop(right)
        if size != sizes[node]:
            raise InputError(f"{where} holds {sizes[node]} items, not {size}")
        checked.append(Merge(int(left), int(right), float(height), int(size)))
    return checked
