"""Is this a legal answer for HDBSCAN?

It is if some way to cut equal edges gives it (density_tree.py), with either choice where
stabilities tie. We need not search the ways, for the labels show where each cluster was born:

    a cluster is made of whole pieces of one component, which hang together and are large enough;
    that component splits there, so the cluster has a sibling, and it is not the root;
    it can be as stable as the best clusters inside it together;
    a cluster that is not kept can be no more stable than the kept ones inside it together.

Under the variant excludes_self, a core distance is that to the min_points-th nearest other point.
Here point 2 is as near to one pair as to the other, and may go with either or with neither:

>>> points = [[0], [1], [4], [7], [8]]
>>> [check_hdbscan(points, [0, 0, label, 1, 1], 2, 1).ok for label in (-1, 0, 1, 2)]
[True, True, True, False]
"""

from collections.abc import Iterable
from typing import Any

from ..core.errors import InputError
from ..core.labels import NOISE, Labels, as_labels, members, renumber
from ..core.options import as_integer
from ..dissimilarity.metrics import Metric
from ..neighbors.inputs import Data
from .density_tree import Component, DensityTree
from .exact_space import ExactSpace
from .nearby import Nearby
from .precision import as_precision
from .terms import as_variants
from .verdict import Illegal, Verdict, reading_answer, shown, verdict_of

MIXED = object()  # the label of a component whose points have several
Births = dict[Component, dict[Any, list[Component]]]  # the pieces of each cluster that is born here


def check_hdbscan(
    data: Data, labels: Labels, min_cluster_size: int, min_points: int | None = None, *,
    metric: Metric = "euclidean", variants: Iterable[str] = (), rtol: float = 1e-9,
    precision: str = "float64",
) -> Verdict:  # fmt: skip
    """Are these the most stable clusters? min_points defaults to min_cluster_size."""
    size = as_integer(min_cluster_size, "min_cluster_size", least=2)
    needed = size if min_points is None else as_integer(min_points, "min_points")
    nearby = Nearby(ExactSpace(data, metric), as_precision(precision, rtol))
    needed += bool(as_variants(variants, "check_hdbscan", ["excludes_self"]))
    tree = DensityTree(nearby, size, needed)
    if not tree.is_finite:
        raise InputError(
            "data has so many copies of a row that a cluster's stability is infinite, and the "
            "definition does not settle the answer: leave out copies, or raise min_points"
        )
    return verdict_of(verify_hdbscan, labels, tree)


def verify_hdbscan(answer: Any, tree: DensityTree) -> None:
    """Raise Illegal unless the answer is a legal list of labels."""
    with reading_answer():
        labels = as_labels(answer, len(tree.nearby))
    for label, rows in members(labels).items():
        if label != NOISE and len(rows) < tree.min_size:
            has = f"cluster {label!r}, with point {rows[0]}, has a size of {len(rows)}"
            raise Illegal(f"{has}, but min_cluster_size is {tree.min_size}")
    births = _births(labels, tree)
    kept: dict[Component, float] = {}  # the most total stability of the kept clusters inside each
    leaving: dict[Component, float] = {}  # the least that Future.leaving can be, with these splits
    for parent in reversed(_not_kept(tree, births)):
        born = births.get(parent, {})
        others = [piece for piece in tree.large(parent.pieces) if piece in kept]
        kept[parent] = sum(kept[piece] for piece in others)
        for label, pieces in born.items():
            kept[parent] += _verify_kept(label, pieces, parent, tree)
        leaving[parent] = parent.size * tree.lowest(parent)
        if len(born) + len(others) > 1:
            for piece in others:
                stability = leaving[piece] - piece.size * tree.highest(parent)
                if not kept[piece] or stability > kept[piece]:
                    its = f"{_born(piece, parent)}, with stability {stability:.6g}, are left out"
                    raise Illegal(f"{its} for clusters among them with only {kept[piece]:.6g}")
        elif born:
            where = f"it comes apart from the rest at eps {shown(parent.eps)}"
            raise Illegal(f"cluster {next(iter(born))!r} is never born: {where}, with no sibling")
        elif others:
            leaving[parent] += leaving[others[0]] - others[0].size * tree.lowest(parent)


def _born(piece: Component, parent: Component) -> str:
    where = f"split off with point {min(piece.rows())} at eps {shown(parent.eps)}"
    return f"the {piece.size} points that {where}"


def _births(labels: list[Any], tree: DensityTree) -> Births:
    """A cluster's pieces are the largest components that have only its label."""
    label_of: dict[Component, Any] = {}
    parents: dict[Any, Component] = {}
    births: Births = {}
    for parent in sorted(tree.upwards, key=lambda component: component.eps):
        found = {label_of[piece] for piece in parent.pieces} or {labels[parent.row]}
        label_of[parent] = found.pop() if len(found) == 1 else MIXED
        for piece in parent.pieces if label_of[parent] is MIXED else ():
            if (label := label_of[piece]) is MIXED or label == NOISE:
                continue
            if (first := parents.setdefault(label, parent)) is not parent:
                i, j = births[first][label][0].row, piece.row
                k = min(row for row in first.rows() if labels[row] != label)
                joins = f"which joins point {i} sooner, at eps {shown(first.eps)}"
                raise Illegal(f"cluster {label!r} has points {i} and {j}, but not {k}, {joins}")
            births.setdefault(parent, {}).setdefault(label, []).append(piece)
    if (label := label_of[tree.root]) is not MIXED and label != NOISE:
        raise Illegal(f"cluster {label!r} has all the points, but the root is never kept")
    if births and len(labels) < tree.needed:
        raise Illegal(f"there is a cluster, but no point has {tree.needed} neighbours at any eps")
    return births


def _not_kept(tree: DensityTree, births: Births) -> list[Component]:
    """The root, and the large components that are outside the kept clusters, parents first."""
    found = [tree.root]
    for parent in found:  # the list grows as we go along it
        taken = {piece for pieces in births.get(parent, {}).values() for piece in pieces}
        found += [piece for piece in tree.large(parent.pieces) if piece not in taken]
    return found


def _verify_kept(
    label: Any, pieces: list[Component], parent: Component, tree: DensityTree
) -> float:
    """Check a cluster of the answer, and return the most that its stability can be."""
    size, name = sum(piece.size for piece in pieces), f"cluster {label!r}"
    if len(pieces) > 1 and len(groups := list(tree.groups(parent, pieces))) > 1:
        points = f"points {min(groups[0])} and {min(groups[1])}"
        raise Illegal(f"{name} has {points}, but only points outside it link them")
    leaving, inside = tree.favoured_future(parent, pieces)
    if (stability := leaving - size * tree.lowest(parent)) < inside:
        has = f"is born at eps {shown(parent.eps)} and has stability {stability:.6g}"
        raise Illegal(f"{name} {has}, but the best clusters inside it have {inside:.6g}")
    return stability


def only_labels(tree: DensityTree) -> list[int] | None:
    """The labels, unless some way to cut equal edges, or a tie of stabilities, may change them."""
    labels, not_kept = [NOISE] * len(tree.nearby), [tree.root]
    for parent in not_kept:  # the list grows as we go along it
        large = tree.large(parent.pieces)
        if tree.can_form_cluster(parent) or 1 < len(large) < len(parent.pieces):
            return None
        for piece in large:
            least, most = tree.stabilities(piece, parent)
            if len(large) == 1 or most < tree.favoured[piece].inside:
                not_kept.append(piece)
            elif least > tree.most[piece].inside:
                for row in piece.rows():
                    labels[row] = piece.row
            else:
                return None
    return renumber(labels)
