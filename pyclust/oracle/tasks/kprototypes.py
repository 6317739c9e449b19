"""The task kprototypes: f(points, categories, k, gamma) gives the labels from k-prototypes.

Row i has the numbers points[i] and the categories categories[i]. A mismatch costs gamma, and the
numbers cost their squared Euclidean distance. Any fixed point is legal, under any choice among tied
modes. prototypes.py has the exact rule.
"""

from collections.abc import Iterator
from typing import Any

from ..families import PointSet, RandomData, point_sets
from ..prototypes import mixed_rows
from ..terms import Terms
from .category_cases import (
    Table,
    different_rows,
    grouped_table,
    has_enough_rows,
    judge_labels,
    random_table,
    unique_labels,
    with_uneven_codes,
)
from .partition_cases import ABOUT_LINE, MANY_POINTS, SIZES, lattice, line_and_crowd, widening_line
from .task import QUADRATIC, Inputs, Large, Task, Unique
from .typical_distance import typical_distance


def _inputs(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        categories = grouped_table(rng, len(points), columns=3, values=3)
        gamma = _balanced_gamma(points)
        ks = (2, 3, 5) if len(points) < MANY_POINTS else (1, 2, 7, 12)
        for k in ks:
            yield family, [points, categories, k, gamma]

    # Code that ignores gamma, squares it or puts it on the numbers fails for some of these. So does
    # code that takes a gamma of 0 for one that was not given.
    for gamma in (0.0, 0.25, 1.0, 4.0, 16.0, 1000.0):
        for k in (2, 3, 5):
            categories = random_table(rng, 40, columns=3, values=3)
            yield "gamma", [rng.blobs(40, 2), categories, k, gamma]

    for k in (2, 3, 5):
        categories = with_uneven_codes(rng, grouped_table(rng, 30, columns=4, values=6))
        yield "uneven codes", [rng.blobs(30, 2), categories, k, 8.0]
        categories = random_table(rng, 24, columns=1, values=4)
        yield "one column", [rng.blobs(24, 1), categories, k, 4.0]
        categories = grouped_table(rng, 20, columns=70, values=3)
        yield "many columns", [rng.blobs(20, 2), categories, k, 0.5]

    # There are just k different rows. Some differ only in a number, and some only in a category.
    for k in (2, 3, 5, 12):
        distinct = different_rows(k)
        for table in (rng.shuffled(distinct + [distinct[0]] * 30), sorted(distinct * 4)):
            yield "duplicates", [*_with_second_column_numeric(table), k, 2.0]

    for k in (3, 4, 5, 6, 7, 8):
        categories = random_table(rng, 100, columns=1, values=2)
        yield "slow convergence", [rng.shuffled(widening_line(100)), categories, k, 0.5]


def _with_second_column_numeric(table: Table) -> tuple[PointSet, Table]:
    points = [[float(row[1])] for row in table]
    categories = [[row[0], *row[2:]] for row in table]
    return points, categories


def _balanced_gamma(points: PointSet) -> float:
    """A gamma with which the numbers and the categories both matter, in any units.

    It is the square of a short distance between the points, with two digits.
    """
    short = typical_distance(points, quantile=0.25)
    return float(f"{short * short:.2g}")


def _large(rng: RandomData, terms: Terms) -> Iterator[Large]:
    """Few rows differ, or the clusters are small, so that no start needs many rounds."""
    for n in SIZES:
        points = [[float(40 * i // n)] for i in range(n)]
        categories = grouped_table(rng, n, columns=2, values=3)
        about = (
            f"{n:,} rows that rise evenly through the whole numbers from 0 to 39, "
            "with 2 random categories; k = 3, gamma = 50"
        )
        yield Large("many rows", about, [points, categories, 3, 50.0])
    for k in (24, 80, 300):
        points = [[x + rng.below(9), y + rng.below(9)] for x, y in lattice(k, spacing=50) * 6]
        categories = random_table(rng, len(points), columns=2, values=3)
        about = (
            f"{k} groups of 6 points on a lattice, shuffled, with 2 random categories; "
            f"k = {k}, gamma = 500"
        )
        yield Large("many clusters", about, [rng.shuffled(points), categories, k, 500.0])
    for k in (24, 80, 300):
        table = rng.shuffled(different_rows(k) * 6)
        about = f"6 copies each of {k} different rows, shuffled; k = {k}, gamma = 2"
        yield Large("many copies", about, [*_with_second_column_numeric(table), k, 2.0])
    for n in SIZES:
        categories = random_table(rng, 50, columns=1, values=2) + [[0]] * (n - 50)
        about = (
            f"{ABOUT_LINE} with a random category, and then {n - 50:,} copies of -64 with the "
            "category 0; k = 4, gamma = 0.5"
        )
        yield Large("few points move", about, [line_and_crowd(n), categories, 4, 0.5])


def _is_well_defined(
    terms: Terms, points: PointSet, categories: Table, k: int, gamma: float
) -> bool:
    has_numbers = len(points) == len(categories) and all(points)
    return has_numbers and has_enough_rows(mixed_rows(points, categories, gamma), k)


def _judge(
    answer: Any, terms: Terms, points: PointSet, categories: Table, k: int, gamma: float
) -> None:
    judge_labels(answer, terms, mixed_rows(points, categories, gamma), k, gamma)


def _unique(
    terms: Terms, points: PointSet, categories: Table, k: int, gamma: float
) -> Unique | None:
    return unique_labels(mixed_rows(points, categories, gamma), k)


KPROTOTYPES = Task(
    parameters=("points", "categories", "k", "gamma"),
    inputs=_inputs,
    large=_large,
    is_well_defined=_is_well_defined,
    judge=_judge,
    unique=_unique,
    medium_rows=QUADRATIC,
)
