"""The task diana. Its answer is SciPy's rows, with each height the diameter of what was split."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise
from typing import Any

from ..divisive import splinter_of, verify_diana
from ..families import RandomData, point_sets
from ..splinters import Square, TooManyTies, diameter_of
from ..terms import Terms
from ..trees import Slack
from .large_numbers import placed
from .linkage import as_unique, distances, scattered
from .task import Inputs, Large, Task, Unique


def for_diana(rng: RandomData, terms: Terms) -> Inputs:
    yield from ((family, [points]) for family, points in point_sets(rng, terms))
    for n in 6, 7, 8, 10, 24, 32:  # with no groups to find, the details of the rule decide
        points = [[round(40 * rng.share(), 2) for _ in "xy"] for _ in range(n)]
        yield "no groups", [placed(points, terms.metric)]


def large_for_diana(rng: RandomData, terms: Terms) -> Iterator[Large]:
    is_square = terms.metric == "precomputed"  # which is slow to pass on
    for n in (300, 600) if is_square else (300, 1100, 2100):
        about, points = scattered(rng, terms, n)
        yield Large("many rows", about, [points])
    for n in (300,) if is_square else (300, 1100):
        points = [[1.0, 2.0]] * (n - 3) + [[4.0, 6.0], [20.0, 2.0], [21.0, 5.0]]
        about = f"{n - 3:,} copies of a point, which may split off one at a time, and 3 others"
        yield Large("long chain", about, [placed(points, terms.metric)])


def _has_pair(terms: Terms, points: Any) -> bool:
    return len(points) > 1


def _judge_diana(answer: Any, terms: Terms, points: Any) -> None:
    with suppress(TooManyTies):  # an answer that we cannot fault passes
        verify_diana(answer, distances(terms, points), Slack(terms.precision, terms.metric, []))


def _only_tree(terms: Terms, points: Any) -> Unique | None:
    """The tree, if each cluster has one legal split, and no two have nearly the same diameter."""
    d, slack = distances(terms, points), Slack(terms.precision, terms.metric, [])
    splits, waiting = [], [list(range(len(d)))]
    while waiting:
        if len(cluster := waiting.pop()) > 1:
            diameter = Decimal(diameter_of(d, cluster))
            if not (halves := _only_split(d, cluster, diameter, slack)):
                return None
            splits.append((diameter, halves))
            waiting += halves
    splits.sort()
    if any(high - low <= slack.in_distance(high) for (low, _), (high, _) in pairwise(splits)):
        return None
    nodes, rows = list(range(len(d))), list[list[Any]]()  # each cluster's node, by its first item
    for diameter, (left, right) in splits:
        a, b = sorted([nodes[left[0]], nodes[right[0]]])
        rows.append([a, b, float(diameter), len(left + right)])
        nodes[left[0]] = len(d) + len(rows) - 1
    return as_unique(rows, [slack.in_distance(diameter) for diameter, _ in splits])


def _only_split(d: Square, cluster: list[int], diameter: Decimal, slack: Slack) -> list[list[int]]:
    """The two halves in order, or nothing if there is a choice."""
    groups = splinter_of(d, cluster, diameter, slack).groups()
    splits = (sorted([sorted(group), sorted(set(cluster) - group)]) for group in groups)
    with suppress(TooManyTies):
        first = next(splits)
        if all(split == first for split in splits):
            return first
    return []


DIANA = Task(
    ("points",), for_diana, large_for_diana, _has_pair, _judge_diana, _only_tree, takes_metric=True
)
