"""Affinity propagation: clusters round exemplars, whose number follows from a preference.

It needs only dissimilarities, and each cluster comes with a real example. The default preference
gives many small clusters, and a lower one gives fewer. The method is in
lessons/affinity_propagation.py.

>>> result = affinity_propagation([[0], [1], [3], [10], [11], [13]])
>>> result.labels, result.exemplars, result.converged, result.predict([[9]])
([0, 0, 0, 1, 1, 1], [1, 4], True, [1])

Conventions: copies of an item are given once, with their number as a weight, unless they are only
a few stray pairs. The default preference is the median of the square of similarities, with its
diagonal of zeros, as in scikit-learn, but without the zeros between weighted copies. Ties go to
the item that is nearest to the middle of the data, and then by sorted order. A run that does not
converge gives the best exemplars of its last 100 rounds. As in scikit-learn, each exemplar is then
replaced by the best member of its cluster. Every item ends at its nearest exemplar.

Of the lesson's code, the library runs only `has_converged`. It passes the same messages, but in
n^2 steps a round where the lesson takes n^3. The files are:

    items.py        the distinct items and their distances, in the order that breaks ties
    attempts.py     the rounds of one call, which start again if they do not converge
    exemplars.py    from the exemplars of a round to the final clusters
    steps.py        picks the messages and the median, on lists or on arrays
    lists.py        those two steps on lists
    arrays.py       those two steps on the caller's arrays
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import hypot, sqrt
from typing import Any, NamedTuple

from ...core.checks import Header, as_squared
from ...core.errors import InputError
from ...core.labels import renumber
from ...core.options import as_amount, as_integer
from ...core.results import ByRow, Inputs, Predicting, RowIndices
from ...dissimilarity.metrics import Metric
from ...dissimilarity.similarities import Similarities, similarity_measure
from ...neighbors.inputs import DEFAULT, Data, as_space
from ...neighbors.new_items import inputs_of, new_items
from ...neighbors.space import Space
from .attempts import Progress, all_rounds
from .exemplars import cheapest, clusters_by_row, first_least, refined
from .items import DistinctItems
from .steps import steps_for

# A run that has not converged may have stopped in the middle of a swing, with poor exemplars. So
# it gives the best of this many last rounds.
LOOK_BACK = 100


@dataclass(frozen=True, repr=False)
class AffinityPropagation(Predicting):
    """The result of affinity_propagation. exemplars[i] is the row that represents cluster i."""

    labels: ByRow[int]
    exemplars: RowIndices
    preference: float
    damping: float
    iterations: int
    converged: bool
    _space: Space = field(compare=False)  # the exemplars, in the order that breaks ties
    _numbering: list[int] = field(compare=False)  # each cluster's place among those

    center_word = "exemplar"

    def predict(self, items: Iterable[Any]) -> list[int]:
        """Each item's nearest exemplar. After a fit to a square, an item is a new row of it."""
        prepared = self._prepared(items)
        nearest = [first_least(self._space.distances(item)) for item in prepared]
        return renumber(nearest, self._numbering)

    @property
    def inputs(self) -> Inputs:
        return inputs_of(self._space)

    @property
    def cluster_count(self) -> int:
        return len(self.exemplars)

    @property
    def central_rows(self) -> list[int]:
        return self.exemplars

    def state(self) -> dict[str, Any]:
        return {"space": self._space, "numbering": self._numbering}

    @classmethod
    def from_state(
        cls, *, space: Space, numbering: list[int], **fields: Any
    ) -> "AffinityPropagation":
        """The result with this state and these public fields."""
        return cls(**fields, _space=space, _numbering=numbering)

    def _prepared(self, rows: Iterable[Any]) -> list[Any]:
        return new_items(rows, self._space)

    def _measured(self, items: list[Any], labels: list[int]) -> list[float]:
        space = self._space
        centers = [space.items[j] for j in self._numbering]
        return [float(space.measure.formula(x, centers[j])) for x, j in zip(items, labels)]


class AffinityPropagationStep(NamedTuple):
    """One round. Until there is an exemplar, every label is NOISE."""

    labels: ByRow[int]
    exemplars: RowIndices
    choices: ByRow[int]  # the row that each row would take for its exemplar
    damping: float
    restarted: bool  # this is not in the first attempt
    converged: bool
    is_result: bool  # this is no round, but the result that follows the last
    evidence: ByRow[float]  # the messages r(k, k) + a(k, k). It is positive for an exemplar


