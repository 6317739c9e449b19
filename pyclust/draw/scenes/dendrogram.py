"""What AGNES and DIANA share: a tree that may be partial, and a colour for each of its clusters.

Both are read from the top down. One half of a split keeps the colour, and no other cluster changes.
"""

from collections.abc import Sequence
from itertools import count

from ...core.labels import groups
from ..projection import XY
from ..shapes import WAITING, Line, Look, Ring, Shape, Side, Words, look_of
from ..stage import MOST_NAMED, Stage
from ..svg import INK, text_width

ALONE = [(WAITING, "a point that is a cluster by itself")]
BRANCH = "#777777"
FINEST = 300  # a link over less than one part in so many of the rows is too small to see


class Dendrogram:
    """Each split has the half that keeps the colour, the other half, and the height.

    A cluster is a sorted list of rows, and is known by its first row and its size.
    """

    def __init__(
        self, stage: Stage, top: list[int], splits: Sequence[tuple[list[int], list[int], float]]
    ) -> None:
        self.stage, self.splits, self.starts, self.numbers = stage, splits, {}, {}
        self.heights, start, fresh = dict[tuple[int, int], float](), 0, count(max(top) + 1)
        for j, rows in enumerate(groups(top)):
            self.starts[_key(rows)], self.numbers[_key(rows)], start = start, j, start + len(rows)
        for a, b, height in splits:
            whole = min(a[0], b[0]), len(a) + len(b)
            start, self.heights[whole] = self.starts[whole], height
            self.starts |= {_key(a): start, _key(b): start + len(a)}
            self.numbers |= {_key(a): self.numbers[whole], _key(b): next(fresh) if b[1:] else 0}
        self.links = [self.link(i, BRANCH, 1) for i in range(len(splits))]

    def look(self, rows: list[int]) -> Look:
        return look_of(self.numbers[_key(rows)]) if len(rows) > 1 else WAITING

    def looks(self, labels: list[int]) -> list[Look]:
        """A look for each row."""
        looks = list(map(self.look, groups(labels)))
        return [looks[j] for j in labels]

    def node(self, rows: list[int]) -> XY:
        return self.starts[_key(rows)] + len(rows) / 2, self.heights.get(_key(rows), 0.0)

    def link(self, i: int, color: str = INK, width: float = 3) -> Line:
        a, b, height = self.splits[i]
        left, right = self.node(a), self.node(b)
        return Line((left, (left[0], height), (right[0], height), right), color, width)

    def side(self, labels: list[int], made: range, marks: Sequence[Shape] = ()) -> Side:
        """The links made so far, over a coloured bar for each cluster."""
        n, shapes = len(labels), list[Shape]()
        shapes += [self.links[i] for i in made if sum(map(len, self.splits[i][:2])) * FINEST > n]
        for rows in groups(labels):
            x, half = self.node(rows)[0], len(rows) / 2 - 0.15
            if len(rows) * FINEST > n:
                shapes.append(Line(((x - half, 0), (x + half, 0)), self.look(rows).color, 6))
        shapes += [*marks, *self.names()]
        return Side("the points, in the tree's order", "height", shapes, "none")

    def names(self) -> list[Shape]:
        """The names of the leaves, on two lines, if they fit."""
        names, n = self.stage.names, len(self.stage.names)
        if n > MOST_NAMED or max(map(text_width, names)) * n > 600:
            return []
        leaves = ((row, x) for (row, size), x in self.starts.items() if size == 1)
        return [
            Words((x + 0.5, 0), names[row], "#555555", "middle", (0, 9 + x % 2 * 14 * (n > 15)))
            for row, x in leaves
        ]

    def outline(self, rows: list[int]) -> Shape:
        """A ring round a point, or the convex hull of a cluster."""
        places = sorted({self.stage.xy[row] for row in rows})
        if len(places) == 1:
            return Ring(places[0])
        return Line((*_chain(places), *_chain(places[::-1])), self.look(rows).color, 2, fill=0.15)


def _key(rows: list[int]) -> tuple[int, int]:
    return rows[0], len(rows)


def _chain(places: list[XY]) -> list[XY]:
    """Half of the convex hull of sorted places: drop each one at which the way turns right."""
    kept: list[XY] = []
    for x, y in places:
        while len(kept) > 1:
            (x0, y0), (x1, y1) = kept[-2:]
            if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):
                break
            kept.pop()
        kept.append((x, y))
    return kept
