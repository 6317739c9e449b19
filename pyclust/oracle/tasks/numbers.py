"""The tasks whose answer is a number: the distances and the validity indices."""

from collections.abc import Callable
from typing import Any

from ..exact_distances import DISTANCES
from ..external import EXTERNAL
from ..internal import INTERNAL
from ..ranges import TAKE_A_METRIC, range_for, verify_number
from ..terms import Terms
from . import distance_cases, index_cases
from .large_numbers import LARGE
from .task import Inputs, Task, Unique, nothing_large, rounded_up


def _numeric_task(name: str, parameters: str, inputs: Callable[..., Inputs]) -> Task:
    def has_a_value(terms: Terms, *arguments: Any) -> bool:
        return range_for(name, terms, arguments) is not None

    def judge(answer: Any, terms: Terms, *arguments: Any) -> None:
        verify_number(name, answer, terms, *arguments)

    def unique(terms: Terms, *arguments: Any) -> Unique | None:
        """None for infinity, and for a value so near 0 that rounding is much of it."""
        if not (found := range_for(name, terms, arguments)) or found[1].is_infinite():
            return None
        low, value, high = found
        if (margin := max(value - low, high - value)) > abs(value) / 10:
            return None
        return Unique(float(value), rounded_up(margin / abs(value)) if margin else 0.0)

    names, large = tuple(parameters.split()), LARGE.get(name, nothing_large)
    takes_metric = name in TAKE_A_METRIC
    return Task(names, inputs, large, has_a_value, judge, unique, takes_metric=takes_metric)


_NUMERIC_TASKS: dict[str, tuple[str, Callable[..., Inputs]]] = {  # the parameters and the inputs
    **dict.fromkeys(INTERNAL, ("points labels", index_cases.for_internal)),
    **dict.fromkeys(EXTERNAL, ("labels reference", index_cases.for_external)),
    **dict.fromkeys(DISTANCES, ("x y", distance_cases.for_vectors)),
    **dict.fromkeys(["symmetric_binary", "asymmetric_binary"], ("x y", distance_cases.for_bits)),
    **dict.fromkeys(["hamming", "simple_matching"], ("x y", distance_cases.for_categories)),
    "dbcv": ("points labels", index_cases.for_dbcv),
    "cophenetic_correlation": ("merges points", index_cases.for_cophenetic),
    "haversine": ("x y", distance_cases.for_places),
    "edit_distance": ("x y", distance_cases.for_strings),
    "minkowski": ("x y p", distance_cases.for_minkowski),
    "gower": ("rows x y", distance_cases.for_gower),
    "mahalanobis": ("points x y", distance_cases.for_mahalanobis),
    "vdm": ("values groups a b", distance_cases.for_vdm),
}
NUMBERS = {name: _numeric_task(name, *spec) for name, spec in _NUMERIC_TASKS.items()}
