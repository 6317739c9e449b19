"""The task kmeans_own_start: f(points, k) gives the labels from k-means that seeds itself.

A poor start is bad luck and no fault, so any fixed point with k clusters is legal. Bad luck can
also empty a cluster, which not all code mends, so a fixed point with fewer is legal too. But from
a start at k different points, two things are sure. At least two clusters last, for the two sides
of a boundary each keep a point. And if there are just k different points, each is a cluster.
"""

from collections.abc import Iterator
from typing import Any

from ...core.labels import as_labels, members, renumber
from ..families import RandomData, point_sets
from ..partitions import Weighted, verify_count, verify_kmeans
from ..terms import Terms
from ..verdict import Illegal, reading_answer, verdict_of
from .kmeans import LINE, SIZES, lattice, line_and_crowd
from .task import Inputs, Large, Task, Unique


def for_own_start(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        for k in (2, 3, 5) if len(points) < 50 else (1, 2, 7, 12):
            yield family, [points, k]
    for k in 2, 3, 5, 12:  # nearly any k rows hold two copies of one point
        points = [[float(i * i), float(i % 3)] for i in range(k)]
        yield "duplicates", [rng.shuffled(points + points[:1] * 30), k]
        yield "duplicates", [sorted(points * 4), k]
    for k in 2, 4, 6:
        yield "slow convergence", [line_and_crowd(50), k]
    for n in 3, 5, 8:
        ends = [[round(rng.share() + 20 * (i < n), 3)] for i in range(12)]
        yield "two groups", [rng.shuffled(ends), 2]


def large_for_own_start(rng: RandomData, terms: Terms) -> Iterator[Large]:
    """Few points differ, or the clusters are small, so that no start needs many rounds."""
    for n in SIZES:
        points = [[float(400 * i // n)] for i in range(n)]
        about = f"{n:,} rows that rise evenly through the whole numbers from 0 to 399; k = 2"
        yield Large("many rows", about, [points, 2])
    for k in 24, 80, 300:
        points = [[x + rng.below(9), y + rng.below(9)] for x, y in lattice(k, 50) * 4]
        about = f"{k} groups of 4 points on a lattice, shuffled; k = {k}"
        yield Large("many clusters", about, [rng.shuffled(points), k])
    for k in 24, 80, 300:
        about = f"3 copies each of {k} points on a lattice, shuffled; k = {k}"
        yield Large("many copies", about, [rng.shuffled(lattice(k, 1) * 3), k])
    for n in SIZES:
        about = f"{LINE}, and then {n - 50:,} copies of -64; k = 6"
        yield Large("few points move", about, [line_and_crowd(n), 6])


def _places(points: Any) -> list[int]:
    """A number for each point, which only its copies share."""
    numbers: dict[tuple[float, ...], int] = {}
    return [numbers.setdefault(tuple(point), len(numbers)) for point in points]


def _has_k_points(terms: Terms, points: Any, k: int, weights: Any = None) -> bool:
    return len(points) > k and max(_places(points)) + 1 >= k


def _judge(answer: Any, terms: Terms, points: Any, k: int, weights: Any = None) -> None:
    with reading_answer():
        labels = as_labels(answer, len(points))
    places = _places(points)
    is_forced = max(places) + 1 == k
    if is_forced or not 2 <= len(set(labels)) < k:
        verify_count(labels, k)
    for first, *rows in members(labels).values() if is_forced else ():
        if others := [row for row in rows if places[row] != places[first]]:
            only = f"there are only {k} different points, one for each cluster"
            raise Illegal(f"points {first} and {others[0]} differ and share a cluster, but {only}")
    tolerance = terms.variants.get("tolerance", 0.0)
    verify_kmeans(labels, terms.precision, Weighted.of(points, weights), tolerance)


def _unique(terms: Terms, points: Any, k: int, weights: Any = None) -> Unique | None:
    """Two clusters of numbers are those below and above a cut, so every cut can be tried."""
    places = _places(points)
    if k in (1, max(places) + 1):
        return Unique([0] * len(points) if k == 1 else places)
    if k > 2 or len(points) > 100 or "tolerance" in terms.variants:
        return None
    if any(point[1:] != points[0][1:] for point in points) or len(set(places)) < len(points):
        return None
    cuts = ([int(point < cut) for point in points] for cut in sorted(points)[1:])
    legal = [cut for cut in cuts if verdict_of(_judge, cut, terms, points, k, weights)]
    return Unique(renumber(legal[0])) if len(legal) == 1 else None


KMEANS_OWN_START = Task(
    ("points", "k"), for_own_start, large_for_own_start, _has_k_points, _judge, _unique,
    variants=("tolerance",), takes_weights=True,
)  # fmt: skip
