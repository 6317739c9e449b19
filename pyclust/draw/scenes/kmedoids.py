"""k-medoids: each swap as an arrow, and then the clusters that follow, beside the falling cost."""

from collections.abc import Iterator, Sequence
from operator import ne
from typing import Any

from ...core.display import number
from ..shapes import Dot, Line, Look, Ring, Scene, Shape, Side, look_of
from ..stage import Stage
from ..svg import INK
from .kmeans import MOST_SPOKES

LARGE = 2.0  # the size of a medoid
KEY = [(Look(INK, size=1.5), "large: a medoid")]


def scenes(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    def side(i: int) -> Side:
        costs = tuple(enumerate(step.cost for step in steps[: i + 1]))
        return Side("swaps", "cost", [Line(costs), Dot(costs[-1], Look(INK))])

    def state(step: Any) -> list[Shape]:
        return gathered(stage, step.labels, step.medoids)

    caption = "Some points start as the medoids, and each point joins the nearest. The cost, "
    caption += f"the sum of those distances (times any weights), is {number(steps[0].cost)}."
    yield Scene("round 1: start", caption, state(steps[0]), KEY, side(0))
    for i, step in stage.sampled(steps[1:], scenes_each=3):
        old, title = steps[i], f"round {i + 2}: "
        for out, new in (pair for pair in zip(old.medoids, step.medoids) if ne(*pair)):
            fall = old.cost - step.cost
            caption = (
                f"The medoid at {stage.name([out])} gives way to {stage.name([new])}. That lowers "
                f"the cost by {number(fall)}, to {number(step.cost, fall)}."
            )
            shapes = [*state(old), Ring(stage.xy[new]), arrow(stage, out, new, INK, 2)]
            yield Scene(title + "swap", caption, shapes, KEY, side(i + 1))
        changed = sum(map(ne, step.labels, old.labels))
        rings = [Ring(stage.xy[row]) for row in stage.drawn if step.labels[row] != old.labels[row]]
        news = f"{changed:,} changed cluster (ringed)." if changed else "None changes cluster."
        caption = f"Each point joins its nearest medoid. {news}"
        yield Scene(title + "assign", caption, state(step) + rings, KEY, side(i + 1))
    why = "No swap lowers the cost" if steps[-1].converged else "The run is cut short here"
    caption = f"{why}, so these are the medoids. The cost is {number(steps[-1].cost)}."
    yield Scene("result", caption, state(steps[-1]), KEY, side(len(steps) - 1))


def arrow(stage: Stage, row: int, to: int, color: str, width: float) -> Line:
    """From one row towards another. It stops short, so that its head hides nothing."""
    (x, y), (to_x, to_y) = stage.xy[row], stage.xy[to]
    tip = x + 0.85 * (to_x - x), y + 0.85 * (to_y - y)
    return Line(((x, y), tip), color, width, is_arrow=True)


def gathered(stage: Stage, labels: Sequence[int], medoids: Sequence[int]) -> list[Shape]:
    """The points, each with a thin line to its medoid, which is drawn large."""
    places = {labels[row]: stage.xy[row] for row in medoids}
    few = zip(stage.xy, labels) if len(labels) <= MOST_SPOKES else ()
    spokes = [Line((xy, places[j]), look_of(j).color, 0.5) for xy, j in few]
    large = [Dot(xy, look_of(j)._replace(size=LARGE)) for j, xy in places.items()]
    return [*spokes, *stage.clusters(labels), *large]
