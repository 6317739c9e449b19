"""Every public call at two sizes, memory and import time: python benchmarks/growth.py [NAME ...]"""

import contextlib
import io
import subprocess
import sys
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path
from types import SimpleNamespace

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import numpy

import pyclust as pc
from harness import blobs, timed, uniform
from pyclust.cli.main import main
from pyclust.dissimilarity.metrics import NAMED


def inputs(n, folder):
    """n rows, in every form that a call might want."""
    points, labels = blobs(n, 4, 5, seed=7)
    mixed = [
        [None if i % 20 == 0 else p[0], p[1], "abcde"[j], "xyz"[int(p[2]) % 3]]
        for i, (p, j) in enumerate(zip(points, labels))
    ]
    path = Path(folder, "points.csv")
    path.write_text(
        "a,b,c,d,blob\n" + "".join(f"{str(p)[1:-1]},{j}\n" for p, j in zip(points, labels))
    )
    level = {d: [[x * n ** (1 / d) for x in p] for p in uniform(n, d)] for d in (2, 3)}  # density 1
    start = pc.Mixture([0.2] * 5, points[:5], [numpy.eye(4) * 30] * 5)
    return SimpleNamespace(
        n=n, p=points, y=labels, mixed=mixed, path=path, level=level, start=start
    )


def command(words, x):
    with contextlib.redirect_stdout(io.StringIO()):
        assert main([*words.split(), str(x.path), "--reference", "blob"]) == 0


def items_for(metric, x):
    if metric in ("hamming", "edit_distance", "simple_matching"):
        return [str(p[0])[:15].ljust(15) for p in x.p]
    if metric.endswith("binary"):
        return [[value > 0 for value in p] for p in x.p]
    return {"gower": x.mixed, "haversine": [p[:2] for p in x.p]}.get(metric, x.p)


def links(x):
    return [(i, i + 1) for i in range(0, x.n - 1, 10) if x.y[i] != x.y[i + 1]]


