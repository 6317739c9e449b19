"""The tasks whose answer is one number: the validity indices and the distances.

They are all judged in the same way, by the range that ranges.py works out. They differ only in
their parameters and their cases.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..external import EXTERNAL
from ..families import RandomData
from ..ranges import TAKE_A_METRIC, range_for, verify_number
from ..terms import Terms
from . import distance_cases, index_cases, large_numbers
from .task import LINEAR, QUADRATIC, Inputs, Large, Task, Unique, rounded_up


class Kind(NamedTuple):
    """What the tasks that take the same kind of input share."""

    parameters: tuple[str, ...]
    inputs: Callable[[RandomData, Terms], Inputs]
    large: Callable[[RandomData, Terms], Iterator[Large]]
    medium_rows: int = LINEAR


BY_PAIRS = Kind(("points", "labels"), index_cases.for_internal, large_numbers.for_pairs, QUADRATIC)
BY_CENTERS = Kind(("points", "labels"), index_cases.for_internal, large_numbers.for_centers)
LABELLINGS = Kind(
    ("labels", "reference"), index_cases.for_external, large_numbers.for_external, QUADRATIC
)
VECTORS = Kind(("x", "y"), distance_cases.for_vectors, large_numbers.for_vectors)
CATEGORIES = Kind(("x", "y"), distance_cases.for_categories, large_numbers.for_bits)
BITS = Kind(("x", "y"), distance_cases.for_bits, large_numbers.for_bits)

KINDS = {
    "silhouette": BY_PAIRS,
    "dunn": BY_PAIRS,
    "sse": BY_CENTERS,
    "calinski_harabasz": BY_CENTERS,
    "davies_bouldin": BY_CENTERS,
    "dbcv": Kind(("points", "labels"), index_cases.for_dbcv, large_numbers.for_dbcv, QUADRATIC),
    **dict.fromkeys(EXTERNAL, LABELLINGS),
    "euclidean": VECTORS,
    "squared_euclidean": VECTORS,
    "manhattan": VECTORS,
    "chebyshev": VECTORS,
    "canberra": VECTORS,
    "haversine": Kind(("x", "y"), distance_cases.for_places, large_numbers.for_places),
    "cosine_similarity": VECTORS,
    "cosine_distance": VECTORS,
    "correlation_distance": VECTORS,
    "hamming": CATEGORIES,
    "edit_distance": Kind(
        ("x", "y"), distance_cases.for_strings, large_numbers.for_strings, QUADRATIC
    ),
    "simple_matching": CATEGORIES,
    "asymmetric_binary": BITS,
    "symmetric_binary": BITS,
    "cophenetic_correlation": Kind(
        ("merges", "points"), index_cases.for_cophenetic, large_numbers.for_cophenetic, QUADRATIC
    ),
    "minkowski": Kind(("x", "y", "p"), distance_cases.for_minkowski, large_numbers.for_minkowski),
    "gower": Kind(("rows", "x", "y"), distance_cases.for_gower, large_numbers.for_gower),
    "mahalanobis": Kind(
        ("points", "x", "y"), distance_cases.for_mahalanobis, large_numbers.for_mahalanobis
    ),
    "vdm": Kind(("values", "groups", "a", "b"), distance_cases.for_vdm, large_numbers.for_vdm),
}


def _numeric_task(name: str, kind: Kind) -> Task:
    def has_a_value(terms: Terms, *arguments: object) -> bool:
        return range_for(name, terms, arguments) is not None

    def judge(answer: object, terms: Terms, *arguments: object) -> None:
        verify_number(name, answer, terms, *arguments)

    def unique(terms: Terms, *arguments: object) -> Unique | None:
        return _unique_value(name, terms, arguments)

    return Task(
        parameters=kind.parameters,
        inputs=kind.inputs,
        large=kind.large,
        is_well_defined=has_a_value,
        judge=judge,
        unique=unique,
        takes_metric=name in TAKE_A_METRIC,
        medium_rows=kind.medium_rows,
    )


def _unique_value(name: str, terms: Terms, arguments: tuple[object, ...]) -> Unique | None:
    """The true value, with an rtol that covers its range.

    No rtol can do that for infinity, or for a value so near 0 that rounding is a tenth of it.
    """
    acceptable = range_for(name, terms, arguments)
    if acceptable is None:
        return None
    low, value, high = acceptable
    if value.is_infinite():
        return None
    margin = max(value - low, high - value)
    if margin == 0:
        return Unique(float(value))
    if margin > abs(value) / 10:
        return None
    return Unique(float(value), rounded_up(margin / abs(value)))


NUMBERS = {name: _numeric_task(name, kind) for name, kind in KINDS.items()}
