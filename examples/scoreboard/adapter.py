"""Python libraries, as a program that answers cases. The argument names one function below.

    python -m pyclust conform dbscan -- python examples/scoreboard/adapter.py sklearn_dbscan

A program, so that a crash in compiled code is one more failure. To test your own library, you can
instead pass a function like these straight to pyclust.oracle.conform.
"""

import json
import sys
from inspect import signature

import numpy as np


def labels_of(clusters, n):
    labels = np.full(n, -1)
    for label, rows in enumerate(clusters):
        labels[rows] = label
    return labels


def with_sizes(merges):
    """SciPy's rows, from rows of two nodes and a height."""
    sizes = [1] * (len(merges) + 1)
    for a, b, _ in merges:
        sizes.append(sizes[a] + sizes[b])
    return [[*merge, size] for merge, size in zip(merges, sizes[len(merges) + 1 :])]


def mixed_table(points, categories):
    """One table of floats, with the categories numbered from 0, and the places of their columns."""
    codes = [np.unique(column, return_inverse=True)[1] for column in categories.T]
    table = np.column_stack([points, *codes])
    return table, list(range(points.shape[1], table.shape[1]))


def sklearn_kmeans(points, centers):
    from sklearn.cluster import KMeans

    return KMeans(len(centers), init=centers, n_init=1, tol=0).fit_predict(points)


def sklearn_kmeans_own_start(points, k):
    from sklearn.cluster import KMeans

    return KMeans(k, random_state=0).fit_predict(points)


def sklearn_dbscan(points, eps, min_points):
    from sklearn.cluster import DBSCAN

    return DBSCAN(eps, min_samples=min_points).fit_predict(points)


def sklearn_hdbscan(points, min_cluster_size, min_points):
    from sklearn.cluster import HDBSCAN

    return HDBSCAN(min_cluster_size, min_points, copy=True).fit_predict(points)


def sklearn_hdbscan_single(points, min_cluster_size, min_points):
    from sklearn.cluster import HDBSCAN

    model = HDBSCAN(min_cluster_size, min_points, allow_single_cluster=True, copy=True)
    return model.fit_predict(points)


def sklearn_hdbscan_leaf(points, min_cluster_size, min_points):
    from sklearn.cluster import HDBSCAN

    model = HDBSCAN(min_cluster_size, min_points, cluster_selection_method="leaf", copy=True)
    return model.fit_predict(points)


def sklearn_optics(points, min_points):
    from sklearn.cluster import OPTICS

    model = OPTICS(min_samples=min_points, cluster_method="dbscan").fit(points)
    return model.ordering_, model.reachability_


def sklearn_mean_shift(points, bandwidth):
    from sklearn.cluster import MeanShift

    model = MeanShift(bandwidth=bandwidth).fit(points)
    return model.cluster_centers_, model.labels_


def sklearn_gaussian_mixture(points, k):
    from sklearn.mixture import GaussianMixture

    model = GaussianMixture(k, random_state=0).fit(points)
    return model.weights_, model.means_, model.covariances_


def sklearn_diagonal_mixture(points, k):
    from sklearn.mixture import GaussianMixture

    model = GaussianMixture(k, covariance_type="diag", random_state=0).fit(points)
    return model.weights_, model.means_, [np.diag(variances) for variances in model.covariances_]


def sklearn_euclidean(x, y):
    from sklearn.metrics import euclidean_distances

    return euclidean_distances([x], [y])[0, 0]


def sklearn_silhouette(points, labels):
    from sklearn.metrics import silhouette_score

    return silhouette_score(points, labels)


def sklearn_silhouette_samples(points, labels):
    from sklearn.metrics import silhouette_samples

    return silhouette_samples(points, labels)


def sklearn_davies_bouldin(points, labels):
    from sklearn.metrics import davies_bouldin_score

    return davies_bouldin_score(points, labels)


def sklearn_adjusted_rand(labels, reference):
    from sklearn.metrics import adjusted_rand_score

    return adjusted_rand_score(reference, labels)


def scipy_linkage(points, linkage):
    from scipy.cluster import hierarchy

    return hierarchy.linkage(points, linkage)


def scipy_cut_tree(merges, k):
    from scipy.cluster.hierarchy import cut_tree

    return cut_tree(np.float64(merges), n_clusters=k).ravel()


def scipy_cut_at_height(merges, height):
    from scipy.cluster.hierarchy import fcluster

    return fcluster(np.float64(merges), height, criterion="distance")


def scipy_kmeans(points, centers):
    from scipy.cluster.vq import kmeans2

    return kmeans2(points, centers, iter=100, minit="matrix")[1]


def scipy_minkowski(x, y, p):
    from scipy.spatial.distance import minkowski

    return minkowski(x, y, p)


def pyclustering_kmeans(points, centers):
    from pyclustering.cluster.kmeans import kmeans

    model = kmeans(points, centers, tolerance=0, ccore=False).process()
    return labels_of(model.get_clusters(), len(points))


def pyclustering_kmedoids(points, medoids):
    from pyclustering.cluster.kmedoids import kmedoids
    from pyclustering.utils.metric import distance_metric, type_metric

    metric = distance_metric(type_metric.EUCLIDEAN)  # its default is the square
    model = kmedoids(points.tolist(), medoids.tolist(), tolerance=0, ccore=False, metric=metric)
    return model.process().get_medoids()


