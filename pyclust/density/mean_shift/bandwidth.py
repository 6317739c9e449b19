"""The default bandwidth of mean shift, chosen by trying several on a sample.

1. Draw a sample. Rounded values are spread over their step, and other copies count once.
2. Run flat mean shift with ever wider windows. The first holds a point's few nearest neighbours,
   and the last leaves too few points outside its largest cluster to make a second one.
3. Score each result by its silhouette, in which the points of tiny clusters score 0. Lower the
   score if the clusters are small.
4. The silhouette often prefers to join nearby clusters. So take the best result, unless one with
   more clusters scores nearly as well. It must do so also if each cluster counts equally, or a
   large tight cluster could hide that a small one has been cut into pieces.

If no result shows any clusters, the window is as wide as a typical distance between two points.
"""

import sys
from bisect import bisect
from itertools import combinations, repeat, starmap
from math import ceil, dist, ulp
from statistics import fmean, median_high, median_low
from typing import NamedTuple

from ...core.draws import Draws
from ...core.labels import members
from ...lessons.mean_shift import EDGE, Kernel, Point, flat
from ...neighbors.inputs import Coordinates, point_space
from ...neighbors.rounding import spread_sample, steps_of
from ...neighbors.space import Space
from .ascent import Ascent
from .silhouettes import Silhouettes

# The most points in the sample. The time of each trial grows with the square of this.
SAMPLE_SIZE = 200
# We first draw this many rows, so that the sample can be filled even if most rows are copies.
FIRST_DRAW = 4000
# A cluster is tiny if it has less than this share of the sample's distinct points, or only one. A
# far outlier would otherwise make it best to join all the true clusters.
TINY_SHARE = 0.02
# Each radius is at least this many times the one before. Larger jumps could miss the right one.
GROWTH = 2**0.25
# A window on rounded values reaches at least this many steps. With fewer, a climber cannot move.
FEWEST_STEPS = 1.5
# A score is nearly as good as the best if it is at least this share of it.
NEARLY_BEST = 0.8
# A few points often look tight by chance. So a score's shortfall from 1 is doubled if the clusters
# have at most this many points on average, and grows less if they have more. Without that, the
# sample of one cloud would be cut into dozens of pieces.
CHANCE_SIZE = 4
# Below this silhouette, Kaufman and Rousseeuw find "no substantial structure".
NO_STRUCTURE = 0.25
# On a line, even the pieces of one cloud score nearly this much.
NO_STRUCTURE_ON_A_LINE = 0.6
# If there are at most this many distinct points, and they are repeated, then each is a cluster.
FEW_DISTINCT = 3
# A flat kernel of radius 1 climbs on hills whose standard deviation, along an axis of the plane, is
# about this. A Gaussian kernel that was as wide as the flat one would smooth far more.
GAUSSIAN_PER_RADIUS = 0.4


class Sample(NamedTuple):
    """Distinct points in sorted order, and what each was before it was spread."""

    space: Space
    unspread: list[Point]
    distinct_count: int  # of the points before they were spread
    silhouettes: Silhouettes


class Trial(NamedTuple):
    """What flat mean shift gives on the sample with one radius."""

    radius: float
    cluster_count: int  # without the tiny ones
    score: float  # from the mean silhouette of the points
    even_score: float  # the same, or that from the mean of the clusters' means if it is lower


def default_bandwidth(space: Space, kernel: Kernel) -> float:
    """The bandwidth for a space whose points are in sorted order."""
    n = space.count_distinct(FEW_DISTINCT + 1)
    if n == 1:
        return 1.0
    sample = _sample_of(space)
    is_few_values = n <= FEW_DISTINCT and len(space) >= 2 * n
    if is_few_values or sample.distinct_count == 1:
        distinct = space.subset(sorted(set(space.originals()))[:SAMPLE_SIZE])
        radius = min(_distances(distinct.items)) / 2
    else:
        radius = _best_radius(sample, max(steps_of(space)))
    bandwidth = radius if kernel is flat else radius * GAUSSIAN_PER_RADIUS
    return max(bandwidth, ulp(0.0))  # in the tiniest units it may have been rounded to 0


