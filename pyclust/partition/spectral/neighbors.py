"""The default number of neighbours: 10 where they are clearly near, and otherwise up to 60.

In a plane, a point's 10 nearest neighbours are much nearer than the other points. In very many
dimensions, as with the words of texts, nearly all distances are alike. Chance then has a large part
in which rows are the 10 nearest, and a small group of near copies keeps all its links to itself.
Such a group is cheap to cut off, so it takes the place of a true cluster. More links even this out.

The number of columns does not tell the two cases apart, since the rows may lie on a thin shape. So
we look at the distances themselves:

    likeness = the median distance to a neighbour / the median distance between any two rows

It is below 0.5 for shapes in a few dimensions and for most tables of measurements, and above 0.7
for texts. Between those two values, the number of neighbours rises evenly.

>>> from random import Random
>>> from ...neighbors.inputs import point_space
>>> draw = Random(0).random
>>> for width in 3, 50:
...     space = point_space([[draw() for _ in range(width)] for _ in range(500)])
...     print(nearest_by_default(space)[1])
10
60

Source: Beyer, Goldstein, Ramakrishnan and Shaft, 'When is "nearest neighbor" meaningful?' (1999),
for the loss of contrast between near and far.
"""

from itertools import pairwise
from statistics import median

from ...core.draws import Draws
from ...neighbors.space import Space
from .steps import Nearest, steps_for

FEWEST = 10  # More would bridge the gaps between thin shapes.
MOST = 60  # More take longer, and join topics as often as they help.
# The likeness up to which we use the fewest, and that from which we use the most.
CLEARLY_NEAR = 0.5
HARDLY_NEAR = 0.7
# A row's neighbours are at most this share of the rows. Otherwise a small table would have links
# between all its clusters.
LARGEST_SHARE = 1 / 8
# A large table gets fewer neighbours, so that its graph has at most this many links. Otherwise the
# default could pass limits.graph_links, where the fewest neighbours would not.
MOST_LINKS = 1_000_000
SAMPLE_SIZE = 200  # The median distance between any two rows is taken from this many rows.


def nearest_by_default(space: Space) -> tuple[Nearest, int]:
    """Each item's default number of nearest others, and that number."""
    steps = steps_for(space)
    nearest = steps.nearest(FEWEST)
    most = min(MOST, LARGEST_SHARE * len(space), MOST_LINKS / len(space))
    if most <= FEWEST:
        return nearest, FEWEST
    rise = (likeness(space, nearest) - CLEARLY_NEAR) / (HARDLY_NEAR - CLEARLY_NEAR)
    neighbors = round(min(FEWEST + rise * (MOST - FEWEST), most))
    if neighbors <= FEWEST:
        return nearest, FEWEST
    return steps.nearest(neighbors), neighbors


def likeness(space: Space, nearest: Nearest) -> float:
    """How alike the distances to neighbours and to any rows are: 1 if there is no difference."""
    to_neighbor = nearest.typical_distance()
    sample = space.subset(Draws(0).sample(len(space), min(len(space), SAMPLE_SIZE)))
    to_any = median(sample.between(i, j) for i, j in pairwise(range(len(sample))))
    return to_neighbor / to_any if to_any > 0 else 0.0
