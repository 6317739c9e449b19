"""Validity: the entry points of the indices in lessons/, and what is built on them.

external            indices against reference labels
internal            indices from the data alone
silhouette_blocks   the silhouette, with each pair measured once
reference           what the data would look like with no clusters
choose              choosing k
automatic           ... with no range given
trials              ... by scoring each
fits                ... for any method that takes one
describe            saying what sets each cluster apart
"""
