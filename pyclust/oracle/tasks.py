"""The tasks: what each asks, which cases are fair, and how an answer is judged.

A case is fair if the definition settles it. An emptied cluster or a 0/0 is not settled, since
libraries choose differently there, so such cases are never put, nor reached by shrinking.
"""

from collections.abc import Callable
from functools import partial
from math import dist, fsum
from typing import Any, NamedTuple

from ..core.labels import as_labels, members
from . import clustering_cases, distance_cases
from .density import verify_dbscan
from .exact_distances import DISTANCES, squared_euclidean
from .exact_space import ExactSpace
from .external import EXTERNAL
from .internal import INTERNAL, sse
from .partitions import verify_kmeans, verify_kmedoids
from .precision import ZERO, Precision, exact, many_digits, total
from .ranges import range_for, verify_number
from .trees import verify_linkage
from .verdict import Illegal, reading_answer, shown

MOST_ROUNDS = 90  # that a fair k-means case may need: many libraries stop at 100


class Task(NamedTuple):
    """`judge` takes the answer, the precision and the arguments, and raises Illegal or not."""

    parameters: tuple[str, ...]
    inputs: Callable[..., clustering_cases.Inputs]
    is_well_defined: Callable[..., bool]
    judge: Callable[..., None]


def _lloyd_keeps_k(precision: Precision, points: Any, centers: Any) -> bool:
    """Does Lloyd's loop end in time with no cluster at risk, whichever way it breaks near ties?"""
    if len(points) <= len(centers):
        return False
    with many_digits():
        drift = float(2 * precision.mean_error(exact(points)))
    for pick in min, max:
        means, previous = centers, None
        for _ in range(MOST_ROUNDS):
            rows = [[dist(point, mean) for mean in means] for point in points]
            limits = [min(row) * (1 + float(precision.rtol)) + drift for row in rows]
            near = [
                [j for j, d in enumerate(row) if d <= limit] for row, limit in zip(rows, limits)
            ]
            if len({js[0] for js in near if len(js) == 1}) < len(centers):
                return False
            if (labels := list(map(pick, near))) == previous:
                break
            previous, parts = labels, [[points[i] for i in own] for own in members(labels).values()]
            means = [[fsum(xs) / len(xs) for xs in zip(*part)] for part in parts]
        else:
            return False
    return True


def _judge_kmeans(answer: Any, precision: Precision, points: Any, centers: Any) -> None:
    """Any fixed point with k clusters that is no worse than the start."""
    table = exact(points)
    with reading_answer():
        labels = as_labels(answer, len(table))
    verify_kmeans(table, labels, None, len(centers), True, precision)
    start = total(min(squared_euclidean(x, center) for center in exact(centers)) for x in table)
    end = sse([[table[i] for i in rows] for rows in members(labels).values()], ZERO)
    if end > start * (1 + precision.rtol):
        raise Illegal(
            f"the SSE is {shown(end)}, but at the given centres it was only {shown(start)}"
        )


def _medoids_differ(precision: Precision, points: Any, medoids: Any) -> bool:
    return len(points) > len(medoids) == len({tuple(points[row]) for row in medoids})


def _judge_kmedoids(answer: Any, precision: Precision, points: Any, medoids: Any) -> None:
    verify_kmedoids(ExactSpace(points, "euclidean"), answer, None, len(medoids), precision)


def _judge_dbscan(answer: Any, precision: Precision, points: Any, eps: float, least: int) -> None:
    verify_dbscan(ExactSpace(points, "euclidean"), answer, eps, least, precision)


def _judge_linkage(answer: Any, precision: Precision, points: Any, linkage: str) -> None:
    verify_linkage(ExactSpace(points, "euclidean"), answer, linkage, precision)


def _number_task(
    name: str, parameters: str, source: Callable[..., clustering_cases.Inputs]
) -> Task:
    def is_well_defined(precision: Precision, *arguments: Any) -> bool:
        return range_for(name, precision, arguments) is not None

    return Task(tuple(parameters.split()), source, is_well_defined, partial(verify_number, name))


_NUMBERS: dict[str, tuple[str, Callable[..., clustering_cases.Inputs]]] = {
    **dict.fromkeys(INTERNAL, ("points labels", clustering_cases.for_internal)),
    **dict.fromkeys(EXTERNAL, ("labels reference", clustering_cases.for_external)),
    **dict.fromkeys(DISTANCES, ("x y", distance_cases.for_vectors)),
    **dict.fromkeys(["symmetric_binary", "asymmetric_binary"], ("x y", distance_cases.for_bits)),
    **dict.fromkeys(["hamming", "simple_matching"], ("x y", distance_cases.for_categories)),
    "dbcv": ("points labels", clustering_cases.for_dbcv),
    "cophenetic_correlation": ("merges points", clustering_cases.for_cophenetic),
    "haversine": ("x y", distance_cases.for_places),
    "edit_distance": ("x y", distance_cases.for_strings),
    "minkowski": ("x y p", distance_cases.for_minkowski),
    "gower": ("rows x y", distance_cases.for_gower),
    "mahalanobis": ("points x y", distance_cases.for_mahalanobis),
    "vdm": ("values groups a b", distance_cases.for_vdm),
}

TASKS = {
    "kmeans": Task(
        ("points", "centers"), clustering_cases.for_kmeans, _lloyd_keeps_k, _judge_kmeans
    ),
    "kmedoids": Task(
        ("points", "medoids"), clustering_cases.for_kmedoids, _medoids_differ, _judge_kmedoids
    ),
    "dbscan": Task(
        ("points", "eps", "min_points"),
        clustering_cases.for_dbscan,
        lambda _, points, eps, least: len(points) > 1 and eps > 0,
        _judge_dbscan,
    ),
    "linkage": Task(
        ("points", "linkage"),
        clustering_cases.for_linkage,
        lambda _, points, linkage: len(points) > 1,
        _judge_linkage,
    ),
    **{name: _number_task(name, *spec) for name, spec in _NUMBERS.items()},
}
