"""k-means: the start, and then for each round a frame that assigns and a frame that updates."""

from collections.abc import Iterator, Sequence
from operator import ne
from typing import Any

from ...core.checks import Point
from ...core.display import number
from ..shapes import WAITING, Line, Ring, Scene, Shape, look_of
from ..stage import Stage

MOST_SPOKES = 400


def scenes(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    shapes = [*stage.dots([WAITING] * len(stage.rows)), *stage.centers(steps[0].before)]
    yield Scene("start", "The numbered rings are the centres. No point has a cluster yet.", shapes)
    history = [steps[0].before, *(step.centers for step in steps)]
    for i, step in stage.sampled(steps, scenes_each=2):
        dots, earlier = stage.clusters(step.labels), steps[i - 1].labels if i else step.labels
        changed = sum(map(ne, step.labels, earlier))
        rings = [Ring(stage.xy[row]) for row in stage.drawn if step.labels[row] != earlier[row]]
        news = f" {changed:,} changed cluster (ringed)." if changed else " None changes cluster."
        caption = "Each point joins its nearest centre." + news * (i > 0)
        shapes = [*spokes(stage, step.labels, step.before), *dots, *rings]
        yield Scene(f"round {i + 1}: assign", caption, shapes + stage.centers(step.before))
        caption = "Each centre moves to the mean of its points, and leaves a trail."
        if i and not changed:
            caption = "The clusters are the same, so the means are too, and the loop ends."
        shapes = [*dots, *trails(stage, history[: i + 2]), *stage.centers(step.centers)]
        yield Scene(f"round {i + 1}: update", f"{caption} The SSE is {number(step.sse)}.", shapes)


def spokes(stage: Stage, labels: Sequence[int], centers: Sequence[Point]) -> list[Shape]:
    """A thin line from each point to its centre."""
    if len(labels) > MOST_SPOKES or not stage.are_points:
        return []
    places = list(map(stage.at, centers))
    return [Line((xy, places[j]), look_of(j).color, 0.5) for xy, j in zip(stage.xy, labels)]


def trails(stage: Stage, history: Sequence[Sequence[Point]]) -> list[Shape]:
    """The way that each centre has come, given the centres at each time."""
    paths = (tuple(map(stage.at, places)) for places in zip(*history) if stage.are_points)
    return [Line(path, look_of(j).color, 2.5) for j, path in enumerate(paths)]
