"""HDBSCAN's condensed tree: two options for selecting from it, and the tree as plain data.

min_eps. A small min_cluster_size can break a dense region into many clusters that nearly touch. So
a selected cluster that was born at min_eps or below is replaced by its nearest ancestor that was
born above it. The dense regions are then DBSCAN's at min_eps, and the sparse ones are as before.

allow_single. The paper never selects the root, so data with one cluster comes out as noise or as
fragments. With this option the root competes like any other cluster, and min_eps may replace a
cluster by it. But the root is born with every row, however far off. So only the rows that are still
in it where it ends, or at min_eps if that is greater, get its label. In one round cluster those can
be few, and min_eps is the way to take in more.

Source: Malzer and Baum, "A hybrid approach to hierarchical density-based cluster selection" (2020).
"""

from collections.abc import Sequence
from math import fsum, nextafter
from typing import NamedTuple

from ...core.labels import NOISE, renumber
from ...core.results import RowIndices
from ...lessons import hdbscan as lesson
from ...lessons.hdbscan import Cluster, Edge
from .dendrogram import Dendrogram

# A stability is a sum of 1 / eps, which can overflow if an edge is shorter than TINY. All the
# lengths are then multiplied by MAGNIFICATION. It is a power of two, so this rounds nothing.
TINY = 1e-290
MAGNIFICATION = 2.0**100


class CondensedCluster(NamedTuple):
    """A cluster of the condensed tree. In a list of them, births fall, so the root is first.

    Every row is in the `rows` of just one: the last that it belongs to as eps falls.
    """

    parent: int | None  # its place in the list
    birth: float  # the eps at which its parent splits; infinite for the root
    end: float  # the eps at which it splits or vanishes
    size: int  # the rows that it is born with
    stability: float
    label: int | None  # if it is selected
    rows: RowIndices  # those that leave it for no child
    leaves_at: list[float]  # the eps at which each of those does


class SelectionOptions(NamedTuple):
    """The two options that the top of this file describes."""

    min_eps: float
    allow_single: bool


class Selection:
    """The lesson's steps 3 to 6 with the two options, for a spanning tree with its shortest first.

    Each eps in `clusters` is multiplied by `scale`. All that the methods return is in true units.
    """

    def __init__(
        self, edges: Sequence[Edge], min_cluster_size: int, options: SelectionOptions
    ) -> None:
        n = len(edges) + 1
        self.options = options
        self.scale = _scale_for(edges)
        if self.scale != 1:
            edges = [(a, b, length * self.scale) for a, b, length in edges]
        self.clusters = Dendrogram(edges, min_cluster_size).condensed()
        self.root = self.clusters[0]
        self.kept = self._apply_min_eps(self._most_stable())
        self.labels = self._assign_labels(n)
        self.probabilities = lesson.assign_probabilities(n, self.kept)
        # Each kept cluster's label, read before any of its rows become noise.
        self.label_of = {cluster: self.labels[cluster.component.point] for cluster in self.kept}
        if self.root in self.label_of:
            self._drop_far_rows()

    def _most_stable(self) -> list[Cluster]:
        """The lesson's selection, or the root if that is allowed and is at least as stable."""
        kept = lesson.select(self.clusters)
        if self.options.allow_single:
            inside = fsum(lesson.stability(cluster) for cluster in kept)
            if lesson.stability(self.root) >= inside:
                return [self.root]
        return kept

    def _apply_min_eps(self, kept: list[Cluster]) -> list[Cluster]:
        """Replace each cluster that was born at min_eps or below by an ancestor."""
        replacement = {self.root: self.root}
        for parent in self.clusters:
            splits_above = parent.end / self.scale > self.options.min_eps
            must_split = parent is self.root and not self.options.allow_single
            for child in parent.children:
                replacement[child] = child if splits_above or must_split else replacement[parent]
        return list(dict.fromkeys(replacement[cluster] for cluster in kept))

    def _assign_labels(self, n: int) -> list[int]:
        """Each row is lost by one cluster. It takes the label of the kept cluster around that."""
        labels = [NOISE] * n
        for label, cluster in enumerate(self.kept):
            waiting = [cluster]
            while waiting:
                inner = waiting.pop()
                waiting.extend(inner.children)
                for row in inner.lost:
                    labels[row] = label
        return renumber(labels)

    def _drop_far_rows(self) -> None:
        """When the root is the one cluster, make noise of the rows that left it early."""
        reach = self._reach(self.root)
        for row, eps in self.root.lost.items():
            if eps / self.scale > reach:
                self.labels[row] = NOISE
                self.probabilities[row] = 0.0

    def _reach(self, cluster: Cluster) -> float:
        """The longest edge by which an item can belong to a kept cluster."""
        if cluster is self.root:
            return max(cluster.end / self.scale, self.options.min_eps)
        return nextafter(cluster.birth / self.scale, 0)  # at its birth, it is still in its parent

    def reaches(self) -> list[float]:
        """For each label, the longest edge by which an item can belong to that cluster."""
        by_label = sorted(self.kept, key=lambda cluster: self.label_of[cluster])
        return [self._reach(cluster) for cluster in by_label]

    def table(self) -> list[CondensedCluster]:
        """The tree as plain data. Of clusters with equal births, the lowest row goes first."""
        lowest_row: dict[Cluster, int] = {}
        for cluster in reversed(self.clusters):
            in_children = [lowest_row[child] for child in cluster.children]
            lowest_row[cluster] = min([*cluster.lost, *in_children])
        ranked = sorted(self.clusters, key=lambda cluster: (-cluster.birth, lowest_row[cluster]))
        parent_of: dict[Cluster, int] = {}
        for place, cluster in enumerate(ranked):
            for child in cluster.children:
                parent_of[child] = place
        return [self._record(cluster, parent_of.get(cluster)) for cluster in ranked]

    def _record(self, cluster: Cluster, parent: int | None) -> CondensedCluster:
        rows = sorted(cluster.lost)
        return CondensedCluster(
            parent=parent,
            birth=cluster.birth / self.scale,
            end=cluster.end / self.scale,
            size=cluster.component.size,
            stability=lesson.stability(cluster) * self.scale,
            label=self.label_of.get(cluster),
            rows=rows,
            leaves_at=[cluster.lost[row] / self.scale for row in rows],
        )


def _scale_for(edges: Sequence[Edge]) -> float:
    """What the lengths must be multiplied by. The first one above 0 is the least such length."""
    for _, _, length in edges:
        if length > 0:
            return MAGNIFICATION if length < TINY else 1.0
    return 1.0
