"""Spectral clustering: link each item to its neighbours, and cut the graph where it is thin.

A cluster may then have any shape, so long as it hangs together. With W the weights of the links
and D the diagonal matrix of degrees (each item's total weight), the normalised Laplacian is

    L = I - D^(-1/2) W D^(-1/2)

Give each item a number f(i), and let v = D^(1/2) f. Then v'Lv is the sum over links of
W(i, j) (f(i) - f(j))^2. So under a low eigenvalue, linked items have nearly the same f.
If f is 1 on one connected piece of the graph and 0 elsewhere, the sum is 0: L has a zero
eigenvalue for each piece. A group that is nearly a piece gives an eigenvalue that is nearly 0.

    1. Link each item to its nearest neighbours.
    2. Find the eigenvectors of L's k lowest eigenvalues (eigenvectors.py).
    3. Their f's give each item k coordinates, the embedding, in which a cluster is a tight clump.
    4. Run k-means there (kmeans.py), with the degrees as weights.

A link is weighed against the spacing at its two ends, so that clusters may differ in density.
With r(i) the distance from i to the last of its neighbours,

    weight = exp(-3 d(i, j)^2 / (r(i) r(j))), or FAINTEST if that is more

It counts in full if each end chose the other, and by half if only one did.

The graph of this example falls into k pieces, so it needs no eigensolver. Each piece then lies on
an axis of its own. In place of k-means, we can label each item by its largest coordinate:

>>> def by_axis(rows, weights):
...     return [row.index(max(row)) for row in rows]
>>> for labels, _, values in spectral([[0], [1], [2], [10], [11], [12]], 2, 2, None, by_axis):
...     print(labels, values)
[0, 0, 0, 1, 1, 1] [0.0, 0.0]

Cost: n^2 distances here, and then the eigensolver's. The library searches an index instead.
Conventions: an item is not its own neighbour. All that tie for the last place are neighbours. Of
more than k pieces, the closest are joined, as in single linkage. The library makes one item of a
row's copies, and multiplies the weights of its links by their number.
Source: Shi and Malik (2000); Zelnik-Manor and Perona (2004), for the weights; Bach and Jordan
(2003), for step 4; von Luxburg, "A tutorial on spectral clustering" (2007).
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, zip_longest
from math import dist, exp, hypot, sqrt
from typing import Any

Graph = list[dict[int, float]]  # for each item, a number for each that it is linked to
Rows = list[list[float]]
Distance = Callable[[Any, Any], float]

FAINTEST = 1e-3  # with no such floor, an outlier would be as good as a piece


def nearest(items: Sequence[Any], neighbors: int, distance: Distance) -> Graph:
    """Each item's neighbours, with their distances."""
    found = []
    for i, x in enumerate(items):
        others = {j: distance(x, y) for j, y in enumerate(items) if j != i}
        reach = max(sorted(others.values())[:neighbors], default=0)
        found.append({j: d for j, d in others.items() if d <= reach})
    return found


def similarity_graph(found: Graph) -> Graph:
    """Step 1: the weights W."""
    reach = [max(distances.values(), default=0) for distances in found]
    graph: Graph = [{} for _ in found]
    for i, distances in enumerate(found):
        for j, d in distances.items():
            weight = exp(-3 * (d / reach[i]) * (d / reach[j])) if d and reach[j] else float(d == 0)
            graph[i][j] = graph[j][i] = graph[i].get(j, 0) + max(weight, FAINTEST) / 2
    return graph


def pieces_of(graph: Graph) -> list[list[int]]:
    """The connected components, by breadth-first search."""
    pieces, seen = [], set()
    for start in range(len(graph)):
        if start not in seen:
            seen.add(start)
            for i in (piece := [start]):
                piece += [j for j in graph[i] if j not in seen]
                seen.update(graph[i])
            pieces.append(sorted(piece))
    return pieces


def closest(items: Sequence[Any], distance: Distance) -> list[tuple[int, int]]:
    """Every pair of items, with the closest first."""
    pairs = combinations(range(len(items)), 2)
    return sorted(pairs, key=lambda pair: distance(items[pair[0]], items[pair[1]]))


def joined(pieces: list[list[int]], k: int, pairs: Iterable[Sequence[int]]) -> list[list[int]]:
    """k unions of pieces, made by linking the pairs in turn."""
    owner, unions = {i: p for p, piece in enumerate(pieces) for i in piece}, dict(enumerate(pieces))
    for i, j in pairs:
        if len(unions) > k and owner[i] != owner[j]:
            unions[owner[i]] = unions[owner[i]] + (moved := unions.pop(owner[j]))
            owner.update(dict.fromkeys(moved, owner[i]))
    return list(unions.values())


def laplacian(graph: Graph, roots: Sequence[float], piece: list[int]) -> Graph:
    """The rows and columns of L for one piece. `roots` are the square roots of the degrees."""
    place = {i: p for p, i in enumerate(piece)}
    links = ({place[j]: -w / (roots[i] * roots[j]) for j, w in graph[i].items()} for i in piece)
    return [{p: 1.0, **row} for p, row in enumerate(links)]


def eigenpairs(
    graph: Graph, pieces: list[list[int]], k: int, eigensolver: Callable[..., Iterator[Any]]
) -> Iterator[list[tuple[float, dict[int, float]]]]:
    """Step 2. Each round yields k eigenvalues with their vectors, which are 0 outside one piece.

    No link joins two pieces, so each is a smaller problem of its own, whose first answer is known.
    eigensolver(matrix, count, known=vectors) must yield estimates of the values and the vectors.
    """
    roots, spare = [sqrt(sum(links.values())) or 1.0 for links in graph], k - len(pieces)
    zeros, runs = [], []
    for piece in pieces:
        length = hypot(*[roots[i] for i in piece])
        zeros.append((0.0, piece, v := [roots[i] / length for i in piece]))
        if spare:
            count = min(len(piece), 1 + spare)
            runs.append(eigensolver(laplacian(graph, roots, piece), count, known=[v]))
    latest: Sequence[Any] = [None] * len(runs)
    for news in zip_longest(*runs) if spare else [()]:
        latest = [new or old for new, old in zip(news, latest)]
        pairs = [(x, piece, v) for piece, run in zip(pieces, latest) for x, v in [*zip(*run)][1:]]
        lowest = zeros + sorted(pairs, key=lambda pair: round(pair[0], 12))[:spare]
        yield [(value, dict(zip(piece, v))) for value, piece, v in lowest]


def spectral(
    items: Sequence[Any], k: int, neighbors: int, eigensolver: Callable[..., Iterator[Any]],
    kmeans: Callable[[Rows, list[float]], list[int]], distance: Distance = dist,
    watch: bool = False, graph: Graph | None = None, closest: Callable[..., Any] = closest,
) -> Iterator[tuple[list[int], Rows, list[float]]]:  # fmt: skip
    """Yield the labels, embedding and eigenvalues: at the end, or with `watch`, in every round.

    kmeans(rows, weights) must label the rows with k clusters. Faster steps can be passed in.
    """
    graph = graph or similarity_graph(nearest(items, neighbors, distance))
    pieces, degrees = pieces_of(graph), [sum(links.values()) or 1.0 for links in graph]
    if len(pieces) > k:
        pieces = joined(pieces, k, closest(items, distance))
    rounds = eigenpairs(graph, pieces, k, eigensolver)
    for pairs in rounds if watch else deque(rounds, maxlen=1):
        embedding = [[v.get(i, 0.0) / sqrt(d) for _, v in pairs] for i, d in enumerate(degrees)]
        yield kmeans(embedding, degrees), embedding, sorted(value for value, _ in pairs)
