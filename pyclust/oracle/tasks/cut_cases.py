"""The trees that the tasks cut_tree and cut_at_height are asked to cut, as SciPy's rows.

    smallest        two to four points
    plain           random trees
    ties            many merges of the same height
    near ties       heights that differ by little, for a tolerance that is too loose
    duplicates      merges at the height 0, as copies of a point give
    large offsets   heights that differ only in their last digits, for code that rounds them
    tiny units      for absolute tolerances
    huge units      for a "big enough" starting value
    chains          one cluster takes in the points one by one
    balanced        each round merges all the clusters in pairs
    swapped halves  some rows have the larger node first, as after sorting a dendrogram's leaves
    inversions      some merges are lower than a merge inside them
    many points     for code that works in blocks

The points are numbered at random, so a cluster is seldom a run of neighbouring rows. A failing tree
is not shrunk, so the smaller trees of a family come first.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from ..families import SCALES, RandomData
from ..terms import Terms

Rows = list[list[float]]
Shape = Literal["random", "chain", "balanced"]

# A tree with more merges than this is cut in only a few places, to keep the cases few.
MOST_MERGES_FOR_EVERY_CUT = 12

LARGE_SIZES = (300, 1100, 4300)


class LargeCut(NamedTuple):
    """A large tree whose heights all differ and rise from row to row, and where to cut it."""

    family: str
    about: str
    merges: Rows
    k: int


def small_trees(rng: RandomData, terms: Terms) -> Iterator[tuple[str, Rows]]:
    """Each tree with the name of its family. The code under test can hold every height exactly."""
    for family, trees in _families(rng, terms).items():
        for rows in trees:
            yield family, [[a, b, terms.precision.stored(h), size] for a, b, h, size in rows]


def _families(rng: RandomData, terms: Terms) -> dict[str, list[Rows]]:
    scales = SCALES[terms.precision.name]
    nearly_equal = [1 + i * scales.nudge for i in range(6)]
    offset = [scales.far + 4 * height for height in _rising(rng, 6)]
    tiny = [scales.tiny_power_of_2 * height for height in _rising(rng, 6)]
    huge = [scales.huge_power_of_2 * height for height in _rising(rng, 6)]
    return {
        "smallest": [_tree(rng, _rising(rng, count)) for count in (1, 2, 3)],
        "plain": [_tree(rng, _rising(rng, count)) for count in (5, 8, 11)],
        "ties": [
            _tree(rng, [1, 1, 1], "balanced"),
            _tree(rng, [1, 1, 1, 1], "chain"),
            _tree(rng, [1, 2, 2, 2, 3, 3, 4], "balanced"),
            _tree(rng, [1, 1, 2, 3, 3, 3, 3, 4, 5, 5]),
        ],
        "near ties": [_tree(rng, nearly_equal)],
        "duplicates": [_tree(rng, [0, 0]), _tree(rng, [0, 0, 0, 0, *_rising(rng, 3)])],
        "large offsets": [_tree(rng, offset)],
        "tiny units": [_tree(rng, tiny)],
        "huge units": [_tree(rng, huge)],
        "chains": [_tree(rng, _rising(rng, 8), "chain")],
        "balanced": [_tree(rng, _rising(rng, 7), "balanced")],
        "swapped halves": [_with_swaps(_tree(rng, _rising(rng, 8)))],
        "inversions": [
            _tree(rng, [2, 1, 3, 4], "chain"),
            _tree(rng, [1, 2, 4, 3], "chain"),
            _tree(rng, [2, 3, 1, 4, 5, 8, 7, 6, 9, 10]),
        ],
        "many points": [_tree(rng, _rising(rng, 69))],
    }


def counts_for(merges: Rows) -> list[int]:
    """The numbers of clusters into which a small tree is cut."""
    n = len(merges) + 1
    if len(merges) <= MOST_MERGES_FOR_EVERY_CUT:
        return list(range(1, n + 1))
    return [1, 2, 5, n // 2, n - 3, n]


def large_cuts(rng: RandomData) -> Iterator[LargeCut]:
    """The chains are too deep for recursion, both below the cut and above it."""
    for n in LARGE_SIZES:
        merges = _tree(rng, _rising(rng, n - 1))
        yield LargeCut("many rows", f"a random tree of {n:,} points", merges, k=7)
        yield LargeCut("many clusters", f"a random tree of {n:,} points", merges, k=n * 9 // 10)
    for n in LARGE_SIZES:
        merges = _tree(rng, _rising(rng, n - 1), "chain")
        about = f"a tree that takes in {n:,} points one at a time"
        yield LargeCut("long chain", about, merges, k=3)
        yield LargeCut("long chain", about, merges, k=n - 3)


def _rising(rng: RandomData, count: int) -> list[float]:
    """Heights that rise by uneven steps. They are eighths, which every precision holds exactly."""
    steps = [1 + rng.below(12) for _ in range(count)]
    return [eighths / 8 for eighths in accumulate(steps)]


def _tree(rng: RandomData, heights: Sequence[float], shape: Shape = "random") -> Rows:
    """A tree whose merges have these heights, in this order.

    A merge that is lower than an earlier one takes in the newest cluster. Real trees are like that,
    since two older clusters that were so close would have been merged already.
    """
    n = len(heights) + 1
    sizes = [1] * n  # by node
    waiting = rng.sample(n, n)  # the nodes that are not yet merged, with the newest last
    rows: Rows = []
    highest = 0.0
    for new, height in enumerate(heights, start=n):
        if shape == "chain" or height < highest:
            halves = [waiting.pop(), waiting.pop()]
        elif shape == "balanced":
            halves = [waiting.pop(0), waiting.pop(0)]
        else:
            halves = [waiting.pop(rng.below(len(waiting))) for _ in range(2)]
        highest = max(highest, height)
        a, b = sorted(halves)
        sizes.append(sizes[a] + sizes[b])
        waiting.append(new)
        rows.append([a, b, float(height), sizes[new]])
    return rows


def _with_swaps(rows: Rows) -> Rows:
    """The same tree, with the two nodes of every second row the other way round."""
    swapped = []
    for i, (a, b, height, size) in enumerate(rows):
        halves = [b, a] if i % 2 == 1 else [a, b]
        swapped.append([*halves, height, size])
    return swapped
