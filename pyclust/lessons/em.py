"""Gaussian mixtures by EM, expectation-maximisation.

Suppose that each of n points in d columns was made by picking component j with chance w_j, and
then drawing from that component's Gaussian, with mean m_j and covariance matrix S_j:

    N_j(x) = exp(-(x - m_j)' S_j^-1 (x - m_j) / 2) / sqrt((2 pi)^d det S_j)

We want the parameters under which the data is most likely:

    log-likelihood = sum over points x of log(sum over j of w_j N_j(x))

If we knew who made each point, the parameters would be plain averages. If we knew the parameters,
Bayes's rule would say who probably made each point. That probability is the responsibility r_j(x).
So, as in k-means, start from a guess at the parameters and take turns:

    E step   r_j(x) = w_j N_j(x) / (the sum of that over all the components)

    M step   with n_j = sum of r_j(x), and each sum over all the points x,
             m_j = sum of r_j(x) x / n_j
             S_j = sum of r_j(x) (x - m_j) (x - m_j)' / n_j      about the new mean
             w_j = n_j / n

A round is an E step and then an M step, and we report the log-likelihood of the parameters that it
ends on. No round can lower that, so the loop climbs to a peak. The first round is always reported.
A later round that changes the log-likelihood by less than tol ends the loop, and is not reported. A
point's cluster is then the component with the most responsibility for it.

>>> start = [Component(0.5, [1.0], [[1.0]]), Component(0.5, [90.0], [[1.0]])]
>>> for mixture, log_likelihood in em([[0], [2], [100], [104]], start, tol=1e-6):
...     print(mixture[1], round(log_likelihood, 3))
Component(weight=0.5, mean=[102.0], covariance=[[4.0]]) -9.835

Far from its mean a density rounds to 0, and the E step would divide 0 by 0. So we work with the
logs of the terms w_j N_j(x), and subtract each point's largest log from all its logs before taking
exp. The steps take the data column by column, so that each line of Python serves all the points.

Cost: about n k d^2 steps a round.
Conventions: a component that shrinks onto a point, a line or anything else flat, or that is
responsible for no point, has a covariance with no inverse. That raises ZeroDivisionError. The
library prevents it by a floor on the variances, and also finds a start by k-means.
Source: Dempster, Laird and Rubin (1977); Zhou, section 9.4.3.
"""

from collections.abc import Callable, Iterator, Sequence
from math import exp, fsum, inf, log, tau
from operator import add, mul, sub, truediv
from typing import Any, NamedTuple

Vector = Sequence[float]
Matrix = Sequence[Vector]


class Component(NamedTuple):
    weight: float
    mean: Vector
    covariance: Matrix


def log_terms(columns: Matrix, component: Component) -> list[float]:
    """log(w N(x)) for every point x.

    This needs neither the inverse nor the determinant, for N is a product of one-column Gaussians:
    that of the first column, that of the second given the first, and so on. Knowing column u
    explains part of the gap and of the covariance of each later column v, as in a regression.
    """
    gaps = [[x - m for x in column] for column, m in zip(columns, component.mean)]
    s = [list(row) for row in component.covariance]
    rounding = [1e-14 * s[u][u] for u in range(len(s))]  # how far off each variance may be
    logs = [log(component.weight) if component.weight else -inf] * len(columns[0])
    for u in range(len(columns)):
        variance = s[u][u]
        if not variance > rounding[u]:
            raise ZeroDivisionError("the covariance has no inverse")
        at_mean, twice = -log(tau * variance) / 2, 2 * variance
        logs = [total + at_mean - gap * gap / twice for total, gap in zip(logs, gaps[u])]
        for v in range(u + 1, len(columns)):
            if slope := s[v][u] / variance:
                gaps[v] = [b - slope * a for a, b in zip(gaps[u], gaps[v])]
                s[v] = [b - slope * a for a, b in zip(s[u], s[v])]
                rounding[v] = max(rounding[v], slope * slope * rounding[u])
    return logs


def bayes(logs: Matrix) -> tuple[Matrix, float]:
    """From each component's log terms, to its responsibilities and the log-likelihood."""
    largest = list(map(max, zip(*logs)))
    terms = [list(map(exp, map(sub, row, largest))) for row in logs]
    totals = list(map(fsum, zip(*terms)))
    responsibilities = [list(map(truediv, row, totals)) for row in terms]
    return responsibilities, fsum(map(add, largest, map(log, totals)))


def e_step(columns: Matrix, mixture: list[Component]) -> tuple[Matrix, float]:
    """r_j(x) for each component j and point x, and the mixture's log-likelihood."""
    return bayes([log_terms(columns, component) for component in mixture])


def weighted_mean(column: Vector, r: Vector, n_j: float) -> float:
    """Measured from one of the component's own points, so that timestamps lose nothing."""
    origin = column[r.index(max(r))]
    return origin + fsum([share * (x - origin) for share, x in zip(r, column)]) / n_j


def m_step(columns: Matrix, responsibilities: Matrix) -> list[Component]:
    """The most likely parameters, given the responsibilities."""
    mixture, d = [], len(columns)
    for r in responsibilities:
        weight = fsum(r) / len(r)
        n_j = fsum(r) or 1.0  # a component with no responsibility stays, at weight 0
        mean = [weighted_mean(column, r, n_j) for column in columns]
        gaps = [[x - m for x in column] for column, m in zip(columns, mean)]
        covariance = [[0.0] * d for _ in range(d)]
        for u in range(d):
            weighted = list(map(mul, r, gaps[u]))
            for v in range(u + 1):
                covariance[u][v] = covariance[v][u] = fsum(map(mul, weighted, gaps[v])) / n_j
        mixture.append(Component(weight, mean, covariance))
    return mixture


def em(
    points: Matrix, mixture: list[Component], tol: float,
    e_step: Callable[[Matrix, list[Component]], tuple[Any, float]] = e_step,
    m_step: Callable[[Matrix, Any], list[Component]] = m_step,
) -> Iterator[tuple[list[Component], float]]:  # fmt: skip
    """Yield the mixture after each round, with its log-likelihood."""
    columns, previous = list(zip(*points)), -inf
    responsibilities, _ = e_step(columns, mixture)
    while True:
        mixture = m_step(columns, responsibilities)
        responsibilities, log_likelihood = e_step(columns, mixture)
        if abs(log_likelihood - previous) < tol:
            return
        yield mixture, log_likelihood
        previous = log_likelihood
