"""The task diana: f(points) gives SciPy's rows, with each height the diameter of what was split."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from ..divisive import splinter_of, verify_diana
from ..families import SCALES, PointSet, RandomData, placed, point_sets
from ..splinters import Square, TooManyTies, diameter_of
from ..terms import Terms
from ..trees import Slack
from .task import CUBIC, Inputs, Large, Task, Unique
from .tree_cases import about_scattered, all_copies, distances, scattered, unique_tree

# In each of these sets, and under every metric, the first splinter group takes all the points but
# one. Random points seldom do that, so the sets were found by a search.
ALL_BUT_ONE_LEAVE = [
    [[10, 24], [33, 9], [3, 1], [17, 4]],
    [[6, 14], [25, 22], [37, 27], [31, 3], [19, 20]],
    [[20, 20], [0, 36], [40, 1], [27, 25], [33, 19], [18, 33], [5, 2], [14, 17]],
]


class Split(NamedTuple):
    """A cluster's diameter and its two halves. Each is sorted, and `left` has the lowest item."""

    diameter: Decimal
    left: list[int]
    right: list[int]


def _inputs(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        yield family, [points]
    yield "duplicates", [all_copies(terms)]
    # With no groups to find, the details of the rule decide each split.
    for n in (6, 7, 8, 10, 24, 32):
        points = [[round(40 * share, 2) for share in rng.shares(2)] for _ in range(n)]
        yield "no groups", [placed(points, terms.metric)]
    for whole_numbers in ALL_BUT_ONE_LEAVE:
        points = [[float(x), float(y)] for x, y in rng.shuffled(whole_numbers)]
        yield "large splinters", [placed(points, terms.metric)]
    # The point at 0 leaves first. A point at 8.25 would then gain (6.75 + 9.75) / 2 - 8.25 = 0.
    # So one that is a little nearer must follow, and one that is a little farther must stay.
    nudge = 4 * SCALES[terms.precision.name].nudge
    for x in (8.25 - nudge, 8.25 + nudge):
        points = [[0.0, 0.0], [x, 0.0], [15.0, 0.0], [18.0, 0.0]]
        yield "small gains", [placed(rng.shuffled(points), terms.metric)]


def _large(rng: RandomData, terms: Terms) -> Iterator[Large]:
    is_square = terms.metric == "precomputed"  # a large square is slow to copy and to send
    scattered_sizes = (300, 600) if is_square else (300, 1100, 2100)
    for n in scattered_sizes:
        yield Large("many rows", about_scattered(n), [scattered(rng, terms, n)])
    chain_sizes = (300,) if is_square else (300, 1100)
    for n in chain_sizes:
        points = [[1.0, 2.0]] * (n - 3) + [[4.0, 6.0], [20.0, 2.0], [21.0, 5.0]]
        about = f"{n - 3:,} copies of a point, which may split off one at a time, and 3 others"
        yield Large("long chain", about, [placed(points, terms.metric)])


def _is_well_defined(terms: Terms, points: PointSet) -> bool:
    return len(points) > 1


def _slack(terms: Terms) -> Slack:
    """DIANA stores no means, so the slack needs no points."""
    return Slack(terms.precision, terms.metric, [])


def _judge(answer: object, terms: Terms, points: PointSet) -> None:
    with suppress(TooManyTies):  # an answer passes if we cannot show that it is wrong
        verify_diana(answer, distances(terms, points), _slack(terms))


def _unique(terms: Terms, points: PointSet) -> Unique | None:
    """The tree, if each cluster has one legal split, and no two have nearly the same diameter."""
    square = distances(terms, points)
    slack = _slack(terms)
    splits = []
    waiting = [list(range(len(points)))]
    while waiting:
        cluster = waiting.pop()
        if len(cluster) == 1:
            continue
        split = _only_split(square, cluster, slack)
        if split is None:
            return None
        splits.append(split)
        waiting += [split.left, split.right]

    splits.sort()
    for narrower, wider in pairwise(splits):
        if wider.diameter - narrower.diameter <= slack.in_distance(wider.diameter):
            return None
    errors = [slack.in_distance(split.diameter) for split in splits]
    return unique_tree(_as_merges(splits, len(points)), errors)


def _only_split(square: Square, cluster: list[int], slack: Slack) -> Split | None:
    """The split of the cluster, or None if there is a choice."""
    diameter = Decimal(diameter_of(square, cluster))
    found = None
    try:
        for group in splinter_of(square, cluster, diameter, slack).groups():
            rest = set(cluster) - group
            left, right = sorted([sorted(group), sorted(rest)])
            split = Split(diameter, left, right)
            if found is not None and split != found:
                return None
            found = split
    except TooManyTies:
        return None
    return found


def _as_merges(splits: list[Split], n: int) -> list[list[float]]:
    """SciPy's rows for the splits of n items, which must be in order from the narrowest."""
    node_of = list(range(n))  # the node of each cluster so far, kept under its lowest item
    merges: list[list[float]] = []
    for new, (diameter, left, right) in enumerate(splits, start=n):
        a, b = sorted([node_of[left[0]], node_of[right[0]]])
        merges.append([a, b, float(diameter), len(left) + len(right)])
        node_of[left[0]] = new
    return merges


DIANA = Task(
    parameters=("points",),
    inputs=_inputs,
    large=_large,
    is_well_defined=_is_well_defined,
    judge=_judge,
    unique=_unique,
    takes_metric=True,
    medium_rows=CUBIC,
)
