"""The size of a saved model of 100,000 rows, and the CPU time to save and to load it."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import numpy

import pyclust as pc

N = 100_000


def main():
    points = numpy.random.default_rng(0).normal(size=(N, 2)) + numpy.arange(N)[:, None] % 3 * 9
    for model in (
        pc.kmeans(points, 3, xp=numpy),
        pc.dbscan(points, 0.1, 5, xp=numpy),
        pc.hdbscan(points, min_cluster_size=50, min_points=5, xp=numpy),
    ):
        with TemporaryDirectory() as folder:
            start = process_time()
            pc.save(model, path := Path(folder, "model.json"))
            saved = process_time()
            pc.load(path)
            times = f"save {saved - start:.2f} s, load {process_time() - saved:.2f} s"
            print(f"{type(model).__name__}: {path.stat().st_size / 1e6:.1f} MB, {times}")


if __name__ == "__main__":
    main()
