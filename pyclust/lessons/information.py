"""External indices from the table of clusters against classes: purity and information.

Purity gives each cluster its commonest class, and counts the share of rows that are then right.
It is easy to read, but a cluster for every row scores a perfect 1.

Mutual information asks how much a row's cluster tells of its class. With p for shares of the rows:

    entropy              H  = -sum of p ln p, over the clusters or over the classes
    mutual information   MI = sum of p(cluster, class) ln(p(cluster, class) / (p(cluster) p(class)))
    normalised           MI / mean of the two H
    adjusted             (MI - E) / (mean of the two H - E), where E is the MI of shuffled labels

>>> purity([0, 0, 1, 1], "aaab"), round(normalized_mutual_info([0, 0, 1, 1], "aaab"), 3)
(0.75, 0.344)

Higher is better. Only the adjusted form does not reward having many clusters.

Cost: a few passes over the labels; E adds a short sum for each pair of distinct sizes.
Conventions: natural logarithms, and scikit-learn's arithmetic mean. Identical partitions score 1,
but for plain MI.
Source: Vinh, Epps and Bailey (2010); Rosenberg and Hirschberg, "V-measure" (2007).
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from math import fsum, log, log1p

Labels = Sequence[Hashable]


def purity(labels: Labels, reference: Labels) -> float:
    """The share of rows that have the commonest class of their cluster."""
    largest: Counter[Hashable] = Counter()
    for (cluster, _), count in Counter(zip(labels, reference)).items():
        largest[cluster] = max(largest[cluster], count)
    return sum(largest.values()) / len(labels)


def term(both: int, a: int, b: int, n: int) -> float:
    """One term of MI, for groups of a and b rows. Whole numbers keep a ratio near 1 precise."""
    above, below = n * both, a * b
    return both / n * (log1p((above - below) / below) if below < 2 * above else log(above / below))


def entropy(labels: Labels) -> float:
    """H, which is the MI of the labels with themselves."""
    return fsum(term(size, size, size, len(labels)) for size in Counter(labels).values())


def mutual_info(labels: Labels, reference: Labels) -> float:
    """MI, in nats: from 0 up to the smaller entropy."""
    clusters, classes, n = Counter(labels), Counter(reference), len(labels)
    cells = Counter(zip(labels, reference)).items()
    return max(0.0, fsum(term(both, clusters[i], classes[j], n) for (i, j), both in cells))


def identical(labels: Labels, reference: Labels) -> bool:
    return len(set(zip(labels, reference))) == len(set(labels)) == len(set(reference))


def v_measure(labels: Labels, reference: Labels, beta: float = 1.0) -> float:
    """The harmonic mean of homogeneity, MI / H(classes), and completeness, MI / H(clusters).

    Completeness weighs beta times as much. At beta = 1 this is the normalised MI.
    """
    if identical(labels, reference):
        return 1.0
    entropies = entropy(reference) + beta * entropy(labels)
    return min(1.0, (1 + beta) * mutual_info(labels, reference) / (entropies or 1))


def normalized_mutual_info(labels: Labels, reference: Labels) -> float:
    """MI over the mean entropy, from 0 to 1."""
    return v_measure(labels, reference)


def overlap_chances(a: int, b: int, n: int) -> dict[int, float]:
    """The chance of each overlap between random groups of a and b rows (hypergeometric).

    Each chance is a simple ratio times its neighbour, so we work outwards from the likeliest.
    """
    likeliest = (a + 1) * (b + 1) // (n + 2)
    odds, m = {likeliest: 1.0}, likeliest
    while odds[m] > 1e-30:
        odds[m + 1] = odds[m] * (a - m) * (b - m) / ((m + 1) * (n - a - b + m + 1))
        m += 1
    m = likeliest
    while odds[m] > 1e-30:
        odds[m - 1] = odds[m] * m * (n - a - b + m) / ((a - m + 1) * (b - m + 1))
        m -= 1
    total = fsum(odds.values())
    return {overlap: share / total for overlap, share in odds.items() if share}


def adjusted_mutual_info(labels: Labels, reference: Labels) -> float:
    """1 for identical partitions, and 0 on average for shuffled labels. It can be negative."""
    if identical(labels, reference):
        return 1.0
    # Groups of the same sizes add the same to E, so each pair of sizes is worked out once.
    cluster_sizes, class_sizes = (Counter(Counter(side).values()) for side in (labels, reference))
    expected = fsum(
        times_a * times_b * chance * term(both, a, b, len(labels))
        for a, times_a in cluster_sizes.items()
        for b, times_b in class_sizes.items()
        for both, chance in overlap_chances(a, b, len(labels)).items()
        if both
    )
    most = (entropy(labels) + entropy(reference)) / 2
    return (mutual_info(labels, reference) - expected) / (most - expected)
