"""Sets of points on which faults are likely to show. Each family is aimed at one kind of fault.

    plain              ordinary data: if this fails, look here first
    ties               points on a small grid, so that many distances are equal
    near ties          distances that differ by little, for a tolerance that is too loose
    duplicates         copies of points
    large offsets      timestamps, for formulas that square before they subtract
    far groups         fine structure in groups far apart, which centring the data does not cure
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
"""

from collections.abc import Iterator
from math import cos, log, sqrt, tau

from ..core.draws import Draws
from .terms import Terms

PointSet = list[list[float]]


class RandomData(Draws):
    """A seeded random number generator that also makes sets of points."""

    def below(self, count: int) -> int:
        """A whole number from 0 to count - 1."""
        return int(self.share() * count)

    def normal(self) -> float:
        return sqrt(-2 * log(1 - self.share())) * cos(tau * self.share())

    def shuffled(self, points: PointSet) -> PointSet:
        return [points[i] for i in self.sample(len(points), len(points))]

    def blobs(self, n: int, d: int, k: int = 3) -> PointSet:
        """Overlapping groups of unequal size and spread. The few digits make failures readable."""
        groups = [([8 * self.share() for _ in range(d)], 0.4 + self.share()) for _ in range(k)]
        chosen = [groups[min(self.below(k + 1), k - 1)] for _ in range(n)]
        return [[round(x + spread * self.normal(), 3) for x in center] for center, spread in chosen]

    def grid(self, n: int, d: int, side: int) -> PointSet:
        return [[float(self.below(side)) for _ in range(d)] for _ in range(n)]

    def distinct_rows(self, points: PointSet, k: int) -> list[int]:
        """Up to k rows that hold different points."""
        distinct = list({tuple(point): row for row, point in enumerate(points)}.values())
        return [distinct[i] for i in self.sample(len(distinct), min(k, len(distinct)))]


def scaled(points: PointSet, unit: float = 1.0, offset: float = 0.0) -> PointSet:
    """The points, multiplied by the unit and then shifted by the offset."""
    return [[offset + unit * x for x in point] for point in points]


def point_sets(rng: RandomData, terms: Terms) -> Iterator[tuple[str, PointSet]]:
    """Each set with the name of its family, rounded to the precision of the code under test."""
    families = _families(rng, terms.precision.is_double)
    if terms.metric == "haversine":
        families = _places(rng)
    elif terms.metric == "cosine":
        kept = ("plain", "tiny units", "huge units", "singletons", "many columns", "many points")
        families = {name: [x for x in families[name] if len(x[0]) > 1] for name in kept}
        families["negative"] = [scaled(rng.blobs(14, 3), offset=-4)]
    for family, sets in families.items():
        for points in sets:
            yield family, [list(map(terms.precision.stored, point)) for point in points]


def _places(rng: RandomData) -> dict[str, list[PointSet]]:
    def around(latitude: float, longitude: float, n: int) -> PointSet:
        moved = ([latitude + y / 8, longitude + x / 8] for y, x in rng.blobs(n, 2))
        return [[round(y, 4), round((x + 180) % 360 - 180, 4)] for y, x in moved]

    line = [[10.0, x] for x in (179.7, 179.8, 179.95, -179.95, -179.85, -179.6, 170.0)]
    polar = [[89 + rng.below(64) / 64, rng.below(360) - 180.0] for _ in range(16)]
    return {
        "plain": [around(0, 20, 12), around(48, 2, 16), around(70, 20, 16)],
        "negative": [around(-34, -58, 14)],
        "duplicates": [rng.shuffled(around(35, 139, 6) * 2)],
        "date line": [line, around(-17, 179.5, 16), around(52, 179.4, 16)],
        "poles": [polar, scaled(polar, -1)],
        "smallest": [around(10, 10, n) for n in (2, 3, 4)],
        "many points": [around(40, -74, 70)],
    }


def _families(rng: RandomData, double: bool) -> dict[str, list[PointSet]]:
    far, nudge = (1_700_000_000.0, 1e-7) if double else (30_000.0, 2e-3)
    tiny = (1e-9, 2.0**-100) if double else (1e-4, 2.0**-27)
    huge = (1e9, 2.0**100) if double else (1e4, 2.0**24)
    two_groups = [[x] for x in (0.0, 1.0, 2.0, 10.0, 11.0, 12.0)]
    lattice = [[i % 4 + nudge * rng.below(30), i // 4 + nudge * rng.below(30)] for i in range(12)]
    last_column = [[round(rng.share(), 3) for _ in range(17)] + x for x in rng.blobs(14, 1)]
    copies = rng.blobs(6, 2)
    return {
        "plain": [rng.blobs(n, d) for n, d in [(9, 1), (12, 2), (16, 2), (20, 3)]],
        "ties": [rng.grid(*size) for size in [(10, 1, 14), (12, 2, 5), (16, 2, 6), (14, 3, 3)]],
        "near ties": [rng.shuffled(lattice), [[i + nudge * rng.below(30)] for i in range(9)]],
        "duplicates": [[copies[min(rng.below(8), 5)] for _ in range(18)], rng.grid(16, 1, 5)],
        "large offsets": [
            scaled(xs, offset=far) for xs in (two_groups, rng.grid(14, 2, 9), rng.blobs(14, 2))
        ],
        "far groups": [
            rng.shuffled(rng.blobs(8, d) + scaled(rng.blobs(8, d), offset=far)) for d in (1, 2)
        ],
        "tiny units": [scaled(rng.blobs(14, 2), tiny[0]), scaled(rng.grid(14, 2, 7), tiny[1])],
        "huge units": [scaled(rng.blobs(14, 2), huge[0]), scaled(rng.grid(14, 2, 7), huge[1])],
        "negative": [scaled(rng.blobs(12, 2), offset=offset) for offset in (-4, -20)],
        "chains": [rng.shuffled([[i * (i + 40) / 32] for i in range(24)])],
        "singletons": [rng.shuffled([*rng.blobs(10, 2, 2), [60.0, 5.0], [-40.0, 70.0]])],
        "constant column": [[[7.0, x, y] for x, y in rng.blobs(12, 2)]],
        "many columns": [rng.blobs(12, 9), rng.blobs(12, 70, 12), last_column],
        "smallest": [rng.blobs(n, 2) for n in (2, 3, 4)],
        "many points": [rng.blobs(70, 2, 5)],
    }
