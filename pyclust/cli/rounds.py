"""The text for --steps. As in the books, rows are counted from 1."""

from collections.abc import Iterator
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
    fields = job.fields(step)
    centers = fields.get("centers", [])

    def rows(indices: list[int]) -> str:
        return "{" + listed([job.table.kept[row] + 1 for row in indices], 30) + "}"

    def place(label: int) -> str:
        return f"({', '.join(center_cells(job, centers[label]))})"

    if hasattr(step, "height"):
        yield f"{rows(step.left)} and {rows(step.right)}, height {number(step.height)}{job.unit}"
    elif hasattr(step, "seed"):
        yield f"{rows([step.seed])} grows into {rows(step.rows)}"
    elif hasattr(step, "predecessor"):
        way = "starts a walk" if step.predecessor is None else f"from {rows([step.predecessor])}"
        numbers = {name: getattr(step, name) for name in ("reachability", "core_distance")}
        known = {name: x for name, x in numbers.items() if x < inf}
        yield f"{rows([step.row])} {way}: {named_numbers(known, job.unit) or 'not core'}"
    elif hasattr(step, "stage"):
        at = f" at eps {number(step.eps)}{job.unit}" * (step.stage != "selecting")
        yield f"{step.stage}{at}"
        yield from (f"  {cluster_name(j)}: {rows(own)}" for j, own in members(step.labels).items())
    elif hasattr(step, "winner"):
        verb = "pulls" if step.attracted else "pushes"
        yield f"{rows([step.row])} {verb} prototype {step.winner} to {place(step.winner)}"
    elif hasattr(step, "joint_radius") and step.row is not None:
        verb = "joins" if (own := step.labels[step.row]) == step.nearest_feature else "starts"
        yield f"{rows([step.row])} {verb} feature {own}, radius {number(step.feature_radii[own])}"
    elif "subspaces" in fields:
        yield f"{len(step.clusters):,} cluster{'s' * (len(step.clusters) != 1)}"
        for label, (cluster, ranges) in enumerate(zip(step.clusters, fields["subspaces"])):
            box = (f"{u} {number(a, b - a)} to {number(b, b - a)}" for u, (a, b) in ranges.items())
            yield f"  {cluster_name(label)} at {', '.join(box)}: {rows(cluster.rows)}"
    elif hasattr(step, "cells"):
        joined, label = len(step.cells[-1]), len(step.cells) - 1
        yield f"{rows(members(step.labels)[label])}, in {joined:,} cell{'s' * (joined > 1)}"
    else:
        numbers = {name: x for name, x in step._asdict().items() if type(x) in (int, float)}
        yield named_numbers(numbers, job.unit)
        for label, own in members(step.labels).items():
            where = f" at {place(label)}" if label >= 0 and centers else ""
            yield f"  {cluster_name(label)}{where}: {rows(own)}"
