"""HDBSCAN's condensed tree, drawn as in "How HDBSCAN Works" (McInnes, Healy and Astels).

A cluster hangs from the density at which it is born, and is as wide as the number of points that
are still in it. So its area is its stability.
"""

from collections.abc import Mapping, Sequence
from itertools import chain, count, pairwise
from typing import Any

from ...core.display import number
from ...core.labels import NOISE, members
from ..shapes import Line, Shape, Side, Words
from ..stage import spread

MOST_STAIRS, MOST_SCORED = 60, 7
ROOM = 1.3  # the width of the panel, for each point
TITLES = "width: the points still in a cluster", "density, 1 / eps"


def icicles(tree: Sequence[Any], colors: Mapping[int, str], eps: float = 0.0) -> Side:
    """The tree with some of its clusters coloured, and a line at eps or else some stabilities."""
    lengths = [x for c in tree for x in (c.end, *c.leaves_at) if x > 1e-300]
    floor = 1.1 / min(lengths, default=1.0)  # where an infinite density is drawn

    def depth(length: float) -> float:
        return min(1 / length, floor) if length else floor

    shapes, words = list[Shape](), list[Shape]()
    scored = range(1, len(tree)) if 1 < len(tree) <= MOST_SCORED else [*colors][:MOST_SCORED]
    for j, (cluster, x) in enumerate(zip(tree, middles := _middles(tree))):
        top, color = depth(cluster.birth), colors.get(j, "#999999")
        drops = [top, *sorted(map(depth, cluster.leaves_at)), depth(cluster.end)]
        stops = spread(len(drops), MOST_STAIRS)
        stairs = [
            ((cluster.size - a) / 2, drops[i]) for a, b in pairwise(stops) for i in (a, b)
            if drops[a] < drops[b]
        ]  # fmt: skip
        outline = chain(((x - w, y) for w, y in stairs), ((x + w, y) for w, y in stairs[::-1]))
        if stairs:
            shapes.append(Line(tuple(outline), color, 0, fill=0.75 if j in colors else 0.4))
        if cluster.parent is not None:
            shapes.append(Line(((middles[cluster.parent], top), (x, top)), width=1))
        if not eps and j in scored:
            is_leaf, score = len(cluster.rows) == cluster.size, number(cluster.stability)
            place = x, depth(cluster.end)
            words.append(Words(place, score, anchor="middle", shift=(0, 8 if is_leaf else -7)))
    if eps:
        level = (0, depth(eps)), (ROOM * tree[0].size, depth(eps))
        shapes.append(Line(level, width=1, is_dashed=True))
    return Side(*TITLES, shapes + words, "none", is_hanging=True)


def _middles(tree: Sequence[Any]) -> list[float]:
    """Where each cluster hangs. Children share their parent's room in proportion to their sizes."""
    starts, rooms = [0.0], [ROOM * tree[0].size]
    middles = [rooms[0] / 2]
    for cluster in tree[1:]:
        parent = tree[cluster.parent]
        rooms.append(rooms[cluster.parent] * cluster.size / (parent.size - len(parent.rows)))
        starts.append(starts[cluster.parent])
        starts[cluster.parent] += rooms[-1]
        middles.append(starts[-1] + rooms[-1] / 2)
    return middles


def numbers_of(tree: Sequence[Any]) -> list[int]:
    """A number to colour each cluster by. Its largest child shares it, and a label is kept."""
    largest = {c.parent: j for j, c in sorted(enumerate(tree), key=lambda pair: pair[1].size)}
    tops: list[int] = []  # for each cluster, the highest that shares its number
    for j, cluster in enumerate(tree):
        tops.append(tops[cluster.parent] if j and largest[cluster.parent] == j else j)
    numbers = {top: c.label for top, c in zip(tops, tree) if c.label is not None}
    numbers |= zip(sorted(set(tops) - set(numbers)), count(len(numbers)))
    return [numbers[top] for top in tops]


def numbered(labels: list[int], tree: Sequence[Any], numbers: list[int]) -> list[int]:
    """The labels, each changed to the number of the lowest cluster that holds all its rows."""
    homes, new = {row: j for j, cluster in enumerate(tree) for row in cluster.rows}, {}
    for label, rows in members(labels).items():
        holders = {homes[row] for row in rows}
        while len(holders) > 1:  # children come after their parents
            holders.remove(last := max(holders))
            holders.add(tree[last].parent)
        new[label] = NOISE if label == NOISE else numbers[holders.pop()]
    return [new[label] for label in labels]
