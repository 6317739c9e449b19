"""Is this a legal cut of a tree?

A cut makes the merges below it, and leaves those above it unmade. Two points then share a label if
and only if the merges that were made have joined them. The labels may have any names.

>>> merges = [Merge(0, 1, Decimal(2)), Merge(2, 3, Decimal(5))]
>>> only_labels(merges, cut_for_count(merges, k=2))
[0, 0, 1]
>>> cut_for_height(merges, 5)
Cut(below={0}, tied={1}, counts={1, 2})

Some merges may lie exactly on the cut. Libraries differ there, and each of these ways is legal:

    cut at a height      All of them are made, as in R and in SciPy's fcluster. Or none of them is,
                         as in scikit-learn and in SciPy's cut_tree.
    cut into k clusters  Any of them are made, until k clusters are left. Or all of them are made,
                         which leaves fewer than k, as in SciPy's fcluster.

A merge may be lower than one before it, which is called an inversion. If the cut passes between
those two, then some libraries follow the order of the rows and others follow the heights. The
definition does not settle such a cut, so we never ask for it.
"""

from collections.abc import Hashable
from decimal import Decimal
from typing import Any, NamedTuple

from ..core.labels import as_labels, renumber
from .trees import Merge
from .verdict import Illegal, reading_answer, shown


class Cut(NamedTuple):
    """The merges that a cut must make and those that it may make, by their rows."""

    below: set[int]
    tied: set[int]  # those that lie exactly on the cut
    counts: set[int]  # the legal numbers of clusters


def cut_for_height(merges: list[Merge], height: Decimal | float) -> Cut:
    """The cut at a height. It makes all the merges that are exactly so high, or none of them."""
    level = Decimal(height)
    below = {i for i, merge in enumerate(merges) if merge.height < level}
    tied = {i for i, merge in enumerate(merges) if merge.height == level}
    n = len(merges) + 1
    most = n - len(below)  # each merge leaves one cluster fewer
    fewest = most - len(tied)
    return Cut(below, tied, {fewest, most})


def cut_for_count(merges: list[Merge], k: int) -> Cut:
    """The cut into k clusters, which leaves the k - 1 highest merges unmade."""
    if k == 1:
        return Cut(below=set(range(len(merges))), tied=set(), counts={1})
    highest_first = sorted((merge.height for merge in merges), reverse=True)
    lowest_unmade = highest_first[k - 2]
    below, tied, counts = cut_for_height(merges, lowest_unmade)
    if k == max(counts):  # the merges below that height are enough, so no tie has to be broken
        return Cut(below, set(), {k})
    return Cut(below, tied, {min(counts), k})


def is_settled(cut: Cut) -> bool:
    """Do the merges below the cut come first in the rows, and those on the cut next?"""
    not_above = cut.below | cut.tied
    return all(rows == set(range(len(rows))) for rows in (cut.below, not_above))


def verify_cut(answer: Any, merges: list[Merge], cut: Cut) -> None:
    """Raise Illegal unless the answer labels the clusters of the cut, which must be settled."""
    n = len(merges) + 1
    with reading_answer():
        labels = as_labels(answer, n)

    # The clusters that the merges have made so far: for each one's node, one point of it.
    point_of = {i: i for i in range(n)}
    for i, (a, b, height) in enumerate(merges):
        if a not in point_of or b not in point_of:
            continue  # one of its halves was not made
        x = point_of[a]
        y = point_of[b]
        is_made = labels[x] == labels[y]
        merge = f"merge {i}, at the height {shown(height)},"
        if i in cut.below and not is_made:
            raise Illegal(
                f"{merge} is below the cut, but its points {x} and {y} have different labels"
            )
        if is_made:
            if i not in cut.below and i not in cut.tied:
                raise Illegal(f"{merge} is above the cut, but it has joined points {x} and {y}")
            point_of[n + i] = x
            del point_of[a]
            del point_of[b]

    _verify_apart(sorted(point_of.values()), labels)
    if len(point_of) not in cut.counts:
        legal = " or ".join(map(str, sorted(cut.counts)))
        raise Illegal(f"there are {len(point_of)} clusters, but the cut leaves {legal}")


def _verify_apart(points: list[int], labels: list[Hashable]) -> None:
    """These points are in different branches of the tree, so no two may share a label."""
    first_with: dict[Hashable, int] = {}
    for point in points:
        first = first_with.setdefault(labels[point], point)
        if first != point:
            raise Illegal(
                f"points {first} and {point} share a label, but are in different branches"
            )


def only_labels(merges: list[Merge], cut: Cut) -> list[int] | None:
    """The labels, numbered as they first appear, or None if merges on the cut leave a choice."""
    if cut.tied:
        return None
    n = len(merges) + 1
    top_of = list(range(2 * n - 1))  # for each node, the highest node above it that is made
    for i in sorted(cut.below, reverse=True):
        a, b, _ = merges[i]
        top_of[a] = top_of[n + i]
        top_of[b] = top_of[n + i]
    return renumber(top_of[:n])
