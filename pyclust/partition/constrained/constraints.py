"""The constraints of one call, checked, and the errors that say why they cannot be kept.

The must-links join the rows into components, each of which moves as one. Two components are in
conflict if a cannot-link joins a row of one to a row of the other.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from ...core.checks import row_at
from ...core.containers import to_python
from ...core.errors import InputError, Place, brief
from ...core.options import as_indices, as_integer, as_k
from ...lessons.constrained_kmeans import components_of
from ...neighbors.space import Space
from .coloring import Graph, NoColoring, color
from .sizes import Sizes

Pair = tuple[int, int]
Links = Iterable[Iterable[int]]

# A message names at most this many links of each kind, so that it stays readable.
MOST_MUST_LINKS_SHOWN = 20
MOST_CANNOT_LINKS_SHOWN = 12


class Constraints:
    """The links and the limits on size, with the components and conflicts that follow."""

    def __init__(
        self,
        space: Space,
        k: int,
        must_link: Links,
        cannot_link: Links,
        min_size: int | None,
        max_size: int | None,
    ) -> None:
        n = len(space)
        self.must_link = _as_pairs(must_link, "must_link", n)
        self.cannot_link = _as_pairs(cannot_link, "cannot_link", n)

        has_sizes = min_size is not None or max_size is not None
        if has_sizes or any(space.items[a] == space.items[b] for a, b in self.cannot_link):
            self.k = as_integer(k, "k")  # The constraints can part copies.
            if self.k > n:
                raise InputError(f"k is {self.k:,}, but there are only {n:,} rows")
        else:
            self.k = as_k(k, space.count_distinct)
        # A start draws this many distinct rows. If k is more, steps.py repeats some of them.
        self.drawn_centers = min(self.k, space.count_distinct(self.k))

        self.components = _components(n, self.must_link)
        self.component_of = [0] * n  # for each row, the index of its component
        for c, rows in enumerate(self.components):
            for row in rows:
                self.component_of[row] = c
        self.conflicts = self._find_conflicts()
        count = len(self.components)
        if count < self.k:
            raise InputError(f"k is {self.k}, but must_link joins the rows into only {count}")

        self.sizes: Sizes | None = None
        if has_sizes:
            self.sizes = Sizes.checked(n, self.k, min_size, max_size)
            self._check_components_fit(self.sizes.most)

    @cached_property
    def any_legal_labels(self) -> list[int]:
        """A cluster for each component that keeps the cannot-links, whatever it costs.

        The search can be slow, so it is made only when it is needed, and then once for all runs.
        """
        try:
            return color(self.conflicts, self.k)
        except NoColoring as error:
            nodes, is_proof = error.args
        to_blame = []
        for a, b in self.cannot_link:
            if self.component_of[a] in nodes and self.component_of[b] in nodes:
                to_blame.append((a, b))
        verdict = "there is no assignment" if is_proof else "the search found no assignment"
        links = _listed(to_blame, MOST_CANNOT_LINKS_SHOWN)
        raise InputError(f"{verdict} to {self.k} clusters that keeps cannot_link ", *links)

    def _find_conflicts(self) -> Graph:
        """For each component, those that may not share its cluster."""
        found = defaultdict(set)
        for a, b in self.cannot_link:
            first, second = self.component_of[a], self.component_of[b]
            if first == second:
                raise self._contradiction(a, b)
            found[first].add(second)
            found[second].add(first)
        # Most components have no conflict. They share one empty set, which saves time and memory.
        conflicts: Graph = [set()] * len(self.components)
        for c, others in found.items():
            conflicts[c] = others
        return conflicts

    def _contradiction(self, a: int, b: int) -> InputError:
        """The error for a cannot-link between two rows of one component."""
        reason: list[str | Place]
        if a == b:
            reason = ["it is one row"]
        else:
            path = _shortest_path(self.must_link, a, b)
            reason = ["must_link ", *_listed(path, MOST_MUST_LINKS_SHOWN), " joins them"]
        return InputError("cannot_link ", _place_of((a, b)), " is a contradiction: ", *reason)

    def _check_components_fit(self, most: int) -> None:
        largest = max(self.components, key=len)
        if len(largest) > most:
            raise InputError(
                "must_link puts ",
                row_at(largest[0]),
                f" in a group of {len(largest):,} rows, but "
                f"the limits on size allow a cluster at most {most:,}",
            )


def _components(n: int, must_link: list[Pair]) -> list[tuple[int, ...]]:
    """The lesson's components, in its order. Only the linked rows need its search.

    They are tuples, since Python's garbage collector would visit a list for each row many times.
    """
    linked = sorted({row for pair in must_link for row in pair})
    place_of = {row: place for place, row in enumerate(linked)}
    links = [(place_of[a], place_of[b]) for a, b in must_link]
    components: list[tuple[int, ...]] = [(row,) for row in range(n) if row not in place_of]
    for places in components_of(len(linked), links):
        components.append(tuple([linked[place] for place in places]))
    return sorted(components)


def _as_pairs(pairs: object, name: str, n: int) -> list[Pair]:
    """The caller's links as pairs of indices into n rows. A pair may be given as a set."""
    if not isinstance(pairs, Iterable):
        raise InputError(f"{name} must be a list of pairs of rows, not {brief(pairs)}")
    checked = []
    for i, pair in enumerate(to_python(pairs, name)):
        ordered = list(pair) if isinstance(pair, set | frozenset) else pair
        checked.append(as_indices(ordered, f"{name}[{i}]", n))
    for rows in checked:
        if len(rows) != 2:
            raise InputError(f"{name} must hold pairs of rows, not {brief(rows)}")
    return [(a, b) for a, b in checked]


def _place_of(link: Pair) -> Place:
    """A link as a part of a message, which the command line can reword with its own numbers."""
    return Place("link", link, str(link))


def _listed(links: list[Pair], most: int) -> list[str | Place]:
    """The first few links, as parts of a message."""
    parts: list[str | Place] = []
    for link in links[:most]:
        if parts:
            parts.append(", ")
        parts.append(_place_of(link))
    if len(links) > most:
        parts.append(f" and {len(links) - most:,} more")
    return parts


def _shortest_path(links: list[Pair], start: int, goal: int) -> list[Pair]:
    """The fewest links that lead from one row to another, by a breadth-first search."""
    neighbors = defaultdict(list)  # for each row: the other end of each of its links, and the link
    for a, b in links:
        neighbors[a].append((b, (a, b)))
        neighbors[b].append((a, (a, b)))

    towards_goal: dict[int, tuple[int, Pair]] = {}  # the next row on the way, and the link to it
    reached = [goal]
    for row in reached:  # the loop also visits the rows that it appends
        for other, link in neighbors[row]:
            if other != goal and other not in towards_goal:
                towards_goal[other] = (row, link)
                reached.append(other)

    path = []
    row = start
    while row != goal:
        row, link = towards_goal[row]
        path.append(link)
    return path
