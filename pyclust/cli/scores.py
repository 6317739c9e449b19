"""The indices that a command reports."""

from contextlib import suppress
from typing import Any

from .. import NOISE, InputError, adjusted_rand, davies_bouldin, normalized_mutual_info, purity
from ..neighbors.inputs import as_space
from ..validity.trials import sampled_silhouette
from .features import Features

SCORED_ROWS = 2000  # the silhouette is quadratic, so a larger table is sampled


def internal_scores(features: Features, labels: list[int], xp: Any) -> dict[str, float]:
    """Scores from the data alone. Noise is left out."""
    scores = {}
    if len(set(labels) - {NOISE}) > 1:
        with suppress(InputError):  # rows that gaps leave nothing to compare have no silhouette
            space = as_space(features.data, features.metric, xp)
            scores["silhouette"] = sampled_silhouette(space, SCORED_ROWS)(labels)
        if features.metric_name == "euclidean" and max(labels) < SCORED_ROWS:
            with suppress(InputError):  # it takes no square that looks like distances
                data = features.data
                scores["davies_bouldin"] = davies_bouldin(data, labels, noise="drop", xp=xp)
    return scores


def external_scores(labels: list[int], classes: list[Any]) -> dict[str, float]:
    """Scores against the rows whose class is known."""
    pairs = [pair for pair in zip(labels, classes) if pair[1] is not None]
    if not pairs:
        raise InputError("the reference column is empty")
    indices = (adjusted_rand, normalized_mutual_info, purity)
    return {index.__name__: index(*zip(*pairs)) for index in indices}
