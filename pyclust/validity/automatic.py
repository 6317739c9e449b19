"""Choosing k with no range given: from 1, for "no clusters", up to about the square root of n.

Running the method at every such k would be slow, so the search has four steps.

1. Try every k up to 10.
2. Build a tree of a sample of the rows, and cut it at some larger values of k. If the best of those
   cuts looks good, try its k too.
3. While the best k has a neighbour above 10 that was not tried, try that neighbour.
4. A score finds some best k even in pure noise. So ask evidence.py whether the answer should be 1.

Steps 1 to 3 have three exceptions. The eigengap scores all its values of k at once.
The elbow needs the whole curve, so it tries every k up to 30 at most. And if the sizes of the
clusters are limited, we try the first ten values of k that the limits allow.
"""

from contextlib import suppress
from math import isqrt

from ..core.errors import InputError
from ..core.options import as_integer
from ..dissimilarity.metrics import EUCLIDEAN
from ..hierarchy.agnes import agnes
from ..neighbors.inputs import as_space
from .evidence import Evidence, evidence_for
from .progress import report
from .sampling import Sample, silhouette_on
from .trials import CAN_SCORE_ONE_CLUSTER, Trials

# Every k up to this is tried. Most answers lie here, and a search by steps could miss them.
ALWAYS_TRIED = 10

# The elbow is judged by the falls that come after it, so it needs a few values beyond the largest
# k that it may choose. It runs the method at every k, so its range must have a limit.
ELBOW_EXTRA = 2
ELBOW_MOST = 30

# The rows for the tree. Its cost grows with the square of this number.
TREE_ROWS = 1000

# Each cut of the tree has this many times as many clusters as the one before, which is near enough
# for step 3 to finish the search. This many cuts reach beyond any k that the tree's rows allow.
CUT_GROWTH = 1.15
CUT_COUNT = 40

# A cut must have more rows than this for each cluster, since tiny clusters look tight by chance.
ROWS_PER_CLUSTER = 5

# A cut of a tree is rougher than the method's own result. So its k is tried even if its silhouette
# is lower than the best so far, as long as it is lower by less than this.
CUT_ALLOWANCE = 0.03

# Kaufman and Rousseeuw call a structure "reasonable" above this silhouette.
REASONABLE = 0.5


def search(trials: Trials) -> tuple[int, Evidence]:
    """The best k, and the evidence for it. The scores of the values tried are left in `trials`."""
    _try_values(trials)
    best = trials.best()
    # Which large values were tried can depend on the seed, so the verdict is on the small ones.
    small_ks = [k for k in trials.scores if k <= ALWAYS_TRIED]
    is_fixed = trials.by in ("eigengap", "elbow") or not small_ks
    evidence = evidence_for(trials, list(trials.scores) if is_fixed else small_ks)
    if not is_fixed and best > ALWAYS_TRIED and evidence.verdict in ("doubtful", "none"):
        # Many small clusters may look like one cloud until k is large enough to part them.
        at_best = evidence_for(trials, [best])
        if at_best.verdict == "clear":
            evidence = at_best
    if evidence.is_only_far_rows and trials.by in ("silhouette", "calinski_harabasz"):
        # `best` passed over the result that just splits off those rows, but there is nothing else.
        best = max(trials.scores, key=lambda k: trials.scores[k])
    return (1 if evidence.verdict == "none" else best), evidence


def _try_values(trials: Trials) -> None:
    """Steps 1 to 3."""
    if trials.by == "eigengap":
        trials.run([])
        return
    distinct = trials.count_distinct()
    if distinct < 2:
        raise InputError("all the rows are the same, so there is nothing to cluster")
    least = 1 if trials.by in CAN_SCORE_ONE_CLUSTER else 2
    most = max(least, _largest_k(trials, distinct))

    if trials.by == "elbow":
        last = min(most + ELBOW_EXTRA, ELBOW_MOST, distinct)
        trials.run(range(1, last + 1))
        return
    if trials.fits.limits_sizes():
        trials.run(_allowed_by_sizes(trials, least, most))
        return

    trials.run(range(least, min(ALWAYS_TRIED, most) + 1))
    if most > ALWAYS_TRIED:
        # With missing values, two rows may have nothing to compare, and then there is no tree.
        with suppress(InputError):
            _try_suggested_k(trials, most)
    _try_neighbors(trials, most)


