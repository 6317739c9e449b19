"""CLIQUE: a frame for each set of columns that has dense cells, and last, the clusters kept."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from ...core.display import listed
from ..projection import XY
from ..shapes import STRAY, WAITING, Dot, Line, Scene, Shape, Side, box, look_of
from ..stage import Stage, steadied
from .dense_grid import MOST_COUNTED, tally

MOST_BINS = 60  # whose edges are drawn


def scenes(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    last, n = steps[-1], len(stage.rows)
    is_own = stage.are_points and len(stage.columns) == len(last.bounds)
    names = stage.columns if is_own else [f"column {u}" for u in range(len(last.bounds))]
    axes = range(len(names)) if is_own and stage.is_to_scale else range(0)  # the stage's columns
    grid = _grid(last, axes)
    caption = f"Each column is cut into equal bins, {last.bins:,} of them. A cell is one bin from "
    caption += f"each of some columns, and is dense if its count is at least {last.min_points:,}."
    yield Scene("start", caption, grid + stage.dots([WAITING] * n))
    shown = [subspace for _, subspace in stage.sampled(list(_subspaces(steps)))]
    labellings = [_labels(clusters, n) for *_, clusters in shown]
    steady = steadied([last.labels, *labellings[::-1]])[:0:-1]
    for (columns, step, clusters), labels in zip(shown, steady):
        looks, side = [look_of(j) if j >= 0 else WAITING for j in labels], None
        colors = [looks[cluster.rows[0]].color for cluster in clusters]
        if len(columns) == 1:
            side = _histogram(step, clusters, colors, names[columns[0]])
        elif len(columns) == 2 and is_own and not axes:
            dots = [Dot((x[columns[0]], x[columns[1]]), a) for x, a in zip(stage.rows, looks)]
            shapes = _grid(step, columns) + _cells(step, clusters, colors, columns)
            shapes += dots[:: stage.drawn.step]
            side = Side(names[columns[0]], names[columns[1]], shapes, "any")
        shapes = grid + _cells(step, clusters, colors, axes) + stage.dots(looks)
        title = f"round {len(columns)}: {listed([names[u] for u in columns], 4)}"
        yield Scene(title, _news(clusters), shapes, [(WAITING, "in no dense cell here")], side)
    if not last.counts:  # or else the run was cut short
        kept = Counter(listed([names[u] for u in x.columns], 4) for x in last.clusters)
        caption = (
            "Clusters in more columns go first. One is dropped if too few of its points are new, "
            "or if it only stretches another through a whole column. Kept: "
            f"{listed([f'{count:,} in ({x})' for x, count in kept.items()], 4)}."
        ) if kept else "No bin is dense, so no cluster was found."  # fmt: skip
        colors = [look_of(j).color for j in range(len(last.clusters))]
        shapes = grid + _cells(last, last.clusters, colors, axes) + stage.clusters(last.labels)
        yield Scene("result", caption, shapes, [(STRAY, "noise")])


def _subspaces(steps: list[Any]) -> Iterator[tuple[tuple[int, ...], Any, list[Any]]]:
    """Each set of columns, with its step and its clusters."""
    for step in (step for step in steps if step.counts):
        ranked = sorted(step.clusters, key=lambda cluster: cluster.columns)
        for columns, clusters in groupby(ranked, lambda cluster: cluster.columns):
            yield columns, step, list(clusters)


def _labels(clusters: list[Any], n: int) -> list[int]:
    owners = {row: j for j, cluster in enumerate(clusters) for row in cluster.rows}
    return [owners.get(row, -1) for row in range(n)]


def _news(clusters: list[Any]) -> str:
    width, cells = len(clusters[0].columns), sum(len(cluster.cells) for cluster in clusters)
    if width == 1:
        news = f"Dense bins in this column alone: {cells:,}. Those side by side join."
    else:
        news = f"A cell in these {width} columns is counted only if it is dense with any one "
        news += f"ignored. Dense cells: {cells:,}. Those that share a face join."
    return f"{news} Clusters: {len(clusters):,}."


def _span(step: Any, column: int, number: int | None = None) -> XY:
    """The ends of a bin, or with no number, of the whole column."""
    low, high = step.bounds[column]
    width = (high - low) / step.bins
    return (low, high) if number is None else (low + number * width, low + (number + 1) * width)


def _outline(step: Any, cell: dict[int, int], axes: Sequence[int]) -> tuple[XY, ...]:
    """A cell, given as the bin of each of its columns, on one or two columns as axes."""
    (left, right), *rest = (_span(step, u, cell.get(u)) for u in axes)
    low, high = rest[0] if rest else (-(reach := (right - left) / 2), reach)
    return box((left, low), (right, high))


def _grid(step: Any, axes: Sequence[int]) -> list[Shape]:
    numbers = range(step.bins if step.bins <= MOST_BINS else 0)
    return [Line(_outline(step, {u: i}, axes), "#cccccc", 0.8) for u in axes for i in numbers]


def _cells(step: Any, clusters: list[Any], colors: list[str], axes: Sequence[int]) -> list[Shape]:
    """The clusters' cells, tinted, and their counts if there is room."""
    tints, words = list[Shape](), list[Shape]()
    for cluster, color in zip(clusters if axes else (), colors):
        for cell in (tuple(zip(cluster.columns, numbers)) for numbers in cluster.cells):
            tints.append(Line(outline := _outline(step, dict(cell), axes), color, 0, fill=0.2))
            words += [tally(outline, step.counts[cell])] if step.counts else []
    return tints + words * (len(words) <= MOST_COUNTED)


def _histogram(step: Any, clusters: list[Any], colors: list[str], name: str) -> Side:
    (u,), bars = clusters[0].columns, list[Shape]()
    tints = {i: color for cluster, color in zip(clusters, colors) for (i,) in cluster.cells}
    for ((column, i),), count in step.counts.items():
        if column == u:
            left, right = _span(step, u, i)
            bars.append(Line(box((left, 0), (right, count)), tints.get(i, "#aaaaaa"), 1, fill=0.5))
    least = Line(tuple((x, step.min_points) for x in _span(step, u)), is_dashed=True)
    return Side(name, "points in the bin (dashed: enough to be dense)", [*bars, least], "any")
