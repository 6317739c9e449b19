"""BIRCH: the features growing as circles, then their clusters, and then those of the points."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any

from ...core.checks import Point
from ...core.display import number
from ...core.labels import NOISE
from ..shapes import WAITING, Dot, Line, Look, Ring, Scene, Shape, look_of
from ..stage import Stage
from ..svg import INK

READ = Look("#777777", size=0.75)
KEY = [(WAITING, "not read yet"), (Look(INK, None), "a feature's mean")]


def scenes(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    feature = cache(partial(_feature, stage))

    def features(step: Any, colors: Sequence[str]) -> list[Shape]:
        each = map(feature, step.feature_means, step.feature_radii, colors)
        return [shape for shapes in each for shape in shapes]

    caption = "The points are read in turn, and summed up as features. A feature keeps only a "
    caption += "count, a mean and a radius: the root mean square distance to the mean."
    caption += " At a threshold of 0, it can absorb only copies." * (steps[0].threshold == 0)
    yield Scene("start", caption, stage.dots([WAITING] * len(stage.rows)), KEY[:1])
    for i, step in stage.sampled(steps):
        if step.row is None:
            dots = stage.dots([WAITING if j == NOISE else READ for j in step.labels])
            shapes = dots + features(step, [INK] * step.features)
            yield Scene(f"round {i + 1}: features", _summary(step, step is steps[-1]), shapes, KEY)
            continue
        dots = stage.dots([WAITING if j == NOISE else look_of(j) for j in step.labels])
        shapes = [*dots, *features(step, [look_of(j).color for j in range(step.features)])]
        if step.nearest_feature is not None:
            mean = stage.at(step.feature_means[step.nearest_feature])
            shapes.append(Line((stage.xy[step.row], mean), is_dashed=True))
        shapes.append(Ring(stage.xy[step.row]))
        yield Scene(f"round {i + 1}: read a point", _reading(step, stage), shapes, KEY)
    if (last := steps[-1]).row is None:
        caption = "Ward linkage clusters the features, each weighing as much as its points."
        colors = [look_of(j).color for j in last.feature_labels]
        yield Scene("cluster the features", caption, features(last, colors), KEY[1:])
        caption = "A round of k-means refines the means of those clusters, which are the numbered "
        caption += "rings, and each point joins the nearest."
        yield Scene("result", caption, stage.clusters(last.labels) + stage.centers(last.centers))


def _feature(stage: Stage, mean: Point, radius: float, color: str) -> list[Shape]:
    if not stage.are_points:
        return []
    circle = stage.circle(stage.at(mean), radius, color) if radius else []
    return [*circle, Dot(stage.at(mean), Look(color, None))]


def _reading(step: Any, stage: Stage) -> str:
    name = stage.name([step.row])
    if step.nearest_feature is None:
        return f"The first, {name}, starts a feature."
    radius = number(step.joint_radius, abs(step.joint_radius - step.threshold))
    start = f"With {name}, the nearest feature in the tree would have radius {radius}. That is"
    if step.labels[step.row] == step.nearest_feature:
        return f"{start} within the threshold of {number(step.threshold)}, so it absorbs the point."
    return f"{start} over the threshold of {number(step.threshold)}, so the point starts a new one."


def _summary(step: Any, is_last: bool) -> str:
    read, threshold = sum(step.feature_sizes), number(step.threshold)
    caption = f"Points read: {read:,}. Features: {step.features:,}, of radius up to {threshold}."
    full = " That is too many, so the threshold is raised and the tree is rebuilt from them."
    return caption + full * (not is_last)
