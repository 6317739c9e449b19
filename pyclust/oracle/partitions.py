"""Is this a legal answer for k-means, or for k-medoids?

Neither method promises the best partition. Each promises a local optimum, and that can be checked.

>>> points = [[0], [1], [10], [11]]
>>> check_kmeans(points, [0, 1, 1, 1]).reason
'point 1 is 6.33333333333 from its centre, but only 1 from that of cluster 0'
>>> check_kmedoids(points, [0, 1]).reason
'swapping medoid 0 for point 2 lowers the cost from 19 to 2'
"""

from collections.abc import Iterable
from typing import Any

from ..core.checks import Header, Points, as_list, as_number, as_points
from ..core.errors import InputError
from ..core.labels import Labels, as_labels, members
from ..core.options import as_integer
from ..dissimilarity.metrics import Metric
from ..neighbors.inputs import Data
from .exact_distances import euclidean, squared_euclidean
from .exact_space import ExactSpace
from .precision import INFINITY, Matrix, Precision, as_precision, exact, mean_of, total
from .verdict import Illegal, Verdict, as_index, reading_answer, shown, verdict_of


def check_kmeans(
    points: Points,
    labels: Labels,
    centers: Points | None = None,
    *,
    k: int | None = None,
    converged: bool = True,
    rtol: float = 1e-9,
    precision: str = "float64",
) -> Verdict:
    """Is every point at a nearest centre, and, if converged, every centre its cluster's mean?

    If centers are given, label i belongs to centers[i]. If not, the clusters' means are the
    centres. If k is given, there must be exactly k clusters.
    """
    if centers is None and not converged:
        raise InputError("with converged=False there is nothing to check without centers")
    count = None if k is None else as_integer(k, "k")
    rows, floats = exact(as_points(points)), as_precision(precision, rtol)
    return verdict_of(verify_kmeans, labels, floats, rows, centers, count, converged)


def verify_kmeans(
    answer: Any, precision: Precision, points: Matrix, given: Any, k: int | None, converged: bool
) -> None:
    """Raise Illegal unless the answer is a legal list of labels. `given` is the centres or None."""
    with reading_answer():
        labels = as_labels(answer, len(points))
        if given is not None:
            given = exact(as_points(given, "centers", "centre {}".format, Header(len(points[0]))))
    if given:
        labels = [as_index(j, f"the label of point {i}", len(given)) for i, j in enumerate(labels)]
    clusters = {j: [points[i] for i in rows] for j, rows in members(labels).items()}
    if k is not None and len(clusters) != k:
        raise Illegal(f"there are {len(clusters)} clusters, but k is {k}")
    means = {j: mean_of(cluster) for j, cluster in clusters.items()}
    centers = dict(enumerate(given)) if given else means
    errors = {j: precision.mean_error(clusters.get(j, [center])) for j, center in centers.items()}
    for j, cluster in clusters.items() if given and converged else []:
        radius = max(euclidean(point, means[j]) for point in cluster)
        if (offset := euclidean(centers[j], means[j])) > precision.rtol * radius + errors[j]:
            mean = ", ".join(map(shown, means[j][:8]))
            raise Illegal(f"centre {j} is {shown(offset)} from its cluster's mean, ({mean})")
    for i, (point, label) in enumerate(zip(points, labels)):
        nearest = min(centers, key=lambda j: squared_euclidean(point, centers[j]))
        own, least = euclidean(point, centers[label]), euclidean(point, centers[nearest])
        if own - least > precision.rtol * own + errors[label] + errors[nearest]:
            nearer = f"only {shown(least)} from that of cluster {nearest!r}"
            raise Illegal(f"point {i} is {shown(own)} from its centre, but {nearer}")


def check_kmedoids(
    data: Data,
    medoids: Iterable[int],
    labels: Labels | None = None,
    *,
    metric: Metric = "euclidean",
    rtol: float = 1e-9,
) -> Verdict:
    """Does no single swap lower the cost? And is every item labelled like a nearest medoid?"""
    space = ExactSpace(data, metric, all_pairs=True)
    return verdict_of(verify_kmedoids, medoids, as_precision("float64", rtol), space, labels, None)


def verify_kmedoids(
    answer: Any, precision: Precision, space: ExactSpace, labels: Any, k: int | None
) -> None:
    """Raise Illegal unless the answer is a legal list of medoids. `labels` may be None."""
    n = len(space)
    with reading_answer():
        numbers = [as_number(row, "a medoid") for row in as_list(answer, "medoids")]
        labels = None if labels is None else as_labels(labels, n)
    medoids = [as_index(number, "a medoid", n) for number in numbers]
    if len(set(medoids)) != len(medoids) or k not in (None, len(medoids)):
        raise Illegal(f"the medoids are {medoids}, but must be {k or len(medoids)} different rows")
    d = space.matrix()
    nearest = [min(row[m] for m in medoids) for row in d]
    # Clusters may have any names, so a medoid's own label says which cluster it represents.
    medoid_of = {labels[m]: m for m in reversed(medoids)} if labels else {}
    for i, label in enumerate(labels or []):
        if label not in medoid_of:
            raise Illegal(f"point {i} has the label {label!r}, which no medoid has")
        if (own := d[i][medoid_of[label]]) - nearest[i] > precision.rtol * own:
            too_far = f"point {i} is {shown(own)} from its medoid, {medoid_of[label]}"
            raise Illegal(f"{too_far}, but only {shown(nearest[i])} from another")
    cost = total(nearest)
    for medoid in medoids:
        without = [min((row[m] for m in medoids if m != medoid), default=INFINITY) for row in d]
        after, item = min((total(map(min, without, d[item])), item) for item in range(n))
        if cost - after > precision.rtol * cost:
            swap = f"swapping medoid {medoid} for point {item}"
            raise Illegal(f"{swap} lowers the cost from {shown(cost)} to {shown(after)}")
