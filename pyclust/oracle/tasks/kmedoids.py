"""The task kmedoids: f(points, medoids) gives the rows at which a search from those medoids ends.

Any k rows that no single swap improves are legal. A stored answer is the only such set of rows.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb, fsum, inf
from operator import mul

from ..families import PointSet, RandomData, one_column, point_sets
from ..medoids import Items, verify_kmedoids
from ..terms import ANGULAR_METRICS, Terms
from .partition_cases import MANY_POINTS, lattice
from .task import CUBIC, Inputs, Large, Task, Unique, Weights

MOST_STEPS = 1_000_000  # in a search of every set of medoids. A larger case gets no stored answer

# What each metric adds to the description of a large case.
ABOUT_PLACING = {"haversine": ", in eighths of a degree", "cosine": ", as (x - 80, y, 100)"}

Medoids = tuple[int, ...]


def _inputs(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        ks = (1, 2, 4) if len(points) < MANY_POINTS else (3,)
        for k in ks:
            yield family, [points, rng.distinct_rows(points, k)]
    if terms.metric in ANGULAR_METRICS:
        return  # they need more than the one column that the cases below have

    # The medoids start at 13 close points, and 12 of them must move out to the far points.
    close = list(range(13))
    far = [10 * i * i for i in range(13, 25)]
    yield "slow convergence", [one_column(close + far), list(range(13))]

    # The best medoid is in the middle of the line, which is among the last rows.
    middle_last = sorted(range(100), key=lambda x: -abs(x - 49.5))
    yield "many points", [one_column(middle_last), [0]]

    if terms.precision.is_double:  # the one swap that gains, gains very little
        yield "near ties", [one_column([0, 1, 1 + 1.5e-8, 1 + 3e-8, 2]), [1]]


def _large(rng: RandomData, terms: Terms) -> Iterator[Large]:
    placing = ABOUT_PLACING.get(terms.metric, "")
    for n in (110, 330, 1150, 4400):
        # The best medoids are among the last rows, and every row affects which they are.
        middle = [[4.0 * i, 0.0] for i in range(41)]
        side_count = n - len(middle)
        sides = []
        for i in range(side_count):
            sides.append([4.0 * (41 * i // side_count), 8.0 if i % 2 == 0 else -8.0])
        about = (
            f"{side_count:,} rows at x = 0, 4, ... 160 in order, and y = 8 and -8 in turn; "
            f"then one at each x with y = 0{placing}; 2 medoids"
        )
        yield Large("many rows", about, [_placed(sides + middle, terms), [0, side_count - 1]])

    # A plain search takes k^2 n^2 steps for each swap, so only the first two are of medium size.
    for k in (11, 34, 135, 270):
        points = []
        for x, y in lattice(k, spacing=10):
            points += [[x + step, y] for step in (0, 1, 2)]
        medoids = [3 * j + 1 for j in range(k)]
        for j in (0, k - 2, k - 1):
            medoids[j] -= 1
        about = (
            f"{k} copies of 0, 1, 2 on a lattice{placing}; a medoid in each, 3 of them off centre"
        )
        yield Large("many clusters", about, [_placed(points, terms), medoids])


def _placed(points: PointSet, terms: Terms) -> PointSet:
    """Points of the plane, with x from 0 to about 160, in the form that the metric needs."""
    if terms.metric == "haversine":
        return [[y / 8, x / 8] for x, y in points]
    if terms.metric == "cosine":
        return [[x - 80, y, 100.0] for x, y in points]
    return points


def _is_well_defined(
    terms: Terms, points: PointSet, medoids: list[int], weights: Weights = None
) -> bool:
    """The medoids must be different points, and must not be all the rows."""
    if len(medoids) >= len(points):
        return False
    return len({tuple(points[row]) for row in medoids}) == len(medoids)


def _judge(
    answer: object, terms: Terms, points: PointSet, medoids: list[int], weights: Weights = None
) -> None:
    items = Items(terms.space(points), weights)
    alternating = "alternating" in terms.variants
    verify_kmedoids(
        answer, terms.precision, items, labels=None, k=len(medoids), alternating=alternating
    )


def _unique(
    terms: Terms, points: PointSet, medoids: list[int], weights: Weights = None
) -> Unique | None:
    """Try every set of k medoids, and see whether just one of them is legal."""
    items = Items(terms.space(points), weights)
    n = len(items.rows)
    k = len(medoids)
    if comb(n, k) * n > MOST_STEPS:
        return None
    if k > 1 and "alternating" in terms.variants:
        return None  # that variant allows more sets than we look for
    legal = _sets_that_no_swap_improves(_costs(items, k), float(terms.precision.rtol))
    if len(legal) != 1:
        return None
    if any(len(items.copies[row]) > 1 for row in legal[0]):
        return None  # a copy of a medoid would serve just as well
    return Unique(sorted(legal[0]))


def _costs(items: Items, k: int) -> dict[Medoids, float]:
    """For every set of k medoids, the weighted sum of each item's distance to the nearest."""
    distances_from = {row: items.distances(row) for row in items.rows}
    costs = {}
    for medoids in combinations(items.rows, k):
        by_item = zip(*(distances_from[medoid] for medoid in medoids))
        to_nearest = map(min, by_item)
        costs[medoids] = fsum(map(mul, items.weights, to_nearest))
    return costs


def _sets_that_no_swap_improves(costs: dict[Medoids, float], rtol: float) -> list[Medoids]:
    """The sets at which right code may stop. It may miss a gain that is within its rounding.

    A swap keeps all the medoids but one. So for each choice of those that are kept, we first find
    the least cost that any last medoid gives.
    """
    least_cost_with: dict[Medoids, float] = {}
    for medoids, cost in costs.items():
        for kept in combinations(medoids, len(medoids) - 1):
            least_cost_with[kept] = min(cost, least_cost_with.get(kept, inf))
    legal = []
    for medoids, cost in costs.items():
        choices = combinations(medoids, len(medoids) - 1)
        if all(least_cost_with[kept] >= (1 - 2 * rtol) * cost for kept in choices):
            legal.append(medoids)
    return legal


KMEDOIDS = Task(
    parameters=("points", "medoids"),
    inputs=_inputs,
    large=_large,
    is_well_defined=_is_well_defined,
    judge=_judge,
    unique=_unique,
    variants=("alternating",),
    takes_metric=True,
    takes_weights=True,
    medium_rows=CUBIC,
)
