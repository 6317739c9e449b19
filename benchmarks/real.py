"""Every method's default call on real tables, beside its peer: python benchmarks/real.py --help

A speed-up is the peer's time over ours. The answers are compared too, by the method's own cost
where it has one, so a positive excess means that ours is worse.
"""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import kmedoids
import numpy
import skfuzzy
from scipy import sparse
from scipy.cluster import hierarchy
from sklearn import cluster, metrics, mixture, neighbors

import pyclust as pc
from harness import in_r, timed
from real_sets import PRACTICE, UNSEEN, from_file

MIN_POINTS = 5


class Race(NamedTuple):
    ours: Callable
    theirs: Callable
    compare: Callable  # takes both answers, and says in a few words how they differ


def excess(name, ours, theirs):
    return f"{name} {(ours - theirs) / abs(theirs):+.2%}"


def agreement(ours, theirs):
    return f"adjusted Rand {pc.adjusted_rand(ours.labels, theirs.labels_):.2f}"


def lower_sse(ours, theirs):
    return excess("SSE", ours.sse, theirs.inertia_)


def agnes(linkage):
    def compare(ours, theirs):
        return excess("heights", sum(merge.height for merge in ours.merges), theirs[:, 2].sum())

    return lambda x, k, xp: Race(
        lambda: pc.agnes(x, linkage, xp=xp), lambda: hierarchy.linkage(x, linkage), compare
    )


def spectral(x, k, xp):
    """Each cuts a graph of its own, so both answers are scored on both graphs."""
    peer = cluster.SpectralClustering(k, affinity="nearest_neighbors", random_state=0)

    def normalised_cut(labels, graph):
        members = numpy.eye(k)[labels]
        links = members.T @ (graph @ members)
        return (1 - links.diagonal() / links.sum(axis=1)).sum()

    def compare(ours, theirs):
        rows, others, weights = zip(*next(pc.spectral_steps(x, k, xp=xp)).links)
        upper = sparse.csr_array((weights, (rows, others)), shape=(len(x), len(x)))
        phrases = []
        for owner, graph in ("our", upper + upper.T), ("their", theirs.affinity_matrix_):
            our_cut = normalised_cut(ours.labels, graph)
            their_cut = normalised_cut(theirs.labels_, graph)
            phrases.append(f"{our_cut:.3f} to {their_cut:.3f} on {owner} graph")
        return f"normalised cut {', '.join(phrases)}"

    return Race(lambda: pc.spectral(x, k, xp=xp), lambda: peer.fit(x), compare)


def bisecting_kmeans(x, k, xp):
    peer = cluster.BisectingKMeans(k, n_init=3, random_state=0)
    return Race(lambda: pc.bisecting_kmeans(x, k, xp=xp), lambda: peer.fit(x), lower_sse)


def affinity_propagation(x, k, xp):
    """On a quarter of the rows. The cost is the squared distances, less the preferences."""
    x = x[::4]
    peer = cluster.AffinityPropagation(damping=0.9, random_state=0)

    def compare(ours, theirs):
        squares = -theirs.affinity_matrix_
        costs = []
        for exemplars in ours.exemplars, theirs.cluster_centers_indices_:
            to_nearest = squares[:, exemplars].min(axis=1).sum()
            costs.append(to_nearest + len(exemplars) * numpy.median(squares))
        return excess("cost", *costs)

    return Race(lambda: pc.affinity_propagation(x, xp=xp), lambda: peer.fit(x), compare)


def dbscan(x, k, xp):
    """The radius makes about nine rows in ten core. It lies between two distances."""
    distances = neighbors.NearestNeighbors(n_neighbors=MIN_POINTS).fit(x).kneighbors(x)[0]
    eps = 1.0001 * float(numpy.quantile(distances[:, -1], 0.9))
    peer = cluster.DBSCAN(eps, min_samples=MIN_POINTS)
    return Race(lambda: pc.dbscan(x, eps, MIN_POINTS, xp=xp), lambda: peer.fit(x), agreement)


def hdbscan(x, k, xp):
    return Race(lambda: pc.hdbscan(x, xp=xp), lambda: cluster.HDBSCAN(copy=True).fit(x), agreement)


def optics(x, k, xp):
    def compare(ours, theirs):
        return excess("core distances", sum(ours.core_distances), theirs.core_distances_.sum())

    peer = cluster.OPTICS(min_samples=MIN_POINTS)
    return Race(lambda: pc.optics(x, MIN_POINTS, xp=xp), lambda: peer.fit(x), compare)


def gaussian_mixture(x, k, xp):
    """The peer lets a variance shrink onto one value of a rounded column, and we do not.

    So its likelihood can be far higher for the same clusters. To compare the two searches, we
    also continue its answer under our own floor for the variances.
    """

    def compare(ours, theirs):
        start = pc.Mixture(theirs.weights_, theirs.means_, theirs.covariances_)
        continued = pc.gaussian_mixture(x, k, init=start, xp=xp)
        gain = ours.log_likelihood / len(x) - theirs.score(x)
        fair_gain = (ours.log_likelihood - continued.log_likelihood) / len(x)
        return f"log-likelihood {gain:+.3f} a row, and {fair_gain:+.3f} under one floor"

    peer = mixture.GaussianMixture(k, n_init=6, random_state=0)
    return Race(lambda: pc.gaussian_mixture(x, k, xp=xp), lambda: peer.fit(x), compare)


