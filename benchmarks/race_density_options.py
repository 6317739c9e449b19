"""DBSCAN with weights, and OPTICS with its clusters by xi."""

import random

import numpy
from sklearn import cluster

import pyclust
from harness import blobs, race
from pyclust.core.labels import renumber


def same(ours, theirs):
    return ours == renumber(theirs.tolist())


def both_ways(points):
    return [("lists", points, None), ("xp=numpy", numpy.array(points), numpy)]


@race
def weighted_dbscan():
    for n, d, eps in (500, 2, 0.5), (50_000, 2, 0.3), (5_000, 16, 4.0):
        draw, peer = random.Random(0), cluster.DBSCAN(eps, min_samples=10)
        weights = [draw.uniform(0.5, 3) for _ in range(n)]
        for way, data, xp in both_ways(blobs(n, d, 10)[0]):
            yield (
                f"DBSCAN with weights, {n:,} × {d}, {way}",
                "scikit-learn",
                lambda: (
                    pyclust.dbscan(data, eps, 10, border="first", weights=weights, xp=xp).labels
                ),
                lambda: peer.fit_predict(data, sample_weight=weights),
                same,
            )


@race
def optics_by_xi():
    for n, d in (300, 2), (2_000, 8):
        for way, data, xp in both_ways(blobs(n, d, 10)[0]):
            yield (
                f"OPTICS by xi, {n:,} × {d}, {way}",
                "scikit-learn",
                lambda: pyclust.optics(data, 5, xp=xp).cut(xi=0.05),
                lambda: cluster.OPTICS().fit_predict(data),
                same,
            )
