"""Which rows are connected, when the links come as arrays.

A component is named after its lowest row, and a row's label is the name of its component. In each
round, every component that is linked to a lower one points to the lowest of those. Following the
pointers to their ends then gives the new names. Links inside a component are dropped, and the
rounds go on until none is left.

Cost: a sort of the links in each round. There are seldom more than five rounds.
Source: Shiloach and Vishkin, "An O(log n) parallel connectivity algorithm" (1982), for the two
steps, which are known as hooking and pointer jumping.
"""

from .points import ArrayPoints
from .standard import Array


def connected(space: ArrayPoints, labels: Array, left: Array, right: Array) -> Array:
    """The new labels, after each row left[i] has been linked to the row right[i]."""
    xp = space.xp
    while True:
        left = xp.take(labels, left)
        right = xp.take(labels, right)
        is_needed = left != right
        left = left[is_needed]
        right = right[is_needed]
        if left.shape[0] == 0:
            return labels
        pointers = _to_lowest(space, xp.maximum(left, right), xp.minimum(left, right))
        labels = xp.take(_ends_of(space, pointers), labels)


def _to_lowest(space: ArrayPoints, higher: Array, lower: Array) -> Array:
    """For each row, the lowest that it is linked to, or itself if there is no lower one."""
    xp = space.xp
    n = space.n
    rows = space.count_to(n)
    # One whole number holds both ends of a link, so one sort orders them by both. A link from each
    # row to itself is added, so that every row has one.
    keys = xp.sort(xp.concat([higher * n + lower, rows * n + rows]), stable=False)
    return xp.take(keys, xp.searchsorted(keys, rows * n)) - rows * n


def _ends_of(space: ArrayPoints, pointers: Array) -> Array:
    """Where the pointers lead from each row. Each step doubles the distance that is covered."""
    while True:
        farther = space.xp.take(pointers, pointers)
        if space.xp.all(farther == pointers):
            return pointers
        pointers = farther
