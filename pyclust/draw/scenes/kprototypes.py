"""k-prototypes and k-modes: the frames of k-means, but with the prototypes written out in the key.

A category has no place on an axis. So a prototype is drawn only if the points are the very rows
that were clustered, and those hold nothing but numbers.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from operator import ne
from typing import Any

from ...core.checks import Row
from ...core.display import listed, number
from ..shapes import WAITING, Look, Ring, Scene, Shape, look_of
from ..stage import Stage
from .charts import curve

MOST_IN_KEY = 10


def scenes(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    first, costs = steps[0], [step.cost for step in steps]
    cells = chain.from_iterable(p for step in steps for p in (*step.before, *step.prototypes))
    have_places = [stage.rows[row] for row in first.start] == first.before
    have_places &= all(type(cell) in (int, float) for cell in cells)
    shapes = stage.dots([WAITING] * len(stage.rows))
    shapes += [Ring(stage.xy[row], look_of(j).color, str(j)) for j, row in enumerate(first.start)]
    caption = f"The prototypes start as copies of {stage.name(first.start)}, which are ringed."
    yield Scene("start", caption, shapes, _key(first.before), curve("cost", costs, 0))

    def rings(prototypes: Sequence[Row]) -> list[Shape]:
        return stage.centers(prototypes if have_places else ())

    for i, step in stage.sampled(steps, scenes_each=2):
        dots, earlier = stage.clusters(step.labels), steps[i - 1].labels if i else step.labels
        changed = sum(map(ne, step.labels, earlier))
        moved = [Ring(stage.xy[row]) for row in stage.drawn if step.labels[row] != earlier[row]]
        news = f" {changed:,} changed cluster (ringed)." if changed else " None changes cluster."
        caption = "Each row joins the prototype from which it differs least." + news * (i > 0)
        shapes, side = [*dots, *moved, *rings(step.before)], curve("cost", costs, i)
        yield Scene(f"round {i + 1}: assign", caption, shapes, _key(step.before), side)
        caption = (
            "Each prototype takes its rows' commonest value in each column of categories, and "
            "their mean in any other. A star marks what changed."
        )
        if i and not changed:
            caption = "The clusters are the same, so the prototypes are too, and the loop ends."
        caption += f" The cost is {number(step.cost)}."
        shapes, side = [*dots, *rings(step.prototypes)], curve("cost", costs, i + 1)
        key = _key(step.prototypes, step.before)
        yield Scene(f"round {i + 1}: update", caption, shapes, key, side)


def _key(prototypes: Sequence[Row], before: Sequence[Row] = ()) -> list[tuple[Look, str]]:
    """Each prototype's values, with a star by those that are not what they were before."""
    key = []
    for j, (new, old) in enumerate(zip(prototypes[:MOST_IN_KEY], before or prototypes)):
        cells = [_spelled(cell) + "*" * (cell != was) for cell, was in zip(new, old)]
        key.append((look_of(j), f"prototype {j}: {listed(cells, 10)}"))
    return key


def _spelled(cell: object) -> str:
    return number(cell) if isinstance(cell, float) else "?" if cell is None else str(cell)[:16]
