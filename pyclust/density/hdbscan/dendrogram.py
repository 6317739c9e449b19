"""Steps 3 and 4 of lessons/hdbscan.py, in one pass up the single-linkage tree and one pass down.

The lesson makes an object for each node of the tree, and walks a branch again whenever it wants
the points in it. Here a node is a number: the n rows come first, and then the joins from the
shortest edge up. So a node always comes before its parent.

Edges of equal length are cut together. So if a join has the same eps as its parent, it is not a
piece of that parent. Only the nodes below it are.

>>> edges = [(0, 1, 1.0), (3, 4, 1.0), (1, 2, 2.0), (2, 3, 5.0)]
>>> for cluster in Dendrogram(edges, min_cluster_size=2).condensed():
...     print(cluster.birth, cluster.end, cluster.lost)
inf 5.0 {}
5.0 1.0 {0: 1.0, 1: 1.0, 2: 2.0}
5.0 1.0 {3: 1.0, 4: 1.0}
"""

from collections.abc import Sequence
from math import inf

from ...lessons.hdbscan import Cluster, Component, Edge


class Dendrogram:
    """The single-linkage tree of a spanning tree, whose edges come shortest first."""

    def __init__(self, edges: Sequence[Edge], min_cluster_size: int) -> None:
        n = len(edges) + 1
        self.n = n
        self.edges = edges
        self.min_cluster_size = min_cluster_size
        # These lists have an entry for each node.
        self.eps = [-inf] * n + [length for _, _, length in edges]
        self.parents = list(range(2 * n - 1))
        self.sizes = [1] * n
        self._join_all()

    def _join_all(self) -> None:
        """Fill in the parents and the sizes, with the lesson's union-find structure."""
        parents = self.parents
        sizes = self.sizes
        above = parents.copy()  # for each node, some node above it, or itself if there is none yet
        for join, (a, b, _) in enumerate(self.edges, start=self.n):
            size = 0
            for node in a, b:
                while (higher := above[node]) != node:
                    above[node] = join  # This shortens the way for the next search.
                    node = higher
                above[node] = join
                parents[node] = join
                size += sizes[node]
            sizes.append(size)

    def condensed(self) -> list[Cluster]:
        """The lesson's clusters. The root is first, and each parent comes before its children."""
        eps = self.eps
        parents = self.parents
        sizes = self.sizes
        root = len(sizes) - 1
        large_pieces = self._count_large_pieces()
        clusters = [self._new_cluster(root, birth=inf)]
        owners = clusters * len(sizes)  # the last cluster that holds each node
        leaves_at = eps.copy()  # the least eps at which the rows of a node are all in that cluster
        for node in reversed(range(self.n, root)):
            parent = parents[node]
            owner = owners[parent]
            if sizes[node] < self.min_cluster_size:
                leaves_at[node] = leaves_at[parent]
            elif eps[node] == eps[parent]:
                large_pieces[node] = large_pieces[parent]
            elif large_pieces[parent] == 1:
                owner.end = eps[node]
            else:
                child = self._new_cluster(node, birth=eps[parent])
                owner.children.append(child)
                clusters.append(child)
                owner = child
            owners[node] = owner
        for row, parent in enumerate(parents[: self.n]):
            owners[parent].lost[row] = leaves_at[parent]
        return clusters

    def _count_large_pieces(self) -> list[int]:
        """For each node, how many large pieces it falls into at its own eps."""
        counts = [0] * len(self.sizes)
        for node in range(self.n, len(self.sizes) - 1):
            if self.sizes[node] >= self.min_cluster_size:
                parent = self.parents[node]
                is_piece = self.eps[node] < self.eps[parent]
                counts[parent] += 1 if is_piece else counts[node]
        return counts

    def _new_cluster(self, join: int, birth: float) -> Cluster:
        """The cluster that is born as this join. Its component does not list its halves."""
        one_row, _, length = self.edges[join - self.n]
        return Cluster(Component(one_row, self.sizes[join], length), birth, end=length)
