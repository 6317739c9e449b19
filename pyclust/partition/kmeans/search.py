"""The default start of k-means: breathing (breathing.py), on a sample if there are many rows.

The search only has to put each centre in roughly the right place, since Lloyd's loop on all the
rows comes after it. So its runs are short, and a few thousand rows are enough.

A uniform sample would miss a tiny group far from the rest, which may well deserve a centre. So we
use importance sampling. Given k rough centres, the chance of a row x is in proportion to

    weight of x * (1 / (k * size of x's cluster) + D(x)^2 / SSE)

where D(x) is the distance from x to the nearest centre. A row that is drawn gets a new weight: its
old weight divided by its chance. Small clusters and far rows are then sure to be in the sample,
but count for no more than they should.

Source: Bachem, Lucic and Krause, "Practical coreset constructions for machine learning" (2017).
"""

from collections.abc import Sequence
from math import dist, hypot, sqrt

from ...core.draws import Draws
from ...lessons.kmeans import Points, farthest
from ...neighbors.space import Space
from .breathing import Solution, breathe
from .restarts import seeds
from .steps import steps_for

# A sample has SAMPLE rows, and PER_CLUSTER more for each cluster. With fewer, the best centres for
# the sample are poor ones for all the rows.
SAMPLE = 1500
PER_CLUSTER = 50

# If the search lowers the root of the SSE below this share, and so halves the SSE, the centres
# were too rough to show which rows are far. Then we draw a new sample.
MUCH_LOWER = sqrt(0.5)

DEPTHS = (5, 4, 3, 2, 1) * 3  # Breaths are random, so a depth that failed may succeed later.

# Without these limits, most of the time would go on rounds that move the centres very little.
ROUNDS_AFTER_BREATHING_IN = 5
ROUNDS_WITH_K_CENTERS = 20
SETTLED = 0.02  # A short run ends when the centres move by this share of the typical error.

# In a breath of at least this depth, one new centre is the farthest of many draws. Without that, a
# tiny far group that holds a small share of the SSE would usually be missed.
DEEP = 3
EXTRA_DRAWS = 30


def searched(space: Space, k: int, draws: Draws) -> Points:
    """k centres that lie close to a good local optimum. The rows must be distinct."""
    size = sample_size(space, k)
    if size is None:
        return improved(space, seeds(space, k, "kmeans++", draws)(), draws)

    centers = _rough_centers(space, k, size, draws)
    while True:
        sample = _sample(space, centers, size, draws)
        solutions = _breaths(sample, centers, draws)
        centers = solutions[-1].centers
        if solutions[-1].root_sse >= solutions[0].root_sse * MUCH_LOWER:
            return centers


def sample_size(space: Space, k: int) -> int | None:
    """How many rows to draw, or None if a sample would save less than half the work."""
    size = SAMPLE + PER_CLUSTER * k
    return size if len(space) >= 2 * size else None


def improved(space: Space, start: Points, draws: Draws) -> Points:
    """Where breathing on all the rows takes these centres."""
    return _breaths(space, start, draws)[-1].centers


def _rough_centers(space: Space, k: int, size: int, draws: Draws) -> Points:
    """k-means++ on a first sample, which is drawn with only one centre to judge the rows by."""
    one_center = seeds(space, 1, "kmeans++", draws)()
    sample = _sample(space, one_center, size, draws)
    count = min(k, sample.count_distinct(k))
    centers = list(seeds(sample, count, "kmeans++", draws)())
    # If nearly all the rows drawn are copies, we have too few. The search will move the repeats.
    return centers + [centers[0]] * (k - count)


def _sample(space: Space, centers: Points, size: int, draws: Draws) -> Space:
    """An importance sample, in which the rows are judged by their nearest centres."""
    found = solution_of(space, space.nearest(centers), centers)
    return importance_sample(space, found, size, draws)


def importance_sample(space: Space, found: Solution, size: int, draws: Draws) -> Space:
    """So many weighted rows, which stand for all the rows."""
    # We take one share from each of `size` equal stretches, which spreads the sample evenly.
    shares = [(i + draws.share()) / size for i in range(size)]
    return steps_for(space).sample(found, shares)


def solution_of(space: Space, labels: Sequence[int], centers: Points) -> Solution:
    """These labels and centres, with the sizes and the SSE that they give."""
    sizes = steps_for(space).sizes(labels, len(centers))
    return Solution(centers, labels, sizes, space.root_sse(labels, centers))


def _breaths(space: Space, start: Points, draws: Draws) -> list[Solution]:
    """Each solution that was the best so far, from the first to the last."""
    k = len(start)
    depths = DEPTHS[: _failures_allowed(k)]
    return list(breathe(ShortRuns(space, k, draws), start, depths))


def _failures_allowed(k: int) -> int:
    """How many breaths may fail before the search ends."""
    # With few centres there are few poor local optima to get out of.
    for_few_centers = k + 4
    # With many centres each breath costs more, and a few breaths already do better than restarts.
    for_many_centers = 5 + 100 // k
    return min(for_few_centers, for_many_centers)


class ShortRuns:
    """The runs of k-means and the new centres that breathing asks for."""

    def __init__(self, space: Space, k: int, draws: Draws) -> None:
        self.steps = steps_for(space)
        self.k = k
        self.draws = draws
        self.small_move = 0.0  # The first run sets this, when the typical error is known.
        self.drawn_from: Solution | None = None  # the solution whose errors draw_rows goes by

    def solve(self, centers: Points) -> Solution:
        """A few rounds of Lloyd's loop."""
        has_extra_centers = len(centers) > self.k
        most = ROUNDS_AFTER_BREATHING_IN if has_extra_centers else ROUNDS_WITH_K_CENTERS
        steps = self.steps.for_one_run(len(centers))
        for _ in range(most):
            labels = steps.assign(centers)
            mean_of = steps.update(labels)
            # The centre of an empty cluster stays where it is. A sample may have fewer distinct
            # rows than there are centres, and then repairs would never end. None is needed: an
            # empty cluster costs nothing to merge, so it is breathed out first.
            means = [mean_of.get(j, center) for j, center in enumerate(centers)]
            move = hypot(*map(dist, centers, means))
            centers = means
            if move <= self.small_move:
                break

        found = steps.solution(labels, centers)
        # The typical error is root_sse / sqrt(total weight). If k centres each move by some
        # distance, their moves together have a length of sqrt(k) times that distance.
        self.small_move = SETTLED * sqrt(self.k) * found.root_sse / sqrt(sum(found.sizes))
        return found

    def new_centers(self, best: Solution, m: int) -> Points:
        """m points, drawn with chances in proportion to weight * D(x)^2."""
        if best is not self.drawn_from:  # Most breaths fail, and then the chances stay the same.
            self.draw_rows = self.steps.row_drawer(best, by_size=False)
            self.drawn_from = best
        count = m + EXTRA_DRAWS if m >= DEEP else m
        points = self.draw_rows(self.draws.shares(count))
        return [*points[: m - 1], farthest(points[m - 1 :], best.centers)]
