"""Ever coarser copies of a graph, and its pieces.

Vertices that strong links join are put in small groups. Each group is one vertex of the next graph,
where the links between two groups are added up. We go on until no link is left. Each vertex then
stands for one piece of the first graph: a set of vertices that links connect to each other and to
no more. The graphs on the way serve multigrid.py.

>>> from .lists import ListLinks
>>> path = [{1: 1.0}, {0: 1.0, 2: 0.1}, {1: 0.1, 3: 1.0}, {2: 1.0}]
>>> levels = coarsened(ListLinks(path))
>>> [level.groups for level in levels], levels[1].links.as_dicts()
([[0, 0, 1, 1], [0, 0]], [{1: 0.1}, {0: 0.1}])
"""

from collections import Counter
from typing import NamedTuple

from ...core.labels import renumber
from .steps import Links

# A link is strong for a vertex if it weighs at least this share of the vertex's heaviest. With
# less, groups would lie across the weak places of the graph, which are what we look for. With more,
# the groups would be smaller, and so there would be more graphs. Simple shares such as a half are
# common among weights, and rounding would decide on which side of such a limit they fall.
STRONG_SHARE = 0.47


class Level(NamedTuple):
    """One of the graphs, and for each of its vertices, the vertex of the next that takes it in."""

    links: Links
    groups: list[int]


def coarsened(links: Links) -> list[Level]:
    """The graph and its coarser copies. The groups of the last level are the pieces."""
    levels: list[Level] = []
    strong = links.strong_neighbors(STRONG_SHARE)
    while not levels or any(strong):
        groups = _groups(strong)
        levels.append(Level(links, groups))
        links = links.merged(groups)
        strong = links.strong_neighbors(STRONG_SHARE)
    return levels


def piece_numbers(levels: list[Level]) -> list[int]:
    """For each vertex of the first graph, its piece. They are numbered in order of appearance."""
    numbers = levels[-1].groups
    for level in reversed(levels[:-1]):
        numbers = [numbers[group] for group in level.groups]
    return numbers


def _groups(strong: list[list[int]]) -> list[int]:
    """Each vertex in turn follows a strong neighbour that leads a group, or else it leads one."""
    leader_of = [-1] * len(strong)
    for vertex, neighbors in enumerate(strong):
        leader_of[vertex] = vertex
        for other in neighbors:
            if leader_of[other] == other:
                leader_of[vertex] = other
                break

    # A leader that nobody followed joins a neighbour, so the linked vertices are at least halved.
    sizes = Counter(leader_of)
    for leader in list(sizes):
        if sizes[leader] == 1 and strong[leader]:
            leader_of[leader] = leader_of[strong[leader][0]]
            sizes[leader_of[leader]] += 1
    return renumber(leader_of)
