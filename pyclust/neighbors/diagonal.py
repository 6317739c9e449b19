"""Covariances with nothing off the diagonal, in time and memory that grow only with the columns.

The columns are then independent, so each step of lessons/em.py can take them one at a time.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import add
from typing import Any

from ..lessons.em import Component, Matrix, log_terms, m_step


@dataclass(frozen=True)
class Diagonal(Sequence[Any]):
    """A square matrix that makes a row only when it is asked for one."""

    variances: list[float]

    def __len__(self) -> int:
        return len(self.variances)

    def __getitem__(self, u: Any) -> Any:
        row = [0.0] * len(self)
        row[u] = self.variances[u]
        return row


def variances_of(covariance: Matrix) -> list[float]:
    if isinstance(covariance, Diagonal):
        return covariance.variances
    return [row[u] for u, row in enumerate(covariance)]


def diagonal_log_terms(columns: Matrix, component: Component) -> list[float]:
    """The lesson's log_terms. The weight counts once, with the first column."""
    weight, logs = component.weight, [0.0] * len(columns[0])
    for column, mean, variance in zip(columns, component.mean, variances_of(component.covariance)):
        logs = list(map(add, logs, log_terms([column], Component(weight, [mean], [[variance]]))))
        weight = 1.0
    return logs


def diagonal_m_step(columns: Matrix, responsibilities: Matrix) -> list[Component]:
    by_component = zip(*(m_step([column], responsibilities) for column in columns))
    return [
        Component(own[0].weight, [c.mean[0] for c in own], Diagonal([s[0][0] for *_, s in own]))
        for own in by_component
    ]
