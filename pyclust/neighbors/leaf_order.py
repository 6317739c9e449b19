"""A space whose rows are numbered as they lie in its k-d tree, from the first leaf to the last.

Neighbours then have near numbers, and what is kept about them lies together in memory. On 100,000
rows that saves a quarter of the time of HDBSCAN, which would go in waiting for memory.

>>> from .inputs import as_space
>>> space = InLeafOrder(as_space([[x * 7 % 100] for x in range(100)], "euclidean"))
>>> space.items[:3], space.old_rows[:3]
([(0.0,), (1.0,), (2.0,)], [0, 43, 86])
"""

from collections.abc import Iterator
from math import dist

from .kdtree import KDTree
from .nearest import in_kd_tree
from .search import Found
from .space import Space


class InLeafOrder(Space):
    """`old_rows` has each row's number in the given space. `tree` serves every search."""

    def __init__(self, space: Space) -> None:
        self.tree = tree = KDTree(space.items, space.measure)
        self.old_rows, starts = [0] * len(space), [0] * len(tree.rows)
        for node, children in enumerate(tree.children):
            start, rows = starts[node], tree.rows[node]
            tree.rows[node] = range(start, start + len(rows))
            if children:
                left, right = children
                starts[left], starts[right] = start, start + len(tree.rows[left])
            else:
                self.old_rows[start : start + len(rows)] = rows
                tree.rows[node] = list(tree.rows[node])  # which is quicker to go through
        tree.leaves.sort(key=starts.__getitem__)
        tree.points = [tuple([x * 1.0 for x in tree.points[row]]) for row in self.old_rows]  # anew
        is_mapped = space.measure.formula is not dist
        tree.items = [tree.items[row] for row in self.old_rows] if is_mapped else tree.points
        super().__init__(tree.items, space.measure, space.header)

    def _k_nearest(self, k: int) -> Iterator[tuple[int, Found]]:
        return in_kd_tree(self.tree, k)
