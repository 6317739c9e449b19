"""The steps of bisecting k-means on lists. Steps, in steps.py, says what each one does."""

from collections.abc import Sequence

from ...lessons.bisecting_kmeans import Point, Split, divide
from ...neighbors.space import Space
from ..kmeans.merging import merged_on_lists


class ListSteps:
    """The steps on the points of one space."""

    def __init__(self, space: Space) -> None:
        self.space = space

    def distinct_rows(self) -> Space:
        merged = merged_on_lists(self.space)
        in_order, order = merged.sorted()
        return in_order.weighted(order.arrange(merged.weights) if merged.weights else None)

    def divide(self, labels: Sequence[int], split: Split) -> list[int]:
        return divide(self.space.items, labels, split)

    def members(self, labels: Sequence[int], j: int) -> Space:
        space = self.space
        rows = [row for row, label in enumerate(labels) if label == j]
        weights = [space.weights[row] for row in rows] if space.weights else None
        return space.subset(rows).weighted(weights)

    def root_sse(self, center: Point) -> float:
        return self.space.root_sse([0] * len(self.space), [center])
