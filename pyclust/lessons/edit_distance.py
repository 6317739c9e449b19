"""Distances between sequences: strings, or lists of anything that can be compared with ==.

Hamming distance counts the positions that differ. It is quick, but one inserted letter shifts
everything after it. Edit distance allows for that: it is the fewest insertions, deletions and
substitutions that turn one sequence into the other.

To find it, fill a table whose entry (i, j) is the distance from x[:i] to y[:j]. The last edit was
a substitution (free if the letters match), a deletion or an insertion, so each entry follows from
three neighbours. Only the latest row of the table need be kept.

>>> hamming("ACGTACGT", "CGTACGTA"), edit_distance("ACGTACGT", "CGTACGTA")
(8, 2)

Both are metrics.

Cost: Hamming takes one pass; edit distance takes len(x) * len(y) steps.
Conventions: both are counts, where SciPy's Hamming distance is a share.
Source: Hamming (1950); Levenshtein (1965); the table is Wagner and Fischer's (1974).
"""

from collections.abc import Sequence
from operator import ne


def hamming(x: Sequence[object], y: Sequence[object]) -> int:
    """The number of positions at which x and y differ."""
    return int(sum(map(ne, x, y)))


def edit_distance(x: Sequence[object], y: Sequence[object]) -> int:
    """The fewest insertions, deletions and substitutions that turn x into y."""
    row = list(range(len(y) + 1))
    for i, a in enumerate(x, 1):
        above, row = row, [i]
        for j, b in enumerate(y):
            substitution = above[j] + (0 if a == b else 1)
            deletion, insertion = above[j + 1] + 1, row[j] + 1
            row.append(min(substitution, deletion, insertion))
    return row[-1]
