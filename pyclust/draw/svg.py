"""SVG elements and the finished picture. A user's text goes in only through _escaped."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape

from ..core import display
from ..core.files import write_whole

INK = "#222222"
FONT_SIZE = 12

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Svg:
    """A picture. str() gives its markup."""

    markup: str = field(repr=False)

    def __str__(self) -> str:
        return self.markup

    def _repr_svg_(self) -> str:
        return self.markup

    def with_y_title(self, title: str) -> "Svg":
        """The same picture with another title on its vertical axis, such as one with a unit."""
        return Svg(re.sub('(?<=class="y-title">)[^<]*', lambda _: _escaped(title), self.markup))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it to a file that any browser can open."""
        write_whole(path, self.markup.encode())


def picture(width: float, height: float, parts: Iterable[str]) -> Svg:
    """The parts, in order, on a white page."""
    w, h = round(width), round(height)
    body = "\n".join(["", element("rect", width=w, height=h, fill="white"), *parts, ""])
    page = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": f"0 0 {w} {h}"}
    font = {"font_family": "Helvetica, Arial, sans-serif", "font_size": FONT_SIZE}
    return Svg(element("svg", body, **page, width=w, height=h, **font, fill=INK) + "\n")


def element(tag: str, body: str = "", /, **attributes: object) -> str:
    """One element. In an attribute's name, _ stands for -."""
    pairs = (
        f' {name.replace("_", "-")}="{round(value, 2) if isinstance(value, float) else value}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{''.join(pairs)}" + (f">{body}</{tag}>" if body else "/>")


def text(x: float, y: float, words: object, anchor: str = "start", **attributes: object) -> str:
    """Words, centred vertically on y."""
    return element("text", _escaped(words), x=x, y=y, dy="0.35em", text_anchor=anchor, **attributes)


def _escaped(words: object) -> str:
    return escape(_NOT_XML.sub("\ufffd", str(words)))


def path_data(points: Iterable[tuple[float, float]]) -> str:
    """Straight segments through the points, for the `d` of a path."""
    return "M" + " ".join([f"{x:.2f} {y:.2f}" for x, y in points])


def line(points: Iterable[tuple[float, float]], stroke: str = INK, **attributes: object) -> str:
    """A line through the points."""
    return element("path", d=path_data(points), fill="none", stroke=stroke, **attributes)


def text_width(words: object) -> float:
    """About how many pixels the words take."""
    return 0.58 * FONT_SIZE * display.width(str(words))
