"""Running a method at several values of k, and scoring each result. See lessons/choosing_k.py.

A cut that only peels off a few outliers scores well, since all the other rows are far from them.
It says nothing about those other rows, so it is chosen only if every cut is of that sort.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from math import fsum, hypot, inf, log, sqrt
from typing import Any

from .. import limits
from ..core.checks import Point, as_weights, columns_of
from ..core.draws import Draws
from ..core.errors import InputError
from ..core.labels import NOISE
from ..dissimilarity.metrics import EUCLIDEAN
from ..lessons import choosing_k
from ..lessons.centroid_indices import clusters_of, root_sse
from ..lessons.silhouette import silhouette
from ..neighbors.inputs import as_space, point_space
from ..neighbors.rounding import steps_of
from ..neighbors.space import Space
from .fits import Fits
from .internal import calinski_harabasz, scored, silhouette_by
from .reference import Box, private_draws

REFERENCES = 10  # sets of uniform points, for the gap
FROM_ONE = ("gap", "bic", "elbow")  # the criteria that can score one cluster


class Trials:
    """The `results` and `scores` so far, by k."""

    def __init__(self, data: Any, fits: Fits, by: str, sample: int, box: str = "smallest") -> None:
        self.data, self.fits, self.by, self.sample, self.box = data, fits, by, sample, box
        self.fit, self.results = fits.on(data), dict[int, Any]()
        self.scores: dict[int, float] = {}
        self.errors: dict[int, float] = {}  # of the gap
        self.logs: dict[int, float] = {}  # of the elbow's scores, which vanish in tiny units

    def run(self, ks: Iterable[int]) -> None:
        """The largest goes first, so that an impossible one fails at once."""
        for k in sorted(ks, reverse=True):
            self.results[k] = self.fit(k)
            self.scores[k] = float(getattr(self, f"_{self.by}")(k))
        self.scores = dict(sorted(self.scores.items()))

    def best(self) -> int:
        if self.by == "gap":
            gaps = {k: (gap, self.errors[k]) for k, gap in self.scores.items()}
            return choosing_k.choose_by_gap(gaps)
        if self.by == "elbow":
            perfect = [k for k, value in self.logs.items() if value == -inf]
            return min(perfect) if perfect else choosing_k.elbow(self.logs)
        if self.by == "bic":
            return min(self.scores, key=self.scores.__getitem__)
        ks = [k for k in self.scores if not only_peels(self.results[k].labels)] or self.scores
        return max(ks, key=self.scores.__getitem__)

    @cached_property
    def space(self) -> Space:
        return as_space(self.data, self.fits.metric(self.data), self.fits.xp)

    @cached_property
    def _points(self) -> list[Point]:
        return point_space(self.data, self.fits.xp).items

    @cached_property
    def _sampled(self) -> Callable[[list[int]], float]:
        return sampled_silhouette(self.space, self.sample)

    @cached_property
    def _references(self) -> list[tuple[list[Point], Callable[[int], Any]]]:
        """Each set of uniform points, and the method on it."""
        box, draws = Box.around(sorted(self._points), self.box), private_draws(self.fits.seed)
        sets = (box.uniform(len(self._points), draws) for _ in range(REFERENCES))
        return [(uniform, self.fits.on(uniform)) for uniform in sets]

    @cached_property
    def _hidden(self) -> float:
        """The root of the SSE that rounding hides: step^2 / 12 for each value (Sheppard)."""
        steps = steps_of(as_space(self._points, "euclidean")) if self.box == "smallest" else []
        return hypot(*steps) * sqrt(len(self._points) / 12)

    def _own_log_sse(self, k: int) -> float:
        return _log_sse(self._points, self.results[k].labels, self._hidden)

    def _silhouette(self, k: int) -> float:
        return self._sampled(self.results[k].labels)

    def _calinski_harabasz(self, k: int) -> float:
        kept = [label for label in self.results[k].labels if label != NOISE]
        has_score = 1 < len(set(kept)) < len(kept)
        return has_score and calinski_harabasz(self._points, self.results[k].labels, noise="drop")

    def _elbow(self, k: int) -> float:
        if (cost := getattr(self.results[k], "cost", None)) is not None:
            self.logs[k] = log(cost) if cost else -inf
            return float(cost)
        labels, weights = self.results[k].labels, self.fits.options.get("weights")
        if weights is None:
            root = root_sse(clusters_of(self._points, labels))
        else:
            root = _weighted_root_sse(self._points, labels, weights)
        self.logs[k] = 2 * log(root) if root else -inf
        return root * root

    def _gap(self, k: int) -> float:
        logs = [_log_sse(uniform, fit(k).labels) for uniform, fit in self._references]
        if -inf in logs:
            raise InputError(f"at k = {k} no cluster has any spread, so the gap is undefined")
        gap, self.errors[k] = choosing_k.gap(self._own_log_sse(k), logs)
        return gap

    def _bic(self, k: int) -> float:
        if hasattr(result := self.results[k], "bic"):
            return float(result.bic)
        sizes, points = list(Counter(result.labels).values()), self._points
        if len(sizes) == len(points):
            raise InputError(f"at k = {k} every row is alone, so BIC is undefined: leave it out")
        varying = sum(min(xs) < max(xs) for xs in columns_of(points))
        return choosing_k.partition_bic(self._own_log_sse(k), sizes, varying or 1)


def only_peels(labels: list[int]) -> bool:
    """Does every cluster but the largest hold under 4% of the rows, and 10 rows at most?"""
    sizes = sorted(Counter(label for label in labels if label != NOISE).values())
    n = len(labels)
    return len(sizes) > 1 and sizes[-2] < min(0.04 * n, 11) and sizes[-1] > n / 2


def sample_rows(space: Space, size: int) -> list[int]:
    """Some rows, which are the same whatever the order of the data."""
    return space.sorted_rows(sorted(Draws(0).sample(len(space), min(size, len(space)))))


def sampled_silhouette(whole: Space, size: int) -> Callable[[list[int]], float]:
    """A function that scores any labels on one fixed sample of the rows. Noise is left out."""
    part = whole.subset(rows := sample_rows(whole, size))
    if part.measure is not EUCLIDEAN and len(part) <= limits.matrix_items:
        part = as_space(part.matrix(), "precomputed")  # a slow metric is measured only once

    def score(labels: list[int]) -> float:
        own = [labels[row] for row in rows]
        has_score = len(set(own) - {NOISE}) > 1
        return silhouette_by(silhouette, *scored(part, own, "drop")) if has_score else 0.0

    return score


def _log_sse(points: list[Point], labels: list[int], hidden: float = 0.0) -> float:
    root = hypot(root_sse(clusters_of(points, labels)), hidden)
    return 2 * log(root) if root else -inf


def _weighted_root_sse(points: list[Point], labels: list[int], weights: Any) -> float:
    """A weight of 3 is three copies. Offsets from one member lose no digits on timestamps."""
    members, terms = defaultdict(list), []
    for point, label, weight in zip(points, labels, as_weights(weights, len(points), "rows")):
        if weight:
            members[label].append((weight, *point))
    for rows in members.values():
        own, *columns = zip(*rows)
        total = fsum(own)
        for column in columns:
            offsets = [x - column[0] for x in column]
            mean = fsum(w / total * x for w, x in zip(own, offsets))
            terms.append(hypot(*[sqrt(w) * (x - mean) for w, x in zip(own, offsets)]))
    return hypot(*terms)
