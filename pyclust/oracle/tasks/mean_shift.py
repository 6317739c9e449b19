"""The task mean_shift: f(points, bandwidth) gives [modes, labels], with a climb from every point.

Each label is the index of a mode. The bandwidth is the radius of the flat window, or the standard
deviation under the variant gaussian_kernel. peaks.py has the exact rule.
"""

from collections.abc import Iterator
from math import dist
from typing import Any

from ...core.checks import Header, Point, as_list, as_points
from ...core.labels import as_labels, members, renumber
from ..climbs import Density
from ..families import PointSet, RandomData, one_column, point_sets
from ..peaks import hills, merging_distance, verify_mean_shift
from ..terms import Terms
from ..verdict import Illegal, as_index, reading_answer
from .partition_cases import lattice
from .stored_places import rounded_to, rtol_of_places, short_rtol
from .task import CUBIC, Inputs, Large, Task, Unique
from .typical_distance import typical_distance

# Much code stops a climb after 100 steps, so no case needs more than this many.
MOST_STEPS_NEEDED = 90

# The bandwidths for a set of points are a little above these quantiles of its distances. They are
# not the distances themselves, since a point on the edge of a window puts a climb in doubt.
QUANTILES = (0.1, 0.35)
ABOVE_QUANTILE = 1.07

# A Gaussian smooths about as much as a flat window whose radius is twice its standard deviation.
GAUSSIAN_SHARE = 0.5

LARGEST_STORED_RTOL = 0.02  # with a larger one, a stored answer would show little
STORED_ERROR = 2e-4  # in bandwidths. A stored mode is rounded, but must still be a fixed point


def _inputs(rng: RandomData, terms: Terms) -> Inputs:
    yield from _shared_families(rng, terms)
    yield from _small_traps(rng, terms)
    yield from _close_modes(terms)
    yield from _hard_climbs(rng, terms)


def _shared_families(rng: RandomData, terms: Terms) -> Inputs:
    """The sets of points that other tasks use too, each with a narrow and a wide window."""
    share = _share_of_radius(terms)
    for family, points in point_sets(rng, terms):
        for quantile in QUANTILES:
            radius = ABOVE_QUANTILE * typical_distance(points, quantile)
            yield family, [points, float(f"{share * radius:.3g}")]


def _small_traps(rng: RandomData, terms: Terms) -> Inputs:
    """A few points each, placed where a simple mistake shows."""
    share = _share_of_radius(terms)
    for points in ([[3.0, 4.0]], [[3.0, 4.0]] * 5, rng.blobs(12, 2)):
        yield "one cluster", [points, 50.0]

    # A mean that counts each different point only once is wrong here.
    for copies in (2, 9):
        points = one_column([10] * copies + [11, 20] + [21] * copies)
        yield "duplicates", [rng.shuffled(points), share * 2.5]

    # A mode is exactly 0, for code that divides by a coordinate or by the length of a place.
    for points in ([[0.0, 0.0], [30.0, 0.0]], one_column([-1, 0, 1]), one_column([-1, 1, 50])):
        yield "zeros", [points, share * 4.5]

    # Points lie exactly on the edges of windows.
    if not _is_gaussian(terms):
        for radius in (1.0, 2.0, 5.0):
            yield "boundaries", [one_column([0, radius, 4 * radius]), radius]
            yield "boundaries", [rng.grid(14, 2, 7), radius]


def _close_modes(terms: Terms) -> Inputs:
    """The modes are only a little more than one bandwidth apart, so they must not be merged."""
    gaps = (2.2, 2.3, 2.6) if _is_gaussian(terms) else (1.1, 1.4, 1.9)
    for gap in gaps:
        for bandwidth in (0.25, 4.0):
            pair = one_column([10, round(10 + gap * bandwidth, 3)])
            yield "close modes", [pair, bandwidth]
        # These differ by less than the gap in each column, which shows a square window.
        slanted = [[10.0, 10.0], [round(10 + 0.6 * gap, 3), round(10 + 0.8 * gap, 3)]]
        yield "close modes", [slanted * 2, 1.0]


def _hard_climbs(rng: RandomData, terms: Terms) -> Inputs:
    """Climbs that have many steps, or that do not end at the nearest mode."""
    share = _share_of_radius(terms)
    # The points get denser along the line, so a climb from the sparse end has many steps.
    for n, radius in ((30, 33.3), (60, 11.3), (90, 8.3)):
        points = one_column([round(200 - 100 * i * i / (n * n), 3) for i in range(n)])
        yield "long climb", [rng.shuffled(points), share * radius]

    # The last points of the wide group are nearest to the mode of the small group.
    wide = [10, 10, 10, 10, 10, 10, 10, 10, 10, 11.6, 11.6, 11.6, 11.6, 13.1, 13.1, 14.7]
    yield "uneven groups", [rng.shuffled(one_column([*wide, 17.9, 18.1])), share * 2.1]


