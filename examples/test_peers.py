"""Hold scikit-learn and SciPy to the definitions: pytest examples/test_peers.py

Each family of cases is one test, so `-k ties` chooses by family, and `--junitxml` lists each one.
To test your own code, copy this file and change the adapters.
"""

import numpy
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial import distance
from sklearn import cluster, metrics

from pyclust.oracle import conform, families_of

# "small" is the quickest. For your own code, use "medium" or "large", which add cases of many rows.
SIZE = "small"


def kmeans(points, centers):
    return cluster.KMeans(len(centers), init=centers, n_init=1, tol=0).fit_predict(points)


def dbscan(points, eps, min_points):
    return cluster.DBSCAN(eps, min_samples=min_points).fit_predict(numpy.array(points))


FUNCTIONS = {
    "linkage": linkage,
    "euclidean": distance.euclidean,
    "correlation_distance": distance.correlation,
    "minkowski": distance.minkowski,
    "adjusted_rand": metrics.adjusted_rand_score,
    "kmeans": kmeans,
    "dbscan": dbscan,
    "silhouette": metrics.silhouette_score,
    "calinski_harabasz": metrics.calinski_harabasz_score,
}

# The families that are known to fail, which docs/scoreboard.md explains. If one of them begins to
# pass, its test fails, so that this list is kept true.
KNOWN_FAILURES = {
    "minkowski": ["large p"],
    "kmeans": ["far groups"],
    "dbscan": ["large offsets"],
    "silhouette": ["large offsets", "far groups"],
}

TESTS = [(task, family) for task in FUNCTIONS for family in families_of(task, size=SIZE)]


@pytest.mark.parametrize(("task", "family"), TESTS)
def test_conforms(task, family):
    expected = KNOWN_FAILURES.get(task, [])
    report = conform(task, FUNCTIONS[task], size=SIZE, only=family, expected=expected)
    assert report.ok, str(report)
