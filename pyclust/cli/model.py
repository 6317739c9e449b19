"""A model: a result, with all that must be known of its table in order to label new rows.

--assign uses one at once, and --save writes it for the assign command. The fields of Model, of
ModelColumn and of Format are the keys of the file's table part, which later versions must read:
give a new field a default, and never rename one or change its meaning.
"""

from argparse import Namespace
from collections.abc import Sequence
from statistics import median
from typing import Any, NamedTuple

from ..catalogue import METHODS
from ..core.labels import NOISE, members
from ..dissimilarity.kinds import Kind, Nominal, Ordinal
from ..tables.columns import Format
from ..tables.numerals import means_missing
from .features import Features
from .fitting import Fit
from .nearness import distances_for
from .recipe import Recipe
from .selection import Selection


class ModelColumn(NamedTuple):
    name: str
    format: Format
    kind: Kind
    values: Sequence[Any] = ()  # the lowest and highest fitted, or all for categories and ranks
    center: float | None = None  # the method saw (x - center) / divisor, if these are given
    divisor: float | None = None  # the spread, with the weight worked in
    weight: float = 1.0  # for the record: it acts through the divisor, or the result's metric


class Model(NamedTuple):
    result: Any
    method: str
    metric: str
    columns: list[ModelColumn]
    header: bool | None = None  # whether the fitted file had one
    scale: str | None = None
    missing: str | None = None
    far_beyond: dict[str, float] | None = None  # a distance for each label, and for "other"

    def recipe(self) -> Recipe:
        """What turns new rows into the items that the result takes."""
        takes_points = self.method in METHODS and METHODS[self.method].takes == "points"
        command = self.method if takes_points else f"--metric {self.metric}"
        kinds, values = [c.kind for c in self.columns], [list(c.values) for c in self.columns]
        recipe = Recipe(kinds, values, self.metric, command)
        for u, column in enumerate(self.columns):
            if column.center is not None and column.divisor is not None:
                recipe.scaling[u] = column.center, column.divisor
        return recipe


def model_of(fit: Fit, table: Selection, args: Namespace) -> Model:
    """The model of a table that has just been clustered."""
    features, header = fit.features, table.source.sheet.header is not None
    columns = [_column(features, table, u) for u in range(len(table.names))]
    limits = _limits(fit, table) if hasattr(fit.result, "predict") else None
    options = args.scale, args.missing
    return Model(fit.result, args.command, features.metric_name, columns, header, *options, limits)


def _column(features: Features, table: Selection, u: int) -> ModelColumn:
    name, kind = table.names[u], features.kinds[u]
    written = table.source.format_of(table.columns[u])
    if features.are_strings:  # they are compared as written, so none need be kept but "None"
        words = {word: word for word in written.spellings if means_missing(word)}
        return ModelColumn(name, Format("text", spellings=words), Nominal())
    if isinstance(kind, Ordinal) and written.type == "text":  # as in --kind, a level has any case
        listed = kind.levels or ()
        levels = {case(x): x for case in (str.lower, str.upper, str) for x in listed}
        written = written._replace(spellings={**levels, **written.spellings})
    values = [] if features.metric_name in ("haversine", "precomputed") else features.values[u]
    center, divisor = features.scaling.get(u, (None, None))
    return ModelColumn(name, written, kind, values, center, divisor, features.weights.get(u, 1.0))


def _limits(fit: Fit, table: Selection) -> dict[str, float]:
    """The distance past which a row is far: see assign.py."""
    _, measure = distances_for(fit.result, fit.features.metric_name)
    items = fit.features.of(table)
    eps = fit.options.get("eps")  # DBSCAN's own clusters lie within it, so only noise is measured
    if edges := getattr(fit.result, "spanning_tree", None):  # HDBSCAN's, within their longest edge
        inner = (length for a, b, length in edges if fit.labels[a] == fit.labels[b] != NOISE)
        eps = max(inner, default=0.0) or None
    rows = [row for row, label in enumerate(fit.labels) if eps is None or label == NOISE]
    labels = [fit.labels[row] for row in rows]
    own = measure([items[row] for row in rows], labels) if rows else []
    usual = eps or median(own)
    farthest = {j: max(own[i] for i in part) for j, part in members(labels).items()}
    return {str(j): 2 * max(usual, d) for j, d in farthest.items()} | {"other": 2 * usual}