def _is_gaussian(terms: Terms) -> bool:
    return "gaussian_kernel" in terms.variants


def _share_of_radius(terms: Terms) -> float:
    """The declared kernel's bandwidth, as a share of the radius of a similar flat window."""
    return GAUSSIAN_SHARE if _is_gaussian(terms) else 1.0


def _large(rng: RandomData, terms: Terms) -> Iterator[Large]:
    """The groups are clear and their points are whole numbers, so that every climb is short."""
    bandwidth = _share_of_radius(terms) * 7.3
    for n in (271, 1031, 4099):
        points = []
        for i in range(n - 1):
            corner = 10 if 3 * i < 2 * n else 40
            points.append([float(corner + rng.below(7)), float(10 + 7 * i // n)])
        points.append([80.0, 10.0])
        about = f"{n:,} rows in two groups and a last row alone; bandwidth = {bandwidth}"
        yield Large("many rows", about, [points, bandwidth])
    for k in (70, 270):
        points = [[x + rng.below(4), y + rng.below(4)] for x, y in lattice(k, spacing=50) * 2]
        about = f"{k} pairs of points on a lattice, shuffled; bandwidth = {bandwidth}"
        yield Large("many clusters", about, [rng.shuffled(points), bandwidth])


def _density(terms: Terms, points: PointSet, bandwidth: float) -> Density:
    tolerance = terms.number("tolerance")
    return Density(points, bandwidth, _is_gaussian(terms), terms.precision, tolerance)


def _is_well_defined(terms: Terms, points: PointSet, bandwidth: float) -> bool:
    if not (bandwidth > 0 and points and all(points)):
        return False
    climbs = _density(terms, points, bandwidth).climbs()
    return all(climb.steps <= MOST_STEPS_NEEDED for climb in climbs)


def _judge(answer: Any, terms: Terms, points: PointSet, bandwidth: float) -> None:
    with reading_answer():
        parts = as_list(answer, "the answer")
    if len(parts) != 2:
        raise Illegal(f"the answer has {len(parts)} parts, but must be [modes, labels]")
    with reading_answer():
        modes = as_points(parts[0], "modes", "mode {}".format, Header(len(points[0])))
        names = as_labels(parts[1], len(points))
        numbers = [float(name) for name in names]
    labels = [as_index(j, f"the label of point {i}", len(modes)) for i, j in enumerate(numbers)]
    verify_mean_shift(_density(terms, points, bandwidth), modes, labels)


def _unique(terms: Terms, points: PointSet, bandwidth: float) -> Unique | None:
    """There is one answer if each hill has one peak, and the two rules for labels agree."""
    density = _density(terms, points, bandwidth)
    climbs = density.climbs()
    if any(climb.is_in_doubt for climb in climbs):
        return None
    ends = [climb.end for climb in climbs]
    hill_of = hills(ends, merging_distance(density))
    labels = renumber([hill_of[end] for end in ends])
    modes = [ends[rows[0]] for rows in members(labels).values()]

    for point, end, label in zip(density.points, ends, labels):
        has_second_peak = dist(end, modes[label]) > density.short_step
        if has_second_peak or not _is_clearly_nearest(point, label, modes, density.drift):
            return None

    error = density.drift if density.is_gaussian else 2 * density.short_step
    rtol = rtol_of_places(modes, error, points)
    # The labels are numbers of the answer too, so the rtol must tell each from the next.
    if not 0 < rtol <= min(LARGEST_STORED_RTOL, 1 / len(modes)):
        return None
    return Unique([rounded_to(modes, STORED_ERROR * bandwidth), labels], short_rtol(rtol))


def _is_clearly_nearest(point: Point, label: int, modes: list[Point], drift: float) -> bool:
    """Is the point nearest to its own mode, even if each mode is off by the drift?"""
    distances = [dist(point, mode) for mode in modes]
    to_own = distances.pop(label)
    return all(to_other - to_own > 2 * drift for to_other in distances)


MEAN_SHIFT = Task(
    parameters=("points", "bandwidth"),
    inputs=_inputs,
    large=_large,
    is_well_defined=_is_well_defined,
    judge=_judge,
    unique=_unique,
    variants=("gaussian_kernel", "tolerance"),
    medium_rows=CUBIC,
)
