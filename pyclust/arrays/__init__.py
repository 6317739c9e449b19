"""The array hook: the bulk steps of some lessons, on the caller's array library.

With xp=, the same loops run with the same rules, but the steps that touch every point are done
here: on the input's device, in float64, in blocks of bounded size. Nothing here imports an array
library, and everything keeps to the array API standard, version 2023.12.

The fast way to many distances is a matrix product: |x - y|^2 = |x|^2 - 2 x.y + |y|^2. Far from the
origin its terms cancel. So each use of it centres the points first, bounds its own error, and
works out by subtraction whatever the bound leaves in doubt. Read in this order:

standard        what the array standard lacks
space           the Space of checked points on a device
products        blocks of distances, and of neighbours
hamerly         the nearest centres, with Hamerly's bounds
running_means   the means of the clusters
moments         weighted means and covariances

These register their steps for that kind of space, in place of the ones for lists:

kmeans, search, em, dbscan, indices
"""

from . import dbscan, em, indices, kmeans, search
from .space import array_space

__all__ = ["array_space", "dbscan", "em", "indices", "kmeans", "search"]
