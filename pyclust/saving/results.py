"""Format 1, key by key, for the result of each method, and for the records inside results.

Every later version must read these keys, and write them in this order. No key is made from the
name of a field. If a public name changes, keep the key, and give its record `parts` and `build`.
"""

from collections.abc import Callable, Mapping
from math import inf, nextafter
from typing import Any

from ..catalogue import METHODS
from ..core.containers import to_python
from ..core.labels import NOISE
from ..lessons.bisecting_kmeans import Split
from ..lessons.em import Component
from ..neighbors.diagonal import Diagonal
from . import agreement
from .forms import Context, Form, Json, Listed, Number, OneOf, OrNone, Pairs, Record, Tupled, Whole
from .items import SPACE
from .metrics import HEADER, SCHEMA
from .values import (
    AMOUNT,
    ANYTHING,
    CELLS,
    COORDINATE,
    COUNT,
    FINITE,
    FINITE_AMOUNT,
    FLAG,
    INDEX,
    INDICES,
    LARGEST_COORDINATE,
    LENGTH,
    NUMBER,
    POINT,
    POINTS,
    POSITIVE,
    SHARE,
    Cell,
    Named,
)

MOST_M = 1e6  # the largest fuzzifier that fuzzy_cmeans takes
MOST_WEIGHT = 1e200  # of a cluster. No table's weights add up to this, and more could overflow.


class Library(OneOf):
    """The array library of the fit. A result predicts on it, if the caller has imported it."""

    def write(self, value: Any, context: Context) -> Json:
        return value if value in self.choices else ""  # The result will then predict on lists.


class Covariance(Listed):
    """A whole matrix, or a Diagonal that names its type."""

    def write(self, value: Any, context: Context) -> Json:
        if isinstance(value, Diagonal):
            return ANYTHING.write(value, context)
        return super().write(value, context)

    def read(self, data: Json, context: Context) -> Any:
        if type(data) is dict:
            return Named("Diagonal").read(data, context)
        return super().read(data, context)


LIBRARY = Library(
    "",
    "numpy",
    "torch",
    "cupy",
    "jax.numpy",
    "array_api_strict",
    "array_api_compat.numpy",
    "array_api_compat.torch",
    "array_api_compat.cupy",
)
LABELS = Listed(Whole(NOISE))
GRID_CELLS = Listed(Listed(Whole(-inf), tuple))


def _in_order(**parts: object) -> tuple[object, ...]:
    """A record as a plain tuple, for a result that makes its own named tuples."""
    return tuple(parts.values())


def _result(
    name: str,
    keys: Mapping[str, Form],
    state: Mapping[str, Form] | None = None,
    *,
    check: Callable[[Any], None],
) -> Record:
    """The record for the result of a method. The catalogue says where its class is."""
    home = next(method.module for method in METHODS.values() if method.result == name)
    constructor = "from_state" if state else ""
    return Record(name, keys, state or {}, home, constructor, check=check)


# Clusters round points

PREDICTOR = Record(
    "Predictor",
    {"centers": POINTS, "numbering": INDICES, "header": HEADER, "library": LIBRARY},
    home="partition.nearest_center",
)
CLUSTER = Record(
    "Cluster", {"center": POINT, "size": Number(0, MOST_WEIGHT), "offset": POINT}, build=_in_order
)
KMEANS = _result(
    "KMeans",
    {"labels": LABELS, "centers": POINTS, "sse": AMOUNT, "iterations": INDEX, "converged": FLAG},
    state={"predictor": PREDICTOR, "clusters": Listed(CLUSTER)},
    check=agreement.check_kmeans,
)
FUZZY_CMEANS = _result(
    "FuzzyCMeans",
    {
        "labels": LABELS,
        "memberships": Listed(Listed(SHARE)),
        "centers": POINTS,
        "objective": AMOUNT,
        "iterations": INDEX,
        "converged": FLAG,
    },
    state={"predictor": PREDICTOR, "m": Number(nextafter(1, inf), MOST_M)},
    check=agreement.check_fuzzy_cmeans,
)
LVQ = _result(
    "LVQ",
    {"labels": LABELS, "prototypes": POINTS, "prototype_classes": CELLS},
    state={"predictor": PREDICTOR},
    check=agreement.check_lvq,
)
BIRCH = _result(
    "Birch",
    {"labels": LABELS, "centers": POINTS, "threshold": FINITE_AMOUNT, "features": COUNT},
    state={"predictor": PREDICTOR},
    check=agreement.check_birch,
)
SPLIT = Record("Split", {"old": INDEX, "new": INDEX, "centers": POINTS}, build=Split)
BISECTING_KMEANS = _result(
    "BisectingKMeans",
    {"labels": LABELS, "centers": POINTS, "sse": AMOUNT},
    state={"splits": Listed(SPLIT), "numbering": INDICES, "header": HEADER, "library": LIBRARY},
    check=agreement.check_bisecting_kmeans,
)
MEAN_SHIFT = _result(
    "MeanShift",
    {"labels": LABELS, "centers": POINTS, "bandwidth": LENGTH, "kernel": OneOf("flat", "gaussian")},
    state={"numbering": INDICES, "fitted": Listed(POINTS), "header": HEADER, "library": LIBRARY},
    check=agreement.check_mean_shift,
)

