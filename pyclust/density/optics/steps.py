"""The one step of OPTICS that has a form for lists and a form for arrays."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf

from ...lessons.optics import Visit
from ...neighbors.inputs import on_arrays
from ...neighbors.space import Space
from .lists import walk_on_lists


def walk(space: Space, core_distances: list[float], max_eps: float) -> Iterator[Visit]:
    """The visits of the walk: on arrays if the caller passed xp=.

    A core distance above max_eps must be given as infinite. With a max_eps and many points in up to
    three columns we use lists in any case, because their grid of cells skips nearly every pair.
    """
    if on_arrays(space) and not (space.suits_cells and max_eps < inf):
        from ...arrays.shortlists import TooManyTies  # here, so that lists load no array code
        from .arrays import ArrayWalk

        with suppress(TooManyTies):
            return ArrayWalk(space, core_distances, max_eps).visits()
    return walk_on_lists(space, core_distances, max_eps)
