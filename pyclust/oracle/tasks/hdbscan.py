"""The task hdbscan: f(points, min_cluster_size, min_points) gives labels, with -1 for noise.

Clusters are selected by stability (excess of mass), and the root is never one, unless the variants
leaf or single_cluster say otherwise. Copies of a point can make a stability infinite. Libraries put
various densities in the place of 1 / 0, and density_tree.py allows for them all.

With fewer points than min_cluster_size, all are noise, and the code may also refuse the input. With
fewer than min_points there are no core distances, and the method is not defined. All points must
then be noise, or else the code must raise an exception, which may be of any kind.
"""

from collections.abc import Iterator
from math import ldexp

from ..density_tree import DensityTree
from ..families import PointSet, RandomData, one_column, point_sets, scaled
from ..only_selection import only_labels
from ..stability import VARIANTS, Selection, verify_hdbscan
from ..terms import ANGULAR_METRICS, Terms
from .density_cases import (
    GROUP_SIZES,
    few_points,
    groups_on_line,
    is_refusal,
    laid_out,
    large_sets,
    min_points_for,
    nearby_of,
    needed,
    two_dense_groups,
    with_copies,
)
from .task import QUADRATIC, Inputs, Large, Task, Unique

# The pairs of min_cluster_size and min_points that we try.
SETTINGS = [(2, 1), (2, 2), (3, 2), (2, 3), (3, 3), (4, 3), (5, 5)]

# Two numbers that differ by this many times rtol do not tie. In float64 they are still so close
# that code which keeps them in 32 bits cannot tell them apart.
NEAR = 10


