"""HDBSCAN: core distances, the spanning tree growing, the condensed tree, and the choice."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...core.display import number
from ..shapes import STRAY, WAITING, Line, Ring, Scene, Shape, look_of
from ..stage import Stage, steadied
from .condensed import icicles, numbered, numbers_of
from .dbscan import reach


def scenes(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    if not steps[0].spanning_tree:
        caption = "There are fewer points than min_points or min_cluster_size, so all are noise."
        yield Scene("result", caption, stage.clusters(steps[0].labels), [(STRAY, "noise")])
        return
    yield _cores(stage, steps[0])
    done, size = 0, f"at least {steps[0].min_cluster_size:,} points"
    whole = steps[-1].condensed_tree if steps[-1].stage == "selecting" else []  # or cut short
    numbers, labellings = numbers_of(whole), [step.labels for step in steps]
    steady = [numbered(x, whole, numbers) for x in labellings] if whole else steadied(labellings)
    for step, labels in zip(steps, steady):
        dots = stage.dots([look_of(j) if j >= 0 else WAITING for j in labels])
        edges, eps, key = step.spanning_tree, number(step.eps), [(WAITING, "in no cluster")]
        if step.stage == "spanning":
            caption = (
                f"eps rises to {eps}, and the spanning tree gains the black edges, shortest first: "
                f"it has {len(edges):,} of {len(labels) - 1:,}. A piece of {size} has a colour."
            )
            shapes = [*_lines(stage, edges[:done]), *_lines(stage, edges[done:], "#222222", 2)]
            yield Scene(f"spanning tree: eps = {eps}", caption, shapes + dots, key)
            done = len(edges)
        elif step.stage == "condensing":
            caption = (
                f"eps falls to {eps} (dashed). Longer edges are gone, and the red ones are cut "
                f"now. A cluster splits where that leaves two or more pieces of {size}. A smaller "
                "piece just falls away, and its cluster narrows."
            )
            shapes = _lines(stage, [edge for edge in edges if edge[2] < step.eps])
            shapes += _lines(stage, [edge for edge in edges if edge[2] == step.eps], "#e00000", 2.5)
            parents = {cluster.parent for cluster in step.condensed_tree}
            colors = {j: look_of(x).color for j, x in enumerate(numbers) if j not in parents}
            side = icicles(step.condensed_tree, colors, step.eps)
            yield Scene(f"condensed tree: eps = {eps}", caption, shapes + dots, key, side)
        else:
            yield _choice(stage, step)


def _cores(stage: Stage, step: Any) -> Scene:
    cores = step.core_distances
    ranked = sorted(stage.drawn, key=cores.__getitem__)
    rows = list(dict.fromkeys([ranked[0], ranked[len(ranked) // 2], ranked[-len(ranked) // 10]]))
    copies = " (a little more if all those are copies of it)"
    caption = (
        f"A point's core distance reaches its nearest {step.min_points:,}, itself included"
        f"{copies * (min(cores) > 0 and len(set(stage.rows)) < len(cores))}: "
        + ", ".join(f"{number(cores[row])} for {stage.name([row])}" for row in rows)
        + " (ringed). Two points are now taken to be at least as far apart as either's core "
        "distance."
    )
    shapes = [circle for row in rows for circle in reach(stage, step, row, cores[row])]
    shapes += [*stage.dots([WAITING] * len(cores)), *(Ring(stage.xy[row]) for row in rows)]
    return Scene("start: core distances", caption, shapes)


def _choice(stage: Stage, step: Any) -> Scene:
    tree = step.condensed_tree
    colors = {j: look_of(c.label).color for j, c in enumerate(tree) if c.label is not None}
    caption = (
        "A cluster's stability is its area in the tree (the numbers). One is chosen (coloured) if "
        "it is at least as stable as the best choice below it, and none above it is chosen."
    )
    caption += f" Splits at min_eps = {number(step.eps)} or less may be undone." * (step.eps > 0)
    caption += " The root does not compete unless allow_single is set." * (0 not in colors)
    caption += f" Clusters: {len(colors):,}. Noise points: {step.labels.count(-1):,}."
    side = icicles(tree, colors)
    return Scene("result", caption, stage.clusters(step.labels), [(STRAY, "noise")], side)


def _lines(
    stage: Stage, edges: Sequence[Any], color: str = "#aaaaaa", width: float = 1
) -> list[Shape]:
    return [Line((stage.xy[a], stage.xy[b]), color, width) for a, b, _ in edges]
