"""The array hook against scikit-learn. The gpu race needs PyTorch with CUDA."""

from math import isclose

import numpy
from sklearn import cluster, metrics, mixture

import pyclust
from harness import race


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
    yield from (kmeans_row(200_000, 16, 32, seed) for seed in range(3))
    for shape in (20_000, 8, 16), (100_000, 128, 32), (200_000, 16, 2), (100_000, 16, 256):
        yield kmeans_row(*shape)


@race
def xp_silhouette():
    for shape in (20_000, 16, 8), (20_000, 8, 256), (10_000, 128, 2), (2_000, 2, 3):
        yield silhouette_row(*shape)


@race
def xp_mixture():
    yield from (mixture_row(*shape) for shape in [(100_000, 8, 8), (5_000, 2, 3), (20_000, 64, 4)])
    points = blobs(100_000, 8, 8)[0]
    yield (
        "mixture, 100,000 × 8, k = 8, default against 4 starts",
        "scikit-learn",
        lambda: pyclust.gaussian_mixture(points, 8, xp=numpy),
        lambda: mixture.GaussianMixture(8, n_init=4, tol=1e-6, random_state=0).fit(points),
        lambda ours, theirs: ours.log_likelihood >= theirs.score(points) * len(points) - 1,
    )


@race
def xp_others():
    for n, d, eps in (20_000, 8, 2.0), (5_000, 30, 6.5):
        points = blobs(n, d, 10)[0]
        yield (
            f"DBSCAN, {n:,} × {d}, eps {eps}",
            "scikit-learn",
            lambda: pyclust.dbscan(points, eps, 10, border="first", xp=numpy),
            lambda: cluster.DBSCAN(eps, min_samples=10).fit_predict(points),
            lambda ours, theirs: pyclust.adjusted_rand(ours.labels, theirs) == 1,
        )
    yield (
        "pairwise, 5,000 × 30",
        "scikit-learn",
        lambda: pyclust.pairwise(points, xp=numpy),
        lambda: metrics.pairwise_distances(points),
        lambda ours, theirs: numpy.allclose(ours.row(7), theirs[7]),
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
