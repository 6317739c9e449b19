"""Validity: how good a clustering is, how many clusters there are, and what each one is like.

external.py       the indices that compare labels with reference labels
chance.py         the mutual information that is due to chance, found quickly
internal/         the indices that use the data alone
reference.py      what the data would look like with no clusters
choose.py         choose_k
fits.py           running any method that takes a k
trials.py         running it at several values of k, and scoring each result
sampling.py       scoring labels on a fixed sample of the rows
automatic.py      which values of k to try when the caller gives none
on_sample.py      the same search on a sample, for k-modes and k-prototypes
columns.py        the data as plain columns, from which new rows can be made
far_rows.py       the few rows that would spoil a baseline
evidence.py       whether the best k is any better than one cloud
eigengap.py       choosing k for spectral clustering, from its eigenvalues
radius.py         choosing DBSCAN's radius
running.py        running any method of the catalogue, as far as its labels
resampling.py     the stability of each cluster
progress.py       saying which step long work is on
describe.py       saying what sets each cluster apart
"""
