"""A model for a result that the library saved, and that so has no table part.

The result knows how many columns it had, their kinds if its metric has any, and their names if the
data was a frame. It knows nothing of units or scaling, or of how far the fitted rows lay.
"""

from collections.abc import Sequence
from typing import Any

from ..catalogue import METHODS
from ..core.checks import Header
from ..core.display import listed
from ..core.errors import InputError
from ..dissimilarity.kinds import Interval, Kind, Nominal, Ratio
from ..dissimilarity.schema import Schema
from ..saving.items import Items, Precomputed
from ..tables.columns import Columns, Format
from .model import Model, ModelColumn
from .nearness import kept_rows
from .recipe import NOT_POINTS, ON_CELLS
from .selection import listed_columns

Attribute = tuple[Kind, Sequence[Any]]  # a kind, and the categories or ranked values that it has

UNSCALED = "the model was saved with no table, so nothing was scaled and no row is marked as far."


def model_for(result: Any, source: Columns, chosen: list[str]) -> tuple[Model, list[str]]:
    """The model that reads this file's rows as the result needs them, and notes for the user."""
    metric, header, attributes = _fitted_to(result)
    names, notes = listed_columns(source, chosen), [UNSCALED]
    if not names and header.names and all(isinstance(name, str) for name in header.names):
        names = list(map(source.find, header.names))
    elif not names:
        names = source.sheet.names
        notes.append("the columns were taken by position; --columns sets another order.")
    if len(names) != (width := len(attributes)):
        raise InputError(
            f"the model takes {width} column{'s' * (width > 1)} by position, not {len(names)} "
            f"({listed(names, 12)}): list its columns in order with --columns"
        )
    columns = [_column(source, name, *attribute) for name, attribute in zip(names, attributes)]
    if metric not in NOT_POINTS:
        columns = [column._replace(center=0.0, divisor=1.0) for column in columns]
    if metric in ON_CELLS:  # only the kept rows' categories are known, so none is called unseen
        columns = [column._replace(values=()) for column in columns]
    method = next(name for name, m in METHODS.items() if m.result == type(result).__name__)
    return Model(result, method, metric, columns), notes


def _fitted_to(result: Any) -> tuple[str, Header, list[Attribute]]:
    """The name of the metric, and the columns."""
    if hasattr(result, "gamma"):
        return "gower", *_of_schema(result._coding.schema)
    if not (kept := kept_rows(result)):
        header = result._predictor.header if hasattr(result, "_predictor") else result._header
        return "euclidean", header, [(Interval(), ())] * header.width
    metric, header, length, items = Items.of(kept[1])
    name = metric if isinstance(metric, str) else type(metric).__name__.lower()
    if hasattr(metric, "_schema"):
        return name, *_of_schema(metric._schema)
    if name == "edit_distance" or (name in ON_CELLS and all(type(x) is str for x in items)):
        if not all(type(x) is str for x in items):
            raise InputError("the model compares lists, which a cell cannot hold: use pyclust.load")
        return name, Header(1), [(Nominal(), ())]
    if name in ON_CELLS:
        return name, header, [(Nominal(), list(dict.fromkeys(cells))) for cells in zip(*items)]
    if isinstance(metric, Precomputed):
        return name, Header(metric.size), [(Interval(), ())] * metric.size
    return name, header, [(Interval(), ())] * (length or metric._header.width)


def _of_schema(schema: Schema) -> tuple[Header, list[Attribute]]:
    return schema.header, [(kind, s.levels) for kind, s in zip(schema.kinds, schema.scales)]


def _column(source: Columns, name: str, kind: Kind, levels: Sequence[Any]) -> ModelColumn:
    """A cell must become the very value that was fitted: 1 or True, and not "1" or "True"."""
    if isinstance(kind, Interval | Ratio) or (levels and {*map(type, levels)} <= {int, float}):
        is_date = source.types[name] == "date"
        return ModelColumn(name, Format("date" if is_date else "number"), kind, levels)
    spellings = {str(int(level)): level for level in levels if isinstance(level, bool)}
    spellings |= {str(level): level for level in levels}
    return ModelColumn(name, Format("text", spellings=spellings), kind, levels)
