"""Is this a legal answer for HDBSCAN?

It is if some way to cut equal edges gives it (density_tree.py), with either choice where
stabilities tie. We need not search the ways, because the labels show where each cluster was born.
The clusters of the answer are called the kept ones. There are four rules:

    1. A kept cluster is made of whole pieces of one component. They are connected to each other,
       and together they are large enough.
    2. That component splits there, so the cluster has a sibling, and it is not the root.
    3. A kept cluster can be as stable as the best clusters inside it together.
    4. A cluster that is not kept can be no more stable than the kept ones inside it together.

There are three variants, which may be declared together:

    excludes_self    a core distance is that to the min_points-th nearest other point
    leaf             a cluster is kept if it never splits. That takes the place of rules 3 and 4
    single_cluster   rules 3 and 4 hold for the root too, so it may be kept (root_cluster.py)

Here point 2 is as near to one pair as to the other, and may go with either or with neither:

>>> points = [[0], [1], [4], [7], [8]]
>>> [check_hdbscan(points, [0, 0, label, 1, 1], 2, 1).ok for label in (-1, 0, 1, 2)]
[True, True, True, False]
"""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from ..core.errors import InputError
from ..core.labels import NOISE, Labels, as_labels
from ..core.options import as_integer
from ..dissimilarity.metrics import Metric
from ..neighbors.inputs import Data
from .births import (
    Births,
    component_labels,
    find_births,
    is_cluster,
    verify_connected,
    verify_sizes,
)
from .components import Component
from .density_tree import DensityTree
from .exact_space import ExactSpace
from .nearby import Nearby
from .precision import as_precision
from .root_cluster import verify_root_points
from .terms import Variants, as_variants
from .verdict import Illegal, Verdict, reading_answer, shown, verdict_of

VARIANTS = ("excludes_self", "single_cluster", "leaf")


class Selection(NamedTuple):
    """Which of the variants that change the choice of clusters are declared."""

    leaf: bool = False
    single_cluster: bool = False

    @classmethod
    def of(cls, variants: Variants) -> "Selection":
        return cls(leaf="leaf" in variants, single_cluster="single_cluster" in variants)


AS_IN_PAPER = Selection()


def check_hdbscan(
    data: Data,
    labels: Labels,
    min_cluster_size: int,
    min_points: int | None = None,
    *,
    metric: Metric = "euclidean",
    variants: Iterable[str] = (),
    rtol: float = 1e-9,
    precision: str = "float64",
) -> Verdict:
    """Are these the most stable clusters? min_points defaults to min_cluster_size."""
    min_size = as_integer(min_cluster_size, "min_cluster_size", least=2)
    needed = min_size if min_points is None else as_integer(min_points, "min_points")
    nearby = Nearby(ExactSpace(data, metric), as_precision(precision, rtol))
    declared = as_variants(variants, "check_hdbscan", VARIANTS)
    if "excludes_self" in declared:
        needed += 1
    tree = DensityTree(nearby, min_size, needed)
    if not tree.is_finite:
        raise InputError(
            "data has so many copies of a row that a cluster's stability is infinite, and the "
            "definition does not settle the answer: leave out copies, or raise min_points"
        )
    return verdict_of(verify_hdbscan, labels, tree, Selection.of(declared))


def verify_hdbscan(answer: Any, tree: DensityTree, selection: Selection = AS_IN_PAPER) -> None:
    """Raise Illegal unless the answer is a legal list of labels."""
    with reading_answer():
        labels = as_labels(answer, len(tree.nearby))
    clusters = set(labels) - {NOISE}

    # Every other kept cluster has a sibling, so a cluster that is alone can only be the root.
    if selection.single_cluster and len(clusters) == 1:
        _verify_has_core_points(tree)
        verify_root_points(labels, tree)
        _verify_root_kept(tree, selection)
        return

    verify_sizes(labels, tree.min_size)
    label_of = component_labels(labels, tree)
    births = find_births(labels, label_of, tree)
    root_label = label_of[tree.root]
    if is_cluster(root_label):
        raise Illegal(f"cluster {root_label!r} has all the points, but the root is never kept")
    if clusters:
        _verify_has_core_points(tree)
    if selection.leaf:
        _verify_leaves(births, tree)
    else:
        _verify_most_stable(births, tree, selection.single_cluster)


def _verify_has_core_points(tree: DensityTree) -> None:
    if len(tree.nearby) < tree.needed:
        raise Illegal(f"there is a cluster, but no point has {tree.needed} neighbours at any eps")


# Whether the kept clusters are the most stable ones


