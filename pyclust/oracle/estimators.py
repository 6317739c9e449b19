"""A scikit-learn-style estimator, as the function that a task expects.

Each case gets a fresh estimator, with the caller's settings and the case's own in place of theirs.
The caller's estimator is never fitted or changed.
"""

import sys
from collections.abc import Callable
from operator import attrgetter
from typing import Any

from ..core.errors import InputError
from .case import Case

Function = Callable[..., Any]

# Each argument of a task, and the names by which estimators know it.
NAMES = {
    "k": ("n_clusters", "n_components", "k"),
    "centers": ("init",),
    "eps": ("eps",),
    "min_points": ("min_samples", "min_points"),
    "min_cluster_size": ("min_cluster_size",),
    "linkage": ("linkage",),
    "metric": ("metric",),
}
ONE_START = {"n_init": 1}
WHOLE_TREE = {"n_clusters": 1, "distance_threshold": None, "compute_distances": True}
WHOLE_TREE |= {"k": 1, "height": None}


def is_estimator(function: Any) -> bool:
    return hasattr(function, "fit") and hasattr(function, "get_params")


def check_callable(function: Any, task: str, metric: str) -> None:
    """Refuse what can be neither called nor fitted for this task."""
    if not is_estimator(function):
        if not callable(function):
            raise InputError("function must be callable, or an estimator with fit and get_params")
    elif isinstance(function, type):
        raise InputError(f"pass an estimator and not its class, as in {function.__name__}()")
    elif task not in ANSWERS:
        raise InputError(f"{task} needs a function. Estimators serve {', '.join(ANSWERS)}")
    elif metric == "haversine":
        raise InputError("places are in degrees and km, and estimators differ: pass a function")


def own_linkage(function: Any) -> list[str] | None:
    """The one linkage that an estimator is set to."""
    linkage = getattr(function, "linkage", None) if is_estimator(function) else None
    return [linkage] if isinstance(linkage, str) else None


def as_function(estimator: Any, case: Case) -> Function:
    """The function that answers this one case."""
    settings = estimator.get_params(deep=False)
    starts = case.get("centers") or case.get("medoids")
    given: Case = case | ({"k": len(starts)} if starts else {})
    is_tree = ANSWERS[case["task"]] is _merges
    fixed = ONE_START if "centers" in case else WHOLE_TREE if is_tree else {}
    settings |= {name: value for name, value in fixed.items() if name in settings}
    if "metric" in settings:
        given.setdefault("metric", "euclidean")
    for argument in filter(given.__contains__, NAMES):
        if not (names := [name for name in NAMES[argument] if name in settings]):
            wanted = " or ".join(NAMES[argument])
            raise InputError(f"{type(estimator).__name__} has no {wanted}: pass a function")
        value = given[argument]
        settings[names[0]] = _array(value, case) if argument == "centers" else value

    def answer(points: list[Any], *_: Any) -> Any:
        data, model = _array(points, case), type(estimator)(**settings)
        model.fit(data, **({"sample_weight": list(case["weights"])} if "weights" in case else {}))
        points[:] = _listed(data)  # so that a change to them is seen
        return ANSWERS[case["task"]](model)

    return answer


def _array(rows: list[Any], case: Case) -> Any:
    """An estimator that wants NumPy's arrays has imported NumPy already."""
    numpy = sys.modules.get("numpy")
    return numpy.array(rows, dtype=case["precision"]) if numpy else [list(row) for row in rows]


def _listed(values: Any) -> Any:
    return values.tolist() if hasattr(values, "tolist") else values


def _merges(model: Any) -> list[list[float]]:
    sizes, merges = [1] * (len(model.children_) + 1), []
    for (a, b), height in zip(_listed(model.children_), _listed(model.distances_)):
        sizes.append(sizes[a] + sizes[b])
        merges.append([a, b, height, sizes[-1]])
    return merges


def _mixture(model: Any) -> list[Any]:
    """Tied, diagonal and spherical covariances are stored in short, and are written out here."""
    means, covariances = _listed(model.means_), _listed(model.covariances_)
    shape, columns = getattr(model, "covariance_type", "full"), range(len(means[0]))
    if shape == "tied":
        covariances = [covariances] * len(means)
    elif shape != "full":
        diagonals = [[v] * len(columns) if shape == "spherical" else v for v in covariances]
        covariances = [[[v[u] * (u == w) for w in columns] for u in columns] for v in diagonals]
    return [_listed(model.weights_), means, covariances]


ANSWERS: dict[str, Function] = {
    **dict.fromkeys(["kmeans", "kmeans_own_start", "dbscan", "hdbscan"], attrgetter("labels_")),
    "kmedoids": attrgetter("medoid_indices_"),
    "optics": attrgetter("ordering_", "reachability_"),
    **dict.fromkeys(["linkage", "diana"], _merges),
    "gaussian_mixture": _mixture,
}
