"""The options of one clustering, checked as far as they can be without the table."""

from collections.abc import Iterable, Mapping, Sized
from inspect import Parameter, signature
from numbers import Integral
from typing import Any, NamedTuple

from ..catalogue import METHODS, NAMESPACES, Method, unknown_option
from ..core.checks import as_list
from ..core.errors import InputError, brief
from ..core.options import as_choice
from ..dissimilarity.kinds import Kind
from ..dissimilarity.scaling import METHODS as SCALINGS
from ..validity.choose import CRITERIA

MIN_POINTS = 5  # for the methods that take an eps, whose functions have no default for it
SCALES = [*SCALINGS, "none"]


class Reading(NamedTuple):
    """How to read a file. These are the options of read_table."""

    encoding: str = "utf-8"
    skip_rows: int = 0
    separator: str | None = None
    header: bool | None = None
    decimal: str | None = None
    dates: str | None = None


# The options that are about the table, and not about one method.
SHARED_OPTIONS = ["columns", "ignore", "reference", "kinds", "weights", "scale", "missing"]
SHARED_OPTIONS += ["metric", *Reading._fields]


class Settings(NamedTuple):
    """What the user asked for. A column's name may be in any letter case."""

    method: Method
    options: dict[str, Any]  # the method's own, with their defaults. What is None is left out.
    by: str | None  # the criterion for choosing k
    metric: str | None
    columns: list[str]
    ignore: list[str]
    reference: str | None
    kinds: dict[str, Kind | str]
    weights: dict[str, float]
    scale: str | None
    missing: str | None
    reading: Reading
    first_row: int = 0  # what links call the first row: 0 in Python, and 1 on the command line


def settings_for(name: str, given: Mapping[str, Any]) -> Settings:
    """The settings for a method, from the keyword options of cluster_table."""
    method = METHODS[as_choice(name, "method", METHODS)]
    given = {option: value for option, value in given.items() if value is not None}
    reading = reading_for({x: given.pop(x) for x in Reading._fields if x in given})
    reference = given.pop("reference", None)
    if takes_classes(method) and reference is None:
        raise InputError(f"{name} learns from known classes: name their column as the reference")
    metric = given.pop("metric", None)
    if metric is not None and not isinstance(metric, str):
        raise InputError(f"metric must be a name, such as 'manhattan', not {brief(metric)}")
    by = default_criterion(method)
    if by is not None:
        by = as_choice(given.pop("by", by), "by", CRITERIA)
    return Settings(
        method=method,
        by=by,
        metric=metric,
        columns=column_list(given.pop("columns", ()), "columns"),
        ignore=column_list(given.pop("ignore", ()), "ignore"),
        reference=None if reference is None else str(reference),
        kinds=_by_column(given.pop("kinds", {}), "kinds"),
        weights=_by_column(given.pop("weights", {}), "weights"),
        scale=optional_choice(given.pop("scale", None), "scale", SCALES),
        missing=optional_choice(given.pop("missing", None), "missing", ["drop"]),
        reading=reading,
        options=_method_options(method, given),  # It comes last, since it takes what is left.
    )


def reading_for(given: Mapping[str, Any]) -> Reading:
    for name in given:
        if name not in Reading._fields:
            raise InputError(unknown_option("reading a table", name, Reading._fields))
    return Reading(**{name: value for name, value in given.items() if value is not None})


def option_names(method: Method) -> list[str]:
    """The method's own options, and xp if it takes a k, since arrays speed up the scoring of k."""
    names = method.options.split()
    if "k" in names and "xp" not in names:
        names.append("xp")
    return names


def default_options(method: Method) -> dict[str, Any]:
    """The default of each of the method's own options. Parameter.empty says that it is required."""
    parameters = signature(method.load()).parameters
    defaults: dict[str, Any] = {}
    for name in option_names(method):
        is_chosen_from_the_data = name in ("k", "eps")
        if name in parameters and not is_chosen_from_the_data:
            defaults[name] = parameters[name].default
        else:
            defaults[name] = None
    if "eps" in defaults:
        defaults["min_points"] = MIN_POINTS
    return defaults


def default_criterion(method: Method) -> str | None:
    """The score by which k is chosen, if the method takes a k."""
    if "k" not in method.options.split():
        return None
    return {"gaussian_mixture": "bic", "spectral": "eigengap"}.get(method.name, "silhouette")


def takes_classes(method: Method) -> bool:
    return "classes" in signature(method.load()).parameters


def optional_choice(value: object, name: str, choices: Iterable[str]) -> str | None:
    return None if value is None else as_choice(value, name, list(choices))


def column_list(names: str | Iterable[object], option: str) -> list[str]:
    """One name, or several."""
    if isinstance(names, str):
        return [names]
    return [str(name) for name in as_list_or_empty(names, option)]


def as_list_or_empty(values: Any, option: str) -> list[Any]:
    is_empty = isinstance(values, Sized) and len(values) == 0
    return [] if is_empty else as_list(values, option, ordered=False)


def _by_column(values: object, option: str) -> dict[str, Any]:
    if not isinstance(values, Mapping):
        raise InputError(f"{option} must be a dict by column name, not {brief(values)}")
    return {str(name): value for name, value in values.items()}


def _method_options(method: Method, given: dict[str, Any]) -> dict[str, Any]:
    defaults = default_options(method)
    for name in given:
        if name not in defaults:
            raise InputError(unknown_option(method.name, name, defaults))
    options = {}
    for name, value in (defaults | given).items():
        if value is Parameter.empty:
            raise InputError(f"{method.name} needs the option {name}")
        if value is not None:
            options[name] = value
    if isinstance(options.get("k"), str) or not isinstance(
        options.get("k", 1), Iterable | Integral
    ):
        raise InputError(f"k must be a whole number, or several to try, not {brief(options['k'])}")
    if "xp" in options:
        options["xp"] = _library_name(options["xp"])
    return options


def _library_name(xp: object) -> str:
    """The name of an array library's module, or "none". A name can be pickled; a module cannot."""
    if isinstance(xp, str):
        return NAMESPACES.get(as_choice(xp, "xp", [*NAMESPACES, "none"]), xp)
    name = getattr(xp, "__name__", None)
    if not isinstance(name, str):
        raise InputError(f"xp must be an array library or its name, not {brief(xp)}")
    return name
