"""Constrained k-means: the frames of k-means, with the links and the points that they hold back."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ...core.display import number
from ..shapes import WAITING, Line, Look, Ring, Scene, Shape, Side, Words, box, look_of
from ..stage import Stage
from ..svg import INK
from .charts import bars
from .kmeans import spokes, trails

MOST_LINES = 200  # of each kind
RED, BAR = "#d00000", box((-1.6, -0.25), (1.6, 0.25))


def scenes(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    first, links, key = steps[0], list[Shape](), []
    for name, pairs, color in ("must", first.must_link, INK), ("cannot", first.cannot_link, RED):
        ends = [(stage.xy[a], stage.xy[b]) for a, b in pairs[:MOST_LINES]]
        links += [Line(pair, color, 2, is_dashed=color == RED) for pair in ends]
        share = f" (the first {MOST_LINES} of {len(pairs):,})" * (len(pairs) > MOST_LINES)
        key += [(Look(color, BAR), f"{name} share a cluster{share}")] * bool(pairs)
    caption = "The numbered rings are the centres. No point has a cluster yet."
    if first.size_limits:
        caption += " A cluster must have from {:,} to {:,} points.".format(*first.size_limits)
    shapes = [*links, *stage.dots([WAITING] * len(stage.rows)), *stage.centers(first.before)]
    yield Scene("start", caption, shapes, key, _sizes(first, []))
    trail, last = list[Shape](), first.before
    for i, step in stage.sampled(steps, scenes_each=2):
        dots, side = stage.clusters(step.labels), _sizes(step, step.labels)
        held = [row for row, j in enumerate(step.nearest) if j != step.labels[row]]
        caption = "Each point can join its nearest centre, and every constraint is kept."
        if held:
            who = stage.name(held) if len(held) <= 6 else f"{len(held):,} points"
            caption = (
                f"The points join centres in a way that keeps every constraint. That holds {who} "
                "(ringed) back from the nearest centre, to which a grey arrow leads."
            )
        shapes = [*spokes(stage, step.labels, step.before), *links, *dots]
        shapes += [*_held_back(stage, step, held), *stage.centers(step.before)]
        yield Scene(f"round {i + 1}: assign", caption, shapes, key, side)
        trail, last = trail + trails(stage, [last, step.centers]), step.centers
        caption = "Each centre moves to the mean of its points, and leaves a trail."
        if i and step.labels == steps[i - 1].labels:
            caption = "The clusters are the same, so the means are too, and the loop ends."
        caption += f" The SSE is {number(step.sse)}."
        shapes = [*links, *dots, *trail, *stage.centers(last)]
        yield Scene(f"round {i + 1}: update", caption, shapes, key, side)


def _held_back(stage: Stage, step: Any, rows: list[int]) -> Iterator[Shape]:
    """A ring round each of the rows, and an arrow most of the way to its nearest centre."""
    shown = [row for row in rows if row in stage.drawn]
    for row in shown[:: len(shown) // MOST_LINES + 1] if stage.are_points else ():
        (x, y), (a, b) = stage.xy[row], stage.at(step.before[step.nearest[row]])
        yield Line(((x, y), (x + 0.8 * (a - x), y + 0.8 * (b - y))), "#888888", 1, is_arrow=True)
    yield from (Ring(stage.xy[row]) for row in shown)


def _sizes(step: Any, labels: list[int]) -> Side | None:
    """The size of each cluster between the limits, if there are any."""
    if not step.size_limits:
        return None
    k = len(step.centers)
    shapes = bars(Counter(labels), [look_of(j).color for j in range(k)], solid=())
    for name, size, down in zip(("least", "most"), step.size_limits, (9, -7)):
        shapes.append(Line(((-0.5, size), (k - 0.5, size)), is_dashed=True))
        shapes.append(Words((-0.5, size), name, shift=(0, down)))
    return Side("cluster", "points", shapes)
