"""The library and the lessons as functions for fuzzy_cmeans, kmodes, kprototypes and mean_shift."""

from random import Random

import pyclust as pc
from pyclust.lessons import fuzzy_cmeans, kprototypes, mean_shift


def joined(points, categories):
    return [(*point, *cells) for point, cells in zip(points, categories)]


def our_fuzzy_cmeans(points, k, m):
    result = pc.fuzzy_cmeans(points, k, m=m)
    return result.centers, result.memberships


def our_kmodes(categories, k):
    return pc.kmodes(categories, k, restarts=1).labels


def our_kprototypes(points, categories, k, gamma):
    kinds = [pc.Interval()] * len(points[0]) + [pc.Nominal()] * len(categories[0])
    rows = joined(points, categories)
    return pc.kprototypes(rows, k, kinds=kinds, gamma=gamma, restarts=1).labels


def our_mean_shift(points, bandwidth, kernel="flat"):
    result = pc.mean_shift(points, bandwidth, kernel)
    return result.centers, result.labels


def lesson_fuzzy_cmeans(points, k, m):
    start = Random(0).sample(sorted({tuple(point) for point in points}), k)
    _, centers = list(fuzzy_cmeans.fuzzy_cmeans(points, start, m, tol=1e-4))[-1]
    return centers, fuzzy_cmeans.memberships(points, centers, m)


def lesson_kprototypes(points, categories, k, gamma, run=kprototypes.kprototypes):
    rows = joined(points, categories)
    numbers = len(points[0])
    distinct = {row if gamma else row[:numbers]: row for row in rows}
    start = Random(0).sample(list(distinct.values()), k)
    labels, _ = list(run(rows, start, numbers, gamma))[-1]
    return labels


def lesson_kmodes(categories, k, run=kprototypes.kprototypes):
    return lesson_kprototypes([[]] * len(categories), categories, k, 1, run)


def lesson_mean_shift(points, bandwidth):
    labels, modes = mean_shift.mean_shift(points, bandwidth, mean_shift.flat)
    return modes, labels


LIBRARY = {
    "fuzzy_cmeans": our_fuzzy_cmeans,
    "kmodes": our_kmodes,
    "kprototypes": our_kprototypes,
    "mean_shift": our_mean_shift,
}

LESSON = {
    "fuzzy_cmeans": lesson_fuzzy_cmeans,
    "kmodes": lesson_kmodes,
    "kprototypes": lesson_kprototypes,
    "mean_shift": lesson_mean_shift,
}
