"""DIANA: the widest cluster, its splinter group leaving, and the tree as it grows downwards."""

from collections.abc import Iterator
from typing import Any

from ...core.display import number
from ...core.labels import groups
from ..shapes import Line, Look, Ring, Scene, Shape, Side
from ..stage import Stage
from . import labels_alone
from .dendrogram import ALONE, BRANCH, FINEST, Dendrogram

MOST_MOVES = 4  # that get a frame each, in one split


def scenes(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    if (max(steps[0].labels), max(steps[-1].labels)) != (1, len(steps)):
        yield from labels_alone(steps, stage)  # splits are missing, so there is no tree
        return
    states = [[0] * len(stage.rows), *(step.labels for step in steps)]
    tree = Dendrogram(stage, states[0], [(*_halves(step), step.height) for step in steps])
    dots, key = stage.clusters(states[0]), ALONE * (min(map(len, groups(states[-1]))) == 1)
    yield Scene("start", "All the points start in one cluster.", dots, (), _side(tree, states, 0))
    for i, step in stage.sampled(steps, scenes_each=MOST_MOVES + 3 if steps[0].poles else 2):
        (a, b, _), title = tree.splits[i], f"round {i + 1}: "
        if step.poles and len(a + b) > 2:
            for name, caption, shapes in _moves(step, tree, sorted(a + b), tree.looks(states[i])):
                yield Scene(title + name, caption, shapes, key, _side(tree, states, i))
        caption = f"{_why(step, len(a), len(b))} into {stage.name(a)} and {stage.name(b)}"
        shapes = [tree.outline(a), tree.outline(b), *stage.dots(tree.looks(step.labels))]
        side = _side(tree, states, i + 1, i)
        yield Scene(title + "split", f"{caption}: the bold link in the tree.", shapes, key, side)
    caption = f"The splitting stops here, with {len(steps) + 1:,} clusters."
    if len(steps) + 1 == len(stage.rows):
        caption = "Every point is alone. Cutting the tree at any height gives a clustering."
    dots = stage.dots(tree.looks(states[-1]))
    yield Scene("result", caption, dots, key, _side(tree, states, len(steps)))


def _halves(step: Any) -> tuple[list[int], list[int]]:
    """Those who stay, or else the larger half; and the others."""
    swap = step.splinter[0] in step.left if step.splinter else len(step.left) < len(step.right)
    return (step.right, step.left) if swap else (step.left, step.right)


def _why(step: Any, stay: int, gone: int) -> str:
    """How the caption of a split begins."""
    if not step.poles or stay + gone == 2:
        return f"The widest cluster, of diameter {number(step.height)}, splits"
    if not step.splinter:
        return "Each point joins the nearer of those two, which splits the cluster"
    more = f"The group takes in {gone - MOST_MOVES:,} more. " * (gone > MOST_MOVES)
    end = "No other point would gain by leaving" if stay > 1 else "Only one point is left behind"
    return f"{more}{end}, so the cluster splits"


def _moves(
    step: Any, tree: Dendrogram, whole: list[int], looks: list[Look]
) -> Iterator[tuple[str, str, list[Shape]]]:
    """The title, caption and shapes of the frames that lead up to a split."""
    stage, outline = tree.stage, tree.outline(whole)
    first, second = (stage.name([row]) for row in step.poles)
    caption = f"The widest cluster is next. Its diameter, from {first} to {second}, is "
    diameter = Line(tuple(stage.xy[row] for row in step.poles), is_dashed=True)
    yield "choose", f"{caption}{number(step.height)}.", [outline, diameter, *stage.dots(looks)]
    for turn, (row, gain) in enumerate(zip(step.splinter[:MOST_MOVES], step.gains)):
        looks[row] = tree.look(sorted(step.splinter))
        caption = (
            f"The most to gain is {number(gain)}, for {stage.name([row])}: on average it is that "
            "much nearer to the splinter group than to those who stay. So it follows."
            if turn else f"On average, {stage.name([row])} is farthest from the others in its "
            f"cluster, at {number(gain)}. It starts a splinter group."
        )  # fmt: skip
        yield "splinter", caption, [outline, *stage.dots(looks), Ring(stage.xy[row])]


def _side(tree: Dendrogram, states: list[list[int]], made: int, marked: int | None = None) -> Side:
    """The tree after so many splits, with a stem down to each cluster that is still whole."""
    labels = states[made]
    nodes = (tree.node(rows) for rows in groups(labels) if len(rows) * FINEST > len(labels))
    stems = [Line((node, (node[0], 0)), BRANCH, 1) for node in nodes]
    return tree.side(labels, range(made), stems + ([] if marked is None else [tree.link(marked)]))
