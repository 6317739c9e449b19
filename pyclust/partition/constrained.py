"""Constrained k-means. The assignment step is in lessons/constrained_kmeans.py.

>>> constrained_kmeans([[0], [1], [10], [11]], 2, cannot_link=[(2, 3)]).labels
[0, 0, 0, 1]

Conventions: constraints name rows. A result never breaks one, but predict ignores them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from math import hypot
from typing import Any

from ..core.checks import Points
from ..core.containers import to_python
from ..core.errors import InputError, Place, brief
from ..core.options import as_indices, as_k
from ..lessons import constrained_kmeans as lesson, kmeans
from ..lessons.kmeans_plus_plus import first_lowest
from ..neighbors.inputs import point_space
from ..neighbors.space import Space
from .coloring import NoColoring, color, repair
from .kmeans import KMeans
from .restarts import best_run
from .running_means import RunningMeans

Pair = tuple[int, int]


def constrained_kmeans(
    points: Points, k: int, *, must_link: Iterable[Iterable[int]] = (),
    cannot_link: Iterable[Iterable[int]] = (), restarts: int = 10, max_iter: int = 300,
    seed: int = 0,
) -> KMeans:  # fmt: skip
    """k clusters with a low SSE that keep every constraint. Otherwise an error says why not."""
    space = point_space(points)
    rounds = _Constraints(space, as_k(k, space.count_distinct), must_link, cannot_link).rounds
    return KMeans.of(best_run(space, rounds, k, "kmeans++", restarts, max_iter, seed), space)


class _Constraints:
    """Checked constraints, and Lloyd's loop under them."""

    def __init__(self, space: Space, k: int, must_link: Any, cannot_link: Any) -> None:
        together = _as_pairs(must_link, "must_link", len(space))
        self.apart = _as_pairs(cannot_link, "cannot_link", len(space))
        self.components = lesson.components_of(len(space), together)
        self.owner = {row: c for c, rows in enumerate(self.components) for row in rows}
        for a, b in self.apart:
            if self.owner[a] == self.owner[b]:
                path = _listed(_path(together, a, b), 20)
                why = ["must_link ", *path, " joins them"] if path else ["it is one row"]
                link = Place("link", (a, b), str((a, b)))
                raise InputError("cannot_link ", link, " is a contradiction: ", *why)
        if (count := len(self.components)) < k:
            raise InputError(f"k is {k}, but must_link joins the rows into only {count}")
        self.conflicts = lesson.conflicts_of(self.components, self.apart)
        self.points, self.k, self.means = space.items, k, RunningMeans(space.items, None)

    @cached_property
    def last_resort(self) -> list[int]:
        try:
            return color(self.conflicts, self.k)
        except NoColoring as error:
            nodes, is_proof = error.args
        pairs = [pair for pair in self.apart if {self.owner[row] for row in pair} <= nodes]
        verdict = "there is no assignment" if is_proof else "the search found no assignment"
        links = _listed(pairs, 12)
        raise InputError(f"{verdict} to {self.k} clusters that keeps cannot_link ", *links)

    def rounds(self, centers: kmeans.Points) -> Iterator[Any]:
        labels, patience = list[int](), 100 * len(self.apart) + 100

        def assign(points: kmeans.Points, centers: kmeans.Points) -> list[int]:
            nonlocal labels, patience
            costs = lesson.costs_of(points, self.components, centers)
            fresh = repair(self.conflicts, costs, patience)
            patience //= 2 if fresh else 10  # later rounds have a legal answer to fall back on
            starts = [start for start in (labels, fresh) if start] or [self.last_resort]
            ends = [lesson.assign(costs, self.conflicts, start) for start in starts]
            labels = ends[first_lowest([hypot(*map(list.__getitem__, costs, end)) for end in ends])]
            return [labels[self.owner[row]] for row in range(len(points))]

        return kmeans.lloyd(self.points, centers, assign, self.means.update)


def _as_pairs(pairs: Any, name: str, n: int) -> list[Pair]:
    if not isinstance(pairs, Iterable):
        raise InputError(f"{name} must be a list of pairs of rows, not {brief(pairs)}")
    listed = [list(p) if isinstance(p, set | frozenset) else p for p in to_python(pairs, name)]
    checked = [as_indices(pair, f"{name}[{i}]", n) for i, pair in enumerate(listed)]
    if odd := [pair for pair in checked if len(pair) != 2]:
        raise InputError(f"{name} must hold pairs of rows, not {brief(odd[0])}")
    return [(a, b) for a, b in checked]


def _listed(links: list[Pair], most: int) -> list[str | Place]:
    """The first few links, as parts of a message."""
    parts = [part for link in links[:most] for part in (", ", Place("link", link, str(link)))]
    return [*parts[1:], f" and {len(links) - most:,} more"] if links[most:] else [*parts[1:]]


def _path(links: list[Pair], start: int, goal: int) -> list[Pair]:
    """The fewest links that lead from one row to another."""
    touching = defaultdict(list)
    for link in links:
        for row in link:
            touching[row].append(link)
    came_by, reached = {goal: (goal, goal)}, [goal]
    for row in reached:
        for link in touching[row]:
            if (other := sum(link) - row) not in came_by:
                came_by[other] = link
                reached.append(other)
    path = []
    while start != goal:
        path.append(came_by[start])
        start = sum(path[-1]) - start
    return path
