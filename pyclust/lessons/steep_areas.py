"""Clusters from OPTICS's reachability plot, by its steep areas.

A level cut through the plot (optics.py) finds clusters of one density. But a valley is a cluster at
whatever height it lies. It begins where the plot falls steeply, and ends where it rises steeply.

Let r be the reachabilities in the order of the walk, and xi a share such as 0.05. One value is well
below another if it is at most (1 - xi) times it. Position i is a steep down point if r[i + 1] is
well below r[i], and a steep up point if r[i] is well below r[i + 1]. A steep down area is a longest
stretch that begins and ends with steep down points, never rises, and has no more than min_points
other points in a row. A steep up area is its mirror image.

A steep down area D and a later steep up area U enclose a cluster if all between them is well below
both rims: the r at the start of D, and the r just after the end of U. If one rim is well below the
other, the higher wall is trimmed to the level of the lower. A point's r says how far it was from
the points before it, so the high point at the start of D is the cluster's first member.

Valleys lie within valleys, so the clusters are nested. The innermost ones give the labels.

>>> r = [inf, 1, 1, 1, 4, 1, 1, 1, 30, 9, 9, 9]
>>> found = list(valleys(r, xi=0.2, min_points=3, min_cluster_size=3))
>>> found
[(0, 3), (4, 7), (0, 7), (8, 11), (0, 11)]
>>> innermost(found, len(r))
[0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2]

The walk may go on from a valley to a point that it reached from somewhere else. That point stands
on the valley's wall, but is no part of it. Given the position that each point was reached from, we
drop such points from a cluster's end, as Schubert and Gertz advise.

Cost: one pass, in which each steep area is held against the down areas that are still open.
Conventions: scikit-learn's. The plot ends with an infinite value, and the directions of two
inequalities in the paper's definitions 9 and 11 are corrected.
Source: Ankerst, Breunig, Kriegel and Sander (1999), section 4.3; Schubert and Gertz, "Improving the
cluster structure extracted from OPTICS plots" (2018).
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import inf

NOISE = -1
Span = tuple[int, int]  # a first and a last position


def well_below(low: float, high: float, xi: float) -> bool:
    return low < high and low / high <= 1 - xi


def steep_areas(r: Sequence[float], xi: float, min_points: int) -> Iterator[tuple[Span, bool]]:
    """Each steep area from left to right, and whether it goes down."""
    end = -1
    for start in range(len(r) - 1):
        if start > end and well_below(min(r[start : start + 2]), max(r[start : start + 2]), xi):
            end, is_down = start, r[start] > r[start + 1]
            for i in range(start + 1, len(r) - 1):
                low, high = (r[i + 1], r[i]) if is_down else (r[i], r[i + 1])
                if low > high or i - end - 1 > min_points:
                    break
                if well_below(low, high, xi):
                    end = i
            yield (start, end), is_down


def trimmed(r: Sequence[float], down: Span, up: Span, xi: float, sources: Sequence[int]) -> Span:
    """The cluster between two steep areas, with level rims and no stranger at its end."""
    start, end = down[0], up[1]
    left, right = r[start], r[end + 1]
    while well_below(right, left, xi) and start < down[1] and r[start + 1] > right:
        start += 1
    while well_below(left, right, xi) and end > up[0] and r[end - 1] > left:
        end -= 1
    while sources and end >= up[0] and r[end] >= r[start] and sources[end] < start:
        end -= 1
    return start, end


def valleys(
    reachability: Sequence[float], xi: float, min_points: int, min_cluster_size: int,
    sources: Sequence[int] = (),
) -> Iterator[Span]:  # fmt: skip
    """Yield each cluster, after those that it holds."""
    r, passed = [*reachability, inf], 0
    downs: dict[Span, float] = {}  # each down area that is still open, and the highest r since it
    for area, is_down in steep_areas(r, xi, min_points):
        peak, passed = max(r[passed : area[0] + 1]), area[1] + 1
        downs = {d: max(top, peak) for d, top in downs.items() if well_below(peak, r[d[0]], xi)}
        if is_down:
            downs[area] = 0.0
            continue
        for down, top in reversed(downs.items()):
            if well_below(top, r[area[1] + 1], xi):
                start, end = trimmed(r, down, area, xi, sources)
                if end >= area[0] and end - start + 1 >= min_cluster_size:
                    yield start, end


def innermost(clusters: Iterable[Span], n: int) -> list[int]:
    """The label of each position, from the clusters that hold no other."""
    labels, label, taken = [NOISE] * n, 0, -1
    for start, end in clusters:
        if start > taken:
            labels[start : end + 1] = [label] * (end + 1 - start)
            label, taken = label + 1, end
    return labels
