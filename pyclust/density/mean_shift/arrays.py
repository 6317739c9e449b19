"""The weighted means of mean shift on arrays: one matrix product weighs, and another averages.

We measure in bandwidths from a nearby origin, so that all the coordinates are small numbers. The
products then lose almost no digits, even with timestamps or tiny units. The points in those
coordinates are called a frame. Usually one frame serves every climber in every round. If the points
lie too far apart for that, we halve the climbers until each group can have a frame of its own.

Within a frame we go on halving, until a group's weights fit in one block. At every halving, a group
keeps only the points that are within its reach.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...arrays.space import ArraySpace
from ...arrays.standard import Array, to_list
from ...lessons.mean_shift import EDGE, Kernel, Points, flat
from .lists import Shifts, reach_of

# The most bandwidths across a frame. The error of the product grows with the square of this, and it
# must stay below the margin at the edge of a flat window.
WIDEST_FRAME = 100
# A flat window's mean is rounded to this share of a bandwidth. Otherwise climbers with the same
# window would differ in their last bits, and would not be seen to have met.
GRAIN = 2.0**-42


class Group(NamedTuple):
    """Some climbers, and the points that may be within their reach."""

    indices: Array  # of the climbers, among all that were asked about
    places: Array
    points: Array


class Frame(NamedTuple):
    """Some points, measured in bandwidths from an origin."""

    origin: Array
    points: Array  # for each point p, the row (p, 1, |p|^2)


class ArraySteps:
    """Points that are ready to be averaged around any place."""

    def __init__(self, space: ArraySpace, h: float, kernel: Kernel) -> None:
        self.space = space
        self.xp = space.xp
        self.h = h
        self.is_flat = kernel is flat
        self.reach = reach_of(h, kernel)
        self.reach_in_frame = reach_of(1.0, kernel)
        self.common_frame = None
        if max(high - low for low, high in space.bounds()) <= WIDEST_FRAME * h:
            self.common_frame = self._frame(space.points[0, :], space.points)

    def shift(self, places: Points) -> Shifts:
        """The weighted mean of the points as seen from each place, and their total weight."""
        array = self.space.floats(places)
        if self.common_frame is None:
            table = self._by_groups(
                array, self.space.points, self.reach, self._is_narrow, self._in_own_frame
            )
        else:
            table = self._in_frame(array, self.common_frame)
        *columns, weights = to_list(table.T)
        return Shifts(list(zip(*columns)), weights)

    def _frame(self, origin: Array, points: Array) -> Frame:
        xp = self.xp
        p = (points - origin) / self.h
        squares = xp.vecdot(p, p)[:, None]
        return Frame(origin, xp.concat([p, xp.ones_like(squares), squares], axis=1))

    def _is_narrow(self, group: Group) -> bool:
        widths = self._widths(group.places)
        return float(self.xp.max(widths)) <= WIDEST_FRAME * self.h

    def _fits_in_block(self, group: Group) -> bool:
        count = group.places.shape[0]
        return bool(count == 1 or count * group.points.shape[0] <= self.space.budget // 4)

    def _in_own_frame(self, places: Array, points: Array) -> Array:
        """The same as `_in_frame`, for places that are close together among points that are not."""
        xp = self.xp
        low = xp.min(places, axis=0) - self.reach
        high = xp.max(places, axis=0) + self.reach
        near = self._rows_where(points, xp.all((points >= low) & (points <= high), axis=1))
        return self._in_frame(places, self._frame(places[0, :], near))

    def _in_frame(self, places: Array, frame: Frame) -> Array:
        """A row for each place: its weighted mean, and then its total weight."""
        xp = self.xp
        x = (places - frame.origin) / self.h
        sums = self._by_groups(
            x, frame.points, self.reach_in_frame, self._fits_in_block, self._sums
        )
        totals = sums[:, -1:]
        m = sums[:, :-1] / totals
        if self.is_flat:
            means = frame.origin + xp.round(m / GRAIN) * GRAIN * self.h
        else:
            means = places + (m - x) * self.h
        return xp.concat([means, totals], axis=1)

    def _sums(self, x: Array, points: Array) -> Array:
        """For each place x of a frame, the sum of w * p, and in the last column, the sum of w.

        Two more columns let one product give every -u^2 / 2:

            (x, -|x|^2 / 2, -1/2) . (p, 1, |p|^2) = -|x - p|^2 / 2
        """
        xp = self.xp
        squares = xp.vecdot(x, x)[:, None]
        exponents = xp.concat([x, -squares / 2, xp.full_like(squares, -0.5)], axis=1) @ points.T
        if self.is_flat:
            weights = xp.astype(exponents >= -(EDGE**2) / 2, xp.float64)
        else:
            weights = xp.exp(exponents)
        return weights @ points[:, :-1]

    def _by_groups(
        self,
        places: Array,
        points: Array,
        reach: float,
        is_small: Callable[[Group], bool],
        work: Callable[[Array, Array], Array],
    ) -> Array:
        """The rows of work(places, points), found for one small group of the places at a time."""
        xp = self.xp
        everyone = Group(self.space.count_to(places.shape[0]), places, points)
        if is_small(everyone):
            return work(places, points)
        indices = []
        tables = []
        waiting = [everyone]
        while waiting:
            for half in self._halves(waiting.pop(), reach):
                if is_small(half):
                    indices.append(half.indices)
                    tables.append(work(half.places, half.points))
                else:
                    waiting.append(half)
        original_order = xp.argsort(xp.concat(indices))
        return xp.take(xp.concat(tables), original_order, axis=0)

    def _halves(self, group: Group, reach: float) -> Iterator[Group]:
        """Halve a group across its widest column."""
        xp = self.xp
        indices, places, points = group
        axis = int(xp.argmax(self._widths(places)))
        order = xp.argsort(places[:, axis])
        middle = order.shape[0] // 2
        column = points[:, axis]
        for half in order[:middle], order[middle:]:
            own_places = xp.take(places, half, axis=0)
            low = own_places[0, axis] - reach
            high = own_places[-1, axis] + reach
            own_points = self._rows_where(points, (column >= low) & (column <= high))
            yield Group(xp.take(indices, half), own_places, own_points)

    def _widths(self, places: Array) -> Array:
        return self.xp.max(places, axis=0) - self.xp.min(places, axis=0)

    def _rows_where(self, points: Array, mask: Array) -> Array:
        return self.xp.take(points, self.xp.nonzero(mask)[0], axis=0)