def _verify_most_stable(births: Births, tree: DensityTree, root_competes: bool) -> None:
    """Go up through the components that are outside the kept clusters, and check rules 2 to 4."""
    # For each of those components: the most total stability of the kept clusters inside it, and
    # the least that Future.leaving can be, with the splits that the answer shows.
    kept_inside: dict[Component, float] = {}
    leaving: dict[Component, float] = {}

    for parent in reversed(_outside_kept_clusters(births, tree)):
        born = births.get(parent, {})
        not_kept = _large_pieces_not_kept(parent, births, tree)
        kept_inside[parent] = sum(kept_inside[piece] for piece in not_kept)
        for label, pieces in born.items():
            verify_connected(label, pieces, parent, tree)
            kept_inside[parent] += _verify_kept(label, pieces, parent, tree)

        density = tree.lowest_density(parent)
        leaving[parent] = parent.size * density
        if len(born) + len(not_kept) > 1:  # a split, at which each large piece is a new cluster
            for piece in not_kept:
                stability = leaving[piece] - piece.size * tree.highest_density(parent)
                _verify_not_kept(piece, parent, stability, kept_inside[piece])
        elif born:
            raise _never_born(born, parent)
        elif not_kept:  # the cluster goes on as its one large piece, whose points leave later
            (piece,) = not_kept
            leaving[parent] += leaving[piece] - piece.size * density

    if root_competes:
        _verify_root_not_kept(leaving[tree.root], kept_inside[tree.root], tree)


def _never_born(labels: Iterable[Hashable], parent: Component) -> Illegal:
    """The fault of the one cluster that comes from this parent, against rule 2."""
    (label,) = labels
    return Illegal(
        f"cluster {label!r} is never born: "
        f"it comes apart from the rest at eps {shown(parent.eps)}, with no sibling"
    )


def _outside_kept_clusters(births: Births, tree: DensityTree) -> list[Component]:
    """The root, and the large components that are in no kept cluster, with parents first."""
    found = [tree.root]
    for parent in found:  # the loop goes on to the components that it adds
        found.extend(_large_pieces_not_kept(parent, births, tree))
    return found


def _large_pieces_not_kept(parent: Component, births: Births, tree: DensityTree) -> list[Component]:
    kept_pieces: set[Component] = set()
    for pieces in births.get(parent, {}).values():
        kept_pieces.update(pieces)
    return [piece for piece in tree.large(parent.pieces) if piece not in kept_pieces]


def _verify_kept(
    label: Hashable, pieces: list[Component], parent: Component, tree: DensityTree
) -> float:
    """Check rule 3 for a kept cluster, and return the most that its stability can be."""
    size = sum(piece.size for piece in pieces)
    future = tree.favoured_future(parent, pieces)
    stability = future.leaving - size * tree.lowest_density(parent)
    if stability < future.inside:
        raise Illegal(
            f"cluster {label!r} is born at eps {shown(parent.eps)} and has stability "
            f"{stability:.6g}, but the best clusters inside it have {future.inside:.6g}"
        )
    return stability


def _verify_not_kept(
    piece: Component, parent: Component, stability: float, kept_inside: float
) -> None:
    """Rule 4. A cluster that has no kept ones inside it must be kept, whatever its stability."""
    if kept_inside == 0 or stability > kept_inside:
        raise Illegal(
            f"the {piece.size} points that split off with point {min(piece.rows())} "
            f"at eps {shown(parent.eps)}, with stability {stability:.6g}, "
            f"are left out for clusters among them with only {kept_inside:.6g}"
        )


def _verify_root_kept(tree: DensityTree, selection: Selection) -> None:
    """Rule 3 for the root, which is born at density 0."""
    if selection.leaf:
        if tree.root in tree.must_split:
            raise Illegal("the one cluster is the root, but that splits, so it is no leaf")
        return
    future = tree.favoured_future(tree.root, tree.root.pieces)
    if future.leaving < future.inside:
        raise Illegal(
            f"the one cluster is the root, which has stability {future.leaving:.6g}, "
            f"but the best clusters inside it have {future.inside:.6g}"
        )


def _verify_root_not_kept(stability: float, kept_inside: float, tree: DensityTree) -> None:
    """Rule 4 for the root. With too few points for any cluster, it need not be kept."""
    if len(tree.nearby) < max(tree.min_size, tree.needed):
        return
    if kept_inside == 0 or stability > kept_inside:
        raise Illegal(
            f"the root, with stability {stability:.6g}, "
            f"is left out for clusters inside it with only {kept_inside:.6g}"
        )


# Whether the kept clusters are the leaves


def _verify_leaves(births: Births, tree: DensityTree) -> None:
    """No kept cluster is forced to split, and every cluster that is not kept has kept ones inside.

    A root that never splits may be left as noise even under single_cluster, as in scikit-learn.
    """
    has_kept_inside: set[Component] = set()
    for parent in reversed(_outside_kept_clusters(births, tree)):
        born = births.get(parent, {})
        for label, pieces in born.items():
            verify_connected(label, pieces, parent, tree)
            if tree.forces_split(pieces):
                raise Illegal(
                    f"cluster {label!r} is born at eps {shown(parent.eps)}, "
                    "but it splits later, so it is no leaf"
                )

        not_kept = _large_pieces_not_kept(parent, births, tree)
        if len(born) + len(not_kept) > 1:  # a split, at which each large piece is a new cluster
            for piece in not_kept:
                if piece not in has_kept_inside:
                    raise Illegal(
                        f"the {piece.size} points that split off with point {min(piece.rows())} "
                        f"at eps {shown(parent.eps)} are a leaf, but they are labelled as noise"
                    )
        elif born:
            raise _never_born(born, parent)
        if born or has_kept_inside.intersection(not_kept):
            has_kept_inside.add(parent)
