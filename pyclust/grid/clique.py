"""CLIQUE: clusters in subsets of the columns. The method is in lessons/clique.py.

>>> points = [(i % 5, 20 + i % 2) for i in range(10)] + [(2, 0), (0, 9), (4, 12)]
>>> cluster = clique(points, bins=5, min_points=5).clusters[0]
>>> cluster.columns, cluster.ranges, len(cluster.rows)
((1,), [(16.8, 21.0)], 10)

Conventions: a row that two clusters share is labelled with the one that was kept first. There is a
limit on the candidate cells (see limits.py).
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from math import comb
from typing import Annotated, Any, NamedTuple

from .. import limits
from ..core.checks import Points
from ..core.errors import InputError
from ..core.labels import NOISE, first_appearance, renumber
from ..core.options import as_integer
from ..core.results import ByRow, Result
from ..lessons import clique as lesson
from ..neighbors.inputs import point_space
from ..neighbors.space import Space


class Subspace(NamedTuple):
    """A cluster: its columns, the range that it covers in each, its rows and its cells."""

    columns: tuple[int, ...]
    ranges: list[tuple[float, float]]
    rows: list[int]
    cells: list[tuple[int, ...]]


@dataclass(frozen=True, repr=False)
class Clique(Result):
    """The result of clique. clusters[i] says what makes cluster i."""

    labels: ByRow[int]
    clusters: Annotated[list[Subspace], "subspaces"]


@dataclass(slots=True)
class _BitSet:
    """A set of rows as the binary digits of one integer, so that & intersects two at once."""

    bits: int

    @classmethod
    def of(cls, rows: list[int]) -> "_BitSet":
        digits = bytearray(b"0") * (max(rows, default=0) + 1)
        for row in rows:
            digits[~row] = ord("1")
        return cls(int(digits, 2))

    def __and__(self, other: "_BitSet") -> "_BitSet":
        return _BitSet(self.bits & other.bits)

    def __or__(self, other: "_BitSet") -> "_BitSet":
        return _BitSet(self.bits | other.bits)

    def __sub__(self, other: "_BitSet") -> "_BitSet":
        return _BitSet(self.bits & ~other.bits)

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __iter__(self) -> Iterator[int]:
        return (row for row, digit in enumerate(reversed(f"{self.bits:b}")) if digit == "1")


class CliqueStep(NamedTuple):
    """Some clusters. A row that several hold is labelled with the first, so some may label none.

    `counts` has the rows in each dense cell, and for one column, in the other occupied bins too.
    It is empty in the last step, which has the clusters that are kept.
    """

    labels: ByRow[int]
    clusters: Annotated[list[Subspace], "subspaces"]
    counts: dict[lesson.Cell, int]
    bounds: list[tuple[float, float]]  # of each column
    bins: int
    min_points: int


_State = tuple[list[int], list[Subspace]]  # the labels and the clusters


def clique(points: Points, bins: int, min_points: int) -> Clique:
    """Clusters of dense cells, each in the columns where it shows."""
    return Clique(*_kept(*_checked(points, bins, min_points)))


def clique_steps(points: Points, bins: int, min_points: int) -> Iterator[CliqueStep]:
    """All the clusters in one column, then in two, and so on; and last, those that are kept."""
    space, bins, min_points = _checked(points, bins, min_points)
    dense = lesson.dense_bins(space.items, bins, min_points, _BitSet.of)
    bounds = space.bounds()

    def step(clusters: list[list[lesson.Cell]]) -> CliqueStep:
        counts = {cell: len(lesson.rows_in([cell], dense)) for cell in chain(*clusters)}
        if len(clusters[0][0]) == 1:
            counts = {(one,): len(x) for one, x in lesson.fill_bins(space.items, bins).items()}
        found = [(cells, lesson.rows_in(cells, dense)) for cells in clusters]
        return CliqueStep(*_state(space, bins, found), counts, bounds, bins, min_points)

    levels = map(step, lesson.levels(dense, min_points, _limited_candidates()))
    last = CliqueStep(*_kept(space, bins, min_points), {}, bounds, bins, min_points)
    return chain(levels, [last])


def _checked(points: Points, bins: int, min_points: int) -> tuple[Space, int, int]:
    space, bins = point_space(points), as_integer(bins, "bins")
    if bins > 2**53:
        raise InputError(f"bins is {bins}, more than a float can tell apart")
    return space, bins, as_integer(min_points, "min_points")


def _kept(space: Space, bins: int, min_points: int) -> _State:
    found = lesson.clique(space.items, bins, min_points, _BitSet.of, _limited_candidates())
    labels, clusters = _state(space, bins, found)
    return renumber(labels), [clusters[i] for i in first_appearance(labels)]


def _state(space: Space, bins: int, found: Iterable[tuple[Any, lesson.Rows]]) -> _State:
    bounds = space.bounds()
    clusters = [_subspace(cells, list(rows), bounds, bins) for cells, rows in found]
    owners = {row: i for i, cluster in reversed(list(enumerate(clusters))) for row in cluster.rows}
    return [owners.get(row, NOISE) for row in range(len(space))], clusters


def _limited_candidates() -> lesson.Candidates:
    """The lesson's step for one run, which refuses to try too many cells."""
    tried = 0

    def candidates(level: list[lesson.Cell]) -> Iterator[lesson.Cell]:
        nonlocal tried
        same_column = _pairs((cell[:-1], cell[-1].column) for cell in level)
        tried = (tried or len(level)) + _pairs(cell[:-1] for cell in level) - same_column
        if tried > limits.clique_candidates:
            raise InputError(
                f"CLIQUE would try {tried:,} cells, and pyclust.limits.clique_candidates is "
                f"{limits.clique_candidates:,}: raise min_points or bins, or use fewer columns"
            )
        return lesson.candidates(level)

    return candidates


def _pairs(keys: Iterable[object]) -> int:
    return sum(comb(count, 2) for count in Counter(keys).values())


def _subspace(
    cells: list[lesson.Cell], rows: list[int], bounds: list[tuple[float, float]], bins: int
) -> Subspace:
    columns, ranges = tuple(one.column for one in cells[0]), []
    numbers = [tuple(one.number for one in cell) for cell in cells]
    for (low, high), own in zip(map(bounds.__getitem__, columns), zip(*numbers)):
        top = high if max(own) + 1 == bins else low + (high - low) * (max(own) + 1) / bins
        ranges.append((low + (high - low) * min(own) / bins, top))
    return Subspace(columns, ranges, rows, numbers)
