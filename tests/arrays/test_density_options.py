"""DBSCAN's weights, OPTICS's predecessors and HDBSCAN's trees are the same on arrays."""

from random import Random

import pytest

import pyclust as pc
from support import T, blobs

POINTS = blobs(70, 2, 3, 1)[0]
SETS = {  # each with its unit
    "tied timestamps": ([(T + round(2 * x), round(2 * y)) for x, y in POINTS], 2),
    "tiny units": ([(x * 2.0**-600, y * 2.0**-600) for x, y in POINTS], 2.0**-600),
}


@pytest.mark.parametrize("name", SETS)
@pytest.mark.parametrize("choices", [(0, 1, 3), (0.01, 1 / 3, 2.5)])
def test_weights(xp, blocks, name, choices):
    (points, unit), weights = SETS[name], Random(0).choices(choices, k=70)
    expected = pc.dbscan(points, unit, 6, weights=weights)
    assert 0 < len(expected.core) < 60
    assert pc.dbscan(points, unit, 6, weights=xp.asarray(weights), xp=xp) == expected


@pytest.mark.parametrize("name", SETS)
def test_predecessors(xp, name):
    points = SETS[name][0][:30]
    assert pc.optics(points, 3, xp=xp).predecessors == pc.optics(points, 3).predecessors


@pytest.mark.parametrize("name", SETS)
def test_trees_and_predictions(xp, name):
    points, unit = SETS[name]
    ours, plain = (pc.hdbscan(points[:50], 3, min_eps=unit, xp=x) for x in (xp, None))
    assert ours.condensed_tree == plain.condensed_tree
    assert [edge[2] for edge in ours.spanning_tree] == [edge[2] for edge in plain.spanning_tree]
    assert ours.predict(points) == plain.predict(points)
