"""The terms on which code is judged: its precision, its metric, and the variants that it declares.

Libraries differ in ways that are no fault, such as whether a point counts as its own neighbour. A
caller declares those, by name or as name=value, and everything else is still checked.

>>> as_terms("float64", "euclidean", ["strict_eps", "max_columns=3"]).variants
{'strict_eps': True, 'max_columns': 3}
"""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from ..core.checks import as_list
from ..core.errors import InputError
from ..core.options import as_amount, as_choice, as_integer
from .exact_space import ExactSpace
from .precision import Precision, as_precision

METRICS = ("euclidean", "manhattan", "chebyshev", "cosine", "haversine", "precomputed")

# The type of each variant's value, and what it says of the code under test.
VARIANTS: dict[str, tuple[type, str]] = {
    "alternating": (bool, "each medoid is only the best of its own cluster"),
    "strict_eps": (bool, "a point at exactly eps is no neighbour"),
    "excludes_self": (bool, "a point does not count itself towards min_points"),
    "border_noise": (bool, "a border point may be left as noise"),
    "tolerance": (float, "it stops when a round changes little"),
    "min_columns": (int, "it needs at least this many columns"),
    "max_columns": (int, "it takes at most this many columns"),
    "changes_input": (bool, "it may overwrite its arguments"),
}


class Terms(NamedTuple):
    precision: Precision
    metric: str
    variants: dict[str, Any]

    def space(self, points: Any) -> ExactSpace:
        return ExactSpace(points, self.metric)


def as_terms(precision: str, metric: str, variants: Any) -> Terms:
    """Checked terms. `variants` is one name, a list of them, or a dict from names to values."""
    floats = as_precision(precision)
    if as_choice(metric, "metric", METRICS) in ("cosine", "haversine"):
        # 1 - cos loses digits, and libraries differ over the Earth's radius.
        floats = floats._replace(rtol=max(floats.rtol, Decimal("1e-5")))
    if not isinstance(variants, Mapping):
        parts = (str(name).partition("=") for name in as_names(variants, "variants"))
        variants = {name.strip(): value if equals else True for name, equals, value in parts}
    checked = {name: _value(name, value) for name, value in variants.items()}
    return Terms(floats, metric, {name: value for name, value in checked.items() if value})


def as_variants(variants: Any, check: str, known: list[str]) -> dict[str, Any]:
    """The variants that are declared to one of the checks."""
    declared = as_terms("float64", "euclidean", variants).variants
    return {as_choice(name, f"a variant of {check}", known): declared[name] for name in declared}


def as_names(names: Any, what: str) -> list[Any]:
    """One name or several, or none."""
    if isinstance(names, str):
        return [names] if names else []
    return as_list(names, what, ordered=False) if names else []


def _value(name: str, value: Any) -> Any:
    kind, _ = VARIANTS[as_choice(name, "a variant", VARIANTS)]
    if (kind is bool) != isinstance(value, bool):
        form = "takes no value" if kind is bool else f"needs a value, as in {name}=2"
        raise InputError(f"the variant {name} {form}")
    if kind is bool:
        return value
    try:
        value = kind(value) if isinstance(value, str) else value
    except ValueError:
        raise InputError(f"the variant {name} needs a number, not {value!r}") from None
    return as_integer(value, name) if kind is int else as_amount(value, name, zero=True)
