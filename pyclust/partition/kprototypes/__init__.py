"""k-modes and k-prototypes, for any mixed table. The method is in lessons/kprototypes.py.

>>> result = kprototypes([(1, "tea"), (3, "tea"), (8, "beer"), (9, "beer"), (10, None)], 2)
>>> result.labels, result.prototypes
([0, 0, 1, 1, 1], [(2.0, 'tea'), (9.0, 'beer')])

The rows become points, and the library's Lloyd loop runs on those from several starts.

mixed_points   the rows as points, and the prototypes as rows again
cost           the lesson's cost, in a form that is safe in very small or very large units
packed         that cost from one prototype to many points at once
bounds         the assignment step, which skips the points that cannot change clusters
running        the update step, which looks only at the points that did
search         the starts, and the choice of the best run

Conventions: by default gamma is the mean variance of the numeric columns. The step from the lowest
ordinal level to the highest costs as much as one mismatch. A run has converged when its labels
repeat those of any earlier round.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from math import fsum
from typing import Annotated, Any, NamedTuple

from ...core.by_name import by_name
from ...core.checks import Row, as_list, as_points, as_rows
from ...core.errors import InputError
from ...core.labels import first_appearance, renumber
from ...core.options import as_integer, as_k
from ...core.results import ByRow, Centers, Inputs, Predicting, RowIndices
from ...core.traces import MOST_ROWS, Trace, Traces, each_row, traced
from ...dissimilarity.kinds import Nominal
from ...dissimilarity.lookalikes import NOT_COORDINATES, compares_its_rows
from ...dissimilarity.measure import Measure
from ...dissimilarity.schema import Kinds, fit_schema, sort_key
from ...lessons.kprototypes import Rows
from ...neighbors.inputs import Coordinates
from ...neighbors.space import Space
from .mixed_points import MixedPoints
from .search import Search


@dataclass(frozen=True, repr=False)
class KPrototypes(Predicting):
    """The result of kprototypes or kmodes."""

    labels: ByRow[int]
    prototypes: Centers[Row]
    cost: float
    gamma: float
    iterations: int
    converged: bool
    _coding: MixedPoints = field(compare=False)
    _centers: Sequence[Sequence[Any]] = field(compare=False)  # as points, in the run's order
    _numbering: list[int] = field(compare=False)

    @property
    def modes(self) -> list[Row]:
        """The prototypes, by the name that they have in k-modes."""
        return self.prototypes

    def predict(self, rows: Iterable[Any]) -> list[int]:
        """The cheapest prototype for each row."""
        points = self._prepared(rows)
        labels = self._coding.cost.cheapest(points, self._centers)
        return renumber(labels, self._numbering)

    def costs(self, rows: Iterable[Any]) -> list[float]:
        """Each row's cost at its cheapest prototype. For the fitted rows, they add up to `cost`."""
        cost = self._coding.cost
        costs = []
        for x in self._prepared(rows):
            root = min(cost.root_cost(x, center) for center in self._centers)
            costs.append(root * root)
        return costs

    @property
    def inputs(self) -> Inputs:
        """Its columns are those that Gower's metric would take."""
        return self._coding.schema.inputs("gower")

    @property
    def cluster_count(self) -> int:
        return len(self.prototypes)

    def distance_name(self, metric: str | None = None) -> str:
        return "root of the cost to the prototype"

    def state(self) -> dict[str, Any]:
        return {"coding": self._coding, "centers": self._centers, "numbering": self._numbering}

    @classmethod
    def from_state(
        cls, *, coding: MixedPoints, centers: Rows, numbering: list[int], **fields: Any
    ) -> "KPrototypes":
        """The result with this state and these public fields."""
        return cls(**fields, _coding=coding, _centers=centers, _numbering=numbering)

    def _prepared(self, rows: Iterable[Any]) -> list[Row]:
        return self._coding.encode(by_name(rows, self._coding.schema.header, "rows"))

    def _measured(self, items: list[Row], labels: list[int]) -> list[float]:
        """To the prototypes as the caller sees them, in which a mean rank is a level again."""
        cost = self._coding.cost
        prototypes = self._coding.encode(self.prototypes)
        return [cost.root_cost(x, prototypes[j]) for x, j in zip(items, labels)]


@traced
class KPrototypesStep(NamedTuple):
    """One round: the clusters, their new prototypes, and the cost about those."""

    labels: ByRow[int]
    prototypes: Centers[Row]
    cost: float
    before: Annotated[list[Row], "points"]  # the prototypes that the rows were assigned to
    start: RowIndices  # the rows that were the run's first prototypes
    traces: Traces
    tie_order: list[int]  # the clusters in the run's own order. A tie goes to the first


