"""A file of distances: telling it from a table of coordinates, and reading it as a matrix.

A square of numbers compares its rows with each other if its rows and columns have the same names,
or if it has a pattern that measurements would not have by chance: see _compares_rows. It is then
used as distances or refused, but never clustered as coordinates unless --metric says so.
"""

import re
from argparse import Namespace
from collections.abc import Iterator
from itertools import combinations, pairwise
from math import isclose
from statistics import median
from typing import Any, NamedTuple

from .. import DistanceMatrix, InputError
from ..catalogue import METHODS
from ..tables.columns import Column, Columns
from ..tables.numerals import looks_numeric
from .selection import choose

Square = list[list[Any]]  # numbers, and None for a blank

ROUNDING = 1e-3  # the share of a distance that the program which wrote the file may have lost
SPARE = 2  # numeric columns that may stand beside the square, such as row numbers and classes
AS_TABLE = "--metric euclidean takes the rows as an ordinary table"


class DistanceFile(NamedTuple):
    """The square's columns with their blanks filled in, its matrix, and each item's name."""

    columns: list[Column]
    matrix: DistanceMatrix
    names: list[str]
    set_aside: dict[str, str]


def read_distances(source: Columns, args: Namespace) -> DistanceFile | None:
    """The file's distances, or None if it is an ordinary table."""
    if args.metric not in (None, "precomputed"):
        return None
    rows = [i for i, cells in enumerate(zip(*source.cells.values())) if any(cells)]
    _check_ragged(source)
    found = _find(source, rows, args)
    if source.sheet.header is None and not args.header:
        _check_header(source, rows, found, args)
    if found is None and args.metric:
        found = _numeric(source, args)[-len(rows) :]
        if len(found) != len(rows) or not rows:
            shape = f"{len(rows):,} rows and {len(found):,} columns of numbers"
            raise InputError(f"--metric precomputed needs a square, but the file has {shape}")
    if found is None:
        return None
    _check_options(source, found, args)
    matrix = _as_matrix(_square(source, found, rows), found, asked=bool(args.metric))
    places = {row: place for place, row in enumerate(rows)}
    spread = [places.get(row) for row in range(len(source.cells[found[0]]))]
    columns = [
        Column(name, "number", [None if i is None else distances[i] for i in spread])
        for name, distances in zip(found, matrix.rows())
    ]
    aside = dict.fromkeys(_others(source, found), "not part of the square")
    names = found if source.sheet.header else [str(row + 1) for row in rows]
    for name in list(aside)[:1]:
        if len(set(cells := [source.cells[name][row] for row in rows])) == len(rows):
            names, aside[name] = cells, "the rows' names"
    return DistanceFile(columns, matrix, names, aside)


def _others(source: Columns, names: list[str]) -> list[str]:
    taken = set(names)
    return [name for name in source.cells if name not in taken]


def _numeric(source: Columns, args: Namespace) -> list[str]:
    """The columns that could belong to a square. The last of a triangle may be empty."""
    names = _others(source, [source.find(args.reference)] if args.reference else [])
    return [
        name
        for name in names
        if source.types[name] == "number" or not any(source.parse(name, "text").values)
    ]


def _square(source: Columns, names: list[str], rows: list[int]) -> Square:
    columns = [source.parse(name, "number").values for name in names]
    return [[column[row] for column in columns] for row in rows]


def _find(source: Columns, rows: list[int], args: Namespace) -> list[str] | None:
    """The columns that make a square of comparisons with these rows, in the order of the rows."""
    if not 2 <= len(rows) <= len(source.cells):
        return None
    first, *rest = source.cells
    if len(set(names := [source.cells[first][row] for row in rows]) & set(rest)) == len(rows):
        return names
    for names in _candidates(source, len(rows), args):
        try:
            if len(rows) > 2 and _compares_rows(_square(source, names, rows)):
                return names
        except InputError:  # a cell that is no number is reported later, if its column is used
            continue
    return None


def _candidates(source: Columns, n: int, args: Namespace) -> Iterator[list[str]]:
    """Sets of n columns: runs of the numeric ones, and those that the options leave."""
    numeric = _numeric(source, args)
    if len(numeric) <= n + SPARE:
        yield from (numeric[start : start + n] for start in range(len(numeric) - n, -1, -1))
    if (args.columns or args.ignore) and len(chosen := _chosen(source, args)) == n:
        yield chosen


def _chosen(source: Columns, args: Namespace) -> list[str]:
    return [column.name for column in choose(source, args)[0]]


