"""Mean shift: a cluster for each peak of the density. It is explained in lessons/mean_shift.py.

The flat kernel suits round clusters, and is fast. The Gaussian kernel is DENCLUE's: a cluster is
all that climbs to one peak, whatever its shape.

>>> result = mean_shift([[0], [1], [2], [10], [11], [12]], 3)
>>> result.labels, result.centers, result.predict([[9]])
([0, 0, 0, 1, 1, 1], [(1.0,), (11.0,)], [1])

Conventions: the bandwidth is the flat kernel's radius, and the Gaussian's standard deviation. No
point is noise: an outlier is a cluster of its own.

The library runs the lesson's `merge` and its rule for stopping. It has its own faster code for the
climbs and the weighted means.

    ascent.py      all the climbs at once, and their clusters
    steps.py       the choice between lists and arrays
    lists.py       the weighted means on lists
    arrays.py      the weighted means on arrays
    bandwidth.py   the default bandwidth
    silhouettes.py the scores of the bandwidths that are tried
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import dist, sqrt
from typing import Any, NamedTuple

from ... import limits
from ...core.checks import Header, Point, Points
from ...core.errors import InputError
from ...core.labels import members, numbering_for, renumber
from ...core.options import as_amount, as_choice
from ...core.results import ByRow, Centers, Inputs, Predicting
from ...lessons.mean_shift import EDGE, Kernel, flat, gaussian
from ...neighbors.inputs import point_space
from ...neighbors.new_items import new_points
from ...neighbors.space import Space, check_pairs
from .ascent import Ascent, Clusters
from .bandwidth import default_bandwidth

KERNELS: dict[str, Kernel] = {"flat": flat, "gaussian": gaussian}

# A new point does not climb if it is more than this many bandwidths from every fitted point. The
# density is too thin to follow there, and farther out all the weights are rounded to 0.
FAR = 5
# Gaussian climbers never meet exactly, so every round measures all pairs, and on a level density
# there are 1,000 rounds. So the limit on the points is that for one pass over the pairs, divided by
# this. The slowest run that is allowed then takes about three minutes.
GAUSSIAN_DIVISOR = 100
# The weight of a pair takes as long to work out as this many columns of its weighted mean.
COLUMNS_PER_WEIGHT = 2


@dataclass(frozen=True, repr=False)
class MeanShift(Predicting):
    """The result of mean_shift. The centres are the modes."""

    labels: ByRow[int]
    centers: Centers[Point]
    bandwidth: float
    kernel: str
    _numbering: list[int] = field(compare=False)  # each centre's rank, from the heaviest mode down
    _fitted: list[list[Point]] = field(compare=False)  # by cluster, for the Gaussian kernel
    _header: Header = field(compare=False)
    _library: str = field(compare=False)

    def predict(self, points: Points) -> list[int]:
        """Each point's nearest mode, or with the Gaussian kernel, the mode that it climbs to.

        A point that is far from all the fitted ones goes where the nearest of them went.
        """
        space = self._space_of(points)
        if self.kernel == "flat":
            return renumber(space.nearest(self._ranked_modes()), self._numbering)
        label_of = {}
        for label, cluster in enumerate(self._fitted):
            for point in cluster:
                label_of[point] = label
        if unseen := [point for point in space.items if point not in label_of]:
            label_of.update(self._gaussian_labels(unseen, label_of))
        return [label_of[point] for point in space.items]

    @property
    def inputs(self) -> Inputs:
        return Inputs("euclidean", self._header)

    @property
    def cluster_count(self) -> int:
        return len(self.centers)

    def state(self) -> dict[str, Any]:
        return {
            "numbering": self._numbering,
            "fitted": self._fitted,
            "header": self._header,
            "library": self._library,
        }

    @classmethod
    def from_state(
        cls,
        *,
        numbering: list[int],
        fitted: list[list[Point]],
        header: Header,
        library: str,
        **fields: Any,
    ) -> "MeanShift":
        """The result with this state and these public fields."""
        return cls(**fields, _numbering=numbering, _fitted=fitted, _header=header, _library=library)

    def _prepared(self, rows: Points) -> list[Point]:
        return new_points(rows, self._header).items

    def _measured(self, items: list[Point], labels: list[int]) -> list[float]:
        return [dist(point, self.centers[j]) for point, j in zip(items, labels)]

    def _space_of(self, points: Points) -> Space:
        """Checked points, on the array library of the fit if the caller has imported it."""
        return new_points(points, self._header, self._library)

    def _ranked_modes(self) -> list[Point]:
        """The centres with the heaviest first, which is the order that settles ties."""
        return [center for _, center in sorted(zip(self._numbering, self.centers))]

    def _gaussian_labels(
        self, unseen: list[Point], fitted_labels: dict[Point, int]
    ) -> dict[Point, int]:
        """The label of the mode that each new point climbs to.

        If it is too far off to climb, or stops on a saddle, it takes the nearest fitted point's.
        """
        h = self.bandwidth
        fitted = sorted(point for cluster in self._fitted for point in cluster)
        labels = {}
        starts = []
        for point, nearest in zip(unseen, self._space_of(unseen).nearest(fitted)):
            labels[point] = fitted_labels[fitted[nearest]]
            if dist(point, fitted[nearest]) <= FAR * h:
                starts.append(point)
        if not starts:
            return labels
        modes = self._ranked_modes()
        stops = Ascent(self._space_of(fitted), h, gaussian).stops(starts)
        for start, stop in zip(starts, stops):
            for rank, mode in enumerate(modes):
                if dist(stop, mode) / h <= EDGE:
                    labels[start] = self._numbering.index(rank)
                    break
        return labels


class MeanShiftStep(NamedTuple):
    """The start, or one round. The labels and centres are as if the climbers stopped here."""

    labels: ByRow[int]
    centers: Centers[Point]
    positions: ByRow[Point]  # where each row has climbed to
    longest_shift: float
    bandwidth: float
    kernel: str


def mean_shift(
    points: Points, bandwidth: float | None = None, kernel: str = "flat", *, xp: Any = None
) -> MeanShift:
    """Let each point climb to a peak of the density. The kernel is "flat" or "gaussian"."""
    given = point_space(points, xp)
    ascent = _ascent_for(given, bandwidth, kernel)
    labels, centers, numbering = _in_callers_order(given, ascent.run())
    fitted = []
    if kernel == "gaussian":
        for rows in members(labels).values():
            fitted.append([given.items[row] for row in rows])
    return MeanShift(
        labels, centers, ascent.h, kernel, numbering, fitted, given.header, given.library
    )


def mean_shift_steps(
    points: Points, bandwidth: float | None = None, kernel: str = "flat", *, xp: Any = None
) -> Iterator[MeanShiftStep]:
    """The start and each round of mean_shift."""
    given = point_space(points, xp)
    return _each_round(given, _ascent_for(given, bandwidth, kernel), kernel)


def _ascent_for(given: Space, bandwidth: float | None, kernel_name: str) -> Ascent:
    """Check the options. The ascent has the points sorted, so the caller's order has no effect."""
    kernel = KERNELS[as_choice(kernel_name, "kernel", KERNELS)]
    if not given.is_on_arrays:
        check_pairs(len(given), "xp=numpy")
        if kernel is gaussian:
            _check_gaussian_climbs(given)
    space, _ = given.sorted()
    if bandwidth is None:
        return Ascent(space, default_bandwidth(space, kernel), kernel)
    return Ascent(space, as_amount(bandwidth, "bandwidth"), kernel)


