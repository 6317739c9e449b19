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

from collections.abc import Hashable, Iterable, Sequence
from decimal import Decimal
from itertools import repeat
from math import dist
from typing import NamedTuple

from ..core.checks import Header, Points, as_points, as_weights
from ..core.errors import InputError, brief
from ..core.labels import Labels, as_labels, members
from ..core.options import as_integer
from .exact_distances import euclidean, squared_euclidean
from .exact_matrices import dot
from .precision import ZERO, Matrix, Precision, Vector, as_precision, exact, total
from .terms import as_variants
from .verdict import Illegal, Verdict, as_index, reading_answer, shown, verdict_of

Centers = dict[Hashable, Vector]  # by the label of their cluster

MOST_COLUMNS_SHOWN = 8  # of a mean, so that a message stays short


class Weighted(NamedTuple):
    """Points as floats and as decimals, and their weights."""

    floats: Sequence[Sequence[float]]
    points: Matrix
    weights: Vector

    @classmethod
    def of(
        cls, points: Sequence[Sequence[float]], weights: Iterable[float] | None = None
    ) -> "Weighted":
        """From checked points, and weights that are all 1 by default."""
        checked = as_weights(weights, len(points), "points")
        return cls(points, exact(points), [Decimal.from_float(weight) for weight in checked])

    def subset(self, rows: list[int]) -> "Weighted":
        return Weighted(
            floats=[self.floats[i] for i in rows],
            points=[self.points[i] for i in rows],
            weights=[self.weights[i] for i in rows],
        )

    def mean(self) -> Vector:
        """The weighted mean. That of copies is exactly their point, so that their SSE is 0."""
        if all(point == self.points[0] for point in self.points):
            return self.points[0]
        size = total(self.weights)
        return [dot(self.weights, column) / size for column in zip(*self.points)]

    def sse(self, centers: Iterable[Vector]) -> Decimal:
        """The weighted sum of squared errors, given a centre for each point."""
        errors = [squared_euclidean(point, center) for point, center in zip(self.points, centers)]
        return dot(self.weights, errors)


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
    if k is not None:
        k = as_integer(k, "k")
    declared = as_variants(variants, "check_kmeans", ["tolerance"])
    tolerance = float(declared.get("tolerance", 0.0))
    data = Weighted.of(as_points(points), weights)
    rounding = as_precision(precision, rtol)

    def verify() -> None:
        read_labels, given = _read_answer(labels, centers, data)
        verify_count(read_labels, k)
        verify_kmeans(read_labels, rounding, data, tolerance, given, converged)

    return verdict_of(verify)


def _read_answer(
    labels: Labels, centers: Points | None, data: Weighted
) -> tuple[Sequence[Hashable], Centers | None]:
    """The labels, and the centres if there are any. Each label must then be a centre's number."""
    with reading_answer():
        names = as_labels(labels, len(data.points))
        if centers is None:
            return names, None
        header = Header(len(data.points[0]))
        given = exact(as_points(centers, "centers", "centre {}".format, header))
    numbers = []
    for i, label in enumerate(names):
        what = f"the label of point {i}"
        try:
            numbers.append(as_index(label, what, len(given)))
        except TypeError:  # the label is not a number
            rule = "with centers, each label must be the number of a centre"
            raise Illegal(f"{what} is {brief(label)}, but {rule}") from None
    return numbers, dict(enumerate(given))


def verify_count(labels: Sequence[Hashable], k: int | None) -> None:
    """Raise Illegal if k is given and is not the number of clusters."""
    count = len(set(labels))
    if k is not None and count != k:
        raise Illegal(f"there are {count} clusters, but k is {k}")


def verify_kmeans(
    labels: Sequence[Hashable],
    precision: Precision,
    data: Weighted,
    tolerance: float,
    given: Centers | None = None,
    converged: bool = True,
) -> Centers:
    """Raise Illegal at a fault. Return the centres, which are the means unless they are given."""
    clusters = {label: data.subset(rows) for label, rows in members(labels).items()}
    means: Centers = {}
    for label, cluster in clusters.items():
        if any(cluster.weights):
            means[label] = cluster.mean()
        elif not given:
            raise Illegal(f"cluster {label!r} has no weight, and so no mean")
    centers = given or means

    # How far each centre may be off, because it is summed and stored in floats.
    rounding: dict[Hashable, Decimal] = {}
    for label, center in centers.items():
        summed = clusters[label].points if label in clusters else [center]
        rounding[label] = precision.mean_error(summed)

    # How far each centre may be from its mean, if the code may also have stopped early.
    extra_sse = Decimal(tolerance) * data.sse(repeat(data.mean())) if tolerance else ZERO
    slack: dict[Hashable, Decimal] = {}
    for label in means:
        size = total(clusters[label].weights)
        slack[label] = rounding[label] + (extra_sse / size).sqrt()

    if given and converged:
        for label, mean in means.items():
            _verify_center(label, given[label], mean, clusters[label], precision, slack[label])
    # Without the code's own centres we use the means, from which they may be as far as the slack.
    _verify_nearest(labels, precision, data, centers, errors=rounding if given else slack)
    return centers


def _verify_center(
    label: Hashable,
    center: Vector,
    mean: Vector,
    cluster: Weighted,
    precision: Precision,
    slack: Decimal,
) -> None:
    """A centre must be at its cluster's mean, to within rtol of the cluster's radius and slack."""
    radius = max(squared_euclidean(point, mean) for point in cluster.points).sqrt()
    offset = euclidean(center, mean)
    if offset > precision.rtol * radius + slack:
        place = ", ".join(shown(x) for x in mean[:MOST_COLUMNS_SHOWN])
        raise Illegal(f"centre {label} is {shown(offset)} from its cluster's mean, ({place})")


def _verify_nearest(
    labels: Sequence[Hashable],
    precision: Precision,
    data: Weighted,
    centers: Centers,
    errors: dict[Hashable, Decimal],
) -> None:
    """Each point must be at a nearest centre, given how far each centre may be off.

    Floats find the points that seem to be nearer to another centre, and decimals decide.
    """
    names = list(centers)
    float_centers = [tuple(map(float, center)) for center in centers.values()]
    nearest = [names[j] for j in nearest_centers(data.floats, float_centers)]
    for i, (label, other) in enumerate(zip(labels, nearest)):
        if other == label:
            continue
        to_own = euclidean(data.points[i], centers[label])
        to_other = euclidean(data.points[i], centers[other])
        if to_own - to_other > precision.rtol * to_own + errors[label] + errors[other]:
            raise Illegal(
                f"point {i} is {shown(to_own)} from its centre, "
                f"but only {shown(to_other)} from that of cluster {other!r}"
            )


def nearest_centers(
    points: Iterable[Sequence[float]], centers: Iterable[Sequence[float]]
) -> list[int]:
    """For each point, the first centre that is nearest in floats."""
    tuples = [tuple(center) for center in centers]  # dist is quickest on tuples
    nearest = []
    for point in points:
        distances = list(map(dist, repeat(tuple(point)), tuples))
        nearest.append(distances.index(min(distances)))
    return nearest