def _largest_k(trials: Trials, distinct: int) -> int:
    """About the square root of n, but at least 10, as far as the distinct rows allow."""
    n = trials.stands_for or round(trials.total_weight)
    wanted = max(ALWAYS_TRIED, isqrt(n) + 1)
    possible = distinct - 1  # with a cluster for each distinct row, no spread is left to score
    if trials.by == "silhouette" and distinct < trials.total_weight:
        possible = distinct  # but the silhouette can score clusters of copies
    if trials.by == "bic":
        # A Gaussian needs more points than columns, or its likelihood means nothing. We ask for
        # twice that many on average, but always allow two Gaussians.
        points_needed = 2 * (trials.space.header.width + 1)
        possible = min(possible, max(2, distinct // points_needed))
    return min(wanted, possible)


def _allowed_by_sizes(trials: Trials, least: int, most: int) -> range:
    """The first few values of k that the limits on the clusters' sizes allow.

    If they allow none, the range still holds one k, so that the method can say what is wrong.
    """
    n = len(trials.space)
    if trials.fits.max_size is not None:
        max_size = as_integer(trials.fits.max_size, "max_size")
        least = max(least, (n + max_size - 1) // max_size)  # n / max_size, rounded up
    if trials.fits.min_size is not None:
        min_size = as_integer(trials.fits.min_size, "min_size")
        most = min(most, n // min_size)
    allowed = range(least, max(least, most) + 1)
    return allowed[:ALWAYS_TRIED]


def _try_suggested_k(trials: Trials, most: int) -> None:
    """Step 2: try the large k that suits a tree of a sample best, if it is worth trying."""
    report(f"looking for a k between {ALWAYS_TRIED + 1} and {most}")
    space, rows, weights = trials.scored_sample(TREE_ROWS)
    matrix = space.matrix()
    linkage = "ward" if space.measure is EUCLIDEAN else "average"
    tree = agnes(matrix, linkage)
    places = list(range(len(rows)))
    silhouette_of = silhouette_on(Sample(as_space(matrix, "precomputed"), places, weights))

    cut_scores = {k: silhouette_of(tree.cut(k=k)) for k in _ks_to_cut_at(most, len(rows))}
    suggested = max(cut_scores, key=lambda k: cut_scores[k])
    best_labels = trials.fit(trials.best()).labels
    best_so_far = silhouette_of([best_labels[row] for row in rows])
    if cut_scores[suggested] <= best_so_far - CUT_ALLOWANCE:
        return

    if trials.by == "bic":
        # BIC also improves when many Gaussians merely cover one curved cluster. So we ask that
        # they are well separated too.
        labels = trials.fit(suggested).labels
        if silhouette_of([labels[row] for row in rows]) <= REASONABLE:
            return
    trials.run([suggested])


def _ks_to_cut_at(most: int, rows: int) -> list[int]:
    """11, 13, 15, 17, 19, 22 and so on, up to `most`. The first is kept however few the rows."""
    ks = set()
    for i in range(CUT_COUNT):
        k = round((ALWAYS_TRIED + 1) * CUT_GROWTH**i)
        ks.add(min(k, most, rows))
    first, *later = sorted(ks)
    return [first] + [k for k in later if k < rows / ROWS_PER_CLUSTER]


def _try_neighbors(trials: Trials, most: int) -> None:
    """Step 3: go on until the values on both sides of the best k have been tried."""
    while True:
        best = trials.best()
        neighbors = [k for k in (best - 1, best + 1) if ALWAYS_TRIED < k <= most]
        untried = [k for k in neighbors if k not in trials.scores]
        if not untried:
            return
        trials.run(untried)
