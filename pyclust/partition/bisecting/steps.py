"""The one place where bisecting k-means picks its steps: on lists, or on the caller's arrays."""

from collections.abc import Sequence
from typing import Protocol

from ...lessons.bisecting_kmeans import Point, Split
from ...neighbors.inputs import on_arrays
from ...neighbors.space import Space
from .lists import ListSteps


class Steps(Protocol):
    """Everything that bisecting k-means does to all the points of one space."""

    def distinct_rows(self) -> Space:
        """The distinct rows in sorted order, with their copies as weights."""

    def divide(self, labels: Sequence[int], split: Split) -> Sequence[int]:
        """The labels after a split."""

    def members(self, labels: Sequence[int], j: int) -> Space:
        """The points of cluster j, with their weights. The rows must be in sorted order."""

    def root_sse(self, center: Point) -> float:
        """The square root of the SSE of all the points, about their mean, which is given.

        In units of 1e-200 the SSE itself would be 0.
        """


def steps_for(space: Space) -> Steps:
    """The steps on arrays if the caller passed xp=, and otherwise on lists."""
    if on_arrays(space):
        from .arrays import ArraySteps  # imported here, so that a call on lists loads no array code

        return ArraySteps(space)
    return ListSteps(space)
