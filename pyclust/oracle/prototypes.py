"""Are these labels a legal answer for k-prototypes, or for k-modes?

A row has a point (its numbers) and categories. A cluster's prototype has the mean of its points
and the mode of each column of categories. Huang's cost of putting a row with a prototype is

    the squared Euclidean distance to the mean + gamma * the number of mismatches with the modes

k-modes is the same with no numbers. The labels are legal if they are a fixed point: under some
choice among tied modes (see tied_modes.py), each row is with a prototype that costs least.

A poor start is bad luck and no fault, so any fixed point is legal. Bad luck can also empty a
cluster, which not all code repairs, so there may be fewer than k clusters. Two limits remain:

- If there are just k different rows, a start at k different rows makes each of them a cluster.
- One cluster can take every row only if its prototype is also the best for each other cluster.
  Different clusters often have the same modes, but hardly ever the same mean as well. So if the
  points differ, at least two clusters must remain.
"""

from collections.abc import Hashable, Iterator, Sequence
from math import dist, floor
from typing import NamedTuple

from ..core.checks import Point
from ..core.labels import members
from .float_means import FloatRows, mean_error, plain_mean
from .partitions import verify_count
from .precision import Precision
from .tied_modes import (
    Categories,
    Contest,
    Mode,
    can_keep_all,
    fewest_mismatches,
    most_mismatches,
    tied_modes,
)
from .verdict import Illegal, shown


class MixedRow(NamedTuple):
    """One row. In k-modes, its point has no coordinates."""

    point: Point
    cells: tuple[int, ...]


class Prototype(NamedTuple):
    """The centre of one cluster."""

    label: Hashable
    mean: Point
    error: float  # how far rounding may have moved the mean in the code under test
    mode: Mode


def mixed_rows(points: FloatRows, categories: Sequence[Categories], gamma: float) -> list[MixedRow]:
    """With a gamma of 0 the categories do not count, so they are left out."""
    if gamma == 0:
        return [MixedRow(tuple(point), ()) for point in points]
    return [MixedRow(tuple(point), tuple(cells)) for point, cells in zip(points, categories)]


def verify_prototypes(
    labels: Sequence[Hashable], rows: list[MixedRow], k: int, gamma: float, precision: Precision
) -> None:
    """Raise Illegal unless the labels are a fixed point with a legal number of clusters."""
    _verify_number_of_clusters(labels, rows, k)
    prototypes = []
    for label, indices in members(labels).items():
        points = [rows[i].point for i in indices]
        mode = tied_modes([rows[i].cells for i in indices])
        prototypes.append(Prototype(label, plain_mean(points), mean_error(points, precision), mode))

    modes = [prototype.mode for prototype in prototypes]
    contests = list(_contests(labels, rows, prototypes, gamma, float(precision.rtol)))
    for contest in contests:
        if contest.least_excess(modes) > contest.allowed:
            raise Illegal(_reason_to_leave(contest, rows[contest.row], prototypes, gamma))
    if not can_keep_all(contests, modes):
        raise Illegal("under every choice among the tied modes, some row costs less elsewhere")


def _verify_number_of_clusters(labels: Sequence[Hashable], rows: list[MixedRow], k: int) -> None:
    if len(set(rows)) == k:
        verify_count(labels, k)
        for first, *others in members(labels).values():
            for i in others:
                if rows[i] != rows[first]:
                    only = f"there are only {k} different rows, one for each cluster"
                    raise Illegal(f"rows {first} and {i} differ and share a cluster, but {only}")
        return
    points_differ = len({row.point for row in rows}) > 1
    fewest = 2 if points_differ else 1
    if not fewest <= len(set(labels)) < k:
        verify_count(labels, k)


def _contests(
    labels: Sequence[Hashable],
    rows: list[MixedRow],
    prototypes: list[Prototype],
    gamma: float,
    rtol: float,
) -> Iterator[Contest]:
    """Each row against each other cluster that could attract it. Copies are tried only once."""
    index_of = {prototype.label: j for j, prototype in enumerate(prototypes)}
    seen = set()
    for i, (row, label) in enumerate(zip(rows, labels)):
        if (row, label) in seen:
            continue
        seen.add((row, label))
        own = index_of[label]
        most_own_mismatches = most_mismatches(row.cells, prototypes[own].mode)
        # Every doubt about rounding is settled in favour of the row's own cluster.
        to_own = max(0.0, dist(row.point, prototypes[own].mean) - prototypes[own].error)
        rounding = rtol * (to_own**2 + gamma * most_own_mismatches)
        for other, prototype in enumerate(prototypes):
            to_other = dist(row.point, prototype.mean) + prototype.error
            saved_on_numbers = to_other**2 - to_own**2 + rounding
            if other == own or saved_on_numbers >= gamma * most_own_mismatches:
                continue
            # What the row saves on its numbers pays for this many extra mismatches. If gamma is 0,
            # only a row that saves less than nothing comes here, and no excess is low enough.
            allowed = floor(saved_on_numbers / gamma) if gamma else -1
            if most_own_mismatches - fewest_mismatches(row.cells, prototype.mode) > allowed:
                yield Contest(i, row.cells, own, other, allowed)


def _reason_to_leave(
    contest: Contest, row: MixedRow, prototypes: list[Prototype], gamma: float
) -> str:
    """The two costs, with every tie settled in favour of the row's own cluster."""
    own = prototypes[contest.own]
    other = prototypes[contest.other]
    here = dist(row.point, own.mean) ** 2 + gamma * fewest_mismatches(row.cells, own.mode)
    there = dist(row.point, other.mean) ** 2 + gamma * most_mismatches(row.cells, other.mode)
    return (
        f"row {contest.row} costs at least {shown(here)} in its cluster, "
        f"but at most {shown(there)} in cluster {other.label!r}"
    )
