"""Running a method at several values of k, and scoring each result. See lessons/choosing_k.py.

A clustering that only splits off a few outliers has a high silhouette and a high Calinski-Harabasz
index, since all the other rows are far from the outliers. But it says nothing about those other
rows. So it is chosen only if every clustering that was tried is of that sort.

The method always runs on the data as it was given. But its labels are scored on rows whose rounded
values are spread out (neighbors/rounding.py), or else each repeated value would be a perfect
cluster. Only the elbow's scores are plain costs. In every score, a weight of 3 is three copies.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import cache, cached_property
from math import exp, fsum, inf, log
from sys import float_info
from typing import Any, NamedTuple, Protocol, runtime_checkable

from ..core.checks import Point, as_weights, columns_of
from ..core.errors import InputError, needing_numbers
from ..core.labels import NOISE
from ..lessons import choosing_k
from ..neighbors.copies import Copies
from ..neighbors.inputs import as_space, point_space
from ..neighbors.rounding import SpreadSample, spread, steps_of
from ..neighbors.space import Space
from .columns import Columns, columns_for
from .eigengap import eigengaps, raised_eigenvalues
from .fits import Fits
from .internal import calinski_harabasz
from .internal.centroids import root_sse, weighted_root_sse
from .progress import report
from .reference import Box, private_draws
from .sampling import Sample, silhouette_on

CAN_SCORE_ONE_CLUSTER = ("gap", "bic", "elbow")

# The sets of uniform points for the gap. Each costs a run of the method at every k, but with fewer
# sets the gap's standard error would itself be too uncertain.
UNIFORM_SETS = 10

# A cluster is just a few outliers if it has under this share of the rows, and at most this many.
# Without the share, the true clusters of a small table would count as outliers. Without the count,
# so would a sizeable cluster in a large table.
OUTLIER_SHARE = 0.04
MOST_OUTLIERS = 10

# A score that needs the SSE writes weighted rows out as copies. If that makes more rows than this,
# and more than the data has, it takes a sample of them.
MOST_COPIES = 5000

# A silhouette of 0.98 is much better than one of 0.95, so its merit is minus the log of what it
# lacks. We measure that from a little above 1, so that a perfect score has a finite merit.
SILHOUETTE_CEILING = 1.01


@runtime_checkable
class HasCost(Protocol):
    """A result that has a cost of its own. It may be of a type of the caller's."""

    cost: float | None


@runtime_checkable
class HasBic(Protocol):
    """The same for a BIC."""

    bic: float | None


class UniformSet(NamedTuple):
    """Uniform points for the gap, and a function from k to the method's result on them."""

    points: list[Point]
    fit: Callable[[int], Any]


