"""Choosing k with no range given: from 1, for "no clusters", up to about the square root of n.

Every k up to 10 is tried. Trying all the larger ones would be slow, so a tree of a sample suggests
one, and if that looks good we run the method there and climb to the nearest best k.
The elbow tries every k, but no more than 30.

The silhouette cannot score one cluster, and finds some best k even in pure noise. So the method
also runs on a few sets of even points (reference.py). The answer is 1 unless the data's silhouette
is clearly higher than theirs, or its clusters have gaps between them, so that far fewer near
neighbours lie in different clusters. That needs coordinates, and enough rows to tell.
"""

from collections import Counter
from contextlib import suppress
from math import isqrt
from statistics import mean, stdev
from typing import Any

from ..core.errors import InputError
from ..core.options import as_integer
from ..dissimilarity.metrics import EUCLIDEAN
from ..hierarchy.agnes import agnes
from ..neighbors.inputs import as_space
from ..neighbors.rounding import steps_of
from ..neighbors.space import Space
from .reference import Box, private_draws, rounded
from .trials import FROM_ONE, Trials, sample_rows, sampled_silhouette

USUAL = 10  # every k up to this is tried
SAMPLE = 1000  # rows for the tree
FEWEST = 20  # rows, to tell whether there are clusters at all
REASONABLE, STRONG = 0.5, 0.7  # Kaufman and Rousseeuw's silhouettes for such a structure


def search(trials: Trials) -> int:
    """The best k. The ones that were tried are in `trials`."""
    space = trials.space
    distinct, least = space.count_distinct(len(space)), 1 if trials.by in FROM_ONE else 2
    if distinct < 2:
        raise InputError("all the rows are the same, so there is nothing to cluster")
    # A Gaussian needs more points than columns, or its likelihood says nothing.
    room = distinct // (2 * space.header.width + 2) if trials.by == "bic" else distinct - 1
    most = max(least, min(max(USUAL, isqrt(len(space)) + 1), max(room, min(2, distinct - 1))))
    if trials.by == "elbow":  # it needs the whole curve, and a little more
        trials.run(range(1, min(most + 2, 3 * USUAL, distinct) + 1))
        return trials.best()
    if trials.fits.sizes != (None, None):
        trials.run(_allowed(len(space), least, most, *trials.fits.sizes))
        return trials.best()
    trials.run(range(least, min(USUAL, most) + 1))
    if most > USUAL:
        with suppress(InputError):  # rows that missing values leave nothing to compare
            trials.run(_suggested(trials, most))
    larger = set(range(USUAL + 1, most + 1))
    while untried := larger & {trials.best() - 1, trials.best() + 1} - trials.scores.keys():
        trials.run(untried)
    if trials.by != "silhouette" or not _is_like_noise(trials, trials.best()):
        return trials.best()
    highest = max(trials.scores, key=trials.scores.__getitem__)  # a cut that only peels outliers
    return highest if highest != trials.best() and trials.scores[highest] > STRONG else 1


def _allowed(n: int, least: int, most: int, min_size: Any, max_size: Any) -> range:
    """The first few k that limits on the sizes allow. If there is none, the method will say why."""
    if max_size is not None:
        least = max(least, -(-n // as_integer(max_size, "max_size")))
    if min_size is not None:
        most = min(most, n // as_integer(min_size, "min_size"))
    return range(least, max(least, most) + 1)[:USUAL]


def _suggested(trials: Trials, most: int) -> list[int]:
    """The best large k for a tree of a sample, if it comes near the best so far."""
    rows = sample_rows(trials.space, SAMPLE)
    matrix = trials.space.subset(rows).matrix()
    tree = agnes(matrix, "ward" if trials.space.measure is EUCLIDEAN else "average")
    score = sampled_silhouette(as_space(matrix, "precomputed"), SAMPLE)
    ks = sorted({min(most, len(rows), round(11 * 1.15**i)) for i in range(40)})
    scores = {k: score(tree.cut(k=k)) for k in ks if k < len(rows) / 5 or k == ks[0]}
    best, labels = max(scores, key=scores.__getitem__), trials.results[trials.best()].labels
    if scores[best] <= score([labels[row] for row in rows]) - 0.03:
        return []
    if trials.by == "bic":  # which also falls when many Gaussians merely tile one curved cluster
        labels = trials.fit(best).labels
        return [best] if score([labels[row] for row in rows]) > REASONABLE else []
    return [best]


def _is_like_noise(trials: Trials, k: int) -> bool:
    labels, own, fits, space = trials.results[k].labels, trials.scores[k], trials.fits, trials.space
    if len(labels) < FEWEST or not fits.suits_any_points or not _has_coordinates(space):
        return False
    sizes = Counter(labels)  # a few outliers would stretch the box, so they are left out
    rows = [i for i in sample_rows(space, 300 + 20 * k) if sizes[labels[i]] > len(labels) / k / 10]
    part, labels = space.subset(rows), [labels[row] for row in rows]
    box, steps, draws = Box.around(part.items), steps_of(part), private_draws(fits.seed)
    k, silhouettes, crossings = max(2, len(set(labels))), [], []
    try:
        for _ in range(5):
            points = rounded(box.uniform(len(rows), draws), steps, part.items[0])
            (even := Trials(points, fits, "silhouette", SAMPLE)).run([k])
            silhouettes.append(even.scores[k])
            crossings.append(_crossings(even.space, even.results[k].labels))
    except InputError:  # such as too few distinct points
        return False
    is_tighter = own > mean(silhouettes) + 2 * stdev(silhouettes) + 0.015
    if is_tighter or (len(set(labels)) > 1 and _crossings(part, labels) < min(crossings) / 5):
        return False
    # A narrow gap shows only among more rows, and Ward's tree follows one better than a plane does.
    more = space.subset(sample_rows(space, SAMPLE))
    has_copies = len(set(more.originals())) < len(more)  # they would be each other's neighbours
    if len(more) < 2 * len(rows) or has_copies or space.measure is not EUCLIDEAN:
        return True
    return _crossings(more, agnes(more.matrix(), "ward").cut(k=k)) >= min(crossings) / 5


def _crossings(space: Space, labels: list[int]) -> int:
    """How often one of a row's three nearest neighbours is in another cluster."""
    return sum(labels[i] != labels[j] for i, found in space.k_nearest(4) for _, j in found)


def _has_coordinates(space: Space) -> bool:
    return space.measure.prepare is EUCLIDEAN.prepare and not space.source
