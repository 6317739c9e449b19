"""A scikit-learn-style estimator, as the function that a task expects.

Each case gets a fresh estimator. It has the caller's settings, except for those that the case
itself gives, such as eps. The caller's estimator is never fitted or changed.

Estimators come from other libraries, so a fitted one and its attributes may have any type.
"""

import sys
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol, TypeGuard

from ..core.errors import InputError
from .case import Case
from .families import PointSet
from .terms import Variants, checked_variants

Function = Callable[..., object]


class Estimator(Protocol):
    """What we need of an estimator before it is fitted."""

    def fit(self, *data: Any, **options: Any) -> object: ...

    def get_params(self, *, deep: bool) -> dict[str, Any]: ...


# Each argument of a task, and the names by which estimators know it.
SETTING_NAMES = {
    "k": ("n_clusters", "n_components", "k"),
    "centers": ("init",),
    "eps": ("eps",),
    "min_points": ("min_samples", "min_points"),
    "min_cluster_size": ("min_cluster_size",),
    "bandwidth": ("bandwidth",),
    "linkage": ("linkage",),
    "metric": ("metric",),
}

# The names by which estimators know the shape of a mixture's covariances.
SHAPE_SETTINGS = ("covariance_type", "covariance")


class Implied(NamedTuple):
    """An estimator with this value of a setting has this variant."""

    setting: str
    value: object
    variant: str


IMPLIED_VARIANTS = {
    "hdbscan": [
        Implied("allow_single_cluster", True, "single_cluster"),
        Implied("allow_single", True, "single_cluster"),
        Implied("cluster_selection_method", "leaf", "leaf"),
    ],
    "mean_shift": [Implied("kernel", "gaussian", "gaussian_kernel")],
}

# The settings that make an estimator run only once, from the centres that it is given.
ONE_START = {"n_init": 1}

# The settings that make an estimator build the whole tree, and keep the heights.
WHOLE_TREE = {
    "n_clusters": 1,
    "distance_threshold": None,
    "compute_distances": True,
    "k": 1,
    "height": None,
}


def is_estimator(function: object) -> TypeGuard[Estimator]:
    return hasattr(function, "fit") and hasattr(function, "get_params")


def check_callable(function: object, task: str, metric: str) -> None:
    """Refuse what can be neither called nor fitted for this task."""
    if not is_estimator(function):
        if not callable(function):
            raise InputError("function must be callable, or an estimator with fit and get_params")
        return
    if isinstance(function, type):
        raise InputError(f"pass an estimator and not its class, as in {function.__name__}()")
    if task not in ANSWER_READERS:
        raise InputError(f"{task} needs a function. Estimators serve {', '.join(ANSWER_READERS)}")
    if metric == "haversine":
        raise InputError("places are in degrees and km, and estimators differ: pass a function")


def own_linkage(function: object) -> list[str] | None:
    """The one linkage that an estimator is set to, in a list, or None if there is none."""
    if not is_estimator(function):
        return None
    linkage = getattr(function, "linkage", None)
    return [linkage] if isinstance(linkage, str) else None


def with_own_variants(function: object, task: str, variants: Iterable[str]) -> Variants:
    """The declared variants, and those that an estimator's own settings imply."""
    implied: Variants = {}
    if is_estimator(function) and not isinstance(function, type):
        settings = function.get_params(deep=False)
        for name in SHAPE_SETTINGS:
            if task == "gaussian_mixture" and settings.get(name, "full") != "full":
                implied["covariance"] = settings[name]
        for name, value, variant in IMPLIED_VARIANTS.get(task, []):
            if settings.get(name) == value:
                implied[variant] = True
    return implied | checked_variants(variants)


def as_function(estimator: Estimator, case: Case) -> Function:
    """The function that answers this one case."""
    settings = _settings_for(estimator, case)
    read_answer = ANSWER_READERS[case["task"]]

    def answer(points: PointSet, *other_arguments: object) -> object:
        """The other arguments are taken from the case, as settings or as weights."""
        data = _as_array(points, case["precision"])
        model = type(estimator)(**settings)
        if "weights" in case:
            model.fit(data, sample_weight=list(case["weights"]))
        else:
            model.fit(data)
        # If fit has changed its data, this lets the caller see the change in the points.
        points[:] = _as_lists(data)
        return read_answer(model)

    return answer


