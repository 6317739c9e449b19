"""Data and small helpers that the tests share."""

import csv
import json
import random
from inspect import signature
from pathlib import Path

import numpy
import pytest
from hypothesis import strategies as st

from pyclust import OPTICS, Tree, groups

ROOT = Path(__file__).resolve().parents[1]
LESSONS = sorted((ROOT / "pyclust/lessons").glob("[a-z]*.py"))
BOOK = json.loads((ROOT / "tests/data/textbook.json").read_text(encoding="utf-8"))


def table(name):
    with open(ROOT / "examples/data" / name, encoding="utf-8") as file:
        return list(csv.DictReader(file))


MELONS = [(float(row["density"]), float(row["sugar"])) for row in table("watermelon.csv")]
RIPE = [row["ripe"] for row in table("watermelon.csv")]

T = 1_700_000_000
SIX = [0, 1, 2, 10, 11, 12]
HALVES = [0, 0, 0, 1, 1, 1]
STAMPS = [[T + x] for x in SIX]


def column(*values):
    return [[value] for value in values]


def close(expected, rel=1e-12, abs=0.0):
    """Equal within a relative tolerance, for numbers nested to any depth."""
    return pytest.approx(numpy.array(expected, dtype=float), rel=rel, abs=abs)


def ids(labels):
    """Clusters as the books list them, counting rows from 1."""
    return [[row + 1 for row in rows] for rows in groups(labels)]


def labels_of(clusters):
    owner = {i: label for label, cluster in enumerate(clusters) for i in cluster}
    return [owner[i] for i in sorted(owner)]


def partition(points, labels):
    """Which points go together and which are noise, whatever their order and numbering."""
    noise = sorted(tuple(p) for p, label in zip(points, labels) if label == -1)
    return sorted(sorted(tuple(points[i]) for i in rows) for rows in groups(labels)), noise


def blobs(n, d, k, seed=0, spread=1.0):
    draw = random.Random(seed)
    centers = [[draw.uniform(-10, 10) for _ in range(d)] for _ in range(k)]
    labels = [i % k for i in range(n)]
    return [tuple(draw.gauss(x, spread) for x in centers[j]) for j in labels], labels


def arguments_for(method, points, k, unit=1):
    """Quick arguments for a method of the catalogue. k sets its grain, and `unit` its lengths."""
    known = {"k": k, "min_points": k, "min_cluster_size": k + 1, "sample_size": k + 3, "bins": 4}
    known |= {"eps": 2 * unit, "cell_size": unit, "restarts": 2, "epochs": 2}
    known |= {"classes": [i % 2 for i in range(len(points))], "points": points}
    known |= {"data": points, "rows": points} | ({"max_iter": 8} if "tol" in method.options else {})
    known |= {"max_iter": 25} if "damping" in method.options else {}
    return {name: known[name] for name in signature(method.load()).parameters if name in known}


def labels_from(result, k, unit=1):
    if isinstance(result, Tree | OPTICS):
        return result.cut(k=k) if isinstance(result, Tree) else result.cut(2 * unit)
    return result.labels


TIED = st.integers(-4, 4).map(float)
SMOOTH = st.integers(-(10**6), 10**6).map(lambda i: i / 997)


@st.composite
def point_lists(draw, least=1, most=25, cells=None):
    """Points in one to three columns: from a small grid, rich in ties and copies, or spread out."""
    cell = cells if cells is not None else draw(st.sampled_from([TIED, TIED, SMOOTH]))
    row = st.tuples(*[cell] * draw(st.integers(1, 3)))
    size = draw(st.integers(least, most))
    return draw(st.lists(row, min_size=size, max_size=size))


@st.composite
def points_and_k(draw, **options):
    points = draw(point_lists(**options))
    return points, draw(st.integers(1, min(5, len(set(points)))))
