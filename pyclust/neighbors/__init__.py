"""The data of one call, and the searches that methods make in it.

space      Space, which every method works on
inputs     making one from the arguments of a call; and pairwise
search     the neighbours within a radius
nearest    the k nearest
graph      the same for every item, with all that tie
cells      an index for them: a grid, in few columns
balls      another: a ball tree, for any metric
kdtree     a third, for the k nearest: a k-d tree, for Euclidean distance and chords
leaf_order a space numbered as it lies in that tree
spanning   the minimum spanning tree
boruvka    the same from a k-d tree, with few distances measured
components which rows some links have connected
copies     sampling weighted rows as if they were written out
rounding   how coarsely each column was rounded
diagonal   moments with no covariances
"""
