"""From the rounds of a method to frames of SVG, on axes that stay put from frame to frame."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from ..core.checks import Points, as_column, as_list, as_points
from ..core.errors import InputError
from .axes import Axis, Frame, axis
from .points import split_names
from .projection import XY
from .scenes import scenes_of
from .shapes import Line, Scene, Shape
from .stage import Stage

WIDTH, HEIGHT = 400, 320  # of a panel, within its axes


class Panel(NamedTuple):
    """Its size in pixels, and its SVG elements."""

    width: float
    height: float
    parts: list[str]


class Film:
    """The `scenes` of one run, which `panels` draws."""

    def __init__(
        self, points: Points, rounds: Iterable[Any], names: Iterable[object] | None = None,
        row_names: Iterable[object] | None = None, are_points: bool = True,
    ) -> None:  # fmt: skip
        rounds = list(rounds) if isinstance(rounds, Iterator) else rounds
        if isinstance(rounds, list) and not rounds:
            raise InputError(
                "rounds is empty, so there is nothing to draw. If it came from dbscan_steps or "
                "dense_grid_steps, no cluster was found: every row is noise"
            )
        rows, steps = as_points(points), as_list(rounds, "rounds")
        if len(set(map(type, steps))) > 1 or not hasattr(steps[0], "labels"):
            raise InputError("rounds must come from a function such as kmeans_steps")
        columns, given = split_names(points, names, rows)
        given = given if row_names is None else as_column(row_names, "row_names")
        for name, values in ("rounds", steps[0].labels), ("row_names", given or rows):
            if len(values) != len(rows):
                raise InputError(f"{name} is for {len(values)} rows, but points has {len(rows)}")
        stage = Stage(rows, columns, given, are_points)
        self.scenes = list(scenes_of(steps, stage))
        titles = [*stage.projection.titles[: len(columns)], ""]
        places = [*stage.xy, *_places(scene.shapes for scene in self.scenes)]
        self._main = _Painter(_to_scale(places, titles), len(stage.drawn))
        self._sides = {}
        for key in {scene.side[:2]: scene.side for scene in self.scenes if scene.side}.values():
            alike = (s.side.shapes for s in self.scenes if s.side and s.side[:2] == key[:2])
            xs, ys = zip(*_places(alike) or [(0, 0)])
            across = axis(xs, key.x_title, whole=key.x_ticks == "whole", most=6)
            across = across._replace(ticks=()) if key.x_ticks == "none" else across
            frame = Frame(across, axis(ys, key.y_title), WIDTH * 0.8, HEIGHT)
            if key.is_hanging:
                down = frame.y_axis._replace(low=frame.y_axis.high, high=frame.y_axis.low)
                frame = Frame(across, down, WIDTH * 0.8, HEIGHT)
            self._sides[key[:2]] = _Painter(frame, len(stage.drawn))

    def panels(self, scene: Scene) -> list[Panel]:
        """The points, and any panel beside them."""
        side = [self._sides[scene.side[:2]].panel(scene.side.shapes)] if scene.side else []
        return [self._main.panel(scene.shapes), *side]


class _Painter:
    """One pair of axes, and the shapes that have been drawn on them."""

    def __init__(self, frame: Frame, count: int) -> None:
        self.frame, self.axes = frame, "".join(frame.parts())
        self.radius = max(1.8, min(5.0, 60 / (count + 100) ** 0.5))
        self.drawn: dict[tuple[type, Shape], str] = {}

    def panel(self, shapes: Sequence[Shape]) -> Panel:
        keys, frame = [(type(shape), shape) for shape in shapes], self.frame
        self.drawn |= {k: k[1].svg(frame, self.radius) for k in keys if k not in self.drawn}
        parts = [self.axes, *map(self.drawn.__getitem__, keys)]
        return Panel(round(frame.right + 16), round(frame.bottom + frame.bottom_margin - 4), parts)


def _places(layers: Iterable[Sequence[Shape]]) -> list[XY]:
    """Where the shapes reach to."""
    shapes = dict.fromkeys(chain.from_iterable(layers))
    return [xy for s in shapes for xy in (s.points if isinstance(s, Line) else [s.at])]


def _to_scale(places: list[XY], titles: list[str]) -> Frame:
    """Axes on which a unit is as long across as upwards, unless that would hide one column."""
    xs, ys = zip(*places)
    sides = (max(xs) - min(xs)) / WIDTH, (max(ys) - min(ys)) / HEIGHT
    pixel = max(sides) if 6 * min(sides) > max(sides) or not titles[1] else 0

    def widened(values: Sequence[float], pixels: int, title: str) -> Axis:
        more = max(0, pixel * pixels - (max(values) - min(values))) / 2
        found = axis([min(values) - more, max(values) + more], title, most=7)
        return found if title else found._replace(ticks=())

    return Frame(widened(xs, WIDTH, titles[0]), widened(ys, HEIGHT, titles[1]), WIDTH, HEIGHT)
