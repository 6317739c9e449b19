"""HDBSCAN's hierarchy, with all that ties and rounding leave open.

Join every two points by an edge of their mutual reachability. Lower eps, and each component falls
into pieces as its longest edges are cut. A piece is large if it has min_cluster_size points.

Equal edges are everywhere, since all the short edges of a point have its core distance. The paper
cuts them together. Most libraries cut them one at a time, in an order that the rows decide. Between
two such cuts no density passes, but pieces are still joined that will not be at the end. So

    a small piece may stay with a large one until that is born as a cluster, and take its label;
    small pieces may be large enough together. They are born as a cluster and end at once, with a
    stability of 0, and that splits a cluster which would otherwise have gone on.

We allow equal edges to be cut in any order, singly or several at a time. Edges count as equal if
rounding could swap them. So a stability is not one number, and we keep the least and the most.

>>> from .exact_space import ExactSpace
>>> from .precision import as_precision
>>> space = ExactSpace([[0], [1], [4], [7], [8]], "euclidean")
>>> root = DensityTree(Nearby(space, as_precision("float64")), 2, 1).root
>>> root.eps, sorted(sorted(piece.rows()) for piece in root.pieces)
(3.0, [[0, 1], [2], [3, 4]])
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from .nearby import Frontier, Nearby, linking_radius


@dataclass(eq=False, repr=False)
class Component:
    """Points that hang together until eps falls to `eps`, and then fall into pieces."""

    row: int  # one of them
    size: int = 1
    eps: float = -inf  # the longest of the equal edges
    shortest: float = inf  # and the shortest
    pieces: list["Component"] = field(default_factory=list)

    def descendants(self) -> list["Component"]:
        """It and all below it, each before its own pieces."""
        found = [self]
        for component in found:  # the list grows as we go along it
            found += component.pieces
        return found

    def rows(self) -> list[int]:
        return [component.row for component in self.descendants() if not component.pieces]


class Future(NamedTuple):
    """What becomes of a cluster once it is down to some large component."""

    leaving: float  # the sum, over those points, of the density at which each leaves the cluster
    inside: float  # the total stability of the best clusters inside it


class DensityTree:
    """The components, and for each large one three bounds on its future.

    least     splits clusters wherever it can, and rounds stabilities down
    most      has the most that each of the two numbers can be
    favoured  is the cluster's best case to be kept: it is split only where it must be, and those
              inside it are split wherever they can be
    """

    def __init__(self, nearby: Nearby, min_cluster_size: int, needed: int) -> None:
        self.nearby, self.min_size, self.needed = nearby, min_cluster_size, needed
        self.cores = nearby.core_distances(needed)
        self.root = self._single_linkage()
        self.upwards = self.root.descendants()[::-1]
        self.least: dict[Component, Future] = {}
        self.most: dict[Component, Future] = {}
        self.favoured: dict[Component, Future] = {}
        for component in self.large(self.upwards):
            self._foresee(component)

    def large(self, components: Iterable[Component]) -> list[Component]:
        return [component for component in components if component.size >= self.min_size]

    def lowest(self, component: Component) -> float:
        """The lowest density, 1/eps, at which it may fall apart."""
        return 1 / eps if (eps := self.nearby.high(component.eps)) else inf

    def highest(self, component: Component) -> float:
        """The highest density at which it may fall apart."""
        return 1 / eps if (eps := self.nearby.low(component.shortest)) else inf

    @property
    def is_finite(self) -> bool:
        """Does every cluster end? One that holds enough copies of a point does not."""
        return all(self.highest(component) < inf for component in self.most)

    def stabilities(self, piece: Component, parent: Component) -> tuple[float, float]:
        """The least and the most stability of a large piece that is born as a cluster."""
        least = self.least[piece].leaving - piece.size * self.highest(parent)
        return max(least, 0.0), self.most[piece].leaving - piece.size * self.lowest(parent)

    def favoured_future(self, parent: Component, pieces: list[Component]) -> Future:
        """Of a cluster that holds these pieces, as their parent falls apart."""
        large, size = self.large(pieces), sum(piece.size for piece in pieces)
        if len(large) != 1:
            return Future(size * self.highest(parent), self._least_total(parent, large))
        leaving, inside = self.favoured[large[0]]
        return Future(leaving + (size - large[0].size) * self.highest(parent), inside)

    def can_form_cluster(self, parent: Component) -> bool:
        """Can some of its small pieces be large enough together?"""
        small = [piece for piece in parent.pieces if piece.size < self.min_size]
        if sum(piece.size for piece in small) < self.min_size:
            return False
        return any(len(group) >= self.min_size for group in self.groups(parent, small))

    def groups(self, parent: Component, pieces: list[Component]) -> Iterator[list[int]]:
        """The sets of rows that hang together, if these pieces are cut from the parent's others."""
        eps = self.nearby.high(self.nearby.high(parent.eps))
        left = {row for piece in pieces for row in piece.rows()}
        while left:
            group = [left.pop()]
            for p in group:  # the list grows as we go along it
                near = self.nearby.window(p, eps) if left else ()
                group += (linked := [q for q, distance in near if distance <= eps and q in left])
                left.difference_update(linked)
            yield group

    def _foresee(self, component: Component) -> None:
        large, size = self.large(component.pieces), component.size
        self.favoured[component] = self.favoured_future(component, component.pieces)
        if len(large) == 1 and not self.can_form_cluster(component):
            leaving, inside = self.least[large[0]]
            least = Future(leaving + (size - large[0].size) * self.lowest(component), inside)
            inside = self.most[large[0]].inside
        else:
            least = Future(size * self.lowest(component), self._least_total(component, large))
            inside = sum(max(self.stabilities(x, component)[1], self.most[x].inside) for x in large)
        self.least[component] = least
        self.most[component] = Future(self.favoured[component].leaving, inside)

    def _least_total(self, parent: Component, large: list[Component]) -> float:
        return sum(max(self.stabilities(x, parent)[0], self.least[x].inside) for x in large)

    def _single_linkage(self) -> Component:
        """Join components along a minimum spanning tree, from its shortest edge up."""
        leader = list(range(len(self.nearby)))
        components = list(map(Component, leader))

        def find(p: int) -> int:
            while leader[p] != p:
                leader[p] = leader[leader[p]]  # a shortcut for next time
                p = leader[p]
            return p

        for eps, p, q in sorted(self._spanning_tree()):
            p, q = find(p), find(q)
            whole = Component(p, components[p].size + components[q].size, eps, eps)
            for half in components[p], components[q]:
                if half.pieces and self.nearby.high(half.eps) >= self.nearby.low(eps):
                    whole.shortest = min(whole.shortest, half.shortest)
                    whole.pieces += half.pieces
                else:
                    whole.pieces.append(half)
            components[p], leader[q] = whole, p
        return components[find(0)]

    def _spanning_tree(self) -> Iterator[tuple[float, int, int]]:
        """Prim's algorithm."""
        radius = linking_radius(self.nearby, self.cores)
        frontier, p = Frontier(self.nearby, self.cores, self.cores, radius), 0
        for _ in range(len(self.nearby) - 1):
            frontier.visit(p)
            p = frontier.easiest()
            yield frontier.best[p], frontier.source[p], p
