"""k-means with its default options, against the best of scikit-learn's ten restarts."""

import numpy
from arrays import blobs
from sklearn import cluster, datasets

import pyclust
from harness import race


def as_low(ours, theirs):
    """Our SSE must be within 0.5% of theirs, or lower."""
    excess = ours.sse / theirs.inertia_ - 1
    return excess <= 0.005 and f"SSE {excess:+.2%}"


def row(name, points, k, xp=numpy):
    given = points if xp else points.tolist()
    return (
        f"k-means, {len(points):,} × {points.shape[1]} {name}, k = {k}",
        "scikit-learn, 10 restarts",
        lambda: pyclust.kmeans(given, k, xp=xp),
        lambda: cluster.KMeans(k, n_init=10, random_state=0).fit(points),
        as_low,
    )


def small_rows(xp):
    for n, d, k in (300, 2, 3), (1_000, 10, 8), (5_000, 4, 5), (50_000, 10, 8):
        yield row("blobs", blobs(n, d, k, spread=3)[0], k, xp)
    for name, k in ("iris", 3), ("wine", 3), ("digits", 10):
        yield row(name, getattr(datasets, f"load_{name}")().data, k, xp)


@race
def default_kmeans():
    yield from small_rows(None)


@race
def xp_default_kmeans():
    yield from small_rows(numpy)
    for n, d, k in (300_000, 3, 20), (30_000, 384, 50), (20_000, 2, 200):
        yield row("blobs", blobs(n, d, k, spread=3)[0], k)
    for n, d, k in (2_000, 2, 20), (50_000, 8, 10):
        yield row("uniform", numpy.random.default_rng(0).random((n, d)), k)
