"""Which points may have the label of HDBSCAN's root, when that is kept as the single cluster.

Any other cluster gives its label to all the points that it is born with. But the root is born with
every point, however far off, and so libraries differ. Some label every point. scikit-learn labels
only those that are still in the root where it ends, or at an eps that the caller sets. We accept
the points that are in the root at any one moment, from its birth to its end.

Here the root loses 20 and then 9, and ends at eps 1:

>>> from .stability import check_hdbscan
>>> points = [[0], [1], [2], [9], [20]]
>>> answers = [[0, 0, 0, 0, 0], [0, 0, 0, -1, -1], [0, 0, 0, -1, 0]]
>>> [check_hdbscan(points, labels, 3, 1, variants="single_cluster").ok for labels in answers]
[True, True, False]
"""

from collections.abc import Hashable, Sequence

from ..core.labels import NOISE
from .births import component_labels, find_births, verify_connected, verify_sizes
from .density_tree import DensityTree
from .verdict import Illegal


def verify_root_points(labels: Sequence[Hashable], tree: DensityTree) -> None:
    """Raise Illegal unless the root holds, at some moment, just the points that are not noise."""
    if NOISE not in labels:
        return  # the root is born with these points, even if they are fewer than min_cluster_size

    verify_sizes(labels, tree.min_size)
    label_of = component_labels(labels, tree)
    for parent, born in find_births(labels, label_of, tree).items():
        for label, pieces in born.items():
            verify_connected(label, pieces, parent, tree)

    # Until it ends, the root loses only small pieces.
    for component in reversed(tree.large(tree.upwards)):
        if label_of[component] == NOISE:
            raise Illegal(
                f"the one cluster is the root, but it lacks the {component.size} points around "
                f"point {min(component.rows())}, which are in the root until it ends"
            )
