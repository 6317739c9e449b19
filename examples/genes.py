"""Genes that rise and fall together, by correlation. The expression levels are made up.

Co-expressed genes share a pattern over time, but not a level, so Euclidean distance misses them.
"""

import math
import random

import pyclust

HOURS = range(0, 24, 2)
PATTERNS = {
    "rising": lambda hour: hour / 12,
    "daily": lambda hour: math.cos(math.tau * hour / 24),
    "early pulse": lambda hour: 2 * math.exp(-((hour - 4) ** 2) / 8),
}
draw, profiles, truth = random.Random(0), [], []
for name, pattern in PATTERNS.items():
    for _ in range(30):
        level, gain = draw.uniform(5, 50), draw.uniform(1, 8)
        profiles.append([level + gain * (pattern(hour) + draw.gauss(0, 0.2)) for hour in HOURS])
        truth.append(name)

for metric in "euclidean", "correlation":
    labels = pyclust.agnes(profiles, metric=metric).cut(k=3)
    print(f"{metric}: adjusted Rand {pyclust.adjusted_rand(labels, truth):.2f}")

shapes = [*zip(*pyclust.standardize(zip(*profiles), method="std"))]  # each gene on its own scale
tree = pyclust.agnes(profiles, metric="correlation")
pyclust.draw.heatmap(shapes, tree, names=[f"{hour} h" for hour in HOURS]).save("genes.svg")
