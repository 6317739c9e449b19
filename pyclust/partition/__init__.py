"""Partitioning methods: their entry points, results and accelerations. lessons/ has the methods.

kmeans          the entry point and its result
restarts        the best of several runs of Lloyd's loop
search          the default instead: one start, improved on a sample
momentum        hurrying that run, if it creeps
hamerly         the loop's assignment step, with most distances skipped
running_means   its update step, with most additions skipped
incremental     taking new rows into a result of k-means
bisecting       bisecting k-means
fuzzy           fuzzy c-means (fuzzy_powers: its update step, without logarithms)
kprototypes     k-modes and k-prototypes (mixed_points: their rows as points)
constrained     constrained k-means (coloring: a first assignment that keeps the constraints)
sizes           its assignment step under limits on size, with or without links
kmedoids        k-medoids and CLARA
fastpam         PAM's swaps, k at a time
affinity        affinity propagation
lvq             learning vector quantisation
spectral        spectral clustering (packed_filter: its eigensolver's filter, on long integers)
"""
