"""Fuzzy c-means, bisecting k-means and KMeans.update give on arrays what they give on lists."""

import numpy
import pytest

import pyclust as pc
from pyclust.arrays import space
from support import T, blobs, close

PLAIN = numpy.array(blobs(27, 2, 3)[0])
TABLES = {
    "plain": PLAIN,
    "timestamps": PLAIN + T,
    "tiny units": PLAIN * 1e-200,
    "far groups": PLAIN + T * (numpy.arange(27) % 3)[:, None],
    "copies": numpy.tile(PLAIN[:3], (4, 1)),
    "ties": numpy.array([(x, y) for x in (0.0, 1, 2, 6) for y in (0, 1, 2)]),
}
tables = pytest.mark.parametrize("name", TABLES)


@pytest.fixture(autouse=True)
def several_blocks(monkeypatch):
    monkeypatch.setattr(space, "CPU_CELLS", 700)


@tables
def test_fuzzy_cmeans(name, xp):
    points, options = TABLES[name], {"init": TABLES[name][[0, 2, 10]], "max_iter": 4}
    ours = pc.fuzzy_cmeans(xp.asarray(points), 3, **options, xp=xp)
    plain = pc.fuzzy_cmeans(points, 3, **options)
    assert ours.iterations == plain.iterations
    at_our_labels = [row[j] for row, j in zip(plain.memberships, ours.labels)]
    assert at_our_labels == close(list(map(max, plain.memberships)))  # either, if two are equal
    assert ours.centers == close(plain.centers, rel=1e-12)
    assert ours.memberships == close(plain.memberships, rel=1e-9)
    assert ours.objective == close(plain.objective, rel=1e-9)


@tables
def test_bisecting_kmeans(name, xp):
    points = TABLES[name]
    ours, plain = pc.bisecting_kmeans(xp.asarray(points), 3, xp=xp), pc.bisecting_kmeans(points, 3)
    assert ours.labels == plain.labels == ours.predict(xp.asarray(points))
    assert ours.centers == close(plain.centers) and ours.sse == close(plain.sse)


@tables
def test_update(name, xp):
    points = TABLES[name]
    options = {"init": points[:3], "weights": range(6)}
    ours = pc.kmeans(xp.asarray(points[:6]), 3, **options, xp=xp).update(xp.asarray(points))
    plain = pc.kmeans(points[:6], 3, **options).update(points)
    assert (ours.labels, ours.sizes) == (plain.labels, plain.sizes)
    assert ours.centers == close(plain.centers) and ours.sse == close(plain.sse)
