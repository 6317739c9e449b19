"""The k-nearest graph, with every item that ties for the kth place.

Keeping only some of those would make the graph depend on the order of the rows. A search that ends
among them cannot tell how many more there are, so it is made again for twice as many.

>>> from .inputs import as_space
>>> nearest_with_ties(as_space([[0], [1], [2]], "euclidean"), 1)
[{1: 1.0}, {0: 1.0, 2: 1.0}, {1: 1.0}]
"""

from .. import limits
from ..core.errors import InputError
from ..lessons.spectral import Graph, nearest
from .space import Space

FEW = 30  # rows, which are measured against all the others rather than searched for again


def nearest_with_ties(space: Space, k: int) -> Graph:
    """For each item, its k nearest others and their distances, in the order of the rows."""
    n, graph = len(space), dict[int, dict[int, float]]()
    if space.is_small or n == 1:
        return nearest(range(n), k, space.between)
    k = min(k, n - 1)
    wanted = k + 2  # itself, and one more to show whether there is a tie
    while len(graph) < n:
        left, wanted = [row for row in range(n) if row not in graph], min(wanted, n)
        _check_links(sum(map(len, graph.values())) + len(left) * (wanted - 2))
        scans = ((row, sorted(zip(space.distances(space.items[row]), range(n)))) for row in left)
        for row, found in scans if len(left) <= FEW else space.k_nearest(wanted):
            reach = [d for d, other in found if other != row][k - 1]
            if found[-1][0] > reach or len(found) == n:
                links = [(j, float(d)) for d, j in found if d <= reach and j != row]
                graph[row] = dict(sorted(links))
        wanted *= 2
    return [graph[row] for row in range(n)]


def _check_links(count: int) -> None:
    if count > limits.graph_links:
        raise InputError(
            f"the graph would have some {count:,} links, counting ties, and "
            f"pyclust.limits.graph_links is {limits.graph_links:,}: raise it, or use a sample, or "
            "fewer neighbors, or a metric with fewer ties"
        )
