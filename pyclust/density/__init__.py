"""Density methods: their entry points, results and accelerations. lessons/ has the methods.

dbscan    DBSCAN, and the k-distances that suggest its radius
buckets   its clusters, with most distances skipped
optics    OPTICS
hdbscan   HDBSCAN
condensed its condensed tree, and the options for selecting from it
attach    its labels for new items

mean_shift   mean shift and DENCLUE
bandwidth    its default bandwidth
ascent       one run of its lesson
windows      its shift, with the far points skipped
"""
