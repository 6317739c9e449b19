"""Is this a legal answer for DBSCAN?

The clusters may be numbered in any way, and a border point may join any cluster that touches it.
A pair whose distance is within rounding error of eps may count as neighbours or not. So we keep
two relations, certain neighbours and possible neighbours, and object only to what is wrong under
both. A cluster must have the two properties that define it:

    maximality     a point that is certainly core has the same label as those of its certain
                   neighbours that are certainly core, and none of its certain neighbours is noise
    connectivity   the whole cluster can be reached from one of its own core points

Two points exactly eps apart are certain neighbours if floats give their distance with no rounding.
A point of weight 3 counts as three copies. There are three variants:

    strict_eps      such a pair are certainly not neighbours
    excludes_self   a point needs min_points neighbours besides itself
    border_noise    any border point may be left as noise

>>> check_dbscan([[0], [1], [2]], [-1, 0, 0], eps=1, min_points=3).reason
'point 1 is core, with 3 neighbours, but point 0, 1 from it, is noise'
>>> check_dbscan([[0], [1], [2]], [-1, 0, 0], eps=1, min_points=3, variants="border_noise").ok
True
"""

from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from math import fsum
from typing import Any

from ..core.checks import as_weights
from ..core.labels import NOISE, Labels, as_labels, members, renumber
from ..core.options import as_amount, as_integer
from ..dissimilarity.metrics import Metric
from ..neighbors.inputs import Data
from .exact_space import ExactSpace
from .nearby import Nearby
from .precision import as_precision, many_digits
from .terms import as_variants
from .verdict import Illegal, Verdict, reading_answer, shown, verdict_of

VARIANTS = ("strict_eps", "excludes_self", "border_noise")


def check_dbscan(
    data: Data, labels: Labels, eps: float, min_points: int, *, metric: Metric = "euclidean",
    weights: Iterable[float] | None = None, variants: Iterable[str] = (), rtol: float = 1e-9,
    precision: str = "float64",
) -> Verdict:  # fmt: skip
    """Are the clusters maximal and density-connected, with -1 for just the noise?"""
    radius, declared = as_amount(eps, "eps"), as_variants(variants, "check_dbscan", VARIANTS)
    needed = as_integer(min_points, "min_points") + ("excludes_self" in declared)
    nearby = Nearby(ExactSpace(data, metric), as_precision(precision, rtol))
    checked = None if weights is None else as_weights(weights, len(nearby), "rows")
    with many_digits():
        graph = Neighborhoods(nearby, radius, needed, checked, "strict_eps" in declared)
    return verdict_of(verify_dbscan, labels, graph, "border_noise" in declared)


class Neighborhoods:
    """The two relations, and the points that are core under each. `needed` counts the point too.

    Neighbours are found afresh each time, since all of them together may not fit in memory.
    """

    def __init__(
        self, nearby: Nearby, eps: float, needed: int, weights: list[float] | None, strict: bool
    ) -> None:
        self.nearby, self.eps, self.weights, self.strict = nearby, eps, weights, strict
        self.originals, self._decided = nearby.space.floats.originals(), cache(self._decide)
        self.inside, self.outside = nearby.low(nearby.low(eps)), nearby.high(nearby.high(eps))
        are_whole = all(weight % 1 == 0 for weight in weights or ())
        slack = 0 if are_whole else nearby.rtol * needed  # as a sum of fractions is rounded
        self.core, self.may_be_core = set[int](), set[int]()
        for i in range(len(nearby)):
            certain, possible = self.around(i)
            if not weights or weights[i]:  # libraries differ on whether a weight of 0 can be core
                self.core.update([i] * (self.count(certain) >= needed + slack))
            self.may_be_core.update([i] * (self.count(possible) >= needed - slack))

    def count(self, rows: list[int]) -> float:
        return fsum(map(self.weights.__getitem__, rows)) if self.weights else len(rows)

    def around(self, i: int) -> tuple[list[int], list[int]]:
        """The certain neighbours of a point, and its possible ones."""
        certain, doubtful = list[int](), list[int]()
        for j, distance in self.nearby.window(i, self.outside):
            if distance < self.inside or i == j:
                certain.append(j)
            elif distance <= self.outside:
                is_certain, is_possible = self._decided(self.originals[i], self.originals[j])
                if is_possible:
                    (certain if is_certain else doubtful).append(j)
        return certain, certain + doubtful

    def _decide(self, i: int, j: int) -> tuple[bool, bool]:
        """Are two points about eps apart certain neighbours, and are they possible ones?"""
        space, precision, eps = self.nearby.space, self.nearby.precision, Decimal(self.eps)
        distance, error = space.between(i, j), eps * precision.rtol
        if distance == eps and space.is_exact(i, j, precision):
            return not self.strict, not self.strict
        error += Decimal(self.nearby.least_error)
        return distance < eps - error, distance <= eps + error

    def unreached(self, seed: int, rows: Iterable[int]) -> set[int]:
        """Those of the rows that a cluster could not reach from the seed, if it kept to them."""
        left, queue = set(rows) - {seed}, [seed]
        for i in queue:  # the list grows as we go along it
            if left and i in self.may_be_core:
                queue += (reached := left.intersection(self.around(i)[1]))
                left -= reached
        return left


