"""Bounds on the stabilities of HDBSCAN's clusters, which ties and rounding leave uncertain.

As eps falls, the density 1 / eps rises, and each component falls into pieces (components.py). A
piece is large if it has min_cluster_size points. When the component of a cluster falls apart:

    with one large piece, the cluster goes on as that piece, and the other points leave it;
    with none, all the points leave, and the cluster ends;
    with several, the cluster ends too, and each large piece is born as a new cluster.

    stability = (the sum, over the cluster's points, of the density at which each leaves it)
                - (the cluster's size) * (the density at which it is born)

Equal edges are common, since all the short edges of a point have its core distance. The paper cuts
them together. Most libraries cut them one at a time, in an order that the rows decide. Between two
such cuts the density does not rise, but some pieces are still joined that will soon be apart. So

    a small piece may stay with a large one until that is born as a cluster, and take its label;
    small pieces may be large enough together. They are born as a cluster and end at once, with a
    stability of 0, and that splits a cluster which would otherwise have gone on.

We allow equal edges to be cut in any order, singly or several at a time. Edges count as equal if
rounding could swap them. So a stability is not one number, and we keep the least and the most.

Copies of a point may be joined by edges of length 0. The paper's density is then infinite, and
libraries put various numbers in its place. We allow any density from that at which the copies are
cut from all other points up to infinity.

Here the pair 0, 1 is born at density 1/3 and ends at density 1, so its stability is 2 - 2/3:

>>> from .exact_space import ExactSpace
>>> from .precision import as_precision
>>> space = ExactSpace([[0], [1], [4], [5]], "euclidean")
>>> tree = DensityTree(Nearby(space, as_precision("float64")), min_cluster_size=2, needed=1)
>>> pair = tree.root.pieces[0]
>>> round(tree.least_stability(pair, tree.root), 6), round(tree.most_stability(pair, tree.root), 6)
(1.333333, 1.333333)
"""

from collections.abc import Iterable, Iterator
from math import inf
from typing import NamedTuple

from .components import Component, hierarchy
from .nearby import Nearby


class Future(NamedTuple):
    """What becomes of a cluster from the time that it has shrunk to some large component."""

    leaving: float  # the sum, over those points, of the density at which each leaves the cluster
    inside: float  # the total stability of the best clusters inside it


