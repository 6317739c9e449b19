"""The Hopkins statistic: is there anything to cluster?

Every method returns clusters, even from evenly scattered points, so it pays to ask first. Drop
some probes at random into the box that holds the data, and pick as many of the data's own points.

    H = U / (U + W)     U = the summed distance from each probe to its nearest point
                        W = the summed distance from each picked point to its nearest other point

If the data is as random as the probes, the sums are alike and H is about 0.5. If it comes in
clumps, the probes land in empty space and H nears 1. A regular grid scores below 0.5.

>>> from random import Random
>>> points, source = [[x % 10 + 1000 * (x % 3)] for x in range(30)], Random(0)
>>> hopkins(points, source.sample(points, 10), source.random) > 0.95
True

Cost: n distances for each probe and each picked point.
Conventions: some texts, Han's among them, report 1 - H, and some raise the distances to the power
d. Copies of a point count as a clump, and so do correlated columns; the library allows for both.
Source: Hopkins and Skellam (1954); Han, Kamber and Pei, section 10.6.1.
"""

from collections.abc import Callable, Sequence
from heapq import nsmallest
from itertools import repeat
from math import dist, fsum

Points = Sequence[Sequence[float]]


def uniform_in_box(points: Points, count: int, random: Callable[[], float]) -> Points:
    """Random points, spread evenly over the box that holds the given ones."""
    sides = [(min(column), max(column) - min(column)) for column in zip(*points)]
    return [tuple([low + span * random() for low, span in sides]) for _ in range(count)]


def hopkins(points: Points, picked: Points, random: Callable[[], float]) -> float:
    """H, from 0 to 1. `random` gives uniform numbers from 0 to 1."""
    probes = uniform_in_box(points, len(picked), random)
    u = fsum(min(map(dist, repeat(probe), points)) for probe in probes)
    w = fsum(nsmallest(2, map(dist, repeat(point), points))[1] for point in picked)
    return u / (u + w) if u or w else 0.5