def verify_dbscan(answer: Any, graph: Neighborhoods, border_noise: bool) -> None:
    """Raise Illegal unless the answer is a legal list of labels."""
    with reading_answer():
        labels = as_labels(answer, len(graph.nearby))
    for i in sorted(graph.core):
        _verify_maximal(i, labels, graph, border_noise)
    for label, rows in members(labels).items():
        if label != NOISE:
            _verify_connected(label, rows, graph)


def _verify_maximal(i: int, labels: list[Any], graph: Neighborhoods, border_noise: bool) -> None:
    certain, label = graph.around(i)[0], labels[i]
    others = [j for j in certain if labels[j] != label]
    if label != NOISE and not others:
        return
    is_core = f"point {i} is core, with {shown(graph.count(certain))} neighbours"
    if label == NOISE:
        raise Illegal(f"{is_core}, but it is labelled as noise")
    for j in sorted(others):
        is_noise = labels[j] == NOISE
        if j in graph.core or (is_noise and not border_noise):
            neighbor = f"point {j}, {shown(graph.nearby.space.between(i, j))} from it"
            if is_noise:
                raise Illegal(f"{is_core}, but {neighbor}, is noise")
            raise Illegal(f"{is_core}, and so is {neighbor}, but their clusters differ")


def _verify_connected(label: Any, rows: list[int], graph: Neighborhoods) -> None:
    seeds = [i for i in rows if i in graph.core][:1] or [i for i in rows if i in graph.may_be_core]
    if not seeds:
        count = shown(graph.count(graph.around(rows[0])[1]))
        has = f"point {rows[0]} has {count} neighbour{'s' * (count != '1')}"
        raise Illegal(f"cluster {label!r} has no core point: {has}")
    if all(graph.unreached(seed, rows) for seed in seeds):
        j = min(graph.unreached(seeds[0], rows))
        no_chain = f"no chain of its core points leads there from point {seeds[0]}"
        raise Illegal(f"point {j} is in cluster {label!r}, but {no_chain}")


def only_labels(graph: Neighborhoods, border_noise: bool) -> list[int] | None:
    """The labels, if there is no doubt about a core point and no choice for a border point."""
    if graph.core != graph.may_be_core:
        return None
    labels = [NOISE] * len(graph.nearby)
    for seed in graph.core:
        queue = [seed] if labels[seed] == NOISE else []
        for i in queue:  # the list grows as we go along it
            reached = [j for j in graph.around(i)[0] if labels[j] == NOISE]
            queue += graph.core.intersection(reached)
            for j in reached:
                labels[j] = seed
    for i in graph.core:
        for j in graph.around(i)[1]:
            if labels[j] != labels[i] or (border_noise and j not in graph.core):
                return None
    return renumber(labels)
