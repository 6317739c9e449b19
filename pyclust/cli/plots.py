"""The picture for a job."""

from .. import InputError, draw, k_distances, silhouette_samples
from ..core.checks import Point
from ..core.draws import Draws
from ..lessons.scaling import deviations
from ..neighbors.inputs import as_space
from .job import Job
from .wording import spelled

LANDMARKS = 24


def plot(job: Job) -> draw.Svg:
    """The picture that --picture asks for."""
    result, features, eps = job.result, job.features, job.radius.get("eps")
    if job.args.picture == "dendrogram":
        cut = {name: job.options.get(name) for name in ("k", "height")}
        return draw.dendrogram(result, names=_row_names(job), **cut)
    if job.args.picture == "reachability":
        return draw.reachability(result, eps=eps)
    if job.args.picture == "k-distances":
        distances = k_distances(features.data, job.radius["min_points"], metric=features.metric)
        return draw.curve(sorted(distances), names=["rows, sorted", "k-distance"], mark=eps)
    if job.args.picture == "scores":
        if not job.choice:
            raise InputError("--picture scores needs a range to choose from, such as -k 2..8")
        return draw.curve(job.choice.scores, names=["k", spelled(job.args.by)])
    if job.args.picture == "silhouettes":
        values = silhouette_samples(features.data, job.labels, metric=features.metric, noise="drop")
        return draw.silhouettes(values, job.labels)
    if job.args.picture != "steps" or not job.steps:
        return _scatter(job)
    if features.are_points:
        return draw.steps(features.data, job.steps, names=job.table.names)
    return draw.steps(_by_landmarks(job), job.steps)


def _row_names(job: Job) -> list[str] | None:
    """An identifier column, or else row numbers from 1, if there is room for names."""
    if len(job.labels) > 150:
        return None
    identifiers = [name for name, reason in job.set_aside.items() if "identifier" in reason]
    if not identifiers and isinstance(job.features.data[0], str):
        return job.features.data
    if not identifiers:
        return [str(row + 1) for row in job.table.kept]
    return [job.table.source.cells[identifiers[-1]][row] for row in job.table.kept]


def _scatter(job: Job) -> draw.Svg:
    features, names = job.features, job.table.names
    if not features.are_points:
        places = _by_landmarks(job)
        medoids = [places[row] for row in getattr(job.result, "medoids", [])]
        return draw.scatter(places, job.labels, centers=medoids or None)
    if len(names) > 2:  # principal components should see the columns as the method did
        points, centers = features.data, job.centers()
        covariances = getattr(job.result, "covariances", None)
    else:
        points = list(map(features.unscaled, features.data))
        centers = list(map(features.unscaled, job.centers() or []))
        covariances = job.found.get("covariances")
    rings = centers or None
    return draw.scatter(points, job.labels, centers=rings, names=names, covariances=covariances)


def _by_landmarks(job: Job) -> list[Point]:
    """Coordinates for items that have none: centred squared distances to a few of the items.

    Their principal components come close to classical scaling (Brandes and Pich's pivot MDS).
    """
    space, rows = as_space(job.features.data, job.features.metric), job.table.rows
    gaps = [row.count(None) for row in rows]
    shuffled, fewest = Draws(0).sample(len(rows), len(rows)), min(gaps)
    fullest = [row for row in shuffled if gaps[row] == fewest][:LANDMARKS]  # comparable with all
    columns = [space.distances(space.items[row]) for row in (fullest * 3)[: max(3, len(fullest))]]
    return [tuple(deviations([d * d for d in row])) for row in zip(*columns)]
