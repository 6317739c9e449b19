"""Partitioning methods: their entry points, results and fast paths. lessons/ teaches the methods.

A method with fast paths is a folder, whose __init__.py is its entry point and lists its files.

kmeans/          k-means, and Lloyd's loop for all the methods that use it
bisecting/       bisecting k-means
fuzzy/           fuzzy c-means
constrained/     k-means with links between rows, and with limits on the clusters' sizes
kmedoids/        k-medoids and CLARA
affinity/        affinity propagation
spectral/        spectral clustering
kprototypes/     k-modes and k-prototypes
lvq              learning vector quantisation
nearest_center   what the results share that label a new point by its nearest centre
"""
