"""Partitioning methods: their entry points, results and accelerations. lessons/ has the methods.

kmeans          the entry point and its result
restarts        the best of several runs of Lloyd's loop
search          the default instead: one start, improved on a sample
momentum        hurrying that run, if it creeps
hamerly         the loop's assignment step, with most distances skipped
running_means   its update step, with most additions skipped
kprototypes     k-modes and k-prototypes (mixed_points: their rows as points)
constrained     constrained k-means (coloring: a first assignment that keeps the constraints)
sizes           its assignment step under limits on size, with or without links
kmedoids        k-medoids and CLARA
fastpam         PAM's swaps, k at a time
lvq             learning vector quantisation
"""