def pyclustering_dbscan(points, eps, min_points):
    from pyclustering.cluster.dbscan import dbscan

    model = dbscan(points.tolist(), eps, min_points, ccore=False).process()
    return labels_of(model.get_clusters(), len(points))


def pyclustering_silhouette(points, labels):
    from pyclustering.cluster.silhouette import silhouette
    from pyclustering.utils.metric import distance_metric, type_metric

    clusters = [np.flatnonzero(labels == label).tolist() for label in np.unique(labels)]
    metric = distance_metric(type_metric.EUCLIDEAN)
    return np.mean(silhouette(points, clusters, ccore=False, metric=metric).process().get_score())


def biopython_linkage(points, linkage):
    """Its "Euclidean distance" is documented as the mean of the squared differences."""
    from Bio.Cluster import treecluster

    method = {"single": "s", "complete": "m", "centroid": "c"}[linkage]
    tree, (n, columns) = treecluster(points, method=method, dist="e"), points.shape
    nodes = [[i if i >= 0 else n - 1 - i for i in (node.left, node.right)] for node in tree[:]]
    return with_sizes([[*ab, (node.distance * columns) ** 0.5] for ab, node in zip(nodes, tree[:])])


def dbscan_dbscan(points, eps, min_points):
    from dbscan import DBSCAN

    return DBSCAN(points, eps, min_points)[0]


def hdbscan_hdbscan(points, min_cluster_size, min_points):
    """By default its spanning tree is approximate."""
    from hdbscan import HDBSCAN

    model = HDBSCAN(min_cluster_size, min_points, approx_min_span_tree=False)
    return model.fit_predict(points)


def hdbscan_dbcv(points, labels):
    from hdbscan.validity import validity_index

    return validity_index(points, labels)


def fastcluster_linkage(points, linkage):
    import fastcluster

    return fastcluster.linkage(points, linkage)


def kmedoids_fasterpam(points, medoids):
    from kmedoids import fasterpam

    return fasterpam(points, medoids, n_cpu=1).medoids


def kmedoids_alternating(points, medoids):
    from kmedoids import alternating

    return alternating(points, medoids).medoids


def kmodes_kmodes(categories, k):
    from kmodes.kmodes import KModes

    return KModes(k, random_state=0).fit_predict(categories)


def kmodes_kprototypes(points, categories, k, gamma):
    from kmodes.kprototypes import KPrototypes

    table, categorical = mixed_table(points, categories)
    return KPrototypes(k, gamma=gamma, random_state=0).fit_predict(table, categorical=categorical)


def kmodes_kprototypes_from_rows(points, categories, k, gamma):
    """The same, but it starts from the first k different rows."""
    from kmodes.kprototypes import KPrototypes

    table, categorical = mixed_table(points, categories)
    _, firsts = np.unique(table, axis=0, return_index=True)
    start = np.hsplit(table[np.sort(firsts)[:k]], [categorical[0]])
    model = KPrototypes(k, gamma=gamma, init=start, n_init=1, random_state=0)
    return model.fit_predict(table, categorical=categorical)


def skfuzzy_cmeans(points, k, m):
    """It has no default for when to stop. Its arrays have a column for each point."""
    from skfuzzy.cluster import cmeans

    centers, memberships, *_ = cmeans(points.T, k, m, error=1e-6, maxiter=10_000, seed=0)
    return centers, memberships.T


def faiss_kmeans(points, centers):
    import faiss

    points, centers = np.float32(points), np.float32(centers)
    no_sampling = {"min_points_per_centroid": 1, "max_points_per_centroid": len(points)}
    model = faiss.Kmeans(points.shape[1], len(centers), niter=100, **no_sampling)
    model.train(points, init_centroids=centers)
    return model.assign(points)[1]


def opencv_kmeans(points, centers):
    """It starts from labels, so each point is given to its nearest centre."""
    import cv2

    start = np.argmin([((points - center) ** 2).sum(axis=1) for center in centers], axis=0)
    labels = np.int32(start).reshape(-1, 1)  # a column: a flat array comes back unchanged
    stop = cv2.TERM_CRITERIA_MAX_ITER | cv2.TERM_CRITERIA_EPS, 100, 0
    cv2.kmeans(np.float32(points), len(centers), labels, stop, 1, cv2.KMEANS_USE_INITIAL_LABELS)
    return labels.ravel()


def genieclust_adjusted_rand(labels, reference):
    from genieclust.compare_partitions import adjusted_rand_score

    return adjusted_rand_score(reference, labels)


def genieclust_silhouette(points, labels):
    """Its labels must be 0 to k - 1."""
    from genieclust.cluster_validity import silhouette_index

    return silhouette_index(points, np.unique(labels, return_inverse=True)[1])


if __name__ == "__main__":
    function = globals()[sys.argv[1]]
    for case in map(json.loads, sys.stdin):
        arguments = [case[name] for name in signature(function).parameters]
        try:
            answer = function(*[np.array(x) if isinstance(x, list) else x for x in arguments])
        except Exception as error:
            answer = {"error": repr(error)}
        print(json.dumps(answer, default=lambda array: array.tolist()), flush=True)
