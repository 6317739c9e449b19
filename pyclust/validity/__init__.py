"""Validity: the entry points of the indices in lessons/, and what is built on them.

external            indices against reference labels
internal            indices from the data alone
silhouette_blocks   the silhouette, with each pair measured once
choose              choosing k (fits: running any method that takes a k)
describe            saying what sets each cluster apart
"""