def affinity_propagation(
    data: Data,
    *,
    metric: Metric = DEFAULT,
    preference: float | None = None,
    damping: float | None = None,
    max_iter: int = 1000,
    xp: Any = None,
) -> AffinityPropagation:
    """Choose exemplars by passing messages, and label each item with the nearest.

    The similarity is minus the squared distance, and the preference is in the same units. If the
    messages have not converged in 100 / (1 - damping) rounds, they start again with ties broken
    more firmly. The default damping is 0.5, then 0.7, and last 0.9. With that default, messages
    that swing widely start again much sooner. max_iter caps all the rounds.
    With metric="similarity", the data is the square of similarities, whose median is the default
    preference.
    """
    run = _Run(data, metric, preference, damping, max_iter, xp)
    return run.result(list(run.rounds()))


def affinity_propagation_steps(
    data: Data,
    *,
    metric: Metric = DEFAULT,
    preference: float | None = None,
    damping: float | None = None,
    max_iter: int = 1000,
    xp: Any = None,
) -> Iterator[AffinityPropagationStep]:
    """Each round of affinity_propagation, and then its result, whose exemplars are refined."""
    return _Run(data, metric, preference, damping, max_iter, xp).steps()


class _Run:
    """The checked options and the distinct items of one call.

    Distances are measured in `unit`, the root of minus the preference. Otherwise the squares of
    tiny distances would vanish. In that unit, the preference is -1.

    Similarities are turned into distances. That takes one number from all of them and from the
    preference, which changes no message.
    """

    def __init__(
        self,
        data: Data,
        metric: Metric,
        preference: float | None,
        damping: float | None,
        max_iter: int,
        xp: Any,
    ) -> None:
        self.damping = None if damping is None else _as_damping(damping)
        self.max_iter = as_integer(max_iter, "max_iter")
        if preference is not None:
            preference = as_squared(preference, "preference")
        self.square = Similarities(data) if metric == "similarity" else None
        if self.square is None:
            self.space = as_space(data, metric, xp)
            top = 0.0
        else:
            self.space = as_space(self.square.distances(), DEFAULT, xp)
            top = self.square.top
        self.items = DistinctItems(self.space)
        if preference is None:
            self.unit = _root_of_median_square(self.items)
            self.preference = top - self.unit * self.unit
        else:
            self.unit = sqrt(max(top - preference, 0.0))
            self.preference = preference

    def rounds(self) -> Iterator[Progress]:
        return all_rounds(self.items, self.unit, self.damping, self.max_iter)

    def result(self, rounds: list[Progress]) -> AffinityPropagation:
        last = rounds[-1]
        exemplars = last.exemplars
        if not last.converged:
            candidates = [[0]]  # The most central item will do if no round had an exemplar.
            candidates += [past.exemplars for past in rounds[-LOOK_BACK:] if past.exemplars]
            exemplars = cheapest(self.items, candidates, self.unit)
        exemplars = refined(self.items, exemplars)
        clusters = clusters_by_row(self.items, exemplars)
        return AffinityPropagation(
            labels=clusters.labels,
            exemplars=clusters.exemplars,
            preference=self.preference,
            damping=last.damping,
            iterations=len(rounds),
            converged=last.converged,
            _space=self._for_prediction([self.items.rows[k] for k in exemplars]),
            _numbering=clusters.numbering,
        )

    def _for_prediction(self, rows: list[int]) -> Space:
        if self.square is None:
            return self.space.for_prediction(rows)
        return Space(rows, similarity_measure(len(self.square), self.square.top), Header(0))

    def steps(self) -> Iterator[AffinityPropagationStep]:
        rounds = []
        for now in self.rounds():
            rounds.append(now)
            clusters = clusters_by_row(self.items, now.exemplars)
            evidence = [x * self.unit * self.unit for x in now.evidence]
            step = AffinityPropagationStep(
                labels=clusters.labels,
                exemplars=clusters.exemplars,
                choices=[self.items.rows[now.choices[item]] for item in self.items.item_of_row],
                damping=now.damping,
                restarted=now.restarted,
                converged=now.converged,
                is_result=False,
                evidence=[evidence[item] for item in self.items.item_of_row],
            )
            yield step
        result = self.result(rounds)
        yield step._replace(
            labels=result.labels,
            exemplars=result.exemplars,
            choices=[result.exemplars[label] for label in result.labels],
            is_result=True,
        )


def _root_of_median_square(items: DistinctItems) -> float:
    """The root of the median squared distance, worked out without squaring anything."""
    lower, upper = steps_for(items.matrix, items.weights).middle_distances()
    return hypot(lower, upper) / sqrt(2)


def _as_damping(value: object) -> float:
    damping = as_amount(value, "damping", zero=True)
    if damping >= 1:
        raise InputError(f"damping must be below 1, not {value}: the messages would never change")
    return damping
