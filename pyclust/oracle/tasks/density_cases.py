"""What the tasks dbscan, hdbscan and optics share.

Their hand-made and large cases are drawn on a strip of the plane, long in x and narrow in y, which
makes them quick to judge. Under the haversine the strip is laid along the date line, and under the
cosine it is wrapped around the origin.
"""

from collections.abc import Iterator
from math import cos, radians, sin

from ..exact_distances import EARTH_RADIUS
from ..families import PointSet, RandomData
from ..nearby import Nearby
from ..terms import Terms

MOST_ROWS = {"precomputed": 400, "cosine": 1600, "haversine": 1600}  # as these are slow to judge
LAID = {
    "cosine": ", on a strip that is wrapped around the origin",
    "haversine": ", on a strip that is laid along the date line",
    "precomputed": ", as a square of distances",
}


def nearby_of(terms: Terms, points: PointSet) -> Nearby:
    return Nearby(terms.space(points), terms.precision)


def needed(terms: Terms, min_points: int) -> int:
    """How many neighbours make a point core, if it counts as one of them."""
    return min_points + ("excludes_self" in terms.variants)


def laid_out(terms: Terms, points: PointSet, eps: float = 1.0) -> tuple[PointSet, float]:
    """Points of the strip under the metric, and about what a short distance between two becomes."""
    if terms.metric not in ("cosine", "haversine"):
        return points, eps
    length = max(abs(point[0]) for point in points) + 20
    pairs = [(x / length, sum(y) / length) for x, *y in points]
    if terms.metric == "cosine":  # the vectors' lengths differ, which must not matter
        units = [(cos(x), sin(x), y) for x, y in pairs]
        vectors = [[(1 + row % 3) * x for x in unit] for row, unit in enumerate(units)]
        return vectors, 1 - cos(eps / length)
    places = [[20 * x, (20 * (y - 0.25 / length)) % 360 - 180] for x, y in pairs]
    return places, radians(20 * eps / length) * float(EARTH_RADIUS)


def sizes(terms: Terms, *ladder: int) -> list[int]:
    """The sizes that suit the metric. In float32, cosines cannot tell so many directions apart."""
    if terms.metric == "cosine" and not terms.precision.is_double:
        return []
    return [n for n in ladder if n <= MOST_ROWS.get(terms.metric, n)]


def large_sets(rng: RandomData, terms: Terms) -> Iterator[tuple[str, str, PointSet, int]]:
    """For hdbscan and optics: a family, a description, points, and a min_points that suits them."""
    for family, about, points, min_points in _large_sets(rng, terms):
        yield family, about + LAID.get(terms.metric, ""), laid_out(terms, points)[0], min_points


def _large_sets(rng: RandomData, terms: Terms) -> Iterator[tuple[str, str, PointSet, int]]:
    for n in sizes(terms, 400, 1600, 4500):
        about = f"{n // 5} groups of 5 random points in unit squares, 4 to 5 apart, shuffled"
        corners = [4.5 * j + rng.share() / 2 for j in range(n // 5)]
        points = [[x + rng.share(), rng.share()] for x in corners for _ in range(5)]
        yield "many clusters", about, rng.shuffled(points), 3
    for n in sizes(terms, 390, 1100, 4200):
        yield "many rows", uniform_about(n), uniform(rng, n), 4
    for n in sizes(terms, 400, 1600, 5000):
        about = f"{n:,} points in order on a line, with gaps that grow from 1 at each end to 2"
        half = [i + i * i / n for i in range(n // 2)]
        line = half + [2 * half[-1] + 3 - x for x in reversed(half)]
        yield "long chain", about + ", and one of 3 in the middle", [[x, 0.0] for x in line], 2
    for counts, min_points in ((270, 130), 100), ((300, 280, 200), 260):
        if sizes(terms, sum(counts)):
            yield "many neighbours", clumps_about(counts), clumps(rng, counts), min_points


def uniform(rng: RandomData, n: int) -> PointSet:
    return [[n / 4 * rng.share(), 4 * rng.share()] for _ in range(n)]


def uniform_about(n: int) -> str:
    return f"{n:,} uniform random points in a rectangle of {n / 4:g} by 4"


def clumps(rng: RandomData, counts: tuple[int, ...]) -> PointSet:
    corners = [4.0 * j for j, count in enumerate(counts) for _ in range(count)]
    return rng.shuffled([[x + rng.share(), rng.share()] for x in corners])


def clumps_about(counts: tuple[int, ...]) -> str:
    listed = ", ".join(map(str, counts))
    return f"groups of {listed} random points in unit squares that are 4 apart, shuffled"
