"""Each method's mechanism as scenes. A function takes all the steps and a Stage, and yields them.

A step is known by the name of its class, so that drawing one method does not load the others.

kmeans     k-means
dbscan     DBSCAN
optics     OPTICS
hdbscan    HDBSCAN, whose condensed tree is drawn by condensed.py
spectral   spectral clustering
dense_grid dense cells
clique     CLIQUE
agnes      AGNES, and diana DIANA, with the tree from dendrogram
kmedoids   k-medoids, and clara CLARA
affinity   affinity propagation
birch      BIRCH
"""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import Any

from ..shapes import Scene
from ..stage import Stage, steadied

# For each class of step, the module here whose function `scenes` draws it.
MODULES = {
    "KMeansStep": "kmeans",
    "DBSCANStep": "dbscan",
    "OPTICSStep": "optics",
    "HDBSCANStep": "hdbscan",
    "SpectralStep": "spectral",
    "DenseGridStep": "dense_grid",
    "CliqueStep": "clique",
    "TreeStep": "agnes",
    "DianaStep": "diana",
    "KMedoidsStep": "kmedoids",
    "ClaraStep": "clara",
    "AffinityPropagationStep": "affinity",
    "BirchStep": "birch",
}


def scenes_of(steps: list[Any], stage: Stage) -> Iterable[Scene]:
    draw: Callable[[list[Any], Stage], Iterable[Scene]] = _labels_alone
    if name := MODULES.get(type(steps[0]).__name__):
        draw = import_module(f".{name}", __name__).scenes
    return draw(steps, stage)


def _labels_alone(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    """For any other step that has labels."""
    shown = stage.sampled(steps)
    for (i, _), labels in zip(shown, steadied(step.labels for _, step in shown)):
        yield Scene(f"round {i + 1}", "The clusters after this round.", stage.clusters(labels))
