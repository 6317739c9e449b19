"""Mean shift and affinity propagation, on lists and with xp=numpy."""

import numpy
from sklearn import cluster

import pyclust
from harness import blobs, race


def agreement(ours, theirs):
    """scikit-learn's labels mean little if its messages have not converged."""
    unsettled = isinstance(theirs, cluster.AffinityPropagation) and theirs.n_iter_ == 200
    score = pyclust.adjusted_rand(ours.labels, theirs.labels_)
    return f"adjusted Rand {score:.3f}" + "; theirs did not converge" * unsettled


def tables(sizes, spread=1):
    for n, d, xp in sizes:
        points = blobs(n, d, 5, spread=spread)[0]
        work = f"{n:,} × {d}, {'xp=numpy' if xp else 'lists'}"
        yield work, numpy.array(points) if xp else points, xp


@race
def mean_shift():
    for work, points, xp in tables([(200, 2, None), (200, 2, numpy), (1000, 2, None)]):
        yield (
            f"Mean shift, each with its default bandwidth, {work}",
            "scikit-learn",
            lambda: pyclust.mean_shift(points, xp=xp),
            lambda: cluster.MeanShift().fit(points),
            agreement,
        )
    for work, points, xp in tables([(2000, 2, None), (2000, 8, numpy)]):
        h = len(points[0]) ** 0.5 * 1.5
        yield (
            f"Mean shift, the same bandwidth, {work}",
            "scikit-learn",
            lambda: pyclust.mean_shift(points, h, xp=xp),
            lambda: cluster.MeanShift(bandwidth=h).fit(points),
            agreement,
        )


@race
def affinity_propagation():
    sizes = [(200, 8, None), (200, 8, numpy), (2000, 8, numpy)]
    for work, points, xp in tables(sizes, spread=5):
        yield (
            f"Affinity propagation, {work}",
            "scikit-learn",
            lambda: pyclust.affinity_propagation(points, xp=xp),
            lambda: cluster.AffinityPropagation(random_state=0).fit(points),
            agreement,
        )