class _Fit:
    """The best of several runs, and its translation into the caller's rows and values.

    The runs see the points in sorted order, so that the order of the rows makes no difference.
    """

    def __init__(
        self,
        rows: Iterable[Any],
        k: int,
        kinds: Kinds,
        gamma: float | None,
        restarts: int,
        max_iter: int,
        seed: int,
    ) -> None:
        schema, self.cells = fit_schema(rows, kinds)
        if not isinstance(rows, Coordinates) and _is_square_of_comparisons(self.cells):
            raise InputError(NOT_COORDINATES)
        self.coding = MixedPoints(schema, self.cells, gamma)
        self.cost = self.coding.cost
        points = self.coding.encode(zip(*self.cells))
        measure = Measure(as_rows, self.cost.root_cost, sort_key)
        space, self.order = Space(points, measure, schema.header).sorted()
        self.points = space.items
        k = as_k(k, space.count_distinct)
        max_iter = as_integer(max_iter, "max_iter")
        restarts = as_integer(restarts, "restarts")
        self.search = Search(self.points, self.cost)
        self.run = self.search.best_run(k, restarts, max_iter, seed)
        self.numbering = first_appearance(self.order.restore(self.run.labels))
        self.tie_order = [self.numbering.index(j) for j in range(len(self.numbering))]

    def row_labels(self, labels: Sequence[int]) -> list[int]:
        """The run's labels, in the order of the caller's rows and with the result's numbers."""
        return renumber(self.order.restore(labels), self.numbering)

    def prototypes(self, centers: Rows) -> list[Row]:
        """The run's centres, in the caller's values and in the result's order."""
        return [self.coding.decode(centers[j], self.cells) for j in self.numbering]

    def total_cost(self, labels: Sequence[int], centers: Rows) -> float:
        """The sum of each point's cost at the centre of its cluster."""
        roots = [self.cost.root_cost(x, centers[j]) for x, j in zip(self.points, labels)]
        return fsum(root * root for root in roots)

    def steps(self) -> Iterator[KPrototypesStep]:
        """Run the best run again, and describe each of its rounds."""
        points = self.order.restore(self.points)
        start: list[int] = []
        for latest in islice(self.search.rounds(self.run.start), self.run.iterations):
            labels = self.row_labels(latest.labels)
            before = [latest.centers[j] for j in self.numbering]
            if not start:
                start = [points.index(prototype) for prototype in before]
            traces = []
            if len(points) <= MOST_ROWS:
                traces.append(self._table_of_costs(points, before, labels))
            yield KPrototypesStep(
                labels=labels,
                prototypes=self.prototypes(latest.means),
                cost=self.total_cost(latest.labels, latest.means),
                before=self.prototypes(latest.centers),
                start=start,
                traces=traces,
                tie_order=self.tie_order,
            )

    def _table_of_costs(self, points: Rows, prototypes: Rows, labels: list[int]) -> Trace:
        """For each point, its cost at each prototype and then its cluster."""
        headings = [f"prototype {j}" for j in range(len(prototypes))] + ["cluster"]
        cells = []
        for x, label in zip(points, labels):
            roots = [self.cost.root_cost(x, prototype) for prototype in prototypes]
            costs = [root * root for root in roots]
            cells.append([*costs, label])
        title = "Costs of the prototypes"
        if self.tie_order != sorted(self.tie_order):
            order = ", ".join(str(j) for j in self.tie_order)
            title += f" (a tie goes to the first in the order {order})"
        return Trace(title, each_row(len(cells)), headings, cells)


def kprototypes(
    rows: Iterable[Any],
    k: int,
    *,
    kinds: Kinds = None,
    gamma: float | None = None,
    restarts: int = 10,
    max_iter: int = 100,
    seed: int = 0,
) -> KPrototypes:
    """Split mixed rows into k clusters with a low cost. The best of `restarts` runs is kept."""
    fit = _Fit(rows, k, kinds, gamma, restarts, max_iter, seed)
    run = fit.run
    return KPrototypes(
        labels=fit.row_labels(run.labels),
        prototypes=fit.prototypes(run.centers),
        cost=fit.total_cost(run.labels, run.centers),
        gamma=fit.coding.root_gamma**2 if gamma is None else float(gamma),
        iterations=run.iterations,
        converged=run.converged,
        _coding=fit.coding,
        _centers=run.centers,
        _numbering=fit.numbering,
    )


def kprototypes_steps(
    rows: Iterable[Any],
    k: int,
    *,
    kinds: Kinds = None,
    gamma: float | None = None,
    restarts: int = 10,
    max_iter: int = 100,
    seed: int = 0,
) -> Iterator[KPrototypesStep]:
    """Each round of the run that kprototypes keeps, with its clusters numbered the same way."""
    return _Fit(rows, k, kinds, gamma, restarts, max_iter, seed).steps()


def kmodes(
    rows: Iterable[Any], k: int, *, restarts: int = 10, max_iter: int = 100, seed: int = 0
) -> KPrototypes:
    """k-prototypes with every column a category, so that the cost counts mismatches."""
    table, kinds = _as_categories(rows)
    result = kprototypes(table, k, kinds=kinds, restarts=restarts, max_iter=max_iter, seed=seed)
    return replace(result, cost=_as_count(result.cost))


def kmodes_steps(
    rows: Iterable[Any], k: int, *, restarts: int = 10, max_iter: int = 100, seed: int = 0
) -> Iterator[KPrototypesStep]:
    """Each round of the run that kmodes keeps."""
    table, kinds = _as_categories(rows)
    run = kprototypes_steps(table, k, kinds=kinds, restarts=restarts, max_iter=max_iter, seed=seed)
    return (step._replace(cost=_as_count(step.cost)) for step in run)


def _as_categories(rows: Iterable[Any]) -> tuple[Iterable[Any], Kinds]:
    """The rows in a form that can be read twice, and kinds that make every column nominal."""
    table = as_list(rows, "rows") if isinstance(rows, Iterator) else rows
    width = len(as_rows(table)[0])
    return table, [Nominal()] * width


def _is_square_of_comparisons(columns: Sequence[Sequence[Any]]) -> bool:
    if len(columns) != len(columns[0]):
        return False
    try:
        square = as_points(columns)
    except InputError:  # It has categories or gaps.
        return False
    return compares_its_rows(len(square), square.__getitem__)


def _as_count(cost: float) -> float:
    """A count of mismatches, without the rounding error of taking roots and squaring them."""
    return float(round(cost))
