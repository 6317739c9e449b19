"""The text for --steps. As in the books, rows are counted from 1."""

from collections.abc import Iterator
from functools import partial
from math import inf
from typing import Any

from ..core.display import cluster_name, listed, number
from ..core.labels import members
from .job import Job
from .wording import center_cells, named_numbers


def rounds(job: Job) -> Iterator[str]:
    """A line or a few for each round."""
    kept = job.table.kept
    for count, step in enumerate(job.steps if job.args.steps else [], 1):
        first, *rest = _round(job, step)
        yield from [f"Round {count}: {first}", *rest]
        for trace in getattr(step, "traces", ()):
            yield from ["", *(f"  {line}" for line in trace.lines(lambda i: kept[i] + 1)), ""]


def _round(job: Job, step: Any) -> Iterator[str]:
    if line := _one_line(job, step):
        yield line
    elif "subspaces" in (fields := job.fields(step)):
        yield f"{len(step.clusters):,} cluster{'s' * (len(step.clusters) != 1)}"
        for label, (cluster, ranges) in enumerate(zip(step.clusters, fields["subspaces"])):
            box = (f"{u} {number(a, b - a)} to {number(b, b - a)}" for u, (a, b) in ranges.items())
            yield f"  {cluster_name(label)} at {', '.join(box)}: {_rows(job, cluster.rows)}"
    else:
        yield _heading(job, step)
        centers = fields.get("centers")
        for label, own in members(step.labels).items():
            where = f" at {_place(job, centers[label])}" if label >= 0 and centers else ""
            yield f"  {cluster_name(label)}{where}: {_rows(job, own)}"


def _one_line(job: Job, step: Any) -> str:
    """For the steps that act on one row or cluster. The others list all the clusters."""
    rows = partial(_rows, job)
    if hasattr(step, "height"):
        return f"{rows(step.left)} and {rows(step.right)}, height {number(step.height)}{job.unit}"
    if hasattr(step, "seed"):
        return f"{rows([step.seed])} grows into {rows(step.rows)}"
    if hasattr(step, "predecessor"):
        way = "starts a walk" if step.predecessor is None else f"from {rows([step.predecessor])}"
        numbers = {name: getattr(step, name) for name in ("reachability", "core_distance")}
        known = {name: x for name, x in numbers.items() if x < inf}
        return f"{rows([step.row])} {way}: {named_numbers(known, job.unit) or 'not core'}"
    if hasattr(step, "winner"):
        verb = "pulls" if step.attracted else "pushes"
        place = _place(job, job.fields(step)["centers"][step.winner])
        return f"{rows([step.row])} {verb} prototype {step.winner} to {place}"
    if hasattr(step, "joint_radius") and step.row is not None:
        verb = "joins" if (own := step.labels[step.row]) == step.nearest_feature else "starts"
        return f"{rows([step.row])} {verb} feature {own}, radius {number(step.feature_radii[own])}"
    if hasattr(step, "cells"):
        joined, label = len(step.cells[-1]), len(step.cells) - 1
        return f"{rows(members(step.labels)[label])}, in {joined:,} cell{'s' * (joined > 1)}"
    return ""


def _heading(job: Job, step: Any) -> str:
    if hasattr(step, "stage"):
        at = f" at eps {number(step.eps)}{job.unit}" * (step.stage != "selecting")
        return f"{step.stage}{at}"
    numbers = {name: x for name, x in step._asdict().items() if type(x) in (int, float)}
    return named_numbers(numbers, job.unit)


def _rows(job: Job, indices: list[int]) -> str:
    return "{" + listed([job.table.kept[row] + 1 for row in indices], 30) + "}"


def _place(job: Job, center: Any) -> str:
    return f"({', '.join(center_cells(job, center))})"
