"""DBSCAN: the core points, and then a frame for each point that is taken from the queue."""

from collections.abc import Iterator
from typing import Any

from ...core.display import number
from ..shapes import STRAY, WAITING, Line, Look, Ring, Scene, Shape, look_of
from ..stage import Stage

UNVISITED_CORE, NOISE = Look("#808080"), (STRAY, "noise")


def core(look: Look) -> Look:
    return look._replace(size=1.25)


def border(look: Look) -> Look:
    return look if look == STRAY else look._replace(is_hollow=True)


def queued(look: Look) -> Look:
    return look._replace(size=0.65)


def key(label: int) -> list[tuple[Look, str]]:
    look = look_of(label)
    kinds = [(core(look), "core"), (border(look), "border"), (queued(look), "in the queue")]
    return [*kinds, (WAITING, "unvisited"), (UNVISITED_CORE, "unvisited core")]


def scenes(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    first, cores, n = steps[0], set(steps[0].core), len(stage.rows)
    looks = [UNVISITED_CORE if row in cores else WAITING for row in range(n)]
    circle = reach(stage, first, first.seed, first.eps)
    caption = (
        f"A point's neighbourhood{' (a circle)' * bool(circle)} is all within eps = "
        f"{number(first.eps)} of it, itself included. It is core if that counts at least "
        f"{first.min_points:,}. Core points: {len(cores):,} of {n:,}."
    )
    yield Scene("start", caption, circle + stage.dots(looks), key(0)[3:5])
    visits = [(step, visit) for step in steps for visit in step.visits]
    shown = dict(stage.sampled(visits))
    for i, (step, visit) in enumerate(visits):
        label, row = step.labels[step.seed], visit.row
        looks[row] = (core if row in cores else border)(look_of(visit.label))
        for other in visit.reached:
            looks[other] = queued(look_of(label))
        if i in shown:
            color, here = look_of(label).color, stage.xy[row]
            lines = [Line((here, stage.xy[q]), color, 1) for q in visit.reached if q in stage.drawn]
            shapes = [*reach(stage, step, row, step.eps), *lines, *stage.dots(looks), Ring(here)]
            title, noise = f"cluster {label}: {stage.name([row])}", [NOISE] * (STRAY in looks)
            yield Scene(title, _news(stage, step, visit, row in cores), shapes, key(label) + noise)
    if cores <= {visit.row for _, visit in visits}:  # or else the run was cut short
        labels = steps[-1].labels
        looks = [(core if row in cores else border)(look_of(j)) for row, j in enumerate(labels)]
        caption = (
            f"No core point is left to start a cluster. Clusters: {len(steps):,}. The points that "
            f"are in none are noise: {labels.count(-1):,} of {n:,}."
        )
        yield Scene("result", caption, stage.dots(looks), [*key(0)[:2], NOISE])


def reach(stage: Stage, step: Any, row: int, radius: float) -> list[Shape]:
    """All within a distance of a row, if that is a circle and would not dwarf the points."""
    span = max(max(values) - min(values) for values in zip(*stage.xy))
    return stage.circle(stage.xy[row], radius) if step.is_euclidean and radius <= span else []


def _news(stage: Stage, step: Any, visit: Any, is_core: bool) -> str:
    label = step.labels[step.seed]
    count = f"The neighbourhood of {stage.name([visit.row])} (ringed) counts {number(visit.within)}"
    if is_core:
        start = f" It is in no cluster yet, and starts cluster {label}." * (visit.row == step.seed)
        added = stage.name(visit.reached) if visit.reached else "no new point"
        return f"{count}, so it is core.{start} It adds {added} to the queue."
    news = f"{count}, short of {step.min_points:,}: a border point, from which nothing spreads."
    if visit.label < 0:
        return f'{news} The rule border="noise" makes it noise.'
    moved = f" It goes to cluster {visit.label}, which has its nearest core point."
    return news if visit.label == label else news + moved
