"""Each new row's label, how far it is from its cluster, and whether to trust the label.

A method labels any row, however unlike the fitted ones. So a row is marked as far outside them if

    its distance is over twice that of every fitted row with its label, and twice the usual one, or
    one of its numbers lies outside the fitted range by more than that range's width.
"""

from argparse import Namespace
from typing import Any, NamedTuple

from ..core.display import listed
from ..core.errors import InputError
from ..tables.columns import Columns
from .model import Model
from .nearness import distances_for
from .recipe import Recipe
from .selection import Selection, naming_lines, open_columns


class Assigned(NamedTuple):
    """The new rows, and for each of them what was found."""

    table: Selection
    labels: list[int]
    distances: list[float]
    far: list[bool | None]  # None if the model does not know how far the fitted rows lay
    unseen: list[dict[str, Any]]  # the categories that no fitted row has, by column
    meaning: str  # of the distances


def open_new(path: str, model: Model, args: Namespace) -> Columns:
    """The file of new rows. Among words alone, only the fitted file can say if it has a header."""
    if model.header is False:
        only_words = all(column.format.type == "text" for column in model.columns)
        return open_columns(path, args, header=False if only_words else None)
    return open_columns(path, args, [column.name for column in model.columns])


def assign(model: Model, source: Columns, missing: str | None) -> Assigned:
    """Read the new rows like the fitted ones, label them, and compare them with those."""
    pairs = zip(_names(model, source), model.columns)
    columns = [source.parse_like(name, old.format) for name, old in pairs]
    new, recipe = Selection(source, columns, (missing or model.missing) == "drop"), model.recipe()
    meaning, measure = distances_for(model.result, model.metric)
    if recipe.scaling and (model.scale or any(column.weight != 1 for column in model.columns)):
        meaning += ", after scaling"
    with naming_lines(new):
        labels = model.result.predict(items := recipe.of(new))
        distances, beyond = measure(items, labels), _out_of_range(recipe, new)
    limits = model.far_beyond
    far = [
        out or d > limits.get(str(label), limits["other"]) if limits else None
        for out, d, label in zip(beyond, distances, labels)
    ]
    return Assigned(new, labels, distances, far, _unseen(recipe, new), meaning)


def _names(model: Model, source: Columns) -> list[str]:
    """What the new file calls each of the model's columns."""
    names, absent = [], []
    for column in model.columns:
        try:
            names.append(source.find(column.name))
        except InputError:
            absent.append(repr(column.name))
    if absent:
        has = f"the file has {listed(source.sheet.names, 40)}"
        if source.sheet.header is None and model.header is not False:
            has = "the file needs a header that names its columns"
        elif source.sheet.header and model.header is False:
            has += ", but the fitted file had no header: --skip-rows 1 goes by position"
        raise InputError(f"there is no column {listed(absent, 8)}, which the model needs; {has}")
    used, header = set(names), source.sheet.header or []
    for own, heading in zip(source.sheet.names, header):  # the reader renames a second x to x (5)
        if own not in used and heading.strip() in used:
            raise InputError(f"two columns are called {heading.strip()!r}: rename one")
    return names


def _out_of_range(recipe: Recipe, new: Selection) -> list[bool]:
    """One wild number can hide among many columns, so each is also looked at alone."""
    ranges = {}
    for u, (scale, values) in enumerate(zip(recipe.schema.scales, recipe.values)):
        if scale.span and (known := list(map(scale.code, values))):
            ranges[u] = min(known) - scale.span, max(known) + scale.span
    return [
        any(row[u] is not None and not low <= row[u] <= high for u, (low, high) in ranges.items())
        for row in recipe.schema.encode(new.rows)
    ]


def _unseen(recipe: Recipe, new: Selection) -> list[dict[str, Any]]:
    pairs = enumerate(zip(recipe.schema.scales, recipe.values))
    seen = {u: {None, *values} for u, (scale, values) in pairs if values and scale.span is None}
    return [{new.names[u]: row[u] for u in seen if row[u] not in seen[u]} for row in new.rows]
