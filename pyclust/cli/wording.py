"""How the summary spells kinds, centres and scores."""

from collections.abc import Iterable
from typing import Any

from .. import NOISE, Interval, Ratio
from ..core.display import as_date, listed, number
from ..dissimilarity.kinds import Kind
from ..validity.describe import Profile
from .job import Job

NAMES = {
    "sse": "SSE",
    "bic": "BIC",
    "aic": "AIC",
    "log_likelihood": "log-likelihood",
    "davies_bouldin": "Davies-Bouldin",
    "calinski_harabasz": "Calinski-Harabasz",
    "adjusted_rand": "adjusted Rand",
    "normalized_mutual_info": "NMI",
}
DISTANCES = ("eps", "max_eps", "height", "cost", "reachability", "core_distance")


def score_name(criterion: str) -> str:
    """What the scores of a choice of k are."""
    return "SSE or cost" if criterion == "elbow" else spelled(criterion)


def spelled(name: str) -> str:
    """A score's name, for people."""
    return NAMES.get(name, name.replace("_", " "))


def named_numbers(values: dict[str, Any], unit: str = "") -> str:
    """Such as "SSE 0.41, iterations 5". The unit follows those that are distances."""
    return ", ".join(
        f"{spelled(name)} {number(value)}{unit * (name in DISTANCES)}"
        for name, value in values.items()
    )


def traits(job: Job, profile: Profile) -> list[str]:
    """What to say of a cluster: its members, its place on the globe, or its telling columns."""
    if job.square:
        return [listed([job.square.names[row] for row in job.clusters[profile.label]], 12)]
    if job.on_globe and profile.label != NOISE:
        center, radius = (job.found[key][profile.label] for key in ("centers", "radii"))
        place = ", ".join(
            f"{name} {round(x, 5) + 0:.10g}" for name, x in zip(job.table.names, center)
        )
        return [f"centre at {place}; radius {number(radius)} km"]
    return profile.texts()


def kind_name(kind: Kind) -> str:
    """A kind, as --kind spells it."""
    return f"ratio:{kind.treatment}" if isinstance(kind, Ratio) else type(kind).__name__.lower()


def center_cells(job: Job, center: Iterable[Any]) -> list[str]:
    """Each cell of a centre, with enough digits to tell centres apart."""
    cells, features = [], job.features
    for value, column, kind, scale in zip(
        center, job.table.columns, features.kinds, features.schema.scales
    ):
        if value is None or isinstance(value, str):
            cells.append(value or "?")
        elif column.type == "date" and isinstance(kind, Interval):
            cells.append(as_date(value))
        else:
            cells.append(number(value, scale.span if isinstance(kind, Interval) else None))
    return cells
