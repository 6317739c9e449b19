"""What a frame is made of: a few shapes, placed in the data's coordinates and not in pixels.

Shapes are plain values, so one that appears in many frames is drawn and stored only once.
"""

from collections.abc import Sequence
from math import atan2, cos, sin
from typing import NamedTuple

from .axes import Frame
from .marks import COLORS, GREY, SHAPES, Style
from .projection import XY
from .svg import INK, element, line, path_data, text


class Look(NamedTuple):
    """How a point is drawn. With no corners it is a disc, and with None for them, a cross."""

    color: str
    corners: tuple[XY, ...] | None = ()
    size: float = 1.0
    is_hollow: bool = False

    def svg(self, pixel: XY, radius: float) -> str:
        mark = Style(self.color, self.corners).mark(*pixel, radius * self.size)
        if self.corners is None or self.is_hollow:
            return element("g", mark, fill="white", stroke=self.color, stroke_width=1.5)
        return element("g", mark, fill=self.color)


WAITING, STRAY = Look("#c4c4c4", size=0.75), Look(GREY, None)  # not yet in a cluster; noise


def look_of(j: int) -> Look:
    """The colour and shape of cluster j."""
    return STRAY if j < 0 else Look(COLORS[j % len(COLORS)], SHAPES[j % len(SHAPES)])


class Dot(NamedTuple):
    at: XY
    look: Look

    def svg(self, frame: Frame, radius: float) -> str:
        return self.look.svg(frame.at(*self.at), radius)


class Ring(NamedTuple):
    """A ring of a fixed size: round a point to mark it, or with words in it, a centre."""

    at: XY
    color: str = INK
    words: str = ""

    def svg(self, frame: Frame, _: float) -> str:
        (x, y), fill = frame.at(*self.at), "white" if self.words else "none"
        pen = {"stroke": self.color, "stroke_width": 2.5, "fill_opacity": 0.85}
        ring = element("circle", cx=x, cy=y, r=10, fill=fill, **pen)
        return ring + (text(x, y, self.words, "middle", font_weight="bold") if self.words else "")


class Words(NamedTuple):
    at: XY
    words: str
    color: str = INK
    anchor: str = "start"
    shift: XY = (7, -10)  # in pixels

    def svg(self, frame: Frame, _: float) -> str:
        (x, y), (across, down) = frame.at(*self.at), self.shift
        return text(x + across, y + down, self.words, self.anchor, fill=self.color, font_size=11)


class Line(NamedTuple):
    """A line through some points. `fill` is the opacity of the area that it encloses."""

    points: tuple[XY, ...]
    color: str = INK
    width: float = 1.5
    fill: float = 0.0
    is_dashed: bool = False
    is_arrow: bool = False

    def svg(self, frame: Frame, _: float) -> str:
        pixels = [frame.at(*point) for point in self.points]
        dashes = {"stroke_dasharray": "5 4"} if self.is_dashed else {}
        parts = [line(pixels, self.color, stroke_width=self.width, **dashes)] * (self.width > 0)
        if self.fill:
            parts += [element("path", d=path_data(pixels), fill=self.color, fill_opacity=self.fill)]
        if self.is_arrow and pixels[-1] != pixels[-2]:
            (x0, y0), (x, y) = pixels[-2:]
            turns = [atan2(y - y0, x - x0) + turn for turn in (0.4, -0.4)]
            head = [(x, y), *((x - 10 * cos(turn), y - 10 * sin(turn)) for turn in turns)]
            parts.append(element("path", d=path_data(head), fill=self.color))
        return "".join(parts)


Shape = Dot | Ring | Words | Line


def box(low: XY, high: XY) -> tuple[XY, ...]:
    """The outline of a rectangle, for a Line."""
    return low, (low[0], high[1]), high, (high[0], low[1]), low


class Side(NamedTuple):
    """A second panel, such as a dendrogram. Those with the same titles share their axes."""

    x_title: str
    y_title: str
    shapes: Sequence[Shape]
    x_ticks: str = "whole"  # or "any", or "none"
    is_hanging: bool = False  # its y grows downwards


class Scene(NamedTuple):
    """One frame. Its shapes are drawn in order, and its key says what their looks mean."""

    title: str  # such as "round 2: assign"
    caption: str  # a sentence or two on what has just been done
    shapes: Sequence[Shape]
    key: Sequence[tuple[Look, str]] = ()
    side: Side | None = None
