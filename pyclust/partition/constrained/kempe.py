"""Kempe chains: moves that make labels cheaper and keep every cannot-link.

A component may prefer cluster j to its own cluster i, while components that are in conflict with it
are already in j. Then those must go to i. Their conflicts in i must go to j, and so on. All these
components together are a Kempe chain. The whole exchange keeps every cannot-link, and it is made if
it lowers the SSE.

Here root_costs[c][j] is the square root of the cost of component c in cluster j, and conflicts[c]
holds the components that may not share a cluster with c. Below, component 0 saves 25 by a move to
cluster 0. That forces component 1 out, which costs only 3.

>>> improve(root_costs=[[0, 5], [1, 2]], conflicts=[{1}, {0}], start=[1, 0])
[0, 1]

Cost: k steps for each component, plus the chains.
"""

from collections import Counter
from math import hypot

from .coloring import Costs, Graph


def improve(root_costs: Costs, conflicts: Graph, start: list[int]) -> list[int]:
    """The labels after each component in turn has tried the clusters that are cheaper for it.

    `start` must have no two components in conflict together. No cluster is left empty.
    """
    labels = start.copy()
    # The moves (component, cluster) in chains that did not help. Any of them would start the same
    # chain again, and to try each would take time in proportion to the square of its length.
    refused: set[tuple[int, int]] = set()
    for c, roots in enumerate(root_costs):
        if roots[labels[c]] == min(roots):  # This is the usual case, and it needs no sorting.
            continue
        cheapest_first = sorted(range(len(roots)), key=roots.__getitem__)
        for j in cheapest_first:
            if roots[j] >= roots[labels[c]]:
                break
            if (c, j) in refused:
                continue
            moves = kempe_chain(c, j, labels, conflicts)
            before = hypot(*[root_costs[moved][labels[moved]] for moved in moves])
            after = hypot(*[root_costs[moved][cluster] for moved, cluster in moves.items()])
            if after < before:
                for moved, cluster in moves.items():
                    labels[moved] = cluster
            else:
                refused.update(moves.items())
    fill_empty(labels, root_costs)
    return labels


def kempe_chain(first: int, j: int, labels: list[int], conflicts: Graph) -> dict[int, int]:
    """The components that must move for `first` to go to cluster j, each with its new cluster."""
    moves = {first: j}
    chain = [first]
    for c in chain:  # the loop also visits the components that it appends
        for other in conflicts[c]:
            if labels[other] == moves[c] and other not in moves:
                moves[other] = labels[c]
                chain.append(other)
    return moves


def fill_empty(labels: list[int], root_costs: Costs) -> None:
    """Give each empty cluster the costliest component that is not alone in its own cluster."""
    k = len(root_costs[0])
    counts = Counter(labels)
    for j in range(k):
        if counts[j] == 0:
            spare = [c for c, label in enumerate(labels) if counts[label] > 1]
            chosen = max(spare, key=lambda c: root_costs[c][labels[c]])
            counts[labels[chosen]] -= 1
            labels[chosen] = j
            counts[j] = 1
