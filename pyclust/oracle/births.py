"""Where in HDBSCAN's tree each cluster of an answer was born.

A cluster has the label of every point that it is born with. So we look for the largest components
(components.py) that have only that label. They must all be pieces of one parent, and the cluster
was born as that parent fell apart. This is rule 1 of stability.py.
"""

from collections.abc import Hashable, Sequence

from ..core.labels import NOISE, members
from .components import Component
from .density_tree import DensityTree
from .verdict import Illegal, shown

MIXED = object()  # the label of a component whose points have several labels

# births[parent][label] lists the pieces of a kept cluster that is born as that parent falls apart.
Births = dict[Component, dict[Hashable, list[Component]]]


def verify_sizes(labels: Sequence[Hashable], min_size: int) -> None:
    """Every cluster must have min_cluster_size points."""
    for label, rows in members(labels).items():
        if label != NOISE and len(rows) < min_size:
            raise Illegal(
                f"cluster {label!r}, with point {rows[0]}, has a size of {len(rows)}, "
                f"but min_cluster_size is {min_size}"
            )


def component_labels(labels: Sequence[Hashable], tree: DensityTree) -> dict[Component, Hashable]:
    """For each component, the label that all of its points share, or else MIXED."""
    label_of: dict[Component, Hashable] = {}
    for component in tree.upwards:
        if component.pieces:
            found = {label_of[piece] for piece in component.pieces}
            label_of[component] = found.pop() if len(found) == 1 else MIXED
        else:
            label_of[component] = labels[component.row]
    return label_of


def is_cluster(label: Hashable) -> bool:
    return label is not MIXED and label != NOISE


def find_births(
    labels: Sequence[Hashable], label_of: dict[Component, Hashable], tree: DensityTree
) -> Births:
    """The pieces of each kept cluster. Raise Illegal unless they all have one parent."""
    births: Births = {}
    parent_of: dict[Hashable, Component] = {}
    mixed = [component for component in tree.upwards if label_of[component] is MIXED]
    for parent in sorted(mixed, key=lambda component: component.eps):
        for piece in parent.pieces:
            label = label_of[piece]
            if not is_cluster(label):
                continue
            first_parent = parent_of.setdefault(label, parent)
            if first_parent is not parent:
                i = births[first_parent][label][0].row
                outsider = min(row for row in first_parent.rows() if labels[row] != label)
                raise Illegal(
                    f"cluster {label!r} has points {i} and {piece.row}, but not {outsider}, "
                    f"which joins point {i} sooner, at eps {shown(first_parent.eps)}"
                )
            born_here = births.setdefault(parent, {})
            born_here.setdefault(label, []).append(piece)
    return births


def verify_connected(
    label: Hashable, pieces: list[Component], parent: Component, tree: DensityTree
) -> None:
    """A kept cluster's pieces must be connected without the help of other points."""
    if len(pieces) == 1:
        return
    groups = list(tree.groups(parent, pieces))
    if len(groups) > 1:
        raise Illegal(
            f"cluster {label!r} has points {min(groups[0])} and {min(groups[1])}, "
            "but only points outside it link them"
        )
