"""What --json prints."""

import json
from math import isfinite
from typing import Any

from ..core.labels import NOISE
from .assign import Assigned
from .job import Job
from .summary import notes
from .wording import kind_name, traits


def as_json(job: Job) -> str:
    """One object. `labels` has an entry for each row of the file, and `medoids` index into it."""
    report: dict[str, Any] = {
        "method": job.args.command,
        "columns": job.table.names,
        "kinds": list(map(kind_name, job.features.kinds)),
        "set_aside": job.set_aside,
        "skipped_lines": job.table.source.sheet.skipped,
        "sizes": [len(rows) for label, rows in job.clusters.items() if label >= 0],
        "labels": job.table.spread(job.labels),
        **job.found,
        **job.radius,
        "k": len(job.clusters) - (NOISE in job.clusters),
        "scores": job.scores,
        "noise_left_out": job.noise_left_out,
        "description": [
            {"label": profile.label, "size": profile.size, "traits": traits(job, profile)}
            for profile in job.description().clusters
        ],
        "restates": None if job.restated is None else job.table.names[job.restated],
        "notes": [note.removeprefix("Note: ") for note in notes(job)],
    }
    if weights := job.features.weights:
        report["column_weights"] = {job.table.names[u]: weight for u, weight in weights.items()}
    if job.on_globe:
        report["unit"] = "km"
    if job.choice:
        report["choice"] = {"by": job.args.by, "k": job.choice.k, "scores": job.choice.scores}
    if job.method.takes == "items":
        report["metric"] = job.features.metric_name
    if job.args.steps:
        report["steps"] = list(map(job.fields, job.steps))
    return strict_json(report | (assigned_fields(job.new) if job.new else {}))


def assigned_fields(new: Assigned) -> dict[str, Any]:
    """What was found for each row of the new file."""
    found = {f"assigned_{name}": getattr(new, name) for name in ("distances", "far", "unseen")}
    return {key: new.table.spread(x) for key, x in ({"assigned": new.labels} | found).items()}


def strict_json(report: dict[str, Any]) -> str:
    return json.dumps(_finite(report), allow_nan=False)


def _finite(value: Any) -> Any:
    """JSON has no infinity, so it becomes null."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_finite, value))
    return None if isinstance(value, float) and not isfinite(value) else value
