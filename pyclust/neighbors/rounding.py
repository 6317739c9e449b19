"""How coarsely each column was rounded.

Ages in years and ratings from 1 to 5 repeat, and a method that measures density would take each
repeated value for an infinitely dense spot. It is really a stand-in for an interval, one step wide.

>>> from .inputs import point_space
>>> steps_of(point_space([(20, 0.1), (20, 0.7), (25, 0.2), (30, 1.2), (25, 5.0), (45, 0.4)]))
[5.0, 0.0]
"""

from itertools import pairwise

from ..core.checks import columns_of
from .copies import Copies
from .space import Space

SAMPLE = 2000  # rows are enough to tell


def spacings(space: Space) -> list[tuple[float, bool]]:
    """For each column, a typical small gap between neighbouring values, and whether it is rounded.

    We take the lower quartile of the gaps, which neither far values nor a few unrounded ones move.
    A column counts as rounded if a tenth of its values are repeats. Two distinct rows show no step.
    """
    copies, found = Copies(space), []
    points, _ = copies.at(range(0, copies.count, copies.count // SAMPLE + 1))
    has_steps = len(set(points)) > 2
    for column in columns_of(points):
        gaps = sorted(b - a for a, b in pairwise(sorted(set(column)))) or [0.0]
        found.append((gaps[len(gaps) // 4], has_steps and len(gaps) + 1 <= 0.9 * len(column)))
    return found


def steps_of(space: Space) -> list[float]:
    """The step of each rounded column, and 0 for the others."""
    return [gap if is_rounded else 0.0 for gap, is_rounded in spacings(space)]
