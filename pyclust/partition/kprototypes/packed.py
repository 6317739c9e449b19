"""The cost of k-prototypes from one prototype to many points, several times faster than in cost.py.

The formula for one pair spends most of its time on Python's own steps: it cuts two rows into
numbers and categories, and compares the categories one by one. Here each point is cut only once.
Its categories become one integer, with a bit for each category of each column:

                             tea  beer     small  large
    point (tea, large)        1    0         0      1
    prototype (tea, small)    1    0         1      0
    only in the point         0    0         0      1      one bit is set: one mismatch

A missing category sets no bit. So it costs nothing in a point, and it is a mismatch in a prototype,
as the lesson says. A missing number, or a category that has no bit, is left to the formula. Both
ways give the same roots, to the last bit.

>>> packed = pack([(1.0, "tea"), (1.0, "beer"), (None, "tea")], PrototypeCost(1, 3.0))
>>> packed.roots_to((5.0, "beer"))
[5.0, 4.0, 3.0]
"""

from collections import Counter
from collections.abc import Sequence
from itertools import compress, count, repeat
from math import dist, hypot, sqrt
from operator import not_
from typing import Any, NamedTuple

from ...lessons.kprototypes import Row, Rows
from .cost import SMALLEST_FLOAT, PrototypeCost

# Only this many categories get a bit, the most common first. Without a limit, a column in which
# every row has its own category would make the memory grow with the square of the rows.
MOST_BITS = 2048

# A power of two for each category, by its place among the columns of categories and its value.
BitOf = dict[tuple[int, Any], int]


class Packed(NamedTuple):
    """Some points. Each of the lists has an entry for each point."""

    cost: PrototypeCost
    bit_of: BitOf
    points: Rows
    numbers: list[Row]
    bits: list[int]
    needs_formula: list[bool]

    def subset(self, rows: Sequence[int]) -> "Packed":
        """Only these points."""
        return self._replace(
            points=[self.points[i] for i in rows],
            numbers=[self.numbers[i] for i in rows],
            bits=[self.bits[i] for i in rows],
            needs_formula=[self.needs_formula[i] for i in rows],
        )

    def roots_to(self, prototype: Row) -> list[float]:
        """The same as [cost.root_cost(x, prototype) for x in points]."""
        cost = self.cost
        numbers = prototype[: cost.numbers]
        if None in numbers:
            return [cost.root_cost(x, prototype) for x in self.points]

        roots = self._mismatch_roots(prototype[cost.numbers :])
        if numbers:
            distances = map(dist, self.numbers, repeat(numbers))
            roots = list(map(hypot, distances, roots))

        if not all(roots):
            # As in the formula, only a point that equals the prototype may cost exactly 0.
            for i in compress(count(), map(not_, roots)):
                if self.points[i] != prototype:
                    roots[i] = SMALLEST_FLOAT
        if any(self.needs_formula):
            for i in compress(count(), self.needs_formula):
                roots[i] = cost.root_cost(self.points[i], prototype)
        return roots

    def _mismatch_roots(self, categories: Row) -> list[float]:
        """For each point, the root of what its mismatches with these categories cost."""
        root_for = [self.cost.root_gamma * sqrt(number) for number in range(len(categories) + 1)]
        all_bits = (1 << len(self.bit_of)) - 1
        other_bits = all_bits - _bits(categories, self.bit_of)
        return [root_for[(bits & other_bits).bit_count()] for bits in self.bits]


def pack(points: Rows, cost: PrototypeCost) -> Packed:
    """Cut each point into its numbers and the bits of its categories."""
    bit_of = _bits_for_categories(list(zip(*points))[cost.numbers :])
    packed = Packed(cost, bit_of, points, numbers=[], bits=[], needs_formula=[])
    zeros = (0.0,) * cost.numbers  # These hold the place of a point that needs the formula.
    for x in points:
        numbers = x[: cost.numbers]
        categories = x[cost.numbers :]
        bits = _bits(categories, bit_of)
        lacks_a_bit = bits.bit_count() + categories.count(None) < len(categories)
        needs_formula = lacks_a_bit or None in numbers
        packed.numbers.append(zeros if needs_formula else numbers)
        packed.bits.append(bits)
        packed.needs_formula.append(needs_formula)
    return packed


def _bits_for_categories(columns: Sequence[Row]) -> BitOf:
    counts: Counter[tuple[int, Any]] = Counter()
    for u, column in enumerate(columns):
        for category, times in Counter(column).items():
            if category is not None:
                counts[u, category] = times
    common = counts.most_common(MOST_BITS)
    return {cell: 1 << place for place, (cell, _) in enumerate(common)}


def _bits(categories: Row, bit_of: BitOf) -> int:
    """The integer for the categories of a point or a prototype."""
    return sum(map(bit_of.get, enumerate(categories), repeat(0)))
