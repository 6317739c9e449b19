"""The frames of a run side by side, as one picture."""

from collections.abc import Iterable
from textwrap import wrap
from typing import Any

from ..core.checks import Points
from ..core.options import as_integer
from .film import Film
from .shapes import Scene
from .stage import spread
from .svg import Svg, element, picture, text, text_width


def steps(
    points: Points, rounds: Iterable[Any], *, names: Iterable[object] | None = None,
    row_names: Iterable[object] | None = None, most: int = 9,
) -> Svg:  # fmt: skip
    """Draw the frames for what a _steps function yields, or `most`: the first few, and a spread."""
    return sheet(Film(points, rounds, names, row_names), as_integer(most, "most", 2))


def sheet(film: Film, most: int = 9) -> Svg:
    """Three frames to a line, or two if they have a second panel."""
    most = min(most, 99)
    first, rest = film.scenes[: (most - 1) // 2], film.scenes[(most - 1) // 2 :]
    scenes = first + [rest[i] for i in spread(len(rest), most - len(first)) if rest]
    cells = [drawn(film, scene) for scene in scenes]
    width, height = max(cell[0] for cell in cells), max(cell[1] for cell in cells)
    across = min(len(cells), 2 if any(scene.side for scene in scenes) else 3)
    parts = [
        element("g", body, transform=f"translate({i % across * width} {i // across * height})")
        for i, (*_, body) in enumerate(cells)
    ]
    return picture(across * width, -(-len(cells) // across) * height, parts)


def drawn(film: Film, scene: Scene) -> tuple[float, float, str]:
    """The width, the height and the SVG of one frame, with its title, key and caption."""
    parts, width = [text(12, 14, scene.title, font_weight="bold", font_size=14)], 0.0
    for panel in film.panels(scene):
        parts.append(element("g", "\n".join(panel.parts), transform=f"translate({width} 16)"))
        width += panel.width
    x, y = 20.0, panel.height + 24
    for look, words in scene.key:
        x, y = (x, y) if x + text_width(words) < width else (20.0, y + 18)
        parts += [look.svg((x, y), 5), text(x + 12, y, words)]
        x += text_width(words) + 30
    for words in wrap(scene.caption, int(width / 6.6)):
        parts.append(text(12, y := y + 17, words))
    return width, y + 24, "\n".join(parts)
