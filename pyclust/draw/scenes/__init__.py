"""Each method's mechanism as scenes. A function takes all the steps and a Stage, and yields them.

A step is known by the name of its class, so that drawing one method does not load the others.
MODULES below lists them. Three files are shared: charts (a curve or bars beside the points),
dendrogram (the growing tree) and condensed (HDBSCAN's condensed tree).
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
    "BisectingStep": "bisecting",
    "ConstrainedStep": "constrained",
    "KPrototypesStep": "kprototypes",
    "MixtureStep": "mixture",
    "FuzzyStep": "fuzzy",
    "LVQStep": "lvq",
    "MeanShiftStep": "mean_shift",
}


def scenes_of(steps: list[Any], stage: Stage) -> Iterable[Scene]:
    draw: Callable[[list[Any], Stage], Iterable[Scene]] = labels_alone
    if name := MODULES.get(type(steps[0]).__name__):
        draw = import_module(f".{name}", __name__).scenes
    return draw(steps, stage)


def labels_alone(steps: list[Any], stage: Stage) -> Iterator[Scene]:
    """For any other step that has labels."""
    shown = stage.sampled(steps)
    for (i, _), labels in zip(shown, steadied(step.labels for _, step in shown)):
        yield Scene(f"round {i + 1}", "The clusters after this round.", stage.clusters(labels))
