"""Clustering before classifying: when labels are dear, cluster first and label one row of each.

The data is made up: twelve kinds of customer, some of them rare, of which half buy and half do not.
"""

import random
from math import dist
from statistics import mean

import pyclust

draw, BUDGET = random.Random(0), 12
kinds = [[draw.uniform(-10, 10) for _ in range(5)] for _ in range(BUDGET)]


def customers(count):
    chosen = draw.choices(range(BUDGET), weights=range(2, BUDGET + 2), k=count)
    return [[draw.gauss(x, 1.5) for x in kinds[j]] for j in chosen], [j % 2 for j in chosen]


(points, buys), (new_points, new_buys) = customers(400), customers(400)


def accuracy(labelled):
    """Give each new customer the class of the nearest row whose label we paid for."""
    nearest = (min(labelled, key=lambda row: dist(x, points[row])) for x in new_points)
    return mean(buys[row] == truth for row, truth in zip(nearest, new_buys))


at_random = mean(accuracy(draw.sample(range(len(points)), BUDGET)) for _ in range(20))
on_medoids = accuracy(pyclust.kmedoids(points, BUDGET).medoids)
print(f"{BUDGET} labels on random rows: {at_random:.0%} right")
print(f"{BUDGET} labels on the medoids: {on_medoids:.0%} right")
