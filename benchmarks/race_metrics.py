"""Default calls under other metrics, and the neighbour searches on arrays."""

from math import isclose

import numpy
from arrays import blobs
from sklearn import cluster, datasets, metrics

import pyclust
from harness import race


def alike(ours, theirs):
    """Border points and tied edges may go either way."""
    index = pyclust.adjusted_rand(ours.labels, theirs)
    return index == 1 or (index > 0.95 and f"adjusted Rand {index:.3f}")


def shape(points):
    return f"{len(points):,} × {len(points[0])}"


def dbscan_row(points, metric, share=0.5):
    """eps makes this share of the points core."""
    eps = 1.001 * numpy.quantile(pyclust.k_distances(points, 5, metric=metric, xp=numpy), share)
    return (
        f"DBSCAN, {metric}, {shape(points)}",
        "scikit-learn",
        lambda: pyclust.dbscan(points, eps, 5, metric=metric, xp=numpy),
        lambda: cluster.DBSCAN(eps, metric=metric).fit_predict(points),
        alike,
    )


@race
def xp_metrics():
    digits = datasets.load_digits(return_X_y=True)
    cases = [("cosine", *blobs(3000, 384, 10, spread=6)), ("cosine", *digits)]
    cases += [(name, *blobs(3000, 20, 10, spread=3)) for name in ("manhattan", "correlation")]
    cases += [("euclidean", *blobs(n, d, 5, spread=3)) for n, d in [(300, 4), (30_000, 5)]]
    for metric, points, labels in cases:
        yield (
            f"silhouette, {metric}, {shape(points)}",
            "scikit-learn",
            lambda: pyclust.silhouette(points, labels, metric=metric, xp=numpy),
            lambda: metrics.silhouette_score(points, labels, metric=metric),
            isclose,
        )
        yield dbscan_row(points, metric, 0.9)


@race
def xp_hdbscan():
    sets = [blobs(n, d, 10, spread=3)[0] for n, d in [(3000, 384), (10_000, 50), (500, 8)]]
    uniform = numpy.random.default_rng(0).random((8000, 6))
    for points in *sets, uniform, datasets.load_digits().data:
        yield (
            f"HDBSCAN, {shape(points)}",
            "scikit-learn",
            lambda: pyclust.hdbscan(points, xp=numpy),
            lambda: cluster.HDBSCAN().fit_predict(points),
            lambda ours, theirs: alike(ours, theirs) or both_legal(points, ours.labels, theirs),
        )


def both_legal(points, *answers):
    """On uniform data, the order of equal edges can decide which clusters are kept."""
    return all(pyclust.oracle.check_hdbscan(points, x, 5) for x in answers) and "other ties"


@race
def xp_optics():
    points = blobs(3000, 20, 10, spread=3)[0]
    yield (
        f"OPTICS, {shape(points)}",
        "scikit-learn",
        lambda: pyclust.optics(points, 5, xp=numpy),
        lambda: cluster.OPTICS().fit(points),
        lambda ours, theirs: numpy.allclose(ours.core_distances, theirs.core_distances_),
    )


@race
def xp_centers():
    points, labels = blobs(200_000, 16, 10, spread=3)
    for name in "calinski_harabasz", "davies_bouldin":
        yield (
            f"{name}, {shape(points)}",
            "scikit-learn",
            lambda: getattr(pyclust, name)(points, labels, xp=numpy),
            lambda: getattr(metrics, f"{name}_score")(points, labels),
            isclose,
        )


@race
def haversine():
    degrees = blobs(50_000, 2, 50, spread=0.3)[0] * 2 + (40, 0)
    places, radians = degrees.tolist(), numpy.radians(degrees)
    for km in 5, 20:
        yield (
            f"DBSCAN, haversine, 50,000 places, {km} km",
            "scikit-learn",
            lambda: pyclust.dbscan(places, km, 5, metric="haversine"),
            lambda: cluster.DBSCAN(km / 6371.0088, metric="haversine").fit_predict(radians),
            alike,
        )
