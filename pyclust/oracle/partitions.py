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
from ..dissimilarity.space import Data
from .exact_distances import euclidean, squared_euclidean
from .exact_space import ExactSpace
from .precision import INFINITY, Precision, Vector, as_precision, exact, mean_of, total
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

    With centers, label i belongs to centers[i]. Without, the means serve. k asks for k clusters.
    """
    if centers is None and not converged:
        raise InputError("with converged=False there is nothing to check without centers")
    count = None if k is None else as_integer(k, "k")
    table, floats = exact(as_points(points)), as_precision(precision, rtol)
    return verdict_of(verify_kmeans, table, labels, centers, count, converged, floats)


def verify_kmeans(
    points: list[Vector],
    labels: Any,
    centers: Any,
    k: int | None,
    converged: bool,
    precision: Precision,
) -> None:
    with reading_answer():
        names = as_labels(labels, len(points))
        given = (
            []
            if centers is None
            else exact(as_points(centers, "centers", "centre {}".format, Header(len(points[0]))))
        )
    if given:
        names = [
            as_index(name, f"the label of point {i}", len(given)) for i, name in enumerate(names)
        ]
    clusters = {name: [points[i] for i in rows] for name, rows in members(names).items()}
    if k is not None and len(clusters) != k:
        raise Illegal(f"there are {len(clusters)} clusters, but k is {k}")
    means = {name: mean_of(own) for name, own in clusters.items()}
    places = dict(enumerate(given)) or means
    drifts = {
        name: precision.mean_error(clusters.get(name, [place])) for name, place in places.items()
    }
    for name, own in clusters.items() if given and converged else []:
        spread = max(euclidean(point, means[name]) for point in own)
        if (off := euclidean(places[name], means[name])) > precision.rtol * spread + drifts[name]:
            mean = ", ".join(map(shown, means[name][:8]))
            raise Illegal(f"centre {name} is {shown(off)} from its cluster's mean, ({mean})")
    for i, (point, name) in enumerate(zip(points, names)):
        rival = min(places, key=lambda j: squared_euclidean(point, places[j]))
        own_gap, best = euclidean(point, places[name]), euclidean(point, places[rival])
        if own_gap - best > precision.rtol * own_gap + drifts[name] + drifts[rival]:
            raise Illegal(
                f"point {i} is {shown(own_gap)} from its centre, "
                f"but only {shown(best)} from that of cluster {rival!r}"
            )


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
    return verdict_of(verify_kmedoids, space, medoids, labels, None, as_precision("float64", rtol))


def verify_kmedoids(
    space: ExactSpace, medoids: Any, labels: Any, k: int | None, precision: Precision
) -> None:
    n = len(space)
    with reading_answer():
        numbers = [as_number(row, "a medoid") for row in as_list(medoids, "medoids")]
        names = None if labels is None else as_labels(labels, n)
    rows = [as_index(number, "a medoid", n) for number in numbers]
    if len(set(rows)) != len(rows) or k not in (None, len(rows)):
        raise Illegal(f"the medoids are {rows}, but must be {k or len(rows)} different rows")
    d = space.square()
    nearest = [min(d[i][row] for row in rows) for i in range(n)]
    if names is not None:
        _labels_follow_medoids(d, rows, names, nearest, precision)
    cost = total(nearest)
    for medoid in rows:
        without = [
            min((d[i][row] for row in rows if row != medoid), default=INFINITY) for i in range(n)
        ]
        after, item = min((total(map(min, without, d[item])), item) for item in range(n))
        if cost - after > precision.rtol * cost:
            raise Illegal(
                f"swapping medoid {medoid} for point {item} lowers the cost "
                f"from {shown(cost)} to {shown(after)}"
            )


def _labels_follow_medoids(
    d: list[Vector], rows: list[int], names: list[Any], nearest: Vector, precision: Precision
) -> None:
    """Clusters may have any names. A medoid's own label says which cluster it heads."""
    heads = {names[row]: row for row in reversed(rows)}
    for i, name in enumerate(names):
        if name not in heads:
            raise Illegal(f"point {i} has the label {name!r}, which no medoid has")
        if (own := d[i][heads[name]]) - nearest[i] > precision.rtol * own:
            raise Illegal(
                f"point {i} is {shown(own)} from its medoid, {heads[name]}, "
                f"but only {shown(nearest[i])} from another"
            )
