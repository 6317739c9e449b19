"""The task kmodes: f(categories, k) gives the labels from k-modes that seeds itself.

Any fixed point is legal, under any choice among tied modes. prototypes.py has the exact rule.
"""

from collections.abc import Iterator
from typing import Any

from ..families import RandomData
from ..prototypes import MixedRow
from ..terms import Terms
from .category_cases import (
    Table,
    different_rows,
    grouped_table,
    has_enough_rows,
    judge_labels,
    noisy_copies,
    random_table,
    unique_labels,
    with_uneven_codes,
)
from .partition_cases import SIZES
from .task import QUADRATIC, Inputs, Large, Task, Unique


def _inputs(rng: RandomData, terms: Terms) -> Inputs:
    for family, tables in _families(rng).items():
        for table in tables:
            for k in (2, 3, 5):
                yield family, [table, k]

    for n in (2, 9):
        yield "one cluster", [random_table(rng, n, columns=3, values=4), 1]

    # There are just k different rows, and nearly any k rows hold two copies of one of them.
    for k in (2, 3, 5, 12):
        distinct = different_rows(k)
        yield "duplicates", [rng.shuffled(distinct + [distinct[0]] * 30), k]
        yield "duplicates", [sorted(distinct * 4), k]

    # With no groups, the modes change again after each round.
    for k in (3, 4, 6, 8):
        yield "slow convergence", [random_table(rng, 100, columns=12, values=2), k]


def _families(rng: RandomData) -> dict[str, list[Table]]:
    originals = random_table(rng, 8, columns=4, values=3)
    return {
        "plain": [
            grouped_table(rng, 12, columns=3, values=3),
            grouped_table(rng, 20, columns=5, values=3),
            grouped_table(rng, 30, columns=6, values=4),
        ],
        # Small clusters of such rows have many tied modes.
        "ties": [
            random_table(rng, 8, columns=3, values=2),
            random_table(rng, 12, columns=4, values=3),
            random_table(rng, 16, columns=5, values=5),
        ],
        # These are for code that subtracts, averages or sorts the codes.
        "uneven codes": [
            with_uneven_codes(rng, grouped_table(rng, 24, columns=4, values=6)),
            with_uneven_codes(rng, grouped_table(rng, 36, columns=6, values=6)),
        ],
        # A mode that counts each different row only once is wrong here.
        "duplicates": [
            [originals[rng.uneven_below(8)] for _ in range(30)],
            rng.shuffled(random_table(rng, 20, columns=4, values=3) + originals[:3] * 7),
        ],
        "constant column": [[[7, *row] for row in grouped_table(rng, 16, columns=4, values=3)]],
        "one column": [random_table(rng, 14, columns=1, values=6)],
        "many columns": [
            grouped_table(rng, 18, columns=70, values=3),
            _groups_in_last_columns(rng),
            _groups_that_differ_in_256_columns(rng),
        ],
        "smallest": [different_rows(n) for n in (3, 4)],
        "many points": [grouped_table(rng, 70, columns=6, values=4, groups=5)],
    }


def _groups_in_last_columns(rng: RandomData) -> Table:
    return [[1] * 64 + row for row in grouped_table(rng, 18, columns=4, values=3)]


def _groups_that_differ_in_256_columns(rng: RandomData) -> Table:
    """A count of mismatches that is stored in one byte does not see these groups."""
    ends = random_table(rng, 12, columns=3, values=3)
    return [[i % 2] * 256 + end for i, end in enumerate(ends)]


def _large(rng: RandomData, terms: Terms) -> Iterator[Large]:
    for n in SIZES:
        modes = random_table(rng, 4, columns=6, values=4)
        rows = [modes[4 * i // n] for i in range(n)]
        about = f"{n:,} rows of 6 columns, in 4 noisy groups that follow each other; k = 4"
        yield Large("many rows", about, [noisy_copies(rng, rows, values=4, noise=0.4), 4])
    for k in (24, 80, 300):
        rows = random_table(rng, k, columns=4, values=k) * 6
        about = f"{k} groups of 6 noisy rows, with 4 columns of {k} values, shuffled; k = {k}"
        table = noisy_copies(rng, rng.shuffled(rows), values=k, noise=0.2)
        yield Large("many clusters", about, [table, k])
    for k in (24, 80, 300):
        about = f"6 copies each of {k} different rows, shuffled; k = {k}"
        yield Large("many copies", about, [rng.shuffled(different_rows(k) * 6), k])


def _rows(categories: Table) -> list[MixedRow]:
    return [MixedRow(point=(), cells=tuple(cells)) for cells in categories]


def _is_well_defined(terms: Terms, categories: Table, k: int) -> bool:
    return has_enough_rows(_rows(categories), k)


def _judge(answer: Any, terms: Terms, categories: Table, k: int) -> None:
    judge_labels(answer, terms, _rows(categories), k, gamma=1)


def _unique(terms: Terms, categories: Table, k: int) -> Unique | None:
    return unique_labels(_rows(categories), k)


KMODES = Task(
    parameters=("categories", "k"),
    inputs=_inputs,
    large=_large,
    is_well_defined=_is_well_defined,
    judge=_judge,
    unique=_unique,
    medium_rows=QUADRATIC,
)
