"""The scatter plot: points coloured by cluster."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from ..core.checks import Header, Point, Points, as_column, as_covariance, as_list, as_points
from ..core.errors import InputError
from ..core.labels import NOISE, Labels, as_labels, members
from .axes import Frame, axis
from .marks import style, with_legend
from .projection import Projection
from .svg import Svg, element, line, text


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
    frame = _frame(projection, plot)
    parts = plot.parts(frame)
    for point, name in zip(plot.points, row_names):
        x, y = frame.at(*point)
        parts.append(text(x + 7, y - 7, name, font_size=10))
    return with_legend(frame, parts, clusters)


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


def _frame(projection: Projection, plot: Plot) -> Frame:
    """Axes that hold everything in the plot."""
    xs, ys = zip(*chain(plot.points, plot.centers, *plot.ellipses))
    one_column = projection.width == 1
    y_axis = axis(ys, projection.titles[1], pad=0.3 if one_column else 0.05, whole=one_column)
    return Frame(axis(xs, projection.titles[0]), y_axis)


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
