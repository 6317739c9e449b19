"""All the climbs of mean shift at once, and the clusters that they give.

The lesson makes one climb after another. Here every climber takes one step in each round. So the
weighted means can be worked out together, and climbers that have met share the work from then on.
"""

from collections.abc import Iterator, Sequence
from math import dist
from typing import NamedTuple

from ...lessons.mean_shift import LONGEST_CLIMB, Kernel, Point, Points, flat, merge, negligible_step
from ...neighbors.space import Space
from .lists import ListSteps
from .steps import steps_for


class Clusters(NamedTuple):
    """The label of each point, and the modes with the heaviest first."""

    labels: Sequence[int]
    modes: list[Point]


class Climbers:
    """Where each climber is. When two have met, the later one only follows the earlier."""

    def __init__(self, starts: Points) -> None:
        self.places = list(starts)  # A follower's place is not kept up to date.
        self.leaders = list(range(len(starts)))  # A climber that follows none is its own leader.
        self.moving: list[int] = []  # the leaders that may still move, in rising order
        self.move(dict(enumerate(starts)))

    def move(self, new_places: dict[int, Point]) -> None:
        """Move these climbers, which must come in rising order. All the others have stopped."""
        first_at: dict[Point, int] = {}
        for climber, place in new_places.items():
            self.places[climber] = place
            self.leaders[climber] = first_at.setdefault(place, climber)
        self.moving = list(first_at.values())

    def positions(self) -> list[Point]:
        """The place of every climber. Leaders come before their followers, so one pass will do."""
        positions = list(self.places)
        for climber, leader in enumerate(self.leaders):
            positions[climber] = positions[leader]
        return positions


class Ascent:
    """Climbs on the density that some points make, with the bandwidth h."""

    def __init__(self, space: Space, h: float, kernel: Kernel) -> None:
        self.space = space
        self.h = h
        self.kernel = kernel
        self.steps = steps_for(space, h, kernel)

    def rounds(self, starts: Points) -> Iterator[list[Point]]:
        """Yield the climbers' positions, at the start and after each round in which any moves."""
        for climbers in self._climb(starts):
            yield climbers.positions()

    def stops(self, starts: Points) -> list[Point]:
        """Where the climb from each start stops."""
        *_, climbers = self._climb(starts)
        return climbers.positions()

    def _climb(self, starts: Points) -> Iterator[Climbers]:
        """Yield the same Climbers at the start, and again after each round in which any moves."""
        negligible = negligible_step(self.h, self.kernel)
        climbers = Climbers(starts)
        yield climbers
        for _ in range(LONGEST_CLIMB - 1):
            places = [climbers.places[climber] for climber in climbers.moving]
            means = self.steps.shift(places).means
            moves = zip(climbers.moving, places, means)
            climbers.move({climber: m for climber, x, m in moves if dist(x, m) > negligible})
            if not climbers.moving:
                return
            yield climbers

    def clusters(self, stops: Points) -> Clusters:
        """The lesson's steps 2 to 4, given where the climb from each point stopped."""
        places = list(dict.fromkeys(stops))
        candidates, weights = self.steps.shift(places)
        labels, chosen = merge(candidates, weights, self.h)
        peaks = [places[i] for i in chosen]
        if self.kernel is flat:
            # A point may be equally near two modes. So we need them exactly, which takes lists.
            modes = ListSteps(self.space.items, self.h, flat).shift(peaks).means
            return Clusters(self.space.nearest(modes), modes)
        label_of = dict(zip(places, labels))
        return Clusters([label_of[x] for x in stops], self.steps.shift(peaks).means)

    def run(self) -> Clusters:
        """Climb from every point, and find the clusters."""
        return self.clusters(self.stops(self.space.items))
