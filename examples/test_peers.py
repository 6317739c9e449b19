"""Hold scikit-learn and SciPy to the definitions: pytest examples/test_peers.py

To test your own code, copy this file and change the adapters.
"""

import numpy
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial import distance
from sklearn import cluster, metrics

from pyclust.oracle import conform


def kmeans(points, centers):
    return cluster.KMeans(len(centers), init=centers, n_init=1, tol=0).fit_predict(points)


def dbscan(points, eps, min_points):
    return cluster.DBSCAN(eps, min_samples=min_points).fit_predict(numpy.array(points))


FAR = ["large offsets", "far groups"]  # where |x|^2 - 2 x.y + |y|^2 cancels

# The task, the function, and the families on which it is known to fail: see docs/scoreboard.md.
PEERS = [
    ("linkage", linkage, []),
    ("euclidean", distance.euclidean, []),
    ("correlation_distance", distance.correlation, []),
    ("minkowski", distance.minkowski, ["large p"]),
    ("adjusted_rand", metrics.adjusted_rand_score, []),
    ("kmeans", kmeans, ["far groups"]),
    ("dbscan", dbscan, ["large offsets"]),
    ("silhouette", metrics.silhouette_score, FAR),
    ("calinski_harabasz", metrics.calinski_harabasz_score, []),
]


@pytest.mark.parametrize(("task", "function", "known"), PEERS)
def test_conforms(task, function, known):
    report = conform(task, function, skip=known, seconds=0)
    assert report.ok, str(report)
