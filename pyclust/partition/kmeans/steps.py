"""The one place where k-means picks its steps: on lists, or on the caller's arrays."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from ...core.draws import Draws
from ...lessons.kmeans import Points
from ...neighbors.inputs import on_arrays
from ...neighbors.space import Space
from .breathing import Lloyd, Part, Solution
from .incremental import Batch, Cluster
from .lists import ListSteps
from .loop import Round, Rounds, lloyd


class BulkSteps(Protocol):
    """Everything that k-means does to all the points of one space."""

    def merged(self) -> Space:
        """The distinct rows, with their copies as weights. It may be this same space."""

    def for_one_run(self, k: int) -> Lloyd:
        """New steps for Lloyd's loop. They remember each round, so two runs cannot share them."""

    def draw_centers(self, k: int, draws: Draws, candidates: int, by_distance: bool) -> Points:
        """k distinct rows to start from, drawn in sorted-row order.

        With by_distance this is k-means++. Without it, a row's chance is just its weight, unless
        it is a centre already.
        """

    def sizes(self, labels: Sequence[int], k: int) -> list[float]:
        """The total weight of each cluster."""

    def sample(self, found: Solution, shares: list[float]) -> Space:
        """A weighted row for each random share, with the chances that search.py explains."""

    def row_drawer(self, found: Solution, by_size: bool) -> Callable[[list[float]], Points]:
        """A function that draws a row for each random share, with those same chances.

        Without by_size, the chances leave out the term for the size of the row's cluster.
        """

    def halves_after(self, pairs: list[Points], rounds: int) -> list[list[Part]]:
        """For each pair of centres, the two clusters that so many rounds of Lloyd's loop give."""

    def summarize(self, labels: Sequence[int], centers: Points) -> list[Cluster]:
        """Each cluster's total weight, and where its mean lies."""

    def take_batch(self, clusters: list[Cluster]) -> Batch:
        """Give each point to the nearest of these clusters. The order of the rows has no effect."""


def steps_for(space: Space) -> BulkSteps:
    """The steps on arrays if the caller passed xp=, and otherwise on lists."""
    if on_arrays(space):
        # These are imported here, so that a call on lists loads no array code.
        from .array_tiny import TinySteps, is_tiny
        from .arrays import ArraySteps

        return TinySteps(space) if is_tiny(space) else ArraySteps(space)
    return ListSteps(space)


def rounds_on(space: Space) -> Rounds:
    """Lloyd's loop on these points, as a function of the starting centres."""
    steps = steps_for(space)

    def rounds(centers: Points) -> Iterator[Round]:
        return lloyd(steps.for_one_run(len(centers)), centers)

    return rounds
