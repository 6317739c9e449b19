"""The array hook on large made-up tables. The gpu race needs PyTorch with CUDA."""

from math import isclose

import numpy
from scipy.cluster import hierarchy
from sklearn import cluster, metrics, mixture

import pyclust
from harness import alike, race


def blobs(n, d, k, seed=0, spread=1):
    draw = numpy.random.default_rng(seed)
    labels = draw.integers(k, size=n)
    return draw.uniform(-10, 10, (k, d))[labels] + draw.normal(0, spread, (n, d)), labels


def other_repair(points, ours):
    """We refill an emptied cluster in our own way. Then scikit-learn must at least rest there."""
    judge = cluster.KMeans(len(ours.centers), init=ours.centers, n_init=1, tol=0).fit(points)
    return judge.labels_.tolist() == ours.labels and "another fixed point"


def kmeans_row(n, d, k, seed=0, xp=numpy, place=numpy.asarray):
    points = blobs(n, d, k, seed)[0]
    start, placed = points[:k], place(points)
    return (
        f"k-means, {n:,} × {d}, k = {k}, given centres",
        "scikit-learn",
        lambda: pyclust.kmeans(placed, k, init=start, xp=xp),
        lambda: cluster.KMeans(k, init=start, n_init=1, tol=0).fit(points),
        lambda ours, theirs: ours.labels == theirs.labels_.tolist() or other_repair(points, ours),
    )


def silhouette_row(n, d, k, xp=numpy, place=numpy.asarray):
    points, labels = blobs(n, d, k)
    placed = place(points)
    return (
        f"silhouette, {n:,} × {d}, k = {k}",
        "scikit-learn",
        lambda: pyclust.silhouette(placed, labels, xp=xp),
        lambda: metrics.silhouette_score(points, labels),
        isclose,
    )


def mixture_row(n, d, k, xp=numpy, place=numpy.asarray):
    points = blobs(n, d, k)[0]
    start, placed = pyclust.Mixture([1 / k] * k, points[:k], [numpy.eye(d)] * k), place(points)
    theirs = mixture.GaussianMixture(
        k, reg_covar=0, tol=0, max_iter=20, init_params="random_from_data",
        weights_init=start.weights, means_init=start.means, precisions_init=start.covariances,
    )  # fmt: skip
    options = {"init": start, "regularization": 0, "tol": 0, "max_iter": 20, "xp": xp}
    return (
        f"mixture, {n:,} × {d}, k = {k}, 20 rounds",
        "scikit-learn",
        lambda: pyclust.gaussian_mixture(placed, k, **options),
        lambda: theirs.fit(points),
        lambda ours, theirs: numpy.allclose(ours.means, theirs.means_),
    )


@race
def xp_kmeans():
    for n, d, k in (50_000, 10, 8), (300_000, 3, 20), (30_000, 384, 50):
        points = blobs(n, d, k, spread=3)[0]
        yield (
            f"k-means, {n:,} × {d}, k = {k}",
            "scikit-learn, 10 restarts",
            lambda: pyclust.kmeans(points, k, xp=numpy),
            lambda: cluster.KMeans(k, n_init=10, random_state=0).fit(points),
            lambda ours, theirs: ours.sse <= 1.005 * theirs.inertia_,
        )
    for seed in range(3):
        yield kmeans_row(200_000, 16, 32, seed)


@race
def xp_silhouette():
    yield silhouette_row(20_000, 16, 8)
    points, labels = blobs(3_000, 384, 10, spread=6)
    yield (
        "silhouette, cosine, 3,000 × 384",
        "scikit-learn",
        lambda: pyclust.silhouette(points, labels, metric="cosine", xp=numpy),
        lambda: metrics.silhouette_score(points, labels, metric="cosine"),
        isclose,
    )


@race
def xp_mixture():
    yield mixture_row(100_000, 8, 8)


@race
def xp_hdbscan():
    points = blobs(3_000, 384, 10, spread=3)[0]
    yield (
        "HDBSCAN, 3,000 × 384",
        "scikit-learn",
        lambda: pyclust.hdbscan(points, xp=numpy),
        lambda: cluster.HDBSCAN(copy=True).fit_predict(points),
        alike,
    )


@race
def xp_agnes():
    points = blobs(5_000, 20, 10, spread=3)[0]
    for linkage in "average", "ward":
        yield (
            f"AGNES, {linkage}, 5,000 × 20",
            "SciPy",
            lambda: pyclust.agnes(points, linkage, xp=numpy),
            lambda: hierarchy.linkage(points, linkage),
            lambda ours, theirs: numpy.allclose(ours.merges, theirs),
        )


@race
def xp_pam():
    import kmedoids  # here, so that the gpu race does not need it

    points = blobs(3_000, 20, 10, spread=3)[0]
    yield (
        "PAM, 3,000 × 20, k = 10",
        "kmedoids.fastpam1",
        lambda: pyclust.kmedoids(points, 10, xp=numpy),
        lambda: kmedoids.fastpam1(metrics.pairwise_distances(points), 10, init="build"),
        lambda ours, theirs: ours.cost <= theirs.loss * (1 + 1e-9),
    )


@race
def gpu():
    import array_api_compat.torch as xp

    on_gpu = {"xp": xp, "place": lambda points: xp.asarray(points, device="cuda")}
    place = on_gpu["place"]
    for seed in range(3):
        points = blobs(500_000, 32, 64, seed, spread=3)[0]
        placed = place(points)
        yield (
            f"k-means, 500,000 × 32, k = 64, seed {seed}",
            "scikit-learn, 10 restarts",
            lambda: pyclust.kmeans(placed, 64, xp=xp),
            lambda: cluster.KMeans(64, n_init=10, random_state=0).fit(points),
            lambda ours, theirs: ours.sse <= 1.005 * theirs.inertia_,
        )
    placed = place(points := blobs(60_000, 16, 10, spread=3)[0])
    yield (
        "DBSCAN, 60,000 × 16",
        "scikit-learn",
        lambda: pyclust.dbscan(placed, 9, 5, border="first", xp=xp),
        lambda: cluster.DBSCAN(9, n_jobs=-1).fit_predict(points),
        lambda ours, theirs: pyclust.adjusted_rand(ours.labels, theirs) == 1,
    )
    placed = place(points := blobs(200_000, 64, 10, spread=3)[0])
    yield (
        "HDBSCAN, 200,000 × 64, against the peer on a tenth of the rows",
        "scikit-learn",
        lambda: pyclust.hdbscan(placed, xp=xp),
        lambda: cluster.HDBSCAN(n_jobs=-1).fit_predict(points[::10]),
        None,
    )
    yield kmeans_row(2_000_000, 32, 64, **on_gpu)
    yield silhouette_row(60_000, 16, 8, **on_gpu)
    yield mixture_row(500_000, 16, 16, **on_gpu)
