"""Each method and each public name, declared once. The exports and the command line read this.

Nothing is imported until it is used, so a module is given by its name.
"""

from collections.abc import Iterable
from importlib import import_module
from typing import Any, Literal, NamedTuple


class Method(NamedTuple):
    name: str
    module: str
    result: str  # the class that it returns
    # Complete numbers; anything that a metric compares; mixed rows; or rows of categories.
    takes: Literal["points", "items", "mixed", "categories"]
    about: str
    options: str  # on the command line, from OPTIONS. A tree's k and height say where to cut it
    steps: bool = False  # is there a function NAME_steps?
    pictures: str = "scatter"  # the first is the default
    order_free: bool = True  # does the order of the rows leave the partition as it is?
    cut: str = ""  # for a result that has no labels until it is cut: the options that say where

    def load(self, suffix: str = "") -> Any:
        return getattr(import_module(f".{self.module}", __package__), self.name + suffix)

    def exports(self) -> list[str]:
        """The public names that belong to it."""
        names = [self.name, self.result]
        if self.steps:
            names.append(f"{self.name}_steps")
        return names

    def all_pictures(self) -> list[str]:
        """Its own pictures, and then those that it shares with other methods."""
        pictures = [*self.pictures.split(), "silhouettes"]
        if "k" in self.options.split():
            pictures.append("scores")
        if self.steps:
            pictures.append("steps")
        return pictures


_ALL = [
    Method("kmeans", "partition.kmeans", "KMeans", "points", "k clusters round their means",
           "k init restarts max_iter seed xp", steps=True),
    Method("bisecting_kmeans", "partition.bisecting", "BisectingKMeans", "points",
           "k nested clusters, by splitting one in two at a time", "k seed xp", steps=True),
    Method("fuzzy_cmeans", "partition.fuzzy", "FuzzyCMeans", "points",
           "k clusters to which each row belongs by degrees", "k m init max_iter seed xp",
           steps=True),
    Method("kmedoids", "partition.kmedoids", "KMedoids", "items",
           "k clusters round typical rows; takes categories and gaps",
           "k method max_iter seed xp", steps=True),
    Method("clara", "partition.kmedoids", "KMedoids", "items", "k-medoids for large tables",
           "k samples sample_size seed xp", steps=True),
    Method("affinity_propagation", "partition.affinity", "AffinityPropagation", "items",
           "clusters round exemplars, with no k", "preference damping max_iter xp", steps=True),
    Method("kmodes", "partition.kprototypes", "KPrototypes", "categories", "k-means for categories",
           "k restarts max_iter seed", steps=True),
    Method("kprototypes", "partition.kprototypes", "KPrototypes", "mixed",
           "k-means for numbers and categories together", "k gamma restarts max_iter seed",
           steps=True),
    Method("constrained_kmeans", "partition.constrained", "KMeans", "points",
           "k-means that keeps some rows together or apart, or limits the clusters' sizes",
           "k must_link cannot_link min_size max_size restarts max_iter seed", steps=True,
           order_free=False),
    Method("lvq", "partition.lvq", "LVQ", "points", "prototypes that are steered by known classes",
           "per_class rate epochs seed", steps=True, order_free=False),
    Method("spectral", "partition.spectral", "Spectral", "items",
           "k clusters of any shape, by cutting the graph of neighbours",
           "k neighbors seed xp", steps=True),
    Method("gaussian_mixture", "model.mixture", "GaussianMixture", "points",
           "k overlapping ellipsoids",
           "k covariance noise regularization tol restarts max_iter seed xp", steps=True),
    Method("agnes", "hierarchy.agnes", "Tree", "items", "a tree of clusters, by merging",
           "k height linkage xp", steps=True, pictures="dendrogram scatter", cut="k height"),
    Method("diana", "hierarchy.diana", "Tree", "items", "a tree of clusters, by splitting",
           "k height split xp", steps=True, pictures="dendrogram scatter", cut="k height"),
    Method("birch", "hierarchy.birch", "Birch", "points", "k round clusters of a large table",
           "k threshold", steps=True, order_free=False),
    Method("dbscan", "density.dbscan", "DBSCAN", "items", "dense regions of any shape, and noise",
           "eps min_points border xp", steps=True, pictures="scatter k-distances"),
    Method("optics", "density.optics", "OPTICS", "items", "DBSCAN at every radius, cut at one",
           "eps xi min_points min_cluster_size max_eps xp", steps=True,
           pictures="reachability scatter k-distances", order_free=False,
           cut="eps xi min_cluster_size"),
    Method("hdbscan", "density.hdbscan", "HDBSCAN", "items", "dense regions of differing density",
           "min_cluster_size min_points copies min_eps allow_single xp", steps=True),
    Method("mean_shift", "density.mean_shift", "MeanShift", "points",
           "a cluster for each peak of the density", "bandwidth kernel xp", steps=True),
    Method("dense_grid", "grid.dense_grid", "DenseGrid", "points", "touching dense cells",
           "cell_size min_points", steps=True),
    Method("clique", "grid.clique", "Clique", "points", "clusters in subsets of the columns",
           "bins min_points", steps=True),
]  # fmt: skip
METHODS = {method.name: method for method in _ALL}

