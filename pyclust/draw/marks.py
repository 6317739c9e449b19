"""How each cluster looks, and the legend that says so.

The first seven colours are Okabe and Ito's, which colour-blind readers can tell apart. Seven
darker and seven lighter ones follow. So many colours are hard to tell apart, so shapes vary too.
Noise is a grey cross, which is neither one of the colours nor one of the shapes.
"""

from collections.abc import Iterable, Mapping
from math import ceil
from typing import Any, NamedTuple

from ..core.display import cluster_name
from ..core.labels import NOISE
from .axes import Frame
from .svg import Svg, element, picture, text, text_width

COLORS = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#222222"),
    *("#003457", "#8a5f00", "#004d38", "#7d2e5a", "#332288", "#803300", "#5c5c5c"),
    *("#9999ee", "#e6d42a", "#6fdcb8", "#f2b3d6", "#a3dbf5", "#ffa070", "#999933"),
)
GREY = "#999999"
SHAPES = (  # the corners of a polygon around the origin; a circle has none
    (),
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    ((0, -1.35), (1.25, 0.85), (-1.25, 0.85)),
    ((0, -1.35), (1.1, 0), (0, 1.35), (-1.1, 0)),
    ((0, 1.35), (1.25, -0.85), (-1.25, -0.85)),
)
LEGEND_ROWS, LEGEND_MOST = 21, 42


class Style(NamedTuple):
    """A colour, and a shape. Noise has no shape."""

    color: str
    shape: tuple[tuple[float, float], ...] | None

    def marks(self, pixels: Iterable[tuple[float, float]], radius: float) -> str:
        """A group with one mark at each pixel."""
        body = "\n".join(self.mark(x, y, radius) for x, y in pixels)
        if self.shape is None:
            return element("g", body, stroke=self.color, stroke_width=1.2)
        return element("g", body, fill=self.color, fill_opacity=0.85)

    def mark(self, x: float, y: float, r: float) -> str:
        if self.shape is None:
            side = f"{1.6 * r:.1f}"
            start = f"M{x - 0.8 * r:.1f} {y - 0.8 * r:.1f}"
            return f'<path d="{start}l{side} {side}m0 -{side}l-{side} {side}"/>'
        if not self.shape:
            return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{r:.1f}"/>'
        corners = " ".join(f"{x + a * r:.1f},{y + b * r:.1f}" for a, b in self.shape)
        return f'<polygon points="{corners}"/>'


def style(label: Any, position: int) -> Style:
    """A cluster's style. It goes by the label if that is an integer, and otherwise by position."""
    if label == NOISE:
        return Style(GREY, None)
    index = label if isinstance(label, int) else position
    return Style(COLORS[index % len(COLORS)], SHAPES[index % len(SHAPES)])


def with_legend(frame: Frame, parts: list[str], clusters: Mapping[Any, list[int]]) -> Svg:
    """The finished picture: the frame, the parts, and each cluster's mark, name and size."""
    entries = [
        (style(label, position), f"{cluster_name(label)} ({len(rows):,})")
        for position, (label, rows) in enumerate(clusters.items())
    ]
    shown = entries[:LEGEND_MOST]
    width = 34 + max((text_width(caption) for _, caption in shown), default=0)
    legend = []
    for i, (cluster_style, caption) in enumerate(shown):
        x, y = frame.right + 22 + i // LEGEND_ROWS * width, frame.top + 8 + i % LEGEND_ROWS * 19
        legend += [cluster_style.marks([(x, y)], 5), text(x + 12, y, caption)]
    if hidden := len(entries) - len(shown):
        legend.append(text(frame.right + 17, frame.top + 12 + LEGEND_ROWS * 19, f"+ {hidden} more"))
    columns = ceil(len(shown) / LEGEND_ROWS)
    right = frame.right + 24 + columns * width
    return picture(right, frame.bottom + frame.bottom_margin, [*frame.parts(), *parts, *legend])
