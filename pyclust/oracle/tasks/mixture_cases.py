"""The cases of the task gaussian_mixture.

    one component      the answer is the mean and the covariance: for a wrong formula
    plain              groups that lie far apart, so that the answer is the same for each group
    one small group    for a fit that does not cluster: EM finds this group from any start
    overlapping        a large group beside a small one, for an E step that ignores the weights
    nested             a narrow group inside a wide one, for an E step that ignores the determinant
    crossing           long groups that cross, for an E step that ignores the correlations
    slow convergence   for code that stops after a fixed, small number of rounds

The other families are those of families.py. Every group is tilted, and groups differ in size and in
spread. So the best covariances are neither diagonal nor equal.

The groups' variances are about 100, so code may add a small constant to each variance, except in
"tiny units".
"""

from collections.abc import Iterator, Sequence

from ..families import SCALES, PointSet, RandomData, scaled
from ..terms import Terms
from .partition_cases import SIZES, lattice
from .task import Inputs, Large


def small_cases(rng: RandomData, terms: Terms) -> Inputs:
    for n, columns in [(6, 1), (9, 2), (14, 3)]:
        yield "one component", [_separate_groups(rng, [n], columns), 1]
    for sizes, columns in [([15, 25], 1), ([30, 16], 2), ([20, 30, 24], 2), ([25, 35], 3)]:
        yield "plain", [_separate_groups(rng, sizes, columns), len(sizes)]
    for sizes, columns in [([70, 7], 1), ([9, 80], 2)]:
        yield "one small group", [_separate_groups(rng, sizes, columns), 2]

    yield from _groups_that_overlap(rng)
    yield from _slow_to_converge(rng)
    yield from _other_units(rng, terms)
    yield "many columns", [_separate_groups(rng, [40], columns=9), 1]
    yield "many columns", [_separate_groups(rng, [45, 55], columns=5), 2]
    # With more components in so many columns, right code can collapse from a poor start.
    yield "many columns", [_separate_groups(rng, [80], columns=18), 1]


