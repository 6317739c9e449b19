"""Draw eleven methods against five shapes of made-up data."""

import random
from math import cos, pi, sin

import pyclust
from pyclust.core.labels import members
from pyclust.draw.marks import style
from pyclust.draw.svg import element, picture, text

draw = random.Random(1)
SIDE = 112


def around(x, y, spread, n=70):
    return [(draw.gauss(x, spread), draw.gauss(y, spread)) for _ in range(n)]


def arc(x, y, radius, start, stop, n):
    turns = (start + (stop - start) * i / n for i in range(n))
    return [p for t in turns for p in around(x + radius * cos(t), y + radius * sin(t), 0.015, 1)]


def stripe(y):
    return [
        p
        for _ in range(70)
        for t in [draw.gauss(0, 0.16)]
        for p in around(0.5 + t, y + 0.6 * t, 0.018, 1)
    ]


# name: (the points, k)
SHAPES = {
    "blobs": (around(0.25, 0.3, 0.06) + around(0.75, 0.3, 0.06) + around(0.5, 0.75, 0.06), 3),
    "stripes": (stripe(0.3) + stripe(0.5) + stripe(0.7), 3),
    "moons": (arc(0.37, 0.45, 0.27, 0, pi, 90) + arc(0.63, 0.55, 0.27, pi, 2 * pi, 90), 2),
    "rings": (arc(0.5, 0.5, 0.42, 0, 2 * pi, 150) + arc(0.5, 0.5, 0.15, 0, 2 * pi, 70), 2),
    "uneven": (around(0.15, 0.2, 0.012) + around(0.27, 0.2, 0.012) + around(0.62, 0.62, 0.13), 3),
}
METHODS = {
    "k-means": lambda points, k: pyclust.kmeans(points, k).labels,
    "bisecting k-means": lambda points, k: pyclust.bisecting_kmeans(points, k).labels,
    "fuzzy c-means": lambda points, k: pyclust.fuzzy_cmeans(points, k).labels,
    "mixture": lambda points, k: pyclust.gaussian_mixture(points, k, restarts=10).labels,
    "affinity propagation": lambda points, _: pyclust.affinity_propagation(points).labels,
    "mean shift": lambda points, _: pyclust.mean_shift(points).labels,
    "spectral": lambda points, k: pyclust.spectral(points, k).labels,
    "Ward linkage": lambda points, k: pyclust.agnes(points, "ward").cut(k=k),
    "single linkage": lambda points, k: pyclust.agnes(points, "single").cut(k=k),
    "DBSCAN": lambda points, _: pyclust.dbscan(points, 0.07, 5).labels,
    "HDBSCAN": lambda points, _: pyclust.hdbscan(points, 25, min_points=5).labels,
}

parts = [text(60 + (u + 0.5) * SIDE, 14, name, "middle") for u, name in enumerate(METHODS)]
for v, (name, (points, k)) in enumerate(SHAPES.items()):
    parts.append(text(54, 28 + (v + 0.5) * SIDE, name, "end"))
    for u, method in enumerate(METHODS.values()):
        left, top = 60 + u * SIDE, 28 + v * SIDE
        parts.append(
            element("rect", x=left, y=top, width=SIDE, height=SIDE, fill="none", stroke="#ccc")
        )
        pixels = [(left + 8 + x * (SIDE - 16), top + SIDE - 8 - y * (SIDE - 16)) for x, y in points]
        for label, rows in members(method(points, k)).items():
            parts.append(style(label, label).marks([pixels[row] for row in rows], 1.5))
picture(64 + len(METHODS) * SIDE, 32 + len(SHAPES) * SIDE, parts).save("gallery.svg")
