"""The methods that hold all the distances, with xp=numpy and their default options."""

import kmedoids
import numpy
from arrays import blobs
from scipy.cluster import hierarchy
from sklearn import datasets, metrics

import pyclust
from harness import in_r, race


def inputs(*shapes):
    """Overlapping blobs of these shapes, then uniform data and a real set."""
    for n, d in shapes:
        yield f"{n:,} × {d}", blobs(n, d, 10, spread=3)[0]
    yield "2,000 × 5 uniform", numpy.random.default_rng(0).random((2_000, 5))
    yield "3,000 × 4, one decimal", blobs(3_000, 4, 10, spread=3)[0].round(1)
    yield "breast cancer, 569 × 30", datasets.load_breast_cancer().data


@race
def xp_agnes():
    for name, points in inputs((5_000, 20), (5_000, 200), (1_000, 2), (300, 8)):
        tied = "decimal" in name and "other ties"
        for linkage in "average", "ward":
            yield (
                f"AGNES, {linkage}, {name}",
                "SciPy",
                lambda: pyclust.agnes(points, linkage, xp=numpy),
                lambda: hierarchy.linkage(points, linkage),
                lambda ours, theirs: numpy.allclose(ours.merges, theirs) or tied,
            )


@race
def xp_pam():
    for name, points in inputs((3_000, 20), (1_000, 2), (300, 8)):
        for k in 10, 50:
            yield (
                f"PAM, {name}, k = {k}",
                "kmedoids.fastpam1",
                lambda: pyclust.kmedoids(points, k, xp=numpy),
                lambda: kmedoids.fastpam1(metrics.pairwise_distances(points), k, init="build"),
                lambda ours, theirs: ours.cost <= theirs.loss * (1 + 1e-9),
            )


@race
def xp_diana():
    for name, points in inputs((2_000, 20), (300, 8)):
        yield (
            f"DIANA, {name}",
            "R cluster",
            lambda: pyclust.diana(points, xp=numpy),
            lambda: in_r("sort(diana(x)$height)", points.tolist()),
            lambda ours, theirs: numpy.allclose([merge.height for merge in ours.merges], theirs),
        )
