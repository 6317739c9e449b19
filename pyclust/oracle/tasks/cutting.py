"""The tasks cut_tree and cut_at_height: f(merges, k) and f(merges, height) give labels.

`merges` is SciPy's rows, and cuts.py says which answers are legal. Some libraries refuse a tree
that has an inversion, so for such a tree an exception is right too.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise

from ..cuts import Cut, cut_for_count, cut_for_height, is_settled, only_labels, verify_cut
from ..families import RandomData
from ..terms import Terms
from ..trees import Merge, read_merges
from .cut_cases import Rows, counts_for, large_cuts, small_trees
from .task import QUADRATIC, Inputs, Large, Task, Unique


def _inputs_by_count(rng: RandomData, terms: Terms) -> Inputs:
    for family, merges in small_trees(rng, terms):
        for k in counts_for(merges):
            yield family, [merges, k]


def _inputs_by_height(rng: RandomData, terms: Terms) -> Inputs:
    """Each tree is cut between its merges. The family "boundaries" has the cuts on a merge."""
    for family, merges in small_trees(rng, terms):
        heights = _heights_by_count(merges)
        for height in sorted({heights[k] for k in counts_for(merges)} - _heights_of(merges)):
            yield family, [merges, height]
        if family in ("smallest", "ties", "duplicates"):
            for height in sorted(_heights_of(merges) | {0.0}):
                yield "boundaries", [merges, height]


def _heights_of(merges: Rows) -> set[float]:
    return {height for _, _, height, _ in merges}


def _heights_by_count(merges: Rows) -> dict[int, float]:
    """For each k, a height halfway between the merges that leave k clusters and k - 1 of them."""
    heights = sorted(height for _, _, height, _ in merges)
    above_all = 2 * heights[-1] if heights[-1] > 0 else 1.0
    highest_first = [above_all, *reversed(heights), 0.0]
    return {k: (high + low) / 2 for k, (high, low) in enumerate(pairwise(highest_first), start=1)}


def _large_by_count(rng: RandomData, terms: Terms) -> Iterator[Large]:
    for family, about, merges, k in large_cuts(rng):
        yield Large(family, f"{about}, cut into {k:,} clusters", [merges, k])


def _large_by_height(rng: RandomData, terms: Terms) -> Iterator[Large]:
    for family, about, merges, k in large_cuts(rng):
        height = _heights_by_count(merges)[k]
        yield Large(
            family, f"{about}, cut at a height that leaves {k:,} clusters", [merges, height]
        )


def _has_inversion(merges: list[Merge]) -> bool:
    return any(later.height < earlier.height for earlier, later in pairwise(merges))


def _cutting_task(
    parameter: str,
    cut_for: Callable[..., Cut],
    inputs: Callable[[RandomData, Terms], Inputs],
    large: Callable[[RandomData, Terms], Iterator[Large]],
) -> Task:
    """The two tasks differ only in their cases, and in how their second argument gives the cut."""

    def read(rows: Rows, where: float) -> tuple[list[Merge], Cut]:
        merges = read_merges(rows, len(rows) + 1)
        return merges, cut_for(merges, where)

    def is_well_defined(terms: Terms, rows: Rows, where: float) -> bool:
        _, cut = read(rows, where)
        return is_settled(cut)

    def judge(answer: object, terms: Terms, rows: Rows, where: float) -> None:
        merges, cut = read(rows, where)
        is_fair_refusal = isinstance(answer, BaseException) and _has_inversion(merges)
        if is_settled(cut) and not is_fair_refusal:
            verify_cut(answer, merges, cut)

    def unique(terms: Terms, rows: Rows, where: float) -> Unique | None:
        merges, cut = read(rows, where)
        labels = only_labels(merges, cut)
        if labels is None or _has_inversion(merges):
            return None
        return Unique(labels)

    return Task(
        parameters=("merges", parameter),
        inputs=inputs,
        large=large,
        is_well_defined=is_well_defined,
        judge=judge,
        unique=unique,
        medium_rows=QUADRATIC,  # plain code reads every label at every merge
    )


CUT_TREE = _cutting_task("k", cut_for_count, _inputs_by_count, _large_by_count)
CUT_AT_HEIGHT = _cutting_task("height", cut_for_height, _inputs_by_height, _large_by_height)
