"""OPTICS: a frame for each visit of the walk, with the reachability plot growing beside it."""

from collections.abc import Iterator
from math import inf
from typing import Any

from ...core.display import number
from ..shapes import STRAY, WAITING, Line, Ring, Scene, Shape, Side, look_of
from ..stage import Stage
from .dbscan import reach

MOST_BARS = 320  # past this, a bar is the highest of several visits, and the path is left out
TITLES = "visit", "reachability (dashed: infinite)"


def scenes(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    n, labels, bars = len(stage.rows), steps[-1].labels, _bars(steps)
    looks, path = [WAITING] * n, list[Shape]()
    key = [(WAITING, "unvisited"), (look_of(0), "visited")]
    if is_cut := any(labels[step.row] for step in steps):
        key[1:] = [(look_of(0), "visited, in its cluster's colour"), (STRAY, "visited, and noise")]
    caption = (
        "The walk always goes to the unvisited point of least reachability: its distance from a "
        "visited point, or that one's core distance if it is greater."
    )
    yield Scene("start", caption, stage.dots(looks), key, Side(*TITLES, []))
    shown = dict(stage.sampled(steps))
    for i, step in enumerate(steps):
        looks[step.row], here = look_of(labels[step.row]), stage.xy[step.row]
        ways = [] if step.predecessor is None else [(stage.xy[step.predecessor], here)]
        if i in shown:
            circle = reach(stage, step, step.row, step.core_distance)
            shapes = [*circle, *path, *stage.dots(looks)]
            shapes += [*(Line(way, width=2, is_arrow=True) for way in ways), Ring(here)]
            plot: list[Shape] = [bar for j, bar in bars.items() if j <= i]
            side = Side(*TITLES, plot + ([Ring(bars[i].points[1])] if i in bars else []))
            yield Scene(f"visit {i + 1}", _news(stage, step, bool(circle)), shapes, key, side)
        path += [Line(way, "#999999", 0.8) for way in ways if n <= MOST_BARS]
    if len(steps) == n:
        caption = "Every point is visited. A valley of the plot is a dense region, and a peak is a "
        caption += "jump out of one." + " The colours are the clusters of the cut." * is_cut
        side = Side(*TITLES, list(bars.values()))
        yield Scene("result", caption, path + stage.dots(looks), key[1:], side)


def _bars(steps: list[Any]) -> dict[int, Line]:
    """The bar of each visit that has one."""
    heights, each = [step.reachability for step in steps], -(-len(steps) // MOST_BARS)
    top = 1.15 * max((height for height in heights if height < inf), default=0) or 1.0
    width, bars = max(1, min(14, 230 * each / len(steps))), {}
    for start in range(0, len(steps), each):
        i = max(range(len(steps))[start : start + each], key=heights.__getitem__)
        ends = (i + 1, 0), (i + 1, min(heights[i], top))
        color = look_of(steps[i].labels[steps[i].row]).color
        is_jump = heights[i] == inf
        bars[i] = Line(ends, color, 1.5 if is_jump else width, is_dashed=is_jump)
    return bars


def _news(stage: Stage, step: Any, has_circle: bool) -> str:
    name, circle = stage.name([step.row]), " (the circle)" * has_circle
    core = f"Its own core distance{circle} is {number(step.core_distance)}."
    if step.core_distance == inf:
        core = "It has too few neighbours to be core, so it reaches no other."
    if step.predecessor is None:
        return f"No point is within reach yet, so a walk starts at {name} (ringed). {core}"
    return (
        f"The easiest to reach is {name} (ringed), from {stage.name([step.predecessor])}, at "
        f"{number(step.reachability)}. That is its height in the plot. {core}"
    )
