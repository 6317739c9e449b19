"""Choosing k. The criteria are in lessons/choosing_k.py.

>>> choose_k([[x % 5 + 100 * (x % 3)] for x in range(15)], range(2, 6)).k
3

Cost: one run for each k; eleven for the gap. A tree is built once and cut many times.
Conventions: of equal scores, the smallest k wins. Noise rows are left out, but the gap counts
them as a cluster. Past `sample` rows, the silhouette is that of a random sample.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import inf, log
from typing import Any, NamedTuple

from .. import limits
from ..core.checks import Point, as_list, columns_of
from ..core.draws import Draws
from ..core.errors import InputError
from ..core.labels import NOISE
from ..core.options import as_choice, as_integer
from ..dissimilarity.metrics import EUCLIDEAN
from ..lessons import choosing_k
from ..lessons.centroid_indices import clusters_of, root_sse
from ..lessons.hopkins import Points, uniform_in_box
from ..lessons.silhouette import silhouette
from ..neighbors.space import Space, as_space, point_space
from .fits import Fits
from .internal import calinski_harabasz, scored, silhouette_by

CRITERIA = ("silhouette", "gap", "bic", "calinski_harabasz")
REFERENCES = 10  # sets of uniform points, for the gap


class Choice(NamedTuple):
    """The chosen k, the score of every k, and the method's result at the chosen one."""

    k: int
    scores: dict[int, float]
    best: Any


def choose_k(
    data: Any,
    ks: Iterable[int],
    *,
    method: str | Callable[..., Any] = "kmeans",
    by: str = "silhouette",
    sample: int = 5000,
    **options: Any,
) -> Choice:
    """Try each k. method is a function that takes a k, or its name, and gets the options."""
    by, fits = as_choice(by, "by", CRITERIA), Fits(method, options)
    counts = sorted({as_integer(k, "each k in ks") for k in as_list(ks, "ks")})
    if counts[0] == 1 and by not in ("gap", "bic"):
        raise InputError(f"{by} cannot score one cluster: start ks at 2, or use by='gap' or 'bic'")
    data = as_list(data, "data") if isinstance(data, Iterator) else data
    size = as_integer(sample, "sample", least=3)
    results, xp = fits.run(data, counts), options.get("xp")
    if by != "silhouette" and not hasattr(results[counts[0]], by):  # these are worked out on lists
        data = point_space(data, xp).items
    if by == "gap":
        gaps = _gaps(data, results, fits, Draws(options.get("seed", 0)))
        k, scores = choosing_k.choose_by_gap(gaps), {k: gap for k, (gap, _) in gaps.items()}
    elif by == "bic":
        scores = {k: _bic(data, result) for k, result in results.items()}
        k = min(counts, key=scores.__getitem__)
    else:
        score: Callable[[list[int]], float] = partial(_variance_ratio, data)
        if by == "silhouette":
            score = sampled_silhouette(as_space(data, fits.metric(data), xp), size)
        scores = {k: score(result.labels) for k, result in results.items()}
        k = max(counts, key=scores.__getitem__)
    return Choice(k, scores, results[k])


def sampled_silhouette(whole: Space, size: int) -> Callable[[list[int]], float]:
    """A function that scores any labels on one fixed sample of the rows. Noise is left out."""
    rows = whole.sorted_rows(sorted(Draws(0).sample(len(whole), min(size, len(whole)))))
    part = whole.subset(rows)
    if part.measure is not EUCLIDEAN and len(part) <= limits.matrix_items:
        part = as_space(part.matrix(), "euclidean")  # a slow metric is measured only once

    def score(labels: list[int]) -> float:
        own = [labels[row] for row in rows]
        has_score = len(set(own) - {NOISE}) > 1
        return silhouette_by(silhouette, *scored(part, own, "drop")) if has_score else 0.0

    return score


def _gaps(
    points: list[Point], results: dict[int, Any], fits: Fits, draws: Draws
) -> dict[int, tuple[float, float]]:
    logs: dict[int, list[float]] = {k: [] for k in results}
    for _ in range(REFERENCES):
        uniform = uniform_in_box(points, len(points), draws.share)
        for k, result in fits.run(uniform, list(results)).items():
            logs[k].append(_log_sse(uniform, result.labels))
    if lone := [k for k in logs if -inf in logs[k]]:
        raise InputError(f"at k = {lone[0]} no cluster has any spread, so the gap is undefined")
    return {k: choosing_k.gap(_log_sse(points, results[k].labels), logs[k]) for k in logs}


def _bic(points: list[Point], result: Any) -> float:
    if hasattr(result, "bic"):
        return float(result.bic)
    sizes, n = list(Counter(result.labels).values()), len(points)
    if len(sizes) == n:
        raise InputError(f"at k = {n} every row is alone, so BIC is undefined: leave it out of ks")
    varying = sum(min(xs) < max(xs) for xs in columns_of(points))
    return choosing_k.partition_bic(_log_sse(points, result.labels), sizes, varying or 1)


def _log_sse(points: Points, labels: list[int]) -> float:
    root = root_sse(clusters_of(points, labels))
    return 2 * log(root) if root else -inf


def _variance_ratio(data: Any, labels: list[int]) -> float:
    kept = [label for label in labels if label != NOISE]
    return calinski_harabasz(data, labels, noise="drop") if 1 < len(set(kept)) < len(kept) else 0.0
