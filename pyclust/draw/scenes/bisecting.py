"""Bisecting k-means: for each split, a frame that chooses a cluster and a frame that divides it."""

from collections.abc import Iterator
from typing import Any

from ...core.display import number
from ..shapes import Line, Ring, Scene, Shape, Side, look_of
from ..stage import Stage, steadied
from .charts import bars
from .fuzzy import faded


def scenes(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    splits = [i + 1 for i, _ in stage.sampled(steps[1:], scenes_each=2)]
    # Going backwards, each cluster has the same number in every frame as it has in the result.
    needed = sorted({0, *splits, *(i - 1 for i in splits)}, reverse=True)
    steady = dict(zip(needed, steadied(steps[i].labels for i in needed)))
    numbers = {i: dict(zip(steps[i].labels, steady[i])) for i in needed}
    colors = [look_of(j).color for j in range(len(steps[-1].centers))]

    def scene(i: int, title: str, caption: str, marked: list[int], lines: list[Shape]) -> Scene:
        """The clusters of step i, with all but the marked ones pale."""
        step, own = steps[i], numbers[i]
        looks = {j: faded(look_of(own[j]), 1 if j in marked else 0.3) for j in own}
        shapes = [*stage.dots([looks[j] for j in step.labels]), *lines]
        for j in own if stage.are_points else ():
            shapes.append(Ring(stage.at(step.centers[j]), looks[j].color, str(own[j])))
        heights = bars({own[j]: step.errors[j] for j in own}, colors, [own[j] for j in marked])
        return Scene(title, caption, shapes, side=Side("cluster", "SSE", heights))

    caption = "All the points are in one cluster. " * (not steps[0].halves)
    caption += f"The sum of squared distances to the centre, the SSE, is {number(steps[0].sse)}."
    yield scene(0, "start", caption, list(numbers[0]), [])
    for i in splits:
        before, step = steps[i - 1], steps[i]
        old, (a, b) = before.labels[step.labels.index(step.halves[0])], step.halves
        caption = f"Cluster {numbers[i - 1][old]} has the largest SSE, {number(before.errors[old])}"
        if len(before.centers) > 1:
            yield scene(i - 1, f"split {i}: choose", f"{caption}, so it is next.", [old], [])
        caption = (
            f"k-means with two centres divides cluster {numbers[i - 1][old]} into {numbers[i][a]} "
            f"and {numbers[i][b]}, and no other point moves. The total SSE falls from "
            f"{number(before.sse)} to {number(step.sse)}."
        )
        way = step.centers[a], before.centers[old], step.centers[b]
        lines: list[Shape] = [Line(tuple(map(stage.at, way)))] if stage.are_points else []
        yield scene(i, f"split {i}: divide", caption, step.halves, lines)
    last = len(steps) - 1
    caption = f"k is {len(colors):,}, so the splitting ends. The SSE is {number(steps[last].sse)}."
    yield scene(last, "result", caption, list(numbers[last]), [])