def _check_gaussian_climbs(space: Space) -> None:
    """Refuse more work than all_pairs_items allows. The copies of a point share one climb."""
    # A pair costs 1 in one or two columns, and more in more columns.
    pair_cost = max(1, (space.header.width + COLUMNS_PER_WEIGHT) / (2 + COLUMNS_PER_WEIGHT))
    most = int(limits.all_pairs_items / GAUSSIAN_DIVISOR / sqrt(pair_cost))
    n = len(space)
    if n > most and n * space.count_distinct(n) > most * most:
        raise InputError(
            f"the Gaussian kernel would measure every pair of {n:,} points in each of many rounds: "
            f"pyclust.limits.all_pairs_items is {limits.all_pairs_items:,}, which allows {most:,} "
            "here. Raise it, or use xp=numpy, or a sample, or the flat kernel"
        )


def _each_round(given: Space, ascent: Ascent, kernel_name: str) -> Iterator[MeanShiftStep]:
    previous = ascent.space.items
    for positions in ascent.rounds(previous):
        numbered = _in_callers_order(given, ascent.clusters(positions))
        yield MeanShiftStep(
            labels=numbered.labels,
            centers=numbered.centers,
            positions=given.order.restore(positions),
            longest_shift=max(dist(old, new) for old, new in zip(previous, positions)),
            bandwidth=ascent.h,
            kernel=kernel_name,
        )
        previous = positions


class _Numbered(NamedTuple):
    labels: list[int]
    centers: list[Point]
    numbering: list[int]  # each centre's rank, from the heaviest mode down


def _in_callers_order(given: Space, clusters: Clusters) -> _Numbered:
    """Put the rows back in the caller's order, and number the clusters as they first appear."""
    ranks = given.order.restore(list(clusters.labels))
    numbering = numbering_for(ranks, len(clusters.modes))
    centers = [clusters.modes[rank] for rank in numbering]
    return _Numbered(renumber(ranks, numbering), centers, numbering)
