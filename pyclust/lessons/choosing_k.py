"""Choosing k: run a method for each k, and score the results.

The sum of squared errors (SSE) cannot choose, since it always falls as k grows. Each of these
weighs the fall against something:

    elbow               the falls that come after it                                see below
    silhouette          the distance to the next cluster; for any metric            highest wins
    Calinski-Harabasz   the variance between the clusters                           highest wins
    BIC                 the number of parameters; made for mixtures                 lowest wins
    gap                 the fall that points with no clusters would show            see below

The silhouette and Calinski-Harabasz have lessons of their own. Only BIC and the gap can answer
"k = 1: no clusters".

The SSE falls steeply until each true cluster has a centre, and gently after that. The elbow is that
turn in the curve. It is usually found by eye. We measure each fall in log SSE, and take the k whose
fall is the largest multiple of the steepest one after it. So it is never the first k or the last.

>>> elbow({1: log(900), 2: log(400), 3: log(50), 4: log(42), 5: log(35)})
3

More components always fit better, so the Bayesian information criterion charges for each of a
model's p parameters: BIC = -2 log-likelihood + p ln n. A partition has no likelihood of its own, so
we read its clusters as Gaussian balls of one variance, as X-means does.

For the gap, run the method also on several sets of uniform points in the box that holds the data:

    gap = (mean log SSE of the uniform sets) - (log SSE of the data)

We take the smallest k whose gap is within two standard errors of the highest. The paper's rule
compares k only with k + 1, and so stops at 1 on clusters that come in groups.

>>> gaps = {1: gap(9.0, [9.0, 9.2]), 2: gap(5.0, [7.9, 8.1]), 3: gap(4.2, [7.2, 7.4])}
>>> [round(value, 2) for value, _ in gaps.values()], choose_by_gap(gaps)
([0.1, 3.0, 3.1], 2)

Cost: one run for each k, and for the gap one more on each uniform set.
Source: Tibshirani, Walther and Hastie (2001); Schwarz (1978); Pelleg and Moore, "X-means" (2000).
"""

from collections.abc import Sequence
from math import fsum, log, sqrt, tau
from statistics import mean, pstdev


def bic(log_likelihood: float, parameters: int, n: float) -> float:
    return -2 * log_likelihood + parameters * log(n)


def partition_bic(log_sse: float, sizes: Sequence[int], d: int) -> float:
    """The BIC of clusters of these sizes in d columns, as balls."""
    n = sum(sizes)
    log_variance = log_sse - log(n * d)
    of_labels = fsum(size * log(size / n) for size in sizes)
    of_points = -n * d / 2 * (log(tau) + log_variance + 1)
    return bic(of_labels + of_points, len(sizes) * (d + 1), n)


def elbow(log_sse: dict[int, float]) -> int:
    """The chosen k, given the log SSE at three or more."""
    ks = sorted(log_sse)
    falls = {k: (log_sse[before] - log_sse[k]) / (k - before) for before, k in zip(ks, ks[1:])}

    def sharpness(k: int) -> float:
        return falls[k] / max(1e-9, *(falls[later] for later in ks if later > k))

    return max(ks[1:-1], key=sharpness)


def gap(log_sse: float, of_uniform: Sequence[float]) -> tuple[float, float]:
    """The gap at one k and its standard error, from the log SSE of the data and of each set."""
    return mean(of_uniform) - log_sse, pstdev(of_uniform) * sqrt(1 + 1 / len(of_uniform))


def choose_by_gap(gaps: dict[int, tuple[float, float]]) -> int:
    """The chosen k, given the gap and its standard error at each."""
    highest, error = max(gaps.values(), key=lambda pair: pair[0])
    return min(k for k, (value, _) in gaps.items() if value >= highest - 2 * error)
