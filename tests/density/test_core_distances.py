"""HDBSCAN with min_points above 1, where core distances shape the tree."""

from math import inf

import numpy
import pytest
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

import pyclust
from support import blobs, close, column


def plain_hdbscan(points, size, min_points):
    """The rows of each cluster and each row's probability, by lowering eps a level at a time."""
    d = cdist(points, points)
    core = numpy.sort(d)[:, min_points - 1]
    reach = numpy.maximum(d, numpy.maximum.outer(core, core))
    for via in range(len(d)):  # now the least eps at which some path joins each pair
        reach = numpy.minimum(reach, numpy.maximum.outer(reach[via], reach[via]))

    def follow(rows, birth):
        """The best stability within a cluster, and the clusters that give it."""
        leaves, parts = {}, [rows]
        while len(parts) == 1:
            (left,) = parts
            links = reach[numpy.ix_(left, left)]
            eps = links.max()
            count, labels = connected_components(links < eps)
            parts = [left[labels == j] for j in range(count) if sum(labels == j) >= size]
            leaves.update(dict.fromkeys(left.tolist(), eps))
        stability = sum(1 / level - 1 / birth for level in leaves.values())
        inner = [follow(part, eps) for part in parts]
        inside = sum(best for best, _ in inner)
        if birth == inf or stability < inside:
            return inside, [cluster for _, kept in inner for cluster in kept]
        return stability, [{row: eps / level for row, level in leaves.items()}]

    _, kept = follow(numpy.arange(len(d)), inf)
    shares = {row: share for cluster in kept for row, share in cluster.items()}
    return sorted(map(sorted, kept)), [shares.get(row, 0.0) for row in range(len(d))]


CASES = [(0, 5, 5), (1, 5, 3), (2, 4, 8), (3, 8, 4), (4, 6, 6), (5, 3, 7)]


@pytest.mark.parametrize(("seed", "size", "min_points"), CASES)
def test_hdbscan_has_the_clusters_of_its_definition(seed, size, min_points):
    points, _ = blobs(60, 2, 4, seed=seed, spread=1.5)
    clusters, _ = plain_hdbscan(points, size, min_points)
    result = pyclust.hdbscan(points, size, min_points=min_points)
    assert sorted(pyclust.groups(result.labels)) == clusters


@pytest.mark.parametrize(("seed", "size", "min_points"), CASES)
def test_hdbscan_has_the_probabilities_of_its_definition(seed, size, min_points):
    points, _ = blobs(60, 2, 4, seed=seed, spread=1.5)
    _, probabilities = plain_hdbscan(points, size, min_points)
    result = pyclust.hdbscan(points, size, min_points=min_points)
    assert result.probabilities == close(probabilities)


def test_min_points_defaults_to_min_cluster_size():
    points, _ = blobs(60, 2, 4, spread=1.5)
    _, probabilities = plain_hdbscan(points, 5, 5)
    assert pyclust.hdbscan(points, 5).probabilities == close(probabilities)


def test_a_group_smaller_than_min_points_is_noise():
    # The far three are enough for a cluster, but are not core until eps reaches the others.
    points = column(*range(16), *range(40, 56), 200, 201, 202)
    assert pyclust.hdbscan(points, 3, min_points=4).labels == [0] * 16 + [1] * 16 + [-1] * 3