def _compares_rows(square: Square) -> bool:
    """Does it look like distances or similarities, whole or as one triangle?"""
    pairs = list(combinations(range(len(square)), 2))
    upper, lower = [square[i][j] for i, j in pairs], [square[j][i] for i, j in pairs]
    if not any(known := [x for x in upper + lower if x is not None]):
        return False
    for half, other in (upper, lower), (lower, upper):
        if set(half) == {None} or (not any(half) and all(other)):  # padded with blanks, or with 0
            return True
    diagonal, slack = [row[i] or 0.0 for i, row in enumerate(square)], _slack(square)
    symmetric = all(_agree(a, b, slack) for a, b in zip(upper, lower))
    if max(map(abs, diagonal)) <= slack:  # distances, which may differ there and back
        return symmetric or known.count(0) <= len(known) / 10 or not (any(upper) and any(lower))
    # No correlation or covariance is larger than the diagonal allows (Cauchy and Schwarz).
    bounds = ((1 + ROUNDING) * diagonal[i] * diagonal[j] for i, j in pairs)
    return symmetric and all((x or 0) ** 2 <= bound for x, bound in zip(lower, bounds))


def _slack(square: Square) -> float:
    """How far rounding may have moved a cell. One huge cell must not hide faults in the others."""
    sizes: list[float] = [abs(x) for row in square for x in row if x]
    return ROUNDING * median(sizes or [0.0])


def _agree(a: float | None, b: float | None, slack: float) -> bool:
    return a is None or b is None or isclose(a, b, rel_tol=ROUNDING, abs_tol=slack)


def _check_ragged(source: Columns) -> None:
    """Lines that each hold one number more than the last are read as one column of text."""
    if len(source.cells) == 1 and "text" in source.types.values():
        (cells,) = source.cells.values()
        counts = [sum(map(looks_numeric, re.split(r"[\s,;]+", cell))) for cell in cells]
        if len(counts) > 2 and {b - a for a, b in pairwise(counts)} in ({1}, {-1}):
            raise InputError(
                "the lines form a triangle of numbers. If these are distances, give it a diagonal "
                "of 0s, and pad each line with empty cells to make a square"
            )


def _check_header(
    source: Columns, rows: list[int], found: list[str] | None, args: Namespace
) -> None:
    """Items that are named by numbers make a header that looks like a row."""
    blank_corner = found and not source.cells[found[0]][rows[0]]
    if (not found or blank_corner) and _find(source, rows[1:], args):
        raise InputError(
            "the first line could be a row, or the header of a square of distances: "
            "pass --header yes or --header no"
        )


def _check_options(source: Columns, names: list[str], args: Namespace) -> None:
    if (takes := METHODS[args.command].takes) != "items":
        padded = ", once it has a column of 0s added" * (takes == "points")
        able = ", ".join(name for name, method in METHODS.items() if method.takes == "items")
        raise InputError(
            f"{args.command} needs each row's own values, but this is a square of distances or "
            f"similarities between the rows: for distances use one of {able}; {AS_TABLE}{padded}"
        )
    given = [f"--{name}" for name in ("scale", "kind", "weights") if getattr(args, name)]
    given += ["--by"] * (args.by not in (None, "silhouette", "eigengap"))  # others need points
    if (args.columns or args.ignore) and not set(names) <= set(_chosen(source, args)):
        given.append("--columns" if args.columns else "--ignore")
    if given:
        raise InputError(f"a square of distances is used as it is: drop {given[0]}; {AS_TABLE}")


def _as_matrix(square: Square, names: list[str], asked: bool) -> DistanceMatrix:
    """Fill each blank from across the diagonal, and check that the numbers are distances."""
    pairs, way_out = list(combinations(range(len(square)), 2)), "" if asked else f"; {AS_TABLE}"
    slack = _slack(square)
    for i, row in enumerate(square):
        if abs(row[i] or 0.0) > slack:
            raise InputError(
                f"this square has {row[i]:g} on its diagonal, in column {names[i]!r}, but an "
                "item's distance to itself is 0. Turn similarities or correlations into "
                f"distances, such as 1 - s, and give a triangle its diagonal{way_out}"
            )
        row[i] = 0.0
    for half in pairs, [(j, i) for i, j in pairs]:  # a triangle may be padded with 0, or blank
        if not any(square[i][j] for i, j in half):
            for i, j in half:
                square[i][j] = square[j][i]
    for i, j in pairs:
        between = f"between columns {names[i]!r} and {names[j]!r}"
        if not (known := [x for x in (square[i][j], square[j][i]) if x is not None]):
            raise InputError(f"the distance {between} is missing: fill it in{way_out}")
        if min(known) < -slack or not _agree(known[0], known[-1], slack):
            raise InputError(
                f"the distance {between} is {known[0]} one way and {known[-1]} back, but "
                f"distances must be symmetric and not negative{way_out}"
            )
        square[i][j] = square[j][i] = max(0.0, (known[0] + known[-1]) / 2)
    if not asked and _looks_like_links(square):
        raise InputError(
            "this square has many 0s between rows that differ, as a table of links has. If 0 "
            f"means alike, pass --metric precomputed{way_out}"
        )
    return DistanceMatrix(square)


def _looks_like_links(square: Square) -> bool:
    """Among distances, 0 joins copies, whose rows are equal. Among links, it joins strangers."""
    keys = [hash(tuple(row)) for row in square]
    zeros = sum(x == 0 and a != b for row, a in zip(square, keys) for x, b in zip(row, keys))
    return zeros > len(square) * (len(square) - 1) / 5