# The public names that belong to no method, by module.
OTHER_NAMES = {
    "core.errors": "InputError",
    "core.labels": "NOISE groups",
    "dissimilarity.distances": """euclidean squared_euclidean manhattan chebyshev minkowski canberra
        haversine cosine_similarity cosine_distance correlation_distance spearman_distance
        unit_length hamming edit_distance binary_counts symmetric_binary asymmetric_binary
        simple_matching""",
    "dissimilarity.gower": "Gower",
    "dissimilarity.kinds": """Asymmetric Binary Interval Nominal Ordinal Ratio one_hot
        ordinal_scores""",
    "dissimilarity.matrix": "DistanceMatrix",
    "dissimilarity.scaling": "Mahalanobis Scaler standardize",
    "dissimilarity.vdm": "MinkovDM vdm",
    "neighbors.inputs": "pairwise",
    "hierarchy.agnes": "cluster_distance",
    "hierarchy.tree": "Tree",
    "density.dbscan": "k_distances knee",
    "model.starts": "Mixture",
    "validity.external": """pair_counts jaccard_index fowlkes_mallows rand_index adjusted_rand
        purity mutual_info normalized_mutual_info adjusted_mutual_info v_measure bcubed""",
    "validity.internal": """silhouette silhouette_samples dunn sse calinski_harabasz davies_bouldin
        dbcv cophenetic_correlation hopkins""",
    "validity.choose": "choose_k",
    "validity.radius": "choose_eps",
    "validity.resampling": "stability",
    "validity.describe": "describe",
    "tables.table": "read_table",
    "analysis.model": "cluster_table TableModel",
    "analysis.comparison": "compare",
    "saving": "save load",
}
PACKAGES = ("draw", "lessons", "limits", "oracle")  # the modules that are public themselves


def _homes() -> dict[str, str]:
    """The module of each public name. A result that methods share lives with the first of them."""
    homes: dict[str, str] = {}
    for module, names in OTHER_NAMES.items():
        homes.update(dict.fromkeys(names.split(), module))
    for method in _ALL:
        for name in method.exports():
            homes.setdefault(name, method.module)
    return homes


HOMES = _homes()

# The type and the meaning of each option. Its default is the function's.
OPTIONS: dict[str, tuple[str, str]] = {
    "k": ("counts", "the number of clusters, or a range such as 2..8 to choose from"),
    "must_link": ("pair", "two rows, counted from 1, to keep together, such as 3,7; repeatable"),
    "cannot_link": ("pair", "two rows to keep apart; repeatable"),
    "min_size": ("int", "the fewest rows in a cluster"),
    "max_size": ("int", "the most rows in a cluster"),
    "xp": ("namespace", "numpy, torch, cupy, jax or none (default: numpy, for a large table)"),
    "per_class": ("int", "prototypes for each class"),
    "rate": ("float", "the learning rate"),
    "epochs": ("int", "passes over the rows"),
    "neighbors": ("int", "the nearest rows that each row is linked to"),
    "covariance": ("str", "full, tied, diag or spherical"),
    "noise": ("flag", "add a component that takes the outliers"),
    "regularization": ("float", "the share of a typical variance that is added; 0 for no floor"),
    "tol": ("float", "the least gain in mean log-likelihood"),
    "init": ("str", "kmeans++ or random"),
    "m": ("float", "the fuzzifier, above 1: the higher, the more evenly a row is shared"),
    "restarts": ("int", "runs to keep the best of"),
    "max_iter": ("int", "the most rounds or swaps"),
    "seed": ("int", "for the random draws"),
    "method": ("str", "pam, fasterpam or random-swap"),
    "samples": ("int", "samples to keep the best of"),
    "sample_size": ("int", "rows in a sample"),
    "gamma": ("float", "the cost of a mismatch, in squared units of the numbers"),
    "height": ("float", "where to cut the tree, in place of -k"),
    "linkage": ("str", "single, complete, average, weighted, hausdorff, centroid, median or ward"),
    "split": ("str", "splinter or farthest-pair"),
    "threshold": ("float", "the radius of a summary group, to start with"),
    "eps": ("float", "the radius of a neighbourhood (default: from the knee of the k-distances)"),
    "min_points": ("int", "the rows that make a neighbourhood or a cell dense"),
    "border": ("str", "where a border row goes: nearest, first or noise"),
    "max_eps": ("float", "the largest radius to look at"),
    "xi": ("float", "in place of --eps, cut out valleys whose walls are this steep, such as 0.05"),
    "min_eps": ("float", "keep together the clusters that are within this of each other"),
    "allow_single": ("flag", "let the answer be one cluster"),
    "min_cluster_size": ("int", "the fewest rows in a cluster"),
    "copies": ("str", "spread, or keep as infinitely dense spots"),
    "bandwidth": ("float", "the kernel's radius or deviation (default: chosen on a sample)"),
    "kernel": ("str", "flat, or gaussian as in DENCLUE"),
    "preference": ("float", "minus a cluster's cost in squared distance (default: the median)"),
    "damping": ("float", "the share of a message that is kept (default: 0.5, or more if need be)"),
    "cell_size": ("float", "the side of a cell"),
    "bins": ("int", "the bins in each column"),
}

# The array libraries that xp may name, and the module that serves for each.
NAMESPACES = {
    "numpy": "numpy",
    "torch": "array_api_compat.torch",
    "cupy": "array_api_compat.cupy",
    "jax": "jax.numpy",
}

# What scikit-learn calls some of the options.
FOREIGN_NAMES = {
    "n_clusters": "k",
    "n_components": "k",
    "random_state": "seed",
    "n_init": "restarts",
    "min_samples": "min_points",
    "n_neighbors": "neighbors",
    "covariance_type": "covariance",
    "distance_threshold": "height",
}


def unknown_option(taker: str, name: str, known: Iterable[str]) -> str:
    """The message for an option that a method does not have."""
    known = list(known)
    if FOREIGN_NAMES.get(name) in known:
        return f"{taker} has no option {name}: here that is called {FOREIGN_NAMES[name]}"
    return f"{taker} has no option {name}: its own are {', '.join(known)}"
