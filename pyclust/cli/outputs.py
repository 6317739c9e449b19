"""What --json prints."""

import json
from math import isfinite
from typing import Any

from ..core.labels import NOISE
from .job import Job
from .wording import kind_name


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
        "description": [
            {"label": label, "size": size, "traits": [trait.text for trait in traits]}
            for label, size, traits in job.description().clusters
        ],
    }
    if job.choice:
        report["choice"] = {"by": job.args.by, "k": job.choice.k, "scores": job.choice.scores}
    if job.method.takes == "items":
        report["metric"] = job.features.metric_name
    if job.args.steps:
        report["steps"] = list(map(job.fields, job.steps))
    if job.new:
        report["assigned"] = job.new[0].spread(job.new[1])
    return json.dumps(_finite(report), allow_nan=False)


def _finite(value: Any) -> Any:
    """JSON has no infinity, so it becomes null."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_finite, value))
    return None if isinstance(value, float) and not isfinite(value) else value
