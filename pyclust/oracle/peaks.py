"""Are these modes and labels a legal answer for mean shift?

Code differs in how it merges the ends of its climbs (see climbs.py), and in how it labels points.
So we ask only for what all such code must give:

1. Each mode is a fixed point: one more step from it is short enough to stop at.
2. No mode is given twice.
3. No mode is missing. Ends that are within one bandwidth of each other may be merged, and so may a
   chain of such ends. We call all that may be merged a hill. The climb from each point must end on
   a hill that has a mode.
4. Either every point is labelled with a nearest mode, as in scikit-learn, or every point is
   labelled with a mode of the hill on which its own climb ends.

Rules 3 and 4 ask nothing about the end of a climb that is in doubt.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import dist

from ..core.checks import Point
from .climbs import Climb, Density
from .partitions import MOST_COLUMNS_SHOWN, nearest_centers
from .verdict import Illegal, shown

# Two modes that are closer than this many bandwidths are the same. Flat climbs to one mode end at
# one mean, while Gaussian climbs stop a little short of their peak, on different sides of it.
SAME_FLAT_MODE = 1e-4
SAME_GAUSSIAN_MODE = 1e-2

# We try every subset of the points on a window's edge. If there are more, we accept the mode.
MOST_ON_EDGE = 10


def verify_mean_shift(density: Density, modes: list[Point], labels: Sequence[int]) -> None:
    """Raise Illegal unless the four rules hold. Each label is the index of a mode."""
    for j, mode in enumerate(modes):
        _verify_fixed_point(density, j, mode)
    _verify_different(density, modes)

    climbs = density.climbs()
    hill_of = hills([*modes, *(climb.end for climb in climbs)], merging_distance(density))
    hills_with_mode = {hill_of[mode] for mode in modes}
    for i, climb in enumerate(climbs):
        if not climb.is_in_doubt and hill_of[climb.end] not in hills_with_mode:
            raise Illegal(
                f"a mode is missing: the climb from point {i} ends at {_shown_place(climb.end)}, "
                "and no mode is within the bandwidth of that"
            )

    not_nearest = _fault_by_nearest_mode(density, modes, labels)
    not_climbed = _fault_by_climb(climbs, hill_of, modes, labels)
    if not_nearest and not_climbed:
        raise Illegal(f"the labels follow neither rule: {not_nearest}, and {not_climbed}")


def merging_distance(density: Density) -> float:
    """Two of our ends that are this far apart may be one bandwidth apart in the code's climbs."""
    return density.bandwidth + 2 * density.drift


def hills(places: Sequence[Point], reach: float) -> dict[Point, int]:
    """A number for each place. Places that a chain of links within reach joins get the same one.

    >>> hills([(0,), (9,), (2,), (1,)], reach=1)
    {(0,): 0, (1,): 0, (2,): 0, (9,): 1}
    """
    hill_of: dict[Point, int] = {}
    unreached = list(dict.fromkeys(places))
    number = 0
    while unreached:
        waiting = [unreached.pop(0)]
        while waiting:
            place = waiting.pop()
            hill_of[place] = number
            farther = []
            for other in unreached:
                if dist(place, other) <= reach:
                    waiting.append(other)
                else:
                    farther.append(other)
            unreached = farther
        number += 1
    return hill_of


def _verify_fixed_point(density: Density, j: int, mode: Point) -> None:
    if density.is_gaussian:
        steps = [dist(mode, density.gaussian_mean(mode))]
    else:
        inside, on_edge = _inside_and_on_edge(density, mode)
        if not inside and not on_edge:
            raise Illegal(f"mode {j} has no point within the bandwidth")
        if len(on_edge) > MOST_ON_EDGE:
            return
        steps = [dist(mode, density.mean_of(window)) for window in _windows(inside, on_edge)]
    # Near a saddle, the step after a short one can be a little longer.
    if not min(steps) <= 2 * density.short_step:
        raise Illegal(f"mode {j} is no fixed point: the next step moves it by {shown(min(steps))}")


def _inside_and_on_edge(density: Density, mode: Point) -> tuple[list[Point], list[Point]]:
    """The points that were surely in the code's last window, and those that may have been.

    The mode is the mean of that window, so the window's centre was up to a short step from it.
    """
    inside = []
    on_edge = []
    for point, distance in zip(density.counts, density.distances(mode)):
        if abs(distance - density.bandwidth) <= density.short_step:
            on_edge.append(point)
        elif distance < density.bandwidth:
            inside.append(point)
    return inside, on_edge


def _windows(inside: list[Point], on_edge: list[Point]) -> Iterator[list[Point]]:
    """The points inside with each subset of those on the edge. No window is empty."""
    fewest = 0 if inside else 1
    for count in range(fewest, len(on_edge) + 1):
        for subset in combinations(on_edge, count):
            yield [*inside, *subset]


def _verify_different(density: Density, modes: list[Point]) -> None:
    share = SAME_GAUSSIAN_MODE if density.is_gaussian else SAME_FLAT_MODE
    for j, h in combinations(range(len(modes)), 2):
        gap = dist(modes[j], modes[h])
        if gap <= share * density.bandwidth:
            raise Illegal(f"modes {j} and {h} are the same mode: they are {shown(gap)} apart")


def _fault_by_nearest_mode(
    density: Density, modes: list[Point], labels: Sequence[int]
) -> str | None:
    nearest = nearest_centers(density.points, modes)
    for i, (point, label, other) in enumerate(zip(density.points, labels, nearest)):
        if dist(point, modes[label]) - dist(point, modes[other]) > 2 * density.edge:
            return f"point {i} has the label {label} but is nearer to mode {other}"
    return None


def _fault_by_climb(
    climbs: list[Climb], hill_of: dict[Point, int], modes: list[Point], labels: Sequence[int]
) -> str | None:
    for i, (climb, label) in enumerate(zip(climbs, labels)):
        if not climb.is_in_doubt and hill_of[climb.end] != hill_of[modes[label]]:
            return f"point {i} has the label {label} but climbs to {_shown_place(climb.end)}"
    return None


def _shown_place(place: Point) -> str:
    return "(" + ", ".join(shown(x) for x in place[:MOST_COLUMNS_SHOWN]) + ")"
