"""Dense cells: the counts, the dense cells, and then a frame for each cluster that they form."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ...core.display import number
from ..projection import XY
from ..shapes import STRAY, WAITING, Line, Look, Scene, Shape, Words, box, look_of
from ..stage import Stage

MOST_COUNTED, MOST_SPARSE = 150, 1500  # cells that show their counts; that are drawn if not dense
DENSE = Look("#808080")


def scenes(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    grid, counts, dense = steps[0], Counter(steps[0].cell_of_each), set(steps[0].dense)
    boxes = _boxes(stage, grid, list(counts) if len(counts) <= MOST_SPARSE else grid.dense)
    lines: list[Shape] = [Line(outline, "#cccccc", 0.8) for outline in boxes.values()]
    words = [tally(boxes[cell], counts[cell]) for cell in boxes if len(boxes) <= MOST_COUNTED]
    caption = (
        f"Space is cut into cells of side {number(grid.cell_size)}, and the points in each are "
        f"counted{' (in red)' * bool(words)}. Cells with any: {len(counts):,}. The fullest holds "
        f"{max(counts.values()):,}."
    )
    yield Scene("start", caption, lines + stage.dots([WAITING] * len(stage.rows)) + words)

    def shapes(step: Any | None, marked: int = -1, rest: Look = WAITING) -> list[Shape]:
        owners = {cell: j for j, cells in enumerate(step.cells if step else ()) for cell in cells}
        looks = {cell: look_of(owners[cell]) if cell in owners else DENSE for cell in dense}
        tints = [
            Line(outline, looks[cell].color, 2.5 * (owners.get(cell) == marked), fill=0.2)
            for cell, outline in boxes.items() if cell in dense
        ]  # fmt: skip
        dots = stage.dots([looks.get(cell, rest) for cell in grid.cell_of_each])
        return [*lines, *tints, *dots, *words]

    key = [(DENSE, "in a dense cell that is yet to be joined"), (WAITING, "in a sparse cell")]
    caption = f"A cell is dense if its count is at least {grid.min_points:,}. "
    yield Scene("dense cells", f"{caption}Dense cells: {len(dense):,}.", shapes(None), key)
    for _, step in stage.sampled(steps):
        j, cells = len(step.cells) - 1, step.cells[-1]
        caption = (
            f"A dense cell starts cluster {j}, and every dense cell that touches the cluster, even "
            f"at a corner, joins it. Cells: {len(cells):,}. Points: {step.labels.count(j):,}."
        )
        yield Scene(f"round {j + 1}: join", caption, shapes(step, j), key)
    if sum(map(len, step.cells)) == len(dense):  # or else the run was cut short
        caption = "Every dense cell is in a cluster. The points of the other cells are noise: "
        caption += f"{step.labels.count(-1):,} of {len(stage.rows):,}."
        yield Scene("result", caption, shapes(step, rest=STRAY), [(STRAY, "noise")])


def tally(outline: tuple[XY, ...], count: int) -> Shape:
    """A count, in the top left corner of a cell."""
    return Words(outline[1], str(count), "#c00000", shift=(2, 8))


def _boxes(stage: Stage, grid: Any, cells: list[Any]) -> dict[Any, tuple[XY, ...]]:
    """The outline of each cell, if the stage has the grid's own columns."""
    if not stage.is_to_scale or len(grid.origin) != len(stage.columns):
        return {}
    size = grid.cell_size
    x, y = [*grid.origin, -size / 2][:2]  # with one column, a strip round the points
    corners = ((x + i * size, y + j * size) for i, j, *_ in ((*cell, 0) for cell in cells))
    return {cell: box((a, b), (a + size, b + size)) for cell, (a, b) in zip(cells, corners)}
