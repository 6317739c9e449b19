"""Is this a legal answer for k-means?

k-means does not promise the best partition. It promises a fixed point, which can be checked: each
point is at a nearest centre, and each centre is its cluster's mean.

>>> points = [[0], [1], [10], [11]]
>>> check_kmeans(points, [0, 1, 1, 1]).reason
'point 1 is 6.33333333333 from its centre, but only 1 from that of cluster 0'

Code that stops when a round changes little declares the variant tolerance=T. A centre may then be
as far from its cluster's mean as would add T times the total sum of squares (TSS) to the SSE. For
a cluster of m points, that is sqrt(T * TSS / m). A last round moves no centre farther if it

    shifts the centres by a squared distance of at most T times the data's variance, or
    lowers the SSE by at most T times itself, or
    moves at most T of the points, unless that is much of one cluster.

So a point near a boundary may be on the wrong side, but a point deep in another cluster may not.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import repeat
from math import dist
from operator import mul
from typing import Any, NamedTuple

from ..core.checks import Header, Points, as_points, as_weights
from ..core.errors import InputError
from ..core.labels import Labels, as_labels, members
from ..core.options import as_integer
from .exact_distances import euclidean, squared_euclidean
from .precision import ZERO, Matrix, Precision, Vector, as_precision, exact, total
from .terms import as_variants
from .verdict import Illegal, Verdict, as_index, reading_answer, shown, verdict_of


class Weighted(NamedTuple):
    """Points as floats and as decimals, and their weights."""

    floats: Sequence[Sequence[float]]
    points: Matrix
    weights: Vector

    @classmethod
    def of(cls, points: Sequence[Sequence[float]], weights: Any = None) -> "Weighted":
        return cls(points, exact(points), *exact([as_weights(weights, len(points), "points")]))

    def subset(self, rows: list[int]) -> "Weighted":
        floats, points = [self.floats[i] for i in rows], [self.points[i] for i in rows]
        return Weighted(floats, points, [self.weights[i] for i in rows])

    def mean(self) -> Vector:
        size = total(self.weights)
        return [total(map(mul, self.weights, column)) / size for column in zip(*self.points)]

    def sse(self, centers: Iterable[Vector]) -> Decimal:
        """The weighted sum of squared errors, given a centre for each point."""
        return total(map(mul, self.weights, map(squared_euclidean, self.points, centers)))


def check_kmeans(
    points: Points,
    labels: Labels,
    centers: Points | None = None,
    *,
    k: int | None = None,
    converged: bool = True,
    weights: Iterable[float] | None = None,
    variants: Iterable[str] = (),
    rtol: float = 1e-9,
    precision: str = "float64",
) -> Verdict:
    """Is every point at a nearest centre, and, if converged, every centre its cluster's mean?

    If centers are given, label i belongs to centers[i]. If not, the clusters' means are the
    centres. If k is given, there must be exactly k clusters. The one variant is "tolerance=T".
    """
    if centers is None and not converged:
        raise InputError("with converged=False there is nothing to check without centers")
    count = None if k is None else as_integer(k, "k")
    tolerance = as_variants(variants, "check_kmeans", ["tolerance"]).get("tolerance", 0.0)
    data, floats = Weighted.of(as_points(points), weights), as_precision(precision, rtol)
    return verdict_of(_verify, labels, centers, floats, data, count, converged, tolerance)


def _verify(
    answer: Any, given: Any, precision: Precision, data: Weighted, k: int | None, converged: bool,
    tolerance: float,
) -> None:  # fmt: skip
    with reading_answer():
        labels = as_labels(answer, len(data.points))
        if given is not None:
            header = Header(len(data.points[0]))
            given = exact(as_points(given, "centers", "centre {}".format, header))
    if given:
        labels = [as_index(j, f"the label of point {i}", len(given)) for i, j in enumerate(labels)]
    verify_count(labels, k)
    verify_kmeans(labels, precision, data, tolerance, dict(enumerate(given or ())), converged)


def verify_count(labels: list[Any], k: int | None) -> None:
    if k not in (None, count := len(set(labels))):
        raise Illegal(f"there are {count} clusters, but k is {k}")


def verify_kmeans(
    labels: list[Any], precision: Precision, data: Weighted, tolerance: float,
    given: dict[Any, Vector] | None = None, converged: bool = True,
) -> dict[Any, Vector]:  # fmt: skip
    """The centres, which are the means unless they are given. Raises Illegal at a fault."""
    clusters = {j: data.subset(rows) for j, rows in members(labels).items()}
    means = {j: cluster.mean() for j, cluster in clusters.items() if any(cluster.weights)}
    if not given and (weightless := [j for j in clusters if j not in means]):
        raise Illegal(f"cluster {weightless[0]!r} has no weight, and so no mean")
    centers = given or means
    errors = {
        j: precision.mean_error(clusters[j].points if j in clusters else [center])
        for j, center in centers.items()
    }
    spare = Decimal(tolerance) * data.sse(repeat(data.mean())) if tolerance else ZERO
    slack = {j: errors[j] + (spare / total(clusters[j].weights)).sqrt() for j in means}
    for j, mean in means.items() if given and converged else []:
        radius = max(squared_euclidean(point, mean) for point in clusters[j].points).sqrt()
        if (offset := euclidean(centers[j], mean)) > precision.rtol * radius + slack[j]:
            place = ", ".join(map(shown, mean[:8]))
            raise Illegal(f"centre {j} is {shown(offset)} from its cluster's mean, ({place})")
    _verify_nearest(labels, precision, data, centers, errors if given else slack)
    return centers


def _verify_nearest(
    labels: list[Any], precision: Precision, data: Weighted, centers: dict[Any, Vector],
    errors: dict[Any, Decimal],
) -> None:  # fmt: skip
    """Floats find the points that seem to be nearer to another centre, and decimals decide."""
    names, rounded = list(centers), [tuple(map(float, center)) for center in centers.values()]
    for i, (label, j) in enumerate(zip(labels, nearest_centers(data.floats, rounded))):
        if (other := names[j]) != label:
            own, least = (euclidean(data.points[i], centers[name]) for name in (label, other))
            if own - least > precision.rtol * own + errors[label] + errors[other]:
                nearer = f"only {shown(least)} from that of cluster {other!r}"
                raise Illegal(f"point {i} is {shown(own)} from its centre, but {nearer}")


def nearest_centers(points: Iterable[Sequence[float]], centers: Iterable[Any]) -> list[int]:
    """For each point, the first centre that is nearest in floats."""
    tuples = list(map(tuple, centers))  # on which dist is quickest
    rows = (list(map(dist, repeat(tuple(point)), tuples)) for point in points)
    return [row.index(min(row)) for row in rows]
