"""A search on mapped points finds just the neighbours that the dissimilarity itself gives."""

from math import inf
from random import Random

import pytest

import pyclust as pc
from pyclust.neighbors.inputs import as_space
from support import T

DRAW = Random(0)
GRID = [[DRAW.randrange(1, 12) for _ in range(4)] for _ in range(150)]
CASES = {
    "date line": ("haversine", [(a * 0.1, 179.4 + b * 0.1 - 360 * (b > 6)) for a, b, *_ in GRID]),
    "pole": ("haversine", [(90 - (a - 1) * 1e-3, 30 * b) for a, b, *_ in GRID]),
    "millimetres": ("haversine", [(50 + a * 1e-8, 7 + b * 1e-8) for a, b, *_ in GRID]),
    "cosine by cells": ("cosine", [row[:3] for row in GRID]),
    "cosine by balls": ("cosine", GRID),
    "nearly parallel": ("cosine", [[T + x for x in row] for row in GRID]),
    "correlation": ("correlation", [[*row, 0] for row in GRID]),
    "squared": ("squared_euclidean", [(a * 0.1, b * 0.1) for a, b, *_ in GRID]),
    "squares that vanish": ("squared_euclidean", [(a * 1e-162, b * 1e-162) for a, b, *_ in GRID]),
}


@pytest.mark.parametrize(("metric", "rows"), CASES.values(), ids=CASES)
def test_dbscan_at_the_very_distance_of_a_pair(metric, rows):
    matrix = pc.pairwise(rows, metric=metric)
    for eps in [*sorted(filter(None, matrix.row(0)))[1:9:2], inf]:
        assert pc.dbscan(rows, eps, 5, metric=metric, border="first") == pc.dbscan(
            matrix, eps, 5, border="first"
        )


@pytest.mark.parametrize(("metric", "rows"), CASES.values(), ids=CASES)
def test_radius_search(metric, rows):
    space = as_space(rows, metric)
    eps = sorted(filter(None, space.distances(space.items[0])))[6]
    search = space.radius_search(eps)
    for item in space.items[:40]:
        near = [(d, row) for row, d in enumerate(space.distances(item)) if d <= eps]
        assert sorted(search.within(item)) == sorted(near)
