"""The picture for a job."""

from math import inf

from .. import InputError, describe, draw, k_distances, silhouette_samples
from ..core.checks import Point
from ..core.draws import Draws
from ..core.results import central_rows
from ..draw.film import Film
from ..draw.players import page
from ..draw.projection import Projection
from ..draw.sheets import sheet
from ..lessons.scaling import deviations
from ..neighbors.inputs import as_space
from .job import Job
from .places import on_map
from .wording import score_name

LANDMARKS = 24


def plot(job: Job) -> draw.Svg:
    """The picture that --picture asks for."""
    result, features, eps = job.result, job.features, job.radius.get("eps")
    unit = " (km)" * job.on_globe
    if job.args.picture == "dendrogram":
        cut = {name: job.options.get(name) for name in ("k", "height")}
        return draw.dendrogram(result, names=_row_names(job), **cut).with_y_title(f"height{unit}")
    if job.args.picture == "reachability":
        bars = draw.reachability(result, eps=eps, labels=job.labels)
        return bars.with_y_title(f"reachability{unit}")
    if job.args.picture == "k-distances":
        distances = k_distances(features.data, job.radius["min_points"], metric=features.metric)
        return draw.curve(sorted(distances), names=["rows, sorted", f"k-distance{unit}"], mark=eps)
    if job.args.picture == "scores":
        if not job.choice:
            raise InputError("--picture scores needs a range to choose from, such as -k 2..8")
        return draw.curve(job.choice.scores, names=["k", score_name(job.args.by)])
    if job.args.picture == "silhouettes":
        values = silhouette_samples(features.data, job.labels, metric=features.metric, noise="drop")
        return draw.silhouettes(values, job.labels)
    if job.args.picture != "steps" or not job.steps:
        return _scatter(job)
    return sheet(_film(job))


def player(job: Job) -> draw.Player:
    """The page for --plot FILE.html."""
    if not job.steps and not any(label >= 0 for label in job.labels):
        raise InputError("no cluster was found: every row is noise, so there is nothing to play")
    if not job.steps:
        raise InputError("no step led to these clusters, so none can be played: try another -k")
    return page(_film(job))


def _film(job: Job) -> Film:
    if job.features.are_points and not job.on_globe:
        return Film(job.features.data, job.steps, job.table.names, _row_names(job, inf))
    points, titles = _map(job, []) if job.on_globe else _principal_coordinates(job)
    names = [title.partition(" (")[0] for title in titles]
    return Film(points, job.steps, names, _row_names(job, inf), are_points=False)


def _row_names(job: Job, most: float = 150) -> list[str] | None:
    """An identifier column, or else row numbers from 1, if there is room for names."""
    if len(job.labels) > most:
        return None
    if job.square:
        return job.square.names
    identifiers = [name for name, reason in job.set_aside.items() if "identifier" in reason]
    if not identifiers and job.features.are_strings:
        return list(job.features.data)
    if not identifiers:
        return [str(row + 1) for row in job.table.kept]
    return [job.table.source.cells[identifiers[-1]][row] for row in job.table.kept]


def _scatter(job: Job) -> draw.Svg:
    features, names = job.features, job.table.names
    if job.on_globe:
        (places, titles), n = _map(job, job.found["centers"]), len(job.labels)
        return draw.scatter(places[:n], job.labels, centers=places[n:] or None, names=titles)
    if not features.are_points:
        places, titles = _principal_coordinates(job)
        medoids = [places[row] for row in central_rows(job.result)[1]]
        return draw.scatter(places, job.labels, centers=medoids or None, names=titles)
    if len(names) > 2:  # principal components should see the columns as the method did
        points, centers = features.data, job.centers()
        covariances = getattr(job.result, "covariances", None)
    else:
        points = list(map(features.unscaled, features.data))
        centers = list(map(features.unscaled, job.centers() or []))
        covariances = job.found.get("covariances")
    rings = centers or None
    return draw.scatter(points, job.labels, centers=rings, names=names, covariances=covariances)


def _map(job: Job, centers: list[Point]) -> tuple[list[Point], list[str]]:
    """The places and then the centres, with longitude across, and the axes' titles."""
    points, (north, east) = on_map([*job.features.data, *centers]), job.table.names
    wrapped = "; past 180, subtract 360" * (max(points)[0] > 180)
    return points, [f"{east} (degrees east{wrapped})", f"{north} (degrees north)"]


def _principal_coordinates(job: Job) -> tuple[list[Point], list[str]]:
    """Two coordinates for items that have none, and titles that say what each one follows."""
    wide, features = _by_landmarks(job), job.features
    points: list[Point] = list(map(Projection(wide, [""] * len(wide[0])).project, wide))
    titles, distances = [], features.metric_name.replace("gower", "Gower")
    for i, values in enumerate(zip(*points), 1):
        title = f"{distances} MDS axis {i}"
        if not job.square and not features.are_strings:
            halves = [int(x > 0) for x in values]
            upper = describe(
                job.table.rows, halves, columns=job.table.names, kinds=features.kinds, most=1
            )
            for trait in upper.clusters[-1].traits:
                title += f" (above 0: mostly {trait.column[:24]} = {str(trait.value)[:14]})"
        titles.append(title)
    return points, titles


def _by_landmarks(job: Job) -> list[Point]:
    """Each item's centred squared distances to a few of the items.

    Their principal components come close to classical multidimensional scaling, or MDS (Brandes
    and Pich's pivot MDS).
    """
    space, rows = as_space(job.features.data, job.features.metric), job.table.rows
    gaps = [row.count(None) for row in rows]
    shuffled, fewest = Draws(0).sample(len(rows), len(rows)), min(gaps)
    fullest = [row for row in shuffled if gaps[row] == fewest][:LANDMARKS]  # comparable with all
    columns = [space.distances(space.items[row]) for row in (fullest * 3)[: max(3, len(fullest))]]
    return [tuple(deviations([d * d for d in row])) for row in zip(*columns)]
