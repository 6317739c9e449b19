"""The faults of a Python library, without pyclust: python faults.py LIBRARY

Each line has a function, an input, what the library gives, and what is right.
"""

import sys

import numpy as np

T = 1_700_000_000  # a timestamp


def column(*values):
    return np.array(values, dtype=float).reshape(-1, 1)


def groups(labels):
    """The labels, renamed in order of first appearance."""
    names = list(dict.fromkeys(labels))
    return " ".join(str(names.index(label)) for label in labels)


def show(function, given, gives, right):
    if (gives := gives if isinstance(gives, str) else f"{gives:.3g}") != right:
        print(f"`{function}`", given, gives, right, sep="\t")


if "scikit-learn" in sys.argv:
    from sklearn.cluster import DBSCAN, OPTICS, KMeans
    from sklearn.metrics import davies_bouldin_score, euclidean_distances, silhouette_score
    from sklearn.mixture import GaussianMixture

    labels = KMeans(3, init=column(T, T + 2, 3), tol=0).fit_predict(column(4, 5, T, T + 2))
    show("KMeans(tol=0)", "4, 5, T, T+2; from T, T+2, 3", groups(labels), "0 0 1 2")
    labels = KMeans(3, init=column(1, 2, 1e5)).fit_predict(column(1, 2, 3, 5, 23, 1e5))
    given = "1, 2, 3, 5, 23, 1e5; from 1, 2, 1e5 (documented)"
    show("KMeans", given, groups(labels), "0 0 0 0 1 2")
    labels = DBSCAN(1.5, min_samples=1).fit_predict(column(T + 2, T + 12))
    show("DBSCAN", "T+2, T+12; eps 1.5, 1 point", groups(labels), "0 1")
    for given, points, right in ("T, T+1", (T, T + 1), "1"), ("0, 4e-16", (0, 4e-16), "4e-16"):
        model = OPTICS(min_samples=2, cluster_method="dbscan").fit(column(*points))
        show("OPTICS", f"{given}; the second's reachability", model.reachability_[1], right)
    variance = GaussianMixture(1).fit(column(-1e-9, 1e-9)).covariances_.item()
    show("GaussianMixture", "-1e-9, 1e-9; the variance (documented)", variance, "1e-18")
    distance = euclidean_distances([[T]], [[T + 1]]).item()
    show("euclidean_distances", "T and T+1 (documented)", distance, "1")
    score = silhouette_score(column(T + 1, T + 2, T + 12), [0, 0, 1])
    show("silhouette_score", "T+1, T+2, T+12; labels 0 0 1", score, "0.603")
    score = davies_bouldin_score(column(0, 1e-9, 3e-9), [0, 1, 1])
    show("davies_bouldin_score", "0, 1e-9, 3e-9; labels 0 1 1", score, "0.5")
    score = davies_bouldin_score(column(6, 7, 8), [0, 1, 0])
    show("davies_bouldin_score", "6, 7, 8; labels 0 1 0", score, "inf")

if "scipy" in sys.argv:
    from scipy.spatial.distance import minkowski

    show("minkowski", "0 and 512; p = 200", minkowski([0.0], [512.0], 200), "512")

if "pyclustering" in sys.argv:
    from pyclustering.cluster.kmedoids import kmedoids
    from pyclustering.cluster.silhouette import silhouette
    from pyclustering.utils.metric import distance_metric, type_metric

    plain = {"ccore": False, "metric": distance_metric(type_metric.EUCLIDEAN)}
    [medoid] = kmedoids([[2], [4], [-1]], [0], **plain).process().get_medoids()
    show("kmedoids", "2, 4, -1; from row 0", f"row {medoid}", "row 0")
    scores = silhouette([[0], [8], [2]], [[0, 2], [1]], **plain).process().get_score()
    show("silhouette", "0, 8, 2; labels 0 1 0", np.mean(scores), "0.472")

if "biopython" in sys.argv:
    from Bio.Cluster import treecluster

    first = treecluster(column(3, 2, 1), method="s")[0]
    if {first.left, first.right} == {0, 2}:
        show("treecluster", "3, 2, 1; single linkage", "3 joins 1 first", "2 joins 3 or 1")

if "dbscan" in sys.argv:
    from dbscan import DBSCAN

    labels, _ = DBSCAN(np.array([[0.0, 1, 2], [5, 6, 6], [8, 9, 5]]), 4.5, 1)
    show("DBSCAN", "(0, 1, 2), (5, 6, 6), (8, 9, 5); eps 4.5, 1 point", groups(labels), "0 1 1")
    labels, _ = DBSCAN(np.array([[0.0, 0], [T, 0], [T + 1, 0]]), 0.1, 1)
    show("DBSCAN", "(0, 0), (T, 0), (T+1, 0); eps 0.1, 1 point", groups(labels), "0 1 2")

if "hdbscan" in sys.argv:
    from hdbscan.validity import validity_index

    points, labels = column(0, 10, 20, 30, 100, 110, 120, 130), np.repeat([0, 1], 4)
    given = "T + (0, 10, 20, 30, 100, 110, 120, 130); two clusters of 4"
    right = f"{validity_index(points, labels):.3g}"  # a shift changes no distance
    show("validity_index", given, validity_index(T + points, labels), right)
