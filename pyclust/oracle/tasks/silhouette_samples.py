"""The task silhouette_samples: f(points, labels) gives the silhouette width of each row, in order.

It has the definition and the cases of the task silhouette. A mean does not show which row has which
width, and errors can cancel in it, so this task finds faults that the other cannot.
"""

from collections import Counter

from ..families import PointSet, RandomData, placed
from ..precision import ZERO
from ..ranges import ranges_of_widths, verify_widths
from ..terms import Terms
from . import index_cases, large_numbers
from .task import QUADRATIC, Inputs, Task, Unique, rounded_up

# Points on a line and their labels, for the parts of the definition that random data seldom tests.
ON_A_LINE = [
    # The point at 7 is nearer to the other cluster than to its own, so its width is negative.
    ("misplaced points", [9, 0, 7, 11, 2], [1, 0, 0, 1, 0]),
    # The point at 4 is as far from its own cluster as from the other, so its width is 0.
    ("misplaced points", [4, 7, 0, 9], [0, 1, 0, 1]),
    # For the first two points, cluster 1 has the nearest point and cluster 2 has the nearest
    # mean. But cluster 3 is the nearest on average, which is what counts.
    ("nearest cluster", [0, 1, 3, 40, -15, 17, 8, 10], [0, 0, 1, 1, 2, 2, 3, 3]),
    # A cluster of copies has a = 0, so its widths are 1. They are not 0, as a lone point's is.
    ("duplicates", [5, 0, 5, 2, 9], [1, 0, 1, 0, 2]),
    # A point that is alone may still be the nearest other cluster.
    ("singletons", [3, 0, 1, 20, 22], [2, 0, 0, 1, 1]),
    # The labels first appear in falling order, and the greatest is more than the number of rows.
    ("gaps in labels", [0, 6, 13, 1, 8, 16], [30, 5, 1, 30, 5, 1]),
]


def _inputs(rng: RandomData, terms: Terms) -> Inputs:
    yield from index_cases.for_internal(rng, terms)
    for family, xs, labels in ON_A_LINE:
        points = [[float(x), 0.0] for x in xs]
        yield family, [placed(points, terms.metric), labels]


def _is_well_defined(terms: Terms, points: PointSet, labels: list[int]) -> bool:
    return ranges_of_widths(terms, points, labels) is not None


def _judge(answer: object, terms: Terms, points: PointSet, labels: list[int]) -> None:
    accepted = ranges_of_widths(terms, points, labels)
    if accepted is not None:
        verify_widths(answer, accepted)


def _unique(terms: Terms, points: PointSet, labels: list[int]) -> Unique | None:
    """The widths, with an rtol that covers all their ranges.

    No rtol can do that for a width so near 0 that rounding is a tenth of it. The 0 of a point that
    is alone in its cluster needs no rtol, since it is not worked out.
    """
    accepted = ranges_of_widths(terms, points, labels)
    if accepted is None:
        return None
    sizes = Counter(labels)
    rtol = ZERO
    for label, (low, value, high) in zip(labels, accepted):
        if sizes[label] == 1:
            continue
        margin = max(value - low, high - value)
        if margin > abs(value) / 10:
            return None
        rtol = max(rtol, margin / abs(value))
    return Unique([float(width.value) for width in accepted], rounded_up(rtol))


SILHOUETTE_SAMPLES = Task(
    parameters=("points", "labels"),
    inputs=_inputs,
    large=large_numbers.for_pairs,
    is_well_defined=_is_well_defined,
    judge=_judge,
    unique=_unique,
    takes_metric=True,
    medium_rows=QUADRATIC,
)
