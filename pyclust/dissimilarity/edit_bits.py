"""Edit distance, a row of the table at a time.

Neighbouring entries of the table in lessons/edit_distance.py differ by -1, 0 or 1. So a row can be
held as two integers, whose binary digits mark where it steps up and down from left to right.

An entry equals the one diagonally before it if the letters match, or if the entry above or to the
left is one lower than that. The last case can ripple along a whole run of up-steps, and that is
just how a carry ripples through an addition. So one + and a few & and | give the next row.

>>> edits_by_bits("kitten", "sitting")
3

Cost: len(x) steps, on integers of len(y) bits.
Source: Myers, "A fast bit-vector algorithm for approximate string matching" (1999); Hyyro (2001).
"""

from collections.abc import Sequence
from typing import Any


def edits_by_bits(x: Sequence[Any], y: Sequence[Any]) -> int:
    """Equal to the lesson's edit_distance(x, y)."""
    places: dict[Any, int] = {}  # where each letter stands in y
    for j, letter in enumerate(y):
        places[letter] = places.get(letter, 0) | 1 << j
    everywhere = (1 << len(y)) - 1
    up, down = everywhere, 0  # the first row is 0, 1, 2, ...
    for letter in x:
        free = places.get(letter, 0) | down
        level = (((free & up) + up) ^ up) | free  # where an entry equals its diagonal neighbour
        # Where the new row is above or below the old. Its first entry is always one above.
        above = (down | ~(level | up)) << 1 | 1
        below = (level & up) << 1
        up, down = (below | ~(level | above)) & everywhere, level & above & everywhere
    return len(x) + up.bit_count() - down.bit_count()