def _inputs(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        for min_cluster_size, min_points in SETTINGS:
            # With too few points for two clusters, all is noise. We try that at one size only.
            is_worth_trying = len(points) >= 2 * min_cluster_size or min_cluster_size == 2
            if is_worth_trying and len(points) >= needed(terms, min_points):
                yield family, [points, min_cluster_size, min_points]

    for min_cluster_size, min_points in SETTINGS * 3:
        points = _nested_groups(rng, min_cluster_size + 1, min_points)
        yield "nested", [laid_out(terms, points), min_cluster_size, min_points]

    # Two groups and a lone point, which ties with one group but must not join the other.
    tied = [[2.0, 1.0], [4.0, 2.0], [2.0, 2.0], [1.0, 1.0], [0.0, 0.0], [4.0, 3.0], [3.0, 3.0]]
    for points in (tied, tied[::-1]):
        yield "ties", [laid_out(terms, points), 2, 2]

    yield from _nearly_equal_edges(terms)
    yield from _nearly_equal_stabilities(terms)
    yield from _sums_of_many_terms(rng, terms)
    yield from _copies(rng, terms)
    yield from _dense_groups(rng, terms)
    yield from _too_few_points(rng, terms)


def _nested_groups(rng: RandomData, group_size: int, extra_gap: int) -> PointSet:
    """Eight groups on a line, in pairs and in pairs of pairs, with the rows shuffled.

    A gap is about 1 within a group, and grows by about `extra_gap` at each level above that. With
    such gaps, the clusters of any level may be the most stable.
    """
    line = [0.0]
    for i in range(1, 8 * group_size):
        level = 0
        for groups in (1, 2, 4):
            if i % (groups * group_size) == 0:
                level += 1
        gap = (0.5 + rng.share()) * (1 + level * extra_gap)
        line.append(round(line[-1] + gap, 3))
    return rng.shuffled(one_column(line))


def _nearly_equal_edges(terms: Terms) -> Inputs:
    """A point between two pairs, which belongs to the one that is nearer by very little.

    Each case comes in both orders of the rows and in its mirror image, so code that sees a tie here
    is wrong on one of them. In 32 bits the first distance is rounded down, and the second up.
    """
    nudge = NEAR * float(terms.precision.rtol)
    for near in (4, 4 * (1 - 2 * nudge)):
        far = near * (1 + nudge)
        for left, right in [(near, far), (far, near)]:
            line = one_column([-left - 1, -left, 0, right, right + 1])
            for points in (line, line[::-1]):
                yield "near ties", [laid_out(terms, points), 2, min_points_for(terms, 2)]


def _nearly_equal_stabilities(terms: Terms) -> Inputs:
    """Two pairs with a gap g between them, which are born as one cluster at eps 8.

    Together they have a stability of 4/g - 4/8, and apart one of 4 - 4/g. So they are kept together
    up to g = 16/9, and we try a gap on each side of that. With no other points they are the root,
    which has the stability 4/g. Under single_cluster it is kept up to g = 2.
    """
    nudge = NEAR * float(terms.precision.rtol)
    lines = []
    for factor in (1 - nudge, 1 + nudge):
        gap = 16 / 9 * factor
        lines.append(one_column([-9, -8, 0, 1, 1 + gap, 2 + gap]))
        gap = 2 * factor
        lines.append(one_column([0, 1, 1 + gap, 2 + gap]))

    for line in lines:
        yield "near ties", [laid_out(terms, line), 2, 1]
        if terms.metric not in ANGULAR_METRICS:
            # In this unit all stabilities are tiny, and an absolute tolerance makes them equal.
            yield "huge units", [scaled(line, ldexp(1, terms.precision.bits - 3)), 2, 1]
            # In this unit a guard against 1 / 0, as in 1 / (d + 1e-10), makes all densities equal.
            yield "tiny units", [scaled(line, _tiny_unit(terms)), 2, 1]


def _tiny_unit(terms: Terms) -> float:
    """A power of 2 that is far below any usual guard. Floats can still hold its square."""
    return ldexp(1, -2 * terms.precision.bits)


def _sums_of_many_terms(rng: RandomData, terms: Terms) -> Inputs:
    """Like the cases above, but each stability is a sum over many children or many points.

    The gaps are near 16/9, and floats hold them exactly, so that the equal edges are all equal.
    """
    for gap in (1.75, 1.8125):
        # One cluster falls into 20 pairs at once.
        line = [-9.0, -8.0]
        for pair in range(20):
            line += [pair * (1 + gap), pair * (1 + gap) + 1]
        yield "ties", [laid_out(terms, rng.shuffled(one_column(line))), 2, 1]

        # The pieces that are too small for a cluster have 20 points each.
        counts = dict.fromkeys([-9, -8, 0, 1, 1 + gap, 2 + gap], 20)
        yield "duplicates", [with_copies(rng, terms, counts), 30, 1]


def _copies(rng: RandomData, terms: Terms) -> Inputs:
    """Exact copies, which make distances and core distances of 0."""
    # For each case: the number of copies at each place, min_cluster_size, and min_points.
    cases: list[tuple[dict[float, int], int, int]] = [
        # No core distance is 0, but the copies must all count as neighbours.
        ({0: 2, 1: 2, 5: 2, 7: 2, 20: 1}, 3, 3),
        # Some core distances are 0, but the copies are too few to be a cluster.
        ({0: 2, 1: 1, 3: 1, 10: 2, 12: 2}, 3, 2),
        # The copies are whole clusters, or all the data.
        ({0: 2, 5: 2}, 2, 2),
        ({0: 3, 5: 3, 7: 3, 30: 1}, 3, 3),
        ({0: 45, 1: 1, 5: 45}, 25, 5),
        ({3: 5}, 3, 2),
        # The groups at 0 and at 6 are kept apart, unless their copies are given a low density.
        ({0: 4, 1: 1, 5: 1, 6: 4, 40: 1, 41: 1, 43: 1}, 3, 2),
    ]
    for counts, min_cluster_size, neighbors in cases:
        points = with_copies(rng, terms, counts)
        settings = [min_cluster_size, min_points_for(terms, neighbors)]
        yield "duplicates", [points, *settings]
        if terms.metric not in ANGULAR_METRICS:
            # In this unit, a modest number in the place of 1 / 0 is less than the other densities.
            yield "tiny units", [scaled(points, _tiny_unit(terms)), *settings]


def _dense_groups(rng: RandomData, terms: Terms) -> Inputs:
    """For a search that finds only a limited number of neighbours."""
    for size in GROUP_SIZES:
        # These are two clusters, until a core point needs one more neighbour than its group has.
        points = two_dense_groups(rng, terms, size)
        for neighbors in (size, size + 1):
            yield "dense groups", [points, 5, min_points_for(terms, neighbors)]

        # Each of two groups is made of two halves, and has core distances of about 4. The groups
        # are only 5 apart, so they are kept as one cluster. But the edge between them leads to a
        # point that is not among the nearest neighbours. A third group lies far off.
        half = (size + 1) // 2
        points = groups_on_line(rng, [0, 4, 9, 13], half, width=0.25)
        points += groups_on_line(rng, [60], half + 1, width=4)
        points = laid_out(terms, rng.shuffled(points))
        yield "dense groups", [points, half + 1, min_points_for(terms, half + 1)]


def _too_few_points(rng: RandomData, terms: Terms) -> Inputs:
    """Each of the two settings at the number of points, and above it."""
    for points in few_points(rng, terms):
        n = len(points)
        yield "smallest", [points, min(n, 3), min_points_for(terms, n)]
        yield "smallest", [points, n, 1]
        for count in (n + 1, 3 * n):
            yield "too few points", [points, 3, min_points_for(terms, count)]
            yield "too few points", [points, count, 1]


def _large(rng: RandomData, terms: Terms) -> Iterator[Large]:
    for family, about, points, min_points in large_sets(rng, terms):
        min_cluster_size = min_points + 1
        yield Large(family, about, [points, min_cluster_size, min_points])


def _tree(terms: Terms, points: PointSet, min_cluster_size: int, min_points: int) -> DensityTree:
    return DensityTree(nearby_of(terms, points), min_cluster_size, needed(terms, min_points))


def _has_too_few(terms: Terms, points: PointSet, min_cluster_size: int, min_points: int) -> bool:
    return len(points) < max(min_cluster_size, needed(terms, min_points))


def _is_well_defined(
    terms: Terms, points: PointSet, min_cluster_size: int, min_points: int
) -> bool:
    if _has_too_few(terms, points, min_cluster_size, min_points):
        # Some libraries lower min_points to fit. They then find no split, but may keep the root.
        may_keep_root = "single_cluster" in terms.variants
        is_settled = len(points) >= needed(terms, min_points) or not may_keep_root
        return terms.version >= 3 and len(points) > 1 and is_settled
    tree = _tree(terms, points, min_cluster_size, min_points)
    return tree.has_bounds if terms.version >= 3 else tree.is_finite


def _judge(
    answer: object, terms: Terms, points: PointSet, min_cluster_size: int, min_points: int
) -> None:
    if terms.version >= 3:
        if len(points) < needed(terms, min_points) and isinstance(answer, Exception):
            return
        if len(points) < min_cluster_size and is_refusal(answer):
            return
    tree = _tree(terms, points, min_cluster_size, min_points)
    verify_hdbscan(answer, tree, Selection.of(terms.variants))


def _unique(
    terms: Terms, points: PointSet, min_cluster_size: int, min_points: int
) -> Unique | None:
    if _has_too_few(terms, points, min_cluster_size, min_points):
        return None  # an exception is right too
    tree = _tree(terms, points, min_cluster_size, min_points)
    labels = only_labels(tree, Selection.of(terms.variants))
    return None if labels is None else Unique(labels)


HDBSCAN = Task(
    parameters=("points", "min_cluster_size", "min_points"),
    inputs=_inputs,
    large=_large,
    is_well_defined=_is_well_defined,
    judge=_judge,
    unique=_unique,
    variants=VARIANTS,
    takes_metric=True,
    medium_rows=QUADRATIC,
)
