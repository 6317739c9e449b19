"""The dendrogram: a tree of merges, each drawn at its height."""

from collections import defaultdict
from collections.abc import Iterable

from ..core.labels import members
from ..hierarchy.tree import Tree, as_tree
from .axes import Axis, Frame, axis
from .marks import GREY, style, with_legend
from .svg import Svg, element, path_data, text, text_width

MOST_NUMBERED = 60  # leaves without names are numbered, unless there are more than this
LEAF_WIDTH = 14


def dendrogram(
    tree: Tree,
    *,
    names: Iterable[object] | None = None,
    k: int | None = None,
    height: float | None = None,
) -> Svg:
    """Draw the tree. Given k or a height, draw the cut too, and colour the clusters below it."""
    n = len(as_tree(tree))
    captions = tree.leaf_names(names) if names is not None or n <= MOST_NUMBERED else []
    is_cut = k is not None or height is not None
    labels = tree.cut(k=k, height=height) if is_cut else [0] * n
    heights = [0.0] * n + [merge.height for merge in tree.merges]
    y_axis = axis([0.0, max(heights) or 1.0], "height", from_zero=True)
    frame = Frame(Axis(-1, n, ""), y_axis, max(560 + min(n, 340), LEAF_WIDTH * len(captions)))
    frame.bottom_margin = 16 + max(map(text_width, captions), default=0)
    xs = [float(start) for start, _ in tree.spans()[:n]]
    parts = branches(tree, frame, [*labels])
    for x, caption in zip(xs, captions):
        rotation = f"translate({frame.at(x, 0)[0]:.1f} {frame.bottom + 5:.1f}) rotate(-90)"
        parts.append(text(0, 0, caption, "end", transform=rotation))
    if k is not None and 1 < k <= n:  # halfway between the last merge made and the first not made
        height = (heights[2 * n - k - 1] + heights[2 * n - k]) / 2
    if height is not None and height <= y_axis.high:
        parts.append(frame.level_line(height))
    return with_legend(frame, parts, members(labels) if is_cut else {})


def branches(tree: Tree, frame: Frame, labels: list[int | None]) -> list[str]:
    """One path for each cluster, and a grey one for the merges between clusters."""
    paths, heights = defaultdict(list), [0.0] * len(tree)
    xs = [float(start) for start, _ in tree.spans()[: len(tree)]]
    for left, right, top, _ in tree.merges:
        labels.append(labels[left] if labels[left] == labels[right] else None)
        heights.append(top)
        xs.append((xs[left] + xs[right]) / 2)
        arms = [[(xs[node], heights[node]), (xs[node], top)] for node in (left, right)]
        paths[labels[-1]].append(path_data(frame.at(*corner) for corner in arms[0] + arms[1][::-1]))
    pen = {"fill": "none", "stroke_width": 1.6 if len(tree) < 200 else 0.7}
    return [
        element("path", d="".join(steps), stroke=GREY if j is None else style(j, j).color, **pen)
        for j, steps in paths.items()
    ]
