"""EM: in each round the E step shades the points, and the M step fits the ellipses to them."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import dist, isfinite, sqrt
from typing import Any

from ...core.checks import Point
from ...core.display import listed, number
from ..shapes import STRAY, WAITING, Line, Scene, look_of
from ..stage import Stage
from .charts import curve
from .fuzzy import shaded, shades


def scenes(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    first, likelihoods = steps[0], [step.log_likelihood for step in steps]
    noise = [(STRAY, "noise")] * (len(first.responsibilities[0]) > len(first.means))
    key, side = shades("responsibility") + noise, curve("log-likelihood", likelihoods, 0)
    guess = first.before, first.covariances_before
    reach = 1 if any(_dwarfs(line, stage) for line in ellipses(stage, *guess, 2)) else 2
    shapes = [*ellipses(stage, *guess, reach), *stage.dots([WAITING] * len(stage.rows))]
    caption = (
        "A first guess at the Gaussians. Each has a numbered ring at its mean, and an ellipse at "
        f"{'one standard deviation' if reach == 1 else 'two standard deviations'}."
    )
    yield Scene("start", caption, shapes + stage.centers(first.before), side=side)
    for i, step in stage.sampled(steps, scenes_each=2):
        dots = shaded(stage, step.responsibilities, len(step.means))
        old = ellipses(stage, step.before, step.covariances_before, reach)
        caption = (
            "The Gaussians stay still. Each point takes the colour of the component that most "
            "probably made it, and that probability is the responsibility. The lower, the paler."
        )
        shapes = [*old, *dots, *stage.centers(step.before)]
        side = curve("log-likelihood", likelihoods, i)
        yield Scene(f"round {i + 1}: E step", caption, shapes, key, side)
        weights = listed([f"{weight:.3f}" for weight in step.weights], 6)
        caption = (
            "Each Gaussian (dashed: as it was) is fitted to all the points, each counted by its "
            f"responsibility. The weights are now {weights}, and the log-likelihood is "
            f"{number(step.log_likelihood)}."
        )
        dashed = [line._replace(width=0.8, fill=0, is_dashed=True) for line in old]
        new = ellipses(stage, step.means, step.covariances, reach)
        shapes = [*dashed, *new, *dots, *stage.centers(step.means)]
        side = curve("log-likelihood", likelihoods, i + 1)
        yield Scene(f"round {i + 1}: M step", caption, shapes, key, side)
    shapes = [*new, *stage.clusters(step.labels), *stage.centers(step.means)]
    caption = "Each point joins the component that has the most responsibility for it."
    yield Scene("result", caption, shapes, noise, side)


def ellipses(stage: Stage, means: Sequence[Point], covariances: Any, reach: int) -> list[Line]:
    """The contour of each Gaussian, at `reach` standard deviations."""
    lines = []
    for j, (mean, covariance) in enumerate(zip(means, covariances) if stage.are_points else ()):
        (x, y), offsets = stage.at(mean), stage.projection.ellipse((0, 0), covariance)
        if len(mean) == 1:  # the height means nothing, so it only has to suit the width
            offsets = [(u, 4 * v * sqrt(covariance[0][0])) for u, v in offsets]
        outline = [(x + u * reach / 2, y + v * reach / 2) for u, v in offsets]
        if all(map(isfinite, chain(*outline))):
            lines.append(Line(tuple(outline), look_of(j).color, 1.8, fill=0.04))
    return lines


def _dwarfs(line: Line, stage: Stage) -> bool:
    """Whether axes that held this line would leave the points too small to read."""
    boxes = (list(zip(*places)) for places in (line.points, stage.xy))
    own, whole = (dist([*map(min, columns)], [*map(max, columns)]) for columns in boxes)
    return own > 1.8 * whole
