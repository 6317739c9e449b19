"""Fuzzy c-means, bisecting k-means and KMeans.update, each with its default options."""

from copy import deepcopy

import numpy
import skfuzzy
from arrays import blobs
from pyclustering.cluster.fcm import fcm
from sklearn import cluster, datasets

import pyclust
from harness import race

IRIS = datasets.load_iris().data


def tables(*shapes):
    yield "150 × 4 iris, k = 3", IRIS, 3
    for n, d, k in shapes:
        yield f"{n:,} × {d} blobs, k = {k}", blobs(n, d, k, spread=2)[0], k


def as_low(name, ours, theirs, slack):
    excess = ours / theirs - 1
    return excess <= slack and f"{name} {excess:+.2%}"


def objective(points, centers):
    """J for m = 2, with the best memberships for these centres."""
    squares = ((points[:, None, :] - numpy.array(centers)) ** 2).sum(axis=2)
    return (1 / (1 / squares).sum(axis=1)).sum()


def fuzzy_row(name, points, k, xp, peer, theirs):
    given = points if xp else points.tolist()
    return (
        f"fuzzy c-means, {name}",
        peer,
        lambda: pyclust.fuzzy_cmeans(given, k, xp=xp),
        theirs,
        lambda ours, centers: as_low("J", ours.objective, objective(points, centers), 1e-6),
    )


@race
def fuzzy_cmeans():
    for name, points, k in tables((1_000, 8, 5)):
        rows, start = points.tolist(), (points[:: len(points) // k][:k] + 0.01).tolist()
        yield fuzzy_row(
            name, points, k, None, "pyclustering",
            lambda: fcm(rows, start, ccore=False).process().get_centers(),
        )  # fmt: skip


@race
def xp_fuzzy_cmeans():
    """scikit-fuzzy has no default tolerance: 0.005 is the one in its examples."""
    for name, points, k in tables((5_000, 4, 5), (50_000, 10, 8), (10_000, 100, 10)):
        yield fuzzy_row(
            name, points, k, numpy, "scikit-fuzzy",
            lambda: skfuzzy.cmeans(points.T, k, 2, 0.005, 1000, seed=0)[0],
        )  # fmt: skip


def bisecting_rows(xp, *shapes):
    for name, points, k in tables(*shapes):
        given = points if xp else points.tolist()
        for starts in (1, 10) if xp else (1,):
            peer = cluster.BisectingKMeans(k, n_init=starts, random_state=0)
            yield (
                f"bisecting k-means, {name}",
                f"scikit-learn, n_init={starts}",
                lambda: pyclust.bisecting_kmeans(given, k, xp=xp),
                lambda: peer.fit(points),
                lambda ours, theirs: as_low("SSE", ours.sse, theirs.inertia_, 0.05),
            )


@race
def bisecting_kmeans():
    yield from bisecting_rows(None, (5_000, 4, 5))


@race
def xp_bisecting_kmeans():
    yield from bisecting_rows(numpy, (5_000, 4, 5), (100_000, 10, 16))


def update_row(size, d, k, xp):
    """A fit to one batch, which is not timed, and then 20 more batches."""
    first, *batches = numpy.split(blobs(21 * size, d, k, spread=2)[0], 21)
    given = batches if xp else [batch.tolist() for batch in batches]
    fit = pyclust.kmeans(first, k, xp=xp)
    options = {"init": numpy.array(fit.centers), "n_init": 1, "reassignment_ratio": 0}
    fitted = cluster.MiniBatchKMeans(k, **options).partial_fit(first)

    def ours():
        result = fit
        for batch in given:
            result = result.update(batch)
        return result.centers

    def theirs():
        model = deepcopy(fitted)
        for batch in batches:
            model.partial_fit(batch)
        return model.cluster_centers_

    work = f"update, 20 batches of {size:,} × {d}, k = {k}"
    return work, "scikit-learn, partial_fit", ours, theirs, numpy.allclose


@race
def update():
    yield update_row(20, 4, 3, None)
    yield update_row(1_000, 10, 8, None)


@race
def xp_update():
    for shape in (20, 4, 3), (1_000, 10, 8), (20_000, 10, 8), (2_000, 100, 50):
        yield update_row(*shape, numpy)
