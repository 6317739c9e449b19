"""HDBSCAN, single linkage and k-distances on lists, with default options."""

import random

import numpy
from sklearn import cluster, neighbors

import pyclust
from harness import blobs, race, uniform


def heavy_tails(n, d):
    return numpy.random.default_rng(0).standard_cauchy((n, d)).tolist()


def rounded(n, d):
    draw = random.Random(0)
    return [[round(draw.gauss(0, 3), 1) for _ in range(d)] for _ in range(n)]


def agreement(ours, theirs):
    """scikit-learn cuts equal edges one at a time, so its labels can differ a little."""
    return f"adjusted Rand {pyclust.adjusted_rand(ours.labels, theirs):.3f}"


@race
def hdbscan():
    for name, points in [
        ("50,000 × 2", blobs(50_000, 2, 10)[0]),
        ("30,000 × 3", blobs(30_000, 3, 10)[0]),
        ("20,000 × 2, uniform", uniform(20_000, 2)),
        ("20,000 × 3, heavy tails", heavy_tails(20_000, 3)),
        ("5,000 × 8", blobs(5_000, 8, 10)[0]),
        ("500 × 2", blobs(500, 2, 3)[0]),
    ]:
        yield (
            f"HDBSCAN, {name}",
            "scikit-learn",
            lambda: pyclust.hdbscan(points),
            lambda: cluster.HDBSCAN(copy=True).fit_predict(points),
            agreement,
        )


@race
def single_linkage():
    peer = cluster.AgglomerativeClustering(linkage="single", compute_distances=True)
    for name, points in [
        ("50,000 × 2", blobs(50_000, 2, 10)[0]),
        ("20,000 × 3, rounded", rounded(20_000, 3)),
    ]:
        yield (
            f"Single linkage, {name}",
            "scikit-learn",
            lambda: [merge.height for merge in pyclust.agnes(points, "single").merges],
            lambda: peer.fit(points).distances_,
            numpy.allclose,
        )


@race
def k_distances():
    points = blobs(100_000, 4, 10)[0]
    yield (
        "k-distances, 100,000 × 4, k = 8",
        "scikit-learn",
        lambda: pyclust.k_distances(points, 8),
        lambda: neighbors.KDTree(points).query(points, 8)[0][:, -1],
        numpy.allclose,
    )
