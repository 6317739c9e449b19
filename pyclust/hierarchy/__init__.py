"""Hierarchical methods: their entry points, results and accelerations. lessons/ has the methods.

tree                the result, and how to cut it
agnes               merging, and the distance between two clusters
nearest_neighbors   the closest pair, without reading the whole table
single_linkage      the merges from a spanning tree, in linear memory
diana               splitting
running_sums        its steps, without reading the whole table
birch               large data
"""
