"""HDBSCAN's core distances and spanning tree, and what we do about copies.

In the paper, min_points copies of an item have a core distance of 0. Their density is infinite, so
the tiny cluster that holds them is more stable than every larger one. But copies mostly come from
rounding, which hides some spread. So with copies="spread" we replace that 0 by most of the distance
to the nearest different item. copies="keep" gives the paper's answer.
"""

from functools import partial

from ...neighbors.space import Space
from ...neighbors.spanning import Edge, reachability_tree

# The core distance of copies, as a share of the distance to the nearest different item. Below 1,
# they are denser than any link to another item. Near 0, they would again break up their cluster.
SPREAD = 0.75


def cores_and_tree(space: Space, min_points: int, copies: str) -> tuple[list[float], list[Edge]]:
    """The core distances, and a minimum spanning tree under mutual reachability."""
    adjust = partial(_adjusted_cores, min_points=min_points, copies=copies)
    return reachability_tree(space, min_points, adjust)


def _adjusted_cores(space: Space, cores: list[float], min_points: int, copies: str) -> list[float]:
    """The core distances under the option `copies`."""
    if copies == "keep":
        return cores
    # With min_points = 1 every core distance is 0, so we look at the second nearest to find copies.
    to_copies = cores if min_points > 1 else space.k_distances(2)
    if 0 not in to_copies:
        return cores
    distinct_rows, places = space.first_copies
    gaps = space.distinct().k_distances(min(2, len(distinct_rows)))
    adjusted = []
    for row, gap in zip(distinct_rows, gaps):
        if to_copies[row] > 0:
            adjusted.append(cores[row])
        else:
            # Under some metrics, different items can be 0 apart too.
            adjusted.append(SPREAD * (gap or _least_positive_distance(space, row)))
    return [adjusted[place] for place in places]


def _least_positive_distance(space: Space, row: int) -> float:
    """From one row to any other. It is 0 if all are 0 away."""
    distances = space.distances(space.items[row])
    return min((distance for distance in distances if distance > 0), default=0.0)