def _sample_of(space: Space) -> Sample:
    """Step 1. A sample at a fixed stride could miss a whole cluster, if the rows take turns."""
    drawn = spread_sample(space, FIRST_DRAW)
    row_of = dict(zip(drawn.points, drawn.rows))
    distinct = sorted(row_of)
    places = Draws(0).sample(len(distinct), min(len(distinct), SAMPLE_SIZE))
    points = [distinct[place] for place in sorted(places)]
    unspread = space.subset([row_of[point] for point in points]).items
    sample_space = point_space(Coordinates(points), sys.modules.get(space.library))
    return Sample(sample_space, unspread, len(set(unspread)), Silhouettes(points))


def _distances(points: list[Point]) -> list[float]:
    """The distance between each two points, in rising order."""
    return sorted(starmap(dist, combinations(points, 2)))


def _radii(sample: Sample, step: float) -> list[float]:
    """Step 2. A radius is tried only if it takes in some further pair of points."""
    distinct = sorted(set(sample.unspread))
    neighbors = ceil(TINY_SHARE * len(distinct))
    reaches = [sorted(map(dist, distinct, repeat(x)))[neighbors] for x in distinct]
    radii = [max(median_low(reaches), FEWEST_STEPS * step)]
    distances = _distances(sample.space.items)
    while (place := bisect(distances, EDGE * radii[-1])) < len(distances):
        radii.append(max(distances[place], GROWTH * radii[-1]))
    return radii


def _is_tiny(sample: Sample, rows: list[int]) -> bool:
    """Are these rows too few to count as a cluster?"""
    least_size = max(2, TINY_SHARE * sample.distinct_count)
    return len({sample.unspread[row] for row in rows}) < least_size


def _trial(sample: Sample, radius: float, clusters: list[list[int]]) -> Trial:
    """Step 3."""
    large = [rows for rows in clusters if not _is_tiny(sample, rows)]
    if len(large) < 2:
        return Trial(radius, len(large), 0.0, 0.0)
    by_cluster = sample.silhouettes.widths(large)
    widths = [width for cluster in by_cluster for width in cluster]
    chance = min(1, CHANCE_SIZE * len(large) / sample.distinct_count)

    def score_from(width: float) -> float:
        score = width * len(widths) / len(sample.space)
        return round(score - chance * (1 - score), 9)  # so that rounding errors decide no tie

    score = score_from(fmean(widths))
    even_score = score_from(fmean(fmean(cluster) for cluster in by_cluster))
    return Trial(radius, len(large), score, min(score, even_score))


def _best_radius(sample: Sample, step: float) -> float:
    """Step 4. Of equally good radii we take the middle one, which is safest for the other rows."""
    radii = _radii(sample, step)
    trials = []
    for radius in radii:
        labels = Ascent(sample.space, radius, flat).run().labels
        clusters = sorted(members(labels).values(), key=len, reverse=True)
        trials.append(_trial(sample, radius, clusters))
        outside_largest = [row for rows in clusters[1:] for row in rows]
        if _is_tiny(sample, outside_largest):
            break
    best_score = max(trial.score for trial in trials)
    if best_score < (NO_STRUCTURE if sample.space.header.width > 1 else NO_STRUCTURE_ON_A_LINE):
        return max(radii[0], median_low(_distances(sample.space.items)))
    good = [trial for trial in trials if trial.score == best_score]
    good += [trial for trial in trials if trial.even_score >= NEARLY_BEST * best_score]
    count = max(trial.cluster_count for trial in good)
    chosen = [trial for trial in trials if trial.cluster_count == count]
    score = max(trial.score for trial in chosen)
    return median_high(trial.radius for trial in chosen if trial.score == score)
