"""The silhouettes of many clusterings of one small sample, for the choice of a bandwidth.

The widths are those of lessons/silhouette.py. The lesson measures every pair for each clustering.
Here the pairs are measured once. And since two similar bandwidths give many of the same clusters,
we remember each cluster's summed distances too.

>>> Silhouettes([(0,), (2,), (8,), (12,)]).widths([[0, 1], [2, 3]])[0]
[0.8, 0.75]
"""

from itertools import repeat
from math import dist, fsum

from ...lessons.mean_shift import Points
from ...lessons.silhouette import silhouette_width


class Silhouettes:
    """Some points, with the distances between them."""

    def __init__(self, points: Points) -> None:
        self.distances = [list(map(dist, points, repeat(x))) for x in points]
        self.known_means: dict[tuple[int, ...], list[float]] = {}

    def widths(self, clusters: list[list[int]]) -> list[list[float]]:
        """For each cluster, the width of each of its rows. Rows in no cluster are left out.

        There must be two clusters or more, and each must have two rows or more.
        """
        by_cluster = [self._mean_distances(tuple(rows)) for rows in clusters]
        by_row = list(zip(*by_cluster))
        widths = []
        for j, rows in enumerate(clusters):
            own_widths = []
            for row in rows:
                means = list(by_row[row])
                # The mean for a row's own cluster includes its distance of 0 from itself.
                a = means.pop(j) * len(rows) / (len(rows) - 1)
                own_widths.append(silhouette_width(a, min(means)))
            widths.append(own_widths)
        return widths

    def _mean_distances(self, rows: tuple[int, ...]) -> list[float]:
        """Each point's mean distance to these rows."""
        if rows not in self.known_means:
            by_point = zip(*[self.distances[row] for row in rows])
            self.known_means[rows] = [total / len(rows) for total in map(fsum, by_point)]
        return self.known_means[rows]
