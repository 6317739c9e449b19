"""The heat map: a table as coloured cells, with its rows in the order of a dendrogram beside it."""

from collections.abc import Iterable, Sequence

from ..core.checks import Point, Points, as_points
from ..core.display import number
from ..core.errors import InputError
from ..hierarchy.tree import Tree, as_tree
from ..lessons.scaling import mean
from .axes import Axis, Frame, axis
from .points import split_names
from .svg import Svg, element, picture, text, text_width
from .trees import branches

MOST_CELLS = 100_000  # past this, neighbouring rows are averaged
MOST_NAMED = 150  # rows or columns
BLUE, WHITE, RED = (33, 102, 172), (247, 247, 247), (178, 24, 43)


def heatmap(
    points: Points, tree: Tree | None = None, *, names: Iterable[object] | None = None
) -> Svg:
    """Draw each number as a colour. All columns share one scale, so standardize unlike ones first.

    names has one name for each column, or else one for each row. If there are numbers on both
    sides of 0, it is white. Otherwise white is the least, and red the greatest.

    >>> str(heatmap([(0, 1), (2, 3)])).count('class="cell"')
    4
    """
    rows = as_points(points)
    if tree is not None and len(as_tree(tree)) != len(rows):
        raise InputError(f"the tree has {len(tree)} leaves, but points has {len(rows)} rows")
    columns, captions = split_names(points, names, rows)
    n, d, order = len(rows), len(columns), range(len(rows)) if tree is None else tree.order
    captions = [(captions or range(n))[row] for row in order] if n <= MOST_NAMED else []
    columns = columns if d <= MOST_NAMED else []
    left, top = 16 if tree is None else 180, 16
    width = max(min(48 * d, 560), 14 * len(columns))
    height = max(min(24 * n, 560), 14 * len(captions))
    scale = min(map(min, rows)), max(map(max, rows))
    cells = _cells(_bands([rows[row] for row in order]), width, height, scale)
    parts = [element("g", cells, transform=f"translate({left} {top})")]
    for i, caption in enumerate(captions):
        parts.append(text(left + width + 6, top + (i + 0.5) * height / n, caption))
    for u, name in enumerate(columns):
        turn = f"translate({left + (u + 0.5) * width / d:.1f} {top + height + 6}) rotate(-90)"
        parts.append(text(0, 0, name, "end", transform=turn))
    if tree is not None:
        parts.append(_sideways(tree, left - 20, height))
    right = left + width + 26 + max(map(text_width, captions), default=0)
    bottom = top + height + 16 + max(map(text_width, columns), default=0)
    return picture(right + 130, max(bottom, 200), [*parts, *_key(right, top, scale)])


def _bands(rows: list[Point]) -> Sequence[Sequence[float]]:
    """The rows, or the means of runs of them if there are too many to see."""
    count = max(1, min(len(rows), 1200, MOST_CELLS // len(rows[0])))
    runs = (rows[len(rows) * i // count : len(rows) * (i + 1) // count] for i in range(count))
    return [[mean(column) for column in zip(*run)] for run in runs]


def _cells(rows: Sequence[Sequence[float]], width: float, height: float, scale: Point) -> str:
    w, h = width / len(rows[0]), height / len(rows)
    size = {"class": "cell", "width": w + 0.01, "height": h + 0.01}
    cells = (
        element("rect", x=u * w, y=i * h, **size, fill=color_of(value, scale))
        for i, row in enumerate(rows)
        for u, value in enumerate(row)
    )
    return element("g", "\n".join(cells), shape_rendering="crispEdges")


def color_of(value: float, scale: Point) -> str:
    """A value's colour, given the least and the greatest."""
    low, high = scale
    share = value / max(-low, high) if low < 0 < high else (value - low) / (high - low or 1)
    mixed = (w + abs(share) * (c - w) for w, c in zip(WHITE, RED if share > 0 else BLUE))
    return "#" + "".join(f"{round(channel):02x}" for channel in mixed)


def _sideways(tree: Tree, width: float, height: float) -> str:
    """The dendrogram, with its root on the left. It is drawn upright, and then x and y swap."""
    highest = max([0.0, *(merge.height for merge in tree.merges)]) or 1.0
    frame = Frame(Axis(-0.5, len(tree) - 0.5, ""), Axis(0, highest, ""), height, width)
    paths = branches(tree, frame, [None] * len(tree))
    return element("g", "".join(paths), transform=f"matrix(0 1 1 0 0 {frame.top - frame.left})")


def _key(x: float, y: float, scale: Point) -> list[str]:
    """A bar of the colours, with the greatest value at the top."""
    low, high = scale
    values = [[high - (high - low) * i / 39] for i in range(40)]
    bar = _cells(values, 14, 160, scale).replace('class="cell" ', "")
    ticks = axis(scale, "", pad=0, most=5).ticks if low < high else [(low, number(low))]
    labels = [
        text(x + 20, y + 160 * (high - value) / (high - low or 1), label)
        for value, label in ticks
        if low <= value <= high
    ]
    return [element("g", bar, transform=f"translate({x:.1f} {y})"), *labels]
