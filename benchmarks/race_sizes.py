"""k-means with limits on size, against k-means-constrained, which calls OR-Tools in C++."""

import sys

import numpy
from sklearn import datasets

import pyclust
from harness import blobs, race, uniform


def as_low(ours, theirs):
    """Our SSE must be within 1% of theirs, or lower."""
    excess = ours.sse / theirs.inertia_ - 1
    return excess <= 0.01 and f"SSE {excess:+.2%}"


def row(peer, name, points, k, least, most):
    array = numpy.array(points)
    return (
        f"k-means, {len(points):,} × {len(points[0])} {name}, k = {k}, sizes {least} to {most}",
        "k-means-constrained",
        lambda: pyclust.constrained_kmeans(points, k, min_size=least, max_size=most),
        lambda: peer(k, size_min=least, size_max=most, random_state=0).fit(array),
        as_low,
    )


@race
def size_limits():
    try:
        from k_means_constrained import KMeansConstrained as peer
    except ImportError:
        print("size_limits is skipped: it needs the package k-means-constrained", file=sys.stderr)
        return
    yield row(peer, "iris", datasets.load_iris().data.tolist(), 3, 50, 50)
    yield row(peer, "uniform", uniform(200, 2), 40, 5, 5)
    yield row(peer, "uniform", uniform(2_000, 2), 10, 180, 220)
    for n in 500, 5_000:
        yield row(peer, "blobs", blobs(n, 4, 7, spread=3)[0], 5, n // 5, n // 5)
