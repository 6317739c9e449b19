"""Spectral clustering with default options, on lists and with xp=numpy."""

import numpy
from sklearn import cluster, datasets

import pyclust
from harness import blobs, race


def agreement(ours, theirs):
    """scikit-learn's links have no weights, so its labels can differ a little."""
    return f"adjusted Rand {pyclust.adjusted_rand(ours.labels, theirs):.3f}"


@race
def spectral():
    for name, points, k in [
        ("300 × 2, touching blobs", blobs(300, 2, 3, spread=1.5)[0], 3),
        ("5,000 × 2, two moons", datasets.make_moons(5000, noise=0.08, random_state=0)[0], 2),
        ("5,000 × 10, touching blobs", blobs(5000, 10, 5, spread=3)[0], 5),
    ]:
        array = numpy.array(points)
        peer = cluster.SpectralClustering(k, affinity="nearest_neighbors", random_state=0)
        for how, data, xp in ("lists", array.tolist(), None), ("xp=numpy", array, numpy):
            yield (
                f"Spectral, {name}, k = {k}, {how}",
                "scikit-learn",
                lambda: pyclust.spectral(data, k, xp=xp),
                lambda: peer.fit_predict(array),
                agreement,
            )