class Trials:
    """One method on one set of data, with its `scores` so far. `fit` gives the result at any k.

    `by` names the criterion, and `sample` is the most rows for the silhouette. box="columns" leaves
    rounded values as they are, and says how to make the uniform points for the gap. If the data
    is a sample, `stands_for` is the number of rows that it was drawn from.
    """

    def __init__(
        self,
        data: Any,
        fits: Fits,
        by: str,
        sample: int,
        box: str = "smallest",
        stands_for: int | None = None,
    ) -> None:
        self.data = data
        self.fits = fits
        self.by = by
        self.sample = sample
        self.box = box
        self.stands_for = stands_for
        if by == "bic" and self.weights:
            # A model's own BIC takes their sum for the number of rows.
            fits.options["weights"] = self.weights
        self.fit = cache(fits.on(data))
        self.scores: dict[int, float] = {}
        self.eigenvalues: list[float] = []  # only for the eigengap
        self._gaps: dict[int, choosing_k.Gap] = {}

    def run(self, ks: Collection[int]) -> None:
        """Run the method at each k, and score the results.

        The eigengap needs no runs. It scores all its ks in one call, and has its own if given none.
        """
        if self.by == "eigengap":
            self.eigenvalues = raised_eigenvalues(self.data, ks, self.fits)
            self.scores = eigengaps(self.eigenvalues, ks)
            return
        criteria = {
            "silhouette": self._silhouette,
            "calinski_harabasz": self._calinski_harabasz,
            "elbow": self._elbow,
            "gap": self._gap,
            "bic": self._bic,
        }
        score = criteria[self.by]
        descending = sorted(ks, reverse=True)  # so that a k that is too large fails at once
        for number, k in enumerate(descending, start=1):
            report(f"trying k = {k} ({number} of {len(ks)})")
            self.fit(k)
            self.scores[k] = float(score(k))
        self.scores = dict(sorted(self.scores.items()))

    def best(self, among: Collection[int] = ()) -> int:
        """The best k so far, or the best among some of them. Of equal scores, the smallest wins."""
        ks = sorted(among or self.scores)
        if len(ks) == 1:
            return ks[0]
        if self.by == "gap":
            return choosing_k.choose_by_gap({k: self._gaps[k] for k in ks})
        if self.by == "elbow":
            # An elbow needs the cost before it, so that of one cluster fills in below `among`.
            log_costs = {k: self._log_cost(k) for k in ([1, *ks] if among else ks)}
            with_no_error = [k for k, value in log_costs.items() if value == -inf]
            if with_no_error:
                return min(with_no_error)
            return choosing_k.elbow(log_costs) if len(log_costs) > 2 else ks[-1]
        if self.by == "bic":
            return min(ks, key=lambda k: self.scores[k])
        if self.by != "eigengap":
            ks = [k for k in ks if not only_splits_off_outliers(self._sizes(k))] or ks
        return max(ks, key=lambda k: self.scores[k])

    def merit(self, k: int) -> float:
        """The score at k, in a form that is higher for better clusters and has no units.

        It does not grow with the number of rows, so it can be compared between sets of data.
        """
        if self.by == "elbow":
            return _log_ratio(self._log_cost(1), self._log_cost(k))
        if self.by in ("gap", "calinski_harabasz"):
            return _log_ratio(self._log_total_sse, self._log_sse(k))
        if k not in self.scores:
            self.run([k])
        if self.by == "bic":
            if self.scores[k] == -inf:
                raise InputError(f"at k = {k} no cluster has any spread, so BIC has no merit")
            return (self._bic(1) - self.scores[k]) / self.total_weight
        if self.by == "eigengap":
            return log(self.scores[k])
        return -log(SILHOUETTE_CEILING - self.scores[k])

    def score_less(self, k: int, merit: float) -> float:
        """The score at k if its merit were lower by this much. Not for silhouettes."""
        score = self.scores[k]
        if self.by == "bic":
            return score + merit * self.total_weight
        if self.by == "elbow":
            return score * exp(merit)
        if self.by == "eigengap":
            return score * exp(-merit)
        if self.by == "calinski_harabasz":
            return self._variance_ratio(self.merit(k) - merit, k)
        return score - merit

    def count_distinct(self) -> int:
        """The number of distinct rows whose weight is not 0."""
        space = self.space
        if self.weights:
            space = space.subset([row for row, weight in enumerate(self.weights) if weight])
        return space.count_distinct(len(space))

    def scored_sample(self, size: int) -> Sample:
        """At most `size` random copies of the rows, with rounded values spread out."""
        rows, weights = Copies(self.space, self.weights).sample(size)
        columns = None if self.box == "columns" else self.columns
        if columns is None or not columns.can_spread or not any(columns.steps):
            return Sample(self.space.subset(rows), rows, weights)
        spread_rows = columns.spread(rows)
        space = as_space(spread_rows, columns.fits.metric(spread_rows), self.fits.xp)
        return Sample(space, rows, weights)

    # What the criteria need. Each is made when it is first used, since not all data has points.

    @cached_property
    def space(self) -> Space:
        """The data under the method's own dissimilarity."""
        return as_space(self.data, self.fits.metric(self.data), self.fits.xp)

    @cached_property
    def columns(self) -> Columns | None:
        """The data as plain columns, if it has any."""
        return columns_for(self.data, self.space, self.fits, self.weights)

    @cached_property
    def weights(self) -> list[float] | None:
        """The weights of the rows, as numbers of copies.

        Each row that has some weight was seen at least once. So weights whose mean is below 1 must
        be shares, and we scale them to a mean of 1.
        """
        given = self.fits.options.get("weights")
        if given is None:
            return None
        weights = as_weights(given, len(self.space), "rows")
        seen = sum(weight > 0 for weight in weights)
        total = fsum(weights)
        if total >= seen:
            return weights
        # Equal shares should become exactly 1, which the last bits of the division could spoil.
        return [float(f"{weight / total * seen:.12g}") for weight in weights]

    @cached_property
    def total_weight(self) -> float:
        """The number of rows, with their copies."""
        return fsum(self.weights) if self.weights else len(self.space)

    @cached_property
    def _point_space(self) -> Space:
        with needing_numbers(f"choosing k by {self.by}", "choose it by the silhouette"):
            return point_space(self.data, self.fits.xp, self.weights)

    @cached_property
    def _scored_points(self) -> SpreadSample:
        """The points for an SSE, with weights that add up to the total weight."""
        space = self._point_space
        steps = [] if self.box == "columns" else steps_of(space)
        if not self.weights and not any(steps):
            return SpreadSample(space.items, [1.0] * len(space), list(range(len(space))))
        rows, shares = Copies(space).sample(max(2 * len(space), MOST_COPIES))
        scale = self.total_weight / fsum(shares)
        points = spread(space.subset(rows).items, steps)
        return SpreadSample(points, [scale * share for share in shares], rows)

    @cached_property
    def _silhouette_of(self) -> Callable[[list[int]], float]:
        return silhouette_on(self.scored_sample(self.sample))

    @cached_property
    def _uniform_sets(self) -> list[UniformSet]:
        points = self._scored_points.points
        box = Box.around(sorted(points), self.box)
        draws = private_draws(self.fits.seed)
        sets = []
        for _ in range(UNIFORM_SETS):
            uniform = box.uniform(len(points), draws)
            sets.append(UniformSet(uniform, self.fits.without_weights().on(uniform)))
        return sets

    @cached_property
    def _log_total_sse(self) -> float:
        return self._log_sse_of([0] * len(self._point_space))

    def _log_sse(self, k: int) -> float:
        return self._log_sse_of(self.fit(k).labels)

    def _log_sse_of(self, labels: Sequence[int]) -> float:
        points, weights, rows = self._scored_points
        own_labels = [labels[row] for row in rows]
        if not self.weights:
            return _log_of_square(root_sse(points, own_labels))
        return _log_of_square(weighted_root_sse(points, own_labels, weights))

    def _sizes(self, k: int) -> dict[int, float]:
        """The weight of each cluster that has any."""
        labels = self.fit(k).labels
        sizes: dict[int, float] = defaultdict(float)
        for label, weight in zip(labels, self.weights or [1.0] * len(labels)):
            if weight:
                sizes[label] += weight
        return sizes

    def _own_cost(self, k: int) -> float | None:
        result = self.fit(k)
        return result.cost if isinstance(result, HasCost) else None

    def _root_of_plain_sse(self, k: int) -> float:
        points = self._point_space.items
        labels = self.fit(k).labels
        if not self.weights:
            return root_sse(points, labels)
        given = as_weights(self.fits.options["weights"], len(points), "rows")
        return weighted_root_sse(points, labels, given)

    def _log_cost(self, k: int) -> float:
        """The log of the elbow's score. In very small units the score itself becomes 0."""
        cost = self._own_cost(k)
        if cost is None:
            return _log_of_square(self._root_of_plain_sse(k))
        return -inf if cost == 0 else log(cost)

    def _variance_ratio(self, log_ratio: float, k: int) -> float:
        """Calinski and Harabasz's index, given the log of the total SSE over the SSE at k."""
        return (exp(log_ratio) - 1) * (self.total_weight - k) / (k - 1)

    # The criteria. Each gives the score of the result at k.

    def _silhouette(self, k: int) -> float:
        return self._silhouette_of(self.fit(k).labels)

    def _calinski_harabasz(self, k: int) -> float:
        sizes = [size for label, size in self._sizes(k).items() if label != NOISE]
        if len(sizes) < 2 or len(sizes) >= fsum(sizes):  # the index is undefined
            return 0.0
        if self.weights:
            return self._variance_ratio(self.merit(k), len(sizes))
        points, _, rows = self._scored_points
        labels = self.fit(k).labels
        return calinski_harabasz(points, [labels[row] for row in rows], noise="drop")

    def _elbow(self, k: int) -> float:
        """The method's own cost if its result has one, and otherwise the SSE."""
        cost = self._own_cost(k)
        if cost is not None:
            return cost
        root = self._root_of_plain_sse(k)
        return root * root

    def _gap(self, k: int) -> float:
        of_uniform = []
        for points, fit in self._uniform_sets:
            of_uniform.append(_log_of_square(root_sse(points, fit(k).labels)))
        if -inf in of_uniform:
            raise InputError(f"at k = {k} no cluster has any spread, so the gap is undefined")
        # Each uniform point has the weight 1, which a sample of copies may not have.
        mean_weight = self.total_weight / len(self._scored_points.points)
        self._gaps[k] = choosing_k.gap(self._log_sse(k) - log(mean_weight), of_uniform)
        return self._gaps[k].value

    def _bic(self, k: int) -> float:
        """The model's own BIC if the result has one, and otherwise that of the partition."""
        result = self.fit(k)
        own_bic = result.bic if isinstance(result, HasBic) else None
        if own_bic is not None:
            return float(own_bic)
        sizes = list(self._sizes(k).values())
        if len(sizes) >= self.total_weight:
            raise InputError(f"at k = {k} every row is alone, so BIC is undefined: leave it out")
        # A constant column has no variance to explain, so it does not count.
        columns = columns_of(self._scored_points.points)
        varying = [column for column in columns if min(column) < max(column)]
        return choosing_k.partition_bic(self._log_sse(k), sizes, max(1, len(varying)))


def _log_of_square(root: float) -> float:
    """ln(root^2), without making the square, which could be too small for a float."""
    return 2 * log(root) if root > 0 else -inf


def _log_ratio(log_total: float, log_part: float) -> float:
    """ln(total / part). A part that is lost in the total's rounding counts as that rounding."""
    if log_total == -inf:
        return 0.0
    return min(log_total - log_part, -log(float_info.epsilon))


def only_splits_off_outliers(size_of: dict[int, float]) -> bool:
    """Does one cluster hold most of the rows, while every other is just a few outliers?"""
    n = fsum(size_of.values())
    sizes = sorted(size for label, size in size_of.items() if label != NOISE)
    if len(sizes) < 2:
        return False
    largest = sizes[-1]
    second = sizes[-2]
    return largest > n / 2 and second < OUTLIER_SHARE * n and second <= MOST_OUTLIERS
