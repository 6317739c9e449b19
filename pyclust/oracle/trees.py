"""Is this a legal tree for agglomerative clustering?

With ties there are many legal trees. So we replay the merges that we are given, and ask of each
whether it joined a closest pair of the clusters that existed then, and at the right height.

>>> check_linkage([[0], [2], [7]], [(1, 2, 5, 2), (0, 3, 2, 3)], "single").reason
'merge 0 joins 1 and 2, which are 5 apart, while 0 and 1 are only 2 apart'

Every linkage is a minimum, a maximum or a mean over the pairs of items across two clusters. That
holds for the distance between two means too: with M(A, B) the mean squared distance across,

    |mean A - mean B|^2 = M(A, B) - M(A, A) / 2 - M(B, B) / 2

In weighted and median linkage, the two halves of a merge count equally in these means.
"""

from decimal import Decimal
from heapq import heappop, heappush
from itertools import combinations
from typing import Any

from ..core.checks import Points, as_points
from ..core.errors import InputError
from ..core.options import as_choice
from ..dissimilarity.metrics import Metric
from ..neighbors.inputs import Data
from .exact_space import ExactSpace
from .precision import ZERO, Precision, as_precision, total
from .verdict import Illegal, Verdict, as_index, reading_answer, shown, verdict_of

OF_MEANS = ("centroid", "median", "ward")
LINKAGES = ("single", "complete", "average", "weighted", *OF_MEANS, "hausdorff")


def check_linkage(
    data: Data,
    merges: Points,
    linkage: str,
    *,
    metric: Metric = "euclidean",
    rtol: float = 1e-9,
    precision: str = "float64",
) -> Verdict:
    """Was each merge a closest pair, at its height? `merges` is a SciPy linkage matrix."""
    space = ExactSpace(data, metric, all_pairs=True)
    if as_choice(linkage, "linkage", LINKAGES) in OF_MEANS and space.name not in ("", "euclidean"):
        raise InputError(f"{linkage} linkage needs Euclidean distance")
    return verdict_of(verify_linkage, merges, as_precision(precision, rtol), space, linkage)


class Forest:
    """The clusters that exist at one moment, by node number."""

    def __init__(self, d: list[list[Decimal]], linkage: str) -> None:
        self.d, self.linkage = d, linkage
        self.items = {i: [i] for i in range(len(d))}
        power = 2 if linkage in OF_MEANS else 1
        self.across = {i: {j: x**power for j, x in enumerate(row)} for i, row in enumerate(d)}

    def distance(self, a: int, b: int) -> Decimal:
        xs, ys, across = self.items[a], self.items[b], self.across
        if self.linkage == "hausdorff":
            directions = (xs, ys), (ys, xs)
            return max(min(self.d[i][j] for j in to) for start, to in directions for i in start)
        if self.linkage not in OF_MEANS:
            return across[a][b]
        square = max(ZERO, across[a][b] - across[a][a] / 2 - across[b][b] / 2)
        factor = Decimal(2 * len(xs) * len(ys)) / len(xs + ys) if self.linkage == "ward" else 1
        return (factor * square).sqrt()

    def merge(self, a: int, b: int, new: int) -> None:
        xs, ys = self.items.pop(a), self.items.pop(b)
        m, n = (1, 1) if self.linkage in ("weighted", "median") else (len(xs), len(ys))

        def combined(x: Decimal, y: Decimal) -> Decimal:
            extremes = {"single": min(x, y), "complete": max(x, y)}
            return extremes.get(self.linkage, (m * x + n * y) / (m + n))

        row_a, row_b = self.across.pop(a), self.across.pop(b)
        row = self.across[new] = {c: combined(row_a[c], row_b[c]) for c in (a, b, *self.items)}
        row[new], self.items[new] = combined(row[a], row[b]), xs + ys
        for c in self.items:
            self.across[c][new] = row[c]


def verify_linkage(merges: Any, precision: Precision, space: ExactSpace, linkage: str) -> None:
    """Raise Illegal unless the merges make a legal tree."""
    n = len(space)
    with reading_answer():
        rows = as_points(merges, "merges", "merge {}".format) if n > 1 or len(merges) else []
    if len(rows) != n - 1 or any(len(row) != 4 for row in rows):
        found = f"{len(rows)} of {len(rows[0])}"
        raise Illegal(f"{n} points need {n - 1} merges of 4 numbers, not {found}")
    forest = Forest(space.matrix(), linkage)
    pairs = sorted((forest.d[a][b], a, b) for a, b in combinations(range(n), 2))
    for i, (left, right, height, size) in enumerate(rows):
        a, b = (as_index(node, f"a node of merge {i}", n + i) for node in (left, right))
        joins = f"merge {i} joins {a} and {b}"
        if a == b or a not in forest.items or b not in forest.items:
            raise Illegal(f"{joins}, which are not two clusters that exist then")
        while not (pairs[0][1] in forest.items and pairs[0][2] in forest.items):
            heappop(pairs)
        (least, p, q), distance = pairs[0], forest.distance(a, b)
        joins += f", which are {shown(distance)} apart"
        tolerance = precision.rtol * distance + _error(space, forest, (a, b), precision)
        if distance - least > tolerance + _error(space, forest, (p, q), precision):
            raise Illegal(f"{joins}, while {p} and {q} are only {shown(least)} apart")
        if abs(Decimal(height) - distance) > tolerance:
            raise Illegal(f"{joins}, but its height is {shown(height)}")
        forest.merge(a, b, n + i)
        if size != len(forest.items[n + i]):
            raise Illegal(f"merge {i} holds {len(forest.items[n + i])} points, but says {size:g}")
        for c in list(forest.items)[:-1]:
            heappush(pairs, (forest.distance(c, n + i), c, n + i))


def _error(space: ExactSpace, forest: Forest, pair: tuple[int, int], floats: Precision) -> Decimal:
    """The error in two clusters' distance from storing their means. A lone point adds none."""
    if forest.linkage not in OF_MEANS or not space.points:
        return ZERO
    clusters = [[space.points[i] for i in forest.items[node]] for node in pair]
    factor = Decimal(2 * min(map(len, clusters))).sqrt() if forest.linkage == "ward" else 1
    return factor * total(floats.mean_error(points) for points in clusters if len(points) > 1)
