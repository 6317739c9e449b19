"""Fuzzy c-means: in each round a frame that shades the points, and one that moves the centres."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import dist
from typing import Any

from ...core.display import number
from ..shapes import WAITING, Look, Scene, Shape, look_of
from ..stage import Stage
from .charts import curve
from .kmeans import trails


def scenes(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    objectives, key = [step.objective for step in steps], shades("membership")
    shapes = [*stage.dots([WAITING] * len(stage.rows)), *stage.centers(steps[0].before)]
    caption = "The numbered rings are the centres. No point has its memberships yet."
    yield Scene("start", caption, shapes, side=curve("objective", objectives, 0))
    trail, last = list[Shape](), steps[0].before
    for i, step in stage.sampled(steps[:-1], scenes_each=2):  # the last round moves no centre
        dots = shaded(stage, step.memberships, len(step.centers))
        caption = (
            "Each point is shared among the clusters: the nearer a centre, the larger its share. "
            "A point takes the colour of its largest share, and is paler the smaller that is."
        )
        shapes, side = [*dots, *stage.centers(step.before)], curve("objective", objectives, i)
        yield Scene(f"round {i + 1}: memberships", caption, shapes, key, side)
        trail, last = trail + trails(stage, [last, step.centers]), step.centers
        caption = (
            "Each centre moves to a mean of all the points, in which those with a high membership "
            f"count most. The longest move is {number(max(map(dist, step.before, last)))}, and "
            f"the objective is now {number(step.objective)}."
        )
        shapes, side = [*dots, *trail, *stage.centers(last)], curve("objective", objectives, i + 1)
        yield Scene(f"round {i + 1}: centres", caption, shapes, key, side)
    step, side = steps[-1], curve("objective", objectives, len(steps))
    shapes = [*shaded(stage, step.memberships, len(last)), *trail, *stage.centers(step.before)]
    caption = "The last centres, and their memberships. Any pale points lie between clusters."
    caption += f" The objective is {number(step.objective)}."
    yield Scene("result", caption, shapes, key, side)


def shaded(stage: Stage, shares: Sequence[Sequence[float]], k: int) -> list[Shape]:
    """Each point in the look of its largest share. A share past the first k is that of noise."""
    looks = [WAITING] * len(shares)
    for row in stage.drawn:
        j = shares[row].index(largest := max(shares[row]))
        looks[row] = faded(look_of(j if j < k else -1), round(largest, 1))
    return stage.dots(looks)


def shades(name: str) -> list[tuple[Look, str]]:
    """The key to those looks."""
    return [(faded(look_of(0), share), f"{name} {share:g}") for share in (1, 0.7, 0.4)]


@cache
def faded(look: Look, share: float) -> Look:
    """The look mixed with white, but never so much that it vanishes."""
    strength = 0.2 + 0.8 * share * share
    channels = (round(255 - strength * (255 - x)) for x in bytes.fromhex(look.color[1:]))
    return look._replace(color=f"#{bytes(channels).hex()}")
