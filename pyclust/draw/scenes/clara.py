"""CLARA: each sample and its medoids, and whether they beat the best so far on all the points."""

from collections.abc import Iterator
from typing import Any

from ...core.display import number
from ..shapes import WAITING, Dot, Line, Look, Ring, Scene, Shape, Side
from ..stage import MOST_DOTS, Stage, steadied
from ..svg import INK
from .kmedoids import gathered

SAMPLED, TRIED = Look(INK, size=0.9), Look(INK, size=1.4, is_hollow=True)
RINGED = (TRIED, "this sample's medoids")
BEST = (Look(INK, size=1.5), "large: the best medoids so far")


def scenes(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    grey, shown = stage.dots([WAITING] * len(stage.rows)), stage.sampled(steps, scenes_each=3)
    caption = "CLARA runs PAM on samples, and judges each sample's medoids on all the points."
    yield Scene("start", caption, grey, (), _side([]))
    labellings = steadied(step.labels for _, step in reversed(shown))[::-1]
    for (i, step), labels in zip(shown, labellings):
        rings = [Ring(stage.xy[row]) for row in step.sample_medoids]
        thinned = step.sample[:: len(step.sample) // MOST_DOTS + 1]
        shapes = [*grey, *(Dot(stage.xy[row], SAMPLED) for row in thinned), *rings]
        caption = f"The sample has {len(step.sample):,} of the {len(labels):,} points"
        caption += ", with the best medoids so far among them" * (i > 0)
        caption += ". PAM finds medoids for these alone."
        key = [(SAMPLED, "in the sample"), (WAITING, "left out"), RINGED]
        yield Scene(f"round {i + 1}: sample", caption, shapes, key, _side(steps[:i]))
        caption = f"On all the points, this sample's medoids cost {number(step.sample_cost)}. "
        if not i:
            caption += "They are the first, and so the best so far."
        elif step.improved:
            caption += f"That beats {number(steps[i - 1].cost)}, so they become the best."
        else:
            caption += f"That does not beat {number(step.cost)}, so the best stay as they are."
        shapes = gathered(stage, labels, step.medoids)
        side = _side(steps[: i + 1])
        yield Scene(f"round {i + 1}: judge", caption, [*shapes, *rings], [BEST, RINGED], side)
    caption = f"Each point joins the nearest of the best medoids. The cost is {number(step.cost)}."
    yield Scene("result", caption, shapes, [BEST], side)


def _side(steps: list[Any]) -> Side:
    """A dot for the cost of each sample's medoids, and a line for the best so far."""
    tried: list[Shape] = [Dot((i, step.sample_cost), TRIED) for i, step in enumerate(steps, 1)]
    best = [Line(tuple((i, step.cost) for i, step in enumerate(steps, 1)))] if steps else []
    return Side("sample", "cost on all the points (line: the best)", [*best, *tried])