METRICS = [name for name in NAMED if name.removesuffix("_distance") not in NAMED.keys() - {name}]
EXTERNAL = (
    "pair_counts jaccard_index fowlkes_mallows rand_index adjusted_rand purity mutual_info "
    "normalized_mutual_info adjusted_mutual_info v_measure"
)
# Calls that should take time in proportion to n. Those that iterate do so for each round.
LINEAR = {
    "kmeans, 5 rounds": lambda x: pc.kmeans(x.p, 8, init=x.p[:8], max_iter=5),
    "kmeans, 20 rounds": lambda x: pc.kmeans(x.p, 8, init=x.p[:8], max_iter=20),
    "kmeans": lambda x: pc.kmeans(x.p, 5),
    "gaussian_mixture, 3 rounds": lambda x: pc.gaussian_mixture(x.p, 5, init=x.start, max_iter=3),
    "clara": lambda x: pc.clara(x.p, 5),
    "kmodes, 1 run": lambda x: pc.kmodes([row[2:] for row in x.mixed], 5, restarts=1),
    "kprototypes, 1 run": lambda x: pc.kprototypes(x.mixed, 5, restarts=1, max_iter=5),
    "constrained_kmeans, 1 run": lambda x: pc.constrained_kmeans(
        x.p, 5, cannot_link=links(x), restarts=1, max_iter=3
    ),
    "lvq, 2 epochs": lambda x: pc.lvq(x.p, x.y, epochs=2),
    "birch": lambda x: pc.birch(x.p, 5),
    "dense_grid": lambda x: pc.dense_grid(x.p, 1, 5),
    "clique": lambda x: pc.clique(x.p, 10, x.n // 50),
    "dbscan, 2 columns": lambda x: pc.dbscan(x.level[2], 1.5, 5),
    "dbscan, 3 columns": lambda x: pc.dbscan(x.level[3], 1.2, 5),
    "hdbscan, 2 columns": lambda x: pc.hdbscan(x.level[2]),
    "hdbscan, 3 columns": lambda x: pc.hdbscan(x.level[3]),
    "k_distances, 2 columns": lambda x: pc.k_distances(x.level[2], 5),
    **{name: lambda x, name=name: getattr(pc, name)(x.y, x.y[::-1]) for name in EXTERNAL.split()},
    "sse": lambda x: pc.sse(x.p, x.y),
    "calinski_harabasz": lambda x: pc.calinski_harabasz(x.p, x.y),
    "davies_bouldin": lambda x: pc.davies_bouldin(x.p, x.y),
    "hopkins": lambda x: pc.hopkins(x.p),
    "describe": lambda x: pc.describe(x.mixed, x.y),
    "standardize": lambda x: pc.standardize(x.p),
    "unit_length": lambda x: pc.unit_length(x.p),
    "one_hot": lambda x: pc.one_hot(x.y),
    "ordinal_scores": lambda x: pc.ordinal_scores(x.y),
    "vdm": lambda x: pc.vdm(x.y, x.y[::-1], 0, 1),
    "read_table": lambda x: pc.read_table(x.path),
    "draw.scatter": lambda x: pc.draw.scatter(x.p, x.y),
    **{
        f"command, {words}": partial(command, words)
        for words in [
            "kmeans -k 5",
            "kmeans -k 5 --xp numpy",
            "gaussian_mixture -k 5 --xp numpy",
            "clara -k 5",
            "birch -k 5",
            "dbscan",
            "dense_grid --cell-size 1 --min-points 5",
            "clique --bins 10 --min-points 200",
        ]
    },
}
# Calls that need every distance.
QUADRATIC = {
    **{f"pairwise, {m}": lambda x, m=m: pc.pairwise(items_for(m, x), metric=m) for m in METRICS},
    **{
        f"kmedoids, {m}": lambda x, m=m: pc.kmedoids(x.p, 5, method=m)
        for m in ("pam", "fasterpam", "random-swap")
    },
    **{
        f"agnes, {m}": lambda x, m=m: pc.agnes(x.p, m)
        for m in ("single", "average", "ward", "centroid", "hausdorff")
    },
    "diana": lambda x: pc.diana(x.p),
    "optics": lambda x: pc.optics(x.p, 5),
    "hdbscan": lambda x: pc.hdbscan(x.p, 10),
    "silhouette": lambda x: pc.silhouette(x.p, x.y),
    "dunn": lambda x: pc.dunn(x.p, x.y),
    "dbcv": lambda x: pc.dbcv(x.p, x.y),
    "cophenetic_correlation, with agnes": lambda x: pc.cophenetic_correlation(pc.agnes(x.p), x.p),
    "choose_k, 2 to 8": lambda x: pc.choose_k(x.p, range(2, 9)),
    **{
        f"command, {words}": partial(command, words)
        for words in [
            "kmeans",
            "kmedoids -k 5",
            "kprototypes -k 5",
            "kmodes -k 5 --columns a",
            "constrained_kmeans -k 5",
            "lvq",
            "gaussian_mixture -k 5",
            "agnes -k 5",
            "diana -k 5",
            "optics",
            "hdbscan",
        ]
    },
}
LINEAR_MEMORY = ["silhouette", "dunn", "dbscan, 2 columns", "agnes, single", "optics", "hdbscan"]


def peak_megabytes(call, *arguments):
    tracemalloc.start()
    call(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def time_all(calls, n):
    print(f"\n| Call | {n:,} rows (s) | {10 * n:,} rows (s) | Growth |\n|---|---|---|---|")
    for name, call in calls.items():
        if sys.argv[1:] and name.split(",")[0] not in sys.argv[1:]:
            continue
        seconds = []
        for size in n, 10 * n:  # one size at a time, so that the other does not slow the collector
            with tempfile.TemporaryDirectory() as folder:
                seconds.append(timed(partial(call, inputs(size, folder)), budget=1.0)[0])
        print(f"| {name} | {seconds[0]:.2g} | {seconds[1]:.2g} | {seconds[1] / seconds[0]:.0f}× |")


def memory_and_import():
    print("\n| Call | Peak MB, 300 rows | 3,000 rows |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        sizes = [inputs(n, folder) for n in (300, 3_000)]
    for name in LINEAR_MEMORY:
        peaks = (peak_megabytes((LINEAR | QUADRATIC)[name], x) for x in sizes)
        print("| {} | {:.2g} | {:.2g} |".format(name, *peaks))
    print(
        f"\nA DistanceMatrix of 5,000: {peak_megabytes(pc.pairwise, blobs(5_000, 4, 5)[0]):.0f} MB"
    )
    array = numpy.random.default_rng(0).normal(size=(2_000_000, 16))
    for name, call in {
        "k-means on 2,000,000": lambda: pc.kmeans(array, 32, restarts=2, max_iter=5, xp=numpy),
        "silhouette on 100,000": lambda: pc.silhouette(
            array[:100_000], [*range(8)] * 12_500, xp=numpy
        ),
    }.items():
        print(f"With xp=numpy, {name} × 16: {peak_megabytes(call):.0f} MB")
    for line in "import pyclust", "from pyclust import kmeans", "from pyclust import *":
        script = f"import time; t = time.perf_counter(); {line}; print(time.perf_counter() - t)"
        run = partial(
            subprocess.check_output, [sys.executable, "-E", "-c", script], cwd=sys.path[0]
        )
        print(f"{line}: {1000 * min(float(run()) for _ in range(5)):.0f} ms")


if __name__ == "__main__":
    time_all(LINEAR, 10_000)
    time_all(QUADRATIC, 200)
    if not sys.argv[1:]:
        memory_and_import()
