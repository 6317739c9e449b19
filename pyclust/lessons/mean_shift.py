"""Mean shift and DENCLUE: every point climbs the density, and each peak gathers a cluster.

Put a small hill of width h, the bandwidth, on each point p. Their sum estimates the density, and
its peaks are called modes or attractors. To climb from x, move to a weighted mean of the points:

    m(x) = sum of K(u) p / sum of K(u),    where u = |p - x| / h

The mean shift m(x) - x points straight uphill on a density. That density is made of hills of a
related shape, which is called the kernel's shadow:

    kernel     weight K(u)               density at x
    flat       1 if u <= 1, and else 0   sum of max(0, 1 - u^2)
    gaussian   exp(-u^2 / 2)             sum of exp(-u^2 / 2)

The shift is long on a thin slope and short near a peak, and it never lowers the density. So there
is no step size to choose, and no k either: the narrower the bandwidth, the more modes there are.

Climbers stop a little apart, and a sample has small bumps. So the places where they stop are
ranked by their sums of weights, and one that is within h of a better mode is merged into it.

>>> points = [(0,), (1,), (3,), (10,), (11,)]
>>> for positions in climb(points, 2, flat, partial(shift, points, 2, flat)):
...     print([round(x, 2) for (x,) in positions])
[0, 1, 3, 10, 11]
[0.5, 1.33, 2.0, 10.5, 10.5]
[0.5, 1.33, 1.33, 10.5, 10.5]
>>> mean_shift(points, 2, flat)[0], mean_shift(points, 2, gaussian)[0]
([0, 0, 0, 1, 1], [0, 0, 0, 1, 1])

Cost: n^2 distances a round, but climbers that have met share the work.
Conventions: with the flat kernel a point joins the nearest mode, as in scikit-learn. With the
Gaussian it joins the mode that it climbed to, as in DENCLUE, so a cluster can have any shape.
DENCLUE's threshold, which makes noise of low modes and joins those on a high ridge, is left out.
Of two equally good modes, the later in sorted order ranks higher. A distance that differs from h
only by rounding counts as h.
Source: Fukunaga and Hostetler (1975); Cheng (1995); Han, Kamber and Pei, section 10.4.3.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import dist, exp, fsum
from statistics import mean

Point = tuple[float, ...]
Points = Sequence[Point]
Kernel = Callable[[float], float]
Shift = Callable[[Points], list[tuple[Point, float]]]

EDGE = 1 + 1e-9  # of the window, in bandwidths
MOST_ROUNDS = 1000  # on a plateau, a climber could creep for much longer


def flat(u: float) -> float:
    return float(u <= EDGE)


def gaussian(u: float) -> float:
    return exp(-u * u / 2)


def shift(points: Points, h: float, kernel: Kernel, places: Points) -> list[tuple[Point, float]]:
    """For each place x, the mean m(x) and the sum of the weights."""
    found = []
    for x in places:
        weights = [kernel(dist(p, x) / h) for p in points]
        total = fsum(weights)
        if kernel is flat:  # an exact mean, so that climbers with the same window meet
            m = [float(mean(c)) for c in zip(*(p for p, w in zip(points, weights) if w))]
        else:  # measured from x, so that large coordinates lose no digits
            columns = zip(x, zip(*points))
            m = [a + fsum(w * (b - a) for w, b in zip(weights, c)) / total for a, c in columns]
        found.append((tuple(m), total))
    return found


def climb(starts: Points, h: float, kernel: Kernel, shift: Shift) -> Iterator[list[Point]]:
    """Yield the climbers' positions, at the start and after each round in which any moves."""
    # A flat climb stops abruptly. A Gaussian one slows down, on a saddle as well as at a peak.
    negligible = h * (1e-3 if kernel is flat else 1e-5)
    positions, moving = list(starts), list(dict.fromkeys(starts))
    for _ in range(MOST_ROUNDS):
        yield positions
        moves = {x: m for x, (m, _) in zip(moving, shift(moving)) if dist(x, m) > negligible}
        if not moves:
            return
        positions, moving = [moves.get(x, x) for x in positions], [*dict.fromkeys(moves.values())]


def merge(ends: Points, h: float, shift: Shift) -> tuple[list[int], list[Point]]:
    """Each climber's cluster, and the best place that each cluster's climbers stopped at."""
    places = list(dict.fromkeys(ends))
    found = dict(zip(places, shift(places)))
    ranks = {x: [round(w, 6), *(round(a / h, 6) for a in m)] for x, (m, w) in found.items()}
    peaks: list[Point] = []
    modes: list[Point] = []
    labels = {}
    for x in sorted(places, key=ranks.__getitem__, reverse=True):
        m, _ = found[x]
        near = (j for j, mode in enumerate(modes) if dist(m, mode) / h <= EDGE)
        labels[x] = next(near, len(modes))
        if labels[x] == len(modes):
            peaks.append(x)
            modes.append(m)
    return [labels[x] for x in ends], peaks


def nearest(points: Points, modes: Points) -> Sequence[int]:
    """The first nearest mode to each point."""
    rows = ([dist(p, mode) for mode in modes] for p in points)
    return [row.index(min(row)) for row in rows]


def mean_shift(points: Points, h: float, kernel: Kernel) -> tuple[Sequence[int], Points]:
    """The labels, and the modes with the best first."""
    step = partial(shift, points, h, kernel)
    *_, ends = climb(points, h, kernel, step)
    labels, peaks = merge(ends, h, step)
    modes = [m for m, _ in step(peaks)]
    return nearest(points, modes) if kernel is flat else labels, modes
