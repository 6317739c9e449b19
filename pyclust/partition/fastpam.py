"""FastPAM: the effect of k swaps from one pass over the items.

Remember each item's distance to its nearest medoid and to its second nearest. Now bring in a
candidate, at distance d from the item, and take out some medoid:

    if the item's own medoid stays, the item ends at min(d, nearest)
    if it goes,                     the item ends at min(d, second)

The first line is the same whichever other medoid goes. So one pass over the items gives the
change in cost for all k swaps with this candidate, and items with d >= second need no visit.

These changes carry rounding, and trusting them can make the search cycle. So they only rule
swaps out. The plain cost decides among the rest, and best_swap is exactly the lesson's.

FasterPAM is less patient. It takes the candidates in turn and swaps as soon as one helps, so it
makes many swaps in the time that PAM makes one. It too ends only when no swap helps.

BUILD can skip work as well. What a candidate would save only shrinks as medoids are added, so
one whose old saving is below the best new one need not be looked at again.

Cost: n^2 steps for PAM's best swap; about that for each of FasterPAM's few sweeps.
Source: Schubert and Rousseeuw, "Fast and eager k-medoids clustering" (2021); Minoux (1978).
"""

from collections.abc import Iterable, Iterator
from functools import singledispatch
from itertools import compress, count
from math import fsum, inf
from operator import lt
from sys import float_info

from ..core.draws import Draws
from ..dissimilarity.matrix import DistanceMatrix
from ..lessons.pam import Square, cost, swapped
from ..neighbors.space import Space


class Changes:
    """For one set of medoids, what any swap would do to the cost."""

    def __init__(self, d: Square, medoids: list[int]) -> None:
        self.d, self.medoids = d, medoids
        columns = list(zip(*(d[medoid] for medoid in medoids)))  # item by medoid
        self.nearest = list(map(min, columns))
        self.owner = list(map(tuple.index, columns, self.nearest))
        lone = len(medoids) == 1  # then "second" is any distance that no candidate can exceed
        self.second = list(map(max, d)) if lone else [sorted(column)[1] for column in columns]
        self.loss = [0.0] * len(medoids)  # of taking a medoid out and putting nothing in
        for owner, nearest, second in zip(self.owner, self.nearest, self.second):
            self.loss[owner] += second - nearest
        self.margin = 4 * len(d) * float_info.epsilon * fsum(self.second)

    def of(self, candidate: int) -> list[float]:
        """The change in cost if the candidate replaced each of the medoids."""
        row, nearest, second, owner = self.d[candidate], self.nearest, self.second, self.owner
        gain, loss = 0.0, self.loss.copy()
        for i in compress(count(), map(lt, row, second)):
            distance = row[i]
            if distance < nearest[i]:
                gain += nearest[i] - distance
                distance = nearest[i]
            loss[owner[i]] -= second[i] - distance
        return [amount - gain for amount in loss]

    def best_among(self, candidates: Iterable[int]) -> list[int]:
        """The medoids after the best swap that brings in one of these, if any helps."""
        changes = {item: self.of(item) for item in candidates if item not in self.medoids}
        limit = min([0.0, *map(min, changes.values())]) + self.margin
        swaps = ((j, item, x) for item, row in changes.items() for j, x in enumerate(row))
        return self.cheapest([swapped(self.medoids, j, item) for j, item, x in swaps if x <= limit])

    def cheapest(self, choices: list[list[int]]) -> list[int]:
        """The first choice with the lowest cost, unless the present medoids cost as little."""
        return min([self.medoids, *choices], key=self.cost) if choices else self.medoids

    def cost(self, medoids: list[int]) -> float:
        return cost(self.d, medoids)


@singledispatch
def square_of(matrix: DistanceMatrix, space: Space) -> Square:
    """What the lesson calls d. For one that is an array, arrays/pam.py replaces the steps below."""
    return matrix.rows()


@singledispatch
def changes_for(d: Square, medoids: list[int]) -> Changes:
    return Changes(d, medoids)


@singledispatch
def best_swap(d: Square, medoids: list[int]) -> list[int]:
    """Equal to the lesson's best_swap."""
    return Changes(d, medoids).best_among(range(len(d)))


def eager_swap(candidates: Iterator[int], d: Square, medoids: list[int]) -> list[int]:
    """FasterPAM: go on round the items from where we left off, up to the first that helps."""
    changes = changes_for(d, medoids)
    outcomes = (changes.best_among([next(candidates)]) for _ in range(len(d)))
    return next((better for better in outcomes if better != medoids), medoids)


def random_swap(draws: Draws, d: Square, medoids: list[int]) -> list[int]:
    """The books' rule: try the items in random order, each for the medoids in random order."""
    changes, k = changes_for(d, medoids), len(medoids)
    for item in draws.sample(len(d), len(d)):
        change = changes.of(item)
        for j in draws.sample(k, k):
            hopeful = item not in medoids and change[j] <= changes.margin
            if hopeful and (better := changes.cheapest([swapped(medoids, j, item)])) != medoids:
                return better
    return medoids


@singledispatch
def lazy_build(d: Square, k: int) -> list[int]:
    """Equal to the lesson's build."""
    medoids = [min(range(len(d)), key=lambda item: fsum(d[item]))]
    nearest = list(d[medoids[0]])
    margin = 8 * float_info.epsilon * fsum(nearest)
    savings = {item: inf for item in range(len(d)) if item not in medoids}  # at most
    for _ in range(k - 1):
        now, best = fsum(nearest), (inf, -1)
        for item in sorted(savings, key=savings.__getitem__, reverse=True):
            if now - savings[item] > best[0] + margin:
                break
            after = fsum([a if a < b else b for a, b in zip(d[item], nearest)])
            savings[item], best = now - after, min(best, (after, item))
        medoids.append(best[1])
        del savings[best[1]]
        nearest = list(map(min, nearest, d[best[1]]))
    return medoids
