"""The terms on which code is judged: its precision, its metric, and the variants that it declares.

Libraries differ in ways that are no fault, such as whether a point counts as its own neighbour.
Such a difference is a variant. A caller declares it, by name or as name=value, and everything else
is still checked.

>>> as_terms("float64", "euclidean", ["strict_eps", "max_columns=3"]).variants
{'strict_eps': True, 'max_columns': 3}
"""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from ..core.checks import as_list
from ..core.errors import InputError
from ..core.options import as_amount, as_choice, as_integer
from ..neighbors.inputs import Data
from .exact_space import ExactSpace
from .precision import Precision, as_precision

# The version of the cases. Those of one version stay the same for good, and so do the rules by
# which they are judged. So any change to a task's cases, or a stricter rule, needs a new version.
VERSION = 3

METRICS = ("euclidean", "manhattan", "chebyshev", "cosine", "haversine", "precomputed")

# These metrics measure an angle. Right code would fail them at the usual rtol of float64, because
# 1 - cos loses digits, and because libraries differ over the Earth's radius.
ANGULAR_METRICS = ("cosine", "haversine")
LEAST_ANGULAR_RTOL = Decimal("1e-5")

# With a larger declared rtol, answers that are plainly wrong would pass.
LARGEST_RTOL = 0.01

Variants = dict[str, float | str]  # the value of each declared variant, which may be just True


class Variant(NamedTuple):
    """One way in which right code may differ from our conventions."""

    kind: type[
        float | str
    ]  # of its value: float, int or str, or bool if the name alone declares it
    meaning: str  # what it says of the code under test


VARIANTS = {
    "alternating": Variant(bool, "each medoid is only the best of its own cluster"),
    "strict_eps": Variant(bool, "a point at exactly eps is no neighbour"),
    "excludes_self": Variant(bool, "a point does not count itself towards min_points"),
    "border_noise": Variant(bool, "a border point may be left as noise"),
    "single_cluster": Variant(bool, "all the points together may be chosen as the one cluster"),
    "leaf": Variant(bool, "it chooses the leaves of the tree, and not the most stable clusters"),
    "covariance": Variant(str, "its covariances have this shape, and are not full"),
    "gaussian_kernel": Variant(bool, "it weighs points by a Gaussian, and not by a flat window"),
    "rtol": Variant(float, "its numbers are good only to this share of their size"),
    "tolerance": Variant(float, "it stops when a round changes little"),
    "min_columns": Variant(int, "it needs at least this many columns"),
    "max_columns": Variant(int, "it takes at most this many columns"),
    "changes_input": Variant(bool, "it may overwrite its arguments"),
}


class Terms(NamedTuple):
    """What the caller has declared about the code under test."""

    precision: Precision
    metric: str
    variants: Variants
    version: int = VERSION  # of the case that is judged

    def number(self, variant: str, default: float = 0) -> float:
        """The value of a variant that takes a number, or the default if it is not declared."""
        return float(self.variants.get(variant, default))

    def space(self, points: Data) -> ExactSpace:
        """The points, with exact distances by the declared metric."""
        return ExactSpace(points, self.metric)


def as_terms(precision: str, metric: str, variants: Iterable[str], version: int = VERSION) -> Terms:
    """Checked terms. `variants` is one name, a list of them, or a dict from names to values."""
    floats = as_precision(precision)
    as_choice(metric, "metric", METRICS)
    declared = checked_variants(variants)
    if "rtol" in declared:
        floats = as_precision(precision, float(declared["rtol"]))
    elif metric in ANGULAR_METRICS:
        floats = floats._replace(rtol=max(floats.rtol, LEAST_ANGULAR_RTOL))
    return Terms(floats, metric, declared, version)


def as_variants(variants: Iterable[str], check: str, known: Sequence[str]) -> Variants:
    """The variants that are declared to one of the checks, which takes only the `known` ones."""
    declared = checked_variants(variants)
    for name in declared:
        as_choice(name, f"a variant of {check}", known)
    return declared


def with_rtol(variants: Iterable[str], rtol: float | None) -> Variants:
    """The declared variants. A case stores an rtol among them, so one that is given is added."""
    declared = checked_variants(variants)
    if rtol is not None:
        declared["rtol"] = _checked_value("rtol", as_amount(rtol, "rtol"))
    return declared


def as_names(names: Iterable[str], what: str) -> list[str]:
    """One name, several names or none, as a list. The caller checks that they are known names."""
    if not names:
        return []
    if isinstance(names, str):
        return [names]
    return as_list(names, what, ordered=False)


def checked_variants(variants: Iterable[str]) -> Variants:
    """The checked value of each variant. One whose value is False or 0 is left out."""
    given = variants if isinstance(variants, Mapping) else _parsed(variants)
    declared = {}
    for name, value in given.items():
        if checked := _checked_value(name, value):
            declared[name] = checked
    return declared


def _parsed(variants: Iterable[str]) -> dict[str, str | bool]:
    """The text that follows each name and its equals sign, or True if there is no such sign."""
    values: dict[str, str | bool] = {}
    for variant in as_names(variants, "variants"):
        name, equals_sign, text = str(variant).partition("=")
        values[name.strip()] = text if equals_sign else True
    return values


def _checked_value(name: str, value: object) -> float | str:
    """The value, of the kind that the variant takes. A number may be given as text."""
    kind = VARIANTS[as_choice(name, "a variant", VARIANTS)].kind
    if kind is bool:
        if not isinstance(value, bool):
            raise InputError(f"the variant {name} takes no value")
        return value
    if kind is str:
        if not isinstance(value, str) or not value.strip():
            raise InputError(f"the variant {name} needs a name, as in covariance=diag")
        return value.strip()
    if isinstance(value, bool):
        raise InputError(f"the variant {name} needs a value, as in {name}=2")
    if isinstance(value, str):
        try:
            value = kind(value)
        except ValueError:
            raise InputError(f"the variant {name} needs a number, not {value!r}") from None
    if kind is int:
        return as_integer(value, name)
    amount = as_amount(value, name, zero=True)
    if name == "rtol" and amount > LARGEST_RTOL:
        raise InputError(f"rtol must be at most {LARGEST_RTOL}, or wrong answers would pass")
    return amount
