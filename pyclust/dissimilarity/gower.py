"""Gower's dissimilarity for a table of any kinds of attribute. The rule is in lessons/gower.py."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ..core.checks import Row, Where, as_weights, by_column
from ..core.errors import InputError, Place
from ..lessons.gower import Column, gower
from .gower_packed import Packed, Packer
from .measure import Fitted, Measure
from .schema import Kinds, Schema, fit_schema, sort_key


class _Coded(NamedTuple):
    codes: Row
    compared: Row  # the codes that have weight, with the categories first
    name: str | Place


class Gower(Fitted):
    """Fit it to a table, and then pass it as a `metric`. `kinds` holds each column's kind.

    `kinds` and `weights` are lists, or dicts by column that may leave some out.
    """

    def __init__(
        self, rows: Iterable[Any], *, kinds: Kinds = None,
        weights: Iterable[float] | Mapping[Any, float] | None = None,
    ) -> None:  # fmt: skip
        schema, _ = fit_schema(rows, kinds)
        listed = by_column(weights, schema.header, "weights", 1)
        self._set_up(schema, as_weights(listed, len(schema.scales), "columns"))

    def _set_up(self, schema: Schema, weights: list[float]) -> None:
        self._schema, self.weights = schema, weights
        self.kinds, scales = schema.kinds, schema.scales
        columns = [Column(s.span, w, s.skips_absence) for s, w in zip(scales, self.weights)]
        weighted = (u for u, column in enumerate(columns) if column.weight)
        self._order = sorted(weighted, key=lambda u: columns[u].range is not None)
        self._columns = [columns[u] for u in self._order]
        self._packer = Packer(self._columns, max(s.categories for s in scales), self._between)
        self.measure = Measure(
            self._prepare, self._between, _sort_key, self._packer.distances, name="gower",
            settings=self._columns,
        )  # fmt: skip

    def _between(self, x: Packed, y: Packed) -> float:
        try:
            return gower((), x[0].compared, y[0].compared, self._columns)
        except ValueError:
            fault = " fill in no column in common, so they cannot be compared: "
            remedy = "leave one out, or fill in its gaps"
            raise InputError(x[0].name, " and ", y[0].name, fault, remedy) from None

    def _prepare(self, rows: Any, name: str, where: Where) -> list[Packed]:
        return self._packed(self._schema.encode(rows, name, where), where)

    def _packed(self, codes: list[Row], where: Where) -> list[Packed]:
        table = enumerate(codes)
        coded = (_Coded(row, tuple([row[u] for u in self._order]), where(i)) for i, row in table)
        return [(row, *self._packer.pack(row.compared)) for row in coded]


def _sort_key(row: Packed) -> tuple[Any, ...]:
    return sort_key(row[0].codes)
