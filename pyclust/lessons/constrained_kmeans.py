"""Constrained k-means: k-means that keeps some pairs together and others apart.

A user often knows a little: these two customers are one household (a must-link), those two genes
have nothing to do with each other (a cannot-link). Lloyd's loop (kmeans.py) can take that in. It
still moves each centre to its cluster's mean, and only the assignment step is new.

Must-links chain, so they gather the rows into connected components that move as one. A component
does best at the centre nearest to its mean. But a cannot-link puts two components in conflict, and
the other may be there already. The usual answer (COP-k-means) places them one by one, and often
paints itself into a corner. We start instead from any assignment that keeps every constraint, and
only make moves that keep them too. To move a component from cluster i to j, its conflicts in j go
to i, their conflicts in i go to j, and so on: a Kempe chain. The whole exchange is made if it
lowers the SSE.

>>> points, centers = [(0,), (1,), (10,), (11,)], [(0,), (11,)]
>>> components = components_of(4, must_link=[(0, 1)])
>>> conflicts = conflicts_of(components, cannot_link=[(2, 3)])
>>> components, conflicts
([[0, 1], [2], [3]], [set(), {2}, {1}])
>>> assign(costs_of(points, components, centers), conflicts, start=[1, 1, 0])
[0, 0, 1]

Cost: n * k distances a round, plus the chains.
Conventions: the library finds the first assignment by graph colouring. In each later round it also
tries a fresh start from the nearest centres, and keeps whichever is cheaper. For limits on the
sizes of the clusters, see size_limits.py.
Source: Wagstaff and others, "Constrained k-means clustering with background knowledge" (2001);
Han, Kamber and Pei, section 11.4.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import dist, fsum, hypot, sqrt

Points = Sequence[Sequence[float]]
Costs = Sequence[Sequence[float]]


def components_of(n: int, must_link: Iterable[tuple[int, int]]) -> list[list[int]]:
    """The rows of each component, in the order of their first rows."""
    component = [[row] for row in range(n)]  # the one that holds each row
    for a, b in must_link:
        smaller, larger = sorted([component[a], component[b]], key=len)
        if smaller is not larger:
            larger += smaller
            for row in smaller:
                component[row] = larger
    return sorted(sorted(rows) for row, rows in enumerate(component) if rows[0] == row)


def conflicts_of(
    components: list[list[int]], cannot_link: Iterable[tuple[int, int]]
) -> list[set[int]]:
    """For each component, those that may not share its cluster."""
    owner = {row: c for c, rows in enumerate(components) for row in rows}
    conflicts: list[set[int]] = [set() for _ in components]
    for a, b in cannot_link:
        conflicts[owner[a]].add(owner[b])
        conflicts[owner[b]].add(owner[a])
    return conflicts


def mean_of(points: Points, rows: list[int]) -> Sequence[float]:
    """Measured from the first of the rows, so that timestamps lose nothing."""
    if len(rows) == 1:
        return points[rows[0]]
    columns = zip(*(points[row] for row in rows))
    return tuple(xs[0] + fsum(x - xs[0] for x in xs) / len(xs) for xs in columns)


def costs_of(points: Points, components: list[list[int]], centers: Points) -> Costs:
    """For each component and centre, the root of what putting it there adds to the SSE."""
    costs = []
    for rows in components:
        mean, root_size = mean_of(points, rows), sqrt(len(rows))
        costs.append(tuple([root_size * dist(mean, center) for center in centers]))
    return costs


def kempe_chain(start: int, j: int, labels: list[int], conflicts: list[set[int]]) -> dict[int, int]:
    """The components that must move for `start` to go to cluster j, each with its new cluster."""
    moves, queue = {start: j}, [start]
    for c in queue:  # the list grows as we go along it
        for other in conflicts[c]:
            if labels[other] == moves[c] and other not in moves:
                moves[other] = labels[c]
                queue.append(other)
    return moves


def fill_empty(labels: list[int], costs: Costs) -> None:
    """Give each empty cluster the costliest component that is not alone in its own."""
    sizes = Counter(labels)
    for j in range(len(costs[0])):
        if j not in sizes:
            spare = (c for c, label in enumerate(labels) if sizes[label] > 1)
            chosen = max(spare, key=lambda c: costs[c][labels[c]])
            sizes[labels[chosen]] -= 1
            labels[chosen], sizes[j] = j, 1


def assign(costs: Costs, conflicts: list[set[int]], start: list[int]) -> list[int]:
    """The cluster of each component, after each in turn has had its chance of a cheaper one."""
    labels = start.copy()
    refused: set[tuple[int, int]] = set()  # moves whose chain has been tried in vain
    for c, row in enumerate(costs):
        for j in sorted(range(len(row)), key=row.__getitem__):
            if row[j] >= row[labels[c]]:
                break
            if (c, j) in refused:
                continue
            moves = kempe_chain(c, j, labels, conflicts).items()
            before = hypot(*[costs[moved][labels[moved]] for moved, _ in moves])
            if hypot(*[costs[moved][to] for moved, to in moves]) < before:
                for moved, to in moves:
                    labels[moved] = to
            else:
                refused.update(moves)
    fill_empty(labels, costs)
    return labels
