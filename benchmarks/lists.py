"""The list code on made-up tables, through the public calls, on the same input and start."""

import random
from functools import partial
from math import isclose

import numpy
from arrays import blobs as numpy_blobs
from gower import gower_matrix
from kmodes.kmodes import KModes
from kmodes.kprototypes import KPrototypes
from pyclustering.cluster.ema import ema
from pyclustering.cluster.kmeans import kmeans as their_kmeans
from pyclustering.cluster.kmedoids import kmedoids as their_kmedoids
from pyclustering.cluster.silhouette import silhouette as their_silhouette
from pyclustering.utils.metric import distance_metric, type_metric
from sklearn import cluster
from sklearn.mixture import GaussianMixture

import pyclust
from harness import alike, blobs, in_r, race

EARTH_RADIUS = 6371.0088  # km


def euclidean():
    """A fresh one each time, since pyclustering changes it."""
    return distance_metric(type_metric.EUCLIDEAN)


def same_groups(result, clusters):
    return sorted(pyclust.groups(result.labels)) == sorted(map(sorted, clusters))


@race
def kmeans():
    points = blobs(20_000, 8, 16)[0]
    start = random.Random(0).sample(points, 16)
    peer = {"tolerance": 1e-300, "ccore": False, "itermax": 300}
    yield (
        "k-means, 20,000 × 8, k = 16, given centres",
        "pyclustering",
        lambda: pyclust.kmeans(points, 16, init=start),
        lambda: their_kmeans(points, start, **peer).process().get_clusters(),
        # pyclustering drops a cluster that empties, and then solves another problem.
        lambda ours, theirs: same_groups(ours, theirs) if len(theirs) == 16 else None,
    )


@race
def silhouette():
    points, labels = blobs(3_000, 8, 8)
    clusters = pyclust.groups(labels)
    peer = {"ccore": False, "metric": euclidean()}
    yield (
        "silhouette, 3,000 × 8",
        "pyclustering",
        lambda: pyclust.silhouette(points, labels),
        lambda: their_silhouette(points, clusters, **peer).process().get_score(),
        lambda ours, theirs: isclose(ours, sum(theirs) / len(points)),
    )


def mixed_rows(n, numbers, categories):
    draw = random.Random(0)
    points, labels = blobs(n, numbers, 5)
    return [
        [abs(x) for x in point]
        + [draw.choice("abcde" + 5 * "abcde"[label]) for _ in range(categories)]
        for point, label in zip(points, labels)
    ]


@race
def gower():
    rows = mixed_rows(1_500, 6, 6)
    table = numpy.array(rows, object)
    is_nominal = numpy.arange(12) >= 6
    yield (
        "Gower matrix, 1,500 rows, 6 numeric and 6 nominal",
        "gower",
        lambda: pyclust.pairwise(rows, metric="gower"),
        lambda: gower_matrix(table, cat_features=is_nominal),
        lambda ours, theirs: numpy.allclose(ours.tolist(), theirs, atol=1e-6),
    )


@race
def pam():
    points = blobs(300, 8, 10)[0]
    start = random.Random(0).sample(range(300), 10)
    yield (
        "PAM, 300 × 8, k = 10, given medoids",
        "pyclustering",
        lambda: pyclust.kmedoids(points, 10, init=start),
        lambda: their_kmedoids(points, start[:], ccore=False, metric=euclidean()).process(),
        # pyclustering can stop where a swap still helps, so the oracle is the judge.
        lambda ours, _: pyclust.oracle.check_kmedoids(points, ours.medoids).ok,
    )


@race
def trees():
    points = blobs(1_500, 8, 8)[0]
    for work, ours, theirs in [
        ("AGNES average", pyclust.agnes, "agnes(x, keep.diss = FALSE)"),
        ("AGNES Ward", partial(pyclust.agnes, linkage="ward"), "agnes(x, method = 'ward')"),
        ("DIANA", pyclust.diana, "diana(x, keep.diss = FALSE)"),
    ]:
        yield (
            f"{work}, 1,500 × 8",
            "R",
            lambda: ours(points),
            lambda: in_r(f"sort({theirs}$height)", points),
            lambda tree, heights: numpy.allclose([m.height for m in tree.merges], heights),
        )


@race
def dbscan():
    points = blobs(100_000, 2, 10)[0]
    yield (
        "DBSCAN, 100,000 × 2, eps 0.3",
        "scikit-learn",
        lambda: pyclust.dbscan(points, 0.3, 10, border="first"),
        lambda: cluster.DBSCAN(eps=0.3, min_samples=10).fit_predict(points),
        alike,
    )
    degrees = numpy_blobs(50_000, 2, 50, spread=0.3)[0] * 2 + (40, 0)
    places = degrees.tolist()
    radians = numpy.radians(degrees)
    yield (
        "DBSCAN, haversine, 50,000 places, 20 km",
        "scikit-learn",
        lambda: pyclust.dbscan(places, 20, 5, metric="haversine"),
        lambda: cluster.DBSCAN(20 / EARTH_RADIUS, metric="haversine").fit_predict(radians),
        alike,
    )


@race
def hdbscan():
    points = blobs(50_000, 2, 10)[0]
    yield (
        "HDBSCAN, 50,000 × 2",
        "scikit-learn",
        lambda: pyclust.hdbscan(points),
        lambda: cluster.HDBSCAN(copy=True).fit_predict(points),
        alike,
    )


@race
def mixture():
    points = blobs(5_000, 4, 5)[0]
    means = random.Random(0).sample(points, 5)
    wide = 30 * numpy.eye(4)
    start = pyclust.Mixture([1 / 5] * 5, means, [wide.tolist()] * 5)

    def theirs():
        ema(points, 5, numpy.array(means), [wide] * 5, tolerance=-1, iterations=10).process()

    def agree(ours, _):
        """pyclustering's EM ends on a wrong answer, so scikit-learn is the judge."""
        options = {"weights_init": start.weights, "means_init": means, "reg_covar": 0}
        precisions = numpy.linalg.inv(start.covariances)
        judge = GaussianMixture(5, precisions_init=precisions, tol=0, max_iter=10, **options)
        return numpy.allclose(ours.means, judge.fit(points).means_)

    options = {"init": start, "regularization": 0, "tol": 0, "max_iter": 10}
    yield (
        "mixture, 5,000 × 4, k = 5, 10 rounds",
        "pyclustering",
        lambda: pyclust.gaussian_mixture(points, 5, **options),
        theirs,
        agree,
    )


@race
def categories():
    rows = mixed_rows(3_000, 3, 6)
    table = numpy.array(rows, object)
    yield (
        "k-modes, 3,000 × 6, k = 5, 10 runs",
        "kmodes",
        lambda: pyclust.kmodes([row[3:] for row in rows], 5),
        lambda: KModes(5, init="Huang", n_init=10, random_state=0).fit(table[:, 3:]),
        lambda ours, theirs: ours.cost == theirs.cost_ or f"cost {ours.cost:g} to {theirs.cost_:g}",
    )
    yield (
        "k-prototypes, 3,000 × 9, k = 5, 10 runs",
        "kmodes",
        lambda: pyclust.kprototypes(rows, 5, gamma=1),
        lambda: KPrototypes(5, gamma=1, random_state=0).fit(table, categorical=[*range(3, 9)]),
        lambda ours, theirs: ours.cost <= theirs.cost_ * 1.001,
    )