def kmeans(x, k, xp):
    peer = cluster.KMeans(k, n_init=10, random_state=0)
    return Race(lambda: pc.kmeans(x, k, xp=xp), lambda: peer.fit(x), lower_sse)


def pam(x, k, xp):
    return Race(
        lambda: pc.kmedoids(x, k, xp=xp),
        lambda: kmedoids.fastpam1(metrics.pairwise_distances(x), k, init="build"),
        lambda ours, theirs: excess("cost", ours.cost, theirs.loss),
    )


def silhouette(x, k, xp):
    labels = cluster.KMeans(k, random_state=0).fit_predict(x)
    return Race(
        lambda: pc.silhouette(x, labels, xp=xp),
        lambda: metrics.silhouette_score(x, labels),
        lambda ours, theirs: f"differ by {abs(ours - theirs):.0e}",
    )


def mean_shift(x, k, xp):
    """Each finds its own bandwidth. The peer's bins help it only in few columns."""
    peer = cluster.MeanShift(bin_seeding=x.shape[1] < 4)

    def compare(ours, theirs):
        return f"{max(ours.labels) + 1} modes to {len(theirs.cluster_centers_)}"

    return Race(lambda: pc.mean_shift(x, xp=xp), lambda: peer.fit(x), compare)


def fuzzy_cmeans(x, k, xp):
    """scikit-fuzzy has no defaults. It gets the m that we choose, and its examples' tolerance."""
    m = pc.fuzzy_cmeans(x, k, xp=xp).m
    return Race(
        lambda: pc.fuzzy_cmeans(x, k, xp=xp),
        lambda: skfuzzy.cmeans(x.T, k, m, 0.005, 1000, seed=0),
        lambda ours, theirs: excess("J", ours.objective, theirs[4][-1]),
    )


def diana(x, k, xp):
    """On a quarter of the rows."""
    x = x[::4]
    return Race(
        lambda: pc.diana(x, xp=xp),
        lambda: in_r("diana(x)$height", x.tolist()),
        lambda ours, theirs: excess("heights", sum(m.height for m in ours.merges), sum(theirs)),
    )


def clara(x, k, xp):
    def compare(ours, medoids):
        rows = [int(row) - 1 for row in medoids]
        return excess("cost", ours.cost, metrics.pairwise_distances(x, x[rows]).min(axis=1).sum())

    return Race(
        lambda: pc.clara(x, k, xp=xp), lambda: in_r(f"clara(x, {k})$i.med", x.tolist()), compare
    )


def birch(x, k, xp):
    """It has no code for arrays."""
    return Race(
        lambda: pc.birch(x, k),
        lambda: cluster.Birch(n_clusters=k).fit(x),
        lambda ours, theirs: excess("SSE", pc.sse(x, ours.labels), pc.sse(x, theirs.labels_)),
    )


# The mean is taken over these calls.
MAIN = {
    "agnes_ward": agnes("ward"),
    "agnes_average": agnes("average"),
    "spectral": spectral,
    "bisecting_kmeans": bisecting_kmeans,
    "affinity_propagation": affinity_propagation,
    "dbscan": dbscan,
    "hdbscan": hdbscan,
    "optics": optics,
    "gaussian_mixture": gaussian_mixture,
    "kmeans": kmeans,
    "kmedoids": pam,
    "silhouette": silhouette,
    "mean_shift": mean_shift,
}
FURTHER = {"fuzzy_cmeans": fuzzy_cmeans, "diana": diana, "clara": clara, "birch": birch}
CALLS = MAIN | FURTHER


def speed_ups_on(name, table, calls, xp):
    """Run the races on one table, and print a line for each."""
    print(f"\n{name}: {len(table.points):,} × {table.points.shape[1]}, k = {table.k}")
    speed_ups = {}
    for call in calls:
        race = CALLS[call](table.points, table.k, xp)
        our_time, ours = timed(race.ours, budget=1.0)
        their_time, theirs = timed(race.theirs, budget=1.0)
        speed_ups[call] = their_time / our_time
        times = f"{our_time:8.3f} s {their_time:8.3f} s {speed_ups[call]:7.2f}×"
        print(f"  {call:21}{times}  {race.compare(ours, theirs)}", flush=True)
    return speed_ups


def print_summary(by_set, calls):
    print(f"\n| Call | {' | '.join(by_set)} |\n|---|{'---|' * len(by_set)}")
    for call in calls:
        cells = [f"{float(f'{speed_ups[call]:.2g}'):g}" for speed_ups in by_set.values()]
        print(f"| {call} | {' | '.join(cells)} |")
    main = [call for call in calls if call in MAIN]
    if main:
        means = [geometric_mean(speed_ups[call] for call in main) for speed_ups in by_set.values()]
        print(f"| geometric mean of {len(main)} | {' | '.join(f'{x:.2f}' for x in means)} |")


def main():
    sets = PRACTICE | UNSEEN
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", nargs="*", choices=sets, default=sets)
    parser.add_argument("--files", nargs="+", default=[], help="tables of your own, with k = 5")
    parser.add_argument("--calls", nargs="+", choices=CALLS, default=CALLS)
    parser.add_argument("--lists", action="store_true", help="leave out xp=numpy")
    args = parser.parse_args()
    xp = None if args.lists else numpy

    by_set = {}
    for name in args.sets:
        by_set[name] = speed_ups_on(name, sets[name](), args.calls, xp)
    for path in args.files:
        by_set[Path(path).stem] = speed_ups_on(path, from_file(path), args.calls, xp)
    print_summary(by_set, args.calls)


if __name__ == "__main__":
    main()
