"""The task dbscan: f(points, eps, min_points) gives labels, with -1 for noise."""

from collections.abc import Iterator
from typing import Any

from ..density import Neighborhoods, only_labels, verify_dbscan
from ..families import PointSet, RandomData, point_sets, scaled
from ..terms import Terms
from . import density_cases as shared
from .task import Inputs, Large, Task, Unique


def _inputs(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        rows = list(map(sorted, _distances(terms, points)))
        distances = sorted({distance for row in rows for distance in row[1:]})
        for min_points in 1, 2, 3, 4, 5:  # eps is halfway from a k-distance to the next distance
            k_distances = sorted(row[: max(min_points, 2)][-1] for row in rows)
            typical = k_distances[rng.below(len(points) * 3 // 4 + 1)]
            above = next((d for d in distances if d > typical), 2 * typical)
            yield family, [points, (typical + above) / 2, min_points]
    yield from _boundaries(rng, terms)
    for family, (points, eps, min_points) in _shapes(rng):
        yield family, [*shared.laid_out(terms, points, eps), min_points]


def _distances(terms: Terms, points: PointSet) -> list[list[float]]:
    """By the case's metric. Precomputed distances will be Euclidean."""
    terms = terms._replace(metric="euclidean") if terms.metric == "precomputed" else terms
    space = terms.space(points).floats
    return [list(space.distances(item)) for item in space.items]


def _boundaries(rng: RandomData, terms: Terms) -> Inputs:
    """Distances of exactly eps, and of a little more or less. Angles are never exact."""
    nudge = float(terms.precision.rtol) * (5 if terms.precision.is_double else 10)
    for unit in 1.0, 0.25, 8.0:
        if terms.metric not in ("cosine", "haversine"):
            yield "boundaries", [scaled([[0.0], [1.0], [2.0], [4.0]], unit), unit, 3]
            diagonal = scaled([[0.0, 0.0], [3.0, 4.0], [6.0, 8.0], [7.0, 8.0]], unit)
            yield "boundaries", [diagonal, _distances(terms, diagonal)[0][1], 3]
            yield "boundaries", [scaled(rng.grid(24, 2, 7), unit), unit, 3]
            yield "boundaries", [scaled(rng.grid(24, 2, 9), unit, -4 * unit), 2 * unit, 4]
        pair, _ = shared.laid_out(terms, [[0.0], [unit]])
        for side in 1 + nudge, 1 - nudge:
            yield "boundaries", [pair, _distances(terms, pair)[0][1] * side, 2]


def _shapes(rng: RandomData) -> Inputs:
    bridge = [[float(x)] for x in (-2, -1, 0, 1, 4, 7, 9, 10)]
    border_first = [bridge[4], *bridge[:4], *bridge[5:]]
    for points in bridge, bridge[::-1], border_first, rng.shuffled(bridge):
        yield "bridges", [points, 3.5, 4]
    yield "chains", [rng.shuffled([[float(i)] for i in range(100)]), 1.5, 3]
    yield "many points", [rng.blobs(100, 2, 2), 64.0, 80]
    yield "many points", [[[10.0 * (i // 2) + i % 2] for i in range(100)], 1.5, 2]
    clumps = [[j + i / 128] for j in (0, 1) for i in range(50)]  # linked only by distant neighbours
    yield "many points", [clumps, 0.625, 3]
    yield "smallest", [rng.blobs(3, 2), 64.0, 4]


def _large(rng: RandomData, terms: Terms) -> Iterator[Large]:
    itself = shared.needed(terms, 0)  # so that the same points are core under excludes_self
    for family, about, (points, eps, min_points) in _large_shapes(rng, terms):
        arguments = [*shared.laid_out(terms, points, eps), min_points - itself]
        yield Large(family, about + shared.LAID.get(terms.metric, ""), arguments)


def _large_shapes(rng: RandomData, terms: Terms) -> Iterator[Large]:
    for n in shared.sizes(terms, 400, 1500, 4500):
        about = f"{n // 5} copies of x = 0, 1, 2, 3, 5, each 7 after the last, shuffled"
        points = [[7.0 * j + x, 0.0] for j in range(n // 5) for x in (0, 1, 2, 3, 5)]
        yield Large("many clusters", about, [rng.shuffled(points), 1.5, 3])
    for n in shared.sizes(terms, 390, 1100, 4200):
        yield Large("many rows", shared.uniform_about(n), [shared.uniform(rng, n), 1.0, 4])
    for n in shared.sizes(terms, 320, 1250, 5000, 20_000):
        line, about = [[float(i), 0.0] for i in range(n)], f"{n:,} points 1 apart on a line, "
        points, order = (rng.shuffled(line), "shuffled") if n == 5000 else (line, "in order")
        yield Large("long chain", about + order, [points, 1.5, 3])
    for counts, min_points in ((258, 130), 10), ((300, 270, 200), 280):
        if shared.sizes(terms, sum(counts)):
            points = shared.clumps(rng, counts)
            yield Large("many neighbours", shared.clumps_about(counts), [points, 2.5, min_points])


def _is_well_defined(terms: Terms, points: PointSet, eps: float, *_: Any) -> bool:
    return len(points) > 1 and eps > 0


def _graph(
    terms: Terms, points: PointSet, eps: float, min_points: int, weights: Any = None
) -> Neighborhoods:
    nearby, needed = shared.nearby_of(terms, points), shared.needed(terms, min_points)
    return Neighborhoods(nearby, eps, needed, weights, "strict_eps" in terms.variants)


def _judge(answer: Any, terms: Terms, *arguments: Any) -> None:
    verify_dbscan(answer, _graph(terms, *arguments), "border_noise" in terms.variants)


def _unique(terms: Terms, *arguments: Any) -> Unique | None:
    labels = only_labels(_graph(terms, *arguments), "border_noise" in terms.variants)
    return None if labels is None else Unique(labels)


DBSCAN = Task(
    ("points", "eps", "min_points"), _inputs, _large, _is_well_defined, _judge, _unique,
    ("strict_eps", "excludes_self", "border_noise"), takes_metric=True, takes_weights=True,
)  # fmt: skip
