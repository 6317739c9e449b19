"""Scatter plots of points coloured by cluster: of a result, or of each round of a method."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from ..core.checks import Header, Point, Points, as_column, as_covariance, as_list, as_points
from ..core.errors import InputError
from ..core.labels import NOISE, Labels, as_labels, members
from ..core.options import as_integer
from ..core.results import central_rows
from .axes import Frame, axis
from .marks import style, with_legend
from .projection import Projection
from .svg import Svg, element, line, picture, text

PANELS_PER_ROW = 3


def scatter(
    points: Points,
    labels: Labels,
    *,
    centers: Points | None = None,
    names: Iterable[object] | None = None,
    covariances: Iterable[Points] | None = None,
) -> Svg:
    """Draw the points, with a numbered ring at each centre.

    names has one name for each column, to title the axes, or else one for each row, to write
    beside its point. With a covariance for each centre, ellipses show two standard deviations.
    More than two columns are shown on their first two principal components.

    >>> "cluster 1 (2)" in str(scatter([(0, 0), (5, 5), (5, 6)], [0, 1, 1]))
    True
    """
    rows = as_points(points)
    clusters = members(as_labels(labels, len(rows)))
    column_names, row_names = split_names(points, names, rows)
    projection = Projection(rows, column_names)
    plot = Plot(projection, rows, clusters, centers, covariances)
    frame = _frame(projection, [plot])
    parts = plot.parts(frame)
    for point, name in zip(plot.points, row_names):
        x, y = frame.at(*point)
        parts.append(text(x + 7, y - 7, name, font_size=10))
    return with_legend(frame, parts, clusters)


def steps(
    points: Points, rounds: Iterable[Any], *, names: Iterable[object] | None = None, most: int = 9
) -> Svg:
    """Draw each round that a _steps function yields, or `most` of them, evenly spaced."""
    rows, every, most = as_points(points), as_list(rounds, "rounds"), as_integer(most, "most", 2)
    if not hasattr(every[0], "labels"):
        raise InputError("rounds must come from a function such as kmeans_steps")
    projection = Projection(rows, split_names(points, names, rows)[0])
    shown = sorted({round(i * (len(every) - 1) / (most - 1)) for i in range(min(most, 99))})
    plots = [_plot_of_round(projection, rows, every[i]) for i in shown]
    frame = _frame(projection, plots, scale=0.5)
    width, height = frame.right + 12, frame.bottom + frame.bottom_margin + 12
    panels, middle = [], (frame.left + frame.right) / 2
    for slot, (i, plot) in enumerate(zip(shown, plots)):
        title = text(middle, 4, f"round {i + 1}", "middle", font_weight="bold")
        body = "\n".join([title, *frame.parts(), *plot.parts(frame)])
        row, column = divmod(slot, PANELS_PER_ROW)
        corner = f"translate({column * width:.0f} {row * height + 12:.0f})"
        panels.append(element("g", body, transform=corner))
    return picture(min(len(plots), PANELS_PER_ROW) * width, (row + 1) * height, panels)


class Plot:
    """The points, centres and ellipses of one scatter plot, projected on the plane."""

    def __init__(
        self, projection: Projection, rows: list[Point], clusters: Mapping[Any, list[int]],
        centers: Points | None, covariances: Iterable[Points] | None,
    ) -> None:  # fmt: skip
        heights = {  # if there is only one column, each cluster is drawn at a height of its own
            i: label if isinstance(label, int) else position
            for position, (label, indices) in enumerate(clusters.items())
            for i in indices
        }
        self.clusters, width = clusters, len(rows[0])
        self.points = [projection.project(point, heights[i]) for i, point in enumerate(rows)]
        given = [] if centers is None else as_points(centers, "centers", like=Header(width))
        self.centers = [projection.project(center, j) for j, center in enumerate(given)]
        matrices = [] if covariances is None else as_list(covariances, "covariances")
        matrices = [as_covariance(matrix, width, "each of covariances") for matrix in matrices]
        if matrices and len(matrices) != len(given):
            raise InputError("covariances must hold one matrix for each of the centers")
        self.ellipses = list(map(projection.ellipse, self.centers, matrices))

    def parts(self, frame: Frame) -> list[str]:
        """The SVG elements, from the bottom layer up: noise, clusters, ellipses and centres."""
        radius = (frame.right - frame.left) / 7 / (len(self.points) + 100) ** 0.5
        radius = max(1.5, min(5.0, radius))  # the more points there are, the smaller their marks
        layers = sorted(enumerate(self.clusters.items()), key=lambda layer: layer[1][0] != NOISE)
        parts = [
            style(label, position).marks([frame.at(*self.points[row]) for row in rows], radius)
            for position, (label, rows) in layers
        ]
        for j, ellipse in enumerate(self.ellipses):
            pixels = [frame.at(*point) for point in ellipse]
            parts.append(line(pixels, style(j, j).color, stroke_width=1.5))
        for j, center in enumerate(self.centers):
            x, y = frame.at(*center)
            ring = {"fill": "white", "fill_opacity": 0.85, "stroke": style(j, j).color}
            parts.append(element("circle", cx=x, cy=y, r=8.5, **ring, stroke_width=2))
            parts.append(text(x, y, j, "middle", font_size=10, font_weight="bold"))
        return parts


def _plot_of_round(projection: Projection, rows: list[Point], step: Any) -> Plot:
    clusters = members(as_labels(step.labels, len(rows)))
    found = (getattr(step, name, None) for name in ("centers", "means", "prototypes"))
    centers = next(filter(None, found), [rows[i] for i in central_rows(step)[1]])
    return Plot(projection, rows, clusters, centers or None, getattr(step, "covariances", None))


def _frame(projection: Projection, plots: list[Plot], scale: float = 1.0) -> Frame:
    """Axes that hold everything in the plots."""
    xs, ys = zip(*(xy for plot in plots for xy in chain(plot.points, plot.centers, *plot.ellipses)))
    one_column = projection.width == 1
    x_axis = axis(xs, projection.titles[0], most=8 if scale == 1 else 5)
    y_axis = axis(ys, projection.titles[1], pad=0.3 if one_column else 0.05, whole=one_column)
    return Frame(x_axis, y_axis, 560 * scale, 400 * scale)


def split_names(points: Points, names: Any, rows: list[Point]) -> tuple[list[str], list[Any]]:
    """The names of the columns, and those of the rows."""
    width, header = Header.of(points, len(rows[0]))
    columns = list(map(str, header)) or [f"column {u}" for u in range(width)]
    given = columns if names is None else as_column(names, "names")
    if len(given) == width:
        return list(map(str, given)), []
    if len(given) == len(rows):
        return columns, given
    raise InputError(f"names has {len(given)} values, for {width} columns and {len(rows)} rows")
