"""Sets of points on which faults are likely to show. Each family is aimed at one kind of fault.

    plain              ordinary data: if this fails, look here first
    ties               points on a small grid, so that many distances are equal
    near ties          distances that differ by little, for a tolerance that is too loose
    duplicates         copies of points
    large offsets      timestamps, for formulas that square before they subtract
    far groups         fine structure in groups far apart, where centring the data does not help
    tiny units         for absolute tolerances and epsilons
    huge units         for a "big enough" starting value, and for overflow
    negative           coordinates below 0, for a maximum that starts at 0
    chains             a long line, for a search that stops early
    singletons         lone outliers
    constant column    for a division by a spread
    many columns       for code that assumes two, or drops the last
    smallest           two to four points
    many points        for code that works in blocks

Under the haversine the points are places, and there are two more: "date line" and "poles". Under
the cosine, the families in which all rows are nearly parallel are left out.

No number is so large or so small that its square does not fit in a float, so the textbook formulas
are right on all of these.

All the cases of a task come from one stream of random numbers. So to add, remove or reorder a draw,
here or in tasks/, changes every case that comes after it, and needs a new version.
"""

from collections.abc import Iterator, Sequence
from math import cos, log, sqrt, tau
from typing import NamedTuple, TypeVar

from ..core.draws import Draws
from .terms import Terms

T = TypeVar("T")
PointSet = list[list[float]]
Families = dict[str, list[PointSet]]  # the sets of points, under the name of their family

# The families in which the rows point in clearly different directions.
KEPT_FOR_COSINE = ("plain", "tiny units", "huge units", "singletons", "many columns", "many points")


class Scales(NamedTuple):
    """Sizes that faulty code cannot handle, and that right code of one precision still can."""

    far: float  # an offset whose square is too large to hold the differences between points
    nudge: float  # a difference between distances that is small, but larger than rtol
    tiny: float
    huge: float
    # Multiplying by a power of 2 is exact, so a grid in these units keeps its ties.
    tiny_power_of_2: float
    huge_power_of_2: float


SCALES = {
    "float64": Scales(
        far=1_700_000_000.0,
        nudge=1e-7,
        tiny=1e-9,
        huge=1e9,
        tiny_power_of_2=2.0**-100,
        huge_power_of_2=2.0**100,
    ),
    "float32": Scales(
        far=30_000.0,
        nudge=2e-3,
        tiny=1e-4,
        huge=1e4,
        tiny_power_of_2=2.0**-27,
        huge_power_of_2=2.0**24,
    ),
}


class RandomData(Draws):
    """A seeded random number generator that also makes sets of points."""

    def below(self, count: int) -> int:
        """A whole number from 0 to count - 1."""
        return int(self.share() * count)

    def uneven_below(self, count: int) -> int:
        """A whole number from 0 to count - 1. The last is twice as likely as each of the others."""
        return min(self.below(count + 1), count - 1)

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def bits(self, count: int, share_of_ones: float) -> list[int]:
        return [1 if share < share_of_ones else 0 for share in self.shares(count)]

    def text(self, length: int, alphabet: str) -> str:
        return "".join(self.choice(alphabet) for _ in range(length))

    def normal(self) -> float:
        """A number from the standard normal distribution, by the Box-Muller transform.

        It is rounded, because the last digits of log and cos differ from machine to machine.
        """
        radius = sqrt(-2 * log(1 - self.share()))
        angle = tau * self.share()
        return round(radius * cos(angle), 8)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return [items[i] for i in self.sample(len(items), len(items))]

    def blobs(self, n: int, columns: int, groups: int = 3) -> PointSet:
        """n points in overlapping groups of unequal size and spread.

        They are rounded to three decimals, so that a failing case is easy to read.
        """
        centers = []
        spreads = []
        for _ in range(groups):
            centers.append([8 * self.share() for _ in range(columns)])
            spreads.append(0.4 + self.share())
        labels = [self.uneven_below(groups) for _ in range(n)]
        points = []
        for j in labels:
            points.append([round(x + spreads[j] * self.normal(), 3) for x in centers[j]])
        return points

    def grid(self, n: int, columns: int, side: int) -> PointSet:
        """n points whose coordinates are whole numbers from 0 to side - 1."""
        return [[float(self.below(side)) for _ in range(columns)] for _ in range(n)]

    def distinct_rows(self, points: PointSet, k: int) -> list[int]:
        """Up to k rows that hold different points."""
        last_row_of = {tuple(point): row for row, point in enumerate(points)}
        rows = list(last_row_of.values())
        return [rows[i] for i in self.sample(len(rows), min(k, len(rows)))]

    def distinct_points(self, points: PointSet, k: int) -> PointSet:
        """Up to k different points."""
        return [points[row] for row in self.distinct_rows(points, k)]


def scaled(points: PointSet, unit: float = 1.0, offset: float = 0.0) -> PointSet:
    """The points, multiplied by the unit and then shifted by the offset."""
    return [[offset + unit * x for x in point] for point in points]


def one_column(values: Sequence[float]) -> PointSet:
    """Points on a line, one at each of the values."""
    return [[float(x)] for x in values]


def placed(points: PointSet, metric: str) -> PointSet:
    """Points of the plane, within 200 of the origin, in the form that the metric needs.

    For the haversine they become places, in eighths of a degree. For the cosine they are lifted to
    a plane that misses the origin, so that different points have different directions.
    """
    if metric == "haversine":
        return [[x / 8, y / 8] for x, y in points]
    if metric == "cosine":
        return [[x, y, 64.0] for x, y in points]
    return points


