"""Constraints that the nearest centres are of no help with."""

import random
import signal
from itertools import combinations

import pytest

import pyclust
from support import column


@pytest.fixture
def deadline():
    """Fail rather than hang: Lloyd's loop tries again for as long as a cluster is empty."""
    if not hasattr(signal, "SIGVTALRM"):
        yield
        return
    before = signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("no end", pytrace=False))
    signal.setitimer(signal.ITIMER_VIRTUAL, 2)  # processor time, so a busy machine does no harm
    yield
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, before)


def linked_pairs(middles):
    """Two linked points about each middle, so far out that no centre starts near a middle."""
    ends = [x + side * 100 * i for i, x in enumerate(middles, 1) for side in (-1, 1)]
    return column(*ends), [(row, row + 1) for row in range(0, len(ends), 2)]


@pytest.mark.parametrize(("pairs", "k"), [(2, 2), (4, 4), (20, 3)])
def test_linked_pairs_with_one_mean_still_fill_k_clusters(deadline, pairs, k):
    points, together = linked_pairs([0] * pairs)  # wherever the centres are, all want the same one
    labels = pyclust.constrained_kmeans(points, k, must_link=together).labels
    assert set(labels) == set(range(k))


def test_filling_empty_clusters_keeps_linked_pairs_together(deadline):
    points, together = linked_pairs([0] * 4)
    assert pyclust.constrained_kmeans(points, 4, must_link=together).labels == [
        row // 2 for row in range(8)
    ]


@pytest.mark.parametrize(
    ("seed", "n", "k", "count"),
    [(82, 40, 3, 90), (529, 40, 3, 90), (276, 60, 3, 135), (95, 40, 4, 165), (1, 60, 4, 260)],
)
def test_a_tangle_that_needs_backtracking_is_solved(seed, n, k, count):
    # row % k keeps every constraint, but has nothing to do with where the points lie. On these
    # draws local repair gives up, and the thorough search meets dead ends before it succeeds.
    allowed = [(a, b) for a, b in combinations(range(n), 2) if a % k != b % k]
    apart = random.Random(seed).sample(allowed, count)
    labels = pyclust.constrained_kmeans(column(*range(n)), k, cannot_link=apart, restarts=1).labels
    assert [(a, b) for a, b in apart if labels[a] == labels[b]] == []
    assert set(labels) == set(range(k))
