"""What every method shares when the caller passes an array library as xp=.

With xp=, the same loops run with the same rules, but the steps that touch every point are done on
arrays: on the input's device, in float64, and in blocks of a bounded size. A method keeps its own
array steps in its own folder, and they are built from the parts here. No file imports an array
library, and all keep to the array API standard, version 2023.12.

The fast way to find many distances is a matrix product, since |x - y|^2 = |x|^2 - 2 x.y + |y|^2.
Far from the origin, those three terms are large and nearly cancel. So each use of the product
centres the points first, and works out a bound on its own error. Whatever that bound leaves in
doubt is measured again by subtraction.

Each file imports only files above it in this list, so they can be read in this order:

namespaces      the check that a library keeps to the standard, and which library does the work
standard        what the array standard lacks
formulas        the two kinds of formula, and those that use the matrix product
block_formulas  the other formulas, which take the columns one at a time
points          points on a device, and the small operations that every step uses
ranking         the rows in sorted order
products        blocks of distances, and blocks of neighbours
nearest         the k nearest neighbours of each point
centers         the nearest centre to each point
moments         weighted means and covariances
matrix          a DistanceMatrix that stays an array
ties            the same matrix, for a tree that depends on how ties are rounded
stored          the rows that a result keeps for `predict`
space           the Space that answers a method's questions with all of the above
directions      that Space under the cosine
mapped          that Space under the other built-in metrics
inputs          from the caller's data to one of these spaces
precomputed     from the caller's distances to a matrix
"""

from .inputs import array_space, space_for
from .namespaces import working_namespace
from .precomputed import array_matrix

__all__ = ["array_matrix", "array_space", "space_for", "working_namespace"]
