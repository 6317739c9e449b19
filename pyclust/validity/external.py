"""Indices against reference labels. See the lessons pair_counting, information and bcubed."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from ..core.labels import Labels, as_labels
from ..core.options import as_amount
from ..lessons import bcubed as by_row, information, pair_counting

T = TypeVar("T")


def _as_both(labels: Labels, reference: Labels) -> tuple[list[Any], list[Any]]:
    ours = as_labels(labels)
    return ours, as_labels(reference, len(ours), "reference")


def _public(index: Callable[[Any, Any], T]) -> Callable[..., T]:
    @wraps(index)
    def checked(labels: Labels, reference: Labels) -> T:
        return index(*_as_both(labels, reference))

    checked.__module__ = __name__  # where pickle will look for it
    return checked


pair_counts = _public(pair_counting.pair_counts)
jaccard_index = _public(pair_counting.jaccard_index)
fowlkes_mallows = _public(pair_counting.fowlkes_mallows)
rand_index = _public(pair_counting.rand_index)
adjusted_rand = _public(pair_counting.adjusted_rand)
purity = _public(information.purity)
mutual_info = _public(information.mutual_info)
normalized_mutual_info = _public(information.normalized_mutual_info)
adjusted_mutual_info = _public(information.adjusted_mutual_info)
bcubed = _public(by_row.bcubed)


def v_measure(labels: Labels, reference: Labels, *, beta: float = 1.0) -> float:
    """The harmonic mean of homogeneity and completeness, of which the second weighs beta times."""
    return information.v_measure(*_as_both(labels, reference), as_amount(beta, "beta"))
