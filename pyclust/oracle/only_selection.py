"""HDBSCAN's labels, where only one answer is legal.

We go down from the root. At each split, we ask of each new cluster whether it is kept. We give up
if the answer depends on the order in which equal edges are cut, or on a tie of stabilities.
"""

from ..core.labels import NOISE, renumber
from .components import Component
from .density_tree import DensityTree
from .stability import AS_IN_PAPER, Selection


def only_labels(tree: DensityTree, selection: Selection = AS_IN_PAPER) -> list[int] | None:
    """The labels, or None if there may be several legal answers."""
    if selection.single_cluster and _may_keep_root(tree, selection):
        return None  # libraries differ over which points get its label

    labels = [NOISE] * len(tree.nearby)
    not_kept = [tree.root]
    while not_kept:
        parent = not_kept.pop()
        large = tree.large(parent.pieces)
        is_split = len(large) > 1
        has_small_piece = len(large) < len(parent.pieces)
        # At a split, a small piece may take the label of a large one, or become noise.
        if tree.can_form_cluster(parent) or (is_split and has_small_piece):
            return None

        for piece in large:
            if not is_split or not _may_keep(piece, parent, tree, selection):
                not_kept.append(piece)
            elif _must_keep(piece, parent, tree, selection):
                for row in piece.rows():
                    labels[row] = piece.row
            else:
                return None  # the piece may be kept or not
    return renumber(labels)


def _may_keep_root(tree: DensityTree, selection: Selection) -> bool:
    if selection.leaf:
        return tree.root not in tree.must_split
    future = tree.favoured_future(tree.root, tree.root.pieces)
    return future.leaving >= future.inside


def _may_keep(piece: Component, parent: Component, tree: DensityTree, selection: Selection) -> bool:
    """Is the cluster that is born as this piece kept in some legal answer?"""
    if selection.leaf:
        return piece not in tree.must_split
    return tree.most_stability(piece, parent) >= tree.favoured[piece].inside


def _must_keep(
    piece: Component, parent: Component, tree: DensityTree, selection: Selection
) -> bool:
    """Is a cluster that may be kept also certain to be kept?"""
    if piece.size < 2 * tree.min_size:
        return True  # it is too small to split
    if selection.leaf:
        enough_for_two = [part for part in piece.descendants() if part.size >= 2 * tree.min_size]
        return not any(tree.can_form_cluster(part) for part in enough_for_two)
    return tree.least_stability(piece, parent) > tree.most[piece].inside
