"""The task kmeans_own_start: f(points, k) gives the labels from k-means that seeds itself.

A poor start is bad luck and no fault, so any fixed point with k clusters is legal. Bad luck can
also empty a cluster, which not all code repairs, so a fixed point with fewer is legal too. But from
a start at k different points, two things are sure. At least two clusters remain, because the two
sides of a boundary each keep a point. And if there are just k different points, each is a cluster.
"""

from collections.abc import Iterator
from typing import Any

from ...core.labels import as_labels, members, renumber
from ..families import PointSet, RandomData, point_sets
from ..partitions import Weighted, verify_count, verify_kmeans
from ..terms import Terms
from ..verdict import Illegal, reading_answer, verdict_of
from .partition_cases import ABOUT_LINE, MANY_POINTS, SIZES, lattice, line_and_crowd, widening_line
from .task import QUADRATIC, Inputs, Large, Task, Unique, Weights

# Each cut of a line is judged in full, so we try them all only for this many points.
MOST_CUTS = 100

# With 3 centres on these points, Lloyd's algorithm empties a cluster from 2 of the 10 possible
# starts, and from about 1 in 25 of the starts that k-means++ draws. In this many cases, k-means++
# meets an empty cluster about four times, and in nearly every run at least once.
FRAGILE = [(0, 19), (10, 19), (17, 0), (30, 17), (40, 16)]
FRAGILE_CASES = 96


def _inputs(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        ks = (2, 3, 5) if len(points) < MANY_POINTS else (1, 2, 7, 12)
        for k in ks:
            yield family, [points, k]

    # There are just k different points, and nearly any k rows hold two copies of one of them.
    for k in (2, 3, 5, 12):
        distinct = [[float(i * i), float(i % 3)] for i in range(k)]
        yield "duplicates", [rng.shuffled(distinct + [distinct[0]] * 30), k]
        yield "duplicates", [sorted(distinct * 4), k]

    for k in (2, 4, 6):
        yield "slow convergence", [line_and_crowd(50), k]

    for far_count in (3, 5, 8):
        offsets = [20] * far_count + [0] * (12 - far_count)
        points = [[round(offset + rng.share(), 3)] for offset in offsets]
        yield "two groups", [rng.shuffled(points), 2]

    # About 1 start in 5 needs more than ten rounds on such a line, so there are many lines.
    for n in range(80, 100):
        yield "slow convergence", [rng.shuffled(widening_line(n)), 4 + n % 4]

    # We cannot choose the start, so we give a cluster many chances to become empty.
    # The number of copies varies, since code with a fixed seed makes the same draws in each case.
    for i in range(FRAGILE_CASES):
        copies = 1 + i % 6
        points = []
        for left, bottom in lattice(copies, spacing=1000):
            direction = rng.choice([-1, 1])  # so that sorting the rows gives other orders too
            points += [[left + direction * x, bottom + y] for x, y in FRAGILE]
        yield "emptied clusters", [rng.shuffled(points), 3 * copies]


def _large(rng: RandomData, terms: Terms) -> Iterator[Large]:
    """Few points differ, or the clusters are small, so that no start needs many rounds."""
    for n in SIZES:
        points = [[float(400 * i // n)] for i in range(n)]
        about = f"{n:,} rows that rise evenly through the whole numbers from 0 to 399; k = 2"
        yield Large("many rows", about, [points, 2])
    for k in (24, 80, 300):
        points = [[x + rng.below(9), y + rng.below(9)] for x, y in lattice(k, spacing=50) * 6]
        about = f"{k} groups of 6 points on a lattice, shuffled; k = {k}"
        yield Large("many clusters", about, [rng.shuffled(points), k])
    for k, n in [(24, 72), (80, 240), (260, 300)]:  # the last has labels that do not fit in a byte
        distinct = lattice(k, spacing=1)
        points = [distinct[i % k] for i in range(n)]
        about = f"{n} rows that repeat {k} points on a lattice, shuffled; k = {k}"
        yield Large("many copies", about, [rng.shuffled(points), k])
    for n in SIZES:
        about = f"{ABOUT_LINE}, and then {n - 50:,} copies of -64; k = 6"
        yield Large("few points move", about, [line_and_crowd(n), 6])


def _count_distinct(points: PointSet) -> int:
    return len({tuple(point) for point in points})


def _is_well_defined(terms: Terms, points: PointSet, k: int, weights: Weights = None) -> bool:
    return len(points) > k and _count_distinct(points) >= k


def _judge(answer: Any, terms: Terms, points: PointSet, k: int, weights: Weights = None) -> None:
    with reading_answer():
        labels = as_labels(answer, len(points))
    if _count_distinct(points) == k:
        verify_count(labels, k)
        for rows in members(labels).values():
            _verify_all_copies(points, rows, k)
    else:
        has_lost_clusters_by_bad_luck = 2 <= len(set(labels)) < k
        if not has_lost_clusters_by_bad_luck:
            verify_count(labels, k)
    tolerance = terms.number("tolerance")
    verify_kmeans(labels, terms.precision, Weighted.of(points, weights), tolerance)


def _verify_all_copies(points: PointSet, rows: list[int], k: int) -> None:
    """Raise Illegal unless the rows of one cluster all hold the same point."""
    first = rows[0]
    for row in rows:
        if points[row] != points[first]:
            only = f"there are only {k} different points, one for each cluster"
            raise Illegal(f"points {first} and {row} differ and share a cluster, but {only}")


def _unique(terms: Terms, points: PointSet, k: int, weights: Weights = None) -> Unique | None:
    if k == 1:
        return Unique([0] * len(points))
    if k == _count_distinct(points):
        label_of: dict[tuple[float, ...], int] = {}
        for point in points:
            label_of.setdefault(tuple(point), len(label_of))
        return Unique([label_of[tuple(point)] for point in points])
    if k == 2 and "tolerance" not in terms.variants:
        return _only_cut(terms, points, weights)
    return None


def _only_cut(terms: Terms, points: PointSet, weights: Weights) -> Unique | None:
    """Two clusters on a line are the points below and above a cut, so every cut can be tried."""
    is_on_a_line = all(point[1:] == points[0][1:] for point in points)
    has_copies = _count_distinct(points) < len(points)
    if not is_on_a_line or has_copies or len(points) > MOST_CUTS:
        return None
    legal = []
    for cut in sorted(points)[1:]:
        labels = [1 if point < cut else 0 for point in points]
        if verdict_of(_judge, labels, terms, points, 2, weights).ok:
            legal.append(labels)
    return Unique(renumber(legal[0])) if len(legal) == 1 else None


KMEANS_OWN_START = Task(
    parameters=("points", "k"),
    inputs=_inputs,
    large=_large,
    is_well_defined=_is_well_defined,
    judge=_judge,
    unique=_unique,
    variants=("tolerance",),
    takes_weights=True,
    medium_rows=QUADRATIC,  # a plain k-means++ takes n k^2 steps, which the next size makes slow
)
