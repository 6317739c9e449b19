"""AGNES, agglomerative nesting: build a tree of clusters from the leaves up.

Start with every item as a cluster of its own, and a table d of the distances between clusters.
Find the closest two, A and B, and merge them. Their distance is the height of the merge. Replace
their two rows and columns of the table with one for the new cluster. Repeat until one cluster is
left. To get k clusters, stop after n - k merges.

The linkage says how far the new cluster is from each other cluster C. Going back to the items
would be slow, and Lance and Williams showed that three old distances and the sizes are enough.
With x = d(A, C), y = d(B, C), g = d(A, B), and s for B's share |B| / (|A| + |B|):

    linkage    its meaning                          the distance from the new cluster to C
    single     the least distance between items     min(x, y)
    complete   the greatest                         max(x, y)
    average    the mean                             (1 - s) x + s y
    weighted   average, as if |A| = |B|             as for average, with s = 1/2
    centroid   the distance between the means       sqrt((1 - s) x^2 + s y^2 - s (1 - s) g^2)
    median     centroid, as if |A| = |B|            as for centroid, with s = 1/2
    ward       sqrt(2 * the rise in squared error)  the square root of

                   ((|A| + |C|) x^2 + (|B| + |C|) y^2 - |C| g^2) / (|A| + |B| + |C|)

The last three need Euclidean distances. Each merge is given as (A, B, height), where a cluster is
named after the lowest index in it. So the last merge below joins {0, 1} and {2, 3} at height 8:

>>> xs = [0, 2, 7, 8]
>>> list(agnes([[abs(a - b) for b in xs] for a in xs], "complete"))
[(2, 3, 1), (0, 1, 2), (0, 2, 8)]

`linkage` starts from points, and writes the tree as SciPy does. The n items are nodes 0 to n - 1,
and merge i makes node n + i. Each row has the two nodes, the lower first, the height and the size:

>>> linkage([[x] for x in xs], "complete")
[(2, 3, 1.0, 2), (0, 1, 2.0, 2), (4, 5, 8.0, 4)]

Cost: n^2 memory. The search below reads the whole table for each merge, which makes n^3 steps.
Conventions: of equally close pairs (A, B), with A the lower name, the one with the lowest A is
merged, and of those the one with the lowest B. Distances that tie in exact arithmetic may not in
floats, and the floats decide, so the same formula in another order may give another tree. Centroid
and median linkage can merge lower than the merge before.
Source: Zhou, section 9.6; Kaufman and Rousseeuw, Finding Groups in Data, chapter 5; Lance and
Williams, "A general theory of classificatory sorting strategies" (1967).
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, MutableSequence, Sequence
from math import dist, sqrt
from typing import Any

Square = Sequence[MutableSequence[float]]


def closest_pair(d: Square, names: list[int]) -> tuple[int, int]:
    """The closest two of the clusters that are left."""
    _, a, b = min((d[a][b], a, b) for a in names for b in names if a < b)
    return a, b


def lance_williams(
    linkage: str, d: Square, sizes: list[float], a: int, b: int, others: list[int]
) -> list[float]:
    """The distance from the union of a and b to each of the others.

    Average and Ward linkage are rearranged as an old distance plus a change, so that rounding
    cannot take them below the height of the merge that has just been made.
    """
    from_a, from_b, g, size_a, size_b = d[a], d[b], d[a][b], sizes[a], sizes[b]
    xs, ys = [from_a[c] for c in others], [from_b[c] for c in others]
    s = 0.5 if linkage in ("weighted", "median") else size_b / (size_a + size_b)
    if linkage == "single":
        return [x if x < y else y for x, y in zip(xs, ys)]
    if linkage == "complete":
        return [x if x > y else y for x, y in zip(xs, ys)]
    if linkage in ("average", "weighted"):
        return [x + s * (y - x) for x, y in zip(xs, ys)]
    if linkage in ("centroid", "median"):
        return [sqrt((1 - s) * x * x + s * y * y - s * (1 - s) * g * g) for x, y in zip(xs, ys)]
    g2, both = g * g, size_a + size_b
    return [
        sqrt(g2 + ((size_a + size) * (x * x - g2) + (size_b + size) * (y * y - g2)) / (both + size))
        for x, y, size in zip(xs, ys, [sizes[c] for c in others])
    ]


def agnes(
    d: Square, linkage: str, sizes: Sequence[float] = (),
    closest_pair: Callable[[Square, list[int]], tuple[int, int]] = closest_pair,
    update: Callable[..., list[float]] = lance_williams,
) -> Iterator[tuple[int, int, float]]:  # fmt: skip
    """Yield the two names and the height of each merge. This overwrites d.

    Give `sizes` if the items are clusters already. Faster steps can be passed in.
    """
    names, sizes = list(range(len(d))), list(sizes) or [1.0] * len(d)
    while len(names) > 1:
        a, b = closest_pair(d, names)
        yield a, b, d[a][b]
        names.remove(b)  # from now on, a stands for both
        others, row = [c for c in names if c != a], d[a]
        for c, distance in zip(others, update(linkage, d, sizes, a, b, others)):
            row[c] = d[c][a] = distance
        sizes[a] += sizes[b]


def scipy_rows(
    n: int, merges: Iterable[tuple[int, int, float]]
) -> list[tuple[int, int, float, int]]:
    """The merges of n items in SciPy's form."""
    nodes, sizes = list(range(n)), [1] * n  # by name
    rows: list[tuple[int, int, float, int]] = []
    for a, b, height in merges:
        sizes[a] += sizes[b]
        rows.append((min(nodes[a], nodes[b]), max(nodes[a], nodes[b]), height, sizes[a]))
        nodes[a] = n + len(rows) - 1
    return rows


def linkage(
    points: Sequence[Any], linkage: str, distance: Callable[[Any, Any], float] = dist
) -> list[tuple[int, int, float, int]]:
    """The whole tree of the points."""
    d = [[float(distance(x, y)) for y in points] for x in points]
    return scipy_rows(len(points), agnes(d, linkage))
