"""What the tasks linkage and diana share: some points, the distances, and the unique tree."""

from decimal import Decimal

from ..families import PointSet, RandomData, placed
from ..precision import ZERO
from ..rounded_distances import square_of
from ..terms import Terms
from .task import Unique, rounded_up

MOST_EXACT = 100  # points whose distances are taken in decimals. With more, that is too slow


def all_copies(terms: Terms) -> PointSet:
    """Points that are all the same, so that every distance is 0, and so is every height."""
    return placed([[3.0, 4.0]] * 5, terms.metric)


def scattered(rng: RandomData, terms: Terms, n: int) -> PointSet:
    """n points in overlapping groups. They have enough digits to make ties unlikely."""
    points = []
    for point in rng.blobs(n, 2, groups=5):
        points.append([round(8 * x + rng.share(), 6) for x in point])
    return placed(points, terms.metric)


def about_scattered(n: int) -> str:
    return f"{n:,} points in 5 overlapping groups in the plane"


def distances(terms: Terms, points: PointSet) -> list[list[Decimal]] | list[list[float]]:
    """The square of distances: in decimals for a small case, and in floats for a large one."""
    if len(points) > MOST_EXACT:
        return square_of(points, terms.metric)
    return terms.space(points).matrix()


def unique_tree(merges: list[list[float]], errors: list[Decimal]) -> Unique | None:
    """SciPy's rows as a unique answer, given how far each height may be off.

    One rtol serves every number in the answer, and the nodes are numbers up to 2 * len(merges).
    So there is no answer if the heights need an rtol that would let a node be off by a half.
    """
    rtol = ZERO
    for merge, error in zip(merges, errors):
        if error == 0:
            continue
        height = Decimal(merge[2])
        if error * 4 * len(merges) >= height:
            return None
        rtol = max(rtol, error / height)
    return Unique(merges, rounded_up(rtol))
