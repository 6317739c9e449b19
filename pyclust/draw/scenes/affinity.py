"""Affinity propagation: each point's arrow to its favourite exemplar, as the messages settle."""

from collections.abc import Iterator
from itertools import groupby
from operator import ne
from typing import Any

from ...core.labels import NOISE
from ..shapes import WAITING, Dot, Line, Look, Scene, Shape, Side, look_of
from ..stage import Stage, steadied
from ..svg import INK
from .kmedoids import LARGE, arrow

MOST_ARROWS = 200
KEY = [(Look(INK, size=1.5), "large: an exemplar"), (WAITING, "its favourite is no exemplar")]


def scenes(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    counts = tuple(enumerate([0, *(len(step.exemplars) for step in steps)]))

    def side(count: int) -> Side:
        shapes: list[Shape] = [Line(counts[: count + 1]), Dot(counts[count], Look(INK))]
        return Side("round", "exemplars", shapes)

    caption = "Any point may become an exemplar. In each round the points tell each candidate how "
    caption += "well it suits them, and hear back how much support it has from the others."
    yield Scene("start", caption, stage.dots([WAITING] * len(stage.rows)), (), side(0))
    states = [(x.exemplars, x.choices, x.restarted, x.is_result) for x in steps]
    runs = [list(run) for _, run in groupby(range(len(steps)), states.__getitem__)]
    shown = [run for _, run in stage.sampled(runs, scenes_each=2)]  # rounds that look the same
    labellings = steadied(_followers(steps[run[0]]) for run in reversed(shown))[::-1]
    for run, labels in zip(shown, labellings):
        i, last = run[0], run[-1]
        title = f"round {i + 1}" + f" to round {last + 1}" * (last > i)
        caption = _caption(steps[last], steps[i - 1] if i else None, len(run))
        shapes = _arrows(stage, steps[i], labels)
        yield Scene("result" if steps[i].is_result else title, caption, shapes, KEY, side(last + 1))


def _caption(step: Any, before: Any, rounds: int) -> str:
    count = f"{len(step.exemplars):,} exemplar{'s' * (len(step.exemplars) != 1)}"
    if step.is_result:
        start = "" if step.converged else "The messages did not settle, so a good round is taken. "
        return (
            f"{start}Each exemplar gives way to the most central member of its cluster, and each "
            f"point joins the nearest. That gives {count}."
        )
    news = "Each arrow goes from a point to its favourite candidate."
    if before and step.restarted and not before.restarted:
        news = f"The messages did not settle, so they start again, with damping {step.damping}."
    elif before:
        changed = sum(map(ne, step.choices, before.choices))
        news += f" {changed:,} changed." if changed else " None changed."
    quiet = f" That holds for {rounds:,} rounds." * (rounds > 1)
    end = " The run has converged." * step.converged
    return f"{news} There is enough support for {count}.{quiet}{end}"


def _followers(step: Any) -> list[int]:
    """A label for each exemplar and for the points whose favourite it is. The others get NOISE."""
    own = {row: j for j, row in enumerate(step.exemplars)}
    return [own.get(row, own.get(choice, NOISE)) for row, choice in enumerate(step.choices)]


def _arrows(stage: Stage, step: Any, labels: list[int]) -> list[Shape]:
    looks = [WAITING if j == NOISE else look_of(j) for j in labels]
    rows = stage.drawn[:: -(-len(stage.drawn) // MOST_ARROWS)]
    arrows = [arrow(stage, row, step.choices[row], looks[row].color, 0.8) for row in rows]
    large = [Dot(stage.xy[row], looks[row]._replace(size=LARGE)) for row in step.exemplars]
    return [*arrows, *stage.dots(looks), *large]
