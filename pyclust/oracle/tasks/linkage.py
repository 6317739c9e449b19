"""The task linkage. Its cases cover every linkage, and the caller chooses among them."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate
from math import cos, sin
from typing import Any

from ..families import PointSet, RandomData, point_sets
from ..forests import OF_MEANS, Forest, Line, Table
from ..precision import ZERO, exact
from ..rounded_distances import square_of
from ..terms import Terms
from ..trees import LINKAGES, Slack, verify_linkage
from .large_numbers import placed
from .task import Inputs, Large, Task, Unique, rounded_up

MOST_EXACT = 100  # points whose distances are taken in decimals
ON_A_LINE = ("euclidean", "manhattan", "chebyshev")  # the metrics that are |x - y| there


def for_linkage(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        for linkage in _linkages(terms):  # few points: the naive algorithm is cubic
            yield family, [points[: 66 if linkage in ("single", "average") else 24], linkage]
    triangle = placed([[0.0, 0.0], [10.0, 0.0], [5.0, 9.0], [40.0, 0.0]], terms.metric)
    yield from (("inversions", [triangle, linkage]) for linkage in _linkages(terms))


def _linkages(terms: Terms) -> list[str]:
    """Means need Euclidean distances, which the precomputed ones are."""
    is_euclidean = terms.metric in ("euclidean", "precomputed")
    return [linkage for linkage in LINKAGES if is_euclidean or linkage not in OF_MEANS]


def large_for_linkage(rng: RandomData, terms: Terms) -> Iterator[Large]:
    about, points = scattered(rng, terms, 300)
    yield from (Large("many rows", about, [points, linkage]) for linkage in _linkages(terms))
    for n in (1100, 4300) if terms.metric in ON_A_LINE else ():
        gaps = (1 + 30 * share**4 + rng.share() for share in rng.shares(n))
        points = rng.shuffled([[round(x, 7)] for x in accumulate(gaps)])
        about = f"{n:,} points on a line, with gaps from 1 to 32, and the rows shuffled"
        yield from (Large("many rows", about, [points, linkage]) for linkage in LINKAGES)
    for n in (300, 1100, 4300) if terms.metric in ON_A_LINE else (300, 1100):
        about = f"{n:,} points in a row, each gap a little narrower than the one before"
        yield Large("long chain", about, [_chain(n, terms.metric), "single"])


def scattered(rng: RandomData, terms: Terms, n: int) -> tuple[str, PointSet]:
    """A description, and the points. They have enough digits to make ties unlikely."""
    points = [[round(8 * x + rng.share(), 6) for x in point] for point in rng.blobs(n, 2, 5)]
    return f"{n:,} points in 5 overlapping groups in the plane", placed(points, terms.metric)


def _chain(n: int, metric: str) -> PointSet:
    """Under single linkage, one cluster takes in these points one by one, from the last."""
    xs = list(accumulate(map(float, range(n + 100, 100, -1))))
    if metric == "cosine":
        return [[cos(3 * x / xs[-1]), sin(3 * x / xs[-1])] for x in xs]
    return [[0.0, 170 * x / xs[-1]] if metric == "haversine" else [x] for x in xs]


def distances(terms: Terms, points: Any) -> list[list[Any]]:
    """The square of distances: in decimals for a small case, and in floats for a large one."""
    if len(points) > MOST_EXACT:
        return square_of(points, terms.metric)
    return terms.space(points).matrix()


def _start(terms: Terms, points: Any, linkage: str) -> tuple[Forest, Slack]:
    decimals = exact(points) if terms.metric in ON_A_LINE else []
    slack, xs = Slack(terms.precision, terms.metric, decimals), [x[0] for x in decimals]
    if len(set(xs)) == len(points) > MOST_EXACT and not any(any(x[1:]) for x in decimals):
        return Line(xs, linkage), slack
    return Table(distances(terms, points), linkage), slack


def _has_pair(terms: Terms, points: Any, linkage: str) -> bool:
    return len(points) > 1


def _judge_linkage(answer: Any, terms: Terms, points: Any, linkage: str) -> None:
    verify_linkage(answer, *_start(terms, points, linkage))


def _only_tree(terms: Terms, points: Any, linkage: str) -> Unique | None:
    """The tree, if at each merge the next closest pair is clearly farther apart."""
    (forest, slack), n = _start(terms, points, linkage), len(points)
    rows, errors, of_any_means = [], [], ZERO
    if linkage in OF_MEANS and slack.points:
        factor = Decimal(n).sqrt() if linkage == "ward" else 1
        of_any_means = 4 * factor * terms.precision.mean_error(slack.points)
    for new in range(n, 2 * n - 1):
        least, a, b = forest.closest()
        forest.forget(a, b)
        if len(forest.items) > 2:
            second = Decimal(forest.closest()[0])
            if second - Decimal(least) <= slack.in_distance(second) + of_any_means:
                return None
        errors.append(slack.in_distance(Decimal(least)) + slack.in_means(forest, a, b))
        forest.merge(a, b, new)
        rows.append([a, b, float(least), len(forest.items[new])])
    return as_unique(rows, errors)


def as_unique(rows: list[list[Any]], errors: list[Decimal]) -> Unique | None:
    """Merges, and how far each height may be off. The one rtol must not let a node be off by 1."""
    pairs = [(error, Decimal(row[2])) for error, row in zip(errors, rows) if error]
    if any(error * 4 * len(rows) >= height for error, height in pairs):
        return None
    return Unique(rows, rounded_up(max((error / height for error, height in pairs), default=ZERO)))


LINKAGE = Task(
    ("points", "linkage"), for_linkage, large_for_linkage, _has_pair, _judge_linkage, _only_tree,
    takes_metric=True,
)  # fmt: skip
