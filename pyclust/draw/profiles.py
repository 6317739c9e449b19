"""Pictures of one number for each row or each choice: curves and bars."""

from collections.abc import Iterable, Mapping
from math import inf, isfinite
from typing import Any

from ..core.checks import as_list, as_number, as_squared
from ..core.errors import InputError
from ..core.labels import NOISE, Labels, as_labels, members
from ..core.options import as_amount
from ..density.optics import OPTICS
from ..lessons.scaling import mean
from .axes import Axis, Frame, axis
from .marks import COLORS, style, with_legend
from .svg import Svg, element, line, path_data


def curve(
    values: Iterable[float] | Mapping[Any, float],
    *,
    names: Iterable[object] | None = None,
    mark: float | None = None,
) -> Svg:
    """Draw a list of values in order, such as sorted k-distances, or a mapping such as k to score.

    `names` gives the two axis titles, and a horizontal line is drawn at `mark`. Infinite values
    are left out.
    """
    pairs = values.items() if isinstance(values, Mapping) else enumerate(as_list(values, "values"))
    points = sorted(
        (as_number(x, "a key of values"), as_squared(y, f"values[{x}]"))
        for x, y in pairs
        if not (isinstance(y, float) and abs(y) == inf)
    )
    usual_titles = ["k", "score"] if isinstance(values, Mapping) else ["rank", "value"]
    titles = usual_titles if names is None else as_list(names, "names")
    if not points or len(titles) != 2:
        raise InputError("curve needs a finite value to draw, and two names if it is given any")
    xs, ys = zip(*points)
    levels = [] if mark is None else [as_squared(mark, "mark")]
    x_axis = axis(xs, str(titles[0]), whole=all(x.is_integer() for x in xs))
    frame = Frame(x_axis, axis([*ys, *levels], str(titles[1])))
    pixels = [frame.at(*point) for point in points]
    dots = style(0, 0).marks(pixels if len(pixels) <= 60 else [], 3.5)
    path = line(pixels, COLORS[0], stroke_width=2)
    return with_legend(frame, [path, dots, *map(frame.level_line, levels)], {})


def reachability(result: OPTICS, *, eps: float | None = None, labels: Labels | None = None) -> Svg:
    """Draw OPTICS's reachability plot, and the cut at eps. An undefined value runs to the top.

    `labels`, such as those of a cut by xi, colour the bars.
    """
    if not isinstance(result, OPTICS):
        raise InputError("reachability takes the result of optics")
    values = [result.reachability[row] for row in result.order]
    names = [] if eps is None else result.cut(as_amount(eps, "eps"))
    names = names if labels is None else as_labels(labels, len(values))
    highest = max([eps or 0.0, *filter(isfinite, values)]) or 1.0
    x_axis = axis([-0.5, len(values) - 0.5], "position in the walk", pad=0, whole=True)
    y_axis = axis([0.0, highest], "reachability", from_zero=True)
    frame = Frame(x_axis, y_axis, 760)
    heights = [min(value, y_axis.high) for value in values]
    parts = _bars(frame, heights, [names[row] if names else 0 for row in result.order])
    level = [] if eps is None else [frame.level_line(eps)]
    return with_legend(frame, [*parts, *level], members(names))


def silhouettes(values: Iterable[float], labels: Labels) -> Svg:
    """Draw the result of silhouette_samples: each cluster from best to worst, and the mean."""
    scores = [as_number(x, f"values[{i}]") for i, x in enumerate(as_list(values, "values"))]
    names = as_labels(labels)
    if dropped := len(names) != len(scores):  # as after noise="drop"
        names = as_labels([name for name in names if name != NOISE], len(scores))
    clusters = members(names)
    ranked = [row for rows in clusters.values() for row in sorted(rows, key=lambda i: -scores[i])]
    title = f"rows, by cluster (mean silhouette {mean(scores):.3f}{', noise left out' * dropped})"
    x_axis = Axis(-1, len(scores), title)
    frame = Frame(x_axis, axis([0.0, 1.0, *scores], "silhouette", pad=0.02), 760)
    parts = _bars(frame, [scores[row] for row in ranked], [names[row] for row in ranked])
    return with_legend(frame, [*parts, frame.level_line(mean(scores))], clusters)


def _bars(frame: Frame, heights: list[float], labels: list[Any]) -> list[str]:
    """A bar at each whole position, in its cluster's colour."""
    half, parts = (0.4 if len(heights) <= 100 else 0.5), []
    for position, (label, xs) in enumerate(members(labels).items()):
        outlines = (
            [(i - half, 0), (i - half, heights[i]), (i + half, heights[i]), (i + half, 0)]
            for i in xs
        )
        path = "".join(path_data(frame.at(*corner) for corner in outline) for outline in outlines)
        opacity = 0.6 if label == NOISE else 1
        color = style(label, position).color
        parts.append(element("path", d=path, fill=color, fill_opacity=opacity))
    return parts
