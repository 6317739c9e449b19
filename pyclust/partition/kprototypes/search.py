"""The runs of k-prototypes: each starts from k-means++, and the one with the lowest cost is kept.

These are the rules of kmeans/restarts.py, but all the costs come from packed.py.
"""

from collections.abc import Iterator, Sequence
from math import hypot, log

from ...core.draws import Draws
from ...core.labels import members
from ...lessons.kprototypes import Row, Rows
from ..kmeans.loop import Round, Run, first_lowest, lloyd, one_run
from ..kmeans.seeding import Seeding
from .bounds import Bounds, cheapest
from .cost import PrototypeCost
from .packed import Packed, pack
from .running import Columns, RunningPrototypes


class PrototypeSteps:
    """The steps that kmeans/loop.py needs. They remember each round, so they serve only one run."""

    def __init__(self, packed: Packed, columns: Columns) -> None:
        self.packed = packed
        self.bounds = Bounds(packed)
        self.running = RunningPrototypes(columns)

    def assign(self, centers: Rows) -> list[int]:
        """Label each point with its cheapest prototype."""
        return self.bounds.assign(centers)

    def update(self, labels: Sequence[int]) -> dict[int, Row]:
        """The prototype of each cluster that has points."""
        return self.running.update(labels)

    def farthest(self, centers: Rows) -> Row:
        """The point that costs most at its cheapest prototype."""
        roots = cheapest(self.packed, centers).least
        return self.packed.points[roots.index(max(roots))]


class _PackedSeeding(Seeding):
    """k-means++, which measures all the points against a candidate in one call."""

    def __init__(self, packed: Packed) -> None:
        super().__init__(packed.points, None, packed.cost.root_cost)
        self.packed = packed

    def _with_center(self, nearest: list[float], center: Row) -> list[float]:
        to_center = self.packed.roots_to(center)
        return [new if new < old else old for new, old in zip(to_center, nearest)]


class Search:
    """Some points, made ready for any number of runs."""

    def __init__(self, points: Rows, cost: PrototypeCost) -> None:
        self.packed = pack(points, cost)
        self.columns = Columns(points, cost.numbers)

    def rounds(self, prototypes: Rows) -> Iterator[Round]:
        """Lloyd's loop, which also stops at a round that repeats the labels of any earlier round.

        With missing numbers the labels can go round in a cycle, as the lesson explains. The round
        that closes a cycle keeps its prototypes, so that every row ends at its cheapest one.
        """
        seen = set()
        for latest in lloyd(PrototypeSteps(self.packed, self.columns), prototypes):
            labels = tuple(latest.labels)
            if labels in seen:
                yield latest._replace(means=latest.centers)
                return
            seen.add(labels)
            yield latest

    def best_run(self, k: int, restarts: int, max_iter: int, seed: int) -> Run:
        """The first of the runs with the lowest cost."""
        runs = self._runs(k, max_iter, Draws(seed))
        best = next(runs)
        lowest = self._root_of_cost(best)
        for _ in range(restarts - 1):
            run = next(runs)
            root = self._root_of_cost(run)
            if first_lowest([lowest, root]) == 1:
                best = run
                lowest = root
        return best

    def _runs(self, k: int, max_iter: int, draws: Draws) -> Iterator[Run]:
        """One run after another, each from a new start."""
        seeding = _PackedSeeding(self.packed)
        while True:
            start = seeding.draw_centers(k, draws, candidates=2 + int(log(k)), by_distance=True)
            yield one_run(self.rounds, start, max_iter)

    def _root_of_cost(self, run: Run) -> float:
        """The square root of the run's total cost."""
        roots = []
        for j, rows in members(run.labels).items():
            roots += self.packed.subset(rows).roots_to(run.centers[j])
        return hypot(*roots)