# Clusters round rows, or round prototypes of mixed rows

KMEDOIDS = _result(
    "KMedoids",
    {"labels": LABELS, "medoids": INDICES, "cost": AMOUNT, "converged": FLAG},
    state={"space": SPACE, "numbering": INDICES, "distances": Listed(Listed(AMOUNT, tuple))},
    check=agreement.check_kmedoids,
)
AFFINITY_PROPAGATION = _result(
    "AffinityPropagation",
    {
        "labels": LABELS,
        "exemplars": INDICES,
        "preference": NUMBER,
        "damping": SHARE,
        "iterations": INDEX,
        "converged": FLAG,
    },
    state={"space": SPACE, "numbering": INDICES},
    check=agreement.check_affinity_propagation,
)
MIXED_POINTS = Record(
    "MixedPoints",
    {"schema": SCHEMA, "root_gamma": Number(0, LARGEST_COORDINATE)},
    home="partition.kprototypes.mixed_points",
    constructor="from_state",
)
KPROTOTYPES = _result(
    "KPrototypes",
    {
        "labels": LABELS,
        "prototypes": Listed(Listed(Cell(), tuple)),
        "cost": AMOUNT,
        "gamma": FINITE_AMOUNT,
        "iterations": INDEX,
        "converged": FLAG,
    },
    state={
        "coding": MIXED_POINTS,
        "centers": Listed(Listed(OrNone(COORDINATE), tuple)),
        "numbering": INDICES,
    },
    check=agreement.check_kprototypes,
)

# Mixtures

DIAGONAL = Record("Diagonal", {"variances": Listed(FINITE_AMOUNT)}, build=Diagonal)
COMPONENT = Record(
    "Component",
    {
        "weight": SHARE,
        "mean": Listed(FINITE, tuple),
        "covariance": Covariance(Listed(FINITE, tuple)),
    },
    build=Component,
)
MODEL = Record(
    "Model",
    {
        "mixture": Listed(COMPONENT),
        "log_noise": OrNone(COORDINATE),
        "unit": LENGTH,
        "numbering": INDICES,
    },
    home="model.fitted",
)
GAUSSIAN_MIXTURE = _result(
    "GaussianMixture",
    {
        "labels": LABELS,
        "weights": Listed(SHARE),
        "means": POINTS,
        "covariances": Listed(Covariance(Listed(FINITE))),
        "noise_weight": SHARE,
        "log_likelihood": NUMBER,
        "bic": NUMBER,
        "aic": NUMBER,
        "iterations": INDEX,
        "converged": FLAG,
    },
    state={"model": MODEL, "header": HEADER, "library": LIBRARY},
    check=agreement.check_gaussian_mixture,
)


def _mixture_parts(mixture: Any) -> dict[str, object]:
    return {key: to_python(getattr(mixture, key), "the mixture") for key in MIXTURE.keys}


# A Mixture holds whatever its maker chose. It is checked when it is passed to gaussian_mixture.
MIXTURE = Record(
    "Mixture",
    {"weights": ANYTHING, "means": ANYTHING, "covariances": ANYTHING, "noise_weight": ANYTHING},
    home="model.starts",
    parts=_mixture_parts,
)

