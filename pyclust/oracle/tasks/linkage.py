"""The task linkage. Its cases cover every linkage, and the caller chooses among them."""

from typing import Any

from ..families import RandomData, point_sets
from ..terms import Terms
from ..trees import LINKAGES, verify_linkage
from .task import Inputs, Task, never_unique, nothing_large


def for_linkage(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        for linkage in LINKAGES:  # few points: the naive algorithm is cubic, and means are slow
            yield family, [points[: 66 if linkage in ("single", "average") else 24], linkage]
    for linkage in LINKAGES:
        yield "inversions", [[[0.0, 0.0], [10.0, 0.0], [5.0, 9.0], [40.0, 0.0]], linkage]


def _has_pair(terms: Terms, points: Any, linkage: str) -> bool:
    return len(points) > 1


def _judge_linkage(answer: Any, terms: Terms, points: Any, linkage: str) -> None:
    verify_linkage(answer, terms.precision, terms.space(points), linkage)


LINKAGE = Task(
    ("points", "linkage"), for_linkage, nothing_large, _has_pair, _judge_linkage,
    never_unique,
)  # fmt: skip
