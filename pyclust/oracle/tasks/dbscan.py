"""The task dbscan: f(points, eps, min_points) gives labels, with -1 for noise."""

from collections.abc import Iterator

from ...core.errors import InputError
from ..density import VARIANTS, Neighborhoods, only_labels, verify_dbscan
from ..families import PointSet, RandomData, one_column, point_sets, scaled
from ..terms import ANGULAR_METRICS, Terms
from .density_cases import (
    GROUP_SIZES,
    about_clumps,
    about_uniform,
    clumps,
    described,
    few_points,
    laid_out,
    laid_out_eps,
    min_points_for,
    nearby_of,
    needed,
    portable,
    sizes,
    suits,
    uniform,
    with_copies,
)
from .task import QUADRATIC, Inputs, Large, Task, Unique, Weights


def _inputs(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        try:
            sorted_rows = [sorted(row) for row in _distances(terms, points)]
        except InputError:  # The metric refuses these points, as the cosine does a zero vector.
            continue
        for min_points in (1, 2, 3, 4, 5):
            yield family, [points, _useful_eps(rng, sorted_rows, min_points), min_points]
    yield from _boundaries(rng, terms)
    yield from _hand_made(rng, terms)


def _distances(terms: Terms, points: PointSet) -> list[list[float]]:
    """The square of distances by the case's metric. Precomputed distances will be Euclidean."""
    if terms.metric == "precomputed":
        terms = terms._replace(metric="euclidean")
    space = terms.space(points).floats
    return [list(map(portable, space.distances(item))) for item in space.items]


def _useful_eps(rng: RandomData, sorted_rows: list[list[float]], min_points: int) -> float:
    """An eps that is no pair's distance, and at which as a rule only some points are core.

    We take the distance at which a random point becomes core, leaving out the quarter of the points
    that are most alone. eps is halfway from there to the next distance between any two points.
    """
    n = len(sorted_rows)
    rank = min(max(min_points, 2), n)  # a point is its own first neighbour, at a distance of 0
    k_distances = sorted(row[rank - 1] for row in sorted_rows)
    chosen = k_distances[rng.below(n * 3 // 4 + 1)]
    larger = []
    for row in sorted_rows:
        larger += [distance for distance in row[1:] if distance > chosen]
    return (chosen + min(larger, default=2 * chosen)) / 2


def _boundaries(rng: RandomData, terms: Terms) -> Inputs:
    """Distances of exactly eps, and of a little more or less."""
    nudge = float(terms.precision.rtol) * (5 if terms.precision.is_double else 10)
    for unit in (1.0, 0.25, 8.0):  # powers of 2, which keep the distances exact
        if terms.metric not in ANGULAR_METRICS:  # an angle is never exact
            yield "boundaries", [scaled(one_column([0, 1, 2, 4]), unit), unit, 3]
            diagonal = scaled([[0.0, 0.0], [3.0, 4.0], [6.0, 8.0], [7.0, 8.0]], unit)
            yield "boundaries", [diagonal, _distances(terms, diagonal)[0][1], 3]
            yield "boundaries", [scaled(rng.grid(24, 2, 7), unit), unit, 3]
            yield "boundaries", [scaled(rng.grid(24, 2, 9), unit, offset=-4 * unit), 2 * unit, 4]
        pair = laid_out(terms, one_column([0, unit]))
        gap = _distances(terms, pair)[0][1]
        yield "boundaries", [pair, gap * (1 + nudge), 2]
        yield "boundaries", [pair, gap * (1 - nudge), 2]


def _hand_made(rng: RandomData, terms: Terms) -> Inputs:
    # The point at 4 is on the border of two clusters, and must not link them.
    bridge = one_column([-2, -1, 0, 1, 4, 7, 9, 10])
    border_first = [bridge[4], *bridge[:4], *bridge[5:]]
    for points in (bridge, bridge[::-1], border_first, rng.shuffled(bridge)):
        yield "bridges", _on_strip(terms, points, eps=3.5, min_points=4)

    chain = rng.shuffled(one_column(range(100)))
    yield "chains", _on_strip(terms, chain, eps=1.5, min_points=3)

    all_within_eps = rng.blobs(100, 2, groups=2)
    yield "many points", _on_strip(terms, all_within_eps, eps=64.0, min_points=80)
    fifty_pairs = one_column([10 * (i // 2) + i % 2 for i in range(100)])
    yield "many points", _on_strip(terms, fifty_pairs, eps=1.5, min_points=2)

    # Two dense groups, which are linked only by neighbours that are not among the nearest. With the
    # second setting, a point also needs those neighbours in order to be core.
    for size in GROUP_SIZES:
        first_group = [3 * i / size for i in range(size)]
        two_groups = rng.shuffled(one_column(first_group + [8 + x for x in first_group]))
        for min_points in (3, min_points_for(terms, size + 1)):
            yield "dense groups", _on_strip(terms, two_groups, eps=6.5, min_points=min_points)

    # All the points are neighbours, so they are one cluster if there are enough of them.
    for points in few_points(rng, terms):
        n = len(points)
        eps = 2 * max(map(max, _distances(terms, points)))
        yield "smallest", [points, eps, min_points_for(terms, n)]
        for neighbors in (n + 1, 3 * n):
            yield "too few points", [points, eps, min_points_for(terms, neighbors)]

    copies = with_copies(rng, terms, {0: 45, 1: 1, 5: 44})
    eps = min(distance for distance in _distances(terms, copies)[0] if distance > 0) / 100
    yield "duplicates", [copies, eps, min_points_for(terms, 45)]


def _on_strip(terms: Terms, points: PointSet, eps: float, min_points: int) -> list[object]:
    """The arguments for a case that is drawn on the strip."""
    return [laid_out(terms, points), laid_out_eps(terms, points, eps), min_points]


def _large(rng: RandomData, terms: Terms) -> Iterator[Large]:
    def case(family: str, about: str, points: PointSet, eps: float, min_points: int) -> Large:
        arguments = _on_strip(terms, points, eps, min_points_for(terms, min_points))
        return Large(family, described(terms, about), arguments)

    for n in sizes(terms, (400, 1500, 4500)):
        about = f"{n // 5} copies of x = 0, 1, 2, 3, 5, each 7 after the last, shuffled"
        points = []
        for copy in range(n // 5):
            points += [[7.0 * copy + x, 0.0] for x in (0, 1, 2, 3, 5)]
        yield case("many clusters", about, rng.shuffled(points), eps=1.5, min_points=3)

    for n in sizes(terms, (390, 1100, 4200)):
        yield case("many rows", about_uniform(n), uniform(rng, n), eps=1.0, min_points=4)

    for n in sizes(terms, (320, 1250, 5000, 20_000)):
        points = [[float(i), 0.0] for i in range(n)]
        order = "in order"
        if n == 5000:
            points = rng.shuffled(points)
            order = "shuffled"
        about = f"{n:,} points 1 apart on a line, {order}"
        yield case("long chain", about, points, eps=1.5, min_points=3)

    for counts, min_points in [([258, 130], 10), ([300, 270, 200], 280)]:
        if suits(terms, sum(counts)):
            points = clumps(rng, counts)
            yield case("many neighbours", about_clumps(counts), points, 2.5, min_points)


def _is_well_defined(
    terms: Terms, points: PointSet, eps: float, min_points: int, weights: Weights = None
) -> bool:
    return len(points) > 1 and eps > 0


def _neighborhoods(
    terms: Terms, points: PointSet, eps: float, min_points: int, weights: Weights
) -> Neighborhoods:
    nearby = nearby_of(terms, points)
    is_strict = "strict_eps" in terms.variants
    return Neighborhoods(nearby, eps, needed(terms, min_points), weights, is_strict)


def _judge(
    answer: object,
    terms: Terms,
    points: PointSet,
    eps: float,
    min_points: int,
    weights: Weights = None,
) -> None:
    neighborhoods = _neighborhoods(terms, points, eps, min_points, weights)
    verify_dbscan(answer, neighborhoods, "border_noise" in terms.variants)


def _unique(
    terms: Terms, points: PointSet, eps: float, min_points: int, weights: Weights = None
) -> Unique | None:
    neighborhoods = _neighborhoods(terms, points, eps, min_points, weights)
    labels = only_labels(neighborhoods, "border_noise" in terms.variants)
    return None if labels is None else Unique(labels)


DBSCAN = Task(
    parameters=("points", "eps", "min_points"),
    inputs=_inputs,
    large=_large,
    is_well_defined=_is_well_defined,
    judge=_judge,
    unique=_unique,
    variants=VARIANTS,
    takes_metric=True,
    takes_weights=True,
    medium_rows=QUADRATIC,
)
