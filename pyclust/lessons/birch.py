"""BIRCH: hierarchical clustering of data that is too large for a table of distances.

A tight group of points can be forgotten if we keep its clustering feature, CF = (N, LS, SS): the
number of points, their linear sum, and the sum of their squared lengths. Two features add up, term
by term, to the feature of their union. And a feature gives all that we need to know of its group:

    mean = LS / N       radius^2 = SS / N - |mean|^2, the mean squared distance to the mean

But for timestamps that subtracts two numbers near 3e18, which floats hold only to the nearest 512,
and the radius is lost. So we store (N, mean, radius) instead. It says the same, and still adds up
with no look at the points. If s is b's share of the points of a and b:

    mean     = mean a + s (mean b - mean a)
    radius^2 = (1 - s) (radius a)^2 + s (radius b)^2 + s (1 - s) |mean a - mean b|^2

The features sit in the leaves of a balanced tree, and each inner entry sums up what is below it.

1. Pass over the points once. Each goes down to the nearest entry at each level. The nearest feature
   absorbs it if its radius stays within a threshold. Otherwise it becomes a feature itself, and a
   node that gets too full splits in two.
2. Whenever there are too many features, raise the threshold and rebuild the tree from them alone.
3. Cluster the features by any method, each weighing as much as its points. The library uses Ward
   linkage (agnes.py), refines the means by a round of k-means, and gives each point to the nearest.

>>> *_, (features, threshold) = scan([(0.0,), (10.0,), (1.0,)], threshold=1.0, most=500)
>>> [(feature.size, feature.mean, feature.radius) for feature in features]
[(2, (0.5,), 0.5), (1, (10.0,), 0.0)]

Like k-means, it favours round clusters. The order of the points can change the result a little.

Cost: BRANCHING distances on each level for each point, some 50 in all; then the square of the
number of features.
Conventions: the threshold is a radius, and only the one to start from.
Source: Zhang, Ramakrishnan and Livny, "BIRCH" (1996); Lang and Schubert, "BETULA" (2020); Han,
Kamber and Pei, section 10.3.3.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from itertools import combinations, repeat
from math import dist, hypot, sqrt, ulp
from typing import Any, NamedTuple, Optional

BRANCHING = 32  # the most entries in a node


class Feature(NamedTuple):
    """An entry of a node, which is a list of them. An inner entry has a node below it."""

    size: int
    mean: tuple[float, ...]
    radius: float
    below: Optional[list[Any]] = None


def union(a: Feature, b: Feature) -> Feature:
    """The feature of two groups together, with a's place in the tree."""
    s = b.size / (a.size + b.size)
    mean = tuple([x + s * (y - x) for x, y in zip(a.mean, b.mean)])
    apart = sqrt(s * (1 - s)) * dist(a.mean, b.mean)
    radius = hypot(sqrt(1 - s) * a.radius, sqrt(s) * b.radius, apart)
    return Feature(a.size + b.size, mean, radius, a.below)


def nearest(node: list[Feature], new: Feature) -> int:
    distances = list(map(dist, repeat(new.mean), [entry.mean for entry in node]))
    return distances.index(min(distances))


def split(node: list[Feature]) -> list[Feature]:
    """The entries for two new nodes, gathered round the two entries that are farthest apart."""
    a, b = max(combinations([entry.mean for entry in node], 2), key=lambda pair: dist(*pair))
    ranked = sorted(node, key=lambda entry: dist(entry.mean, a) - dist(entry.mean, b))
    nearer_a = sum(dist(entry.mean, a) < dist(entry.mean, b) for entry in node)
    cut = min(max(nearer_a, 2), len(node) - 2)
    return [reduce(union, half)._replace(below=half) for half in (ranked[:cut], ranked[cut:])]


def insert(node: list[Feature], new: Feature, threshold: float) -> bool:
    """Step 1, for a point or a whole feature. True if no feature could absorb it."""
    if node:
        i = nearest(node, new)
        both = union(node[i], new)
        if both.below:
            added = insert(both.below, new, threshold)
            node[i : i + 1] = split(both.below) if len(both.below) > BRANCHING else [both]
            return added
        if both.radius <= threshold:
            node[i] = both
            return False
    node.append(new)
    return True


def leaves(node: list[Feature]) -> list[list[Feature]]:
    """The nodes of the lowest level."""
    return [leaf for entry in node if entry.below for leaf in leaves(entry.below)] or [node]


def wider_threshold(root: list[Feature], threshold: float) -> float:
    """A radius at which about half of the features could absorb their nearest neighbour."""
    radii = []
    for leaf in leaves(root):
        for i, feature in enumerate(leaf):
            others = leaf[:i] + leaf[i + 1 :]
            radii.append(union(feature, others[nearest(others, feature)]).radius)
    return max(sorted(radii)[len(radii) // 2], 1.1 * threshold, ulp(0) + threshold)


def scan(
    points: Iterable[tuple[float, ...]], threshold: float, most: float,
    insert: Callable[[list[Feature], Feature, float], bool] = insert,
) -> Iterator[tuple[list[Feature], float]]:  # fmt: skip
    """Steps 1 and 2. Yield the features and their threshold before each rebuild, and at the end."""
    root, count = list[Feature](), 0
    for point in points:
        waiting = [Feature(1, point, 0.0)]
        while waiting:
            for new in waiting:
                count += insert(root, new, threshold)
                if len(root) > BRANCHING:  # the root splits, and the tree grows a level
                    root = split(root)
            waiting = []
            if count > most:
                waiting = [feature for leaf in leaves(root) for feature in leaf]
                yield waiting, threshold
                threshold, root, count = wider_threshold(root, threshold), [], 0
    yield [feature for leaf in leaves(root) for feature in leaf], threshold
