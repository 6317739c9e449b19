"""The failures of a Python library, without pyclust: python faults.py LIBRARY

Each line has a function, an input, what the library gives, what the oracle's definition gives, and
the kind of the difference. Nothing is printed for an input on which the two agree.
"""

import sys

import numpy as np

T = 1_700_000_000  # a timestamp

FAULT = "fault"
SCALE = "extreme scale"
LIMIT = "documented limit"
CONVENTION = "convention"


def column(*values):
    return np.array(values, dtype=float).reshape(-1, 1)


def groups(labels):
    """The labels, renamed in order of first appearance."""
    names = list(dict.fromkeys(labels))
    return " ".join(str(names.index(label)) for label in labels)


def show(function, given, gives, defined, kind):
    if not isinstance(gives, str):
        gives = f"{gives:.3g}"
    if gives != defined:
        print(f"`{function}`", given, gives, defined, kind, sep="\t")


if "scikit-learn" in sys.argv:
    from sklearn.cluster import DBSCAN, OPTICS, KMeans, MeanShift
    from sklearn.metrics import davies_bouldin_score, euclidean_distances, silhouette_score
    from sklearn.mixture import GaussianMixture

    labels = KMeans(3, init=column(T, T + 2, 3), tol=0).fit_predict(column(4, 5, T, T + 2))
    show("KMeans(tol=0)", "4, 5, T, T+2; from T, T+2, 3", groups(labels), "0 0 1 2", SCALE)
    labels = KMeans(3, init=column(1, 2, 1e5)).fit_predict(column(1, 2, 3, 5, 23, 1e5))
    show("KMeans", "1, 2, 3, 5, 23, 1e5; from 1, 2, 1e5", groups(labels), "0 0 0 0 1 2", LIMIT)

    labels = DBSCAN(1.5, min_samples=1).fit_predict(column(T + 2, T + 12))
    show("DBSCAN", "T+2, T+12; eps 1.5, 1 point", groups(labels), "0 1", SCALE)
    for given, points, defined in ("T, T+1", (T, T + 1), "1"), ("0, 4e-16", (0, 4e-16), "4e-16"):
        model = OPTICS(min_samples=2, cluster_method="dbscan").fit(column(*points))
        second = model.reachability_[1]
        show("OPTICS", f"{given}; the second's reachability", second, defined, SCALE)
    labels = MeanShift(bandwidth=1).fit_predict(column(T + 2, T + 12))
    show("MeanShift", "T+2, T+12; bandwidth 1", groups(labels), "0 1", SCALE)

    variance = GaussianMixture(1).fit(column(-1e-9, 1e-9)).covariances_.item()
    show("GaussianMixture", "-1e-9, 1e-9; the variance", variance, "1e-18", LIMIT)
    variance = GaussianMixture(1, covariance_type="diag").fit(column(T, T + 2)).covariances_.item()
    show("GaussianMixture", "T, T+2; the diagonal variance", variance, "1", SCALE)

    distance = euclidean_distances([[T]], [[T + 1]]).item()
    show("euclidean_distances", "T and T+1", distance, "1", LIMIT)
    score = silhouette_score(column(T + 1, T + 2, T + 12), [0, 0, 1])
    show("silhouette_score", "T+1, T+2, T+12; labels 0 0 1", score, "0.603", SCALE)
    score = davies_bouldin_score(column(0, 1e-9, 3e-9), [0, 1, 1])
    show("davies_bouldin_score", "0, 1e-9, 3e-9; labels 0 1 1", score, "0.5", SCALE)
    score = davies_bouldin_score(column(6, 7, 8), [0, 1, 0])
    show("davies_bouldin_score", "6, 7, 8; labels 0 1 0", score, "inf", CONVENTION)

