"""The steps of bisecting k-means on arrays. Steps, in steps.py, says what each one does."""

from collections.abc import Sequence

from ...arrays.centers import Labels
from ...arrays.space import ArraySpace
from ...arrays.standard import Array
from ...lessons.bisecting_kmeans import Point, Split
from ..kmeans.array_merging import merged_on_arrays


class ArraySteps:
    """The labels and the points of each cluster stay in arrays, on the caller's device."""

    def __init__(self, space: ArraySpace) -> None:
        self.space = space

    def distinct_rows(self) -> ArraySpace:
        merged = merged_on_arrays(self.space)
        return _sorted_part(merged, merged.ranking)

    def divide(self, labels: Sequence[int], split: Split) -> Labels:
        space = self.space
        xp = space.xp
        before = Labels(xp, space.on_device(labels))
        is_inside = before.array == split.old
        if not xp.any(is_inside):  # In predict, no new point may have reached this cluster.
            return before
        inside = ArraySpace(space.rows(xp.nonzero(is_inside)[0]), xp, space.header)
        sides = inside.nearest(split.centers)  # 0 or 1
        new_labels = xp.take(space.integers([split.old, split.new]), sides.array)
        after = space.put(xp.asarray(before.array, copy=True), is_inside, new_labels)
        return Labels(xp, after)

    def members(self, labels: Sequence[int], j: int) -> ArraySpace:
        space = self.space
        (rows,) = space.xp.nonzero(space.on_device(labels) == j)
        return _sorted_part(space, rows)

    def root_sse(self, center: Point) -> float:
        space = self.space
        if space.n == 1:
            # One row cannot be split, so it must not be chosen even if its mean was rounded.
            return 0.0
        all_in_one = space.xp.zeros_like(space.count_to(space.n))
        return space.root_sse(Labels(space.xp, all_in_one), [center])


def _sorted_part(space: ArraySpace, rows: Array) -> ArraySpace:
    """These rows with their weights. They must be in sorted order."""
    xp = space.xp
    part = ArraySpace(space.rows(rows), xp, space.header)
    part.ranking = part.count_to(part.n)
    return part.weighted(None if space.row_weights is None else xp.take(space.row_weights, rows))
