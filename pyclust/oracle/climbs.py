"""Mean shift's climbs, by their definition: where does the climb from each point end?

A climb moves from its place to the weighted mean of the points, again and again. With the flat
window, a point has the weight 1 if it is within one bandwidth h, and otherwise 0. With the Gaussian
kernel, a point at the distance d has the weight exp(-(d / h)^2 / 2).

Right code can end some climbs elsewhere than we do, and we then say that the climb is in doubt:

- A point lies on the edge of a flat window, and may be counted or not.
- The climb takes a very short step far from its end, and the code may stop there.

>>> from .precision import as_precision
>>> density = Density([[0], [1], [3], [10]], 2.1, False, as_precision("float64"), tolerance=0)
>>> [round(climb.end[0], 2) for climb in density.climbs()]
[0.5, 1.33, 1.33, 10.0]
"""

from collections import Counter
from collections.abc import Sequence
from itertools import repeat
from math import dist, exp
from typing import NamedTuple

from ..core.checks import Point
from .float_means import FloatRows, mean_error, weighted_mean
from .precision import Precision

# Code may stop at a step of this many bandwidths, unless it declares more. scikit-learn does.
USUAL_TOLERANCE = 1e-3

# The steps that code leaves out may add up to this many times its shortest step.
DRIFT_IN_STEPS = 20

# Our own climbs stop at a step of this many bandwidths, or after this many steps.
OWN_TOLERANCE = 1e-5
MOST_STEPS = 400

# The edge of a window is at least this many bandwidths wide. Code may widen its window a little on
# purpose, so that rounding does not decide about a point on the edge.
LEAST_EDGE = 1e-8


class Climb(NamedTuple):
    """What we know of the climb from one point."""

    end: Point
    steps: int  # the number of steps, up to the last that is too long to stop at
    is_in_doubt: bool


class Density:
    """The points, seen through a kernel. Copies of a point are kept once, with their count.

    These lengths say how exact the code under test must be:

        rounding      how far rounding may move a mean
        edge          how near to one bandwidth a distance must be to count either way
        short_step    the longest step at which it may stop
        drift         how far from our end it may stop, in a climb that is not in doubt
    """

    def __init__(
        self,
        points: FloatRows,
        bandwidth: float,
        is_gaussian: bool,
        precision: Precision,
        tolerance: float,
    ) -> None:
        self.points = [tuple(point) for point in points]
        self.counts = Counter(self.points)
        self.bandwidth = bandwidth
        self.is_gaussian = is_gaussian
        self.rounding = mean_error(points, precision)
        self.edge = max(float(precision.rtol), LEAST_EDGE) * bandwidth + self.rounding
        self.short_step = max(tolerance, USUAL_TOLERANCE) * bandwidth + self.edge
        self.drift = DRIFT_IN_STEPS * self.short_step
        self._known_steps: dict[Point, tuple[Point, bool]] = {}  # flat climbs soon meet each other

    def distances(self, place: Point) -> list[float]:
        """The distance to each different point, in the order of `counts`."""
        return list(map(dist, repeat(place), self.counts))

    def mean_of(self, window: Sequence[Point]) -> Point:
        """The mean of these different points, and of all their copies."""
        return weighted_mean(window, [self.counts[point] for point in window])

    def gaussian_mean(self, place: Point) -> Point:
        """The weighted mean that is seen from a place, however far that is from the points."""
        squares = [(d / self.bandwidth) * (d / self.bandwidth) for d in self.distances(place)]
        least = min(squares)  # a common factor of the weights cancels, and cannot underflow now
        counts = self.counts.values()
        weights = [count * exp((least - square) / 2) for count, square in zip(counts, squares)]
        return weighted_mean(list(self.counts), weights)

    def climbs(self) -> list[Climb]:
        """The climb from each point, in the order of the rows."""
        climb_from = {start: self._climb(start) for start in self.counts}
        return [climb_from[point] for point in self.points]

    def _climb(self, start: Point) -> Climb:
        place = start
        early_stop = None  # the first place at which the code under test may stop
        last_long_step = 0
        is_in_doubt = False
        for step in range(1, MOST_STEPS + 1):
            next_place, touches_edge = self._step(place)
            is_in_doubt = is_in_doubt or touches_edge
            length = dist(place, next_place)
            if length > self.short_step:
                last_long_step = step
            elif early_stop is None:
                early_stop = place
            place = next_place
            if length <= OWN_TOLERANCE * self.bandwidth:
                break
        else:  # the climb has not ended
            is_in_doubt = True
        if early_stop is None or dist(early_stop, place) > self.drift:
            is_in_doubt = True
        return Climb(place, last_long_step, is_in_doubt)

    def _step(self, place: Point) -> tuple[Point, bool]:
        """The next place, and whether some point is on the edge of the window."""
        if self.is_gaussian:
            return self.gaussian_mean(place), False
        if place not in self._known_steps:
            outer = self.bandwidth + self.edge
            inner = self.bandwidth - self.edge
            window = {p: d for p, d in zip(self.counts, self.distances(place)) if d <= outer}
            touches_edge = max(window.values()) >= inner
            self._known_steps[place] = (self.mean_of(list(window)), touches_edge)
        return self._known_steps[place]
