"""k-means with limits on the sizes of its clusters.

A van holds only so many parcels, and a class needs enough pupils. Lloyd's loop (kmeans.py) can
allow for that with a new assignment step. With costs[i][j] the squared distance from row i to
centre j, we want the labels that make the sum of costs[i][label of i] least, such that

    min_sizes[j] <= size of cluster j <= max_sizes[j]

That is a transportation problem, and it can be solved exactly. Let each cluster charge a price, and
keep each row where cost + price is least. No other assignment with the same sizes can then be
cheaper, for it would pay the same in prices. It remains to find prices that suit the limits.

Each cluster has a quota. That is its max_size if its price is above 0, and its min_size if its
price is below 0. At a price of 0, any size within the limits will do.

A cluster over its quota passes a row on, perhaps to one that passes on another, until the chain
reaches a cluster under its quota. The cheapest chain is a shortest path among the k clusters, in
which the step from a to b is the least that any row of a would pay to move to b. Dijkstra's
algorithm finds it. The clusters that it reached then raise their prices until the chain costs
nothing, so every row is still where it pays least, and the surplus is one less.

One more node, the sink, lets the quotas change. A step to it raises a cluster's quota by one, and a
step from it lowers one. Prices are measured from the sink's.

>>> costs = [[(x - center) ** 2 for center in (0, 10, 20)] for x in (0, 1, 2, 9, 11, 20)]
>>> for labels, prices in transport(costs, [1, 1, 1], [2, 2, 2], prices=[0, 0, 0]):
...     print(labels, prices)
[0, 0, 0, 1, 1, 2] [0, 0, 0, 0]
[0, 0, 1, 1, 2, 2] [140, 80, 0, 0]

Cost: n * k steps to begin, and about k^2 for each chain. There are fewer than 2 n chains, and far
fewer from the prices of the round before.
Conventions: the limits must allow n rows. Of equally cheap moves the first row's is made. Floats
lose small costs beside large prices, so the library gives its costs as whole numbers.
Source: Bradley, Bennett and Demiriz, "Constrained k-means clustering" (2000); Ahuja, Magnanti and
Orlin, Network Flows, section 9.7 (successive shortest paths).
"""

from collections.abc import Callable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from operator import add

Costs = Sequence[Sequence[int]]
Steps = dict[int, tuple[int, int]]  # to each node that can be reached: the cost, and who moves


class Clusters:
    """The labels, with a heap for each two clusters a and b: a's rows by their cost to go to b."""

    def __init__(self, costs: Costs, prices: list[int]) -> None:
        totals = (list(map(add, row, prices)) for row in costs)
        self.costs, self.labels = costs, [row.index(min(row)) for row in totals]
        self.heaps: list[list[list[tuple[int, int]]]] = [[[] for _ in prices] for _ in prices]
        for i, (row, a) in enumerate(zip(costs, self.labels)):
            own = row[a]
            for heap, cost in zip(self.heaps[a], row):
                heap.append((cost - own, i))
        for heaps in self.heaps:
            for heap in heaps:
                heapify(heap)

    def move(self, i: int, b: int) -> None:
        a, self.labels[i] = self.labels[i], b
        for heap in self.heaps[a]:  # a row that has left is thrown out once it comes to the top
            while heap and self.labels[heap[0][1]] != a:
                heappop(heap)
        for heap, cost in zip(self.heaps[b], self.costs[i]):
            heappush(heap, (cost - self.costs[i][b], i))


def cheapest_chain(
    start: int, steps_from: Callable[[int], Steps], surplus: list[int], prices: list[int]
) -> list[tuple[int, int, int]]:
    """Dijkstra's path to a node with a shortage, as (from, to, row). It also raises the prices."""
    reached, waiting, came_by = dict[int, int](), {start: 0}, {}
    while True:
        a = min(waiting, key=waiting.__getitem__)
        reached[a] = waiting.pop(a)
        if surplus[a] < 0:
            break
        for b, (cost, row) in steps_from(a).items():
            if b not in reached:
                length = reached[a] + cost + prices[b] - prices[a]
                if b not in waiting or length < waiting[b]:
                    waiting[b], came_by[b] = length, (a, b, row)
    for b, length in reached.items():
        prices[b] += reached[a] - length
    chain = []
    while a != start:
        chain.append(came_by[a])
        a = came_by[a][0]
    return chain


def transport(
    costs: Costs, min_sizes: list[int], max_sizes: list[int], prices: list[int]
) -> Iterator[tuple[list[int], list[int]]]:
    """From any prices, yield the labels and prices at the start and after each chain.

    The same two lists are yielded each time. The last price is the sink's.
    """
    clusters, sink = Clusters(costs, prices), len(prices)
    sizes = [len(heaps[0]) for heaps in clusters.heaps]
    quotas = [
        most if price > 0 else least if price < 0 else min(max(size, least), most)
        for price, size, least, most in zip(prices, sizes, min_sizes, max_sizes)
    ]
    surplus = [size - quota for size, quota in zip(sizes, quotas)] + [sum(quotas) - len(costs)]
    prices = [*prices, 0]

    def steps_from(a: int) -> Steps:
        if a == sink:
            return {b: (0, -1) for b in range(sink) if quotas[b] > min_sizes[b]}
        steps = {b: heap[0] for b, heap in enumerate(clusters.heaps[a]) if heap}
        return {**steps, sink: (0, -1)} if quotas[a] < max_sizes[a] else steps

    yield clusters.labels, prices
    while any(surplus):
        for a, b, row in cheapest_chain(surplus.index(max(surplus)), steps_from, surplus, prices):
            surplus[a] -= 1
            surplus[b] += 1
            if b == sink:
                quotas[a] += 1
            elif a == sink:
                quotas[b] -= 1
            else:
                clusters.move(row, b)
        yield clusters.labels, prices
