"""The tasks whose answer is a number: the distances and the validity indices."""

from collections.abc import Callable
from typing import Any

from ..exact_distances import DISTANCES
from ..external import EXTERNAL
from ..internal import INTERNAL
from ..ranges import range_for, verify_number
from ..terms import Terms
from . import distance_cases, index_cases
from .task import Inputs, Task, never_unique, nothing_large


def _numeric_task(name: str, parameters: str, inputs: Callable[..., Inputs]) -> Task:
    def has_a_value(terms: Terms, *arguments: Any) -> bool:
        return range_for(name, terms.precision, arguments) is not None

    def judge(answer: Any, terms: Terms, *arguments: Any) -> None:
        verify_number(name, answer, terms.precision, *arguments)

    return Task(tuple(parameters.split()), inputs, nothing_large, has_a_value, judge, never_unique)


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
