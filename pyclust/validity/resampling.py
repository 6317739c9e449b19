"""stability: how well each cluster is found again in resamples. See lessons/stability.py.

The scores are the lesson's own. This file adds what it takes to resample any method's data, with
the options that name rows.

>>> points = [[x + gap] for gap in (0, 50) for x in range(10)]
>>> stability(points, "kmeans", k=2)
Stability(jaccard=[1.0, 1.0], adjusted_rand=1.0)

Cost: one run of the method for each resample, and one more.
Conventions: the draws go by sorted-row order. A resample that the method refuses, such as one with
fewer than k distinct rows, is left out.
"""

from collections.abc import Callable, Iterator, Sequence
from inspect import signature
from statistics import fmean
from typing import Any, NamedTuple

from ..catalogue import METHODS, Method, unknown_option
from ..core.checks import as_column, as_items, as_list
from ..core.draws import Draws
from ..core.errors import InputError
from ..core.labels import renumber
from ..core.options import as_choice, as_integer
from ..core.order import RowOrder
from ..dissimilarity.gower import Gower
from ..dissimilarity.matrix import DistanceMatrix
from ..dissimilarity.metrics import ON_SQUARES
from ..dissimilarity.schema import fit_schema
from ..lessons import stability as lesson
from .external import adjusted_rand
from .progress import report
from .running import call, labels_of

Options = dict[str, Any]
Labeller = Callable[[Any, Options], list[int]]  # from some data and options to the labels

BY_ROW = ("weights", "classes")  # options with a value for each row
LINKS = ("must_link", "cannot_link")


class Stability(NamedTuple):
    """Means over the resamples. Both are 1 if the same clusters were found every time."""

    jaccard: list[float]  # for each cluster, by its label
    adjusted_rand: float  # of the whole clustering, in which noise counts as one cluster


def stability(
    data: Any, method: str | Callable[..., Any], *, runs: int = 30, seed: int = 0, **options: Any
) -> Stability:
    """Cluster the data, and then `runs` bootstrap resamples of it, and compare the clusters.

    method is one of ours or its name, and gets the options, with k or the cut of a tree among them.
    It may also be a function of yours that returns labels. A cluster with 0.75 or more is stable,
    and one with 0.5 or less has dissolved.
    """
    runs = as_integer(runs, "runs")
    if isinstance(data, Iterator):
        data = as_list(data, "data")
    options = {name: list(x) if isinstance(x, Iterator) else x for name, x in options.items()}
    ours = next((m for m in METHODS.values() if _is_named(m, method)), None)
    if ours:
        _check_options(ours, options)
        options = {"seed": seed} | _free_of_column_names(ours, data, options)
        label = labeller_of(ours)
    elif callable(method):
        label = _labeller_of_callers(method)
    else:
        as_choice(method, "method", METHODS)
    labels = label(data, options)
    return Resampler(data, options, seed).stability(label, labels, runs, len(labels))


class Resampler:
    """Some data and a method's options, from which to draw resamples."""

    def __init__(self, data: Any, options: Options, seed: int) -> None:
        self.options = options
        self.draws = Draws(seed)
        self.matrix = data if isinstance(data, DistanceMatrix) else None
        self.items = [] if self.matrix else as_items(data, "data")
        self.is_square = options.get("metric") in ON_SQUARES
        if self.matrix or self.is_square:
            self.order = list(range(len(self.matrix or self.items)))
        else:
            self.order = RowOrder(as_list(data, "data")).rows

    def draw(self, size: int) -> list[int]:
        """Row numbers, with replacement. They keep the data's order, as some methods need."""
        n = len(self.order)
        return sorted(self.order[int(share * n)] for share in self.draws.shares(size))

    def data_at(self, rows: Sequence[int]) -> Any:
        if self.matrix:
            between = self.matrix.between
            lower = ([between(row, other) for other in rows[:i]] for i, row in enumerate(rows))
            return DistanceMatrix.from_lower(len(rows), lower)
        if self.is_square:
            return [[self.items[row][other] for other in rows] for row in rows]
        return [self.items[row] for row in rows]

    def options_at(self, rows: Sequence[int]) -> Options:
        """The options for a resample. A link is kept if both of its rows were drawn."""
        options = dict(self.options)
        for name in BY_ROW:
            if options.get(name) is not None:
                values = as_column(options[name], name)
                options[name] = [values[row] for row in rows]
        places = lesson.by_row(rows, range(len(rows)))
        for name in options.keys() & LINKS:
            pairs = [pair for pair in options[name] if all(row in places for row in pair)]
            options[name] = [(places[a], places[b]) for a, b in pairs]
        return options

    def stability(self, label: Labeller, original: list[int], runs: int, size: int) -> Stability:
        """Compare the original labels with those of `runs` resamples of `size` rows."""
        results = []
        for number in range(1, runs + 1):
            report(f"stability: run {number} of {runs}")
            rows = self.draw(size)
            try:
                labels = label(self.data_at(rows), self.options_at(rows))
            except InputError as error:
                refusal = str(error)
                continue
            results.append(lesson.by_row(rows, labels))
        if not results:
            raise InputError(f"the method refused every resample: {refusal}")
        rands = [adjusted_rand([original[i] for i in new], list(new.values())) for new in results]
        return Stability(lesson.mean_scores(original, results), fmean(rands))


def labeller_of(method: Method) -> Labeller:
    function = method.load()
    return lambda data, options: labels_of(method, call(function, data, options), options)


def _labeller_of_callers(function: Callable[..., Any]) -> Labeller:
    def label(data: Any, options: Options) -> list[int]:
        answer = function(data, **options)
        labels = as_column(getattr(answer, "labels", answer), "the method's labels")
        if len(labels) != len(data):
            raise InputError(f"the method gave {len(labels)} labels for {len(data)} rows")
        are_numbers = all(type(x) is int and lesson.NOISE <= x < len(labels) for x in labels)
        return labels if are_numbers else renumber(labels)

    return label


def _is_named(method: Method, given: object) -> bool:
    if isinstance(given, str):
        return given == method.name
    return getattr(given, "__name__", None) == method.name and given is method.load()


def _check_options(method: Method, options: Options) -> None:
    _, *parameters = signature(method.load()).parameters.values()
    known = [parameter.name for parameter in parameters] + method.cut.split()
    for name in options:
        if name not in known:
            raise InputError(unknown_option(method.name, name, known))
    for parameter in parameters:
        if parameter.default is parameter.empty and parameter.name not in options:
            raise InputError(f"{method.name} needs the option {parameter.name}")
    for name in "init", "order":
        names_rows = name == "order" or method.name in ("kmedoids", "lvq")
        if names_rows and options.get(name) is not None:
            raise InputError(f"{name} names rows that a resample may lack: leave it out")


def _free_of_column_names(method: Method, data: Any, options: Options) -> Options:
    """A resample is plain rows, so read now what a frame says of its columns' kinds."""
    if options.get("metric") == "gower":
        return options | {"metric": Gower(data)}
    if method.takes == "mixed":
        schema, _ = fit_schema(data, options.get("kinds"))
        return options | {"kinds": schema.kinds}
    return options
