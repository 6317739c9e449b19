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
from typing import NamedTuple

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
        """From the library's own merges of sorted items, which need no checks.

        rows[i] is the caller's number for item i.
        """
        n = len(rows)
        nodes = [*rows, *range(n, 2 * n)]  # only the leaves get other numbers
        renumbered = []
        for a, b, height, size in merges:
            left, right = nodes[a], nodes[b]
            if left > right:
                left, right = right, left
            renumbered.append(Merge(left, right, float(height), size))
        tree = cls([])
        tree.merges.extend(renumbered)
        return tree

    def __len__(self) -> int:
        return len(self.merges) + 1

    def cut(self, *, k: int | None = None, height: float | None = None) -> list[int]:
        """Labels for k clusters, or for the clusters that are whole at this height."""
        if k is not None and height is None:
            is_made = self._made_for(k)
        elif height is not None and k is None:
            is_made = self._made_at(height)
        else:
            raise InputError("cut takes either k or height")
        top = list(range(len(is_made)))  # for each node, the highest made node that holds it
        for node, merge in self._from_the_root():
            if is_made[node]:
                top[merge.left] = top[node]
                top[merge.right] = top[node]
        return renumber(top[: len(self)])

    def _made_for(self, k: int) -> list[bool]:
        """Whether each node has been made when k clusters are left. All but the last k - 1 have."""
        n = len(self)
        count = as_integer(k, "k")
        if count > n:
            raise InputError(f"k is {k}, but the tree has only {n} leaves")
        return [node < 2 * n - count for node in range(2 * n - 1)]

    def _made_at(self, height: float) -> list[bool]:
        """Whether each node has been made at this height.

        A merge can be lower than one of its children, so the children are checked too.
        """
        limit = as_amount(height, "height", zero=True, infinite=True)
        is_made = [True] * len(self)
        for merge in self.merges:
            is_made.append(merge.height <= limit and is_made[merge.left] and is_made[merge.right])
        return is_made

    def _from_the_root(self) -> Iterable[tuple[int, Merge]]:
        """Each merge with the node that it makes, last first. So parents come before children."""
        return reversed(list(enumerate(self.merges, start=len(self))))

    @property
    def order(self) -> list[int]:
        """The leaves from left to right, in which order no branches cross."""
        spans = self.spans()
        return sorted(range(len(self)), key=lambda leaf: spans[leaf])

    def spans(self) -> list[tuple[int, int]]:
        """For each node, the start and stop of the slice of `order` that holds its leaves."""
        n = len(self)
        sizes = [1] * n + [merge.size for merge in self.merges]
        spans = [(0, n)] * (2 * n - 1)
        for node, merge in self._from_the_root():
            start, stop = spans[node]
            middle = start + sizes[merge.left]
            spans[merge.left] = (start, middle)
            spans[merge.right] = (middle, stop)
        return spans

    def cophenetic(self) -> DistanceMatrix:
        """The distances that the tree implies: the height at which two items first meet."""
        n = len(self)
        spans = self.spans()
        places = [start for start, _ in spans[:n]]  # of each item in `order`
        parents = {}
        for node, merge in self._from_the_root():
            parents[merge.left] = node
            parents[merge.right] = node

        def to_earlier_items(item: int) -> list[float]:
            heights = array("d", [0.0]) * n  # by place
            node = item
            while node in parents:
                # At each merge on the way up, the item meets all the leaves of the other side.
                merge = self.merges[parents[node] - n]
                other_side = merge.right if node == merge.left else merge.left
                start, stop = spans[other_side]
                heights[start:stop] = array("d", [merge.height]) * (stop - start)
                node = parents[node]
            return [heights[place] for place in places[:item]]

        return DistanceMatrix.from_lower(n, map(to_earlier_items, range(n)))

    def newick(self, names: Iterable[object] | None = None) -> str:
        """The tree in Newick format, as R's ape writes it.

        Each node stands at half its height, so the path between two leaves is as long as their
        cophenetic distance. Where a merge is lower than its child, that branch is negative.
        """
        n = len(self)
        leaves = [_quoted(name) for name in self.leaf_names(names)]
        heights = [0.0] * n + [merge.height for merge in self.merges]
        root = 2 * n - 2
        written = []
        waiting: list[int | str] = [";", root]  # a stack of nodes and text, with the next one last
        while waiting:
            part = waiting.pop()
            if isinstance(part, str):
                written.append(part)
            elif part < n:
                written.append(leaves[part])
            else:
                left, right, height, _ = self.merges[part - n]
                left_branch = (height - heights[left]) / 2
                right_branch = (height - heights[right]) / 2
                parts: list[int | str] = ["(", left, f":{left_branch},", right, f":{right_branch})"]
                waiting += reversed(parts)
        return "".join(written)

    def leaf_names(self, names: Iterable[object] | None) -> list[str]:
        """One name for each leaf: by default, its row."""
        given = range(len(self)) if names is None else as_column(names, "names")
        if len(given) != len(self):
            raise InputError(f"names has {len(given)} values, but the tree has {len(self)} leaves")
        return [str(name) for name in given]


def as_tree(tree: object) -> Tree:
    """The argument, if it is a Tree."""
    if not isinstance(tree, Tree):
        raise InputError("tree must be a Tree: the result of agnes or diana, or Tree(merges)")
    return tree


def _quoted(name: str) -> str:
    """Newick reads _ as a space, and brackets and punctuation as structure, unless quoted."""
    if re.fullmatch(r"[A-Za-z0-9.-]+", name):
        return name
    escaped = name.replace("'", "''")
    return f"'{escaped}'"


def _checked(merges: Iterable[Sequence[float]]) -> list[Merge]:
    """The rows as merges, if they make one tree. A tree of one leaf has no rows."""
    if isinstance(merges, Sized) and len(merges) == 0:
        return []
    rows = as_rows(merges, "merges")
    n = len(rows) + 1
    sizes = dict.fromkeys(range(n), 1)  # of the nodes that exist and are not yet merged
    checked = []
    for i, row in enumerate(rows):
        if len(row) != 4 or not all(map(_is_amount, row)):
            raise InputError(f"merges[{i}] must be (left, right, height, size), none negative")
        left, right, height, size = row
        if left == right or left not in sizes or right not in sizes:
            raise InputError(f"merges[{i}] must join two nodes that exist and are not yet merged")
        true_size = sizes.pop(left) + sizes.pop(right)
        if size != true_size:
            raise InputError(f"merges[{i}] holds {true_size} items, not {size}")
        sizes[n + i] = true_size
        checked.append(Merge(int(left), int(right), float(height), int(size)))
    return checked


def _is_amount(value: object) -> bool:
    """Is it a finite number, 0 or more? int and float are named because Real is slow to check."""
    return isinstance(value, (int, float, Real)) and 0 <= float(value) < inf