if "scipy" in sys.argv:
    from scipy.cluster.hierarchy import cut_tree, linkage
    from scipy.spatial.distance import minkowski

    # The heights are 1.4, 2.9, 2.6 and 4.7. The last merge is the highest, and it adds (5, 0).
    points = [(2, 5), (5, 0), (5, 3), (3, 4), (5, 6)]
    labels = cut_tree(linkage(points, "centroid"), n_clusters=2).ravel()
    given = "the centroid tree of (2, 5), (5, 0), (5, 3), (3, 4), (5, 6); k = 2"
    show("cut_tree", given, groups(labels), "0 1 0 0 0", FAULT)
    show("minkowski", "0 and 512; p = 200", minkowski([0.0], [512.0], 200), "512", SCALE)

if "pyclustering" in sys.argv:
    from pyclustering.cluster.kmedoids import kmedoids
    from pyclustering.cluster.silhouette import silhouette
    from pyclustering.utils.metric import distance_metric, type_metric

    # These use its C++ code, where that is available. The adapter uses its Python code.
    euclidean = distance_metric(type_metric.EUCLIDEAN)
    [medoid] = kmedoids([[2], [4], [-1]], [0], metric=euclidean).process().get_medoids()
    show("kmedoids", "2, 4, -1; from row 0", f"row {medoid}", "row 0", FAULT)
    scores = silhouette([[0], [8], [2]], [[0, 2], [1]], metric=euclidean).process().get_score()
    show("silhouette", "0, 8, 2; labels 0 1 0", np.mean(scores), "0.472", CONVENTION)

if "biopython" in sys.argv:
    from Bio.Cluster import treecluster

    labels = groups(treecluster(column(3, 2, 1), method="s").cut(2))
    if labels not in ("0 0 1", "0 1 1"):
        show("treecluster", "3, 2, 1; single linkage, cut in two", labels, "0 0 1 or 0 1 1", FAULT)

if "dbscan" in sys.argv:
    from dbscan import DBSCAN

    labels, _ = DBSCAN(np.array([[0.0, 1, 2], [5, 6, 6], [8, 9, 5]]), 4.5, 1)
    given = "(0, 1, 2), (5, 6, 6), (8, 9, 5); eps 4.5, 1 point"
    show("DBSCAN", given, groups(labels), "0 1 1", FAULT)
    labels, _ = DBSCAN(np.array([[0.0, 0], [T, 0], [T + 1, 0]]), 0.1, 1)
    show("DBSCAN", "(0, 0), (T, 0), (T+1, 0); eps 0.1, 1 point", groups(labels), "0 1 2", SCALE)

if "hdbscan" in sys.argv:
    from hdbscan.validity import validity_index

    points = column(0, 10, 20, 30, 100, 110, 120, 130)
    labels = np.repeat([0, 1], 4)
    given = "T + (0, 10, 20, 30, 100, 110, 120, 130); two clusters of 4"
    defined = f"{validity_index(points, labels):.3g}"  # a shift changes no distance
    show("validity_index", given, validity_index(T + points, labels), defined, SCALE)

if "kmodes" in sys.argv:
    from kmodes.kprototypes import KPrototypes

    table = np.array([[0.0, 0], [1, 0], [2, 0], [1000, 0], [1001, 0]])
    try:
        KPrototypes(4, gamma=1, random_state=0).fit(table, categorical=[1])
    except ValueError:
        given = "0, 1, 2, 1000, 1001, all of one category; k = 4"
        show("KPrototypes", given, "could not initialize", "4 clusters", LIMIT)

if "scikit-fuzzy" in sys.argv:
    from skfuzzy.cluster import cmeans

    centers, *_ = cmeans(1e-20 * column(0, 1, 10, 11).T, 2, 2, error=1e-6, maxiter=1000, seed=0)
    gives = " and ".join(f"{center:.2g}" for center in sorted(centers.ravel()))
    given = "1e-20 times (0, 1, 10, 11); k = 2, the centres"
    show("cmeans", given, gives, "5e-21 and 1.1e-19", SCALE)
