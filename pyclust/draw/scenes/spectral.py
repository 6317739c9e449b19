"""Spectral clustering: the graph, the embedding in each round of the eigensolver, and k-means."""

from collections.abc import Iterator, Sequence
from operator import mul
from typing import Any

from ...core.display import listed, number
from ..projection import XY, Projection
from ..shapes import Dot, Line, Look, Scene, Shape, Side, look_of
from ..stage import Stage

MOST_LINKS = 3000
SHADES = [Look(c) for c in ("#f6c8e8", "#e69ad6", "#c870c4", "#a049b0", "#6f2c94", "#351266")]


def scenes(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    last, each = steps[-1], -(-len(steps[-1].links) // MOST_LINKS) or 1
    k, pieces = len(last.eigenvalues), max(last.pieces) + 1
    graph = _lines(stage, last.links[::each])
    caption = (
        "Each point is linked to its nearest neighbours, and a thicker link is a stronger one. "
        f"Links: {len(last.links):,}{f' (one in {each} is drawn)' * (each > 1)}. "
        f"Connected pieces: {pieces:,}."
    )
    yield Scene("start", caption, graph + stage.dots([Look("#555555")] * len(stage.rows)))
    for i, step in stage.sampled(steps):
        titles, places = _embedded(step, last)
        low, high = min(y for _, y in places), max(y for _, y in places)
        looks = [SHADES[round(5 * (y - low) / (high - low or 1))] for _, y in places]
        caption = (
            f"The eigensolver {'refines' if i else 'guesses'} coordinates, {k} for each point, in "
            "which linked points lie close together. Their eigenvalues, which are 0 at best: "
            f"{listed([number(round(x, 9)) for x in step.eigenvalues], 6)}."
        )
        if pieces >= k:
            caption = "The closest pieces are joined until k are left. " * (pieces > k)
            caption += f"With k = {k} pieces there is nothing to solve: each gets a coordinate of "
            caption += "its own, and all its points fall on one spot of the embedding."
        side = Side(*titles, [Dot(places[row], looks[row]) for row in stage.drawn], "any")
        key = [(SHADES[0], "low in the embedding"), (SHADES[-1], "high in it")]
        yield Scene(f"round {i + 1}: embed", caption, graph + stage.dots(looks), key, side)
    cut = [link for link in last.links if last.labels[link[0]] != last.labels[link[1]]]
    shapes = [*graph, *_lines(stage, cut[::each], "#e00000"), *stage.clusters(last.labels)]
    dots = [Dot(places[row], look_of(last.labels[row])) for row in stage.drawn]
    caption = (
        f"k-means finds k = {k} clumps in the embedding, and each point takes the colour of its "
        f"clump. Links that this cuts (red): {len(cut):,} of {len(last.links):,}."
    )
    yield Scene("result: k-means on the embedding", caption, shapes, (), Side(*titles, dots, "any"))


def _lines(stage: Stage, links: Sequence[Any], color: str = "#b8b8b8") -> list[Shape]:
    return [Line((stage.xy[a], stage.xy[b]), color, 0.5 + 2 * min(w, 1)) for a, b, w in links]


def _embedded(step: Any, last: Any) -> tuple[tuple[str, str], list[XY]]:
    """The titles of two axes, and each row's place on them.

    An eigenvector's sign and length mean nothing, so each is made to match the last round's.
    """
    columns = []
    for own, final in zip(zip(*step.embedding), zip(*last.embedding)):
        sign = -1 if sum(map(mul, own, final)) < 0 else 1
        scale = sign * max(map(abs, final)) / (max(map(abs, own)) or 1)
        columns.append([float(f"{scale * x:.6g}") for x in own])  # so that a constant one looks it
    if len(columns) > 3:
        plane = Projection(last.embedding, [""] * len(columns))
        titles = "embedding: principal component 1", "embedding: principal component 2"
        return titles, list(map(plane.project, zip(*columns)))
    up = f"embedding: coordinate {len(columns)}"
    if len(columns) == 1 or len(set(columns[-2])) == 1:
        return ("row", up), list(enumerate(columns[-1]))
    return (f"embedding: coordinate {len(columns) - 1}", up), list(zip(*columns[-2:]))
