"""From the parsed options to a result and its labels. k or eps is chosen, and a tree is cut."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from inspect import signature
from itertools import islice
from typing import Any

from .. import InputError, Tree, choose_k
from ..catalogue import Method
from ..core.display import number
from ..core.options import as_k
from ..neighbors.inputs import as_space, point_space
from ..validity.choose import Choice
from .features import Features
from .radius import choose_eps
from .scores import SCORED_ROWS
from .selection import Selection

LARGE = 1000  # rows, from which NumPy saves more time than it takes to load
GAIN_MOST = ("gaussian_mixture", "fuzzy_cmeans", "affinity_propagation")  # and so need fewer


def options_for(method: Method, args: Namespace, table: Selection) -> dict[str, Any]:
    """The method's own options, as the library takes them."""
    options = {name: getattr(args, name) for name in method.options.split()}
    places = {row + 1: place for place, row in enumerate(table.kept)}
    for name in {"must_link", "cannot_link"} & set(options):
        if absent := [row for pair in options[name] or [] for row in pair if row not in places]:
            raise InputError(f"a link names data row number {absent[0]}, which is not clustered")
        options[name] = [(places[a], places[b]) for a, b in options[name] or []]
    if "classes" in signature(method.load()).parameters:
        options["classes"] = table.classes(args.reference)
    options["metric"] = getattr(args, "metric", None)
    return {name: value for name, value in options.items() if value is not None}


class Fit:
    """A method's `result` and `labels`. What had to be chosen is added to `options`."""

    def __init__(
        self, method: Method, features: Features, options: dict[str, Any], by: str,
        progress: Callable[[str], None],
    ) -> None:  # fmt: skip
        self.method, self.features, self.options = method, features, options
        self.choice: Choice | None = None
        self.notes: list[str] = []
        names, rows = method.options.split(), f"{len(features.data):,} rows"
        if options.get("xp") == "none":
            del options["xp"]
        elif "xp" in names and "xp" not in options:
            self._use_numpy_if_it_helps()
        if {"k", "height"} <= set(options):
            raise InputError("cut the tree with either -k or --height, not both")
        if {"eps", "xi"} <= set(options):
            raise InputError("cut the walk with either --eps or --xi, not both")
        if "k" in names and "height" not in options and not isinstance(options.get("k"), int):
            ks = options.pop("k", None)
            progress(f"choosing k for {rows} (-k fixes it)")
            rest, function = options.copy(), method.load()
            if "method" in rest:  # a name that choose_k has taken for itself
                function = partial(function, method=rest.pop("method"))
            data = features.data
            self.choice = choose_k(data, ks, method=function, by=by, sample=SCORED_ROWS, **rest)
            options["k"], _, best = self.choice
            self.result = getattr(best, "tree", best)
        else:
            progress(f"clustering {rows}")
            if "eps" in names and not {"eps", "xi"} & set(options):
                options["eps"] = self._radius()
            if "k" in options and method.result == "Tree":
                as_k(options["k"], as_space(features.data, features.metric).count_distinct)
            self.result = self._call(method.load())
        cuts = "k", "height", "eps", "xi", "min_cluster_size"
        cut = {name: options[name] for name in cuts if name in options}
        self.labels: list[int] = getattr(self.result, "labels", None) or self.result.cut(**cut)

    def steps(self) -> list[Any]:
        """Each round. Those of a tree stop at the cut."""
        steps, count = self._call(self.method.load("_steps")), None
        if isinstance(self.result, Tree):
            splits = max(self.labels)
            count = splits if "split" in self.method.options else len(self.labels) - 1 - splits
        return list(islice(steps, count))

    def _call(self, function: Callable[..., Any]) -> Any:
        taken = signature(function).parameters.keys() & self.options.keys()
        return function(self.features.data, **{name: self.options[name] for name in taken})

    def _use_numpy_if_it_helps(self) -> None:
        features = self.features
        least = LARGE // 5 if self.method.name in GAIN_MOST else LARGE
        if len(features.data) < least or features.metric_name in ("precomputed", "edit_distance"):
            return
        with suppress(ImportError, InputError):  # it is not installed, or is too old
            point_space([[0]], numpy := import_module("numpy"))
            self.options["xp"] = numpy
            self.notes.append("NumPy was used, since the table is large; --xp none does without.")

    def _radius(self) -> float:
        """An eps that is chosen from the data, with a note that says so."""
        features, options = self.features, self.options
        eps = choose_eps(features.data, options["min_points"], features.metric, options.get("xp"))
        if eps > options.get("max_eps", eps):
            return float(options["max_eps"])
        shown = number(eps) + " km" * (features.metric_name == "haversine")
        self.notes.append(f"eps {shown} is from the knee of the k-distances; --eps sets another.")
        return eps
