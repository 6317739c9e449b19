"""Is this a legal answer for DBSCAN?

The clusters may be numbered in any way, and a border point may join any cluster that touches it.
A pair whose distance is within rounding of eps may count as neighbours or not. So we keep two
relations, "surely" and "perhaps" neighbours, and object only to what is wrong under both:

    nothing is lost       a sure core point shares its label with its sure core neighbours, and
                          none of its sure neighbours is noise
    nothing is invented   each cluster can be grown from one of its own core points

A distance of exactly eps is surely inside if the plain formula reaches it with no rounding.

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
from ..dissimilarity.space import Data
from .exact_space import ExactSpace
from .precision import Precision, as_precision
from .verdict import Illegal, Verdict, reading_answer, shown, verdict_of

Rows = int  # a set of rows, as the binary digits of a number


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
    return verdict_of(
        verify_dbscan, ExactSpace(data, metric), labels, *settings, as_precision(precision, rtol)
    )


def verify_dbscan(
    space: ExactSpace, labels: Any, eps: float, min_points: int, precision: Precision
) -> None:
    with reading_answer():
        names = as_labels(labels, len(space))
    surely, perhaps = zip(*_neighbors(space, eps, precision))
    core, may_be_core = (
        _as_set(i for i, near in enumerate(relation) if near.bit_count() >= min_points)
        for relation in (surely, perhaps)
    )
    clusters = {name: _as_set(rows) for name, rows in members(names).items()}
    noise = clusters.pop(NOISE, 0)
    for i in _each(core):
        is_core = f"point {i} is core, with {surely[i].bit_count()} neighbours"
        for j in _each(surely[i] & noise):
            raise Illegal(
                f"{is_core}, but point {j}, {shown(space.between(i, j))} from it, is noise"
            )
        for j in _each(surely[i] & core & ~clusters[names[i]]):
            gap = shown(space.between(i, j))
            raise Illegal(
                f"{is_core}, and so is point {j}, {gap} from it, but their clusters differ"
            )
    for name, own in clusters.items():
        if not (seeds := own & core or own & may_be_core):
            i = next(_each(own))
            count = perhaps[i].bit_count()
            raise Illegal(f"cluster {name!r} has no core point: point {i} has {count} neighbours")
        first = next(_each(seeds))
        tried = [first] if own & core else _each(seeds)
        missed = min(
            (_unreached(seed, own, may_be_core, perhaps) for seed in tried), key=int.bit_count
        )
        for j in _each(missed):
            raise Illegal(
                f"point {j} is in cluster {name!r}, but no chain of its core points "
                f"leads there from point {first}"
            )


def _unreached(seed: int, own: Rows, may_be_core: Rows, perhaps: Any) -> Rows:
    """The members that growing the cluster from a seed does not reach."""
    reached = frontier = 1 << seed
    while frontier:
        before = reached
        for i in _each(frontier & may_be_core):
            reached |= perhaps[i] & own
        frontier = reached & ~before
    return own & ~reached


def _neighbors(space: ExactSpace, eps: float, precision: Precision) -> Iterator[tuple[Rows, Rows]]:
    """For each item, its sure neighbours and its possible ones. Floats settle only clear cases."""
    originals, radius = space.floats.originals(), Decimal(eps)
    doubt = eps * (1e-6 + 2 * float(precision.rtol))

    @cache
    def digits(i: int, j: int) -> tuple[str, str]:
        distance = space.between(i, j)
        on_the_line = distance == radius and space.is_exact(i, j, precision)
        sure = on_the_line or distance < radius * (1 - precision.rtol)
        return str(int(sure)), str(int(distance <= radius * (1 + precision.rtol)))

    inside, outside = ("1", "1"), ("0", "0")
    for item, i in zip(space.floats.items, originals):
        row = [
            inside if d < eps - doubt else outside if d > eps + doubt else digits(i, j)
            for d, j in zip(space.floats.distances(item), originals)
        ]
        yield (
            int("".join([sure for sure, _ in row])[::-1], 2),
            int("".join([may for _, may in row])[::-1], 2),
        )


def _as_set(rows: Any) -> Rows:
    return sum(1 << row for row in rows)


def _each(rows: Rows) -> Iterator[int]:
    while rows:
        yield (lowest := rows & -rows).bit_length() - 1
        rows ^= lowest