def large_cases(rng: RandomData) -> Iterator[Large]:
    for n in SIZES[:3]:
        points = sorted(_separate_groups(rng, [n // 3, n - n // 3], columns=2))
        about = f"{n:,} points from two Gaussians that lie far apart, sorted; k = 2"
        yield Large("many rows", about, [points, 2])
    for n in SIZES:
        # Among so many points the outlier hardly widens the Gaussian, so its density rounds to 0.
        points = [*sorted(_group(rng, n - 1, [100.0])), [9000.0]]
        about = f"{n - 1:,} rising numbers near 100, and then 9,000; k = 1"
        yield Large("far outlier", about, [points, 1])
    for k in (4, 10, 30, 90, 270):
        points = []
        for center in lattice(k, spacing=300):
            points += _group(rng, 18, center)
        about = f"{k} Gaussian groups of 18 points on a lattice, shuffled; k = {k}"
        yield Large("many clusters", about, [rng.shuffled(points), k])


def _groups_that_overlap(rng: RandomData) -> Inputs:
    """Only where points are shared between components does the answer depend on the E step."""
    for columns, gap, spread in [(1, 35.0, 10), (1, 45.0, 30), (2, 30.0, 10), (2, 40.0, 25)]:
        larger = _group(rng, 75, [0.0] * columns, spread=8)
        smaller = _group(rng, 25, [gap] * columns, spread)
        yield "overlapping", [rng.shuffled(larger + smaller), 2]

    for columns, narrow_size, gap in [(1, 80, 50.0), (2, 80, 20.0), (2, 80, 50.0), (3, 35, 15.0)]:
        yield "nested", [_nested_groups(rng, columns, narrow_size, gap), 2]

    for tilts, other_tilts in [([3, 3], [4, -2]), ([3, 2, -3], [2, -3, -2])]:
        columns = len(tilts)
        first = _tilted_group(rng, 60, [0.0] * columns, 10, tilts)
        second = _tilted_group(rng, 40, [25.0] * columns, 10, other_tilts)
        yield "crossing", [rng.shuffled(first + second), 2]


def _slow_to_converge(rng: RandomData) -> Inputs:
    """There are many of these, since a lucky start may be near the end on any one of them."""
    for n, power in [(60, 3), (70, 4), (80, 4), (90, 4), (100, 4), (90, 5), (110, 5)]:
        yield "slow convergence", [rng.shuffled(_crowded_at_zero(rng, n, power)), 2]

    # These are for code that needs two columns. The second is only noise.
    for n in (90, 110):
        points = []
        for point in _crowded_at_zero(rng, n, power=4):
            points.append([*point, round(100 * rng.normal(), 3)])
        yield "slow convergence", [rng.shuffled(points), 2]


def _other_units(rng: RandomData, terms: Terms) -> Inputs:
    scales = SCALES[terms.precision.name]
    tiny = 1e-9 if terms.precision.is_double else 1e-5
    units_and_offsets = {
        "large offsets": (1.0, scales.far),
        "tiny units": (tiny, 0.0),
        "huge units": (scales.huge, 0.0),
        "negative": (1.0, -900.0),
    }
    for family, (unit, offset) in units_and_offsets.items():
        for sizes in ([10], [9, 60]):
            points = _separate_groups(rng, sizes, columns=2)
            yield family, [scaled(points, unit, offset), len(sizes)]
        points = _nested_groups(rng, columns=2, narrow_size=80, gap=20.0)
        yield family, [scaled(points, unit, offset), 2]


def _nested_groups(rng: RandomData, columns: int, narrow_size: int, gap: float) -> PointSet:
    """105 points in a narrow and a wide group, whose centres differ by `gap` in each column."""
    narrow = _group(rng, narrow_size, [0.0] * columns, spread=6)
    wide = _group(rng, 105 - narrow_size, [gap] * columns, spread=40)
    return rng.shuffled(narrow + wide)


def _crowded_at_zero(rng: RandomData, n: int, power: int) -> PointSet:
    """The numbers 1, 2, ..., n, each moved a little and raised to the power, and then scaled.

    One component takes the crowd near 0. In each round it gives its farthest points to the other
    component, and so becomes narrower. Then the next points are too far for it. With the power 4,
    the eleventh round still gains about 0.015, and the gain is below 0.001 only after 35 rounds.
    """
    points = []
    for i in range(n):
        place = (i + 1 + rng.share() / 2) / n
        points.append([round(10_000 * place**power, 3)])
    return points


def _separate_groups(rng: RandomData, sizes: list[int], columns: int) -> PointSet:
    """Groups of these sizes that lie far apart, and that rise in the first column.

    The first rows are one point of each group, in order, and the rest are shuffled. That is the
    form in which far_groups.py recognises them.
    """
    k = len(sizes)
    first_rows = []
    other_rows = []
    for j, size in enumerate(sizes):
        center = [100.0 + 300 * ((j + u) % k) for u in range(columns)]
        first, *others = _group(rng, size, center, spread=7 + 6 * rng.share())
        first_rows.append(first)
        other_rows += others
    return first_rows + rng.shuffled(other_rows)


def _group(rng: RandomData, n: int, center: list[float], spread: float = 10.0) -> PointSet:
    """A Gaussian cloud with a mild, random tilt."""
    tilts = [(0.5 + rng.share() / 2) * rng.choice((1, -1)) for _ in center]
    return _tilted_group(rng, n, center, spread, tilts)


def _tilted_group(
    rng: RandomData, n: int, center: list[float], spread: float, tilts: Sequence[float]
) -> PointSet:
    """A Gaussian cloud. The columns share part of their noise, each as much as its tilt says."""
    shared_noises = [rng.normal() for _ in range(n)]
    points = []
    for shared_noise in shared_noises:
        point = []
        for x, tilt in zip(center, tilts):
            noise = rng.normal() + tilt * shared_noise
            point.append(round(x + spread * noise, 3))
        points.append(point)
    return points