# Density

BORDERS = Record(
    "Borders",
    {
        "rule": OneOf("nearest", "first", "noise"),
        "eps": POSITIVE,
        "core": SPACE,
        "clusters": INDICES,
    },
    home="density.dbscan.borders",
)
DBSCAN = _result(
    "DBSCAN",
    {"labels": LABELS, "core": INDICES},
    state={"borders": BORDERS, "numbering": INDICES},
    check=agreement.check_dbscan,
)
CONDENSED_CLUSTER = Record(
    "CondensedCluster",
    {
        "parent": OrNone(INDEX),
        "birth": AMOUNT,
        "end": AMOUNT,
        "size": INDEX,
        "stability": NUMBER,
        "label": OrNone(INDEX),
        "rows": INDICES,
        "leaves_at": Listed(AMOUNT),
    },
    home="density.hdbscan.condensed",
)
FITTED_ROWS = Record(
    "FittedRows",
    {"rows": SPACE, "cores": Listed(AMOUNT), "min_points": COUNT, "reaches": Listed(AMOUNT)},
    home="density.hdbscan.attach",
)
HDBSCAN = _result(
    "HDBSCAN",
    {
        "labels": LABELS,
        "probabilities": Listed(SHARE),
        "spanning_tree": Listed(Tupled(INDEX, INDEX, AMOUNT)),
        "condensed_tree": Listed(CONDENSED_CLUSTER),
    },
    state={"fitted": FITTED_ROWS},
    check=agreement.check_hdbscan,
)
OPTICS = _result(
    "OPTICS",
    {
        "order": INDICES,
        "reachability": Listed(AMOUNT),
        "core_distances": Listed(AMOUNT),
        "max_eps": POSITIVE,
        "predecessors": Listed(OrNone(INDEX)),
        "min_points": COUNT,
    },
    check=agreement.check_optics,
)

# The others, which do not predict

SPECTRAL = _result(
    "Spectral",
    {"labels": LABELS, "embedding": Listed(Listed(FINITE, tuple)), "eigenvalues": Listed(FINITE)},
    check=agreement.check_spectral,
)
DENSE_GRID = _result(
    "DenseGrid",
    {"labels": LABELS, "cells": Listed(GRID_CELLS), "origin": POINT},
    check=agreement.check_dense_grid,
)
SUBSPACE = Record(
    "Subspace",
    {
        "columns": Listed(INDEX, tuple),
        "ranges": Listed(Tupled(COORDINATE, COORDINATE)),
        "rows": INDICES,
        "cells": GRID_CELLS,
    },
    home="grid.clique",
)
CLIQUE = _result(
    "Clique", {"labels": LABELS, "clusters": Listed(SUBSPACE)}, check=agreement.check_clique
)
MERGE = Record(
    "Merge",
    {"left": INDEX, "right": INDEX, "height": FINITE_AMOUNT, "size": COUNT},
    build=_in_order,
)
TREE = Record("Tree", {"merges": Listed(MERGE)}, home="hierarchy.tree")  # It checks itself.
CUT = Record(
    "Cut", {"labels": LABELS, "tree": TREE}, home="validity.fits", check=agreement.check_cut
)

RESULTS = [
    KMEANS,
    FUZZY_CMEANS,
    LVQ,
    BIRCH,
    BISECTING_KMEANS,
    MEAN_SHIFT,
    KMEDOIDS,
    AFFINITY_PROPAGATION,
    KPROTOTYPES,
    GAUSSIAN_MIXTURE,
    DBSCAN,
    HDBSCAN,
    OPTICS,
    SPECTRAL,
    DENSE_GRID,
    CLIQUE,
    TREE,
    CUT,
]
CHOICE = Record(
    "Choice",
    {
        "k": COUNT,
        "scores": Pairs(COUNT, NUMBER),
        "best": Named(*[record.name for record in RESULTS]),
        "baseline": Pairs(COUNT, NUMBER),
        "evidence": OrNone(OneOf("clear", "doubtful", "none")),
    },
    defaults={"baseline": [], "evidence": None},
    home="validity.choose",
)