def _settings_for(estimator: Estimator, case: Case) -> dict[str, object]:
    """The estimator's own settings, with those that the case needs in their place."""
    settings = estimator.get_params(deep=False)
    for name, value in _settings_of_task(case).items():
        if name in settings:
            settings[name] = value

    arguments = {name: case[name] for name in SETTING_NAMES if name in case}
    if starts := case.get("centers") or case.get("medoids"):
        arguments = {"k": len(starts)} | arguments
    if "centers" in arguments:
        arguments["centers"] = _as_array(case["centers"], case["precision"])
    if "metric" in settings:
        arguments.setdefault("metric", "euclidean")

    for argument, value in arguments.items():
        names = [name for name in SETTING_NAMES[argument] if name in settings]
        if not names:
            wanted = " or ".join(SETTING_NAMES[argument])
            raise InputError(f"{type(estimator).__name__} has no {wanted}: pass a function")
        settings[names[0]] = value
    return settings


def _settings_of_task(case: Case) -> dict[str, object]:
    """What every case of the task needs. An estimator may have only some of these settings."""
    if "centers" in case:
        return dict(ONE_START)
    if case["task"] in ("linkage", "diana"):
        return dict(WHOLE_TREE)
    return {}


def _as_array(rows: PointSet, precision: str) -> object:
    """A copy of the rows. An estimator that wants NumPy's arrays has imported NumPy already."""
    numpy = sys.modules.get("numpy")
    if numpy is None:
        return [list(row) for row in rows]
    return numpy.array(rows, dtype=precision)


def _as_lists(values: Any) -> Any:
    """An array as nested lists. Anything else is returned as it is."""
    return values.tolist() if hasattr(values, "tolist") else values


def _labels(model: Any) -> object:
    return model.labels_


def _medoids(model: Any) -> object:
    return model.medoid_indices_


def _modes(model: Any) -> object:
    return _as_lists(model.cluster_centers_), _as_lists(model.labels_)


def _walk(model: Any) -> object:
    return model.ordering_, model.reachability_


def _merges(model: Any) -> list[list[float]]:
    """SciPy's rows. An estimator keeps the nodes and the heights, so we work out the sizes."""
    point_count = len(model.children_) + 1
    sizes = [1] * point_count
    merges = []
    for (a, b), height in zip(_as_lists(model.children_), _as_lists(model.distances_)):
        size = sizes[a] + sizes[b]
        sizes.append(size)
        merges.append([a, b, height, size])
    return merges


def _mixture(model: Any) -> list[object]:
    """Tied, diagonal and spherical covariances are stored in short, and are written out here."""
    means = _as_lists(model.means_)
    stored = _as_lists(model.covariances_)
    shape = getattr(model, "covariance_type", "full")  # our own estimator stores them whole
    columns = len(means[0])
    if shape == "full":
        covariances = stored
    elif shape == "tied":
        covariances = [stored] * len(means)
    elif shape == "spherical":
        covariances = [_diagonal_matrix([variance] * columns) for variance in stored]
    else:
        covariances = [_diagonal_matrix(variances) for variances in stored]
    return [_as_lists(model.weights_), means, covariances]


def _diagonal_matrix(diagonal: list[float]) -> list[list[float]]:
    matrix = [[0.0] * len(diagonal) for _ in diagonal]
    for u, value in enumerate(diagonal):
        matrix[u][u] = value
    return matrix


# The tasks that an estimator can serve, and how the answer is read from the fitted estimator.
ANSWER_READERS: dict[str, Callable[[Estimator], object]] = {
    "kmeans": _labels,
    "kmeans_own_start": _labels,
    "dbscan": _labels,
    "hdbscan": _labels,
    "mean_shift": _modes,
    "kmedoids": _medoids,
    "optics": _walk,
    "linkage": _merges,
    "diana": _merges,
    "gaussian_mixture": _mixture,
}
