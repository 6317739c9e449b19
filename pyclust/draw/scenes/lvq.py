"""LVQ: a frame for each pull or push, among points that are coloured by their known classes."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import Any

from ...core.checks import Point
from ...core.display import number
from ..shapes import WAITING, Line, Ring, Scene, Shape, Side, look_of
from ..stage import Stage
from ..svg import INK
from .charts import bars


def scenes(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    first, last, shown = steps[0], steps[-1], stage.sampled(steps)
    looks = {name: look_of(j) for j, name in enumerate(dict.fromkeys(first.classes))}
    dots = stage.dots([looks[name] for name in first.classes])
    key = [(look, f"class {str(name)[:30]}") for name, look in looks.items()][:12]
    colors = [looks[name].color for name in first.prototype_classes]

    def rings(prototypes: Sequence[Point]) -> list[Shape]:
        numbered = enumerate(prototypes if stage.are_points else ())
        return [Ring(stage.at(point), colors[j], str(j)) for j, point in numbered]

    side = Side("prototype", "distance to the ringed point", [])
    caption = "The colours are the known classes. Each numbered prototype has a class too."
    yield Scene("start", caption, [*dots, *rings(_before(first))], key, side)
    for i, step in shown:
        shapes = [*dots, *_marks(stage, step), *rings(_before(step))]
        heights = bars(dict(enumerate(step.distances)), colors, [step.winner])
        title = f"update {i + 1:,}: {'pull' if step.attracted else 'push'}"
        yield Scene(title, _caption(stage, step), shapes, key, side._replace(shapes=heights))
    history = [_before(first), *(step.prototypes for _, step in shown)]
    paths = (tuple(map(stage.at, places)) for places in zip(*history) if stage.are_points)
    shapes = [*dots, *(Line(path, color, 2) for path, color in zip(paths, colors))]
    caption = "The prototypes after the last update, and the ways by which they came."
    yield Scene("trails", caption, shapes + rings(last.prototypes), key, side)
    caption = "Each point joins its nearest prototype. The colours now show clusters, not classes."
    shapes = [*stage.clusters(last.labels), *stage.centers(last.prototypes)]
    yield Scene("result", caption, shapes, side=side)


def _before(step: Any) -> list[Point]:
    return [step.before if j == step.winner else p for j, p in enumerate(step.prototypes)]


def _marks(stage: Stage, step: Any) -> list[Shape]:
    """A ring round the point, and an arrow from the winner: to the point, or as far from it."""
    point = x, y = stage.xy[step.row]
    if not stage.are_points:
        return [Ring(point)]
    winner = a, b = stage.at(step.before)
    arrow = Line((winner, point if step.attracted else (2 * a - x, 2 * b - y)), INK, is_arrow=True)
    return [Line((point, winner), WAITING.color, is_dashed=True), arrow, Ring(point)]


def _caption(stage: Stage, step: Any) -> str:
    gap, move = step.distances[step.winner], dist(step.before, step.prototypes[step.winner])
    found = f"The nearest prototype to {stage.name([step.row])} (ringed) is {step.winner}"
    if not gap:
        return f"{found}. It lies on the point, and so stays there."
    classes, way = ("agree", "pulled closer") if step.attracted else ("differ", "pushed away")
    return (
        f"{found}, at {number(gap)}. Their classes {classes}, so the prototype is {way}, by "
        f"{number(round(100 * move / gap, 2))}% of the arrow's length."
    )
