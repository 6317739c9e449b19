"""Is this a legal answer for DBSCAN?

The clusters may be numbered in any way, and a border point may join any cluster that touches it.
A pair whose distance is within rounding error of eps may count as neighbours or not. So we keep
two relations, certain neighbours and possible neighbours, and object only to what is wrong under
both. A cluster must have the two properties that define it:

    maximality     a point that is certainly core has the same label as those of its certain
                   neighbours that are certainly core, and none of its certain neighbours is noise
    connectivity   the whole cluster can be reached from one of its own core points

Two points exactly eps apart are certain neighbours if floats give their distance with no rounding.

>>> check_dbscan([[0], [1], [2]], [-1, -1, -1], eps=1, min_points=3).reason
'point 1 is core, with 3 neighbours, but point 0, 1 from it, is noise'
"""

from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import Any

from ..core.labels import NOISE, Labels, as_labels, members
from ..core.options import as_amount, as_integer
from ..dissimilarity.metrics import Metric
from ..neighbors.inputs import Data
from .exact_space import ExactSpace
from .precision import Precision, as_precision
from .verdict import Illegal, Verdict, reading_answer, shown, verdict_of

Rows = int  # a set of rows, as a bit mask: bit i is 1 if row i is in the set


def check_dbscan(
    data: Data,
    labels: Labels,
    eps: float,
    min_points: int,
    *,
    metric: Metric = "euclidean",
    rtol: float = 1e-9,
    precision: str = "float64",
) -> Verdict:
    """Are the clusters maximal and density-connected, with -1 for just the noise?"""
    settings = as_amount(eps, "eps"), as_integer(min_points, "min_points")
    space = ExactSpace(data, metric)
    return verdict_of(verify_dbscan, labels, as_precision(precision, rtol), space, *settings)


def verify_dbscan(answer: Any, precision: Precision, space: ExactSpace, eps: float, m: int) -> None:
    """Raise Illegal unless the answer is a legal list of labels, with m for min_points."""
    with reading_answer():
        labels = as_labels(answer, len(space))
    certain, possible = zip(*_neighbors(space, eps, precision))
    core = _as_set(i for i, near in enumerate(certain) if near.bit_count() >= m)
    may_be_core = _as_set(i for i, near in enumerate(possible) if near.bit_count() >= m)
    clusters = {label: _as_set(rows) for label, rows in members(labels).items()}
    noise = clusters.pop(NOISE, 0)
    for i in _each(core):
        is_core = f"point {i} is core, with {certain[i].bit_count()} neighbours"
        for j in _each(certain[i] & noise):
            neighbor = f"point {j}, {shown(space.between(i, j))} from it"
            raise Illegal(f"{is_core}, but {neighbor}, is noise")
        for j in _each(certain[i] & core & ~clusters[labels[i]]):
            neighbor = f"point {j}, {shown(space.between(i, j))} from it"
            raise Illegal(f"{is_core}, and so is {neighbor}, but their clusters differ")
    for label, cluster in clusters.items():
        if not (seeds := cluster & core or cluster & may_be_core):
            i = next(_each(cluster))
            count = possible[i].bit_count()
            raise Illegal(f"cluster {label!r} has no core point: point {i} has {count} neighbours")
        first = next(_each(seeds))
        tried = [first] if cluster & core else _each(seeds)
        unreached = [_unreached(seed, cluster, may_be_core, possible) for seed in tried]
        for j in _each(min(unreached, key=int.bit_count)):
            no_chain = f"no chain of its core points leads there from point {first}"
            raise Illegal(f"point {j} is in cluster {label!r}, but {no_chain}")


def _unreached(seed: int, cluster: Rows, may_be_core: Rows, possible: Any) -> Rows:
    """The members that growing the cluster from a seed does not reach."""
    reached = frontier = 1 << seed
    while frontier:
        before = reached
        for i in _each(frontier & may_be_core):
            reached |= possible[i] & cluster
        frontier = reached & ~before
    return cluster & ~reached


def _neighbors(space: ExactSpace, eps: float, precision: Precision) -> Iterator[tuple[Rows, Rows]]:
    """Each item's certain and possible neighbours. Only a distance near eps needs decimals."""
    originals, radius = space.floats.originals(), Decimal(eps)
    margin = eps * (1e-6 + 2 * float(precision.rtol))

    @cache
    def exact_bits(i: int, j: int) -> tuple[str, str]:
        distance = space.between(i, j)
        on_boundary = distance == radius and space.is_exact(i, j, precision)
        is_certain = on_boundary or distance < radius * (1 - precision.rtol)
        return str(int(is_certain)), str(int(distance <= radius * (1 + precision.rtol)))

    inside, outside = ("1", "1"), ("0", "0")
    for item, i in zip(space.floats.items, originals):
        bits = [
            inside if d < eps - margin else outside if d > eps + margin else exact_bits(i, j)
            for d, j in zip(space.floats.distances(item), originals)
        ]
        certain, possible = zip(*reversed(bits))  # row 0 is the last binary digit
        yield int("".join(certain), 2), int("".join(possible), 2)


def _as_set(rows: Any) -> Rows:
    return sum(1 << row for row in rows)


def _each(rows: Rows) -> Iterator[int]:
    while rows:
        yield (lowest := rows & -rows).bit_length() - 1
        rows ^= lowest
