"""What the tasks kmodes and kprototypes share: tables of categories, and how labels are judged.

A category is a small whole number. It is only a name, so its order and its size must not matter.
"""

from typing import Any

from ...core.labels import as_labels, renumber
from ..families import RandomData
from ..prototypes import MixedRow, verify_prototypes
from ..terms import Terms
from ..verdict import reading_answer
from .task import Unique

Table = list[list[int]]

# Codes with uneven gaps. A mean or a median of some of them is far from their mode, and two of
# them are equal if they are stored in one byte.
UNEVEN_CODES = (0, 1, 2, 9, 40, 257)


def random_table(rng: RandomData, n: int, columns: int, values: int) -> Table:
    """n rows with no groups, whose cells are from 0 to values - 1."""
    return [[rng.below(values) for _ in range(columns)] for _ in range(n)]


def noisy_copies(rng: RandomData, rows: Table, values: int, noise: float) -> Table:
    """The rows, with each cell drawn afresh with the probability `noise`."""
    table = []
    for row in rows:
        table.append([rng.below(values) if rng.share() < noise else cell for cell in row])
    return table


def grouped_table(rng: RandomData, n: int, columns: int, values: int, groups: int = 3) -> Table:
    """n rows in overlapping groups of unequal size."""
    modes = random_table(rng, groups, columns, values)
    rows = [modes[rng.uneven_below(groups)] for _ in range(n)]
    return noisy_copies(rng, rows, values, noise=0.35)


def with_uneven_codes(rng: RandomData, table: Table) -> Table:
    """The same table under other codes, which are drawn separately for each column."""
    codes_by_column = [rng.shuffled(UNEVEN_CODES) for _ in table[0]]
    return [[codes[cell] for codes, cell in zip(codes_by_column, row)] for row in table]


def different_rows(k: int) -> Table:
    """k different rows. Many pairs of them differ in only one column."""
    return [[i % 2, i // 2 % 3, i // 6] for i in range(k)]


def has_enough_rows(rows: list[MixedRow], k: int) -> bool:
    return len(rows) > k and len(set(rows)) >= k


def judge_labels(answer: Any, terms: Terms, rows: list[MixedRow], k: int, gamma: float) -> None:
    with reading_answer():
        labels = as_labels(answer, len(rows))
    verify_prototypes(labels, rows, k, gamma, terms.precision)


def unique_labels(rows: list[MixedRow], k: int) -> Unique | None:
    """The start cannot matter if there is one cluster, or one for each different row."""
    if k == 1:
        return Unique([0] * len(rows))
    if k == len(set(rows)):
        return Unique(renumber([rows.index(row) for row in rows]))
    return None
