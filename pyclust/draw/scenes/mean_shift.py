"""Mean shift: a climber starts on each point, and leaves a trail as it goes up to a mode."""

from collections import Counter
from collections.abc import Iterator
from math import dist
from typing import Any

from ...core.display import number
from ..projection import XY
from ..shapes import WAITING, Dot, Line, Look, Scene, Shape, look_of
from ..stage import Stage
from ..svg import INK

MOST_CLIMBERS, MOST_ROUNDS, MOST_WINDOWS = 200, 40, 3
CLIMBER, FOLLOWED = Look(INK, size=0.55), Look("#d00000", size=0.9)
MOVES = {
    "flat": "Each climber moves to the mean of the points in its window.",
    "gaussian": "Each climber moves to a mean of all the points, in which the nearest count most.",
}
WIDTHS = {"flat": "radius", "gaussian": "standard deviation"}
ENDS = {"flat": "its nearest mode", "gaussian": "the mode that its climber reached"}


def scenes(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    first, last, followed = steps[0], steps[-1], _followed(steps)
    rows = stage.drawn[:: -(-len(stage.drawn) // MOST_CLIMBERS)]
    rows, followed = (rows, followed) if stage.are_points else (range(0), [])
    dots, some = stage.dots([WAITING] * len(stage.rows)), len(rows) < len(stage.rows)
    key = [(WAITING, "point"), (CLIMBER, "some of the climbers" if some else "climber")]
    key.append((FOLLOWED, "climber with its window" if stage.is_to_scale else "climber to watch"))
    places, trails = {row: stage.at(first.positions[row]) for row in rows}, list[Shape]()
    for i, step in stage.sampled(steps, scenes_each=max(1, stage.most // MOST_ROUNDS)):
        old, places = places, {row: stage.at(step.positions[row]) for row in rows}
        legs = dict.fromkeys((old[row], places[row]) for row in rows if old[row] != places[row])
        trails += [Line(leg, "#777777", 0.6) for leg in legs]
        climbers = [Dot(xy, CLIMBER) for xy in dict.fromkeys(places.values())]
        shapes = [*dots, *trails, *climbers]
        for row in followed:
            start, end = (stage.at(s.positions[row]) for s in (steps[max(i - 1, 0)], step))
            shapes += _window(stage, start, step.bandwidth, FOLLOWED.color)
            shapes += [Line((start, end), FOLLOWED.color, 2, is_arrow=True), Dot(start, FOLLOWED)]
        caption = f"{MOVES[step.kernel]} The longest shift is {number(step.longest_shift)}."
        if not step.longest_shift:
            caption = f"A climber starts on each point. The bandwidth, {number(step.bandwidth)}, "
            caption += f"is the {WIDTHS[step.kernel]} of the window through which it looks."
        yield Scene(f"round {i}" if step.longest_shift else "start", caption, shapes, key)
    modes = last.centers[:MOST_CLIMBERS] if stage.are_points else []
    for j, mode in enumerate(modes):
        trails += _window(stage, stage.at(mode), last.bandwidth, look_of(j).color)
    shapes = [*trails, *stage.clusters(last.labels), *climbers, *stage.centers(modes)]
    caption = (
        "The climbers' last places are the modes, but one within a bandwidth of a denser one is "
        f"merged into it. That leaves {len(last.centers):,}. Each point joins {ENDS[last.kernel]}."
    )
    yield Scene("result", caption, shapes, key[1:2])


def _followed(steps: list[Any]) -> list[int]:
    """In each of the largest clusters, the row whose climber goes farthest."""
    labels, ways = steps[-1].labels, list(map(dist, steps[0].positions, steps[-1].positions))
    farthest = {labels[row]: row for row in sorted(range(len(ways)), key=ways.__getitem__)}
    return [farthest[j] for j, _ in Counter(labels).most_common(MOST_WINDOWS)]


def _window(stage: Stage, center: XY, bandwidth: float, color: str) -> list[Shape]:
    """A circle, unless it is so large that the points would shrink to a speck within it."""
    is_too_large = all(10 * dist(stage.xy[row], center) < bandwidth for row in stage.drawn)
    return [] if is_too_large else stage.circle(center, bandwidth, color)
