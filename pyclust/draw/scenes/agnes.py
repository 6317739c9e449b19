"""AGNES: each merge, with its two clusters outlined, beside the tree as it grows upwards."""

from collections.abc import Iterator
from statistics import fmean
from typing import Any

from ...core.display import number
from ..projection import XY
from ..shapes import WAITING, Line, Scene
from ..stage import Stage
from . import labels_alone
from .dendrogram import ALONE, Dendrogram


def scenes(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    last, count = steps[-1].labels, len(steps)
    if (max(steps[0].labels), max(last)) != (len(last) - 2, len(last) - 1 - count):
        yield from labels_alone(steps, stage)  # merges are missing, so there is no tree
        return
    halves = [sorted(step[:2], key=len, reverse=True) for step in steps]
    splits = [(a, b, step.height) for (a, b), step in zip(halves, steps)][::-1]
    tree, alone = Dendrogram(stage, last, splits), list(range(len(last)))
    caption, side = "Each point starts as a cluster of its own.", tree.side(alone, range(0))
    yield Scene("start", caption, stage.dots([WAITING] * len(last)), ALONE, side)
    early = [i for i, _ in stage.sampled(steps, 2)][:-1]  # and as many that are late
    late = [count - 1 - i for i in early]
    shown = range(count) if count + 2 <= stage.most else {*early, *late}
    for i in sorted(shown):
        step, (a, b), place = steps[i], halves[i], count - 1 - i
        caption = (
            f"The closest two clusters by {step.linkage} linkage are {stage.name(a)} and "
            f"{stage.name(b)}. They merge at height {number(step.height)}: the bold link in the "
            f"tree. Clusters left: {max(step.labels) + 1:,}."
        )
        tie = Line((_middle(stage, a), _middle(stage, b)), width=2.5)
        shapes = [tree.outline(a), tree.outline(b), tie, *stage.dots(tree.looks(step.labels))]
        side = tree.side(step.labels, range(place, count), [tree.link(place)])
        yield Scene(f"round {i + 1}: merge", caption, shapes, ALONE, side)
    caption = "One cluster is left. Cutting the tree at any height gives a clustering."
    if max(last):
        caption = f"The merging stops here, with {max(last) + 1:,} clusters."
    side = tree.side(last, range(count))
    yield Scene("result", caption, stage.dots(tree.looks(last)), ALONE, side)


def _middle(stage: Stage, rows: list[int]) -> XY:
    x, y = map(fmean, zip(*(stage.xy[row] for row in rows)))
    return x, y
