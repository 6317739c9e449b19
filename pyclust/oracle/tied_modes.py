"""Is there a choice among tied modes under which no row wants to leave its cluster?

A cluster's mode in a column is its most common value there. Several values may be equally common,
and the code under test may choose any of them. Its labels do not say which it chose, so we search.

The choices depend on each other. A choice that keeps one row in its cluster may send another row
away, or attract a row of another cluster. So we settle one tie at a time, and go back when some row
would leave even if every remaining tie were settled in its favour.

Below, the first cluster holds (0, 0) and (1, 1), so both of its columns are tied. The second has
the mode (0, 1), which is one mismatch from each of those rows. They both stay if the first cluster
chooses (0, 1) or (1, 0).

>>> modes = [tied_modes([(0, 0), (1, 1)]), tied_modes([(0, 1)])]
>>> modes
[[[0, 1], [0, 1]], [[0], [1]]]
>>> contests = [Contest(0, (0, 0), 0, 1, allowed=0), Contest(1, (1, 1), 0, 1, allowed=0)]
>>> can_keep_all(contests, modes)
True
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

Categories = Sequence[int]  # the cells of one row
Mode = list[list[int]]  # for each column, the values that one cluster may still choose

# The search can take exponential time. After this many steps we stop, and accept the answer.
MOST_STEPS = 1000


class Contest(NamedTuple):
    """A row, its own cluster, and another cluster that it might prefer.

    The row's excess is its mismatches with its own mode, minus its mismatches with the other mode.
    It stays if the excess is at most `allowed`, which is 0 in k-modes.
    """

    row: int
    cells: Categories
    own: int
    other: int
    allowed: int

    def least_excess(self, modes: list[Mode]) -> int:
        """The excess if every tie is settled in favour of the row's own cluster."""
        to_own = fewest_mismatches(self.cells, modes[self.own])
        return to_own - most_mismatches(self.cells, modes[self.other])

    def greatest_excess(self, modes: list[Mode]) -> int:
        """The excess if every tie is settled in favour of the other cluster."""
        to_own = most_mismatches(self.cells, modes[self.own])
        return to_own - fewest_mismatches(self.cells, modes[self.other])


def tied_modes(cluster: Sequence[Categories]) -> Mode:
    """For each column, all the values that are most common in it."""
    mode = []
    for column in zip(*cluster):
        counts = Counter(column)
        highest = max(counts.values())
        mode.append([value for value, count in counts.items() if count == highest])
    return mode


def fewest_mismatches(cells: Categories, mode: Mode) -> int:
    return sum(cell not in values for cell, values in zip(cells, mode))


def most_mismatches(cells: Categories, mode: Mode) -> int:
    return sum(values != [cell] for cell, values in zip(cells, mode))


def can_keep_all(contests: list[Contest], modes: list[Mode]) -> bool:
    """Can the ties be settled so that every row stays? This is a depth-first search."""
    waiting = [(contests, modes)]
    for _ in range(MOST_STEPS):
        if not waiting:
            return False
        contests, modes = waiting.pop()
        undecided = [each for each in contests if each.greatest_excess(modes) > each.allowed]
        if not undecided:
            return True
        margins = [each.allowed - each.least_excess(modes) for each in undecided]
        if min(margins) >= 0:
            closest = undecided[margins.index(min(margins))]
            for narrower in _with_one_tie_split(closest, modes):
                waiting.append((undecided, narrower))
    return True


def _with_one_tie_split(contest: Contest, modes: list[Mode]) -> list[list[Mode]]:
    """The two ways to go on from a tie that matters: it chooses the row's value, or it does not.

    The way that helps the row to stay is listed last, so that the search tries it first.
    """
    for cluster in (contest.own, contest.other):
        for column, cell in enumerate(contest.cells):
            values = modes[cluster][column]
            if cell in values and len(values) > 1:
                the_rest = [value for value in values if value != cell]
                matching = _narrowed(modes, cluster, column, [cell])
                differing = _narrowed(modes, cluster, column, the_rest)
                return [differing, matching] if cluster == contest.own else [matching, differing]
    raise AssertionError("a contest is undecided only while a tie matters to it")


def _narrowed(modes: list[Mode], cluster: int, column: int, values: list[int]) -> list[Mode]:
    """A copy of the modes in which one cluster may choose only these values in one column."""
    narrower = list(modes)
    narrower[cluster] = list(modes[cluster])
    narrower[cluster][column] = values
    return narrower
