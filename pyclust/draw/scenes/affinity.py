"""Affinity propagation: each point's arrow to its choice, and the evidence from the messages."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil, isfinite
from typing import TYPE_CHECKING

from ...core.labels import NOISE
from ..shapes import WAITING, Dot, Line, Scene, Shape, Side, Words, look_so_far
from ..stage import MOST_LISTED, Stage
from .centers import MEDOID_IN_KEY, MEDOID_SIZE, arrow_between, changed_rows
from .charts import curve_so_far
from .numbering import steadied_backwards

if TYPE_CHECKING:
    from ...partition.affinity import AffinityPropagationStep

MOST_ARROWS = 200  # More arrows would cover the points.
KEY = [(MEDOID_IN_KEY, "large: an exemplar"), (WAITING, "its choice is no exemplar")]
MOST_BARS = 100
ALL_BARS_WIDTH = 200  # in pixels; the rest of the panel's width is for the gaps
WIDEST_BAR = 14  # in pixels
EVIDENCE_TITLES = ("candidate k", "evidence: r(k, k) + a(k, k)")

START_CAPTION = (
    "Every point is a candidate for being an exemplar. In each round, point i sends candidate k a "
    "responsibility r(i, k): how much better k would be for it than the best other candidate. Then "
    "k sends back an availability a(i, k): how ready it is to be an exemplar. All start at 0."
)


def affinity_scenes(steps: list[AffinityPropagationStep], stage: Stage) -> Iterator[Scene]:
    # The evidence of many points has no room, so the exemplars are only counted.
    shows_evidence = len(stage.rows) <= MOST_BARS
    side = Side(*EVIDENCE_TITLES, [], "none") if shows_evidence else _exemplar_counts([])
    yield Scene("start", START_CAPTION, stage.plain_dots(), side=side)

    runs = [run for _, run in stage.sampled(_runs(steps), scenes_each=2)]
    labellings = steadied_backwards([_followers(steps[run[0]]) for run in runs])
    for run, labels in zip(runs, labellings):
        first = run[0]
        last = run[-1]
        step = steps[last]
        if step.is_result:
            title = "result"
            caption = _result_caption(step)
        else:
            title = f"round {first + 1}"
            if last > first:
                title += f" to round {last + 1}"
            before = steps[first - 1] if first > 0 else None
            caption = _round_caption(step, before, len(run))
        if shows_evidence and not step.is_result:
            side = _evidence(stage, step, labels)
        else:
            side = _exemplar_counts(steps[: last + 1])
        yield Scene(title, caption, _shapes(stage, step, labels), KEY, side)


def _runs(steps: list[AffinityPropagationStep]) -> list[list[int]]:
    """The indices of the steps, in runs that would look the same. Each run gets one scene."""
    runs = [[0]]
    for i in range(1, len(steps)):
        if _look_alike(steps[i - 1], steps[i]):
            runs[-1].append(i)
        else:
            runs.append([i])
    return runs


def _look_alike(a: AffinityPropagationStep, b: AffinityPropagationStep) -> bool:
    return (
        a.exemplars == b.exemplars
        and a.choices == b.choices
        and not _starts_again(a, b)
        and a.is_result == b.is_result
    )


def _starts_again(before: AffinityPropagationStep, step: AffinityPropagationStep) -> bool:
    return step.restarted != before.restarted or step.damping != before.damping


def _followers(step: AffinityPropagationStep) -> list[int]:
    """A label for each exemplar and for the points that choose it. The others get NOISE."""
    label_of_exemplar = {row: j for j, row in enumerate(step.exemplars)}
    labels = []
    for row, choice in enumerate(step.choices):
        leader = row if row in label_of_exemplar else choice
        labels.append(label_of_exemplar.get(leader, NOISE))
    return labels


def _shapes(stage: Stage, step: AffinityPropagationStep, labels: list[int]) -> list[Shape]:
    """The arrows, the points, and the exemplars drawn large."""
    looks = [look_so_far(label) for label in labels]
    shapes: list[Shape] = []
    stride = ceil(len(stage.drawn) / MOST_ARROWS)
    for row in stage.drawn[::stride]:
        shapes.append(arrow_between(stage, row, step.choices[row], looks[row].color, width=0.8))
    shapes += stage.dots(looks)
    for row in step.exemplars:
        shapes.append(Dot(stage.xy[row], looks[row]._replace(size=MEDOID_SIZE)))
    return shapes


def _evidence(stage: Stage, step: AffinityPropagationStep, labels: list[int]) -> Side:
    """A bar for each candidate. An exemplar's has its colour, and its name if they are few."""
    width = min(WIDEST_BAR, ALL_BARS_WIDTH / len(labels))
    shapes: list[Shape] = []
    for row, evidence in enumerate(step.evidence):
        if not isfinite(evidence):
            continue
        is_exemplar = row in step.exemplars
        look = look_so_far(labels[row]) if is_exemplar else WAITING
        shapes.append(Line(((row, 0), (row, evidence)), look.color, width))
        if is_exemplar and len(step.exemplars) <= MOST_LISTED:
            shapes.append(Words((row, evidence), stage.names[row], anchor="middle", shift=(0, -7)))
    return Side(*EVIDENCE_TITLES, shapes, x_ticks="none")


def _exemplar_counts(steps: list[AffinityPropagationStep]) -> Side:
    """A curve of the number of exemplars, which is 0 before the first round."""
    counts = [0] + [len(step.exemplars) for step in steps]
    return Side("round", "exemplars", curve_so_far(counts))


def _round_caption(
    step: AffinityPropagationStep, before: AffinityPropagationStep | None, rounds: int
) -> str:
    caption = "Each arrow goes to the candidate with the best offer: similarity plus availability."
    if before is not None and _starts_again(before, step):
        caption = f"The messages did not settle, so they start again, with damping {step.damping}."
    elif before is not None:
        changed = len(changed_rows(before.choices, step.choices))
        caption += f" Arrows that changed: {changed:,}." if changed else " None changed."
    caption += (
        " Then the responsibilities r and the availabilities a are updated. A candidate k whose "
        f"r(k, k) + a(k, k) is positive is an exemplar, and that gives {_exemplars_in_words(step)}."
    )
    if rounds > 1:
        caption += f" That holds for {rounds:,} rounds."
    if step.converged:
        caption += " The run has converged."
    return caption


def _result_caption(step: AffinityPropagationStep) -> str:
    caption = (
        "At the end, the library replaces each exemplar by the best member of its cluster. Each "
        f"point joins the nearest. That gives {_exemplars_in_words(step)}."
    )
    if step.converged:
        return caption
    return f"The messages did not settle, so a good round is taken. {caption}"


def _exemplars_in_words(step: AffinityPropagationStep) -> str:
    count = len(step.exemplars)
    return "1 exemplar" if count == 1 else f"{count:,} exemplars"
