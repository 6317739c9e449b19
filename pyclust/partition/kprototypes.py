"""k-modes and k-prototypes, for any mixed table. The method is in lessons/kprototypes.py.

>>> result = kprototypes([(1, "tea"), (3, "tea"), (8, "beer"), (9, "beer"), (10, None)], 2)
>>> result.labels, result.prototypes
([0, 0, 1, 1, 1], [(2.0, 'tea'), (9.0, 'beer')])

Conventions: by default gamma is the mean variance of the numeric columns. From the lowest ordinal
level to the highest is one mismatch.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from ..core.checks import Row, as_list, as_rows
from ..core.labels import first_appearance, renumber
from ..core.results import ByRow, Centers, Result
from ..dissimilarity.kinds import Nominal
from ..dissimilarity.measure import Measure
from ..dissimilarity.schema import Kinds, fit_schema, sort_key
from ..lessons import kprototypes as lesson
from ..lessons.kmeans import lloyd
from ..lessons.mahalanobis import dot
from ..neighbors.space import Space
from .mixed_points import MixedPoints
from .restarts import best_run


@dataclass(frozen=True, repr=False)
class KPrototypes(Result):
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
        steps = lesson.KPrototypes(self._coding.split, self._coding.root_gamma)
        return renumber(steps.assign(self._coding.encode(rows), self._centers), self._numbering)


def kprototypes(
    rows: Iterable[Any], k: int, *, kinds: Kinds = None, gamma: float | None = None,
    restarts: int = 10, max_iter: int = 100, seed: int = 0,
) -> KPrototypes:  # fmt: skip
    """Split mixed rows into k clusters with a low cost. The best of `restarts` runs is kept."""
    schema, cells = fit_schema(rows, kinds)
    coding = MixedPoints(schema, cells, gamma)
    steps = lesson.KPrototypes(coding.split, coding.root_gamma)
    measure = Measure(as_rows, steps.root_cost, sort_key)
    space, order = Space(coding.encode(zip(*cells)), measure, schema.header).sorted()
    rounds = partial(steps.run, lloyd, space.items)
    run = best_run(space, rounds, k, "kmeans++", restarts, max_iter, seed)
    numbering = first_appearance(labels := order.restore(run.labels))
    roots = [steps.root_cost(x, run.centers[j]) for x, j in zip(space.items, run.labels)]
    return KPrototypes(
        renumber(labels, numbering), [coding.decode(run.centers[j], cells) for j in numbering],
        dot(roots, roots), coding.root_gamma**2 if gamma is None else float(gamma),
        run.iterations, run.converged, coding, run.centers, numbering,
    )  # fmt: skip


def kmodes(
    rows: Iterable[Any], k: int, *, restarts: int = 10, max_iter: int = 100, seed: int = 0
) -> KPrototypes:
    """k-prototypes with every column a category, so that the cost counts mismatches."""
    table = as_list(rows, "rows") if isinstance(rows, Iterator) else rows  # it is read twice
    kinds = [Nominal()] * len(as_rows(table)[0])
    result = kprototypes(table, k, kinds=kinds, restarts=restarts, max_iter=max_iter, seed=seed)
    return replace(result, cost=float(round(result.cost)))
