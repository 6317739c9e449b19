"""Is this a legal tree for agglomerative clustering?

With ties there are many legal trees. So we replay the merges that we are given, and ask of each
whether it joined a closest pair of the clusters that existed then, and at the right height.

>>> check_linkage([[0], [2], [7]], [(1, 2, 5, 2), (0, 3, 2, 3)], "single").reason
'merge 0 joins 1 and 2, which are 5 apart, while 0 and 1 are only 2 apart'
"""

from decimal import Decimal
from typing import Any, NamedTuple

from ..core.checks import Points, as_points
from ..core.errors import InputError
from ..core.options import as_choice
from ..dissimilarity.metrics import Metric
from ..neighbors.inputs import Data
from .exact_space import ExactSpace
from .forests import OF_MEANS, Forest, Table
from .precision import ZERO, Matrix, Precision, as_precision, total
from .rounded_distances import distance_error
from .verdict import Illegal, Verdict, as_index, reading_answer, shown, verdict_of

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
    slack = Slack(as_precision(precision, rtol), space.name, space.points)
    return verdict_of(lambda: verify_linkage(merges, Table(space.matrix(), linkage), slack))


class Slack(NamedTuple):
    """What a right program's rounding depends on. `points` is empty if the items are not points."""

    precision: Precision
    metric: str
    points: Matrix

    def in_distance(self, distance: Decimal) -> Decimal:
        """How far a distance may be off."""
        return self.precision.rtol * distance + distance_error(self.metric, self.precision)

    def in_means(self, forest: Forest, *pair: int) -> Decimal:
        """The error in two clusters' distance from storing their means. A lone point adds none."""
        if forest.linkage not in OF_MEANS or not self.points:
            return ZERO
        clusters = [[self.points[i] for i in forest.items[node]] for node in pair]
        factor = Decimal(2 * min(map(len, clusters))).sqrt() if forest.linkage == "ward" else 1
        return factor * total(self.precision.mean_error(xs) for xs in clusters if len(xs) > 1)


def read_merges(merges: Any, n: int) -> list[tuple[int, int, Decimal]]:
    """The two nodes and the height of each merge. Raise Illegal unless they make a whole tree."""
    with reading_answer():
        rows = as_points(merges, "merges", "merge {}".format) if n > 1 or len(merges) else []
    if len(rows) != n - 1 or any(len(row) != 4 for row in rows):
        found = f"{len(rows)} of {len(rows[0])}"
        raise Illegal(f"{n} points need {n - 1} merges of 4 numbers, not {found}")
    sizes, read = dict.fromkeys(range(n), 1), []
    for i, (left, right, height, size) in enumerate(rows):
        a, b = (as_index(node, f"a node of merge {i}", n + i) for node in (left, right))
        if a == b or a not in sizes or b not in sizes:
            joins = f"merge {i} joins {a} and {b}"
            raise Illegal(f"{joins}, which are not two clusters that exist then")
        sizes[n + i] = sizes.pop(a) + sizes.pop(b)
        if size != sizes[n + i]:
            raise Illegal(f"merge {i} holds {sizes[n + i]} points, but says {size:g}")
        read.append((a, b, Decimal(height)))
    return read


def verify_linkage(merges: Any, forest: Forest, slack: Slack) -> None:
    """Raise Illegal unless the merges make a legal tree of this forest's items."""
    n = len(forest.items)
    for i, (a, b, height) in enumerate(read_merges(merges, n)):
        closest, p, q = forest.closest()
        least, distance = Decimal(closest), Decimal(forest.distance(a, b))
        tolerance = slack.in_distance(distance)
        if max(distance - least, abs(height - distance)) > tolerance:  # the rest is slow, and rare
            tolerance += slack.in_means(forest, a, b)
            joins = f"merge {i} joins {a} and {b}, which are {shown(distance)} apart"
            if distance - least > tolerance + slack.in_means(forest, p, q):
                raise Illegal(f"{joins}, while {p} and {q} are only {shown(least)} apart")
            if abs(height - distance) > tolerance:
                raise Illegal(f"{joins}, but its height is {shown(height)}")
        forest.merge(a, b, n + i)