class DensityTree:
    """The components, and for each large one three bounds on its future.

    least     splits clusters wherever it can, and rounds stabilities down
    most      has the most that each of the two numbers can be
    favoured  is the cluster's best case to be kept: it is split only where it must be, and those
              inside it are split wherever they can be

    `must_split` holds the large components that later have two large pieces at once, however the
    equal edges are cut. `needed` is min_points, counting the point itself.
    """

    def __init__(self, nearby: Nearby, min_cluster_size: int, needed: int) -> None:
        self.nearby = nearby
        self.min_size = min_cluster_size
        self.needed = needed
        self.root = hierarchy(nearby, needed)
        self.upwards = list(reversed(self.root.descendants()))  # each after its own pieces
        self.copies = _eps_around_copies(self.upwards)
        self.must_split: set[Component] = set()
        self.least: dict[Component, Future] = {}
        self.most: dict[Component, Future] = {}
        self.favoured: dict[Component, Future] = {}
        for component in self.large(self.upwards):
            self._find_bounds(component)
            if self.forces_split(component.pieces):
                self.must_split.add(component)

    def large(self, components: Iterable[Component]) -> list[Component]:
        """Those of the components that have min_cluster_size points."""
        return [component for component in components if component.size >= self.min_size]

    def lowest_density(self, component: Component) -> float:
        """The lowest density at which the component may fall apart."""
        eps = self.copies.get(component, component.eps)
        return _density(self.nearby.high(eps))

    def highest_density(self, component: Component) -> float:
        """The highest density at which the component may fall apart."""
        return _density(self.nearby.low(component.shortest))

    @property
    def is_finite(self) -> bool:
        """Does every cluster end? One that holds enough copies of a point does not."""
        return all(self.highest_density(component) < inf for component in self.large(self.upwards))

    @property
    def has_bounds(self) -> bool:
        """Do our bounds hold? Where a density may be infinite, they hold only for exact copies.

        Those must also be too few for two clusters. A cluster that is born at an infinite density
        has the stability infinity - infinity, which is no number.
        """
        for component in self.large(self.upwards):
            is_few_copies = component in self.copies and component.size < 2 * self.min_size
            if self.highest_density(component) == inf and not is_few_copies:
                return False
        return True

    def forces_split(self, pieces: list[Component]) -> bool:
        """Must a cluster split, now or later, if it holds these pieces of one component?"""
        large = self.large(pieces)
        return len(large) > 1 or any(piece in self.must_split for piece in large)

    def least_stability(self, piece: Component, parent: Component) -> float:
        """The least stability of a large piece that is born as a cluster from its parent."""
        stability = self.least[piece].leaving - piece.size * self.highest_density(parent)
        return max(stability, 0.0)

    def most_stability(self, piece: Component, parent: Component) -> float:
        """The most stability of a large piece that is born as a cluster from its parent."""
        return self.most[piece].leaving - piece.size * self.lowest_density(parent)

    def favoured_future(self, parent: Component, pieces: list[Component]) -> Future:
        """The favoured future of a cluster that holds these pieces as their parent falls apart."""
        large = self.large(pieces)
        size = sum(piece.size for piece in pieces)
        density = self.highest_density(parent)
        if len(large) == 1:
            return _going_on(self.favoured[large[0]], size - large[0].size, density)
        return Future(size * density, self._least_total(parent, large))

    def can_form_cluster(self, parent: Component) -> bool:
        """Can some of the parent's small pieces be large enough together?"""
        small = [piece for piece in parent.pieces if piece.size < self.min_size]
        if sum(piece.size for piece in small) < self.min_size:
            return False
        return any(len(group) >= self.min_size for group in self.groups(parent, small))

    def groups(self, parent: Component, pieces: list[Component]) -> Iterator[list[int]]:
        """The sets of rows that stay connected, if these pieces are cut from the other pieces."""
        # An edge counts as equal to the parent's if it is longer by at most two rounding errors.
        eps = self.nearby.high(self.nearby.high(parent.eps))
        ungrouped: set[int] = set()
        for piece in pieces:
            ungrouped.update(piece.rows())

        while ungrouped:
            group = [ungrouped.pop()]
            for p in group:  # the loop goes on to the rows that it adds
                if not ungrouped:
                    break
                window = self.nearby.window(p, eps)
                linked = [q for q, distance in window if distance <= eps and q in ungrouped]
                group.extend(linked)
                ungrouped.difference_update(linked)
            yield group

    def _find_bounds(self, component: Component) -> None:
        """Work out a large component's three futures from those of its large pieces."""
        large = self.large(component.pieces)
        density = self.lowest_density(component)
        must_go_on = len(large) == 1 and not self.can_form_cluster(component)
        if must_go_on:
            piece = large[0]
            least = _going_on(self.least[piece], component.size - piece.size, density)
            most_inside = self.most[piece].inside
        else:
            least = Future(component.size * density, self._least_total(component, large))
            most_inside = self._most_total(component, large)

        favoured = self.favoured_future(component, component.pieces)
        self.least[component] = least
        self.most[component] = Future(favoured.leaving, most_inside)
        self.favoured[component] = favoured

    def _least_total(self, parent: Component, large: list[Component]) -> float:
        """The least total stability of the best clusters, if these pieces are born as clusters.

        For each piece, the best is either that piece itself or the best clusters inside it.
        """
        return sum(
            max(self.least_stability(piece, parent), self.least[piece].inside) for piece in large
        )

    def _most_total(self, parent: Component, large: list[Component]) -> float:
        """The most that the same total can be."""
        return sum(
            max(self.most_stability(piece, parent), self.most[piece].inside) for piece in large
        )


def _eps_around_copies(components: list[Component]) -> dict[Component, float]:
    """Each component whose edges are all 0, with the eps at which it is cut from other points.

    Each component must come after its own pieces. If there are no other points, eps is infinite.
    """
    eps_around = {}
    for component in components:
        if component.eps == 0:
            eps_around[component] = inf
        for piece in component.pieces:
            if piece in eps_around:
                eps_around[piece] = component.eps
    return eps_around


def _density(eps: float) -> float:
    return inf if eps == 0 else 1 / eps


def _going_on(later: Future, lost: int, density: float) -> Future:
    """The future of a cluster that loses `lost` points at this density, and then has `later`."""
    return Future(later.leaving + lost * density, later.inside)