def point_sets(rng: RandomData, terms: Terms) -> Iterator[tuple[str, PointSet]]:
    """Each set with the name of its family, rounded to the precision of the code under test."""
    families = _usual_families(rng, SCALES[terms.precision.name])
    if terms.metric == "haversine":
        families = _families_of_places(rng)
    elif terms.metric == "cosine":
        families = _families_of_directions(rng, families)
    stored = terms.precision.stored
    for family, sets in families.items():
        for points in sets:
            yield family, [[stored(x) for x in point] for point in points]


def _usual_families(rng: RandomData, scales: Scales) -> Families:
    nearly_a_grid = _nudged(rng, [[i % 4, i // 4] for i in range(12)], scales.nudge)
    groups_in_last_column = _after_noise(rng, rng.blobs(14, 1), noise_columns=17)
    originals = rng.blobs(6, 2)
    return {
        "plain": [rng.blobs(9, 1), rng.blobs(12, 2), rng.blobs(16, 2), rng.blobs(20, 3)],
        "ties": [rng.grid(10, 1, 14), rng.grid(12, 2, 5), rng.grid(16, 2, 6), rng.grid(14, 3, 3)],
        "near ties": [
            rng.shuffled(nearly_a_grid),
            _nudged(rng, one_column(range(9)), scales.nudge),
        ],
        "duplicates": [_copies_of(rng, originals, 18), rng.grid(16, 1, 5)],
        "large offsets": [
            scaled(one_column([0, 1, 2, 10, 11, 12]), offset=scales.far),
            scaled(rng.grid(14, 2, 9), offset=scales.far),
            scaled(rng.blobs(14, 2), offset=scales.far),
        ],
        "far groups": [_far_groups(rng, columns, scales.far) for columns in (1, 2)],
        "tiny units": [
            scaled(rng.blobs(14, 2), scales.tiny),
            scaled(rng.grid(14, 2, 7), scales.tiny_power_of_2),
        ],
        "huge units": [
            scaled(rng.blobs(14, 2), scales.huge),
            scaled(rng.grid(14, 2, 7), scales.huge_power_of_2),
        ],
        "negative": [scaled(rng.blobs(12, 2), offset=offset) for offset in (-4, -20)],
        "chains": [rng.shuffled([[i * (i + 40) / 32] for i in range(24)])],
        "singletons": [rng.shuffled([*rng.blobs(10, 2, groups=2), [60.0, 5.0], [-40.0, 70.0]])],
        "constant column": [[[7.0, x, y] for x, y in rng.blobs(12, 2)]],
        "many columns": [rng.blobs(12, 9), rng.blobs(12, 70, groups=12), groups_in_last_column],
        "smallest": [rng.blobs(n, 2) for n in (2, 3, 4)],
        "many points": [rng.blobs(70, 2, groups=5)],
    }


def _nudged(rng: RandomData, points: PointSet, nudge: float) -> PointSet:
    """The points, with from 0 to 29 nudges added to each coordinate."""
    return [[x + nudge * rng.below(30) for x in point] for point in points]


def _after_noise(rng: RandomData, points: PointSet, noise_columns: int) -> PointSet:
    """The points, with columns of random numbers from 0 to 1 put before their own columns."""
    wider = []
    for point in points:
        noise = [round(share, 3) for share in rng.shares(noise_columns)]
        wider.append(noise + point)
    return wider


def _copies_of(rng: RandomData, originals: PointSet, n: int) -> PointSet:
    """n copies of the originals. The last is drawn three times as often as each of the others."""
    last = len(originals) - 1
    return [originals[min(rng.below(last + 3), last)] for _ in range(n)]


def _far_groups(rng: RandomData, columns: int, offset: float) -> PointSet:
    near = rng.blobs(8, columns)
    far = scaled(rng.blobs(8, columns), offset=offset)
    return rng.shuffled(near + far)


def _families_of_directions(rng: RandomData, usual: Families) -> Families:
    """For the cosine. A set with one column is left out, since it has at most two directions."""
    families = {}
    for family in KEPT_FOR_COSINE:
        families[family] = [points for points in usual[family] if len(points[0]) > 1]
    families["negative"] = [scaled(rng.blobs(14, 3), offset=-4)]
    return families


def _families_of_places(rng: RandomData) -> Families:
    """For the haversine. A place is a latitude and a longitude, in degrees."""
    longitudes = [179.7, 179.8, 179.95, -179.95, -179.85, -179.6, 170.0]
    across_date_line = [[10.0, longitude] for longitude in longitudes]
    near_north_pole = [[89 + rng.below(64) / 64, rng.below(360) - 180.0] for _ in range(16)]
    near_south_pole = scaled(near_north_pole, -1)
    return {
        "plain": [
            _places_near(rng, 0, 20, n=12),
            _places_near(rng, 48, 2, n=16),
            _places_near(rng, 70, 20, n=16),
        ],
        "negative": [_places_near(rng, -34, -58, n=14)],
        "duplicates": [rng.shuffled(_places_near(rng, 35, 139, n=6) * 2)],
        "date line": [
            across_date_line,
            _places_near(rng, -17, 179.5, n=16),
            _places_near(rng, 52, 179.4, n=16),
        ],
        "poles": [near_north_pole, near_south_pole],
        "smallest": [_places_near(rng, 10, 10, n) for n in (2, 3, 4)],
        "many points": [_places_near(rng, 40, -74, n=70)],
    }


def _places_near(rng: RandomData, latitude: float, longitude: float, n: int) -> PointSet:
    """n places in groups, which reach about one degree north and east of the place given."""
    places = []
    for north, east in rng.blobs(n, 2):
        own_latitude = latitude + north / 8
        own_longitude = (longitude + east / 8 + 180) % 360 - 180  # from -180 to 180
        places.append([round(own_latitude, 4), round(own_longitude, 4)])
    return places
