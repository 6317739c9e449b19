"""The text that a command prints."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from math import inf
from shlex import quote

from .. import NOISE, Interval
from ..core.display import aligned, cluster_name, listed, number, printable, width
from ..core.results import central_rows
from .assign import Assigned
from .job import Job
from .places import are_places
from .rounds import rounds
from .scores import SCORED_ROWS
from .selection import Selection
from .weights import is_unit_free, refusal
from .wording import center_cells, kind_name, named_numbers, score_name, spelled, traits

MOST_SHOWN = 40  # clusters, columns or new rows
METRICS = {
    "gower": "Gower",
    "haversine": "haversine, in km",
    "precomputed": "precomputed: the file's own",
}


def summary(job: Job) -> str:
    """What was used, what was found, and how good it is."""
    sections = (_inputs, _choice, rounds, _description, _centers, _scores, notes, _new)
    texts = ("\n".join(map(printable, section(job))) for section in sections)
    return "\n\n".join(filter(None, texts))


def _inputs(job: Job) -> Iterator[str]:
    table, features = job.table, job.features
    count = len(job.clusters) - (NOISE in job.clusters)
    yield f"{job.args.command}: {count} cluster{'s' * (count != 1)} in {len(job.labels):,} rows"
    kinds = [
        kind_name(kind) + ", a date" * (column.type == "date")
        for column, kind in zip(table.columns, features.kinds)
    ]
    rows = [["Columns", listed([f"{a} ({b})" for a, b in zip(table.names, kinds)], MOST_SHOWN)]]
    if job.square:
        rows = [["Columns", f"{len(kinds):,}, a square of distances between the rows"]]
    if weights := [f"{table.names[u]} {weight:g}" for u, weight in features.weights.items()]:
        rows.append(["Weights", ", ".join(weights)])
    rows += [["Set aside", f"{name}: {reason}"] for name, reason in job.set_aside.items()]
    rows += [["Set aside", left] for left in _left_out(table)]
    if skipped := table.source.sheet.skipped:
        rows.append(["Skipped", f"{lines_named(skipped)}: titles, comments or totals"])
    if table.source.sheet.header is None:
        rows.append(["Header", "none, so the first line is a row"])
    scaled = f", after scaling by {job.args.scale}" if job.args.scale and features.scaling else ""
    if job.method.takes in ("points", "items") and not is_unit_free(job.args):
        rows.append(["Distance", METRICS.get(features.metric_name, features.metric_name) + scaled])
    elif scaled:
        rows.append(["Numbers", f"scaled by {job.args.scale}"])
    for label, text in rows:
        yield from _labelled(label, text)


def _labelled(label: str, text: str) -> list[str]:
    """Text beside a label, folded after commas to fit a terminal."""
    lines = [f"{label:10}"]
    for part in re.split(r"(?<=,) (?![^(]*\))", text):
        if len(lines[-1]) > 10 and width(lines[-1] + part) > 98:
            lines.append(" " * 10)
        lines[-1] += " " + part
    return lines


def _left_out(table: Selection) -> Iterator[str]:
    records = table.source.sheet.records
    if lines := [r.line for r, kept in zip(records, table.spread(table.kept)) if kept is None]:
        count = f"{len(lines):,} row{'s' * (len(lines) > 1)}"
        yield f"{count} ({lines_named(lines)}): {table.why_left_out}"


def lines_named(lines: Sequence[int]) -> str:
    return f"line{'s' * (len(lines) > 1)} {listed(lines, 8)}"


def _choice(job: Job) -> Iterator[str]:
    if job.choice:
        name, (k, scores, _) = spelled(job.args.by), job.choice
        if k in scores:
            yield f"k = {k}, chosen by {name}; -k sets another"
        else:
            yield "k = 1: no clusters of this method's shape, as even points score just as well."
            yield "-k sets another; dbscan and hdbscan look for other shapes."
        cells = [[f"{j}{'*' * (j == k)}", number(score)] for j, score in scores.items()]
        table = [["k", score_name(job.args.by)], *cells]
        yield from aligned(list(zip(*table)) if len(cells) <= 10 else table)


def _description(job: Job) -> Iterator[str]:
    yield from job.description().lines(MOST_SHOWN, partial(traits, job))
    for label, ranges in enumerate(job.found.get("subspaces", [])[:MOST_SHOWN]):
        bounds = (f"{u} {number(a, b - a)} to {number(b, b - a)}" for u, (a, b) in ranges.items())
        yield f"cluster {label} lies in: {', '.join(bounds)}"


def _centers(job: Job) -> Iterator[str]:
    word, rows = central_rows(job.result)
    title = word.title() + "s"
    if rows and job.square:
        yield f"{title:10} {listed([job.square.names[row] for row in rows], MOST_SHOWN)}"
    elif job.centers():
        centers = job.found["centers"][:MOST_SHOWN]
        yield f"{title}, on {lines_named(list(map(job.table.line, rows)))}" if rows else "Centres"
        table = [["", *job.table.names]]
        table += [[cluster_name(j), *center_cells(job, center)] for j, center in enumerate(centers)]
        if classes := getattr(job.result, "prototype_classes", None):
            table = [[name, own, *rest] for (name, *rest), own in zip(table, ["class", *classes])]
        table = [row[: MOST_SHOWN + 1] for row in table]
        yield from aligned(list(zip(*table)) if len(table[0]) > max(5, len(table)) else table)


def _scores(job: Job) -> Iterator[str]:
    numbers = {name: x for name, x in job.found.items() if type(x) in (int, float) and x != inf}
    if facts := numbers | job.radius:
        yield f"Fit        {named_numbers(facts, job.unit)}"
    if job.scores:
        sampled = f" (silhouette of {SCORED_ROWS:,} sampled rows)" * (len(job.labels) > SCORED_ROWS)
        yield f"Scores     {named_numbers(job.scores)}{sampled}"
    if count := job.labels.count(NOISE):
        noise = f"the noise ({count:,} row{'s' * (count > 1)}, {count / len(job.labels):.0%})"
        if job.noise_left_out:
            inner = [
                spelled(name) for name in job.scores if name in ("silhouette", "davies_bouldin")
            ]
            yield f"           {noise} is left out of {' and '.join(inner)}"
        if job.args.reference:
            yield f"           against the reference, {noise} counts as one cluster"


def notes(job: Job) -> Iterator[str]:
    """What was chosen for the user, and what may be amiss."""
    yield from (f"Note: {note}" for note in _notes_on_columns(job))
    yield from (f"Note: {note}" for note in job.fit.notes)
    if job.choice and len(job.choice.scores) > 2 and job.choice.k == max(job.choice.scores):
        yield f"Note: the best k was the largest tried; -k 2..{2 * job.choice.k} looks further."
    if (idle := len(job.centers() or []) - len(set(job.labels) - {NOISE})) > 0:
        yield f"Note: {idle} of the centres ended up with no row."
        if "memberships" in job.found:
            yield "Note: fuzzy centres can drift together; try a lower --m, such as 1.2."
    if job.args.save and not hasattr(job.result, "predict"):
        yield f"Note: {job.args.command} cannot label new rows; pyclust.load reads what was saved."
    if job.found.get("converged") is False:
        yield "Note: it stopped before converging; raise --max-iter."
    units_count = not (job.args.scale or is_unit_free(job.args) or are_places(job.table.columns))
    if units_count and (dominant := job.features.dominant()):
        yield (
            f"Note: {job.table.names[dominant[0]]} dominates the distances "
            f"({dominant[1]:.0%} of the variance). --scale mad lets every column count."
        )
    if job.args.scale and not job.features.scaling:
        yield "Note: --scale had no effect, since this dissimilarity takes no account of units."
    if job.centers() and not central_rows(job.result)[1]:
        coded = (u for u in job.features.scaling if job.features.kinds[u] != Interval())
        if names := [job.table.names[u] for u in coded]:
            yield f"Note: the centres give {listed(names, 8)} as logarithms, ranks or scores."


def _notes_on_columns(job: Job) -> Iterator[str]:
    yield from job.notes
    if not job.args.metric and are_places(job.table.columns):
        others = "" if job.method.takes == "items" else "kmedoids or dbscan with "
        yield (
            "latitude and longitude were taken as plain coordinates; "
            f"{others}--metric haversine measures kilometres over the globe."
        )
    if (u := job.restated) is not None:
        name, features = job.table.names[u], job.features
        lower = f"{name}={features.weights.get(u, 1) / 10:g}"
        option = f"--weights{'=' if name[0] == '-' else ' '}{quote(lower)} makes it count for less"
        remedy = refusal(job.args, features.metric_name, u in features.scaling) or option
        yield f"the clusters merely restate {name}; {remedy}."


def _new(job: Job) -> Iterator[str]:
    return new_rows(job.new, job.args.assign) if job.new else iter(())


def new_rows(new: Assigned, path: str) -> Iterator[str]:
    """The label and distance of each new row. Marked rows are shown before any other."""
    table, labels, distances, far, unseen, meaning = new
    shown = ["null" if label is None else label for label in table.spread(labels)]
    yield f"Labels for {path}: {listed(shown, 100)}"
    yield from (f"Set aside  {left}" for left in _left_out(table))
    yield f"Distance   {meaning}"
    marks = [
        ["far outside the fitted data"] * bool(is_far)
        + [f"unseen {u} {x!r}" for u, x in cells.items()]
        for is_far, cells in zip(far, unseen)
    ]
    rows = sorted(sorted(range(len(labels)), key=lambda i: not marks[i])[:MOST_SHOWN])
    cells = [[f"line {table.line(i)}", cluster_name(labels[i]), number(distances[i])] for i in rows]
    for row, line in zip(rows, aligned(cells)):
        yield f"  {line}  {'; '.join(marks[row])}".rstrip()
    if hidden := len(labels) - len(rows):
        marked = sum(map(bool, marks))
        yield f"  and {hidden:,} more rows, which --json lists; {marked:,} are marked in all"
