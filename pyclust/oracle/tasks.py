"""The tasks: each one's parameters, which cases are well defined, and how an answer is judged.

A case is well defined if the definition says what the answer may be. It does not when a cluster
becomes empty or a score is 0/0, and libraries choose differently there. So such a case is never
run, and a failing case is never shrunk to one.
"""

from collections.abc import Callable
from functools import partial
from math import dist, fsum
from typing import Any, NamedTuple

from ..core.labels import as_labels, members
from . import clustering_cases, distance_cases
from .clustering_cases import Inputs, for_dbscan, for_kmeans, for_kmedoids, for_linkage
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

MOST_ROUNDS = 90  # that a k-means case may need: many libraries stop at 100


class Task(NamedTuple):
    """`judge` takes an answer, the precision and the arguments. A wrong answer raises Illegal."""

    parameters: tuple[str, ...]
    inputs: Callable[..., Inputs]
    is_well_defined: Callable[..., bool]
    judge: Callable[..., None]


def _lloyd_keeps_k(precision: Precision, points: Any, centers: Any) -> bool:
    """Does Lloyd's algorithm end in time with no empty cluster, however it breaks near ties?"""
    if len(points) <= len(centers):
        return False
    with many_digits():
        error = float(2 * precision.mean_error(exact(points)))
    for pick in min, max:
        means, previous = centers, None
        for _ in range(MOST_ROUNDS):
            rows = [[dist(point, mean) for mean in means] for point in points]
            limits = [min(row) * (1 + float(precision.rtol)) + error for row in rows]
            near = [[j for j, d in enumerate(row) if d <= most] for row, most in zip(rows, limits)]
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
    """Accept any fixed point that has k clusters, and an SSE no higher than at the start."""
    decimals = exact(points)
    with reading_answer():
        labels = as_labels(answer, len(decimals))
    verify_kmeans(labels, precision, decimals, None, len(centers), converged=True)
    start = total(min(squared_euclidean(x, center) for center in exact(centers)) for x in decimals)
    end = sse([[decimals[i] for i in rows] for rows in members(labels).values()], ZERO)
    if end > start * (1 + precision.rtol):
        at_start = f"at the given centres it was only {shown(start)}"
        raise Illegal(f"the SSE is {shown(end)}, but {at_start}")


def _medoids_differ(precision: Precision, points: Any, medoids: Any) -> bool:
    return len(points) > len(medoids) == len({tuple(points[row]) for row in medoids})


def _judge_kmedoids(answer: Any, precision: Precision, points: Any, medoids: Any) -> None:
    verify_kmedoids(answer, precision, ExactSpace(points, "euclidean"), None, len(medoids))


def _judge_dbscan(answer: Any, precision: Precision, points: Any, *settings: Any) -> None:
    verify_dbscan(answer, precision, ExactSpace(points, "euclidean"), *settings)


def _judge_linkage(answer: Any, precision: Precision, points: Any, linkage: str) -> None:
    verify_linkage(answer, precision, ExactSpace(points, "euclidean"), linkage)


def _has_pair(precision: Precision, points: Any, linkage: str) -> bool:
    return len(points) > 1


def _has_pair_and_eps(precision: Precision, points: Any, eps: float, min_points: int) -> bool:
    return len(points) > 1 and eps > 0


def _numeric_task(name: str, parameters: str, inputs: Callable[..., Inputs]) -> Task:
    def has_a_value(precision: Precision, *arguments: Any) -> bool:
        return range_for(name, precision, arguments) is not None

    return Task(tuple(parameters.split()), inputs, has_a_value, partial(verify_number, name))


_NUMERIC_TASKS: dict[str, tuple[str, Callable[..., Inputs]]] = {  # the parameters and the inputs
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
    "kmeans": Task(("points", "centers"), for_kmeans, _lloyd_keeps_k, _judge_kmeans),
    "kmedoids": Task(("points", "medoids"), for_kmedoids, _medoids_differ, _judge_kmedoids),
    "dbscan": Task(("points", "eps", "min_points"), for_dbscan, _has_pair_and_eps, _judge_dbscan),
    "linkage": Task(("points", "linkage"), for_linkage, _has_pair, _judge_linkage),
    **{name: _numeric_task(name, *spec) for name, spec in _NUMERIC_TASKS.items()},
}
