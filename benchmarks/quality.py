"""How good are the defaults? python benchmarks/quality.py FOLDER [COMMAND ...]

FOLDER holds, at any depth, NAME.data (a point a line) and NAME.labels0 (a label a line), as in
Gagolewski's clustering benchmarks. Each command runs with no options, and so does scikit-learn's
estimator. A cell is the adjusted Rand index, with our k in brackets. "+far" adds one row, 100 times
the data's width away, which is not scored. "+k" gives both the true k, and adds a row of
scikit-learn's own scores.
"""

import contextlib
import io
import json
import sys
import tempfile
import warnings
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import numpy
from sklearn import cluster, metrics, mixture

from pyclust.cli.main import main

PEERS = {
    "kmeans": cluster.KMeans(random_state=0),
    "bisecting_kmeans": cluster.BisectingKMeans(random_state=0),
    "fuzzy_cmeans": None,
    "mean_shift": cluster.MeanShift(),
    "affinity_propagation": cluster.AffinityPropagation(random_state=0),
    "kmedoids": None,
    "clara": None,
    "kprototypes": None,
    "gaussian_mixture": mixture.GaussianMixture(random_state=0),
    "agnes": cluster.AgglomerativeClustering(),
    "diana": None,
    "birch": cluster.Birch(),
    "dbscan": cluster.DBSCAN(),
    "dbscan+far": cluster.DBSCAN(),
    "optics": cluster.OPTICS(),
    "hdbscan": cluster.HDBSCAN(),
    "hdbscan+far": cluster.HDBSCAN(),
    "spectral": cluster.SpectralClustering(affinity="nearest_neighbors", random_state=0),
    "spectral+k": cluster.SpectralClustering(affinity="nearest_neighbors", random_state=0),
}


def ours(command, points, options):
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()) as out:
        numpy.savetxt(path := Path(folder, "points.csv"), points, "%.17g", delimiter=",")
        assert main([command, str(path), "--json", *options]) == 0
    return json.loads(out.getvalue())


def rows(name, sets):
    cells, scores, peer = [], [], PEERS[name]
    for points, truth in sets.values():
        if name.endswith("+far"):
            points = numpy.vstack([points, points.max(axis=0) + 100 * numpy.ptp(points, axis=0)])
        options = []
        if name.endswith("+k"):
            peer.n_clusters = len(set(truth))
            options = ["-k", str(peer.n_clusters)]
        report = ours(name.partition("+")[0], points, options)
        found = [report["labels"], *([peer.fit_predict(points)] if peer else [])]
        scores.append([metrics.adjusted_rand_score(truth, own[: len(truth)]) for own in found])
        cells.append(f"{scores[-1][0]:.2f} ({report['k']})")
    means = [f"{mean:.3f}" for mean in numpy.mean(scores, axis=0)]
    yield [name, *[*means, ""][:2], *cells]
    if name.endswith("+k"):
        yield [f"{name}, scikit-learn", "", means[1], *(f"{theirs:.2f}" for _, theirs in scores)]


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    files = sorted(Path(sys.argv[1]).rglob("*.data")) if sys.argv[1:] else []
    sets = {f.stem: (numpy.loadtxt(f), numpy.loadtxt(f.with_suffix(".labels0"))) for f in files}
    if not sets or set(sys.argv[2:]) - set(PEERS):
        sys.exit(f"{__doc__}\nCommands: {' '.join(PEERS)}")
    print("|", " | ".join(["Command", "Mean", "scikit-learn", *sets]), "|")
    print("|---" * (len(sets) + 3) + "|")
    for name in sys.argv[2:] or PEERS:
        for row in rows(name, sets):
            print("|", " | ".join(row), "|", flush=True)
